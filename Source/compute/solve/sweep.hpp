// One thread's elimination of a group of narrow systems: down through their rows into a work array, and back up.
#pragma once

#include <span>

#include "base/function_ref.hpp"
#include "compute/solve/product.hpp"

namespace weft::solve {

class Sweep {
 public:
  enum class Kind { plain, with_spikes, pivoting };

  // The values that a lane keeps for each row.
  static int64_t slots_of(const Band& band, Kind kind);
  static FieldKernel kernel_for(const Equations& equations, Kind kind);

  // For up to `most_rows` rows.
  Sweep(const Equations& equations, const FieldKernel& kernel, Kind kind, Tiling tiling, int64_t most_rows);

  // Begins a group. No lane has failed, and the unknowns just outside its rows are zero.
  void start(int64_t rows, int64_t lanes);
  // One right side in the work array, with those outside rows. After `up` it holds the solution.
  Plane side(int64_t number) const;
  void set_to_one(int64_t side_number, int64_t row);
  std::span<int32_t> failed() { return {failed_.data(), static_cast<size_t>(lanes_)}; }

  // Stops, and returns false, once every lane has failed.
  bool down(FunctionRef<Plane(int64_t diagonal)> band, RightSide& right_side);
  // The lanes that have not failed go to x, if it is given.
  void up(const Plane* x);

 private:
  char* work_row(int64_t row) const { return work_[0] + (row + band_.lower) * pitch_; }
  sweep_task task(sweep_step step, Span rows);
  void hold_identity();

  const Field& field_;
  const Band& band_;
  const FieldKernel& kernel_;
  Kind kind_;
  Tiling tiling_;
  int64_t reach_;  // the off-diagonals of U
  int64_t slot_bytes_, pitch_;
  Tiles work_, tiles_, held_;
  Lookahead ahead_;
  std::vector<int32_t> failed_;
  int64_t rows_ = 0, lanes_ = 0;
};

}  // namespace weft::solve
