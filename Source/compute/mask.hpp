// A mask in its simplest form, and applying one to a matrix.
#pragma once

#include "storage/operand.hpp"

namespace weft {

class Mask {
 public:
  // No mask, which allows everything.
  Mask() = default;
  static Mask nothing() { return Mask().complemented(); }
  // The places where a matrix has entries.
  static Mask structure_of(Operand matrix) { return {std::move(matrix), true}; }
  // The places where it has true ones. A user type needs its `truth`.
  static Mask values_of(Operand matrix) { return {std::move(matrix), false}; }

  bool has_matrix() const { return matrix().type != nullptr; }
  bool allows_all() const { return !has_matrix() && !complement_; }
  bool allows_none() const { return !has_matrix() && complement_; }
  // It lists the places that it allows, so an operation can walk it.
  bool is_list() const { return has_matrix() && !complement_ && !matrix().dense(); }
  // It is a list, which is much quicker to walk than `other`.
  bool is_much_shorter_than(const Matrix& other) const;
  bool is_dense() const { return has_matrix() && matrix().dense(); }
  // It is the structure of `other`, or the complement of that, as their shared arrays show.
  bool is_structure_of(const Matrix& other) const;
  bool complement() const { return complement_; }
  bool structural() const { return structural_; }

  // Its matrix may be stored the other way round from those that it masks. Then only apply_mask can use it as it is.
  bool is_transposed() const { return source_.transposed; }
  const Operand& source() const { return source_; }
  const Matrix& matrix() const { return source_.matrix; }
  // The same mask with its matrix transposed if need be, so that is_transposed is false.
  Mask aligned() const;
  // The mask of the transposed result, in O(1).
  Mask flipped() const;
  Mask complemented() const&;
  Mask complemented() &&;
  // The mask with its aligned matrix, if it has one, rearranged.
  Mask rearranged(FunctionRef<Matrix(const Matrix&)> rearrange) const;
  // The mask for use after this call has ended.
  Mask detached() const;

  // These two are as its matrix is stored. The pattern is its true entries, before any complement, in a sparse form.
  Matrix pattern() const;
  weft_mask view() const;

 private:
  Mask(Operand source, bool structural);

  Operand source_;  // has no type if there is none
  bool structural_ = true, complement_ = false;
};

// A pattern, as a kernel's mask.
weft_mask structural_view(const Matrix& places);

// The entries that the mask allows.
Matrix apply_mask(Matrix matrix, const Mask& mask);
// The same, in whichever orientation moves least on the way to being stored by row.
Operand apply_mask(Operand operand, const Mask& mask);

}  // namespace weft
