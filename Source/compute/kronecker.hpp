// The Kronecker product. Its dimensions must be within the limit.
#pragma once

#include "compute/binding.hpp"
#include "compute/stream.hpp"

namespace weft {

Matrix kronecker(Binding f, Matrix a, Matrix b);
// Its entries in the places that a sparse pattern lists.
Matrix kronecker_under_mask(Binding f, const Matrix& a, const Matrix& b, const Matrix& places);

// The same in two steps, for operands that have entries: its rows are laid out at once, and its entries on demand.
class Kronecker {
 public:
  // With `wide`, indices have 64 bits even if they need not.
  Kronecker(Binding f, Matrix a, Matrix b, bool wide = false);

  // It has no indices, and no values unless it is iso.
  const Matrix& shape() const { return c_; }
  Matrix compute() const;
  // Hands `consume` the product as a stream. `shape` is shape(), perhaps in the other sparse form.
  Matrix stream(const Matrix& shape, FunctionRef<Matrix(const Stream&)> consume) const;

 private:
  Binding f_;
  Matrix a_, b_, c_;
};

}  // namespace weft
