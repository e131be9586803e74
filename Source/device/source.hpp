// What selects a device's kernels, and whether a device can run them. Each back end writes their text, from the same
// key.
#pragma once

#include <string>

#include "jit/key.hpp"

namespace weft::device {

// Thrown when a device cannot do an operation, which the host then does.
struct Decline {
  const char* why;        // one word, for the trace
  std::string detail;     // of a failure, for the error log
  bool is_fatal = false;  // the device can do nothing more
};

// Why, when a driver has run out of memory in anything but Backend::allocate. That may pass once memory is freed.
constexpr char kDriverIsFull[] = "driver-out-of-memory";

struct Capabilities {
  uint32_t largest_group = 0;
  bool has_fp64 = true, has_int64 = true;
  // It has only the few templates of kernels/shaders, and each launch sees at most so many bytes of an array.
  bool runs_shaders = false;
  size_t largest_span = 0;
};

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

// A template with its macro header, ready to compile.
struct Source {
  Source(std::string kernel_name, std::string code);

  std::string name, text;
  uint64_t version;  // a hash of the text
};

// Throws Decline if the device cannot evaluate the formula.
jit::Recipe recipe_of(const Formula& formula, const Capabilities& device);
Geometry geometry_of(const jit::Recipe& recipe, const Capabilities& device);

}  // namespace weft::device
