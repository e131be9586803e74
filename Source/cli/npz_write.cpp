#include <algorithm>
#include <cstring>
#include <numeric>

#include "npy.hpp"
#include "npz.hpp"
#include "tuples.hpp"

namespace {

template <class Index>
std::string as_array(const std::vector<GrB_Index>& numbers, const char* descriptor) {
  const std::vector<Index> narrow(numbers.begin(), numbers.end());
  return npy_bytes(descriptor, narrow.size(),
                   {reinterpret_cast<const char*>(narrow.data()), narrow.size() * sizeof(Index)});
}

std::string names_array(const Names& names) {
  std::string text;
  for (const char* name : names.list) text.append(name, std::strlen(name) + 1);
  return npy_bytes("|u1", text.size(), text);
}

}  // namespace

std::string npz_bytes(const Matrix& matrix, const Vertices& vertices) {
  const Shape shape = shape_of(matrix);
  const Tuples tuples = tuples_by_row(matrix);
  const bool is_narrow = std::max({shape.rows, shape.columns, shape.entries}) <= INT32_MAX;
  const auto indices = [&](const std::vector<GrB_Index>& numbers) {
    return is_narrow ? as_array<int32_t>(numbers, "<i4") : as_array<int64_t>(numbers, "<i8");
  };
  // csr takes room for every row, however few have entries.
  constexpr GrB_Index kMostEmptyRows = 1 << 20;
  const bool is_csr = shape.rows <= kMostEmptyRows + 4 * shape.entries;
  Members arrays;
  arrays["format.npy"] = npy_bytes("|S3", std::nullopt, is_csr ? "csr" : "coo");
  arrays["shape.npy"] = as_array<int64_t>({shape.rows, shape.columns}, "<i8");
  arrays["data.npy"] = npy_bytes(npy_descriptor(tuples.type), shape.entries, tuples.values);
  arrays[is_csr ? "indices.npy" : "col.npy"] = indices(tuples.columns);
  if (is_csr) {
    std::vector<GrB_Index> starts(shape.rows + 1);
    for (const GrB_Index row : tuples.rows) starts[row + 1]++;
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    arrays["indptr.npy"] = indices(starts);
  } else {
    arrays["row.npy"] = indices(tuples.rows);
  }
  if (vertices.rows) arrays["row_names.npy"] = names_array(*vertices.rows);
  if (vertices.columns != vertices.rows) arrays["column_names.npy"] = names_array(*vertices.columns);
  if (vertices.first != 0) arrays["first_vertex.npy"] = as_array<int64_t>({vertices.first}, "<i8");
  if (vertices.bipartite) arrays["bipartite.npy"] = as_array<int64_t>({1}, "<i8");
  return zipped(arrays);
}
