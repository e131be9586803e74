// A chain of element-wise calls as one loop body. It goes into the map template, where it computes what would have been
// loaded from A. Arrays and scalars are run-time arguments, so a chain's kernel depends only on its operators and
// types.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "algebra/algebra.hpp"

namespace weft::jit {

class UserText;

struct Chain {
  enum class Kind : uint8_t {
    array,
    scalar,
    apply,  // op(first input, second input); with no operator, the first input
    choose  // the first input where the third is true, else the second
  };

  struct Step {
    Kind kind;
    const Type* type;  // what the value is cast to
    const Operator* op = nullptr;
    std::array<int, 3> inputs = {-1, -1, -1};  // earlier steps, or -1 for one that is not read
    bool stored = false;

    bool operator==(const Step&) const = default;
  };

  std::vector<Step> steps;  // the last is the result

  // The CHAIN_ words of kernels/vocabulary.h. The definitions that they call are added to `user`.
  std::string text(UserText& user) const;
};

}  // namespace weft::jit
