/* Part of GraphBLAS.h: reading and writing a region. Masks and accumulators are as in operations.h.
 *
 * An index list is an array and its length, GrB_ALL, or a sequence (see GxB_RANGE). The _Vector forms take each list
 * from a vector, in the way that the descriptor says, and NULL there means all. */
#ifndef WEFT_GRAPHBLAS_ASSIGN_H
#define WEFT_GRAPHBLAS_ASSIGN_H

/* ---- T = A(rows, cols) ---- */

GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index* rows,
                            GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                   GrB_Vector cols, GrB_Descriptor desc);
GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index* rows,
                         GrB_Index nrows, GrB_Index j, GrB_Descriptor desc);
GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                GrB_Index j, GrB_Descriptor desc);
GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* indices,
                            GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector indices,
                                   GrB_Descriptor desc);

/* ---- C<Mask>(rows, cols) = accum(C(rows, cols), A) ----
 * The mask has the shape of C, or of the one row or column. A single value x fills the whole region. */

GrB_Info GrB_Matrix_assign(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index* rows,
                           GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_assign_Vector(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                  GrB_Vector cols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_BOOL(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, bool x, const GrB_Index* rows,
                                GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_INT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int8_t x, const GrB_Index* rows,
                                GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_INT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int16_t x, const GrB_Index* rows,
                                 GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_INT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int32_t x, const GrB_Index* rows,
                                 GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_INT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int64_t x, const GrB_Index* rows,
                                 GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_UINT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint8_t x, const GrB_Index* rows,
                                 GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_UINT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint16_t x, const GrB_Index* rows,
                                  GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_UINT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint32_t x, const GrB_Index* rows,
                                  GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_UINT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint64_t x, const GrB_Index* rows,
                                  GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_FP32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, float x, const GrB_Index* rows,
                                GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_FP64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, double x, const GrB_Index* rows,
                                GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_assign_FC32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GxB_FC32_t x, const GrB_Index* rows,
                                GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_assign_FC64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GxB_FC64_t x, const GrB_Index* rows,
                                GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_UDT(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, void* x, const GrB_Index* rows,
                               GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GrB_Matrix_assign_Scalar(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Scalar x,
                                  const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                  GrB_Descriptor desc);
GrB_Info GxB_Matrix_assign_Scalar_Vector(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Scalar x,
                                         GrB_Vector rows, GrB_Vector cols, GrB_Descriptor desc);

GrB_Info GrB_Row_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index i,
                        const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Row_assign_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index i,
                               GrB_Vector cols, GrB_Descriptor desc);
GrB_Info GrB_Col_assign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                        GrB_Index nrows, GrB_Index j, GrB_Descriptor desc);
GrB_Info GxB_Col_assign_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector rows,
                               GrB_Index j, GrB_Descriptor desc);

GrB_Info GrB_Vector_assign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* indices,
                           GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_assign_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector indices,
                                  GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_BOOL(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, bool x, const GrB_Index* indices,
                                GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_INT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int8_t x, const GrB_Index* indices,
                                GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_INT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int16_t x, const GrB_Index* indices,
                                 GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_INT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int32_t x, const GrB_Index* indices,
                                 GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_INT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int64_t x, const GrB_Index* indices,
                                 GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_UINT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint8_t x, const GrB_Index* indices,
                                 GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_UINT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint16_t x,
                                  const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_UINT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint32_t x,
                                  const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_UINT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint64_t x,
                                  const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_FP32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, float x, const GrB_Index* indices,
                                GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_FP64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, double x, const GrB_Index* indices,
                                GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_assign_FC32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_FC32_t x,
                                const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_assign_FC64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_FC64_t x,
                                const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_UDT(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, void* x, const GrB_Index* indices,
                               GrB_Index n, GrB_Descriptor desc);
GrB_Info GrB_Vector_assign_Scalar(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Scalar x,
                                  const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_assign_Scalar_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Scalar x,
                                         GrB_Vector indices, GrB_Descriptor desc);

/* ---- C(rows, cols)<Mask> = accum(C(rows, cols), A) ----
 * The mask has the shape of the region, and nothing outside the region changes. */

GrB_Info GxB_Matrix_subassign(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index* rows,
                              GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_Vector(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                     GrB_Vector cols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_BOOL(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, bool x, const GrB_Index* rows,
                                   GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_INT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int8_t x, const GrB_Index* rows,
                                   GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_INT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int16_t x, const GrB_Index* rows,
                                    GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_INT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int32_t x, const GrB_Index* rows,
                                    GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_INT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, int64_t x, const GrB_Index* rows,
                                    GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_UINT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint8_t x, const GrB_Index* rows,
                                    GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_UINT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint16_t x,
                                     const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                     GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_UINT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint32_t x,
                                     const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                     GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_UINT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, uint64_t x,
                                     const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                     GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_FP32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, float x, const GrB_Index* rows,
                                   GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_FP64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, double x, const GrB_Index* rows,
                                   GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_FC32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GxB_FC32_t x,
                                   const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                   GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_FC64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GxB_FC64_t x,
                                   const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                   GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_UDT(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, void* x, const GrB_Index* rows,
                                  GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_Scalar(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Scalar x,
                                     const GrB_Index* rows, GrB_Index nrows, const GrB_Index* cols, GrB_Index ncols,
                                     GrB_Descriptor desc);
GrB_Info GxB_Matrix_subassign_Scalar_Vector(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_Scalar x,
                                            GrB_Vector rows, GrB_Vector cols, GrB_Descriptor desc);

GrB_Info GxB_Row_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index i,
                           const GrB_Index* cols, GrB_Index ncols, GrB_Descriptor desc);
GrB_Info GxB_Row_subassign_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index i,
                                  GrB_Vector cols, GrB_Descriptor desc);
GrB_Info GxB_Col_subassign(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                           GrB_Index nrows, GrB_Index j, GrB_Descriptor desc);
GrB_Info GxB_Col_subassign_Vector(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector rows,
                                  GrB_Index j, GrB_Descriptor desc);

GrB_Info GxB_Vector_subassign(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* indices,
                              GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u,
                                     GrB_Vector indices, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_BOOL(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, bool x, const GrB_Index* indices,
                                   GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_INT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int8_t x,
                                   const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_INT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int16_t x,
                                    const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_INT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int32_t x,
                                    const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_INT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, int64_t x,
                                    const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_UINT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint8_t x,
                                    const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_UINT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint16_t x,
                                     const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_UINT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint32_t x,
                                     const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_UINT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, uint64_t x,
                                     const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_FP32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, float x, const GrB_Index* indices,
                                   GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_FP64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, double x,
                                   const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_FC32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_FC32_t x,
                                   const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_FC64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_FC64_t x,
                                   const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_UDT(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, void* x, const GrB_Index* indices,
                                  GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_Scalar(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Scalar x,
                                     const GrB_Index* indices, GrB_Index n, GrB_Descriptor desc);
GrB_Info GxB_Vector_subassign_Scalar_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Scalar x,
                                            GrB_Vector indices, GrB_Descriptor desc);

#endif
