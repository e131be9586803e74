#include "storage/slices.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "base/gather.hpp"
#include "kernels/rows.h"
#include "storage/hot_columns.hpp"
#include "storage/locality.hpp"

namespace weft {
namespace {

constexpr int64_t kWindowRows = 16384;  // so that their sums stay in the second cache
constexpr uint32_t kLongRow = 64;       // it is a run of its own

// A window has whole rows, so none may hold up the other threads.
bool has_even_windows(const Matrix& matrix) {
  constexpr int64_t kLeastWindows = 16;
  return row_bound(matrix) <= matrix.entries / kLeastWindows;
}

std::vector<Slices::Window> cut_windows(const Matrix& matrix) {
  constexpr int64_t kLeastWindows = 512;  // several for each thread
  const int64_t most_entries = std::max(matrix.entries / kLeastWindows, 4 * task_grain(0));
  const weft_matrix a = matrix.view();
  std::vector<Slices::Window> windows;
  for (int64_t first = 0; first < a.rows; first = windows.back().last) {
    const int64_t limit = std::min(first + kWindowRows, a.rows);
    windows.push_back(
        {.first = first, .last = search(a.offsets, a.wide, first + 1, limit, row_start(&a, first) + most_entries)});
  }
  return windows;
}

// Lays out one window after another. A "piece" is the part of a row in one segment, and the cold segment comes last.
class WindowWriter {
 public:
  WindowWriter(const Matrix& matrix, const HotColumns& hot, Slices& slices)
      : a_(matrix.view()),
        places_(hot.places.as<uint32_t>()),
        cold_(static_cast<uint32_t>(divide_up(hot.count, int64_t{1} << SEGMENT_BITS))),
        slices_(slices) {}

  void write(Slices::Window& window) {
    const auto* offsets = static_cast<const uint32_t*>(a_.offsets) + window.first;
    const int64_t rows = window.last - window.first, entries = offsets[rows] - offsets[0];
    codes_.reserve(entries, sizeof(uint32_t));
    sorted_.reserve(entries, sizeof(uint32_t));
    pieces_.assign(rows * (cold_ + 1), 0);
    measure_pieces(offsets, rows);

    window.rows = Buffer(std::ssize(pieces_) - std::count(pieces_.begin(), pieces_.end(), 0), sizeof(uint16_t));
    Cursor at{.rows = window.rows.as<uint16_t>()};
    for (uint32_t segment = 0; segment < cold_; segment++) place_pieces(window, segment, at);
    const int64_t hot_entries = at.entry;
    place_pieces(window, cold_, at);

    move_entries(offsets, rows);
    store_columns(window, hot_entries, entries - hot_entries);
  }

 private:
  struct Cursor {
    uint16_t* rows;
    uint32_t entry = 0;
  };

  // Looks up each entry's column, and leaves each piece's length in pieces_.
  void measure_pieces(const uint32_t* offsets, int64_t rows) {
    const uint32_t begin = offsets[0], cold = cold_, *places = places_;
    const uint32_t* indices = static_cast<const uint32_t*>(a_.indices) + begin;
    auto* codes = codes_.as<uint32_t>();
    for (uint32_t e = 0, entries = offsets[rows] - begin; e < entries; e++) codes[e] = places[indices[e]];
    for (int64_t r = 0; r < rows; r++) {
      uint32_t* lengths = &pieces_[r * (cold + 1)];
      for (uint32_t e = offsets[r] - begin, end = offsets[r + 1] - begin; e < end; e++) {
        lengths[std::min(codes[e] >> SEGMENT_BITS, cold)]++;
      }
    }
  }

  // Sorts a segment's pieces into runs, and replaces each one's length by where it starts.
  void place_pieces(Slices::Window& window, uint32_t segment, Cursor& at) {
    const int64_t rows = window.last - window.first, stride = cold_ + 1;
    const auto add_run = [&](uint32_t length, uint32_t count) {
      window.runs.push_back({.length = length,
                             .rows = static_cast<uint16_t>(count),
                             .segment = static_cast<uint16_t>(segment == cold_ ? uint32_t{COLD_SEGMENT} : segment)});
      return std::exchange(at, {.rows = at.rows + count, .entry = at.entry + count * length});
    };
    std::array<uint32_t, kLongRow + 1> counts = {};
    for (int64_t r = 0; r < rows; r++) counts[std::min(pieces_[r * stride + segment], kLongRow)]++;
    std::array<Cursor, kLongRow> next = {};
    for (uint32_t length = 1; length < kLongRow; length++) {
      if (counts[length]) next[length] = add_run(length, counts[length]);
    }
    for (int64_t r = 0; r < rows; r++) {
      uint32_t& piece = pieces_[r * stride + segment];
      const uint32_t length = piece;
      if (length == 0) continue;
      const Cursor own = length < kLongRow ? next[length] : add_run(length, 1);
      if (length < kLongRow) next[length] = {.rows = own.rows + 1, .entry = own.entry + length};
      *own.rows = static_cast<uint16_t>(r);
      piece = own.entry;
    }
  }

  void move_entries(const uint32_t* offsets, int64_t rows) {
    with_size(a_.size, [&](auto size) {
      const uint32_t begin = offsets[0], cold = cold_, *codes = codes_.as<uint32_t>();
      auto* sorted = sorted_.as<uint32_t>();
      char* to = slices_.values ? slices_.values.as<char>() + begin * size : nullptr;
      const char* from = to ? a_.values + begin * size : nullptr;
      for (int64_t r = 0; r < rows; r++) {
        uint32_t* next = &pieces_[r * (cold + 1)];
        for (uint32_t e = offsets[r] - begin, end = offsets[r + 1] - begin; e < end; e++) {
          const uint32_t code = codes[e], place = next[std::min(code >> SEGMENT_BITS, cold)]++;
          sorted[place] = code;
          if (to) std::memcpy(to + place * size, from + e * size, size);
        }
      }
    });
  }

  void store_columns(Slices::Window& window, int64_t hot_entries, int64_t cold_entries) {
    window.hot = Buffer(hot_entries, sizeof(uint16_t));
    window.cold = Buffer(cold_entries, sizeof(uint32_t));
    const auto* sorted = sorted_.as<uint32_t>();
    std::transform(sorted, sorted + hot_entries, window.hot.as<uint16_t>(),
                   [](uint32_t code) { return static_cast<uint16_t>(code); });
    auto* cold = window.cold.as<uint32_t>();
    auto* used = slices_.used_columns.as<int8_t>();
    for (int64_t e = 0; e < cold_entries; e++) {
      cold[e] = sorted[hot_entries + e] & ~HotColumns::kCold;
      const std::atomic_ref is_used(used[cold[e]]);  // read first, so that threads do not fight over its cache line
      if (!is_used.load(std::memory_order_relaxed)) is_used.store(1, std::memory_order_relaxed);
    }
  }

  weft_matrix a_;
  const uint32_t* places_;
  uint32_t cold_;  // the number of that segment
  Slices& slices_;
  Buffer codes_, sorted_;  // the entries' columns, as in HotColumns::places: in the matrix's order, and the new one
  std::vector<uint32_t> pieces_;  // for each row, and within that for each segment
};

}  // namespace

size_t Slices::bytes() const {
  size_t sum = sizeof(Slices) + values.bytes() + hot_columns.bytes() + used_columns.bytes();
  for (const Window& window : windows) {
    sum += sizeof(Window) + window.runs.capacity() * sizeof(slice_run) + window.rows.bytes() + window.hot.bytes() +
           window.cold.bytes();
  }
  return sum;
}

size_t slices_bytes(const Matrix& matrix, bool with_values) {
  return matrix.entries * (sizeof(uint32_t) + (with_values ? matrix.type->size : 0)) + matrix.rows * sizeof(uint16_t) +
         matrix.columns;
}

Slices make_slices(const Matrix& matrix, bool with_values) {
  if (!has_even_windows(matrix) || has_local_columns(matrix)) return {};
  const HotColumns hot = find_hot_columns(matrix);
  if (hot.count == 0) return {};
  Slices slices{.windows = cut_windows(matrix),
                .values = with_values ? Buffer(matrix.entries, matrix.type->size) : Buffer(),
                .hot_columns = hot.columns,
                .hot_count = hot.count,
                .used_columns = Buffer::zeroed(matrix.columns, 1)};
  for (int64_t k = 0; k < hot.count; k++) slices.used_columns.as<int8_t>()[hot.columns.as<uint32_t>()[k]] = 1;
  const int threads = threads_for(matrix.entries);
  std::vector<WindowWriter> writers(threads, WindowWriter(matrix, hot, slices));
  count_shared(matrix.entries, threads);
  parallel_shares(std::ssize(slices.windows), threads,
                  [&](int64_t k, int thread) { writers[thread].write(slices.windows[k]); });
  return slices;
}

}  // namespace weft
