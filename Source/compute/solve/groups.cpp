#include "compute/solve/groups.hpp"

namespace weft::solve {
namespace {

constexpr int64_t kWideBytes = 4096;     // of a row of lanes: a page
constexpr int64_t kTileBytes = 4096;     // so that one for each diagonal fits in the first cache
constexpr int64_t kKeptBytes = 1 << 20;  // between the sweeps
constexpr int64_t kFewestLanes = 4, kFewestRows = 8;

int64_t lane_step(const Strided& values, Axis axis) {
  return axis == Axis::systems ? values.system_step : values.side_step;
}

Plane plane_of(const Strided& values, Span rows, const Group& group, size_t size) {
  return {
      .start = rows.count ? values.start + group.system * values.system_step + group.side * values.side_step : nullptr,
      .row_step = values.row_step,
      .lane_step = lane_step(values, group.axis),
      .rows = rows,
      .size = size};
}

}  // namespace

bool Band::is_shared() const {
  return std::all_of(diagonals.begin(), diagonals.end(), [](const Strided& values) { return values.system_step == 0; });
}

Tiling narrow_tiling(size_t value_size) {
  const auto size = static_cast<int64_t>(value_size);
  const int64_t lanes = std::max(STRIP_BYTES / size, kFewestLanes);
  return {.lanes = lanes, .rows = std::max<int64_t>(kTileBytes / size / lanes, kFewestRows)};
}

Tiling choose_tiling(const Equations& equations, Axis axis, int64_t lanes, int64_t kept, int threads) {
  const auto size = static_cast<int64_t>(equations.field.type->size);
  const int64_t narrow = narrow_tiling(size).lanes, tile = kTileBytes / size;
  const bool is_interleaved = std::abs(lane_step(equations.x, axis)) < std::abs(equations.x.row_step);
  const int64_t wanted = is_interleaved ? std::min(kWideBytes / size, kKeptBytes / size / kept) : tile / equations.size;
  const int64_t width =
      std::min(lanes, std::max(narrow, std::min(wanted, divide_up(lanes, threads)) / narrow * narrow));
  return {.lanes = width, .rows = std::max<int64_t>(tile / width, kFewestRows)};
}

Axis better_axis(const Equations& equations) {
  const auto size = static_cast<int64_t>(equations.field.type->size);
  const bool both_fill = std::min(equations.sides, equations.systems) * size >= STRIP_BYTES;
  const bool by_sides = both_fill ? std::abs(equations.x.side_step) < std::abs(equations.x.system_step)
                                  : equations.sides >= equations.systems;
  return by_sides ? Axis::sides : Axis::systems;
}

Groups::Groups(Axis axis, Span systems, int64_t sides, int64_t width)
    : axis_(axis),
      systems_(systems),
      sides_(sides),
      width_(width),
      pieces_(divide_up(axis == Axis::systems ? systems.count : sides, width)) {}

Group Groups::operator[](int64_t k) const {
  const int64_t first = k % pieces_ * width_, other = k / pieces_;
  if (axis_ == Axis::systems) {
    return {.axis = axis_,
            .system = systems_.first + first,
            .side = other,
            .lanes = std::min(width_, systems_.count - first)};
  }
  return {.axis = axis_, .system = systems_.first + other, .side = first, .lanes = std::min(width_, sides_ - first)};
}

Plane plane_of(const Equations& equations, const Strided& vectors, const Group& group) {
  return plane_of(vectors, {0, equations.size}, group, equations.field.type->size);
}

Plane plane_of(const Equations& equations, const Band& band, int64_t k, const Group& group) {
  const Span all = {0, equations.size};
  return plane_of(band.diagonals[k], all.within({band.lower - k, equations.size}), group, equations.field.type->size);
}

Copied::Copied(const Equations& equations, const std::optional<Strided>& original)
    : buffer(equations.size * equations.vectors(), equations.field.type->size) {
  const auto size = static_cast<int64_t>(equations.field.type->size);
  const Axis axis = better_axis(equations);
  const int64_t lanes = axis == Axis::sides ? equations.sides : equations.systems;
  const bool is_interleaved = lanes > 1 && std::abs(lane_step(equations.x, axis)) < std::abs(equations.x.row_step);
  const int64_t across = is_interleaved ? size : equations.size * size, beyond = lanes * equations.size * size;
  values = {.start = buffer.as<char>(),
            .row_step = is_interleaved ? lanes * size : size,
            .side_step = axis == Axis::sides ? across : beyond,
            .system_step = axis == Axis::sides ? beyond : across};
  if (!original) return;
  const Groups groups(axis, {0, equations.systems}, equations.sides, std::max<int64_t>(kWideBytes / size, 1));
  const auto copy_groups = [&](int64_t first, int64_t last) {
    for (int64_t k = first; k < last; k++) {
      const Group group = groups[k];
      copy(plane_of(equations, values, group), plane_of(equations, *original, group), {0, equations.size}, group.lanes);
    }
  };
  parallel_ranges(groups.count(), copy_groups, equations.size * groups[0].lanes);
}

int variant_of(const Band& band) {
  return is_narrow(band) ? static_cast<int>(band.lower | band.upper << BANDWIDTH_BITS) : ANY_BANDWIDTHS;
}

int64_t work_of(const Equations& equations, const Band& band) {
  return saturating_product(saturating_product(equations.size, equations.vectors()), band.terms());
}

FieldKernel::FieldKernel(const Field& field, Family family, const char* method, int variant, int64_t work)
    : launch({.family = family, .method = method, .variant = variant, .field = &field, .work = work}) {}

}  // namespace weft::solve
