// The predefined semirings, by the names that --semiring takes.
#pragma once

#include <string_view>

#include "library.hpp"

// Each of `words` has a blank on both sides.
inline bool is_among(const std::string& word, std::string_view words) {
  return words.find(" " + word + " ") != words.npos;
}

// A semiring's name: "min_plus" adds with MIN and multiplies with PLUS.
struct Operators {
  std::string add, multiply;

  explicit Operators(std::string name);

  // Null if there is none on that type.
  GrB_Semiring on(GrB_Type type) const;
};

// With no type, it need only exist on some type.
void require_semiring(const std::string& name, GrB_Type type);
GrB_Type result_type(GrB_Semiring semiring);
