/* Part of GraphBLAS.h: operations that visit each entry of one input. Masks and accumulators are as in operations.h. */
#ifndef WEFT_GRAPHBLAS_APPLY_H
#define WEFT_GRAPHBLAS_APPLY_H

/* ---- T = op(A) ---- */

GrB_Info GrB_Matrix_apply(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_UnaryOp op, GrB_Matrix A,
                          GrB_Descriptor desc);
GrB_Info GrB_Vector_apply(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_UnaryOp op, GrB_Vector u,
                          GrB_Descriptor desc);

/* ---- T = op(x, A) ---- */

GrB_Info GxB_Matrix_apply_BinaryOp1st(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Scalar x,
                                      GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_BOOL(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, bool x,
                                           GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_INT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, int8_t x,
                                           GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_INT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            int16_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_INT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            int32_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_INT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            int64_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_UINT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            uint8_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_UINT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             uint16_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_UINT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             uint32_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_UINT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             uint64_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_FP32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, float x,
                                           GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_FP64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, double x,
                                           GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_apply_BinaryOp1st_FC32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GxB_FC32_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GxB_Matrix_apply_BinaryOp1st_FC64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GxB_FC64_t x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_UDT(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                          const void* x, GrB_Matrix A, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp1st_Scalar(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Scalar x, GrB_Matrix A, GrB_Descriptor desc);

GrB_Info GxB_Vector_apply_BinaryOp1st(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Scalar x,
                                      GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_BOOL(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, bool x,
                                           GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_INT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, int8_t x,
                                           GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_INT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            int16_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_INT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            int32_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_INT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            int64_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_UINT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            uint8_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_UINT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             uint16_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_UINT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             uint32_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_UINT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             uint64_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_FP32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, float x,
                                           GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_FP64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, double x,
                                           GrB_Vector u, GrB_Descriptor desc);
GrB_Info GxB_Vector_apply_BinaryOp1st_FC32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GxB_FC32_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GxB_Vector_apply_BinaryOp1st_FC64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GxB_FC64_t x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_UDT(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                          const void* x, GrB_Vector u, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp1st_Scalar(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Scalar x, GrB_Vector u, GrB_Descriptor desc);

/* ---- T = op(A, y) ---- */

GrB_Info GxB_Matrix_apply_BinaryOp2nd(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Matrix A,
                                      GrB_Scalar y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_BOOL(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, bool y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_INT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, int8_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_INT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Matrix A, int16_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_INT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Matrix A, int32_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_INT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Matrix A, int64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_UINT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Matrix A, uint8_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_UINT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Matrix A, uint16_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_UINT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Matrix A, uint32_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_UINT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Matrix A, uint64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_FP32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, float y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_FP64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, double y, GrB_Descriptor desc);
GrB_Info GxB_Matrix_apply_BinaryOp2nd_FC32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, GxB_FC32_t y, GrB_Descriptor desc);
GrB_Info GxB_Matrix_apply_BinaryOp2nd_FC64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Matrix A, GxB_FC64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_UDT(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                          GrB_Matrix A, const void* y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_BinaryOp2nd_Scalar(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Matrix A, GrB_Scalar y, GrB_Descriptor desc);

GrB_Info GxB_Vector_apply_BinaryOp2nd(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op, GrB_Vector u,
                                      GrB_Scalar y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_BOOL(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Vector u, bool y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_INT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Vector u, int8_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_INT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Vector u, int16_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_INT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Vector u, int32_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_INT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Vector u, int64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_UINT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                            GrB_Vector u, uint8_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_UINT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Vector u, uint16_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_UINT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Vector u, uint32_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_UINT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Vector u, uint64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_FP32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Vector u, float y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_FP64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Vector u, double y, GrB_Descriptor desc);
GrB_Info GxB_Vector_apply_BinaryOp2nd_FC32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Vector u, GxB_FC32_t y, GrB_Descriptor desc);
GrB_Info GxB_Vector_apply_BinaryOp2nd_FC64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                           GrB_Vector u, GxB_FC64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_UDT(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                          GrB_Vector u, const void* y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_BinaryOp2nd_Scalar(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_BinaryOp op,
                                             GrB_Vector u, GrB_Scalar y, GrB_Descriptor desc);

/* ---- T(i, j) = op(A(i, j), i, j, y) ---- */

GrB_Info GrB_Matrix_apply_IndexOp_BOOL(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Matrix A, bool y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_INT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Matrix A, int8_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_INT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Matrix A, int16_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_INT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Matrix A, int32_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_INT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Matrix A, int64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_UINT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Matrix A, uint8_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_UINT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Matrix A, uint16_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_UINT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Matrix A, uint32_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_UINT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Matrix A, uint64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_FP32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Matrix A, float y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_FP64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Matrix A, double y, GrB_Descriptor desc);
GrB_Info GxB_Matrix_apply_IndexOp_FC32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Matrix A, GxB_FC32_t y, GrB_Descriptor desc);
GrB_Info GxB_Matrix_apply_IndexOp_FC64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Matrix A, GxB_FC64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_UDT(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                      GrB_Matrix A, const void* y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_apply_IndexOp_Scalar(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Matrix A, GrB_Scalar y, GrB_Descriptor desc);

GrB_Info GrB_Vector_apply_IndexOp_BOOL(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Vector u, bool y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_INT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Vector u, int8_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_INT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Vector u, int16_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_INT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Vector u, int32_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_INT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Vector u, int64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_UINT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                        GrB_Vector u, uint8_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_UINT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Vector u, uint16_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_UINT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Vector u, uint32_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_UINT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Vector u, uint64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_FP32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Vector u, float y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_FP64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Vector u, double y, GrB_Descriptor desc);
GrB_Info GxB_Vector_apply_IndexOp_FC32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Vector u, GxB_FC32_t y, GrB_Descriptor desc);
GrB_Info GxB_Vector_apply_IndexOp_FC64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                       GrB_Vector u, GxB_FC64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_UDT(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                      GrB_Vector u, const void* y, GrB_Descriptor desc);
GrB_Info GrB_Vector_apply_IndexOp_Scalar(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op,
                                         GrB_Vector u, GrB_Scalar y, GrB_Descriptor desc);

/* ---- T keeps the entries for which op(A(i, j), i, j, y) is true ---- */

GrB_Info GxB_Matrix_select(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GxB_SelectOp op, GrB_Matrix A,
                           GrB_Scalar y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_BOOL(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                bool y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_INT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                int8_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_INT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                 int16_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_INT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                 int32_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_INT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                 int64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_UINT8(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                 uint8_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_UINT16(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                  uint16_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_UINT32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                  uint32_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_UINT64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                  uint64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_FP32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                float y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_FP64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                double y, GrB_Descriptor desc);
GrB_Info GxB_Matrix_select_FC32(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                GxB_FC32_t y, GrB_Descriptor desc);
GrB_Info GxB_Matrix_select_FC64(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                GxB_FC64_t y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_UDT(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                               const void* y, GrB_Descriptor desc);
GrB_Info GrB_Matrix_select_Scalar(GrB_Matrix C, GrB_Matrix Mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Matrix A,
                                  GrB_Scalar y, GrB_Descriptor desc);

GrB_Info GxB_Vector_select(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GxB_SelectOp op, GrB_Vector u,
                           GrB_Scalar y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_BOOL(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                bool y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_INT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                int8_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_INT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                 int16_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_INT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                 int32_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_INT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                 int64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_UINT8(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                 uint8_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_UINT16(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                  uint16_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_UINT32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                  uint32_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_UINT64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                  uint64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_FP32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                float y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_FP64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                double y, GrB_Descriptor desc);
GrB_Info GxB_Vector_select_FC32(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                GxB_FC32_t y, GrB_Descriptor desc);
GrB_Info GxB_Vector_select_FC64(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                GxB_FC64_t y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_UDT(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                               const void* y, GrB_Descriptor desc);
GrB_Info GrB_Vector_select_Scalar(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_IndexUnaryOp op, GrB_Vector u,
                                  GrB_Scalar y, GrB_Descriptor desc);

#endif
