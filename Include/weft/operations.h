/* Part of GraphBLAS.h: multiply, element-wise operations, reductions and rearrangements.
 *
 * Most compute a result T and then do C<Mask> = accum(C, T). Without `accum`, T takes the place of C; with it, entries
 * in both are combined and the others kept. Only positions that the mask allows are written; GrB_REPLACE clears the
 * rest. Mask, accum and desc may be NULL, and the output may also be an input or the mask. */
#ifndef WEFT_GRAPHBLAS_OPERATIONS_H
#define WEFT_GRAPHBLAS_OPERATIONS_H

/* ---- Multiply over a semiring ---- */

GrB_Info GrB_mxm(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B,
                 GrB_Descriptor desc);
GrB_Info GrB_mxv(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u,
                 GrB_Descriptor desc);
GrB_Info GrB_vxm(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A,
                 GrB_Descriptor desc);

/* ---- Element-wise ----
 * eWiseMult applies the operator where both inputs have an entry. eWiseAdd also copies the entries that only one has;
 * eWiseUnion instead applies the operator to those, with alpha for a missing left value and beta for a missing right.
 * Of a semiring, eWiseMult uses the multiplier and eWiseAdd the monoid. */

GrB_Info GrB_Matrix_eWiseAdd_BinaryOp(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                                      GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_eWiseAdd_Monoid(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Monoid op, GrB_Matrix A,
                                    GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_eWiseAdd_Semiring(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Semiring op, GrB_Matrix A,
                                      GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_eWiseMult_BinaryOp(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                                       GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_eWiseMult_Monoid(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Monoid op, GrB_Matrix A,
                                     GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_eWiseMult_Semiring(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Semiring op, GrB_Matrix A,
                                       GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GxB_Matrix_eWiseUnion(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                               GrB_Scalar alpha, GrB_Matrix B, GrB_Scalar beta, GrB_Descriptor desc);
GrB_Info GrB_Vector_eWiseAdd_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Vector u,
                                      GrB_Vector v, GrB_Descriptor desc);
GrB_Info GrB_Vector_eWiseAdd_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid op, GrB_Vector u,
                                    GrB_Vector v, GrB_Descriptor desc);
GrB_Info GrB_Vector_eWiseAdd_Semiring(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring op, GrB_Vector u,
                                      GrB_Vector v, GrB_Descriptor desc);
GrB_Info GrB_Vector_eWiseMult_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Vector u,
                                       GrB_Vector v, GrB_Descriptor desc);
GrB_Info GrB_Vector_eWiseMult_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid op, GrB_Vector u,
                                     GrB_Vector v, GrB_Descriptor desc);
GrB_Info GrB_Vector_eWiseMult_Semiring(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Semiring op, GrB_Vector u,
                                       GrB_Vector v, GrB_Descriptor desc);
GrB_Info GxB_Vector_eWiseUnion(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Vector u,
                               GrB_Scalar alpha, GrB_Vector v, GrB_Scalar beta, GrB_Descriptor desc);

/* ---- Reduce ----
 * Each row to an entry of a vector, or everything to one value. With no entries, a C value gets the identity and a
 * GrB_Scalar stays empty. A binary operator must be that of a built-in monoid. */

GrB_Info GrB_Matrix_reduce_BinaryOp(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                                    GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_Monoid(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Monoid op, GrB_Matrix A,
                                  GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_BOOL(bool* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_INT8(int8_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_INT16(int16_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_INT32(int32_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_INT64(int64_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_UINT8(uint8_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_UINT16(uint16_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A,
                                  GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_UINT32(uint32_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A,
                                  GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_UINT64(uint64_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A,
                                  GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_FP32(float* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_FP64(double* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_reduce_FC32(GxB_FC32_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A,
                                GrB_Descriptor desc);
GrB_Info GxB_Matrix_reduce_FC64(GxB_FC64_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A,
                                GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_UDT(void* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_BinaryOp_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                                           GrB_Descriptor desc);
GrB_Info GrB_Matrix_reduce_Monoid_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid op, GrB_Matrix A,
                                         GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_BOOL(bool* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_INT8(int8_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_INT16(int16_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_INT32(int32_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_INT64(int64_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_UINT8(uint8_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_UINT16(uint16_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u,
                                  GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_UINT32(uint32_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u,
                                  GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_UINT64(uint64_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u,
                                  GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_FP32(float* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_FP64(double* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GxB_Vector_reduce_FC32(GxB_FC32_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u,
                                GrB_Descriptor desc);
GrB_Info GxB_Vector_reduce_FC64(GxB_FC64_t* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u,
                                GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_UDT(void* x, GrB_BinaryOp accum, GrB_Monoid monoid, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_BinaryOp_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Vector u,
                                           GrB_Descriptor desc);
GrB_Info GrB_Vector_reduce_Monoid_Scalar(GrB_Scalar s, GrB_BinaryOp accum, GrB_Monoid op, GrB_Vector u,
                                         GrB_Descriptor desc);

/* ---- Transpose and Kronecker product ---- */

GrB_Info GrB_transpose(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_kronecker_BinaryOp(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                                       GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_kronecker_Monoid(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Monoid op, GrB_Matrix A,
                                     GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GrB_Matrix_kronecker_Semiring(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Semiring op, GrB_Matrix A,
                                       GrB_Matrix B, GrB_Descriptor desc);
GrB_Info GxB_kron(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A, GrB_Matrix B,
                  GrB_Descriptor desc);

/* ---- Diagonals ----
 * Diagonal k is above the main one when k is positive. GrB_Matrix_diag makes a new matrix. */

GrB_Info GrB_Matrix_diag(GrB_Matrix* C, GrB_Vector v, int64_t k);
GrB_Info GxB_Matrix_diag_arena(GrB_Matrix* C, GrB_Vector v, int64_t k, int header_arena, int data_arena);
GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor desc);
GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor desc);

/* ---- Tiles ----
 * `tiles` is an m-by-n array in row-major order. split makes new matrices. */

GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix* tiles, GrB_Index m, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Matrix_split(GrB_Matrix* tiles, GrB_Index m, GrB_Index n, const GrB_Index* tile_nrows,
                          const GrB_Index* tile_ncols, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_split_arena(GrB_Matrix* tiles, GrB_Index m, GrB_Index n, const GrB_Index* tile_nrows,
                                const GrB_Index* tile_ncols, GrB_Matrix A, int header_arena, int data_arena,
                                GrB_Descriptor desc);

/* ---- Reshape ----
 * Keeps each entry's place in row-major order, or column-major with by_col. reshapeDup makes a new matrix. */

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_col, GrB_Index nrows, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix* C, GrB_Matrix A, bool by_col, GrB_Index nrows, GrB_Index ncols,
                               GrB_Descriptor desc);
GrB_Info GxB_Matrix_reshapeDup_arena(GrB_Matrix* C, GrB_Matrix A, bool by_col, uint64_t nrows, uint64_t ncols,
                                     int header_arena, int data_arena, GrB_Descriptor desc);

/* ---- Sort ----
 * Sorts each row (each column, if the input is transposed) by a comparison, packing entries to the front. The second
 * output gets their former indices. Either output may be NULL. */

GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Vector_sort(GrB_Vector w, GrB_Vector p, GrB_BinaryOp op, GrB_Vector u, GrB_Descriptor desc);

#endif
