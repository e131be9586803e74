// assign and subassign, in their matrix, vector, row, column and scalar forms.
#include "api/call.hpp"
#include "api/indices.hpp"

namespace weft {
namespace {

// With `replace`, the lists may say where to erase, whatever the mask allows.
IndexList resolve(const Call& call, const IndexArgument& list, int64_t dimension, int use, const char* name) {
  if (call.options.replace) return list.resolve(dimension, use, name);
  return list.resolve_if_needed(call.destination(), dimension, use, name);
}

// The part of C that a call names. For a row, the source and the mask are vectors that stand for their transposes.
class Part {
 public:
  Part(const Call& call, const IndexArgument& i, const IndexArgument& j, bool sub)
      : call_(call),
        is_row_(i.is_single()),
        rows_(resolve(call, i, call.c.rows(), call.options.row_list, "row")),
        columns_(resolve(call, j, call.c.columns(), call.options.column_list, "column")),
        scope_(sub             ? MaskScope::region
               : is_row_       ? MaskScope::row
               : j.is_single() ? MaskScope::column
                               : MaskScope::matrix) {}

  int64_t height() const { return rows_.size(); }
  int64_t width() const { return columns_.size(); }

  void check_output(const Type* type) const {
    const int64_t rows = scope_ == MaskScope::region || scope_ == MaskScope::row ? height() : call_.c.rows();
    const int64_t columns = scope_ == MaskScope::region || scope_ == MaskScope::column ? width() : call_.c.columns();
    call_.check_output(type, is_row_ ? columns : rows, is_row_ ? rows : columns);
  }

  void assign_from(Argument source) const {
    rows_.check_within(call_.c.rows(), "row");
    columns_.check_within(call_.c.columns(), "column");
    Destination to = call_.destination();
    to.mask_transposed = is_row_;
    execute({.kind = Operation::Kind::assign,
             .to = to,
             .a = source,
             .rows = &rows_,
             .columns = &columns_,
             .scope = scope_});
  }

 private:
  const Call& call_;
  bool is_row_;
  IndexList rows_, columns_;
  MaskScope scope_;
};

GrB_Info assign_object(const char* function, const Target& target, bool sub, Object* source, bool is_matrix,
                       const IndexArgument& i, const IndexArgument& j) {
  return operation(function, target, [&](const Call& call) {
    const Input a = input(source, is_matrix ? "A" : "u", is_matrix ? call.options.transpose_first : i.is_single());
    const Part part(call, i, j, sub);
    part.check_output(a.type());
    if (a.rows() != part.height() || a.columns() != part.width()) {
      fail(GrB_DIMENSION_MISMATCH, "{} is assigned to a part that is {}-by-{}", a.description(), part.height(),
           part.width());
    }
    part.assign_from(a.argument());
  });
}

GrB_Info assign_scalar(const char* function, const Target& target, bool sub, const ScalarArgument& argument,
                       const IndexArgument& i, const IndexArgument& j) {
  return operation(function, target, [&](const Call& call) {
    const HeldScalar scalar(argument, call.c.type(), "the scalar");
    const Part part(call, i, j, sub);
    part.check_output(scalar.type());
    part.assign_from({.scalar = scalar.empty() ? Scalar{} : scalar.get()});
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

// A list is an array and its length, or a vector: as parameters, and as an argument.
#define ARRAY(list) const GrB_Index *list, GrB_Index list##_count
#define ARRAY_ARGUMENT(list) \
  { list, list##_count }
#define VECTOR(list) GrB_Vector list
#define VECTOR_ARGUMENT(list) list

#define OBJECT_FORMS(prefix, verb, sub, List)                                                                   \
  GrB_Info prefix##_Matrix_##verb(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Matrix A, List(rows),     \
                                  List(columns), GrB_Descriptor desc) {                                         \
    return assign_object(__func__, {C, M, accum, desc}, sub, unwrap(A), true, List##_ARGUMENT(rows),            \
                         List##_ARGUMENT(columns));                                                             \
  }                                                                                                             \
  GrB_Info prefix##_Vector_##verb(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, List(rows),  \
                                  GrB_Descriptor desc) {                                                        \
    return assign_object(__func__, {w, mask, accum, desc}, sub, unwrap(u), false, List##_ARGUMENT(rows),        \
                         {GrB_ALL, 1});                                                                         \
  }                                                                                                             \
  GrB_Info prefix##_Col_##verb(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, List(rows),     \
                               GrB_Index j, GrB_Descriptor desc) {                                              \
    return assign_object(__func__, {C, mask, accum, desc}, sub, unwrap(u), false, List##_ARGUMENT(rows), j);    \
  }                                                                                                             \
  GrB_Info prefix##_Row_##verb(GrB_Matrix C, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Index i,    \
                               List(columns), GrB_Descriptor desc) {                                            \
    return assign_object(__func__, {C, mask, accum, desc}, sub, unwrap(u), false, i, List##_ARGUMENT(columns)); \
  }
OBJECT_FORMS(GrB, assign, false, ARRAY)
OBJECT_FORMS(GxB, subassign, true, ARRAY)
OBJECT_FORMS(GxB, assign_Vector, false, VECTOR)
OBJECT_FORMS(GxB, subassign_Vector, true, VECTOR)

#define SCALAR_FORMS(prefix, verb, sub, List, ctype, argument)                                                        \
  GrB_Info prefix##_Matrix_##verb(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, ctype x, List(rows), List(columns), \
                                  GrB_Descriptor desc) {                                                              \
    return assign_scalar(__func__, {C, M, accum, desc}, sub, argument, List##_ARGUMENT(rows),                         \
                         List##_ARGUMENT(columns));                                                                   \
  }                                                                                                                   \
  GrB_Info prefix##_Vector_##verb(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, ctype x, List(rows),             \
                                  GrB_Descriptor desc) {                                                              \
    return assign_scalar(__func__, {w, mask, accum, desc}, sub, argument, List##_ARGUMENT(rows), {GrB_ALL, 1});       \
  }
#define TWINS(prefix, suffix, ctype, argument)                         \
  SCALAR_FORMS(prefix, assign_##suffix, false, ARRAY, ctype, argument) \
  SCALAR_FORMS(GxB, subassign_##suffix, true, ARRAY, ctype, argument)
WEFT_SCALAR_FORMS(TWINS)
TWINS(GrB, UDT, void*, ScalarArgument(x, nullptr))
SCALAR_FORMS(GxB, assign_Scalar_Vector, false, VECTOR, GrB_Scalar, x)
SCALAR_FORMS(GxB, subassign_Scalar_Vector, true, VECTOR, GrB_Scalar, x)
