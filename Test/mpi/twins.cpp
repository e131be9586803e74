#include "mpi/twins.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>

namespace test {
namespace {

void add_pairs(void* z, const void* x, const void* y) {
  const Pair a = *static_cast<const Pair*>(x), b = *static_cast<const Pair*>(y);
  *static_cast<Pair*>(z) = {a.first + b.first, std::max(a.second, b.second)};
}

void multiply_pairs(void* z, const void* x, const void* y) {
  const Pair a = *static_cast<const Pair*>(x), b = *static_cast<const Pair*>(y);
  *static_cast<Pair*>(z) = {a.first * b.second, a.second - b.first};
}

// The same few in every object, so that their entries meet.
std::vector<GrB_Index> usable_indices(GrB_Index size) {
  constexpr GrB_Index kMost = 48;
  std::vector<GrB_Index> indices;
  for (GrB_Index k = 0; k < std::min(size, kMost); k++) {
    indices.push_back(size <= kMost ? k
                      : k == 0      ? size - 1
                                    : k * 0x9e3779b97f4a7c15 % std::max(size >> k % 2 * 20, kMost));
  }
  std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return indices;
}

bool is_users(GrB_Type type) {
  int32_t code = 0;
  OK(GrB_Type_get_INT32(type, &code, GrB_EL_TYPE_CODE));
  return code == GrB_UDT_CODE;
}

}  // namespace

int own_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

int ranks() {
  int size = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  return size;
}

PairAlgebra::PairAlgebra() {
  Pair identity = {0, INT64_MIN};
  OK(GrB_Type_new(type.out(), sizeof(Pair)));
  OK(GrB_BinaryOp_new(plus.out(), add_pairs, type, type, type));
  OK(GrB_BinaryOp_new(times.out(), multiply_pairs, type, type, type));
  OK(GrB_Monoid_new_UDT(sum.out(), plus, &identity));
  OK(GrB_Semiring_new(ring.out(), sum, times));
}

std::string contents_of(GrB_Matrix matrix) {
  GrB_Index count = 0, rows = 0, columns = 0;
  GrB_Type type = nullptr;
  OK(GrB_Matrix_nvals(&count, matrix));
  OK(GrB_Matrix_nrows(&rows, matrix));
  OK(GrB_Matrix_ncols(&columns, matrix));
  OK(GxB_Matrix_type(&type, matrix));
  std::vector<GrB_Index> i(count), j(count);
  std::vector<Pair> pairs(count);
  std::vector<int64_t> numbers(count);
  OK(is_users(type) ? GrB_Matrix_extractTuples_UDT(i.data(), j.data(), pairs.data(), &count, matrix)
                    : GrB_Matrix_extractTuples_INT64(i.data(), j.data(), numbers.data(), &count, matrix));
  std::vector<std::tuple<GrB_Index, GrB_Index, int64_t, int64_t>> entries(count);
  for (size_t k = 0; k < count; k++) entries[k] = {i[k], j[k], pairs[k].first + numbers[k], pairs[k].second};
  std::sort(entries.begin(), entries.end());
  std::string text = std::to_string(rows) + " by " + std::to_string(columns) + ":";
  for (const auto& [row, column, first, second] : entries) {
    text += " (" + std::to_string(row) + "," + std::to_string(column) + ")=" + std::to_string(first) + "," +
            std::to_string(second);
  }
  return text;
}

std::string contents_of(Weft_MPI_Matrix matrix) {
  Matrix whole;
  OK(Weft_MPI_gather(whole.out(), matrix, Weft_MPI_EVERY_RANK));
  return contents_of(whole.get());
}

Twin random_twin(std::mt19937_64& random, Weft_MPI_Grid grid, GrB_Type type, GrB_Index rows, GrB_Index columns,
                 double share, int64_t least, uint64_t range) {
  Twin twin;
  OK(columns == kVector ? Weft_MPI_Vector_new(twin.spread.out(), grid, type, rows)
                        : Weft_MPI_Matrix_new(twin.spread.out(), grid, type, rows, columns));
  if (columns == kVector) columns = 1;
  OK(GrB_Matrix_new(twin.plain.out(), type, rows, columns));
  size_t size = 0;
  OK(GxB_Type_size(&size, type));
  const bool holds_pairs = is_users(type);
  const int rank = own_rank(), rank_count = ranks();
  std::vector<GrB_Index> i, j;
  std::string values;
  for (const GrB_Index row : usable_indices(rows)) {
    for (const GrB_Index column : usable_indices(columns)) {
      if (static_cast<double>(random() % 1000) >= 1000 * share) continue;
      Pair value = {least + static_cast<int64_t>(random() % range), static_cast<int64_t>(random() % 3)};
      OK(holds_pairs ? GrB_Matrix_setElement_UDT(twin.plain, &value, row, column)
                     : GrB_Matrix_setElement_INT64(twin.plain, value.first, row, column));
      if (static_cast<int>(random() % rank_count) != rank) continue;
      const auto real = static_cast<double>(value.first);
      const bool truth = value.first != 0;
      const void* bytes = type == GrB_FP64   ? static_cast<const void*>(&real)
                          : type == GrB_BOOL ? static_cast<const void*>(&truth)
                                             : &value;
      i.push_back(row);
      j.push_back(column);
      values.append(static_cast<const char*>(bytes), size);
    }
  }
  OK(Weft_MPI_build(twin.spread, i.data(), j.data(), values.data(), i.size(), nullptr));
  return twin;
}

}  // namespace test
