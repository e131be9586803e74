/* Part of weft.h: the best few entries of each row of a product. docs/similarity.md has the details. */
#ifndef WEFT_TOP_H
#define WEFT_TOP_H

#include "../GraphBLAS.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Which entries a row keeps. Of equal values, those in earlier columns are kept, and a NaN never is. Zero every field
 * that you do not set. */
typedef struct {
  GrB_Index k;   /* at most so many */
  bool smallest; /* and not the largest */
  bool has_threshold;
  double threshold; /* a value must be at least this, or with `smallest` at most */

  /* If not NULL, it is told now and then, on the calling thread, what share of the work is done. When it returns false
   * the call ends with GrB_INVALID_VALUE, and C is as it was. */
  bool (*progress)(double share, void* context);
  void* context;
} Weft_Top;

/* GrB_mxm, but the product has only the best entries of each row, among those that the mask allows. The rest are never
 * stored. The semiring's type must be built in, and not complex. */
GrB_Info Weft_mxm_top(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                      const Weft_Top* top, GrB_Descriptor desc);

typedef enum {
  Weft_COSINE = 0, /* of the angle between two rows */
  Weft_JACCARD = 1 /* the columns in which both have an entry, over those in which either has */
} Weft_Similarity;

/* The same, where entry (i, j) is the similarity of row i of A to row j of B. Rows that share no column get no entry.
 * With B NULL, each row of A is compared with the others. It works in GrB_FP32 if C has that type, else in GrB_FP64. */
GrB_Info Weft_Matrix_similar(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, Weft_Similarity measure, GrB_Matrix A,
                             GrB_Matrix B, const Weft_Top* top, GrB_Descriptor desc);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
