/* Part of GraphBLAS.h: matrices, vectors and scalars, and their entries. The three are one kind of object: a vector is
 * a matrix of one column, and a scalar a vector of length one.
 *
 * A type suffix names the C type of the value passed, which is cast to or from the object's type. _UDT passes a pointer
 * to a value of the object's own user type, and _Scalar a GrB_Scalar. */
#ifndef WEFT_GRAPHBLAS_MATRIX_H
#define WEFT_GRAPHBLAS_MATRIX_H

/* ---- Making and freeing ----
 * A new object has no entries. free sets the handle to NULL, and accepts NULL. wait finishes deferred work. error gives
 * the text of the last error in a call that wrote to the object, or "". */

GrB_Info GrB_Matrix_new(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols);
GrB_Info GxB_Matrix_new_arena(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, int header_arena,
                              int data_arena);
GrB_Info GrB_Matrix_dup(GrB_Matrix* C, GrB_Matrix A);
GrB_Info GxB_Matrix_dup_arena(GrB_Matrix* C, GrB_Matrix A, int header_arena, int data_arena);
GrB_Info GxB_Matrix_set_arenas(GrB_Matrix* A, int header_arena, int data_arena);
GrB_Info GrB_Matrix_clear(GrB_Matrix A);
GrB_Info GrB_Matrix_free(GrB_Matrix* A);
GrB_Info GrB_Matrix_resize(GrB_Matrix A, GrB_Index nrows, GrB_Index ncols);
GrB_Info GxB_Matrix_resize(GrB_Matrix A, uint64_t nrows, uint64_t ncols);
GrB_Info GrB_Matrix_wait(GrB_Matrix A, int waitmode);
GrB_Info GrB_Matrix_error(const char** error, GrB_Matrix A);

GrB_Info GrB_Vector_new(GrB_Vector* v, GrB_Type type, GrB_Index n);
GrB_Info GxB_Vector_new_arena(GrB_Vector* v, GrB_Type type, GrB_Index n, int header_arena, int data_arena);
GrB_Info GrB_Vector_dup(GrB_Vector* w, GrB_Vector u);
GrB_Info GxB_Vector_dup_arena(GrB_Vector* w, GrB_Vector u, int header_arena, int data_arena);
GrB_Info GxB_Vector_set_arenas(GrB_Vector* v, int header_arena, int data_arena);
GrB_Info GrB_Vector_clear(GrB_Vector v);
GrB_Info GrB_Vector_free(GrB_Vector* v);
GrB_Info GrB_Vector_resize(GrB_Vector v, GrB_Index n);
GrB_Info GxB_Vector_resize(GrB_Vector v, uint64_t n);
GrB_Info GrB_Vector_wait(GrB_Vector v, int waitmode);
GrB_Info GrB_Vector_error(const char** error, GrB_Vector v);

GrB_Info GrB_Scalar_new(GrB_Scalar* s, GrB_Type type);
GrB_Info GxB_Scalar_new(GrB_Scalar* s, GrB_Type type);
GrB_Info GxB_Scalar_new_arena(GrB_Scalar* s, GrB_Type type, int header_arena, int data_arena);
GrB_Info GrB_Scalar_dup(GrB_Scalar* s, GrB_Scalar t);
GrB_Info GxB_Scalar_dup(GrB_Scalar* s, GrB_Scalar t);
GrB_Info GxB_Scalar_dup_arena(GrB_Scalar* s, GrB_Scalar t, int header_arena, int data_arena);
GrB_Info GxB_Scalar_set_arenas(GrB_Scalar* s, int header_arena, int data_arena);
GrB_Info GrB_Scalar_clear(GrB_Scalar s);
GrB_Info GxB_Scalar_clear(GrB_Scalar s);
GrB_Info GrB_Scalar_free(GrB_Scalar* s);
GrB_Info GxB_Scalar_free(GrB_Scalar* s);
GrB_Info GrB_Scalar_wait(GrB_Scalar s, int waitmode);
GrB_Info GxB_Scalar_wait(GrB_Scalar* s);
GrB_Info GrB_Scalar_error(const char** error, GrB_Scalar s);
GrB_Info GxB_Scalar_error(const char** error, GrB_Scalar s);

/* ---- Queries ----
 * An iso object stores one value for all its entries. memoryUsage is in bytes. */

GrB_Info GrB_Matrix_nrows(GrB_Index* nrows, GrB_Matrix A);
GrB_Info GrB_Matrix_ncols(GrB_Index* ncols, GrB_Matrix A);
GrB_Info GrB_Matrix_nvals(GrB_Index* nvals, GrB_Matrix A);
GrB_Info GxB_Matrix_type(GrB_Type* type, GrB_Matrix A);
GrB_Info GxB_Matrix_type_name(char* name, GrB_Matrix A);
GrB_Info GxB_Matrix_iso(bool* iso, GrB_Matrix A);
GrB_Info GxB_Matrix_memoryUsage(size_t* size, GrB_Matrix A);

GrB_Info GrB_Vector_size(GrB_Index* n, GrB_Vector v);
GrB_Info GrB_Vector_nvals(GrB_Index* nvals, GrB_Vector v);
GrB_Info GxB_Vector_type(GrB_Type* type, GrB_Vector v);
GrB_Info GxB_Vector_type_name(char* name, GrB_Vector v);
GrB_Info GxB_Vector_iso(bool* iso, GrB_Vector v);
GrB_Info GxB_Vector_memoryUsage(size_t* size, GrB_Vector v);

GrB_Info GrB_Scalar_nvals(GrB_Index* nvals, GrB_Scalar s);
GrB_Info GxB_Scalar_nvals(uint64_t* nvals, GrB_Scalar s);
GrB_Info GxB_Scalar_type(GrB_Type* type, GrB_Scalar s);
GrB_Info GxB_Scalar_type_name(char* name, GrB_Scalar s);
GrB_Info GxB_Scalar_memoryUsage(size_t* size, GrB_Scalar s);

/* ---- Single entries ----
 * Reading an absent entry gives GrB_NO_VALUE, or empties the GrB_Scalar that receives it. Setting an entry from an
 * empty GrB_Scalar removes it. */

GrB_Info GrB_Matrix_setElement_BOOL(GrB_Matrix C, bool x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_INT8(GrB_Matrix C, int8_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_INT16(GrB_Matrix C, int16_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_INT32(GrB_Matrix C, int32_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_INT64(GrB_Matrix C, int64_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_UINT8(GrB_Matrix C, uint8_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_UINT16(GrB_Matrix C, uint16_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_UINT32(GrB_Matrix C, uint32_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_UINT64(GrB_Matrix C, uint64_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_FP32(GrB_Matrix C, float x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_FP64(GrB_Matrix C, double x, GrB_Index i, GrB_Index j);
GrB_Info GxB_Matrix_setElement_FC32(GrB_Matrix C, GxB_FC32_t x, GrB_Index i, GrB_Index j);
GrB_Info GxB_Matrix_setElement_FC64(GrB_Matrix C, GxB_FC64_t x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_UDT(GrB_Matrix C, void* x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix C, GrB_Scalar x, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_BOOL(bool* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_INT8(int8_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_INT16(int16_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_INT32(int32_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_INT64(int64_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_UINT8(uint8_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_UINT16(uint16_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_UINT32(uint32_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_UINT64(uint64_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_FP32(float* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_FP64(double* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GxB_Matrix_extractElement_FC32(GxB_FC32_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GxB_Matrix_extractElement_FC64(GxB_FC64_t* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_UDT(void* x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar x, GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j);
GrB_Info GrB_Matrix_removeElement(GrB_Matrix C, GrB_Index i, GrB_Index j);

GrB_Info GrB_Vector_setElement_BOOL(GrB_Vector w, bool x, GrB_Index i);
GrB_Info GrB_Vector_setElement_INT8(GrB_Vector w, int8_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_INT16(GrB_Vector w, int16_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_INT32(GrB_Vector w, int32_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_INT64(GrB_Vector w, int64_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_UINT8(GrB_Vector w, uint8_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_UINT16(GrB_Vector w, uint16_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_UINT32(GrB_Vector w, uint32_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_UINT64(GrB_Vector w, uint64_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_FP32(GrB_Vector w, float x, GrB_Index i);
GrB_Info GrB_Vector_setElement_FP64(GrB_Vector w, double x, GrB_Index i);
GrB_Info GxB_Vector_setElement_FC32(GrB_Vector w, GxB_FC32_t x, GrB_Index i);
GrB_Info GxB_Vector_setElement_FC64(GrB_Vector w, GxB_FC64_t x, GrB_Index i);
GrB_Info GrB_Vector_setElement_UDT(GrB_Vector w, void* x, GrB_Index i);
GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector w, GrB_Scalar x, GrB_Index i);
GrB_Info GrB_Vector_extractElement_BOOL(bool* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_INT8(int8_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_INT16(int16_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_INT32(int32_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_INT64(int64_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_UINT8(uint8_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_UINT16(uint16_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_UINT32(uint32_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_UINT64(uint64_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_FP32(float* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_FP64(double* x, GrB_Vector v, GrB_Index i);
GrB_Info GxB_Vector_extractElement_FC32(GxB_FC32_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GxB_Vector_extractElement_FC64(GxB_FC64_t* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_UDT(void* x, GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar x, GrB_Vector v, GrB_Index i);
GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i);
GrB_Info GrB_Vector_removeElement(GrB_Vector w, GrB_Index i);

GrB_Info GrB_Scalar_setElement_BOOL(GrB_Scalar s, bool x);
GrB_Info GxB_Scalar_setElement_BOOL(GrB_Scalar s, bool x);
GrB_Info GxB_Scalar_setElement_FC32(GrB_Scalar s, GxB_FC32_t x);
GrB_Info GxB_Scalar_setElement_FC64(GrB_Scalar s, GxB_FC64_t x);
GrB_Info GrB_Scalar_setElement_FP32(GrB_Scalar s, float x);
GrB_Info GxB_Scalar_setElement_FP32(GrB_Scalar s, float x);
GrB_Info GrB_Scalar_setElement_FP64(GrB_Scalar s, double x);
GrB_Info GxB_Scalar_setElement_FP64(GrB_Scalar s, double x);
GrB_Info GrB_Scalar_setElement_INT16(GrB_Scalar s, int16_t x);
GrB_Info GxB_Scalar_setElement_INT16(GrB_Scalar s, int16_t x);
GrB_Info GrB_Scalar_setElement_INT32(GrB_Scalar s, int32_t x);
GrB_Info GxB_Scalar_setElement_INT32(GrB_Scalar s, int32_t x);
GrB_Info GrB_Scalar_setElement_INT64(GrB_Scalar s, int64_t x);
GrB_Info GxB_Scalar_setElement_INT64(GrB_Scalar s, int64_t x);
GrB_Info GrB_Scalar_setElement_INT8(GrB_Scalar s, int8_t x);
GrB_Info GxB_Scalar_setElement_INT8(GrB_Scalar s, int8_t x);
GrB_Info GrB_Scalar_setElement_UDT(GrB_Scalar s, void* x);
GrB_Info GxB_Scalar_setElement_UDT(GrB_Scalar s, void* x);
GrB_Info GrB_Scalar_setElement_UINT16(GrB_Scalar s, uint16_t x);
GrB_Info GxB_Scalar_setElement_UINT16(GrB_Scalar s, uint16_t x);
GrB_Info GrB_Scalar_setElement_UINT32(GrB_Scalar s, uint32_t x);
GrB_Info GxB_Scalar_setElement_UINT32(GrB_Scalar s, uint32_t x);
GrB_Info GrB_Scalar_setElement_UINT64(GrB_Scalar s, uint64_t x);
GrB_Info GxB_Scalar_setElement_UINT64(GrB_Scalar s, uint64_t x);
GrB_Info GrB_Scalar_setElement_UINT8(GrB_Scalar s, uint8_t x);
GrB_Info GxB_Scalar_setElement_UINT8(GrB_Scalar s, uint8_t x);
GrB_Info GrB_Scalar_extractElement_BOOL(bool* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_BOOL(bool* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_FC32(GxB_FC32_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_FC64(GxB_FC64_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_FP32(float* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_FP32(float* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_FP64(double* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_FP64(double* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_INT16(int16_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_INT16(int16_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_INT32(int32_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_INT32(int32_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_INT64(int64_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_INT64(int64_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_INT8(int8_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_INT8(int8_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_UDT(void* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_UDT(void* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_UINT16(uint16_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_UINT16(uint16_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_UINT32(uint32_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_UINT32(uint32_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_UINT64(uint64_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_UINT64(uint64_t* x, GrB_Scalar s);
GrB_Info GrB_Scalar_extractElement_UINT8(uint8_t* x, GrB_Scalar s);
GrB_Info GxB_Scalar_extractElement_UINT8(uint8_t* x, GrB_Scalar s);

/* ---- From tuples ----
 * The output must have no entries. Duplicates are combined in the order given by `dup`; with a NULL `dup` they are an
 * error. The _Scalar forms give every entry one value. The _Vector forms take their lists from vectors. */

GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, GrB_Scalar x,
                                 GrB_Index nvals);
GrB_Info GrB_Matrix_build_BOOL(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const bool* values,
                               GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_INT8(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const int8_t* values,
                               GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_INT16(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const int16_t* values,
                                GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_INT32(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const int32_t* values,
                                GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_INT64(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const int64_t* values,
                                GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_UINT8(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const uint8_t* values,
                                GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_UINT16(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const uint16_t* values,
                                 GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_UINT32(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const uint32_t* values,
                                 GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_UINT64(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const uint64_t* values,
                                 GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_FP32(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const float* values,
                               GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_FP64(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const double* values,
                               GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GxB_Matrix_build_FC32(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const GxB_FC32_t* values,
                               GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GxB_Matrix_build_FC64(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const GxB_FC64_t* values,
                               GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GrB_Matrix_build_UDT(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* cols, const void* values,
                              GrB_Index nvals, GrB_BinaryOp dup);
GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc);
GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector cols, GrB_Scalar x,
                                        GrB_Descriptor desc);

GrB_Info GxB_Vector_build_Scalar(GrB_Vector w, const GrB_Index* indices, GrB_Scalar x, GrB_Index nvals);
GrB_Info GrB_Vector_build_BOOL(GrB_Vector w, const GrB_Index* indices, const bool* values, GrB_Index nvals,
                               GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_INT8(GrB_Vector w, const GrB_Index* indices, const int8_t* values, GrB_Index nvals,
                               GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_INT16(GrB_Vector w, const GrB_Index* indices, const int16_t* values, GrB_Index nvals,
                                GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_INT32(GrB_Vector w, const GrB_Index* indices, const int32_t* values, GrB_Index nvals,
                                GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_INT64(GrB_Vector w, const GrB_Index* indices, const int64_t* values, GrB_Index nvals,
                                GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_UINT8(GrB_Vector w, const GrB_Index* indices, const uint8_t* values, GrB_Index nvals,
                                GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_UINT16(GrB_Vector w, const GrB_Index* indices, const uint16_t* values, GrB_Index nvals,
                                 GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_UINT32(GrB_Vector w, const GrB_Index* indices, const uint32_t* values, GrB_Index nvals,
                                 GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_UINT64(GrB_Vector w, const GrB_Index* indices, const uint64_t* values, GrB_Index nvals,
                                 GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_FP32(GrB_Vector w, const GrB_Index* indices, const float* values, GrB_Index nvals,
                               GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_FP64(GrB_Vector w, const GrB_Index* indices, const double* values, GrB_Index nvals,
                               GrB_BinaryOp dup);
GrB_Info GxB_Vector_build_FC32(GrB_Vector w, const GrB_Index* indices, const GxB_FC32_t* values, GrB_Index nvals,
                               GrB_BinaryOp dup);
GrB_Info GxB_Vector_build_FC64(GrB_Vector w, const GrB_Index* indices, const GxB_FC64_t* values, GrB_Index nvals,
                               GrB_BinaryOp dup);
GrB_Info GrB_Vector_build_UDT(GrB_Vector w, const GrB_Index* indices, const void* values, GrB_Index nvals,
                              GrB_BinaryOp dup);
GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector indices, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc);
GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector indices, GrB_Scalar x, GrB_Descriptor desc);

/* ---- To tuples ----
 * *nvals is the room in the arrays on entry, and the number of tuples on return. Any of the outputs may be NULL. */

GrB_Info GrB_Matrix_extractTuples_BOOL(GrB_Index* rows, GrB_Index* cols, bool* values, GrB_Index* nvals, GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_INT8(GrB_Index* rows, GrB_Index* cols, int8_t* values, GrB_Index* nvals,
                                       GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_INT16(GrB_Index* rows, GrB_Index* cols, int16_t* values, GrB_Index* nvals,
                                        GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_INT32(GrB_Index* rows, GrB_Index* cols, int32_t* values, GrB_Index* nvals,
                                        GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_INT64(GrB_Index* rows, GrB_Index* cols, int64_t* values, GrB_Index* nvals,
                                        GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_UINT8(GrB_Index* rows, GrB_Index* cols, uint8_t* values, GrB_Index* nvals,
                                        GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_UINT16(GrB_Index* rows, GrB_Index* cols, uint16_t* values, GrB_Index* nvals,
                                         GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_UINT32(GrB_Index* rows, GrB_Index* cols, uint32_t* values, GrB_Index* nvals,
                                         GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_UINT64(GrB_Index* rows, GrB_Index* cols, uint64_t* values, GrB_Index* nvals,
                                         GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_FP32(GrB_Index* rows, GrB_Index* cols, float* values, GrB_Index* nvals, GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_FP64(GrB_Index* rows, GrB_Index* cols, double* values, GrB_Index* nvals,
                                       GrB_Matrix A);
GrB_Info GxB_Matrix_extractTuples_FC32(GrB_Index* rows, GrB_Index* cols, GxB_FC32_t* values, GrB_Index* nvals,
                                       GrB_Matrix A);
GrB_Info GxB_Matrix_extractTuples_FC64(GrB_Index* rows, GrB_Index* cols, GxB_FC64_t* values, GrB_Index* nvals,
                                       GrB_Matrix A);
GrB_Info GrB_Matrix_extractTuples_UDT(GrB_Index* rows, GrB_Index* cols, void* values, GrB_Index* nvals, GrB_Matrix A);
GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector cols, GrB_Vector values, GrB_Matrix A,
                                         GrB_Descriptor desc);

GrB_Info GrB_Vector_extractTuples_BOOL(GrB_Index* indices, bool* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_INT8(GrB_Index* indices, int8_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_INT16(GrB_Index* indices, int16_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_INT32(GrB_Index* indices, int32_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_INT64(GrB_Index* indices, int64_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_UINT8(GrB_Index* indices, uint8_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_UINT16(GrB_Index* indices, uint16_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_UINT32(GrB_Index* indices, uint32_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_UINT64(GrB_Index* indices, uint64_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_FP32(GrB_Index* indices, float* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_FP64(GrB_Index* indices, double* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GxB_Vector_extractTuples_FC32(GrB_Index* indices, GxB_FC32_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GxB_Vector_extractTuples_FC64(GrB_Index* indices, GxB_FC64_t* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GrB_Vector_extractTuples_UDT(GrB_Index* indices, void* values, GrB_Index* nvals, GrB_Vector v);
GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector indices, GrB_Vector values, GrB_Vector v, GrB_Descriptor desc);

#endif
