#include "compute/solve/lookahead.hpp"

namespace weft::solve {
namespace {

constexpr int64_t kBytesAhead = 2048;
// Of one plane. Memory is quickest when it is read in order, so the next group is fetched whole if it is this small.
constexpr int64_t kWholeGroupBytes = 96 << 10;

}  // namespace

Lookahead::Lookahead(int64_t tile_rows, int64_t planes) : starts_(tile_rows * planes) { planes_.reserve(planes); }

void Lookahead::start(int64_t rows, int64_t lanes, Direction direction) {
  direction_ = direction;
  rows_ = rows;
  lanes_ = lanes;
  planes_.clear();
}

void Lookahead::add(const Plane& plane) {
  const auto size = static_cast<int64_t>(plane.size);
  const bool has_runs = std::min(plane.row_step, plane.lane_step) == size;
  if (has_runs && lanes_ * size >= STRIP_BYTES) planes_.push_back(plane);
}

runs_ahead Lookahead::during(Span rows) {
  for (size_t k = 0; k < planes_.size(); k++) list_runs(planes_[k], rows, starts_.data() + k);
  return {starts_.data(), static_cast<int64_t>(planes_.size())};
}

void Lookahead::list_runs(const Plane& plane, Span rows, uintptr_t* starts) const {
  const int64_t run = lanes_ * static_cast<int64_t>(plane.size), group_bytes = lanes_ * plane.lane_step;
  const size_t apart = planes_.size();
  const uintptr_t origin = reinterpret_cast<uintptr_t>(plane.start) - plane.rows.first * plane.row_step;
  const auto list = [&](int64_t first, int64_t count, uintptr_t start, int64_t step) {
    for (int64_t r = 0; r < count; r++) starts[(first + r) * apart] = start + r * step;
  };
  if (plane.has_adjacent_lanes(lanes_)) {
    list(0, rows.count, origin + (rows.first + direction_ * (kBytesAhead / run + 1)) * plane.row_step, plane.row_step);
  } else if (group_bytes <= kWholeGroupBytes && group_bytes <= 2 * rows_ * run) {
    list(0, rows.count, origin + group_bytes + rows.first * run, run);
  } else {
    // Further along each lane, a square at a time.
    for (int64_t first = 0; first < rows.count; first += lanes_) {
      const int64_t row = rows.first + direction_ * 2 * rows.count + first;
      list(first, std::min(lanes_, rows.count - first), origin + row * plane.row_step, plane.lane_step);
    }
  }
}

}  // namespace weft::solve
