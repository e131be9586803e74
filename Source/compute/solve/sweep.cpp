#include "compute/solve/sweep.hpp"

#include <cstring>

namespace weft::solve {
namespace {

int64_t reach_of(const Band& band, Sweep::Kind kind) {
  return band.upper + (kind == Sweep::Kind::pivoting ? band.lower : 0);
}

}  // namespace

int64_t Sweep::slots_of(const Band& band, Kind kind) {
  const int64_t sides = kind == Kind::with_spikes ? FIRST_SPIKE + band.lower + band.upper : 1;
  return reach_of(band, kind) + sides + (kind == Kind::pivoting ? 1 : 0);
}

FieldKernel Sweep::kernel_for(const Equations& equations, Kind kind) {
  const int variant = variant_of(equations.a);
  const int64_t work = saturating_product(work_of(equations, equations.a), equations.a.lower + 2);
  if (kind == Kind::pivoting) return {equations.field, Family::banded_pivot, "pivoting sweep", variant, work};
  if (kind == Kind::with_spikes) return {equations.field, Family::banded_sweep, "spikes", variant | WITH_SPIKES, work};
  return {equations.field, Family::banded_sweep, "sweep", variant, work};
}

Sweep::Sweep(const Equations& equations, const FieldKernel& kernel, Kind kind, Tiling tiling, int64_t most_rows)
    : field_(equations.field),
      band_(equations.a),
      kernel_(kernel),
      kind_(kind),
      tiling_(tiling),
      reach_(reach_of(band_, kind)),
      slot_bytes_(tiling.lanes * static_cast<int64_t>(field_.type->size)),
      pitch_(slots_of(band_, kind) * slot_bytes_),
      work_(1, band_.lower + most_rows + reach_, pitch_),
      tiles_(band_.terms(), tiling.items(), field_.type->size),
      held_(1, kind == Kind::pivoting ? band_.lower * band_.terms() : 0, slot_bytes_),
      ahead_(tiling.rows, band_.terms() + RightSide::kMostPlanes),
      failed_(tiling.lanes) {}

void Sweep::start(int64_t rows, int64_t lanes) {
  rows_ = rows;
  lanes_ = lanes;
  std::fill(failed_.begin(), failed_.end(), 0);
  std::memset(work_row(-band_.lower), 0, band_.lower * pitch_);
  std::memset(work_row(rows), 0, reach_ * pitch_);
  if (kind_ == Kind::pivoting) hold_identity();
}

void Sweep::hold_identity() {
  std::memset(held_[0], 0, band_.lower * band_.terms() * slot_bytes_);
  for (int64_t k = 0; k < band_.lower; k++) {
    repeat_item(held_[0] + (k * band_.terms() + k) * slot_bytes_, lanes_, field_.calls.one, field_.type->size);
  }
}

Plane Sweep::side(int64_t number) const {
  return {.start = work_[0] + (reach_ + number) * slot_bytes_,
          .row_step = pitch_,
          .lane_step = static_cast<int64_t>(field_.type->size),
          .rows = {-band_.lower, band_.lower + rows_ + reach_},
          .size = field_.type->size};
}

void Sweep::set_to_one(int64_t side_number, int64_t row) {
  repeat_item(side(side_number).at(row), lanes_, field_.calls.one, field_.type->size);
}

sweep_task Sweep::task(sweep_step step, Span rows) {
  return {.step = step,
          .first_row = rows.first,
          .rows = rows.count,
          .lanes = lanes_,
          .room = tiling_.lanes,
          .work = work_row(rows.first),
          .held = held_[0],
          .failed = failed_.data()};
}

bool Sweep::down(FunctionRef<Plane(int64_t)> band, RightSide& right_side) {
  Plane planes[2 * WIDEST_NARROW + 1];
  lane_rows given[std::size(planes) + 1];
  const int64_t terms = band_.terms(), lag = kind_ == Kind::pivoting ? band_.lower : 0;
  ahead_.start(rows_, lanes_, Lookahead::down);
  for (int64_t k = 0; k < terms; k++) ahead_.add(planes[k] = band(k));
  right_side.add_planes(ahead_);
  const Span all = {0, rows_ + lag};
  for (int64_t first = 0; first < all.count; first += tiling_.rows) {
    const Span rows = all.within({first, tiling_.rows});
    for (int64_t k = 0; k < terms; k++) given[k] = tiles_.fetch(k, planes[k], rows, lanes_);
    given[terms] = right_side.fetch(rows);
    sweep_task own = task(SWEEP_DOWN, {first - lag, rows.count});
    own.diagonals = given;
    own.ahead = ahead_.during(rows);
    kernel_.run(own);
    if (std::find(failed().begin(), failed().end(), 0) == failed().end()) return false;
  }
  return true;
}

void Sweep::up(const Plane* x) {
  const bool any_failed = std::find(failed().begin(), failed().end(), 1) != failed().end();
  const bool is_direct = x && x->has_adjacent_lanes(lanes_) && !any_failed;
  ahead_.start(rows_, lanes_, Lookahead::up);
  if (x) ahead_.add(*x);
  for (int64_t first = (rows_ - 1) / tiling_.rows * tiling_.rows; first >= 0; first -= tiling_.rows) {
    const Span rows = {first, std::min(tiling_.rows, rows_ - first)};
    const Plane solution = is_direct ? *x : tiles_.plane(0, rows, lanes_);
    sweep_task own = task(SWEEP_UP, rows);
    own.x = rows_from(solution, first);
    own.ahead = ahead_.during(rows);
    kernel_.run(own);
    if (!x || is_direct) continue;
    for (int64_t lane = 0; lane < lanes_;) {
      const int64_t end =
          any_failed ? std::find(failed().begin() + lane, failed().end(), 1) - failed().begin() : lanes_;
      if (end > lane) copy(x->from_lane(lane), solution.from_lane(lane), rows, end - lane);
      lane = end + 1;
    }
  }
}

}  // namespace weft::solve
