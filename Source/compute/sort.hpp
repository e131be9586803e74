#pragma once

#include "compute/binding.hpp"

namespace weft {

// Each row's entries in order, moved to its first columns: their values, and the columns that they came from.
struct Sorted {
  Matrix values, columns;
};

// `before` compares two values of one type. Ties keep their order.
Sorted sort(const Operator& before, const Matrix& a);

}  // namespace weft
