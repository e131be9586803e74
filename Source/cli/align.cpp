#include "align.hpp"

#include <unordered_map>
#include <unordered_set>

#include "tuples.hpp"

namespace {

using Table = std::shared_ptr<const Names>;

// Those of the first, and then the others of the second.
Table united(const Table& first, const Table& second) {
  if (first == second) return first;
  Names all = {.list = first->list, .owners = {first, second}};
  const std::unordered_set<std::string_view> known(first->list.begin(), first->list.end());
  for (const char* name : second->list) {
    if (!known.contains(name)) all.list.push_back(name);
  }
  return std::make_shared<const Names>(std::move(all));
}

// Where each name of `from` stands in `to`, or just past its end.
std::vector<GrB_Index> places(const Names& from, const Names& to) {
  std::unordered_map<std::string_view, GrB_Index> place_of;
  for (GrB_Index k = 0; k < to.list.size(); k++) place_of.emplace(to.list[k], k);
  std::vector<GrB_Index> result;
  for (const char* name : from.list) {
    const auto found = place_of.find(name);
    result.push_back(found != place_of.end() ? found->second : to.list.size());
  }
  return result;
}

// Entries at a vertex that the new tables lack are dropped.
void renumber(GraphFile& file, const Table& rows, const Table& columns) {
  if (file.vertices.rows == rows && file.vertices.columns == columns) return;
  const std::vector<GrB_Index> new_rows = places(*file.vertices.rows, *rows);
  const bool sides_agree = file.vertices.rows == file.vertices.columns && rows == columns;
  const std::vector<GrB_Index> new_columns = sides_agree ? new_rows : places(*file.vertices.columns, *columns);
  Tuples tuples = tuples_by_row(file.matrix);
  for (GrB_Index& row : tuples.rows) row = new_rows[row];
  for (GrB_Index& column : tuples.columns) column = new_columns[column];
  file.matrix = build(tuples, rows->list.size() + 1, columns->list.size() + 1, Weft_DUPLICATES_FIRST);
  check(GrB_Matrix_resize(file.matrix.get(), rows->list.size(), columns->list.size()));
  file.vertices.rows = rows;
  file.vertices.columns = columns;
}

bool same_names(const Table& first, const Table& second) {
  return first->list.size() == second->list.size() && united(first, second)->list.size() == first->list.size();
}

}  // namespace

GraphFile transposed(const GraphFile& file) {
  const Shape shape = shape_of(file.matrix);
  GraphFile result = {.matrix = new_matrix(type_of(file.matrix), shape.columns, shape.rows), .vertices = file.vertices};
  check(GrB_transpose(result.matrix.get(), nullptr, nullptr, file.matrix.get(), nullptr));
  std::swap(result.vertices.rows, result.vertices.columns);
  return result;
}

Vertices align_for_product(GraphFile& a, GraphFile& b, GraphFile* mask) {
  const bool has_names = a.vertices.rows != nullptr;
  if ((b.vertices.rows != nullptr) != has_names || (mask && (mask->vertices.rows != nullptr) != has_names)) {
    refuse("cannot match named vertices with numbered ones; --names takes the numbers of an edge list as names");
  }
  if (!has_names) return numbered_product(a.vertices, shape_of(a.matrix), b.vertices, shape_of(b.matrix));
  const Table inner = united(a.vertices.columns, b.vertices.rows);
  const bool both_are_graphs = a.vertices.rows == a.vertices.columns && b.vertices.rows == b.vertices.columns;
  const Table rows = both_are_graphs ? inner : a.vertices.rows;
  const Table columns = both_are_graphs || same_names(rows, b.vertices.columns) ? rows : b.vertices.columns;
  renumber(a, rows, inner);
  renumber(b, inner, columns);
  if (mask) renumber(*mask, rows, columns);
  return {.rows = rows, .columns = columns, .bipartite = rows != columns};
}
