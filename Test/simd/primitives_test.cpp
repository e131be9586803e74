// Each set of vector primitives that this CPU can run, against scalar code. Arrays have just the room that simd.hpp
// promises, so that a sanitizer sees any step past it.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <random>
#include <vector>

#include "base/cpu.hpp"
#include "base/simd.hpp"
#include "base/simd/scalar.hpp"

namespace weft {
namespace {

struct NamedSet {
  const char* name;
  const Simd* simd;
};

std::vector<NamedSet> runnable_sets() {
  std::vector<NamedSet> sets = {{"portable", &kPortable}};
#ifdef __x86_64__
  if (cpu().avx2) sets.push_back({"avx2", &kAvx2});
  if (cpu().avx512) sets.push_back({"avx512", &kAvx512});
#endif
  return sets;
}

struct Rows {
  std::vector<uint32_t> offsets, indices;
  IndexRows<uint32_t> from(int row) const { return {offsets.data() + row, indices.data()}; }
};

class Primitives : public testing::TestWithParam<NamedSet> {
 protected:
  uint32_t below(uint32_t limit) { return random_() % limit; }

  // Each row has a density of its own, from empty to full, within `columns` from `first_column` on.
  Rows draw_rows(int count, uint32_t first_column, uint32_t columns) {
    Rows rows{.offsets = {0}};
    for (int row = 0; row < count; row++) {
      const uint32_t eighths = below(9);
      for (uint32_t column = 0; column < columns; column++) {
        if (below(8) < eighths) rows.indices.push_back(first_column + column);
      }
      rows.offsets.push_back(rows.indices.size());
    }
    rows.indices.shrink_to_fit();
    return rows;
  }

  const Simd& simd_ = *GetParam().simd;
  std::mt19937 random_{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp): the same cases on every run
};

TEST_P(Primitives, ShortRunsOfEveryLengthAreOrderedStably) {
  constexpr uint32_t kKeyLimit = 1 << kShortKeyBits;
  for (const uint32_t distinct : {1U, 5U, kKeyLimit}) {
    for (int count = 1; count <= kShortRun; count++) {
      std::vector<uint32_t> keys(std::max(16U, std::bit_ceil(static_cast<unsigned>(count))));
      for (uint32_t& key : keys) key = kKeyLimit - 1 - below(distinct);
      std::vector<uint32_t> expected(count);
      std::iota(expected.begin(), expected.end(), 0);
      std::stable_sort(expected.begin(), expected.end(), [&](uint32_t p, uint32_t q) { return keys[p] < keys[q]; });

      simd_.order_short(keys.data(), count, keys.data());
      keys.resize(count);
      ASSERT_EQ(keys, expected) << count << " keys of " << distinct;
    }
  }
}

TEST_P(Primitives, CompressKeepsTheChosenItemsInOrder) {
  constexpr int kSpareItems = 16;
  for (const size_t size : {1, 2, 4, 8, 16, 24}) {
    for (int count = 0; count < 300; count++) {
      std::vector<uint8_t> items(count * size), keep(count);
      for (uint8_t& byte : items) byte = below(256);
      const uint32_t quarters = below(5);
      for (uint8_t& is_kept : keep) is_kept = below(4) < quarters;
      const size_t kept = std::count(keep.begin(), keep.end(), 1);
      std::vector<uint8_t> expected((kept + kSpareItems) * size), found(expected.size());

      compress(expected.data(), items.data(), keep.data(), count, size);
      simd_.compress(found.data(), items.data(), keep.data(), count, size);
      expected.resize(kept * size);
      found.resize(kept * size);
      ASSERT_EQ(found, expected) << count << " items of " << size << " bytes";
    }
  }
}

TEST_P(Primitives, MarkSharedFindsTheIndicesOfBothRows) {
  constexpr int kRows = 12, kSpareBytes = 8;
  for (uint32_t columns = 1; columns < 100; columns++) {
    for (const uint32_t first_column : {0U, (1U << 31) - columns / 2, UINT32_MAX - columns}) {
      const Rows a = draw_rows(kRows, first_column, columns), b = draw_rows(kRows, first_column, columns);
      const int first_row = static_cast<int>(below(3));
      const size_t slots = a.offsets[kRows] - a.offsets[first_row];
      std::vector<uint8_t> expected(slots), found(slots + kSpareBytes, 2);

      mark_shared_one_by_one(expected.data(), a.from(first_row), b.from(first_row), kRows - first_row);
      simd_.loops.mark_shared(found.data(), a.from(first_row), b.from(first_row), kRows - first_row);
      found.resize(slots);
      ASSERT_EQ(found, expected) << columns << " columns from " << first_column;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Sets, Primitives, testing::ValuesIn(runnable_sets()),
                         [](const testing::TestParamInfo<NamedSet>& set) { return set.param.name; });

}  // namespace
}  // namespace weft
