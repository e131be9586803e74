/* Part of GraphBLAS.h: the C11 generic names, which choose a function from the types of their arguments.
 *
 * Pass a value of a user type as void*. A NULL index list in a _Vector form of a row or column operation needs a cast
 * to GrB_Vector. The compiler checks the branches that are not taken too, so inner selections have a default. */
#ifndef WEFT_GRAPHBLAS_GENERIC_H
#define WEFT_GRAPHBLAS_GENERIC_H

/* clang-format off */

/* ---- Lists of cases ---- */

#define WEFT_TYPE_CASES(prefix, name, before, after) \
  before bool after: prefix##_##name##_BOOL, \
  before int8_t after: prefix##_##name##_INT8, \
  before int16_t after: prefix##_##name##_INT16, \
  before int32_t after: prefix##_##name##_INT32, \
  before int64_t after: prefix##_##name##_INT64, \
  before uint8_t after: prefix##_##name##_UINT8, \
  before uint16_t after: prefix##_##name##_UINT16, \
  before uint32_t after: prefix##_##name##_UINT32, \
  before uint64_t after: prefix##_##name##_UINT64, \
  before float after: prefix##_##name##_FP32, \
  before double after: prefix##_##name##_FP64, \
  before GxB_FC32_t after: GxB_##name##_FC32, \
  before GxB_FC64_t after: GxB_##name##_FC64, \
  before void*: prefix##_##name##_UDT
#define WEFT_VALUE_CASES(prefix, name) WEFT_TYPE_CASES(prefix, name, , ), const void*: prefix##_##name##_UDT
#define WEFT_OUTPUT_CASES(name) WEFT_TYPE_CASES(GrB, name, , *)
#define WEFT_ARRAY_CASES(name) WEFT_OUTPUT_CASES(name), WEFT_TYPE_CASES(GrB, name, const, *)

/* A C value, or else a GrB_Scalar. */
#define WEFT_BY_VALUE(x, prefix, name) _Generic((x), WEFT_VALUE_CASES(prefix, name), default: prefix##_##name##_Scalar)

#define WEFT_HANDLE_CASES(verb, after) \
  GrB_Type after: GrB_Type_##verb, \
  GrB_UnaryOp after: GrB_UnaryOp_##verb, \
  GrB_BinaryOp after: GrB_BinaryOp_##verb, \
  GrB_IndexUnaryOp after: GrB_IndexUnaryOp_##verb, \
  GxB_IndexBinaryOp after: GxB_IndexBinaryOp_##verb, \
  GrB_Monoid after: GrB_Monoid_##verb, \
  GrB_Semiring after: GrB_Semiring_##verb, \
  GrB_Scalar after: GrB_Scalar_##verb, \
  GrB_Vector after: GrB_Vector_##verb, \
  GrB_Matrix after: GrB_Matrix_##verb, \
  GrB_Descriptor after: GrB_Descriptor_##verb, \
  GxB_Context after: GxB_Context_##verb

#define WEFT_BY_SHAPE(object, vector, matrix) _Generic((object), GrB_Vector: vector, default: matrix)
#define WEFT_BY_ALGEBRA(op, name) \
  _Generic((op), GrB_Semiring: name##_Semiring, GrB_Monoid: name##_Monoid, default: name##_BinaryOp)

#define WEFT_HEAD(first, ...) first
#define WEFT_FIRST(...) WEFT_HEAD(__VA_ARGS__, 0)

/* ---- Any object ---- */

#define GrB_free(object) \
  _Generic((object), WEFT_HANDLE_CASES(free, *), \
           GxB_Container*: GxB_Container_free, GxB_Iterator*: GxB_Iterator_free)(object)
#define GrB_wait(object, waitmode) _Generic((object), WEFT_HANDLE_CASES(wait, ))(object, waitmode)
#define GrB_error(text, object) _Generic((object), WEFT_HANDLE_CASES(error, ))(text, object)

#define GxB_fprint(object, level, file) \
  _Generic((object), \
           GrB_Type: GxB_Type_fprint, \
           GrB_UnaryOp: GxB_UnaryOp_fprint, \
           GrB_BinaryOp: GxB_BinaryOp_fprint, \
           GrB_IndexUnaryOp: GxB_IndexUnaryOp_fprint, \
           GxB_IndexBinaryOp: GxB_IndexBinaryOp_fprint, \
           GxB_SelectOp: GxB_SelectOp_fprint, \
           GrB_Monoid: GxB_Monoid_fprint, \
           GrB_Semiring: GxB_Semiring_fprint, \
           GrB_Scalar: GxB_Scalar_fprint, \
           GrB_Vector: GxB_Vector_fprint, \
           GrB_Matrix: GxB_Matrix_fprint, \
           GrB_Descriptor: GxB_Descriptor_fprint, \
           GxB_Context: GxB_Context_fprint)(object, #object, level, file)
#define GxB_print(object, level) GxB_fprint(object, level, NULL)

/* ---- Settings ---- */

#define WEFT_GETTER(value, kind, integer) \
  _Generic((value), GrB_Scalar: kind##_get_Scalar, char*: kind##_get_String, int32_t*: kind##_get_##integer, \
           size_t*: kind##_get_SIZE, void*: kind##_get_VOID)
#define WEFT_SETTER(value, kind, integer) \
  _Generic((value), GrB_Scalar: kind##_set_Scalar, char*: kind##_set_String, const char*: kind##_set_String, \
           void*: kind##_set_VOID, default: kind##_set_##integer)
#define WEFT_SETTING_CASES(choose, value) \
  GrB_Global: choose(value, GrB_Global, INT32), \
  GrB_Type: choose(value, GrB_Type, INT32), \
  GrB_UnaryOp: choose(value, GrB_UnaryOp, INT32), \
  GrB_BinaryOp: choose(value, GrB_BinaryOp, INT32), \
  GrB_IndexUnaryOp: choose(value, GrB_IndexUnaryOp, INT32), \
  GxB_IndexBinaryOp: choose(value, GxB_IndexBinaryOp, INT32), \
  GrB_Monoid: choose(value, GrB_Monoid, INT32), \
  GrB_Semiring: choose(value, GrB_Semiring, INT32), \
  GrB_Scalar: choose(value, GrB_Scalar, INT32), \
  GrB_Vector: choose(value, GrB_Vector, INT32), \
  GrB_Matrix: choose(value, GrB_Matrix, INT32), \
  GrB_Descriptor: choose(value, GrB_Descriptor, INT32), \
  GxB_Context: choose(value, GxB_Context, INT)

#define GrB_get(object, value, ...) \
  _Generic((object), WEFT_SETTING_CASES(WEFT_GETTER, value), \
           void*: WEFT_GETTER(value, GxB_Serialized, INT32), \
           const void*: WEFT_GETTER(value, GxB_Serialized, INT32))(object, value, __VA_ARGS__)
#define GrB_set(object, value, ...) \
  _Generic((object), WEFT_SETTING_CASES(WEFT_SETTER, value))(object, value, __VA_ARGS__)

/* A first argument that is no handle is a global field. */
#define WEFT_OPTION(first, verb) \
  _Generic((first), GrB_Vector: GxB_Vector_Option_##verb, GrB_Matrix: GxB_Matrix_Option_##verb, \
           GrB_Descriptor: GxB_Desc_##verb, GxB_Context: GxB_Context_##verb, default: GxB_Global_Option_##verb)
#define GxB_get(first, ...) WEFT_OPTION(first, get)(first, __VA_ARGS__)
#define GxB_set(first, ...) WEFT_OPTION(first, set)(first, __VA_ARGS__)

/* ---- Monoids ---- */

#define GrB_Monoid_new(monoid, op, identity) \
  _Generic((identity), WEFT_VALUE_CASES(GrB, Monoid_new))(monoid, op, identity)
#define GxB_Monoid_new_arena(monoid, op, identity, arena) \
  _Generic((identity), WEFT_VALUE_CASES(GxB, Monoid_new_arena))(monoid, op, identity, arena)
#define GxB_Monoid_terminal_new(monoid, op, identity, terminal) \
  _Generic((identity), WEFT_VALUE_CASES(GxB, Monoid_terminal_new))(monoid, op, identity, terminal)
#define GxB_Monoid_terminal_new_arena(monoid, op, identity, terminal, arena) \
  _Generic((identity), WEFT_VALUE_CASES(GxB, Monoid_terminal_new_arena))(monoid, op, identity, terminal, arena)

/* ---- Entries ---- */

#define GrB_Scalar_setElement(s, x) _Generic((x), WEFT_VALUE_CASES(GrB, Scalar_setElement))(s, x)
#define GrB_Vector_setElement(w, x, i) WEFT_BY_VALUE(x, GrB, Vector_setElement)(w, x, i)
#define GrB_Matrix_setElement(C, x, i, j) WEFT_BY_VALUE(x, GrB, Matrix_setElement)(C, x, i, j)
#define GxB_Scalar_setElement(s, x) GrB_Scalar_setElement(s, x)

#define GrB_Scalar_extractElement(x, s) _Generic((x), WEFT_OUTPUT_CASES(Scalar_extractElement))(x, s)
#define GrB_Vector_extractElement(x, v, i) \
  _Generic((x), WEFT_OUTPUT_CASES(Vector_extractElement), GrB_Scalar: GrB_Vector_extractElement_Scalar)(x, v, i)
#define GrB_Matrix_extractElement(x, A, i, j) \
  _Generic((x), WEFT_OUTPUT_CASES(Matrix_extractElement), GrB_Scalar: GrB_Matrix_extractElement_Scalar)(x, A, i, j)
#define GxB_Scalar_extractElement(x, s) GrB_Scalar_extractElement(x, s)

#define WEFT_BUILD(indices, values, name) \
  _Generic((values), WEFT_ARRAY_CASES(name), GrB_Vector: GxB_##name##_Vector, \
           GrB_Scalar: WEFT_BY_SHAPE(indices, GxB_##name##_Scalar_Vector, GxB_##name##_Scalar))
#define GrB_Vector_build(w, indices, values, ...) \
  WEFT_BUILD(indices, values, Vector_build)(w, indices, values, __VA_ARGS__)
#define GrB_Matrix_build(C, rows, cols, values, ...) \
  WEFT_BUILD(rows, values, Matrix_build)(C, rows, cols, values, __VA_ARGS__)

/* Outputs may be NULL, so the _Vector form is told by the input standing where the others have a count. */
#define WEFT_TUPLES(values, next, kind) \
  _Generic((next), GrB_##kind: GxB_##kind##_extractTuples_Vector, \
           default: _Generic((values), WEFT_OUTPUT_CASES(kind##_extractTuples), \
                             GrB_Vector: GxB_##kind##_extractTuples_Vector))
#define GrB_Vector_extractTuples(indices, values, next, last) \
  WEFT_TUPLES(values, next, Vector)(indices, values, next, last)
#define GrB_Matrix_extractTuples(rows, cols, values, next, last) \
  WEFT_TUPLES(values, next, Matrix)(rows, cols, values, next, last)

#define GrB_Matrix_import(A, type, nrows, ncols, Ap, Ai, Ax, ...) \
  _Generic((Ax), WEFT_ARRAY_CASES(Matrix_import))(A, type, nrows, ncols, Ap, Ai, Ax, __VA_ARGS__)
#define GrB_Matrix_export(Ap, Ai, Ax, ...) _Generic((Ax), WEFT_OUTPUT_CASES(Matrix_export))(Ap, Ai, Ax, __VA_ARGS__)

/* ---- Operations ---- */

#define GrB_eWiseMult(C, Mask, accum, op, ...) \
  WEFT_BY_SHAPE(C, WEFT_BY_ALGEBRA(op, GrB_Vector_eWiseMult), \
                WEFT_BY_ALGEBRA(op, GrB_Matrix_eWiseMult))(C, Mask, accum, op, __VA_ARGS__)
#define GrB_eWiseAdd(C, Mask, accum, op, ...) \
  WEFT_BY_SHAPE(C, WEFT_BY_ALGEBRA(op, GrB_Vector_eWiseAdd), \
                WEFT_BY_ALGEBRA(op, GrB_Matrix_eWiseAdd))(C, Mask, accum, op, __VA_ARGS__)
#define GxB_eWiseUnion(C, ...) WEFT_BY_SHAPE(C, GxB_Vector_eWiseUnion, GxB_Matrix_eWiseUnion)(C, __VA_ARGS__)
#define GrB_kronecker(C, Mask, accum, op, ...) \
  WEFT_BY_ALGEBRA(op, GrB_Matrix_kronecker)(C, Mask, accum, op, __VA_ARGS__)
#define GxB_sort(C, P, op, A, desc) WEFT_BY_SHAPE(A, GxB_Vector_sort, GxB_Matrix_sort)(C, P, op, A, desc)

#define WEFT_APPLY(op, left, right, kind) \
  _Generic((op), \
           GrB_BinaryOp: _Generic((left), GrB_##kind: WEFT_BY_VALUE(right, GrB, kind##_apply_BinaryOp2nd), \
                                  default: WEFT_BY_VALUE(left, GrB, kind##_apply_BinaryOp1st)), \
           GrB_IndexUnaryOp: WEFT_BY_VALUE(right, GrB, kind##_apply_IndexOp), \
           default: GrB_##kind##_apply)
#define GrB_apply(C, Mask, accum, op, left, ...) \
  WEFT_BY_SHAPE(C, WEFT_APPLY(op, left, WEFT_FIRST(__VA_ARGS__), Vector), \
                WEFT_APPLY(op, left, WEFT_FIRST(__VA_ARGS__), Matrix))(C, Mask, accum, op, left, __VA_ARGS__)

#define GrB_select(C, Mask, accum, op, A, y, desc) \
  WEFT_BY_SHAPE(C, WEFT_BY_VALUE(y, GrB, Vector_select), \
                WEFT_BY_VALUE(y, GrB, Matrix_select))(C, Mask, accum, op, A, y, desc)
#define GxB_select(C, ...) WEFT_BY_SHAPE(C, GxB_Vector_select, GxB_Matrix_select)(C, __VA_ARGS__)

/* To a vector: (w, mask, accum, op, A, desc). To one value: (x, accum, op, A, desc). */
#define WEFT_REDUCE_ALL(x, op, kind) \
  _Generic((x), WEFT_OUTPUT_CASES(kind##_reduce), \
           default: _Generic((op), GrB_BinaryOp: GrB_##kind##_reduce_BinaryOp_Scalar, \
                             default: GrB_##kind##_reduce_Monoid_Scalar))
#define GrB_reduce(output, second, third, fourth, ...) \
  _Generic((fourth), GrB_Vector: WEFT_REDUCE_ALL(output, third, Vector), \
           GrB_Matrix: WEFT_REDUCE_ALL(output, third, Matrix), GrB_BinaryOp: GrB_Matrix_reduce_BinaryOp, \
           default: GrB_Matrix_reduce_Monoid)(output, second, third, fourth, __VA_ARGS__)

/* After its first list, an array form has a count, where a _Vector form has a second list or the descriptor. */
#define WEFT_BY_LISTS(next, prefix, name) \
  _Generic((next), GrB_Vector: GxB_##name##_Vector, GrB_Descriptor: GxB_##name##_Vector, \
           void*: GxB_##name##_Vector, default: prefix##_##name)

#define WEFT_EXTRACT(C, A, list, next) \
  WEFT_BY_SHAPE(C, WEFT_BY_SHAPE(A, WEFT_BY_LISTS(next, GrB, Vector_extract), \
                                 WEFT_BY_SHAPE(list, GxB_Col_extract_Vector, GrB_Col_extract)), \
                WEFT_BY_LISTS(next, GrB, Matrix_extract))
#define GrB_extract(C, Mask, accum, A, list, ...) \
  WEFT_EXTRACT(C, A, list, WEFT_FIRST(__VA_ARGS__))(C, Mask, accum, A, list, __VA_ARGS__)

#define WEFT_ASSIGN_CASES(next, prefix, name) \
  WEFT_VALUE_CASES(prefix, name), GrB_Scalar: WEFT_BY_LISTS(next, prefix, name##_Scalar), \
  default: WEFT_BY_LISTS(next, prefix, name)
#define WEFT_ASSIGN_LINE(list, next, prefix, verb) \
  _Generic((list), GrB_Index*: prefix##_Col_##verb, const GrB_Index*: prefix##_Col_##verb, \
           void*: prefix##_Col_##verb, GrB_Vector: GxB_Col_##verb##_Vector, \
           default: WEFT_BY_SHAPE(next, GxB_Row_##verb##_Vector, prefix##_Row_##verb))
#define WEFT_ASSIGN(C, A, list, next, prefix, verb) \
  WEFT_BY_SHAPE(C, _Generic((A), WEFT_ASSIGN_CASES(next, prefix, Vector_##verb)), \
                _Generic((A), GrB_Vector: WEFT_ASSIGN_LINE(list, next, prefix, verb), \
                         WEFT_ASSIGN_CASES(next, prefix, Matrix_##verb)))
#define GrB_assign(C, Mask, accum, A, list, ...) \
  WEFT_ASSIGN(C, A, list, WEFT_FIRST(__VA_ARGS__), GrB, assign)(C, Mask, accum, A, list, __VA_ARGS__)
#define GxB_subassign(C, Mask, accum, A, list, ...) \
  WEFT_ASSIGN(C, A, list, WEFT_FIRST(__VA_ARGS__), GxB, subassign)(C, Mask, accum, A, list, __VA_ARGS__)

/* clang-format on */

#endif
