#include "compute/solve/plane.hpp"

#include <cstring>

#include "base/bypass.hpp"
#include "base/gather.hpp"
#include "base/simd.hpp"
#include "base/threads.hpp"

namespace weft::solve {
namespace {

constexpr auto kLine = static_cast<int64_t>(kCacheLine);

void copy_one_by_one(const Plane& to, const Plane& from, Span rows, int64_t lanes) {
  const bool along_rows =
      lanes == 1 || std::abs(to.row_step) + std::abs(from.row_step) < std::abs(to.lane_step) + std::abs(from.lane_step);
  const Plane target = along_rows ? to.flipped(rows.first) : to.from_row(rows.first);
  const Plane source = along_rows ? from.flipped(rows.first) : from.from_row(rows.first);
  const int64_t lines = along_rows ? lanes : rows.count, items = along_rows ? rows.count : lanes;
  const int64_t to_step = target.lane_step, from_step = source.lane_step;
  with_size(to.size, [&](auto size) {
    const bool is_run = to_step == static_cast<int64_t>(size) && from_step == to_step;
    for (int64_t line = 0; line < lines; line++) {
      char* next = target.at(line);
      const char* item = source.at(line);
      if (is_run) std::memcpy(next, item, items * size);
      for (int64_t k = 0; !is_run && k < items; k++) std::memcpy(next + k * to_step, item + k * from_step, size);
    }
  });
}

void copy_existing(const Plane& to, const Plane& from, Span rows, int64_t lanes) {
  const auto size = static_cast<int64_t>(to.size);
  const bool has_shuffles = lanes > 1 && (size == sizeof(uint32_t) || size == sizeof(uint64_t));
  const auto transpose = simd().loops.transpose;
  if (has_shuffles && to.lane_step == size && from.row_step == size) {
    transpose(to.at(rows.first), to.row_step, from.at(rows.first), from.lane_step, lanes, rows.count, to.size);
  } else if (has_shuffles && to.row_step == size && from.lane_step == size) {
    transpose(to.at(rows.first), to.lane_step, from.at(rows.first), from.row_step, rows.count, lanes, to.size);
  } else {
    copy_one_by_one(to, from, rows, lanes);
  }
}

void clear(const Plane& plane, Span rows, int64_t lanes) {
  for (int64_t row = rows.first; row < rows.end(); row++) {
    if (plane.has_adjacent_lanes(lanes)) {
      std::memset(plane.at(row), 0, lanes * plane.size);
    } else {
      for (int64_t lane = 0; lane < lanes; lane++) std::memset(plane.at(row, lane), 0, plane.size);
    }
  }
}

}  // namespace

void copy(const Plane& to, const Plane& from, Span rows, int64_t lanes) {
  const Span present = rows.within(from.rows);
  if (present.count == 0) return clear(to, rows, lanes);
  clear(to, {rows.first, present.first - rows.first}, lanes);
  copy_existing(to, from, present, lanes);
  clear(to, {present.end(), rows.end() - present.end()}, lanes);
}

Tiles::Tiles(int64_t count, int64_t items, size_t size)
    : size_(size),
      bytes_(saturating_product(divide_up(saturating_product(items, static_cast<int64_t>(size)), kLine), kLine)),
      buffer_(saturating_sum(saturating_product(count, bytes_), kLine), 1),
      first_(buffer_.as<char>() + -reinterpret_cast<uintptr_t>(buffer_.data()) % kCacheLine) {}

Plane Tiles::plane(int64_t k, Span rows, int64_t lanes) const {
  const auto size = static_cast<int64_t>(size_);
  return {.start = (*this)[k], .row_step = lanes * size, .lane_step = size, .rows = rows, .size = size_};
}

lane_rows Tiles::fetch(int64_t k, const Plane& from, Span rows, int64_t lanes) const {
  if (from.has_adjacent_lanes(lanes) && rows.within(from.rows).count == rows.count) return rows_from(from, rows.first);
  const Plane tile = plane(k, rows, lanes);
  copy(tile, from, rows, lanes);
  return rows_from(tile, rows.first);
}

}  // namespace weft::solve
