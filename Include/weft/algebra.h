/* Part of GraphBLAS.h: making and querying types, operators, monoids and semirings.
 *
 * An object must outlive those made from it. free sets the handle to NULL, and accepts NULL. error gives the text of
 * the object's last error, or "". A _name query fills a buffer of GxB_MAX_NAME_LEN characters with a C type name. */
#ifndef WEFT_GRAPHBLAS_ALGEBRA_H
#define WEFT_GRAPHBLAS_ALGEBRA_H

/* ---- Types ----
 * GxB_Type_new also takes the type's C name and its typedef, so that kernels can be compiled for it; a size of 0 is
 * then found by compiling. GxB_Type_from_name knows the built-in types, and gives NULL for any other name. */

/* For GxB_PRINT_FUNCTION: writes a value as snprintf would, and returns the length it needs, or a negative number. */
typedef int64_t (*GxB_print_function)(char* string, size_t string_size, const void* value, int verbose);

GrB_Info GrB_Type_new(GrB_Type* type, size_t size);
GrB_Info GxB_Type_new(GrB_Type* type, size_t size, const char* name, const char* definition);
GrB_Info GxB_Type_new_arena(GrB_Type* type, size_t size, const char* name, const char* definition, int header_arena);
GrB_Info GrB_Type_free(GrB_Type* type);
GrB_Info GrB_Type_wait(GrB_Type type, int waitmode);
GrB_Info GrB_Type_error(const char** error, GrB_Type type);
GrB_Info GxB_Type_name(char* name, GrB_Type type);
GrB_Info GxB_Type_size(size_t* size, GrB_Type type);
GrB_Info GxB_Type_from_name(GrB_Type* type, const char* name);

/* ---- Operators ----
 * The GxB_ constructors also take the function's C name and its source text, which kernels inline; a NULL function is
 * then compiled from that text. */

typedef void (*GxB_unary_function)(void* z, const void* x);
typedef void (*GxB_binary_function)(void* z, const void* x, const void* y);
typedef void (*GxB_index_unary_function)(void* z, const void* x, GrB_Index i, GrB_Index j, const void* y);
typedef void (*GxB_index_binary_function)(void* z, const void* x, GrB_Index ix, GrB_Index jx, const void* y,
                                          GrB_Index iy, GrB_Index jy, const void* theta);

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype);
GrB_Info GxB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype, const char* name,
                         const char* definition);
GrB_Info GxB_UnaryOp_new_arena(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type ztype, GrB_Type xtype,
                               const char* name, const char* definition, int header_arena);

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype);
GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type ztype, GrB_Type xtype,
                              GrB_Type ytype);
GrB_Info GxB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                          GrB_Type ytype, const char* name, const char* definition);
GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type ztype, GrB_Type xtype,
                              GrB_Type ytype, const char* name, const char* definition);
GrB_Info GxB_BinaryOp_new_arena(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type ztype, GrB_Type xtype,
                                GrB_Type ytype, const char* name, const char* definition, int header_arena);
GrB_Info GxB_IndexUnaryOp_new_arena(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type ztype,
                                    GrB_Type xtype, GrB_Type ytype, const char* name, const char* definition,
                                    int header_arena);

/* An index-binary operator is used by binding its theta, which is copied, to make a binary operator. */
GrB_Info GxB_IndexBinaryOp_new(GxB_IndexBinaryOp* op, GxB_index_binary_function function, GrB_Type ztype,
                               GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type, const char* name,
                               const char* definition);
GrB_Info GxB_IndexBinaryOp_new_arena(GxB_IndexBinaryOp* op, GxB_index_binary_function function, GrB_Type ztype,
                                     GrB_Type xtype, GrB_Type ytype, GrB_Type theta_type, const char* name,
                                     const char* definition, int header_arena);
GrB_Info GxB_BinaryOp_new_IndexOp(GrB_BinaryOp* op, GxB_IndexBinaryOp index_op, GrB_Scalar theta);
GrB_Info GxB_BinaryOp_new_IndexOp_arena(GrB_BinaryOp* op, GxB_IndexBinaryOp index_op, GrB_Scalar theta,
                                        int header_arena);

GrB_Info GrB_BinaryOp_free(GrB_BinaryOp* op);
GrB_Info GxB_IndexBinaryOp_free(GxB_IndexBinaryOp* op);
GrB_Info GrB_IndexUnaryOp_free(GrB_IndexUnaryOp* op);
GrB_Info GrB_UnaryOp_free(GrB_UnaryOp* op);
GrB_Info GrB_BinaryOp_wait(GrB_BinaryOp op, int waitmode);
GrB_Info GxB_IndexBinaryOp_wait(GxB_IndexBinaryOp op, int waitmode);
GrB_Info GrB_IndexUnaryOp_wait(GrB_IndexUnaryOp op, int waitmode);
GrB_Info GrB_UnaryOp_wait(GrB_UnaryOp op, int waitmode);
GrB_Info GrB_BinaryOp_error(const char** error, GrB_BinaryOp op);
GrB_Info GxB_IndexBinaryOp_error(const char** error, GxB_IndexBinaryOp op);
GrB_Info GrB_IndexUnaryOp_error(const char** error, GrB_IndexUnaryOp op);
GrB_Info GrB_UnaryOp_error(const char** error, GrB_UnaryOp op);

/* The types of the result (z) and the inputs (x, y): NULL or "" where an operator takes any type. */
GrB_Info GxB_BinaryOp_xtype(GrB_Type* type, GrB_BinaryOp op);
GrB_Info GxB_BinaryOp_ytype(GrB_Type* type, GrB_BinaryOp op);
GrB_Info GxB_BinaryOp_ztype(GrB_Type* type, GrB_BinaryOp op);
GrB_Info GxB_SelectOp_ttype(GrB_Type* type, GxB_SelectOp op);
GrB_Info GxB_SelectOp_xtype(GrB_Type* type, GxB_SelectOp op);
GrB_Info GxB_UnaryOp_xtype(GrB_Type* type, GrB_UnaryOp op);
GrB_Info GxB_UnaryOp_ztype(GrB_Type* type, GrB_UnaryOp op);
GrB_Info GxB_BinaryOp_xtype_name(char* name, GrB_BinaryOp op);
GrB_Info GxB_BinaryOp_ytype_name(char* name, GrB_BinaryOp op);
GrB_Info GxB_BinaryOp_ztype_name(char* name, GrB_BinaryOp op);
GrB_Info GxB_IndexUnaryOp_xtype_name(char* name, GrB_IndexUnaryOp op);
GrB_Info GxB_IndexUnaryOp_ytype_name(char* name, GrB_IndexUnaryOp op);
GrB_Info GxB_IndexUnaryOp_ztype_name(char* name, GrB_IndexUnaryOp op);
GrB_Info GxB_UnaryOp_xtype_name(char* name, GrB_UnaryOp op);
GrB_Info GxB_UnaryOp_ztype_name(char* name, GrB_UnaryOp op);

/* ---- Monoids ----
 * An associative, commutative operator on one type, and its identity. A terminal value t has op(t, x) == t for all x,
 * and lets a sum stop early. The suffix must be the operator's type. */

GrB_Info GrB_Monoid_new_BOOL(GrB_Monoid* monoid, GrB_BinaryOp op, bool identity);
GrB_Info GrB_Monoid_new_INT8(GrB_Monoid* monoid, GrB_BinaryOp op, int8_t identity);
GrB_Info GrB_Monoid_new_INT16(GrB_Monoid* monoid, GrB_BinaryOp op, int16_t identity);
GrB_Info GrB_Monoid_new_INT32(GrB_Monoid* monoid, GrB_BinaryOp op, int32_t identity);
GrB_Info GrB_Monoid_new_INT64(GrB_Monoid* monoid, GrB_BinaryOp op, int64_t identity);
GrB_Info GrB_Monoid_new_UINT8(GrB_Monoid* monoid, GrB_BinaryOp op, uint8_t identity);
GrB_Info GrB_Monoid_new_UINT16(GrB_Monoid* monoid, GrB_BinaryOp op, uint16_t identity);
GrB_Info GrB_Monoid_new_UINT32(GrB_Monoid* monoid, GrB_BinaryOp op, uint32_t identity);
GrB_Info GrB_Monoid_new_UINT64(GrB_Monoid* monoid, GrB_BinaryOp op, uint64_t identity);
GrB_Info GrB_Monoid_new_FP32(GrB_Monoid* monoid, GrB_BinaryOp op, float identity);
GrB_Info GrB_Monoid_new_FP64(GrB_Monoid* monoid, GrB_BinaryOp op, double identity);
GrB_Info GxB_Monoid_new_FC32(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC32_t identity);
GrB_Info GxB_Monoid_new_FC64(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC64_t identity);
GrB_Info GrB_Monoid_new_UDT(GrB_Monoid* monoid, GrB_BinaryOp op, void* identity);
GrB_Info GxB_Monoid_new_arena_BOOL(GrB_Monoid* monoid, GrB_BinaryOp op, bool identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_INT8(GrB_Monoid* monoid, GrB_BinaryOp op, int8_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_INT16(GrB_Monoid* monoid, GrB_BinaryOp op, int16_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_INT32(GrB_Monoid* monoid, GrB_BinaryOp op, int32_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_INT64(GrB_Monoid* monoid, GrB_BinaryOp op, int64_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_UINT8(GrB_Monoid* monoid, GrB_BinaryOp op, uint8_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_UINT16(GrB_Monoid* monoid, GrB_BinaryOp op, uint16_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_UINT32(GrB_Monoid* monoid, GrB_BinaryOp op, uint32_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_UINT64(GrB_Monoid* monoid, GrB_BinaryOp op, uint64_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_FP32(GrB_Monoid* monoid, GrB_BinaryOp op, float identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_FP64(GrB_Monoid* monoid, GrB_BinaryOp op, double identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_FC32(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC32_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_FC64(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC64_t identity, int header_arena);
GrB_Info GxB_Monoid_new_arena_UDT(GrB_Monoid* monoid, GrB_BinaryOp op, void* identity, int header_arena);
GrB_Info GxB_Monoid_terminal_new_BOOL(GrB_Monoid* monoid, GrB_BinaryOp op, bool identity, bool terminal);
GrB_Info GxB_Monoid_terminal_new_INT8(GrB_Monoid* monoid, GrB_BinaryOp op, int8_t identity, int8_t terminal);
GrB_Info GxB_Monoid_terminal_new_INT16(GrB_Monoid* monoid, GrB_BinaryOp op, int16_t identity, int16_t terminal);
GrB_Info GxB_Monoid_terminal_new_INT32(GrB_Monoid* monoid, GrB_BinaryOp op, int32_t identity, int32_t terminal);
GrB_Info GxB_Monoid_terminal_new_INT64(GrB_Monoid* monoid, GrB_BinaryOp op, int64_t identity, int64_t terminal);
GrB_Info GxB_Monoid_terminal_new_UINT8(GrB_Monoid* monoid, GrB_BinaryOp op, uint8_t identity, uint8_t terminal);
GrB_Info GxB_Monoid_terminal_new_UINT16(GrB_Monoid* monoid, GrB_BinaryOp op, uint16_t identity, uint16_t terminal);
GrB_Info GxB_Monoid_terminal_new_UINT32(GrB_Monoid* monoid, GrB_BinaryOp op, uint32_t identity, uint32_t terminal);
GrB_Info GxB_Monoid_terminal_new_UINT64(GrB_Monoid* monoid, GrB_BinaryOp op, uint64_t identity, uint64_t terminal);
GrB_Info GxB_Monoid_terminal_new_FP32(GrB_Monoid* monoid, GrB_BinaryOp op, float identity, float terminal);
GrB_Info GxB_Monoid_terminal_new_FP64(GrB_Monoid* monoid, GrB_BinaryOp op, double identity, double terminal);
GrB_Info GxB_Monoid_terminal_new_FC32(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC32_t identity, GxB_FC32_t terminal);
GrB_Info GxB_Monoid_terminal_new_FC64(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC64_t identity, GxB_FC64_t terminal);
GrB_Info GxB_Monoid_terminal_new_UDT(GrB_Monoid* monoid, GrB_BinaryOp op, void* identity, void* terminal);
GrB_Info GxB_Monoid_terminal_new_arena_BOOL(GrB_Monoid* monoid, GrB_BinaryOp op, bool identity, bool terminal,
                                            int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_INT8(GrB_Monoid* monoid, GrB_BinaryOp op, int8_t identity, int8_t terminal,
                                            int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_INT16(GrB_Monoid* monoid, GrB_BinaryOp op, int16_t identity, int16_t terminal,
                                             int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_INT32(GrB_Monoid* monoid, GrB_BinaryOp op, int32_t identity, int32_t terminal,
                                             int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_INT64(GrB_Monoid* monoid, GrB_BinaryOp op, int64_t identity, int64_t terminal,
                                             int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_UINT8(GrB_Monoid* monoid, GrB_BinaryOp op, uint8_t identity, uint8_t terminal,
                                             int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_UINT16(GrB_Monoid* monoid, GrB_BinaryOp op, uint16_t identity, uint16_t terminal,
                                              int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_UINT32(GrB_Monoid* monoid, GrB_BinaryOp op, uint32_t identity, uint32_t terminal,
                                              int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_UINT64(GrB_Monoid* monoid, GrB_BinaryOp op, uint64_t identity, uint64_t terminal,
                                              int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_FP32(GrB_Monoid* monoid, GrB_BinaryOp op, float identity, float terminal,
                                            int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_FP64(GrB_Monoid* monoid, GrB_BinaryOp op, double identity, double terminal,
                                            int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_FC32(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC32_t identity,
                                            GxB_FC32_t terminal, int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_FC64(GrB_Monoid* monoid, GrB_BinaryOp op, GxB_FC64_t identity,
                                            GxB_FC64_t terminal, int header_arena);
GrB_Info GxB_Monoid_terminal_new_arena_UDT(GrB_Monoid* monoid, GrB_BinaryOp op, void* identity, void* terminal,
                                           int header_arena);
GrB_Info GrB_Monoid_free(GrB_Monoid* monoid);
GrB_Info GrB_Monoid_wait(GrB_Monoid monoid, int waitmode);
GrB_Info GrB_Monoid_error(const char** error, GrB_Monoid monoid);
GrB_Info GxB_Monoid_operator(GrB_BinaryOp* op, GrB_Monoid monoid);
GrB_Info GxB_Monoid_identity(void* identity, GrB_Monoid monoid);
GrB_Info GxB_Monoid_terminal(bool* has_terminal, void* terminal, GrB_Monoid monoid);

/* ---- Semirings ----
 * The multiplier's result type must be the monoid's type. */

GrB_Info GrB_Semiring_new(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply);
GrB_Info GxB_Semiring_new_arena(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply, int header_arena);
GrB_Info GrB_Semiring_free(GrB_Semiring* semiring);
GrB_Info GrB_Semiring_wait(GrB_Semiring semiring, int waitmode);
GrB_Info GrB_Semiring_error(const char** error, GrB_Semiring semiring);
GrB_Info GxB_Semiring_add(GrB_Monoid* add, GrB_Semiring semiring);
GrB_Info GxB_Semiring_multiply(GrB_BinaryOp* multiply, GrB_Semiring semiring);

#endif
