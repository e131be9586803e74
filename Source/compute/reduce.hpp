// Summing a matrix's entries with a monoid.
#pragma once

#include "compute/binding.hpp"

namespace weft {

// The sum of all entries in the monoid's type, or nothing if there are none.
std::optional<Value> reduce(const Monoid& add, const Matrix& a);

}  // namespace weft
