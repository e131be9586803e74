#include "storage/region.hpp"

#include "storage/filter.hpp"

namespace weft {
namespace {

// Answers many questions of the form "is this index in the list?", from a table of bits if they are enough to pay for
// it.
class Members {
 public:
  Members(const IndexList& list, int64_t questions) : list_(list) {
    if (list.is_range() || list.highest() / 64 > questions) return;
    bits_ = Buffer::zeroed(list.highest() / 64 + 1, sizeof(uint64_t));
    for (int64_t k = 0; k < list.size(); k++) bits_.as<uint64_t>()[list[k] / 64] |= uint64_t{1} << list[k] % 64;
  }

  bool has(int64_t index) const {
    if (!bits_) return list_.find(index) >= 0;
    return index <= list_.highest() && (bits_.as<uint64_t>()[index / 64] >> index % 64 & 1);
  }

 private:
  const IndexList& list_;
  Buffer bits_;
};

struct InRegion {
  const Members &rows, &columns;
  bool row_is_in = false;

  void start_row(int64_t i) { row_is_in = rows.has(i); }
  bool keeps(int64_t j) const { return row_is_in && columns.has(j); }
};

}  // namespace

Matrix entries_in(const Matrix& matrix, const Region& region) {
  const Members rows(region.rows, matrix.entries), columns(region.columns, matrix.entries);
  return filter_entries(matrix, InRegion{.rows = rows, .columns = columns});
}

}  // namespace weft
