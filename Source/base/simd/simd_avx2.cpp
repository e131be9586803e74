#ifdef __x86_64__
#include "base/simd.hpp"
#include "base/simd/bitonic.hpp"
#include "base/simd/scalar.hpp"

namespace weft {

// Gathers are slow on many CPUs of this class, so the probes stay scalar and gain only BMI2's shifts.
const Simd kAvx2 = {Bitonic<8>::order_short, count_marked, find_marked, compress};

}  // namespace weft
#endif
