// Operations on the entries that two matrices of one shape have in the same places.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"
#include "storage/plan.hpp"

namespace weft {

// op(A, B) where both have an entry. `spare` is as for apply.
Matrix intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Buffer& spare = {});

// What stands in for a missing entry of A, and of B.
struct Fills {
  Scalar a, b;
};

// op(A, B) where both have an entry. An entry with no partner meets the other's fill, or without fills is just cast.
// Every result goes straight to `type`.
Matrix unite(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills = nullptr, const Buffer& spare = {});

// C<mask> = op(C, B) on a dense C, in place. Where C has no entry, or without an operator, B's entry is cast.
class DenseUpdate {
 public:
  // Everything that can fail happens here, and changes none of C's entries.
  DenseUpdate(Matrix& c, std::optional<Binding> f, const Matrix& b, const Mask& mask);
  void run();

 private:
  Matrix& c_;
  Plan plan_;
  std::optional<Launch> launch_;
};

}  // namespace weft
