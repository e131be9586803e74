// A mask in its simplest form, and applying one to a matrix.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

class Mask {
 public:
  // No mask, which allows everything; or its complement.
  explicit Mask(bool complement = false) : complement_(complement) {}
  // A valued mask of a user type needs that type's `truth`.
  Mask(Matrix matrix, bool structural, bool complement);

  bool has_matrix() const { return matrix_.type != nullptr; }
  bool allows_all() const { return !has_matrix() && !complement_; }
  bool allows_none() const { return !has_matrix() && complement_; }
  // It lists the places that it allows, so an operation can walk it.
  bool is_list() const { return has_matrix() && !complement_ && !matrix_.dense(); }
  bool is_dense() const { return has_matrix() && matrix_.dense(); }
  // It allows just the places where the matrix has entries, as their shared arrays show.
  bool is_pattern_of(const Matrix& other) const;
  bool complement() const { return complement_; }
  bool structural() const { return structural_; }
  const Matrix& matrix() const { return matrix_; }

  // Its true entries, before any complement, in a sparse form. The values mean nothing.
  Matrix pattern() const;
  Mask complemented() const;
  // The mask with its matrix, if it has one, rearranged.
  Mask moved(FunctionRef<Matrix(const Matrix&)> rearrange) const;
  Mask transposed() const;
  weft_mask view() const;

 private:
  Matrix matrix_;  // has no type if there is none
  bool structural_ = true, complement_ = false;
};

// The entries that the mask allows.
Matrix apply_mask(Matrix matrix, const Mask& mask);
// Does so if that is much quicker than an operation on the whole matrix, and says whether it did.
bool apply_mask_early(Matrix& matrix, const Mask& mask);

}  // namespace weft
