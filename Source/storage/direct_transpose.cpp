// Each thread takes a share of the entries, and has a cursor for each column in the span of that share.
#include "storage/direct_transpose.hpp"

#include <algorithm>
#include <vector>

#include "base/gather.hpp"
#include "kernels/rows.h"
#include "storage/locality.hpp"

namespace weft {
namespace {

// Up to this size a result stays in the last cache, wherever its entries go.
constexpr size_t kCachedBytes = size_t{16} << 20;
constexpr int64_t kEntriesAhead = 16, kEntriesPerCursor = 4;

template <class Index>
class DirectTranspose {
 public:
  explicit DirectTranspose(const Matrix& matrix)
      : matrix_(matrix), indices_(matrix.indices.as<Index>()), shares_(threads_for(matrix.entries)) {}

  std::optional<Matrix> run() {
    const size_t bytes = matrix_.entries * (sizeof(Index) + (matrix_.iso ? 0 : matrix_.type->size));
    if ((bytes > kCachedBytes && !has_local_columns(matrix_)) || !find_spans()) return std::nullopt;
    count_shared(matrix_.entries, static_cast<int>(shares_.size()));
    Matrix result = matrix_;
    result.form = Form::sparse;
    result.stored_rows = result.rows = matrix_.columns;
    result.columns = matrix_.rows;
    result.hyper = {};
    result.offsets = Buffer(result.rows + 1, sizeof(Index));
    result.indices = Buffer(result.entries, sizeof(Index));
    if (!result.iso) result.values = Buffer(result.entries, result.type->size);
    each_share([&](Share& share) {
      share.room = Buffer(share.high - share.low, sizeof(Index));
      Index* counts = share.cursors = share.room.template as<Index>();
      std::fill_n(counts, share.high - share.low, 0);
      for (int64_t p = share.first, last = share.last, low = share.low; p < last; p++) counts[indices_[p] - low]++;
    });
    place_cursors(result.offsets.as<Index>());
    each_share([&](const Share& share) { scatter(share, result.view()); });
    return result;
  }

 private:
  struct Share {
    int64_t first, last, low, high;  // its slots, and their columns
    Buffer room;
    Index* cursors;
  };

  template <class Body>
  void each_share(const Body& body) {
    parallel_tasks(std::ssize(shares_), std::ssize(shares_), [&](int64_t k, int) { body(shares_[k]); });
  }

  // False if the cursors would outnumber the entries.
  bool find_spans() {
    each_share([&](Share& share) {
      const int64_t shares = std::ssize(shares_), k = &share - shares_.data();
      share.first = piece_start(matrix_.entries, shares, k);
      share.last = piece_start(matrix_.entries, shares, k + 1);
      share.low = 0;
      share.high = matrix_.columns;
      if (shares * matrix_.columns <= matrix_.entries / kEntriesPerCursor) return;  // not worth a pass
      Index low = static_cast<Index>(matrix_.columns - 1), high = 0;
      for (int64_t p = share.first, last = share.last; p < last; p++) {
        low = std::min(low, indices_[p]);
        high = std::max(high, indices_[p]);
      }
      share.low = low;
      share.high = std::max<int64_t>(low, high) + 1;
    });
    int64_t cursors = 0;
    for (const Share& share : shares_) cursors += share.high - share.low;
    return cursors <= matrix_.entries;
  }

  // Turns the counts into where each share's entries of each column go.
  void place_cursors(Index* offsets) {
    constexpr int64_t kBlock = 4096;
    const int64_t columns = matrix_.columns, blocks = divide_up(columns, kBlock);
    std::vector<int64_t> starts(blocks + 1);
    const auto each_cursor = [&](int64_t block, const auto& visit) {
      for (const Share& share : shares_) {
        const int64_t low = share.low, last = std::min(share.high, (block + 1) * kBlock);
        Index* cursors = share.cursors;
        for (int64_t j = std::max(low, block * kBlock); j < last; j++) visit(j - block * kBlock, cursors[j - low]);
      }
    };
    parallel_tasks(blocks, threads_for(columns), [&](int64_t block, int) {
      int64_t sum = 0;
      each_cursor(block, [&](int64_t, Index count) { sum += count; });
      starts[block] = sum;
    });
    offsets[columns] = static_cast<Index>(exclusive_scan(starts.data(), blocks));
    parallel_tasks(blocks, threads_for(columns), [&](int64_t block, int) {
      const int64_t width = std::min(kBlock, columns - block * kBlock);
      Index next[kBlock];
      std::fill_n(next, width, 0);
      each_cursor(block, [&](int64_t j, Index count) { next[j] += count; });
      for (int64_t j = 0, sum = starts[block]; j < width; j++) sum += std::exchange(next[j], static_cast<Index>(sum));
      std::copy_n(next, width, offsets + block * kBlock);
      each_cursor(block, [&](int64_t j, Index& cursor) { next[j] += std::exchange(cursor, next[j]); });
    });
  }

  void scatter(const Share& share, const weft_matrix& result) const {
    with_size(matrix_.iso ? 1 : result.size, [&, a = matrix_.view()](auto size) {
      const auto *offsets = static_cast<const Index*>(a.offsets), *indices = indices_;
      Index *rows = static_cast<Index*>(result.indices), *cursors = share.cursors;
      const char* from = a.iso ? nullptr : a.values;
      char* to = result.values;
      const int64_t last = share.last, low = share.low, fetch_until = last - kEntriesAhead;
      for (int64_t p = share.first, k = search(offsets, a.wide, 0, a.stored_rows, p + 1) - 1; p < last; k++) {
        const auto i = static_cast<Index>(row_number(&a, k));
        for (const int64_t end = std::min<int64_t>(offsets[k + 1], last); p < end; p++) {
          if (p < fetch_until) {
            const int64_t later = cursors[indices[p + kEntriesAhead] - low];
            __builtin_prefetch(rows + later, 1);
            if (from) __builtin_prefetch(to + later * size, 1);
          }
          const int64_t slot = cursors[indices[p] - low]++;
          rows[slot] = i;
          if (from) std::memcpy(to + slot * size, from + p * size, size);
        }
      }
    });
  }

  const Matrix& matrix_;
  const Index* indices_;
  std::vector<Share> shares_;
};

}  // namespace

std::optional<Matrix> transpose_directly(const Matrix& matrix) {
  if (matrix.columns > matrix.entries) return std::nullopt;
  return with_index_type(matrix.wide, [&]<class Index>(Index) { return DirectTranspose<Index>(matrix).run(); });
}

}  // namespace weft
