// concat, split, diag and reshape.
#include "compute/rearrange.hpp"

#include <algorithm>

#include "api/call.hpp"
#include "compute/build.hpp"
#include "compute/concatenate.hpp"
#include "compute/extract.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

void check_grid(GrB_Index m, GrB_Index n) {
  if (m == 0 || n == 0 || m > GxB_INDEX_MAX / n) fail(GrB_INVALID_VALUE, "there cannot be {}-by-{} tiles", m, n);
}

void concat(Object& c, const GrB_Matrix* handles, GrB_Index m, GrB_Index n) {
  check_grid(m, n);
  required(handles, "the tile array");
  const auto tile = [&](GrB_Index i, GrB_Index j) {
    return Input{live(unwrap(handles[i * n + j]), "a tile"), false, "a tile"};
  };
  for (GrB_Index k = 0; k < m * n; k++) check_cast(c.type(), "the output", tile(k / n, k % n).type(), "a tile");
  std::vector<Tile> tiles;
  int64_t top = 0, left = 0;
  for (GrB_Index i = 0; i < m; top = saturating_sum(top, tile(i++, 0).rows())) {
    left = 0;
    for (GrB_Index j = 0; j < n; left = saturating_sum(left, tile(0, j++).columns())) {
      const Input a = tile(i, j);
      if (a.rows() != tile(i, 0).rows() || a.columns() != tile(0, j).columns()) {
        fail(GrB_DIMENSION_MISMATCH, "tile ({}, {}) is {}-by-{}, but its neighbours call for {}-by-{}", i, j, a.rows(),
             a.columns(), tile(i, 0).rows(), tile(0, j).columns());
      }
      tiles.push_back(
          {cast(a.stored(c.by_column()), c.type()), c.by_column() ? left : top, c.by_column() ? top : left});
    }
  }
  if (top != c.rows() || left != c.columns()) {
    fail(GrB_DIMENSION_MISMATCH, "the output is {}-by-{}, but the tiles make {}-by-{}", c.rows(), c.columns(), top,
         left);
  }
  if (c.by_column()) std::swap(top, left);
  c.commit(concatenate(c.type(), top, left, std::move(tiles), c.controls));
}

// Consecutive ranges of the given sizes, which must add up to the dimension.
std::vector<IndexList> ranges(const GrB_Index* sizes, GrB_Index count, int64_t dimension, const char* name) {
  std::vector<IndexList> result;
  int64_t start = 0;
  for (GrB_Index k = 0; k < count && start <= dimension; k++) {
    const auto size = static_cast<int64_t>(std::min<GrB_Index>(sizes[k], dimension + 1));
    result.emplace_back(start, 1, size);
    start += size;
  }
  if (start != dimension) fail(GrB_DIMENSION_MISMATCH, "the tiles' {} do not add up to {}", name, dimension);
  return result;
}

// Takes the orientation of `like`, except that a single row or column is stored as one vector.
void commit_like(Object& object, Operand contents, const Object& like) {
  const bool by_column = contents.columns() == 1 || (contents.rows() != 1 && like.by_column());
  object.commit(oriented(std::move(contents), by_column), by_column);
}

ObjectPtr object_from(Operand contents, const Object& like, Arenas arenas) {
  ObjectPtr object = new_object(like.type(), contents.rows(), contents.columns(), arenas);
  object->controls = like.controls;
  commit_like(*object, std::move(contents), like);
  return object;
}

void split(GrB_Matrix* handles, GrB_Index m, GrB_Index n, const GrB_Index* heights, const GrB_Index* widths,
           const Object& a, Arenas arenas) {
  check_grid(m, n);
  std::fill_n(&required(handles, "the tile array"), m * n, nullptr);
  const auto rows = ranges(&required(heights, "the height array"), m, a.rows(), "rows");
  const auto columns = ranges(&required(widths, "the width array"), n, a.columns(), "columns");
  std::vector<ObjectPtr> tiles;
  for (const IndexList& i : rows) {
    for (const IndexList& j : columns) {
      Matrix part = a.by_column() ? extract(a.settled(), j, i) : extract(a.settled(), i, j);
      tiles.push_back(object_from({std::move(part), a.by_column()}, a, arenas));
    }
  }
  for (ObjectPtr& tile : tiles) *handles++ = wrap<GrB_Matrix>(std::move(tile));
}

uint64_t diagonal_size(const Object& vector, int64_t k) {
  return vector.rows() + (k < 0 ? -static_cast<uint64_t>(k) : static_cast<uint64_t>(k));
}

void set_diagonal(Object& c, const Object& vector, int64_t k) {
  if (c.rows() != c.columns() || static_cast<uint64_t>(c.rows()) != diagonal_size(vector, k) || vector.columns() != 1) {
    fail(GrB_DIMENSION_MISMATCH, "the output is {}-by-{}, but {} entries on diagonal {} need a square of {}", c.rows(),
         c.columns(), vector.rows(), k, diagonal_size(vector, k));
  }
  check_cast(c.type(), "the output", vector.type(), "the vector");
  c.commit(cast(to_diagonal(Input{vector, false}.stored(true), c.by_column() ? -k : k), c.type()));
}

void new_diagonal(GrB_Matrix* result, Object* handle, int64_t k, Arenas arenas) {
  required(result, "the result") = nullptr;
  const Object& vector = live(handle, "the vector");
  ObjectPtr c = new_object(vector.type(), diagonal_size(vector, k), diagonal_size(vector, k), arenas);
  set_diagonal(*c, vector, k);
  *result = wrap<GrB_Matrix>(std::move(c));
}

void get_diagonal(Object& v, const Object& a, int64_t k) {
  k = std::clamp(k, -a.rows(), a.columns());
  const int64_t length = k >= 0 ? std::min(a.rows(), a.columns() - k) : std::min(a.rows() + k, a.columns());
  if (v.rows() != length || v.columns() != 1) {
    fail(GrB_DIMENSION_MISMATCH, "the output has length {}, but that diagonal of a {}-by-{} matrix has {}", v.rows(),
         a.rows(), a.columns(), length);
  }
  check_cast(v.type(), "the output", a.type(), "the matrix");
  v.commit(cast(from_diagonal(a.settled(), a.by_column() ? -k : k, length), v.type()), true);
}

Operand reshaped(const Object& a, bool by_column, GrB_Index rows, GrB_Index columns) {
  const int64_t cells = saturating_product(a.rows(), a.columns());
  const int64_t wanted = std::max(rows, columns) > GxB_INDEX_MAX
                             ? INT64_MAX
                             : saturating_product(static_cast<int64_t>(rows), static_cast<int64_t>(columns));
  if (std::max(cells, wanted) > kMaxDimension)
    fail(GrB_OUT_OF_MEMORY, "a matrix with more than 2^60 cells cannot be reshaped");
  if (cells != wanted)
    fail(GrB_DIMENSION_MISMATCH, "{}-by-{} cannot become {}-by-{}", a.rows(), a.columns(), rows, columns);
  if (by_column) std::swap(rows, columns);
  return {reshape(Input{a, false}.stored(by_column), static_cast<int64_t>(rows), static_cast<int64_t>(columns)),
          by_column};
}

void new_reshaped(GrB_Matrix* result, Object* handle, bool by_column, GrB_Index rows, GrB_Index columns,
                  Arenas arenas) {
  required(result, "the result") = nullptr;
  const Object& a = live(handle, "the input");
  *result = wrap<GrB_Matrix>(object_from(reshaped(a, by_column, rows, columns), a, arenas));
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix* tiles, GrB_Index m, GrB_Index n, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(C)), [&] { concat(writable(unwrap(C), "the output"), tiles, m, n); });
}

GrB_Info GxB_Matrix_split(GrB_Matrix* tiles, GrB_Index m, GrB_Index n, const GrB_Index* heights,
                          const GrB_Index* widths, GrB_Matrix A, GrB_Descriptor) {
  return guard(__func__, [&] { split(tiles, m, n, heights, widths, live(unwrap(A), "the input"), default_arenas()); });
}

GrB_Info GxB_Matrix_split_arena(GrB_Matrix* tiles, GrB_Index m, GrB_Index n, const GrB_Index* heights,
                                const GrB_Index* widths, GrB_Matrix A, int header, int data, GrB_Descriptor) {
  return guard(__func__, [&] {
    split(tiles, m, n, heights, widths, live(unwrap(A), "the input"), checked_arenas(header, data));
  });
}

GrB_Info GrB_Matrix_diag(GrB_Matrix* C, GrB_Vector v, int64_t k) {
  return guard(__func__, [&] { new_diagonal(C, unwrap(v), k, default_arenas()); });
}

GrB_Info GxB_Matrix_diag_arena(GrB_Matrix* C, GrB_Vector v, int64_t k, int header, int data) {
  return guard(__func__, [&] { new_diagonal(C, unwrap(v), k, checked_arenas(header, data)); });
}

GrB_Info GxB_Matrix_diag(GrB_Matrix C, GrB_Vector v, int64_t k, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(C)),
               [&] { set_diagonal(writable(unwrap(C), "the output"), live(unwrap(v), "the vector"), k); });
}

GrB_Info GxB_Vector_diag(GrB_Vector v, GrB_Matrix A, int64_t k, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(v)),
               [&] { get_diagonal(writable(unwrap(v), "the output"), live(unwrap(A), "the matrix"), k); });
}

GrB_Info GxB_Matrix_reshape(GrB_Matrix C, bool by_col, GrB_Index nrows, GrB_Index ncols, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(C)), [&] {
    Object& c = writable(unwrap(C), "the output");
    commit_like(c, reshaped(c, by_col, nrows, ncols), c);
  });
}

GrB_Info GxB_Matrix_reshapeDup(GrB_Matrix* C, GrB_Matrix A, bool by_col, GrB_Index nrows, GrB_Index ncols,
                               GrB_Descriptor) {
  return guard(__func__, [&] { new_reshaped(C, unwrap(A), by_col, nrows, ncols, default_arenas()); });
}

GrB_Info GxB_Matrix_reshapeDup_arena(GrB_Matrix* C, GrB_Matrix A, bool by_col, GrB_Index nrows, GrB_Index ncols,
                                     int header, int data, GrB_Descriptor) {
  return guard(__func__, [&] { new_reshaped(C, unwrap(A), by_col, nrows, ncols, checked_arenas(header, data)); });
}
