/* Several sums side by side hide the latency of an addition. */
#ifndef WEFT_KERNELS_LANES_H
#define WEFT_KERNELS_LANES_H

#include "vocabulary.h"

enum { LANES = 4 };

/* They stay in registers only if the loop over them is unrolled. The loop around that must then stay scalar: vectorised
 * it would be slower, and GCC 12.2 gets such loops over integers wrong. */
#define UNROLLED _Pragma("GCC unroll 4")
#define STAY_SCALAR __asm__ volatile("")

#endif
