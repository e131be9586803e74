#include "compute/solve/matrices.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/gather.hpp"
#include "base/trace.hpp"
#include "compute/build.hpp"
#include "kernels/rows.h"
#include "storage/convert.hpp"

namespace weft::solve {
namespace {

// A band is stored and factored whole, so unless that is little work it must not be nearly all zeros.
constexpr int64_t kFewCells = int64_t{1} << 25, kFewProducts = int64_t{1} << 33, kMostCellsPerEntry = 16;

// Calls visit(row, column, slot) for each entry of the stored matrix, from many threads.
template <class Visit>
void for_each_entry(const Matrix& matrix, const Visit& visit) {
  const weft_matrix view = matrix.view();
  const auto visit_rows = [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      const row entries = stored_row(&view, k);
      const int64_t i = row_number(&view, k);
      for (walk at = start_walk(entries); advance(&view, &at);) visit(i, column_at(&view, entries, at.p), at.p);
    }
  };
  parallel_ranges(matrix.stored_rows, visit_rows, 1 + matrix.slots() / (matrix.stored_rows + 1));
}

// Gives the band its diagonals, which are in the buffer that it returns.
Buffer spread_diagonals(const Operand& a, Band& band) {
  const int64_t size = a.rows(), cells = saturating_product(size, band.terms());
  const bool is_little_work = cells <= kFewCells && cells * (band.lower + 1) <= kFewProducts;
  if (!is_little_work && cells / kMostCellsPerEntry > a.matrix.entries) {
    fail(GrB_NOT_IMPLEMENTED,
         "A's band is too wide to factor whole: it reaches {} below and {} above the diagonal, and has over {} cells "
         "for "
         "each entry; use an iterative method, or renumber the unknowns to narrow it",
         band.lower, band.upper, kMostCellsPerEntry);
  }
  const auto bytes = static_cast<int64_t>(a.matrix.type->size);
  Buffer buffer = Buffer::zeroed(cells, bytes);
  char* start = buffer.as<char>();
  for (int64_t k = 0; k < band.terms(); k++) band.diagonals.push_back({start + k * size * bytes, bytes});
  const char* values = a.matrix.value(0);
  const int64_t step = a.matrix.iso ? 0 : bytes, sign = a.transposed ? -1 : 1, lower = band.lower;
  with_size(bytes, [&](auto value_size) {
    for_each_entry(a.matrix, [=](int64_t i, int64_t j, int64_t p) {
      std::memcpy(start + ((lower + sign * (j - i)) * size + std::min(i, j)) * bytes, values + p * step, value_size);
    });
  });
  return buffer;
}

// Its columns are right sides, or else systems.
Strided strided(const Operand& full, bool are_systems) {
  const Matrix& matrix = full.matrix;
  const int64_t across = matrix.iso ? 0 : static_cast<int64_t>(matrix.type->size), down = across * matrix.columns;
  const int64_t column_step = full.columns() == 1 ? 0 : full.transposed ? down : across;
  return {.start = matrix.value(0),
          .row_step = full.transposed ? across : down,
          .side_step = are_systems ? 0 : column_step,
          .system_step = are_systems ? column_step : 0};
}

Operand room_like(const Operand& b, bool by_column) {
  const int64_t rows = by_column ? b.columns() : b.rows(), columns = by_column ? b.rows() : b.columns();
  return {dense_matrix(b.matrix.type, rows, columns, Form::full, /*iso=*/false), by_column};
}

Operand substitute(const Field& field, Operand a, Triangle triangle, const Operand& b) {
  const Matrix sides = expand_iso(oriented(as_full(b, field.type), /*transposed=*/true));
  return {.matrix = solve_triangular(field, std::move(a), triangle, sides), .transposed = true};
}

void remove_columns(Operand& x, const std::vector<Singular>& singular) {
  Matrix& matrix = x.matrix = to_form(std::move(x.matrix), Form::bitmap);
  for (const Singular& system : singular) {
    for (int64_t i = 0; i < x.rows(); i++) {
      matrix.bitmap.as<int8_t>()[x.transposed ? system.system * x.rows() + i : i * x.columns() + system.system] = 0;
    }
    matrix.entries -= x.rows();
  }
}

}  // namespace

Band band_of(const Operand& a) {
  const Matrix listed = a.matrix.form == Form::bitmap ? to_sparse_form(a.matrix) : a.matrix;
  if (listed.entries == 0) return {};
  if (listed.dense()) return {.lower = a.rows() - 1, .upper = a.columns() - 1};
  const weft_matrix view = listed.view();
  Band band;
  count_touched(view.stored_rows);
  for (int64_t k = 0; k < view.stored_rows; k++) {
    const row entries = stored_row(&view, k);
    if (entries.begin == entries.end) continue;
    band.lower = std::max(band.lower, row_number(&view, k) - column_at(&view, entries, entries.begin));
    band.upper = std::max(band.upper, column_at(&view, entries, entries.end - 1) - row_number(&view, k));
  }
  if (a.transposed) std::swap(band.lower, band.upper);
  return band;
}

Operand as_full(Operand operand, const Type* type) {
  const Matrix given = cast(std::move(operand.matrix), type);
  if (given.entries == given.cells()) return {to_form(given, Form::full), operand.transposed};
  Matrix full = dense_matrix(type, given.rows, given.columns, Form::full, /*iso=*/false);
  fill_items(full.values.data(), full.cells(), Value(type->size).data(), type->size);
  for_each_entry(given, [&](int64_t i, int64_t j, int64_t p) {
    std::memcpy(full.value(i * full.columns + j), given.value(p), type->size);
  });
  return {std::move(full), operand.transposed};
}

Operand solve_matrix(const Systems& systems, Operand a, const Operand& b, bool by_column) {
  const Field& field = systems.field;
  if (b.rows() == 0 || b.columns() == 0) return {empty_matrix(field.type, b.rows(), b.columns())};
  if (!systems.triangle.has_unit_diagonal && a.matrix.entries < a.rows()) {
    fail(GrB_INVALID_VALUE, "A is singular: it has {} rows, and only {} entries", a.rows(), a.matrix.entries);
  }
  if (systems.kind == Systems::Kind::triangle) return substitute(field, std::move(a), systems.triangle, b);

  Band band = band_of(a);
  // With several sides, a bidiagonal matrix is better off in lanes.
  if (std::min(band.lower, band.upper) == 0 && (b.columns() == 1 || band.terms() > 2)) {
    return substitute(field, std::move(a), {.is_upper = band.upper > 0}, b);
  }
  a = {cast(std::move(a.matrix), field.type), a.transposed};
  const Buffer diagonals = spread_diagonals(a, band);
  const Operand sides = as_full(b, field.type);
  Operand x = room_like(sides, by_column);
  const std::vector<Singular> singular = solve_banded({.field = field,
                                                       .size = a.rows(),
                                                       .sides = b.columns(),
                                                       .systems = 1,
                                                       .a = std::move(band),
                                                       .b = strided(sides, /*are_systems=*/false),
                                                       .x = strided(x, /*are_systems=*/false)});
  if (!singular.empty()) fail(GrB_INVALID_VALUE, "A is singular: column {} has no pivot", singular[0].row - 1);
  return x;
}

Operand solve_batch(const Batch& batch, int64_t* status) {
  const int64_t size = batch.b.rows(), systems = batch.b.columns();
  Band band{.lower = batch.lower, .upper = batch.upper};
  for (int64_t k = 0; k < band.terms(); k++) {
    Strided diagonal = strided(batch.diagonals[k], /*are_systems=*/true);
    diagonal.start += std::clamp<int64_t>(batch.lower - k, 0, size) * diagonal.row_step;
    band.diagonals.push_back(diagonal);
  }
  Operand x = room_like(batch.b, batch.b.transposed);
  const std::vector<Singular> singular = solve_banded({.field = batch.field,
                                                       .size = size,
                                                       .sides = 1,
                                                       .systems = systems,
                                                       .a = std::move(band),
                                                       .b = strided(batch.b, /*are_systems=*/true),
                                                       .x = strided(x, /*are_systems=*/true)});
  report(singular, systems, status);
  if (!singular.empty()) remove_columns(x, singular);
  return x;
}

void report(const std::vector<Singular>& singular, int64_t systems, int64_t* status) {
  if (status) {
    std::fill_n(status, systems, 0);
    for (const Singular& system : singular) status[system.system] = system.row;
  } else if (!singular.empty()) {
    fail(GrB_INVALID_VALUE, "{} of {} systems are singular: in system {}, column {} has no pivot", singular.size(),
         systems, singular[0].system, singular[0].row - 1);
  }
}

}  // namespace weft::solve
