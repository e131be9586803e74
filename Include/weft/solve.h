/* Part of weft.h: banded and triangular systems of equations. docs/solve.md has the details. */
#ifndef WEFT_SOLVE_H
#define WEFT_SOLVE_H

#include "../GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The arithmetic of a type that is not a floating-point one. Its zero must be all zero bytes. If `times` does not
 * commute, `divide` is x times the inverse of y. It is never called for a y whose magnitude is 0. */
typedef struct {
  GrB_BinaryOp plus, minus, times, divide;
  GrB_UnaryOp magnitude; /* to GrB_FP64; pivots are chosen by it */
  const void* one;
} Weft_Arithmetic;

/* ---- In arrays of your own. Strides count values, and may be negative. ---- */

typedef struct {
  GrB_Type type;                     /* of every value */
  const Weft_Arithmetic* arithmetic; /* NULL for the usual one of a floating-point type */
  GrB_Index size;                    /* the unknowns of a system */
  GrB_Index sides;                   /* the right sides of each */
  GrB_Index systems;
} Weft_Batch;

/* A banded matrix for each system. diagonals[0] is the lowest, and diagonals[lower] the main one. Each points to its
 * first entry: entry e of diagonal k in system s is diagonals[k][e * entry_stride + s * system_stride]. So an
 * entry_stride of 0 makes each diagonal constant, and a system_stride of 0 gives all systems one matrix. */
typedef struct {
  GrB_Index lower, upper;
  const void* const* diagonals;
  int64_t entry_stride, system_stride;
} Weft_Band;

/* Row i of right side r in system s is at [i * row + r * side + s * system]. */
typedef struct {
  int64_t row, side, system;
} Weft_Strides;

/* alpha * band * b + beta * x. The scalars have the batch's type. A NULL alpha is 1. If beta is NULL, or zero, x is not
 * read. */
typedef struct {
  Weft_Band band;
  const void *alpha, *beta;
} Weft_Product;

/* In the next three functions x may be b itself, with the same strides. Otherwise it must share no value with an input.
 */

/* Solves A * x = b, with pivoting wherever that is needed. A singular system's x is left as it was, and the others are
 * solved. `status` gets a number for each system: 0, or as in LAPACK the column with no pivot, counted from 1. If it is
 * NULL, a singular system is GrB_INVALID_VALUE. */
GrB_Info Weft_banded_solve(const Weft_Batch* batch, void* x, Weft_Strides x_strides, const Weft_Band* A, const void* b,
                           Weft_Strides b_strides, int64_t* status);

/* x = the product */
GrB_Info Weft_banded_multiply(const Weft_Batch* batch, void* x, Weft_Strides x_strides, const Weft_Product* product,
                              const void* b, Weft_Strides b_strides);

/* Solves A * x = the product, in one pass over memory. */
GrB_Info Weft_banded_multiply_solve(const Weft_Batch* batch, void* x, Weft_Strides x_strides, const Weft_Band* A,
                                    const Weft_Product* product, const void* b, Weft_Strides b_strides,
                                    int64_t* status);

/* ---- In matrices ----
 *
 * C<M> = accum(C, X), where A * X = B. A missing entry counts as zero, and X is full. Vectors may be passed as
 * matrices, and the descriptor may transpose A and B. If `arithmetic` is NULL, the work is complex if one of C, A and B
 * is, and in single precision if all their floating-point types are. */

typedef enum {
  Weft_LOWER = 0,
  Weft_UPPER = 1,
  Weft_UNIT_LOWER = 2, /* the diagonal is taken to be ones */
  Weft_UNIT_UPPER = 3
} Weft_Triangle;

/* Uses one triangle of A, and ignores the rest. A zero or missing pivot is GrB_INVALID_VALUE. */
GrB_Info Weft_Matrix_solve_triangular(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, const Weft_Arithmetic* arithmetic,
                                      Weft_Triangle triangle, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);

/* For an A that is triangular or banded; any other is GrB_NOT_IMPLEMENTED. A singular one is GrB_INVALID_VALUE. */
GrB_Info Weft_Matrix_solve(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, const Weft_Arithmetic* arithmetic,
                           GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc);

/* How far below and above the diagonal A has entries. */
GrB_Info Weft_Matrix_bandwidths(GrB_Index* lower, GrB_Index* upper, GrB_Matrix A);

/* A banded matrix for each column of B, or with `by_row` for each row. Each diagonal has B's shape, and holds the
 * coefficient of an equation where B has its right side; those that fall outside the system are ignored. One that all
 * systems share may be a vector. */
typedef struct {
  GrB_Index lower, upper;
  const GrB_Matrix* diagonals; /* from the lowest */
  bool by_row;
} Weft_Diagonals;

/* `status` is as for Weft_banded_solve, and X has no entries for a singular system. The descriptor's transposes are
 * ignored. Tridiagonal systems can stay on a device. */
GrB_Info Weft_Matrix_solve_batch(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, const Weft_Arithmetic* arithmetic,
                                 const Weft_Diagonals* A, GrB_Matrix B, int64_t* status, GrB_Descriptor desc);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
