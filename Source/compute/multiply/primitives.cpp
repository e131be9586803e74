// The value-free loops that multiplication kernels call back.
#include "compute/multiply/methods.hpp"
#include "storage/radix.hpp"

namespace weft {
namespace {

static_assert(SHORT_ROW == kShortRun);

const uint32_t* order(const void* indices, bool wide, int64_t count, int64_t limit, void* room) {
  auto* result = static_cast<uint32_t*>(room);
  if (count <= kShortRun && !wide && limit <= int64_t{1} << kShortKeyBits) {
    simd().order_short(static_cast<const uint32_t*>(indices), static_cast<int>(count), result);
    return result;
  }
  using R = Record<uint64_t, uint32_t>;
  static_assert(2 * sizeof(R) + sizeof(uint32_t) <= ORDER_ROOM);
  R* records = reinterpret_cast<R*>(result + count);
  for (int64_t p = 0; p < count; p++)
    records[p] = {static_cast<uint64_t>(index_at(indices, wide, p)), static_cast<uint32_t>(p)};
  const R* sorted = radix_sort(records, records + count, count, key_width(limit));
  for (int64_t p = 0; p < count; p++) result[p] = sorted[p].payload;
  return result;
}

}  // namespace

primitives best_primitives() { return {order, probes().count_marked, probes().find_marked}; }

}  // namespace weft
