// A heap would mispredict a branch at nearly every step. Here a bar is raised twice, by loops with no branches: the
// k-th largest of the maxima of a few groups of entries lets little more than k through, and the k-th largest of those
// is the last that is kept.
#include "compute/best.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace weft {
namespace {

constexpr int64_t kLanes = 16;       // loops take so many values at a time, which the compiler vectorises
constexpr int64_t kFewToCount = 48;  // up to here, comparing every pair is quicker than partitioning

template <class T>
constexpr T kLowest = std::numeric_limits<T>::has_infinity ? -std::numeric_limits<T>::infinity()
                                                           : std::numeric_limits<T>::lowest();

// For counting values: as wide as T, to share its vectors.
template <class T>
using Count = std::conditional_t<std::is_floating_point_v<T>, T, int>;

// Turns the order of values round, and back again.
template <class T>
T mirrored(T value) {
  if constexpr (std::is_floating_point_v<T>) {
    return -value;
  } else {
    return static_cast<T>(~value);
  }
}

// The least value of T, after any mirroring, that the threshold lets through; or nothing if it lets none.
template <class T>
std::optional<T> lowest_bar(const Ranking& ranking) {
  if (!ranking.threshold) return kLowest<T>;
  T bar{};
  if constexpr (std::is_floating_point_v<T>) {
    bar = static_cast<T>(*ranking.threshold);
  } else {
    using Limits = std::numeric_limits<T>;
    const double whole = ranking.smallest ? std::floor(*ranking.threshold) : std::ceil(*ranking.threshold);
    const bool above = whole >= std::ldexp(1.0, Limits::digits), below = whole < static_cast<double>(Limits::lowest());
    if (above || below) return above == ranking.smallest ? std::optional(kLowest<T>) : std::nullopt;
    bar = static_cast<T>(whole);
  }
  return ranking.smallest ? mirrored(bar) : bar;
}

// Of at least k values, none NaN. It may reorder them.
template <class T>
T kth_largest(T* values, int64_t count, int64_t k) {
  if (count > kFewToCount) {
    std::nth_element(values, values + k - 1, values + count, std::greater<T>());
    return values[k - 1];
  }
  T found = kLowest<T>;
  for (int64_t t = 0; t < count; t++) {
    Count<T> no_less = 0;
#pragma omp simd reduction(+ : no_less)
    for (int64_t other = 0; other < count; other++) no_less += values[other] >= values[t] ? 1 : 0;
    found = std::max(found, no_less >= k ? values[t] : kLowest<T>);
  }
  return found;
}

// Group g has the values g, g + groups, and so on. A last part of a round is left out.
template <class T>
void find_maxima(T* __restrict maxima, int64_t groups, const T* __restrict values, int64_t count) {
  std::fill_n(maxima, groups, kLowest<T>);
  for (int64_t first = 0; first + groups <= count; first += groups) {
    for (int64_t g = 0; g < groups; g += kLanes) {
#pragma omp simd
      for (int64_t lane = g; lane < g + kLanes; lane++) {
        maxima[lane] = values[first + lane] > maxima[lane] ? values[first + lane] : maxima[lane];
      }
    }
  }
}

// Moves the entries that reach the bar to the front. With `few`, it expects most runs to have none.
template <class T>
int64_t keep_reaching(uint32_t* columns, T* values, int64_t count, T bar, bool few) {
  int64_t kept = 0;
  for (int64_t first = 0; first < count; first += kLanes) {
    const int64_t last = std::min(first + kLanes, count);
    if (few && last - first == kLanes) {
      Count<T> reaching = 0;
#pragma omp simd reduction(+ : reaching)
      for (int64_t lane = 0; lane < kLanes; lane++) reaching += values[first + lane] >= bar ? 1 : 0;
      if (reaching == 0) continue;
    }
    for (int64_t t = first; t < last; t++) {
      const T value = values[t];
      columns[kept] = columns[t];
      values[kept] = value;
      kept += value >= bar;
    }
  }
  return kept;
}

template <class T>
struct Entry {
  uint32_t column;
  T value;
};

// Keeps k entries of more, where all that are above `last` are fewer: those, and the first ones that equal it.
template <class T>
void break_ties(Entry<T>* entries, int64_t count, int64_t k, T last) {
  Entry<T>* ties = std::partition(entries, entries + count, [&](const Entry<T>& entry) { return entry.value > last; });
  std::nth_element(ties, entries + k, entries + count,
                   [](const auto& x, const auto& y) { return x.column < y.column; });
}

template <class T>
void write_by_column(Entry<T>* entries, int64_t count, uint32_t* columns, T* values) {
  if (count > kFewToCount) {
    std::sort(entries, entries + count, [](const auto& x, const auto& y) { return x.column < y.column; });
    for (int64_t t = 0; t < count; t++)
      std::tie(columns[t], values[t]) = std::pair(entries[t].column, entries[t].value);
    return;
  }
  uint32_t keys[kFewToCount];
  for (int64_t t = 0; t < count; t++) keys[t] = entries[t].column;
  for (int64_t t = 0; t < count; t++) {
    uint32_t place = 0;
#pragma omp simd reduction(+ : place)
    for (int64_t other = 0; other < count; other++) place += keys[other] < keys[t];
    columns[place] = keys[t];
    values[place] = entries[t].value;
  }
}

template <class F>
int64_t with_real_type(TypeCode code, const F& f) {
  switch (code) {
    case TypeCode::int8: return f(int8_t{});
    case TypeCode::int16: return f(int16_t{});
    case TypeCode::int32: return f(int32_t{});
    case TypeCode::int64: return f(int64_t{});
    case TypeCode::uint16: return f(uint16_t{});
    case TypeCode::uint32: return f(uint32_t{});
    case TypeCode::uint64: return f(uint64_t{});
    case TypeCode::fp32: return f(float{});
    case TypeCode::fp64: return f(double{});
    default: return f(uint8_t{});  // and bool
  }
}

}  // namespace

template <class T>
int64_t BestOfRow::keep_largest(uint32_t* columns, T* values, int64_t count, T bar) {
  constexpr int64_t kRunsPerKept = 4;
  const int64_t k = std::min(ranking_.k, count), groups = divide_up(k + k / 2, kLanes) * kLanes;
  if (k == 0) return 0;
  room_.reserve(count, sizeof(Entry<T>));
  if (count >= 2 * groups) {
    find_maxima(room_.as<T>(), groups, values, count);
    bar = std::max(bar, kth_largest(room_.as<T>(), groups, k));
  }
  count = keep_reaching(columns, values, count, bar, /*few=*/count / kLanes > kRunsPerKept * k);
  if (count > k) {
    std::copy_n(values, count, room_.as<T>());
    bar = kth_largest(room_.as<T>(), count, k);
    count = keep_reaching(columns, values, count, bar, /*few=*/false);
  }
  auto* entries = room_.as<Entry<T>>();
  for (int64_t t = 0; t < count; t++) entries[t] = {columns[t], values[t]};
  if (count > k) break_ties(entries, count, k, bar);
  count = std::min(count, k);
  write_by_column(entries, count, columns, values);
  return count;
}

int64_t BestOfRow::keep(Candidates row) {
  return with_real_type(type_->code, [&]<class T>(T) -> int64_t {
    const std::optional<T> bar = lowest_bar<T>(ranking_);
    if (!bar) return 0;
    T* values = static_cast<T*>(row.values);
    if (ranking_.smallest) std::transform(values, values + row.count, values, mirrored<T>);
    const int64_t kept = keep_largest(row.columns, values, row.count, *bar);
    if (ranking_.smallest) std::transform(values, values + kept, values, mirrored<T>);
    return kept;
  });
}

}  // namespace weft
