// What an operation has computed, on its way to the output.
#pragma once

#include "storage/operand.hpp"

namespace weft {

struct Result {
  Operand t;              // `transposed` is relative to how the output is stored
  bool masked = false;    // T has no entry where the mask is false
  bool covers = false;    // T has an entry everywhere in the region that the mask is true
  bool in_place = false;  // there is no T: the values went straight into the output, under a lease

  static Result unmasked(Matrix t) { return {.t = {std::move(t)}}; }
  static Result already_masked(Matrix t) { return {.t = {std::move(t)}, .masked = true}; }
  static Result written_in_place() { return {.in_place = true}; }
};

}  // namespace weft
