#include "base/cpu.hpp"
#include "base/settings.hpp"
#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/loops.hpp"
#include "base/simd/scalar.hpp"

namespace weft {
namespace {

const Simd& choose() {
  static constexpr Simd kBaseline = {Bitonic<4>::order_short, kOneByOne, kOneByOne, compress, kLoops};
#ifdef __x86_64__
  if (cpu().avx512) return kAvx512;
  if (cpu().avx2) return kAvx2;
#endif
  // It must be asked for: SSE2 has no shuffle by a table, and it has not been timed on another architecture.
  return cpu().portable ? kPortable : kBaseline;
}

}  // namespace

const Simd& simd() {
  static const Simd& best = choose();
  return best;
}

const Simd::Probes& probes() {
  const bool gathers = settings.tuning.gathers < 0 ? cpu().avx512 : settings.tuning.gathers != 0;
  return gathers ? simd().by_gather : simd().one_by_one;
}

}  // namespace weft
