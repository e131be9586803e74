// C = A(I, J), and its vector and column forms.
#include "api/call.hpp"
#include "api/indices.hpp"

namespace weft {
namespace {

template <class Handle>
GrB_Info extract_into(const char* function, const Target& target, Handle source, const IndexArgument& i,
                      const IndexArgument& j) {
  return operation(function, target, [&](const Call& call) {
    constexpr bool kMatrix = std::is_same_v<Handle, GrB_Matrix>;
    const Input a = input(unwrap(source), kMatrix ? "A" : "u", kMatrix && call.options.transpose_first);
    const IndexList columns = j.resolve_if_needed(call.destination(), a.columns(), call.options.column_list, "column");
    if (j.is_single() && columns[0] >= a.columns()) {
      fail(GrB_INVALID_INDEX, "column {} is outside {}", columns[0], a.description());
    }
    const IndexList rows = i.resolve_if_needed(call.destination(), a.rows(), call.options.row_list, "row");
    call.check_output(a.type());
    call.check_shape(rows.size(), columns.size(), [&] { return "the part taken from " + a.description(); });
    rows.check_within(a.rows(), "row");
    columns.check_within(a.columns(), "column");
    execute({.kind = Operation::Kind::extract,
             .to = call.destination(),
             .a = a.argument(),
             .rows = &rows,
             .columns = &columns});
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GrB_Matrix_extract(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index* rows,
                            GrB_Index ni, const GrB_Index* columns, GrB_Index nj, GrB_Descriptor desc) {
  return extract_into(__func__, {C, M, accum, desc}, A, {rows, ni}, {columns, nj});
}

GrB_Info GxB_Matrix_extract_Vector(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                   GrB_Vector columns, GrB_Descriptor desc) {
  return extract_into(__func__, {C, M, accum, desc}, A, rows, columns);
}

GrB_Info GrB_Col_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, const GrB_Index* rows,
                         GrB_Index ni, GrB_Index j, GrB_Descriptor desc) {
  return extract_into(__func__, {w, mask, accum, desc}, A, {rows, ni}, j);
}

GrB_Info GxB_Col_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Matrix A, GrB_Vector rows,
                                GrB_Index j, GrB_Descriptor desc) {
  return extract_into(__func__, {w, mask, accum, desc}, A, rows, j);
}

GrB_Info GrB_Vector_extract(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, const GrB_Index* rows,
                            GrB_Index ni, GrB_Descriptor desc) {
  return extract_into(__func__, {w, mask, accum, desc}, u, {rows, ni}, {GrB_ALL, 1});
}

GrB_Info GxB_Vector_extract_Vector(GrB_Vector w, GrB_Vector mask, GrB_BinaryOp accum, GrB_Vector u, GrB_Vector rows,
                                   GrB_Descriptor desc) {
  return extract_into(__func__, {w, mask, accum, desc}, u, rows, {GrB_ALL, 1});
}
