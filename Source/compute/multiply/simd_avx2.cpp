#ifdef __x86_64__
#include "compute/multiply/bitonic.hpp"
#include "compute/multiply/probe.hpp"
#include "compute/multiply/simd.hpp"

namespace weft {

// Gathers are slow on many CPUs of this class, so the probes stay scalar and gain only BMI2's shifts.
const Simd kAvx2 = {Bitonic<8>::order_short, count_marked, find_marked};

}  // namespace weft
#endif
