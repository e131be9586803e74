#include "storage/locality.hpp"

#include <algorithm>
#include <bitset>

#include "base/threads.hpp"

namespace weft {
namespace {

// Judged by how many groups of neighbouring columns a few runs of entries touch.
template <class Index>
bool is_local(const Index* indices, int64_t entries) {
  constexpr int64_t kRun = 4096, kMostRuns = 16, kGroup = 8, kEntriesPerGroup = 3;
  const int64_t runs = std::min(entries / kRun, kMostRuns);
  int64_t groups = 0;
  for (int64_t run = 0; run < runs; run++) {
    std::bitset<8 * kRun> seen;
    const Index* first = indices + piece_start(entries, runs, run);
    for (int64_t p = 0; p < kRun; p++) seen[first[p] / kGroup % seen.size()] = true;
    groups += static_cast<int64_t>(seen.count());
  }
  return groups * kEntriesPerGroup <= runs * kRun;
}

}  // namespace

bool has_local_columns(const Matrix& matrix) {
  return with_index_type(matrix.wide,
                         [&]<class Index>(Index) { return is_local(matrix.indices.as<Index>(), matrix.entries); });
}

}  // namespace weft
