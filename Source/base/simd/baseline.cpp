#include "base/cpu.hpp"
#include "base/settings.hpp"
#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/loops.hpp"
#include "base/simd/scalar.hpp"

namespace weft {

const Simd& simd() {
  static constexpr Simd kBaseline = {Bitonic<4>::order_short, kOneByOne, kOneByOne, compress, kLoops};
#ifdef __x86_64__
  static const Simd& best = cpu().avx512 ? kAvx512 : cpu().avx2 ? kAvx2 : kBaseline;
  return best;
#else
  return kBaseline;
#endif
}

const Simd::Probes& probes() {
  const bool gathers = settings.tuning.gathers < 0 ? cpu().avx512 : settings.tuning.gathers != 0;
  return gathers ? simd().by_gather : simd().one_by_one;
}

}  // namespace weft
