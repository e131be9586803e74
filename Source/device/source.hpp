// The text of a device's kernels: the dialect, users' definitions, the same macro header as on the CPU, and a template.
#pragma once

#include "device/backend.hpp"
#include "jit/key.hpp"

namespace weft::device {

// A group's memory holds many values, so larger types stay on the CPU.
constexpr size_t kLargestType = 64;
constexpr uint32_t kTileItems = 8, kBins = 33;

// What selects a device's kernels, as a Spec does the CPU's. The family names the template. Forms play no part.
struct Formula {
  Family family;
  const Type *a = nullptr, *b = nullptr, *c = nullptr;  // no c: only a pattern is computed
  const Operator* op = nullptr;
  bool swap_operands = false, swap_indices = false;
  const Monoid* monoid = nullptr;
  bool takes_constants = false;  // the operator meets a constant where an entry is missing
  const Field* field = nullptr;  // in place of an operator, for a solve
  const char* file = nullptr;    // in place of the family's, for a template that has no values
};

constexpr Formula kPatternKernels = {.file = "pattern"}, kPlanningKernels = {.file = "planning"},
                  kLongRowKernels = {.file = "long_rows"};

// The sizes that a template is built for, which its launches must agree with.
struct Geometry {
  uint32_t group;       // threads
  uint32_t path_items;  // the steps of a merge path that each takes
  uint32_t table_bits;  // a group's hash tables have 2^bits slots in all
};

// Throws Decline if a device cannot evaluate the formula.
jit::Recipe recipe_of(const Formula& formula);
Geometry geometry_of(const jit::Recipe& recipe, uint32_t largest_group);
Source source_of(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry, bool cuda);

}  // namespace weft::device
