// The text of a compute shader: a macro header that is written from the key, and a template of kernels/shaders.
#pragma once

#include "device/source.hpp"

namespace weft::device {

// Throws Decline for a type or an operator that the shaders lack.
Source shader_source(const Formula& formula, const jit::Recipe& recipe, const Geometry& geometry);

}  // namespace weft::device
