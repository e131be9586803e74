/* Part of GraphBLAS.h: reading and changing settings. There are three spellings of the same settings. */
#ifndef WEFT_GRAPHBLAS_OPTIONS_H
#define WEFT_GRAPHBLAS_OPTIONS_H

/* ---- (object, value, field) ----
 * The suffix is the kind of value. _SIZE gives the bytes that _String or _VOID would write. A field that an object
 * lacks, or that has no value of that kind, gives GrB_INVALID_VALUE. */

GrB_Info GrB_Global_get_INT32(GrB_Global global, int32_t* value, int field);
GrB_Info GrB_Global_get_Scalar(GrB_Global global, GrB_Scalar value, int field);
GrB_Info GrB_Global_get_SIZE(GrB_Global global, size_t* value, int field);
GrB_Info GrB_Global_get_String(GrB_Global global, char* value, int field);
GrB_Info GrB_Global_get_VOID(GrB_Global global, void* value, int field);
GrB_Info GrB_Global_set_INT32(GrB_Global global, int32_t value, int field);
GrB_Info GrB_Global_set_Scalar(GrB_Global global, GrB_Scalar value, int field);
GrB_Info GrB_Global_set_String(GrB_Global global, char* value, int field);
GrB_Info GrB_Global_set_VOID(GrB_Global global, void* value, int field, size_t size);

GrB_Info GrB_Type_get_INT32(GrB_Type type, int32_t* value, int field);
GrB_Info GrB_Type_get_Scalar(GrB_Type type, GrB_Scalar value, int field);
GrB_Info GrB_Type_get_SIZE(GrB_Type type, size_t* value, int field);
GrB_Info GrB_Type_get_String(GrB_Type type, char* value, int field);
GrB_Info GrB_Type_get_VOID(GrB_Type type, void* value, int field);
GrB_Info GrB_Type_set_INT32(GrB_Type type, int32_t value, int field);
GrB_Info GrB_Type_set_Scalar(GrB_Type type, GrB_Scalar value, int field);
GrB_Info GrB_Type_set_String(GrB_Type type, char* value, int field);
GrB_Info GrB_Type_set_VOID(GrB_Type type, void* value, int field, size_t size);

GrB_Info GrB_UnaryOp_get_INT32(GrB_UnaryOp op, int32_t* value, int field);
GrB_Info GrB_UnaryOp_get_Scalar(GrB_UnaryOp op, GrB_Scalar value, int field);
GrB_Info GrB_UnaryOp_get_SIZE(GrB_UnaryOp op, size_t* value, int field);
GrB_Info GrB_UnaryOp_get_String(GrB_UnaryOp op, char* value, int field);
GrB_Info GrB_UnaryOp_get_VOID(GrB_UnaryOp op, void* value, int field);
GrB_Info GrB_UnaryOp_set_INT32(GrB_UnaryOp op, int32_t value, int field);
GrB_Info GrB_UnaryOp_set_Scalar(GrB_UnaryOp op, GrB_Scalar value, int field);
GrB_Info GrB_UnaryOp_set_String(GrB_UnaryOp op, char* value, int field);
GrB_Info GrB_UnaryOp_set_VOID(GrB_UnaryOp op, void* value, int field, size_t size);

GrB_Info GrB_BinaryOp_get_INT32(GrB_BinaryOp op, int32_t* value, int field);
GrB_Info GrB_BinaryOp_get_Scalar(GrB_BinaryOp op, GrB_Scalar value, int field);
GrB_Info GrB_BinaryOp_get_SIZE(GrB_BinaryOp op, size_t* value, int field);
GrB_Info GrB_BinaryOp_get_String(GrB_BinaryOp op, char* value, int field);
GrB_Info GrB_BinaryOp_get_VOID(GrB_BinaryOp op, void* value, int field);
GrB_Info GrB_BinaryOp_set_INT32(GrB_BinaryOp op, int32_t value, int field);
GrB_Info GrB_BinaryOp_set_Scalar(GrB_BinaryOp op, GrB_Scalar value, int field);
GrB_Info GrB_BinaryOp_set_String(GrB_BinaryOp op, char* value, int field);
GrB_Info GrB_BinaryOp_set_VOID(GrB_BinaryOp op, void* value, int field, size_t size);

GrB_Info GrB_IndexUnaryOp_get_INT32(GrB_IndexUnaryOp op, int32_t* value, int field);
GrB_Info GrB_IndexUnaryOp_get_Scalar(GrB_IndexUnaryOp op, GrB_Scalar value, int field);
GrB_Info GrB_IndexUnaryOp_get_SIZE(GrB_IndexUnaryOp op, size_t* value, int field);
GrB_Info GrB_IndexUnaryOp_get_String(GrB_IndexUnaryOp op, char* value, int field);
GrB_Info GrB_IndexUnaryOp_get_VOID(GrB_IndexUnaryOp op, void* value, int field);
GrB_Info GrB_IndexUnaryOp_set_INT32(GrB_IndexUnaryOp op, int32_t value, int field);
GrB_Info GrB_IndexUnaryOp_set_Scalar(GrB_IndexUnaryOp op, GrB_Scalar value, int field);
GrB_Info GrB_IndexUnaryOp_set_String(GrB_IndexUnaryOp op, char* value, int field);
GrB_Info GrB_IndexUnaryOp_set_VOID(GrB_IndexUnaryOp op, void* value, int field, size_t size);

GrB_Info GxB_IndexBinaryOp_get_INT32(GxB_IndexBinaryOp op, int32_t* value, int field);
GrB_Info GxB_IndexBinaryOp_get_Scalar(GxB_IndexBinaryOp op, GrB_Scalar value, int field);
GrB_Info GxB_IndexBinaryOp_get_SIZE(GxB_IndexBinaryOp op, size_t* value, int field);
GrB_Info GxB_IndexBinaryOp_get_String(GxB_IndexBinaryOp op, char* value, int field);
GrB_Info GxB_IndexBinaryOp_get_VOID(GxB_IndexBinaryOp op, void* value, int field);
GrB_Info GxB_IndexBinaryOp_set_INT32(GxB_IndexBinaryOp op, int32_t value, int field);
GrB_Info GxB_IndexBinaryOp_set_Scalar(GxB_IndexBinaryOp op, GrB_Scalar value, int field);
GrB_Info GxB_IndexBinaryOp_set_String(GxB_IndexBinaryOp op, char* value, int field);
GrB_Info GxB_IndexBinaryOp_set_VOID(GxB_IndexBinaryOp op, void* value, int field, size_t size);

GrB_Info GrB_Monoid_get_INT32(GrB_Monoid monoid, int32_t* value, int field);
GrB_Info GrB_Monoid_get_Scalar(GrB_Monoid monoid, GrB_Scalar value, int field);
GrB_Info GrB_Monoid_get_SIZE(GrB_Monoid monoid, size_t* value, int field);
GrB_Info GrB_Monoid_get_String(GrB_Monoid monoid, char* value, int field);
GrB_Info GrB_Monoid_get_VOID(GrB_Monoid monoid, void* value, int field);
GrB_Info GrB_Monoid_set_INT32(GrB_Monoid monoid, int32_t value, int field);
GrB_Info GrB_Monoid_set_Scalar(GrB_Monoid monoid, GrB_Scalar value, int field);
GrB_Info GrB_Monoid_set_String(GrB_Monoid monoid, char* value, int field);
GrB_Info GrB_Monoid_set_VOID(GrB_Monoid monoid, void* value, int field, size_t size);

GrB_Info GrB_Semiring_get_INT32(GrB_Semiring semiring, int32_t* value, int field);
GrB_Info GrB_Semiring_get_Scalar(GrB_Semiring semiring, GrB_Scalar value, int field);
GrB_Info GrB_Semiring_get_SIZE(GrB_Semiring semiring, size_t* value, int field);
GrB_Info GrB_Semiring_get_String(GrB_Semiring semiring, char* value, int field);
GrB_Info GrB_Semiring_get_VOID(GrB_Semiring semiring, void* value, int field);
GrB_Info GrB_Semiring_set_INT32(GrB_Semiring semiring, int32_t value, int field);
GrB_Info GrB_Semiring_set_Scalar(GrB_Semiring semiring, GrB_Scalar value, int field);
GrB_Info GrB_Semiring_set_String(GrB_Semiring semiring, char* value, int field);
GrB_Info GrB_Semiring_set_VOID(GrB_Semiring semiring, void* value, int field, size_t size);

GrB_Info GrB_Scalar_get_INT32(GrB_Scalar s, int32_t* value, int field);
GrB_Info GrB_Scalar_get_SIZE(GrB_Scalar s, size_t* value, int field);
GrB_Info GrB_Scalar_get_Scalar(GrB_Scalar s, GrB_Scalar value, int field);
GrB_Info GrB_Scalar_get_String(GrB_Scalar s, char* value, int field);
GrB_Info GrB_Scalar_get_VOID(GrB_Scalar s, void* value, int field);
GrB_Info GrB_Scalar_set_INT32(GrB_Scalar s, int32_t value, int field);
GrB_Info GrB_Scalar_set_Scalar(GrB_Scalar s, GrB_Scalar value, int field);
GrB_Info GrB_Scalar_set_String(GrB_Scalar s, char* value, int field);
GrB_Info GrB_Scalar_set_VOID(GrB_Scalar s, void* value, int field, size_t size);

GrB_Info GrB_Vector_get_INT32(GrB_Vector v, int32_t* value, int field);
GrB_Info GrB_Vector_get_Scalar(GrB_Vector v, GrB_Scalar value, int field);
GrB_Info GrB_Vector_get_SIZE(GrB_Vector v, size_t* value, int field);
GrB_Info GrB_Vector_get_String(GrB_Vector v, char* value, int field);
GrB_Info GrB_Vector_get_VOID(GrB_Vector v, void* value, int field);
GrB_Info GrB_Vector_set_INT32(GrB_Vector v, int32_t value, int field);
GrB_Info GrB_Vector_set_Scalar(GrB_Vector v, GrB_Scalar value, int field);
GrB_Info GrB_Vector_set_String(GrB_Vector v, char* value, int field);
GrB_Info GrB_Vector_set_VOID(GrB_Vector v, void* value, int field, size_t size);

GrB_Info GrB_Matrix_get_INT32(GrB_Matrix A, int32_t* value, int field);
GrB_Info GrB_Matrix_get_Scalar(GrB_Matrix A, GrB_Scalar value, int field);
GrB_Info GrB_Matrix_get_SIZE(GrB_Matrix A, size_t* value, int field);
GrB_Info GrB_Matrix_get_String(GrB_Matrix A, char* value, int field);
GrB_Info GrB_Matrix_get_VOID(GrB_Matrix A, void* value, int field);
GrB_Info GrB_Matrix_set_INT32(GrB_Matrix A, int32_t value, int field);
GrB_Info GrB_Matrix_set_Scalar(GrB_Matrix A, GrB_Scalar value, int field);
GrB_Info GrB_Matrix_set_String(GrB_Matrix A, char* value, int field);
GrB_Info GrB_Matrix_set_VOID(GrB_Matrix A, void* value, int field, size_t size);

GrB_Info GrB_Descriptor_get_INT32(GrB_Descriptor desc, int32_t* value, int field);
GrB_Info GrB_Descriptor_get_Scalar(GrB_Descriptor desc, GrB_Scalar value, int field);
GrB_Info GrB_Descriptor_get_SIZE(GrB_Descriptor desc, size_t* value, int field);
GrB_Info GrB_Descriptor_get_String(GrB_Descriptor desc, char* value, int field);
GrB_Info GrB_Descriptor_get_VOID(GrB_Descriptor desc, void* value, int field);
GrB_Info GrB_Descriptor_set_INT32(GrB_Descriptor desc, int32_t value, int field);
GrB_Info GrB_Descriptor_set_Scalar(GrB_Descriptor desc, GrB_Scalar value, int field);
GrB_Info GrB_Descriptor_set_String(GrB_Descriptor desc, char* value, int field);
GrB_Info GrB_Descriptor_set_VOID(GrB_Descriptor desc, void* value, int field, size_t size);

GrB_Info GxB_Context_get_Scalar(GxB_Context context, GrB_Scalar value, int field);
GrB_Info GxB_Context_get_INT(GxB_Context context, int32_t* value, int field);
GrB_Info GxB_Context_get_SIZE(GxB_Context context, size_t* value, int field);
GrB_Info GxB_Context_get_String(GxB_Context context, char* value, int field);
GrB_Info GxB_Context_get_VOID(GxB_Context context, void* value, int field);
GrB_Info GxB_Context_set_Scalar(GxB_Context context, GrB_Scalar value, int field);
GrB_Info GxB_Context_set_INT(GxB_Context context, int32_t value, int field);
GrB_Info GxB_Context_set_String(GxB_Context context, char* value, int field);
GrB_Info GxB_Context_set_VOID(GxB_Context context, void* value, int field, size_t size);

/* ---- (object, field, value), typed ----
 * The older spelling. Some fields fill an array: 3 integers for a version, GxB_NBITMAP_SWITCH doubles for the global
 * bitmap switch. */

GrB_Info GxB_Global_Option_get_INT32(int field, int32_t* value);
GrB_Info GxB_Global_Option_get_INT64(int field, int64_t* value);
GrB_Info GxB_Global_Option_get_FP64(int field, double* value);
GrB_Info GxB_Global_Option_get_CHAR(int field, const char** value);
GrB_Info GxB_Global_Option_get_FUNCTION(int field, void** value);
GrB_Info GxB_Global_Option_set_INT32(int field, int32_t value);
GrB_Info GxB_Global_Option_set_FP64(int field, double value);
GrB_Info GxB_Global_Option_set_INT64_ARRAY(int field, int64_t* value);
GrB_Info GxB_Global_Option_set_FP64_ARRAY(int field, double* value);
GrB_Info GxB_Global_Option_set_CHAR(int field, const char* value);
GrB_Info GxB_Global_Option_set_FUNCTION(int field, void* value);
GrB_Info GxB_Matrix_Option_get_INT32(GrB_Matrix A, int field, int32_t* value);
GrB_Info GxB_Matrix_Option_get_FP64(GrB_Matrix A, int field, double* value);
GrB_Info GxB_Matrix_Option_set_INT32(GrB_Matrix A, int field, int32_t value);
GrB_Info GxB_Matrix_Option_set_FP64(GrB_Matrix A, int field, double value);
GrB_Info GxB_Vector_Option_get_INT32(GrB_Vector v, int field, int32_t* value);
GrB_Info GxB_Vector_Option_get_FP64(GrB_Vector v, int field, double* value);
GrB_Info GxB_Vector_Option_set_INT32(GrB_Vector v, int field, int32_t value);
GrB_Info GxB_Vector_Option_set_FP64(GrB_Vector v, int field, double value);
GrB_Info GxB_Context_get_INT32(GxB_Context context, int field, int32_t* value);
GrB_Info GxB_Context_get_FP64(GxB_Context context, int field, double* value);
GrB_Info GxB_Context_set_INT32(GxB_Context context, int field, int32_t value);
GrB_Info GxB_Context_set_FP64(GxB_Context context, int field, double value);
GrB_Info GxB_Desc_get_INT32(GrB_Descriptor desc, int field, int32_t* value);
GrB_Info GxB_Desc_get_FP64(GrB_Descriptor desc, int field, double* value);
GrB_Info GxB_Desc_set_INT32(GrB_Descriptor desc, int field, int32_t value);
GrB_Info GxB_Desc_set_FP64(GrB_Descriptor desc, int field, double value);
GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, int field, int value);
GrB_Info GxB_Descriptor_get(int32_t* value, GrB_Descriptor desc, int field);

/* ---- (object, field, ...) ----
 * The field decides the type of the last argument: the value for set, and where to put it for get. */

GrB_Info GxB_Global_Option_get(int field, ...);
GrB_Info GxB_Global_Option_set(int field, ...);
GrB_Info GxB_Matrix_Option_get(GrB_Matrix A, int field, ...);
GrB_Info GxB_Matrix_Option_set(GrB_Matrix A, int field, ...);
GrB_Info GxB_Vector_Option_get(GrB_Vector v, int field, ...);
GrB_Info GxB_Vector_Option_set(GrB_Vector v, int field, ...);
GrB_Info GxB_Context_get(GxB_Context context, int field, ...);
GrB_Info GxB_Context_set(GxB_Context context, int field, ...);
GrB_Info GxB_Desc_get(GrB_Descriptor desc, int field, ...);
GrB_Info GxB_Desc_set(GrB_Descriptor desc, int field, ...);

#endif
