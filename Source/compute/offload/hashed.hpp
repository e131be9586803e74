// Sparse times sparse on a device, row by row: first the length of each row of the result, and then its entries.
#pragma once

#include "compute/offload/grid.hpp"

namespace weft::offload {

class HashedProduct {
 public:
  // Counts the entries of A * B, which are both compressed.
  HashedProduct(Session& session, const Grid& a, const Grid& b);

  // The result with its offsets, and with room for its indices.
  const Grid& shape() const { return shape_; }
  // Fills in the indices and values of that. `kernels` are those of multiply_rows.cl, and given.x starts each sum.
  void compute(const Kernels& kernels, const Constants& given, const Grid& c) const;

 private:
  // See weft_part_rows.
  struct Parted {
    Block sizes, long_work;
  };
  Parted part_rows(const Grid& c, const Kernels& kernels, const Block& most) const;
  bool list_long_rows(const Grid& c, const Bins& by_work, const Block& lengths) const;
  void compute_long_rows(const Kernels& kernels, const Constants& given, const Grid& c, const Bins& bins) const;

  Session& session_;
  const Grid &a_, &b_;
  Block before_;  // the products before each of A's slots
  Grid shape_;
  int64_t products_ = 0;
};

}  // namespace weft::offload
