/* The GraphBLAS C API 2.1 (GrB_) with the GxB_ extensions of SuiteSparse:GraphBLAS 10, whose names, numbers and struct
 * layouts it shares. The parts under weft/ are included from here, never on their own.
 *
 * A call returns a GrB_Info: zero or positive when it worked, negative on an error. Every call but those that say
 * otherwise gives GrB_PANIC before GrB_init. Indices start at 0. */
#ifndef GRAPHBLAS_H
#define GRAPHBLAS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

/* Existing clients count on these. */
#ifndef WEFT_BUILDING
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#endif

#if defined(__cplusplus) && !defined(WEFT_BUILDING)
extern "C++" { /* in case the client has wrapped this header in extern "C" */
#include <complex>
}
typedef std::complex<float> GxB_FC32_t;
typedef std::complex<double> GxB_FC64_t;
#define GxB_CMPLXF(real, imaginary) GxB_FC32_t(real, imaginary)
#define GxB_CMPLX(real, imaginary) GxB_FC64_t(real, imaginary)
#else
#ifndef WEFT_BUILDING
#include <complex.h>
#endif
__extension__ typedef float _Complex GxB_FC32_t;
__extension__ typedef double _Complex GxB_FC64_t;
/* Not real + imaginary * I, which would turn an infinite part into NaN. */
#if defined(__cplusplus)
#define GxB_CMPLXF(real, imaginary) (GxB_FC32_t{(float)(real), (float)(imaginary)})
#define GxB_CMPLX(real, imaginary) (GxB_FC64_t{(double)(real), (double)(imaginary)})
#else
#define GxB_CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))
#define GxB_CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#endif
#endif

/* The generic macros need C11. Define this as 199901L to go without them. */
#ifndef GxB_STDC_VERSION
#if defined(__STDC_VERSION__) && !defined(__cplusplus)
#define GxB_STDC_VERSION __STDC_VERSION__
#else
#define GxB_STDC_VERSION 199001L
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* clang-format off */
#include "weft/constants.h"
#include "weft/identity.h"
#include "weft/handles.h"
#include "weft/operators.h"
#include "weft/semirings.h"
#include "weft/lifecycle.h"
#include "weft/algebra.h"
#include "weft/matrix.h"
#include "weft/operations.h"
#include "weft/apply.h"
#include "weft/assign.h"
#include "weft/exchange.h"
#include "weft/iterators.h"
#include "weft/options.h"
/* clang-format on */

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#if GxB_STDC_VERSION >= 201112L
#include "weft/generic.h"
#endif

#endif
