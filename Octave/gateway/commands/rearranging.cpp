// Moving the elements of a matrix about.
#include <algorithm>

#include "../call.hpp"
#include "../operators.hpp"

namespace gateway {
namespace {

// The tiles are in order of rows.
Matrix joined(const std::vector<const Matrix*>& tiles, Shape grid) {
  if (grid.is_empty()) return {kDouble, {0, 0}};
  const Type* type = &kLogical;
  Shape shape;
  for (size_t k = 0; k < tiles.size(); k++) {
    const size_t i = k / grid.columns, j = k % grid.columns;
    const Shape tile = tiles[k]->shape(), left = tiles[k - j]->shape(), top = tiles[j]->shape();
    if (tile.rows != left.rows || tile.columns != top.columns) {
      fail("dimensions mismatch in concatenation: " + (tile.rows != left.rows ? left : top).text() + " and " +
           tile.text());
    }
    type = &common_type(*type, tiles[k]->type());
    if (j == 0) shape.rows += tile.rows;
    if (i == 0) shape.columns += tile.columns;
    if (std::max(shape.rows, shape.columns) > GxB_INDEX_MAX) fail("a dimension of the result would exceed 2^60");
  }
  Matrix C(*type, shape, {tiles.front(), tiles.back()});
  std::vector<GrB_Matrix> handles(tiles.size());
  std::transform(tiles.begin(), tiles.end(), handles.begin(), [](const Matrix* tile) -> GrB_Matrix { return *tile; });
  check(GxB_Matrix_concat(C, handles.data(), grid.rows, grid.columns, nullptr));
  return C;
}

// ({tiles})
void join_cell(Call& call) {
  const Value& cell = call.at(0);
  if (!cell.is(Value::Kind::cell)) fail("expected a two-dimensional cell array of matrices");
  std::vector<const Matrix*> tiles;
  for (size_t i = 0; i < cell.shape.rows; i++) {
    for (size_t j = 0; j < cell.shape.columns; j++) tiles.push_back(&to_matrix(cell.items[i + j * cell.shape.rows]));
  }
  call.give(joined(tiles, cell.shape));
}

// The parts that count, when they are joined downwards or else across. As the host does, this passes over a 0-by-0,
// 0-by-1 or 1-by-0 part that does not fit.
std::vector<const Matrix*> without_misfits(const std::vector<const Matrix*>& parts, bool down) {
  std::vector<const Matrix*> kept;
  Shape whole;
  const auto span = [](Shape shape) { return shape.rows + shape.columns; };
  for (const Matrix* part : parts) {
    const Shape shape = down ? part->shape() : part->shape().transposed();
    if (shape.columns != whole.columns && std::min(span(shape), span(whole)) <= 1) {
      const bool drops_part = span(shape) <= span(whole), drops_whole = span(whole) <= span(shape);
      if (drops_whole) {
        kept.clear();
        whole = {};
      }
      if (drops_part) continue;
    }
    kept.push_back(part);
    whole = {whole.rows + shape.rows, shape.columns};
  }
  // Beside a larger part, those that do fit add nothing, and so have no say in the type.
  const GrB_Index negligible = whole.is_empty() ? 0 : 1;
  if (span(whole) > 0) std::erase_if(kept, [&](const Matrix* part) { return span(part->shape()) <= negligible; });
  return kept;
}

// (dim, A, B, ...). It declines to join cells.
void concatenate(Call& call) {
  const int64_t dim = to_integer(call.at(0), "a dimension");
  if (dim != 1 && dim != 2) fail("a matrix has two dimensions");
  const std::span<const Value> given = call.inputs.subspan(1);
  if (std::any_of(given.begin(), given.end(), [](const Value& part) { return part.is(Value::Kind::cell); })) {
    return call.decline();
  }
  std::vector<const Matrix*> parts;
  for (const Value& part : given) parts.push_back(&to_matrix(part));
  parts = without_misfits(parts, dim == 1);
  call.give(joined(parts, dim == 1 ? Shape{parts.size(), 1} : Shape{1, parts.size()}));
}

// (A, k)
void diagonal(Call& call) {
  const Matrix& A = call.matrix(0);
  const Shape shape = A.shape();
  const int64_t k = to_integer(call.at(1), "a diagonal");
  Matrix C;
  if (shape.is_vector()) {
    check(GrB_Matrix_diag(C.address(), as_column(A).vector(), k));
  } else {
    const int64_t down = static_cast<int64_t>(shape.rows) + std::min<int64_t>(k, 0);
    const int64_t across = static_cast<int64_t>(shape.columns) - std::max<int64_t>(k, 0);
    const GrB_Index length = std::max<int64_t>(std::min(down, across), 0);
    C = Matrix(A.type(), shape == Shape{0, 0} ? shape : Shape{length, 1});
    if (length > 0) check(GxB_Vector_diag(C.vector(), A, k, nullptr));
  }
  call.give(std::move(C));
}

// (name, A) or (name, A, k)
void triangle(Call& call) {
  call.allow_at_most(3);
  call.give(selected(call.text(0), call.matrix(1), call.has(2) ? call.matrix(2) : Matrix()));
}

// (A, direction, within_columns): the sorted entries, and the indices that they had, from 1.
void sort(Call& call) {
  const Matrix& A = call.matrix(0);
  Matrix C(A.type(), A.shape(), {&A}), P(kInt64, A.shape(), {&A});
  GrB_Descriptor descriptor = to_integer(call.at(2), "a flag") ? GrB_DESC_T0 : nullptr;
  check(GxB_Matrix_sort(C, P, binary_op(call.text(1) == "ascend" ? "<" : ">", A.type()), A, descriptor));
  check(GrB_Matrix_apply_BinaryOp2nd_INT64(P, nullptr, nullptr, GrB_PLUS_INT64, P, 1, nullptr));
  call.give(std::move(C));
  call.give(std::move(P));
}

// The last of (A, m, n).
Shape new_shape(const Call& call) { return {to_dimension(call.at(1)), to_dimension(call.at(2))}; }

void resize(Call& call) {
  Matrix A = call.matrix(0);
  A.resize(new_shape(call));
  call.give(std::move(A));
}

// (A, m, n, by_row)
void reshape(Call& call) {
  call.give(reshaped(call.matrix(0), new_shape(call), to_integer(call.at(3), "a flag") != 0));
}

}  // namespace

Commands rearranging_commands() {
  return {
      {"cell2mat", join_cell},
      {"cat", concatenate},
      {"diag", diagonal},
      {"triangle", triangle},
      {"sort", sort},
      {"resize", resize},
      {"reshape", reshape},
      {"densify", [](Call& c) { c.give(densified(c.matrix(0), c.has(1) ? c.matrix(1) : Matrix())); }},
      {"fill", [](Call& c) { c.give(filled(scalar_of(c.matrix(0)), new_shape(c))); }},
  };
}

}  // namespace gateway
