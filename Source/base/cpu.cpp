#include "base/cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#if defined(__x86_64__)
#include <cpuinfo_x86.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

namespace weft {
namespace {

#if defined(__x86_64__)
std::string feature_names(const cpu_features::X86Features& features) {
  using namespace cpu_features;
  std::string names;
  for (int number = 0; number < X86_LAST_; number++) {
    const auto feature = static_cast<X86FeaturesEnum>(number);
    if (GetX86FeaturesEnumValue(&features, feature)) names.append(GetX86FeaturesEnumName(feature)).append(" ");
  }
  return names;
}
#endif

Cpu detect() {
  Cpu found;
  const char* setting = std::getenv("WEFT_CPU");
  const std::string_view cap = setting ? setting : "";
  found.portable = cap == "portable";
#if defined(__x86_64__)
  using namespace cpu_features;
  const X86Info info = GetX86Info();
  const X86Features has = info.features;
  constexpr int kSkylakeModels[] = {0x4e, 0x55, 0x5e, 0x8e, 0x9e, 0xa5, 0xa6};
  found.slow_jumps =
      std::string_view(info.vendor) == "GenuineIntel" && info.family == 6 &&
      std::find(std::begin(kSkylakeModels), std::end(kSkylakeModels), info.model) != std::end(kSkylakeModels);
  found.model = std::string(info.vendor) + " " + std::to_string(info.family) + " " + std::to_string(info.model);
  found.avx2 = cap != "baseline" && !found.portable && has.sse4_2 && has.popcnt && has.avx2 && has.bmi1 && has.bmi2;
  found.avx512 =
      cap != "avx2" && found.avx2 && has.avx512f && has.avx512vl && has.avx512bw && has.avx512dq && has.avx512cd;
  found.features = feature_names(has);
#elif defined(__aarch64__)
  // Not from cpu_features, whose build in Debian 12 prints a line on standard output here.
  found.features = std::to_string(getauxval(AT_HWCAP)) + " " + std::to_string(getauxval(AT_HWCAP2));
#endif
  return found;
}

}  // namespace

const Cpu& cpu() {
  static const Cpu& detected = *new Cpu(detect());  // never destroyed: a background compile may outlive main
  return detected;
}

std::string cpu_flags() {
  std::string flags;
  if (cpu().avx2) flags += "-mavx2 -mbmi -mbmi2 -mpopcnt";
  if (cpu().avx512) flags += " -mavx512f -mavx512vl -mavx512bw -mavx512dq -mavx512cd -mprefer-vector-width=256";
  return flags;
}

}  // namespace weft
