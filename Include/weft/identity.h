/* Part of GraphBLAS.h: the library's name and version. libweft's version is that of the GxB extensions which it
 * implements, since clients test it for features. A stand-in library reports the release that it stands in for, since
 * clients refuse any other name. */
#ifndef WEFT_GRAPHBLAS_IDENTITY_H
#define WEFT_GRAPHBLAS_IDENTITY_H

#ifndef WEFT_STAND_IN
#define GxB_IMPLEMENTATION_MAJOR 10
#define GxB_IMPLEMENTATION_MINOR 4
#define GxB_IMPLEMENTATION_SUB 0
#define GxB_IMPLEMENTATION_DATE "Dec 25, 2026"
#elif WEFT_STAND_IN == 10
#define GxB_IMPLEMENTATION_MAJOR 10
#define GxB_IMPLEMENTATION_MINOR 5
#define GxB_IMPLEMENTATION_SUB 1
#define GxB_IMPLEMENTATION_DATE "Sept 12, 2026"
#else /* only for building libgraphblas.so.9: the rest of this header is version 10's */
#define GxB_IMPLEMENTATION_MAJOR 9
#define GxB_IMPLEMENTATION_MINOR 4
#define GxB_IMPLEMENTATION_SUB 5
#define GxB_IMPLEMENTATION_DATE "Feb 20, 2025"
#endif
#define GxB_IMPLEMENTATION GxB_VERSION(GxB_IMPLEMENTATION_MAJOR, GxB_IMPLEMENTATION_MINOR, GxB_IMPLEMENTATION_SUB)

#ifndef WEFT_STAND_IN
#define GxB_IMPLEMENTATION_NAME "Weft"
#define GxB_IMPLEMENTATION_ABOUT "Weft: sparse matrix algebra over any semiring, with kernels compiled at run time.\n"
#else
#define GxB_SUITESPARSE_GRAPHBLAS
#define GxB_IMPLEMENTATION_NAME "SuiteSparse:GraphBLAS"
#define GxB_IMPLEMENTATION_ABOUT "Weft, an independent library, standing in for SuiteSparse:GraphBLAS.\n"
#endif
#define GxB_IMPLEMENTATION_LICENSE "Apache-2.0\n"

#endif
