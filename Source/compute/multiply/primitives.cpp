// The value-free loops that multiplication kernels call back, in the best build for this CPU.
#include "base/cpu.hpp"
#include "compute/multiply/bitonic.hpp"
#include "compute/multiply/methods.hpp"
#include "compute/multiply/probe.hpp"
#include "compute/multiply/simd.hpp"
#include "storage/radix.hpp"

namespace weft {
namespace {

constexpr int kShortKeyBits = 24;

const Simd& simd() {
  static constexpr Simd kBaseline = {Bitonic<4>::order_short, count_marked, find_marked};
#ifdef __x86_64__
  static const Simd& best = cpu().avx512 ? kAvx512 : cpu().avx2 ? kAvx2 : kBaseline;
  return best;
#else
  return kBaseline;
#endif
}

const uint32_t* order_long(const void* indices, bool wide, int64_t count, void* room) {
  using R = Record<uint64_t, uint32_t>;
  static_assert(2 * sizeof(R) + sizeof(uint32_t) <= ORDER_ROOM);
  R* records = static_cast<R*>(room);
  for (int64_t p = 0; p < count; p++)
    records[p] = {static_cast<uint64_t>(index_at(indices, wide, p)), static_cast<uint32_t>(p)};
  const R* sorted = radix_sort(records, records + count, count);
  auto* order = reinterpret_cast<uint32_t*>(records + 2 * count);
  for (int64_t p = 0; p < count; p++) order[p] = sorted[p].payload;
  return order;
}

// The network sorts by the top bits of the indices' span, and insertion settles the ties that this leaves.
const uint32_t* order_coarsely(const void* indices, bool wide, int count, uint32_t* order) {
  int64_t lowest = INT64_MAX, highest = 0;
  for (int p = 0; p < count; p++) {
    lowest = std::min(lowest, index_at(indices, wide, p));
    highest = std::max(highest, index_at(indices, wide, p));
  }
  const int dropped = std::max(key_width(highest - lowest) - kShortKeyBits, 0);
  for (int p = 0; p < count; p++) order[p] = static_cast<uint32_t>((index_at(indices, wide, p) - lowest) >> dropped);
  simd().order_short(order, count, order);
  for (int p = 1; dropped && p < count; p++) {
    for (int q = p; q > 0 && index_at(indices, wide, order[q - 1]) > index_at(indices, wide, order[q]); q--) {
      std::swap(order[q - 1], order[q]);
    }
  }
  return order;
}

const uint32_t* order(const void* indices, bool wide, int64_t count, int64_t limit, void* room) {
  auto* result = static_cast<uint32_t*>(room);
  if (count > SHORT_ROW) return order_long(indices, wide, count, room);
  if (count == 0) return result;
  if (wide || limit > int64_t{1} << kShortKeyBits)
    return order_coarsely(indices, wide, static_cast<int>(count), result);
  simd().order_short(static_cast<const uint32_t*>(indices), static_cast<int>(count), result);
  return result;
}

}  // namespace

const primitives& best_primitives() {
  static const primitives best = {order, simd().count_marked, simd().find_marked};
  return best;
}

}  // namespace weft
