#include "compute/columns.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "storage/appender.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// Appends the slots of [first, last) that pass. Hits are rare, so a block is tested with no branch and then looked at
// again only if it has one.
template <int kBlock, class Index, class Passes>
void find_slots(const Index* indices, int64_t first, int64_t last, const Passes passes, std::vector<int64_t>& slots) {
  const auto list = [&](int64_t begin, int64_t end) {
    for (int64_t p = begin; p < end; p++) {
      if (passes(indices[p])) slots.push_back(p);
    }
  };
  for (; first + kBlock <= last; first += kBlock) {
    uint32_t any = 0;
    for (int k = 0; k < kBlock; k++) any |= passes(indices[first + k]);
    if (any) list(first, first + kBlock);
  }
  list(first, last);
}

// For each piece of the matrix, its slots in the columns.
std::vector<std::vector<int64_t>> slots_in_columns(const Matrix& a, const IndexList& columns) {
  constexpr int64_t kEntriesPerUnit = 2;
  const int pieces = threads_for(a.entries / kEntriesPerUnit);
  count_shared(a.entries, pieces);
  IndexFilter filter(columns.size(), columns.size() == 1 ? 1 : a.columns);
  for (int64_t k = 0; k < columns.size(); k++) filter.add(columns[k]);
  std::vector<std::vector<int64_t>> found(pieces);
  parallel_tasks(pieces, pieces, [&](int64_t piece, int) {
    const int64_t first = piece_start(a.entries, pieces, piece), last = piece_start(a.entries, pieces, piece + 1);
    std::vector<int64_t> slots;
    with_index_type(a.wide, [&]<class Index>(Index) {
      const Index* indices = a.indices.as<Index>();
      if (columns.size() == 1) {
        const auto is_it = [only = static_cast<Index>(columns[0])](Index j) { return j == only; };
        return find_slots<128>(indices, first, last, is_it, slots);
      }
      find_slots<8>(
          indices, first, last, [&filter](Index j) { return filter.may_have(j); }, slots);
      if (!filter.is_exact()) std::erase_if(slots, [&](int64_t p) { return columns.find(indices[p]) < 0; });
    });
    found[piece] = std::move(slots);
  });
  return found;
}

}  // namespace

IndexFilter::IndexFilter(int64_t count, int64_t limit) {
  constexpr int64_t kBytesPerIndex = 128, kLeastBytes = 4096;
  const int64_t bytes = std::min(limit, std::max(kLeastBytes, saturating_product(count, kBytesPerIndex)));
  mask_ = static_cast<int64_t>(std::bit_ceil(static_cast<uint64_t>(bytes))) - 1;
  is_exact_ = limit <= mask_ + 1;
  room_ = Buffer::zeroed(mask_ + 1, 1);
  table_ = room_.as<uint8_t>();
}

Matrix entries_in_columns(const Matrix& matrix, const IndexList& columns) {
  const std::vector<std::vector<int64_t>> found = slots_in_columns(matrix, columns);
  int64_t count = 0;
  for (const auto& slots : found) count += std::ssize(slots);
  Appender result(matrix, matrix.rows, matrix.columns, count);
  const weft_matrix a = matrix.view();
  int64_t k = 0;
  for (const auto& slots : found) {
    for (const int64_t p : slots) {
      k = gallop(a.offsets, a.wide, k, a.stored_rows, p + 1) - 1;
      result.add(row_number(&a, k), index_at(a.indices, a.wide, p), matrix.value(p));
    }
  }
  return result.finish();
}

Matrix column_offsets(const Matrix& a) {
  const int tallies = static_cast<int>(std::clamp<int64_t>(2 * a.entries / a.columns, 1, threads_for(a.entries)));
  count_shared(a.entries + tallies * a.columns, tallies);
  std::vector<Buffer> counts(tallies);
  Buffer offsets(a.columns + 1, sizeof(int64_t));
  with_index_type(a.wide, [&]<class Index>(Index) {
    parallel_tasks(tallies, tallies, [&](int64_t k, int) {
      counts[k] = Buffer::zeroed(a.columns, sizeof(Index));
      Index* own = counts[k].as<Index>();
      const Index* indices = a.indices.as<Index>();
      const int64_t last = piece_start(a.entries, tallies, k + 1);
      for (int64_t p = piece_start(a.entries, tallies, k); p < last; p++) own[indices[p]]++;
    });
    const auto add_up = [&, sums = offsets.as<int64_t>()](int64_t first, int64_t last) {
      std::fill(sums + first, sums + last, 0);
      for (const Buffer& tally : counts) {
        std::transform(sums + first, sums + last, tally.as<Index>() + first, sums + first, std::plus<>());
      }
    };
    parallel_ranges(a.columns, add_up, tallies);
  });
  exclusive_scan(offsets.as<int64_t>(), a.columns);
  return {.type = a.type,
          .rows = a.columns,
          .columns = a.rows,
          .stored_rows = a.columns,
          .entries = a.entries,
          .form = Form::sparse,
          .wide = true,
          .offsets = std::move(offsets)};
}

IndexList used_columns(const Matrix& a) {
  return sort_list({to_width(a.indices, a.entries, a.wide, true), a.entries}).indices;
}

IndexList stored_rows(const Matrix& a) {
  if (a.form != Form::hypersparse) return IndexList::all(a.rows);
  return {to_width(a.hyper, a.stored_rows, a.wide, true), a.stored_rows};
}

}  // namespace weft
