// A banded product, a tile at a time: into its output, or as the right side of a solve.
#pragma once

#include "compute/solve/groups.hpp"
#include "compute/solve/lookahead.hpp"

namespace weft::solve {

// The kernel for groups along an axis, or null if there is no product.
std::unique_ptr<FieldKernel> product_kernel(const Equations& equations, Axis axis);

// One thread's reader of b, or of the product that stands for it.
class RightSide {
 public:
  static constexpr int64_t kMostPlanes = 2 * WIDEST_NARROW + 2;  // to look ahead in

  RightSide(const Equations& equations, const FieldKernel* kernel, Tiling tiling);

  void start(const Group& group);
  // Where there is no product, b may be any plane.
  void start(const Plane& b, int64_t lanes);
  // Each takes at most a tile's rows. The first may point into b.
  lane_rows fetch(Span rows);
  void copy_to(const Plane& to, Span rows);
  void add_planes(Lookahead& ahead) const;

 private:
  void multiply(lane_rows y, Span rows);

  const Equations& equations_;
  const FieldKernel* kernel_;
  Tiles vectors_, coefficients_;
  Group group_;
  Plane b_{};
  std::vector<lane_rows> diagonals_;
};

}  // namespace weft::solve
