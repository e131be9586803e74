#pragma once

#include "compute/binding.hpp"

namespace weft {

// The Kronecker product. Its dimensions must be within the limit.
Matrix kronecker(Binding f, Matrix a, Matrix b);

}  // namespace weft
