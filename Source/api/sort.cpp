// GxB_Matrix_sort and GxB_Vector_sort.
#include "compute/sort.hpp"

#include "api/call.hpp"
#include "compute/build.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

GrB_Info sort_into(const char* function, Object* values, Object* places, GrB_BinaryOp handle, Object* source,
                   bool is_matrix, GrB_Descriptor descriptor) {
  return guard(function, error_log(values ? values : places), [&] {
    const bool columns = options(descriptor).transpose_first || !is_matrix;
    const Input a{live(source, "the input"), false, "the input"};
    const Operator& op = usable(handle, "the operator");
    if (!values && !places) fail(GrB_NULL_POINTER, "both outputs are NULL");
    if (op.signature != WEFT_BINARY || op.z != GrB_BOOL || op.x != op.y) {
      fail(GrB_DOMAIN_MISMATCH, "{} must compare two values of one type and give GrB_BOOL", display_name(op));
    }
    check_cast(op.x, "the operator's inputs", a.type(), a.name);
    const TypeCode asked = places ? live(places, "the permutation").type()->code : TypeCode::none;
    const Type* place_type = asked >= TypeCode::int32 && asked <= TypeCode::uint64 ? places->type() : GrB_INT64;
    for (const auto& [output, type] : {std::pair(values, a.type()), {places, place_type}}) {
      if (!output) continue;
      if (writable(output, "an output").type() != type) {
        fail(GrB_DOMAIN_MISMATCH, "an output has type {}, not {}", display_name(*output->type()), display_name(*type));
      }
      if (output->rows() != a.rows() || output->columns() != a.columns()) {
        fail(GrB_DIMENSION_MISMATCH, "an output is {}-by-{}, unlike {}", output->rows(), output->columns(),
             a.description());
      }
    }
    const Sorted sorted = sort(op, a.stored(columns));
    const auto contents = [&](const Object* output, const Matrix& result) {
      if (!output) return Matrix{};
      return output->finished(oriented({cast(result, output->type()), columns}, output->by_column()));
    };
    Matrix new_values = contents(values, sorted.values), new_places = contents(places, sorted.columns);
    if (values) values->take(std::move(new_values), values->by_column());
    if (places) places->take(std::move(new_places), places->by_column());
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GxB_Matrix_sort(GrB_Matrix C, GrB_Matrix P, GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
  return sort_into(__func__, unwrap(C), unwrap(P), op, unwrap(A), true, desc);
}

GrB_Info GxB_Vector_sort(GrB_Vector w, GrB_Vector p, GrB_BinaryOp op, GrB_Vector u, GrB_Descriptor desc) {
  return sort_into(__func__, unwrap(w), unwrap(p), op, unwrap(u), false, desc);
}
