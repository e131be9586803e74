// Products that their operands' structure makes simple: by a diagonal matrix, and where all terms are equal.
#include <cstring>

#include "base/cells.hpp"
#include "base/gather.hpp"
#include "compute/apply.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// Whether a diagonal with gaps has an entry for an entry's row, or else for its column.
struct HasFactor {
  const int8_t* present;
  bool by_row;
  int64_t i = 0;

  void start_row(int64_t number) { i = number; }
  bool keeps(int64_t j) const { return present[by_row ? i : j]; }
};

// As a rule it has: a diagonal of degrees lacks only the vertices that have no edge.
bool has_every_factor(const Matrix& sparse, HasFactor test) {
  const auto count_lacking = [&](int64_t first, int64_t last) {
    const weft_matrix a = sparse.view();
    int64_t lacking = 0;
    for (int64_t k = first; test.by_row && k < last; k++) {
      lacking += (row_start(&a, k + 1) - row_start(&a, k)) * !test.present[row_number(&a, k)];
    }
    for (int64_t p = first; !test.by_row && p < last; p++) lacking += !test.present[index_at(a.indices, a.wide, p)];
    return lacking;
  };
  return parallel_sum(test.by_row ? sparse.stored_rows : sparse.entries, count_lacking) == 0;
}

// op(A, the diagonal's entry for each row or column). The operator's first operand is A.
Matrix scale(Binding f, Matrix a, const Matrix& diagonal, int variant) {
  const Type* type = f.op->z;
  Matrix factors = diagonal_as_row(diagonal);
  if (factors.form != Form::full) {
    factors = to_form(std::move(factors), Form::bitmap);
    const HasFactor test{.present = factors.bitmap.as<int8_t>(), .by_row = variant == SCALES_ROWS};
    if (a.dense() || !has_every_factor(a, test)) a = filter_entries(a, test);
    factors.form = Form::full;  // its holes are never read
  }
  if (a.entries == 0) return empty_matrix(type, a.rows, a.columns);
  if (!f.op->positional() && (diagonal.iso || !f.reads_b())) return apply(f, a, iso_value(diagonal));
  Matrix c = with_values(a, {.type = type, .values = Buffer(a.slots(), type->size)});
  const Schedule schedule = schedule_slots(a);
  Spec spec = f.spec(Family::multiply_diagonal, "diagonal", &a, &factors, &c);
  spec.variant = variant | (f.op->positional() ? BY_POSITION : 0);
  spec.work = schedule.work;
  const Launch launch(spec);
  run_schedule(schedule, [&](weft_task& task, int) { launch.run(task); });
  return c;
}

// Sets each row's cell to the sum of as many products as the row has entries.
void sum_by_length(const ProductAlgebra& algebra, const Value& product, const Matrix& b, const Matrix& c) {
  constexpr int64_t kTabulated = 256;  // a longer row's sum is made by doubling
  const int64_t tabulated = std::min(kTabulated, b.entries);
  const Buffer table = running_sums(algebra, product, tabulated);
  parallel_ranges(b.stored_rows, [&](int64_t first, int64_t last) {
    with_size(c.type->size, [&, rows = b.view(), to = c.value(0), sums = table.as<char>()](auto size) {
      for (int64_t k = first; k < last; k++) {
        const int64_t length = index_at(rows.offsets, rows.wide, k + 1) - index_at(rows.offsets, rows.wide, k);
        if (length <= tabulated) {
          std::memcpy(to + k * size, sums + (length - (length > 0)) * size, size);
        } else {
          std::memcpy(to + k * size, repeated_sum(*algebra.semiring.add, product.data(), length).data(), size);
        }
      }
    });
  });
}

}  // namespace

Buffer running_sums(const ProductAlgebra& algebra, const Value& product, int64_t count) {
  const size_t size = algebra.type()->size;
  Buffer sums(count, size);
  char* sum = sums.as<char>();
  std::memcpy(sum, product.data(), size);
  for (int64_t n = 1; n < count; n++, sum += size) {
    add_into(*algebra.semiring.add, std::memcpy(sum + size, sum, size), product.data());
  }
  return sums;
}

// The result has the other operand's shape, so the mask can go on that. A diagonal matrix is its own transpose.
Result multiply_diagonal(const ProductAlgebra& algebra, Multiplication product) {
  const bool scales_rows = !product.b.is_diagonal();
  const Matrix& diagonal = (scales_rows ? product.a : product.b).matrix;
  const Matrix other = oriented(apply_mask(std::move(scales_rows ? product.b : product.a), product.mask), false);
  const Binding f = algebra.semiring.multiply;
  return Result::already_masked(scales_rows ? scale(f.swapped(), other, diagonal, SCALES_ROWS)
                                            : scale(f, other, diagonal, 0));
}

Result count_products(const ProductAlgebra& algebra, const Operand& b_transposed) {
  const Matrix& b = b_transposed.matrix;
  Matrix c = algebra.prepared(dense_matrix(algebra.type(), 1, b.stored_rows, Form::full, algebra.iso));
  if (algebra.product && !algebra.iso) sum_by_length(algebra, *algebra.product, b, c);
  if (b_transposed.derived && b_transposed.nonempty_rows() == b.stored_rows)
    return Result::unmasked(at_stored_rows(std::move(c), b));
  c.form = Form::bitmap;
  c.bitmap = Buffer(b.stored_rows, 1);
  c.entries = sum_over_cells(b.stored_rows, static_cast<int64_t>(b.index_size()), [&](int64_t first, int64_t length) {
    int8_t* __restrict cells = c.bitmap.as<int8_t>() + first;
    with_index_type(b.wide, [&]<class Index>(Index) {
      const Index* offsets = b.offsets.as<Index>() + first;
      for (int64_t k = 0, count = length; k < count; k++) cells[k] = offsets[k] != offsets[k + 1];
    });
    return count_cells(cells, length);
  });
  return Result::unmasked(at_stored_rows(std::move(c), b));
}

}  // namespace weft
