// A set of rows crossed with a set of columns.
#pragma once

#include "compute/index_list.hpp"
#include "storage/matrix.hpp"

namespace weft {

struct Region {
  IndexList rows, columns;  // both ascend

  int64_t cells() const { return saturating_product(rows.size(), columns.size()); }
};

// Answers many questions of the form "is this index in the list?".
class Members {
 public:
  // A null list has every index. `questions` says whether a table would pay.
  Members(const IndexList* list, int64_t questions) : list_(list) {
    if (!list || list->is_range() || list->highest() / 64 > questions) return;
    bits_ = Buffer::zeroed(list->highest() / 64 + 1, sizeof(uint64_t));
    for (int64_t k = 0; k < list->size(); k++) bits_.as<uint64_t>()[(*list)[k] / 64] |= uint64_t{1} << (*list)[k] % 64;
  }

  bool has(int64_t index) const {
    if (!bits_) return !list_ || list_->find(index) >= 0;
    return index <= list_->highest() && (bits_.as<uint64_t>()[index / 64] >> index % 64 & 1);
  }

 private:
  const IndexList* list_;
  Buffer bits_;
};

// The same for a region, or with a null one for the whole matrix.
struct RegionMembers {
  RegionMembers(const Region* region, int64_t questions)
      : rows(region ? &region->rows : nullptr, questions), columns(region ? &region->columns : nullptr, questions) {}
  Members rows, columns;
};

}  // namespace weft
