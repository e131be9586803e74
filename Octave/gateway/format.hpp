// How a matrix is stored, as in "sparse/bitmap by row".
#pragma once

#include <optional>

#include "matrix.hpp"

namespace gateway {

struct Format {
  int orientation = GxB_NO_FORMAT;
  int sparsity = 0;  // the forms allowed, or 0 to leave them

  static std::optional<Format> parse(const string& text);
  bool is_given() const { return orientation != GxB_NO_FORMAT || sparsity != 0; }
  void apply_to(Matrix& A) const;
};

const char* orientation_name(int orientation);
const char* form_name(int form);

}  // namespace gateway
