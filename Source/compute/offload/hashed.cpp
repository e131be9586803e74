// Most rows are hashed in a group's memory. The columns of a longer or heavier one are first listed through the
// device's memory, and its sums are then made in the result itself.
#include "compute/offload/hashed.hpp"

namespace weft::offload {
namespace {

constexpr uint32_t kSmallestTable = 5;  // in bits; a group then has no more tables than threads
// A bit for each column spares a long row its hashing and sorting, which cost as much as so many words for each slot.
constexpr int64_t kWordsPerSlot = 16;
constexpr int64_t kScratchWords = 1 << 24;  // long rows share these, in batches
// A table's threads may take so many products for each of its columns; or more, while they take no more than their
// share among the threads that fill a device.
constexpr int64_t kProductsPerColumn = 64, kColumnsAtOnce = 1 << 20;

// The groups that so many rows take, with a table of 2^bits slots each.
int64_t groups_of_tables(const Kernels& kernels, int64_t rows, uint32_t bits) {
  return divide_up(rows, 1 << (kernels.table_bits - bits));
}

// How many groups share a long row in this bin.
int64_t groups_of_row(uint32_t bin) { return std::clamp<int64_t>(int64_t{1} << bin >> 10, 1, 1024); }

int64_t longest_in_table(const Kernels& kernels) { return 3 << (kernels.table_bits - 2); }

}  // namespace

HashedProduct::HashedProduct(Session& session, const Grid& a, const Grid& b)
    : session_(session),
      a_(a),
      b_(b),
      before_(session.allocate(a.entries + 1, kIndex)),
      shape_{.rows = a.rows, .columns = b.columns} {
  const Kernels planning = session.kernels(device::kPlanningKernels),
                counting = session.kernels({Family::multiply_rows});
  planning.launch("weft_count_products", planning.for_tiles(a.entries), a, b, before_);
  scan(session, before_, a.entries);
  products_ = checked(session.read(before_, a.entries));

  // A row with many products may still have few columns, so each is tried in a group's memory first.
  const Block lengths = session.filled(a.rows + 1, kIndex), most = session.filled(1, kIndex);
  const Parted rows = part_rows(shape_, counting, most);
  const Bins by_size(session, rows.sizes, a.rows, kSmallestTable);
  for (uint32_t bin = by_size.highest(); bin >= kSmallestTable; bin--) {
    counting.launch("weft_row_lengths", groups_of_tables(counting, by_size.sizes[bin], bin), a, b, before_,
                    by_size.list, by_size.starts[bin], by_size.sizes[bin], bin, lengths, rows.long_work);
  }
  if (session.read(most, 0) > 0) list_long_rows(shape_, Bins(session, rows.long_work, a.rows, kSmallestTable), lengths);

  scan(session, lengths, a.rows);
  shape_.entries = session.read(lengths, a.rows);
  shape_.offsets = {lengths};
  shape_.indices = {session.allocate(shape_.entries, kIndex)};
}

void HashedProduct::compute(const Kernels& kernels, const Constants& given, const Grid& c) const {
  const Block most = session_.filled(1, kIndex);
  const Parted rows = part_rows(c, kernels, most);
  const Bins bins(session_, rows.sizes, c.rows, kSmallestTable);
  std::optional<Bins> long_rows;
  if (session_.read(most, 0) > 0) long_rows.emplace(session_, rows.long_work, c.rows, kSmallestTable);
  const bool has_long_rows = long_rows && long_rows->highest() > 0;
  if (has_long_rows && !c.iso) {
    const Kernels pattern = session_.kernels(device::kPatternKernels);
    pattern.launch("weft_gather", pattern.for_tiles(c.entries), c.values.block, session_.upload(given.x, c.type->size),
                   Block(), c.entries, c.moved_size());
  }
  for (uint32_t bin = kernels.table_bits; bin >= kSmallestTable; bin--) {
    kernels.launch("weft_rows", groups_of_tables(kernels, bins.sizes[bin], bin), a_, b_, c, given, before_, bins.list,
                   bins.starts[bin], bins.sizes[bin], bin);
  }
  if (has_long_rows) compute_long_rows(kernels, given, c, *long_rows);
}

HashedProduct::Parted HashedProduct::part_rows(const Grid& c, const Kernels& kernels, const Block& most) const {
  const Kernels planning = session_.kernels(device::kPlanningKernels);
  Parted rows = {.sizes = session_.allocate(c.rows, kIndex), .long_work = session_.allocate(c.rows, kIndex)};
  planning.launch("weft_part_rows", planning.for_tiles(c.rows), a_, c, before_, longest_in_table(kernels),
                  std::max(kProductsPerColumn, products_ / kColumnsAtOnce), rows.sizes, rows.long_work, most);
  return rows;
}

// Counts the columns of the binned rows, and lists them if C has room. Returns whether they are listed in order.
bool HashedProduct::list_long_rows(const Grid& c, const Bins& by_work, const Block& lengths) const {
  const Kernels kernels = session_.kernels(device::kLongRowKernels);
  const int64_t words = divide_up(c.columns, 32);
  bool in_order = true;
  for (uint32_t bin = kSmallestTable; bin <= by_work.highest(); bin++) {
    const int64_t slots = int64_t{1} << bin, groups = groups_of_row(bin);
    const bool marks = words <= kWordsPerSlot * slots;
    const int64_t size = marks ? words : checked(slots), batch = std::max<int64_t>(kScratchWords / size, 1);
    for (int64_t done = 0; done < by_work.sizes[bin]; done += batch) {
      const int64_t first = by_work.starts[bin] + done, rows = std::min(batch, by_work.sizes[bin] - done);
      const Block scratch = session_.filled(rows * size, kIndex, marks ? 0 : UINT8_MAX);
      if (marks) {
        kernels.launch("weft_mark_columns", rows * groups, a_, b_, before_, by_work.list, first, groups, words,
                       scratch);
        kernels.launch("weft_read_marks", rows, c, by_work.list, first, words, scratch, lengths);
      } else {
        kernels.launch("weft_hash_columns", rows * groups, a_, b_, c, before_, by_work.list, first, groups, bin,
                       scratch, lengths);
        in_order = false;
      }
    }
  }
  return in_order;
}

// The other rows have been written, and each sum has its start.
void HashedProduct::compute_long_rows(const Kernels& kernels, const Constants& given, const Grid& c,
                                      const Bins& bins) const {
  if (!list_long_rows(c, bins, session_.filled(c.rows, kIndex))) {
    sort_rows(session_, c, {}, /*skipped=*/1, std::min(c.columns, int64_t{1} << bins.highest()));
  }
  if (c.iso) return;
  for (uint32_t bin = bins.highest(); bin >= kSmallestTable; bin--) {
    kernels.launch("weft_long_rows", bins.sizes[bin] * groups_of_row(bin), a_, b_, c, given, before_, bins.list,
                   bins.starts[bin], groups_of_row(bin));
  }
}

}  // namespace weft::offload
