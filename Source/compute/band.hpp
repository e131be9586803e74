// Selecting by position with a built-in operator. In each row those keep one run of columns, which is found by
// searching instead of by testing every entry.
#pragma once

#include <optional>

#include "compute/binding.hpp"

namespace weft {

// The places (i, j) with top <= i < bottom, left <= j < right and lowest <= j - i <= highest, as the matrix is stored.
struct Band {
  int64_t top, bottom, left, right, lowest, highest;
};

// The places of A that an operator keeps, if they are a band.
std::optional<Band> band_of(Binding f, Scalar scalar, const Matrix& a);
// The diagonal, as the matrix is stored, if the operator keeps all but that.
std::optional<int64_t> dropped_diagonal(Binding f, Scalar scalar);
bool is_worth_cutting(const Matrix& a, const Band& band);
Matrix cut_band(const Matrix& a, const Band& band);

}  // namespace weft
