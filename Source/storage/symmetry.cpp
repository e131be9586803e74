#include "storage/symmetry.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <optional>

#include "base/gather.hpp"
#include "kernels/rows.h"

namespace weft {
namespace {

// Taken row by row, the entries above the diagonal meet their images in each row below in order, so a cursor for each
// row finds them. If all are found, and the entries below the diagonal are no more, then none of those lacks an image.
// Returns how many more the rows [first, last) have below the diagonal than above it.
template <class Index>
std::optional<int64_t> match_rows(const weft_matrix a, int64_t first, int64_t last) {
  constexpr int64_t kAhead = 16;
  const auto *offsets = static_cast<const Index*>(a.offsets), *indices = static_cast<const Index*>(a.indices);
  struct Cursor {
    Index next, end;
  };
  int64_t reach = first;
  for (int64_t i = first; i < last; i++) {
    if (offsets[i] < offsets[i + 1]) reach = std::max<int64_t>(reach, indices[offsets[i + 1] - 1]);
  }
  const Buffer room(reach - first + 1, sizeof(Cursor));
  auto* cursors = room.as<Cursor>();
  for (int64_t j = first; j <= reach; j++) {
    cursors[j - first] = {static_cast<Index>(gallop(indices, a.wide, offsets[j], offsets[j + 1], first)),
                          offsets[j + 1]};
  }

  int64_t surplus = 0;
  bool all_found = true;
  with_size(a.size, [&](auto size) {
    for (int64_t i = first; i < last && all_found; i++) {
      const int64_t begin = offsets[i], end = offsets[i + 1];
      int64_t p = end;
      for (; p > begin && indices[p - 1] > i; p--) {
        if (p - kAhead > begin && indices[p - kAhead] > i) {
          const int64_t later = cursors[indices[p - kAhead] - first].next;
          __builtin_prefetch(indices + later);
          if (!a.iso) __builtin_prefetch(a.values + later * size);
        }
        Cursor& cursor = cursors[indices[p - 1] - first];
        const int64_t image = cursor.next++;
        all_found = image < cursor.end && indices[image] == i &&
                    (a.iso || std::memcmp(a.values + (p - 1) * size, a.values + image * size, size) == 0);
        if (!all_found) return;
      }
      surplus += (p - begin - (p > begin && indices[p - 1] == i)) - (end - p);
    }
  });
  return all_found ? std::optional(surplus) : std::nullopt;
}

}  // namespace

bool seems_symmetric(const Matrix& matrix) {
  constexpr int64_t kSamples = 16;
  if (matrix.form != Form::sparse || matrix.rows != matrix.columns || matrix.entries < kSamples) return false;
  const weft_matrix a = matrix.view();
  for (int64_t k = 0; k < kSamples; k++) {
    const int64_t p = piece_start(a.entries, kSamples, k), i = search(a.offsets, a.wide, 0, a.rows, p + 1) - 1;
    const int64_t image = find_entry(matrix, index_at(a.indices, a.wide, p), i);
    if (image < 0 || std::memcmp(matrix.value(p), matrix.value(image), a.size) != 0) return false;
  }
  return true;
}

bool is_symmetric(const Matrix& matrix) {
  // Each piece may need a cursor for every row.
  const int threads = threads_for(matrix.entries);
  const int64_t pieces = threads == 1 ? 1 : std::clamp<int64_t>(matrix.entries / matrix.rows, 2, int64_t{2} * threads);
  count_shared(matrix.entries, threads, matrix.entries / pieces);
  const weft_matrix a = matrix.view();
  const auto first_row = [&](int64_t k) {
    return search(a.offsets, a.wide, 0, a.rows, piece_start(a.entries, pieces, k));
  };
  std::atomic<bool> may_be = true;
  std::atomic<int64_t> surplus = 0;
  parallel_tasks(pieces, threads, [&](int64_t k, int) {
    if (!may_be || first_row(k) == first_row(k + 1)) return;
    const auto own = with_index_type(
        a.wide, [&]<class Index>(Index) { return match_rows<Index>(a, first_row(k), first_row(k + 1)); });
    if (!own) may_be = false;
    surplus += own.value_or(0);
  });
  return may_be && surplus == 0;
}

}  // namespace weft
