#include "storage/hot_columns.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "kernels/arguments.h"

namespace weft {
namespace {

constexpr int64_t kSegment = int64_t{1} << SEGMENT_BITS, kMostSegments = 8;
// The sample is the start of each stretch of entries. The rest is held out, to judge the columns that it picks.
constexpr int64_t kStretch = 512, kSampled = 64;
constexpr int kMostUses = UINT8_MAX;

// How often the sample has each column, up to kMostUses.
Buffer count_uses(const Matrix& matrix) {
  const int64_t stretches = divide_up(matrix.entries, kStretch), samples = stretches * kSampled;
  const int64_t parts = std::clamp<int64_t>(8 * samples / matrix.columns, 1, threads_for(samples));
  std::vector<Buffer> counts(parts);
  count_shared(samples, static_cast<int>(parts));
  parallel_tasks(parts, static_cast<int>(parts), [&](int64_t part, int) {
    counts[part] = Buffer::zeroed(matrix.columns, 1);
    auto* uses = counts[part].as<uint8_t>();
    const auto* indices = matrix.indices.as<uint32_t>();
    for (int64_t s = piece_start(stretches, parts, part), last = piece_start(stretches, parts, part + 1); s < last;
         s++) {
      for (int64_t p = s * kStretch, end = std::min(p + kSampled, matrix.entries); p < end; p++) {
        uses[indices[p]] += uses[indices[p]] < kMostUses;
      }
    }
  });
  parallel_ranges(matrix.columns, [&](int64_t first, int64_t last) {
    auto* total = counts[0].as<uint8_t>();
    for (int64_t part = 1; part < parts; part++) {
      const auto* more = counts[part].as<uint8_t>();
      for (int64_t j = first; j < last; j++) total[j] = std::min(total[j] + more[j], kMostUses);
    }
  });
  return counts[0];
}

// Each column's place in the order of falling use, by a counting sort. Also returns how many were seen at all.
std::pair<Buffer, int64_t> rank_columns(const Buffer& counts, int64_t columns) {
  const auto* uses = counts.as<uint8_t>();
  const int64_t blocks = divide_up(columns, kSegment);
  std::vector<std::array<uint32_t, kMostUses + 1>> next(blocks);
  const auto each_column = [&](const auto& visit) {
    count_shared(columns, threads_for(columns));
    parallel_tasks(blocks, threads_for(columns), [&](int64_t block, int) {
      for (int64_t j = block * kSegment, last = std::min(j + kSegment, columns); j < last; j++) {
        visit(j, next[block][uses[j]]);
      }
    });
  };
  each_column([](int64_t, uint32_t& count) { count++; });
  uint32_t sum = 0;
  for (int use = kMostUses; use >= 0; use--) {
    for (auto& block : next) sum += std::exchange(block[use], sum);
  }
  const int64_t seen = next[0][0];
  Buffer ranks(columns, sizeof(uint32_t));
  each_column([to = ranks.as<uint32_t>()](int64_t j, uint32_t& rank) { to[j] = rank++; });
  return {std::move(ranks), seen};
}

// Each segment splits more rows into pieces, which must be worth it.
int64_t count_hot_segments(const Matrix& matrix, const uint32_t* ranks) {
  constexpr int64_t kChecks = 4096;
  constexpr double kLeastFirstShare = 0.4, kLeastShare = 0.04;
  std::array<double, kMostSegments + 1> shares = {};
  for (int64_t k = 0; k < kChecks; k++) {
    const int64_t held_out = piece_start(matrix.entries, kChecks, k) | kSampled;
    const int64_t rank = ranks[matrix.indices.as<uint32_t>()[std::min(held_out, matrix.entries - 1)]];
    shares[std::min(rank / kSegment, kMostSegments)] += 1.0 / kChecks;
  }
  const double even_share = static_cast<double>(kSegment) / static_cast<double>(matrix.columns);
  if (shares[0] < std::max(kLeastFirstShare, 2 * even_share)) return 0;
  int64_t segments = 1;
  while (segments < kMostSegments && shares[segments] >= kLeastShare) segments++;
  return segments;
}

}  // namespace

HotColumns find_hot_columns(const Matrix& matrix) {
  auto [ranks, seen] = rank_columns(count_uses(matrix), matrix.columns);
  const int64_t segments = count_hot_segments(matrix, ranks.as<uint32_t>());
  HotColumns hot{.count = std::min(seen, kSegment * segments), .places = std::move(ranks)};
  hot.columns = Buffer(hot.count, sizeof(uint32_t));
  parallel_ranges(matrix.columns, [&](int64_t first, int64_t last) {
    auto *places = hot.places.as<uint32_t>(), *columns = hot.columns.as<uint32_t>();
    for (int64_t j = first; j < last; j++) {
      if (places[j] < hot.count) {
        columns[places[j]] = static_cast<uint32_t>(j);
      } else {
        places[j] = HotColumns::kCold | static_cast<uint32_t>(j);
      }
    }
  });
  return hot;
}

}  // namespace weft
