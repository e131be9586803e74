// Kernels want the values of a row side by side, a lane for each system. Users' arrays have any strides. These move a
// tile at a time between the two, while it stays in the first cache.
#pragma once

#include <algorithm>

#include "base/buffer.hpp"
#include "kernels/solve/solve_arguments.h"

namespace weft::solve {

struct Span {
  int64_t first = 0, count = 0;

  int64_t end() const { return first + count; }
  Span within(Span other) const {
    const int64_t start = std::max(first, other.first);
    return {start, std::max<int64_t>(std::min(end(), other.end()) - start, 0)};
  }
};

// Values by row and lane. Rows outside `rows` count as zero, and are never touched.
struct Plane {
  char* start;                  // of row rows.first, in lane 0
  int64_t row_step, lane_step;  // in bytes
  Span rows;
  size_t size;  // of a value

  char* at(int64_t row, int64_t lane = 0) const { return start + (row - rows.first) * row_step + lane * lane_step; }
  Plane from_lane(int64_t lane) const { return {at(rows.first, lane), row_step, lane_step, rows, size}; }
  // The same values, where `row` is now row 0.
  Plane from_row(int64_t row) const { return {start, row_step, lane_step, {rows.first - row, rows.count}, size}; }
  // Its lanes as rows, and its rows from `row` on as lanes. The caller keeps to those that exist.
  Plane flipped(int64_t row) const { return {at(row), lane_step, row_step, {0, INT64_MAX}, size}; }
  bool has_adjacent_lanes(int64_t lanes) const { return lanes == 1 || lane_step == static_cast<int64_t>(size); }
};

// Copies so many lanes of some rows, all of which `to` has.
void copy(const Plane& to, const Plane& from, Span rows, int64_t lanes);

// Scratch arrays of equal length, each aligned for vector instructions.
class Tiles {
 public:
  Tiles(int64_t count, int64_t items, size_t size);

  char* operator[](int64_t k) const { return first_ + k * bytes_; }
  // Tile k, as the place of these rows.
  Plane plane(int64_t k, Span rows, int64_t lanes) const;
  // The rows where they lie, if a kernel can read them there, and otherwise copied into tile k.
  lane_rows fetch(int64_t k, const Plane& from, Span rows, int64_t lanes) const;

 private:
  size_t size_;
  int64_t bytes_;
  Buffer buffer_;
  char* first_;
};

inline lane_rows rows_from(const Plane& plane, int64_t row) { return {plane.at(row), plane.row_step}; }

}  // namespace weft::solve
