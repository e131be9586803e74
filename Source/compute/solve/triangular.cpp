#include "compute/solve/triangular.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/trace.hpp"
#include "compute/build.hpp"
#include "jit/launch.hpp"
#include "storage/convert.hpp"

namespace weft::solve {

Matrix solve_triangular(const Field& field, Operand a, Triangle triangle, const Matrix& sides) {
  const bool by_column = a.transposed;
  Matrix stored = std::move(a.matrix);
  if (stored.form != Form::full) stored = to_form(std::move(stored), Form::sparse);
  stored = expand_iso(cast(std::move(stored), field.type));
  Matrix x = dense_matrix(field.type, sides.rows, sides.columns, Form::full, /*iso=*/false);

  const int64_t each = stored.entries + stored.rows, work = saturating_product(each, sides.rows);
  const int threads = threads_for(work);
  trace_step("triangular", by_column ? "scatter" : "gather", "that is how the matrix is stored");
  count_shared(work, threads, each);
  const Launch launch({.family = Family::triangular,
                       .variant = (triangle.is_upper ? FROM_LAST : 0) | (by_column ? BY_COLUMN : 0),
                       .a = &stored,
                       .field = &field,
                       .work = work});
  parallel_shares(sides.rows, threads, [&](int64_t side, int) {
    const triangular_task own{.b = sides.value(side * sides.columns),
                              .x = x.value(side * sides.columns),
                              .unit_diagonal = triangle.has_unit_diagonal};
    if (by_column) std::memcpy(own.x, own.b, sides.columns * field.type->size);
    weft_task task{.own = &own};
    launch.run(task);
    if (task.count > 0) fail(GrB_INVALID_VALUE, "A is singular: A({0}, {0}) is zero or missing", task.count - 1);
  });
  return x;
}

}  // namespace weft::solve
