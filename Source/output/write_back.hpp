// How every operation's result reaches its output, by the rule in compute/output_rule.hpp. A write-back first finds
// what must be erased, and then commits that and T together, so one that fails has changed nothing.
#pragma once

#include "compute/mask.hpp"
#include "compute/result.hpp"
#include "storage/object.hpp"
#include "storage/region.hpp"

namespace weft {

// Matrices and regions here are in C's stored orientation.
struct Output {
  Object& c;
  Mask mask;
  const Operator* accum = nullptr;
  bool swaps_accum = false;  // T is its first input, and C its second
  bool replace = false;
  bool on_device = false;          // the call may use one
  const Region* region = nullptr;  // null: all of C. T has no entry outside it.
  const Region* scope = nullptr;   // null: all of C. It includes the region.
};

// It uses up both.
void write_back(Output&& output, Result&& result);

}  // namespace weft
