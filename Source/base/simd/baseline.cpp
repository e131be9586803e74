#include "base/cpu.hpp"
#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/scalar.hpp"

namespace weft {

const Simd& simd() {
  static constexpr Simd kBaseline = {Bitonic<4>::order_short, count_marked, find_marked, compress};
#ifdef __x86_64__
  static const Simd& best = cpu().avx512 ? kAvx512 : cpu().avx2 ? kAvx2 : kBaseline;
  return best;
#else
  return kBaseline;
#endif
}

}  // namespace weft
