// The text of the kernels in kernels/device: the dialect, users' definitions, the same macro header as on the CPU, and
// a template. CUDA C++ and OpenCL C both take it.
#pragma once

#include "device/source.hpp"

namespace weft::device {

struct Dialect {
  const char* macro;             // which selects its part of dialect.h and group.h
  bool overloads_math = false;   // sqrt serves for floats too, and there is no sqrtf
  bool marks_functions = false;  // with __device__
  bool has_atomic_sums = false;  // of 64 bits and of doubles too
};
constexpr Dialect kCudaDialect = {.macro = "WEFT_CUDA", .marks_functions = true, .has_atomic_sums = true};
constexpr Dialect kOpenclDialect = {.macro = "WEFT_OPENCL", .overloads_math = true};

Source source_in(const Dialect& dialect, const Capabilities& device, const Formula& formula, const jit::Recipe& recipe,
                 const Geometry& geometry);

}  // namespace weft::device
