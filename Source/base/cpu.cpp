#include "base/cpu.hpp"

#include <algorithm>
#include <cstdlib>
#include <string_view>

#if defined(__x86_64__)
#include <cpuinfo_x86.h>
#elif defined(__aarch64__)
#include <cpuinfo_aarch64.h>
#endif

namespace weft {
namespace {

template <class Features, class Enum>
std::string feature_names(const Features& features, Enum end, int (*has)(const Features*, Enum),
                          const char* (*name)(Enum)) {
  std::string names;
  for (int feature = 0; feature < end; feature++) {
    if (has(&features, static_cast<Enum>(feature))) names.append(name(static_cast<Enum>(feature))).append(" ");
  }
  return names;
}

Cpu detect() {
  Cpu found;
#if defined(__x86_64__)
  using namespace cpu_features;
  const char* setting = std::getenv("WEFT_CPU");
  const std::string_view cap = setting ? setting : "";
  const X86Info info = GetX86Info();
  const X86Features has = info.features;
  constexpr int kSkylakeModels[] = {0x4e, 0x55, 0x5e, 0x8e, 0x9e, 0xa5, 0xa6};
  found.slow_jumps =
      std::string_view(info.vendor) == "GenuineIntel" && info.family == 6 &&
      std::find(std::begin(kSkylakeModels), std::end(kSkylakeModels), info.model) != std::end(kSkylakeModels);
  found.model = std::string(info.vendor) + " " + std::to_string(info.family) + " " + std::to_string(info.model);
  found.avx2 = cap != "baseline" && has.sse4_2 && has.popcnt && has.avx2 && has.bmi1 && has.bmi2;
  found.avx512 =
      cap != "avx2" && found.avx2 && has.avx512f && has.avx512vl && has.avx512bw && has.avx512dq && has.avx512cd;
  found.features = feature_names(has, X86_LAST_, GetX86FeaturesEnumValue, GetX86FeaturesEnumName);
#elif defined(__aarch64__)
  using namespace cpu_features;
  found.features =
      feature_names(GetAarch64Info().features, AARCH64_LAST_, GetAarch64FeaturesEnumValue, GetAarch64FeaturesEnumName);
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
