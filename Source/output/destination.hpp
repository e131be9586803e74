// The objects of a call, C<mask> = accum(C, f(a, b)), as the user has named them: checked, but not yet read.
#pragma once

#include "compute/binding.hpp"
#include "compute/mask.hpp"
#include "compute/output_rule.hpp"
#include "storage/object.hpp"

namespace weft {

// A matrix, which with `transposed` stands for its transpose; or else a scalar, which may be null.
struct Argument {
  const Object* object = nullptr;
  bool transposed = false;
  Scalar scalar = {};

  // Whether it is stored the other way round from a result that is stored by row, or by column.
  bool is_turned(bool by_column) const { return (object->by_column() != transposed) != by_column; }
  // Takes hold of its current version, for such a result.
  Operand operand(bool by_column) const;
};

struct Destination {
  Object& c;
  const Object* mask = nullptr;
  const Operator* accum = nullptr;
  bool replace = false, complement = false, structural = false;
  bool mask_transposed = false;  // it is a vector that stands for a row

  // Whether C is simply replaced by the result.
  bool is_plain() const { return !mask && !accum && !complement; }
  // For C's stored orientation.
  Mask take_mask() const;
  // As far as can be told without reading the mask.
  OutputRule rule() const;
};

}  // namespace weft
