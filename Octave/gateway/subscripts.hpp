// The host's rules for A(...), A(...) = X and A(...) = [].
#pragma once

#include <span>

#include "value.hpp"

namespace gateway {

// None, one or two.
using Subscripts = std::span<const Value>;

// From element k of the struct array that the host passes to subsref and subsasgn.
Subscripts subscripts_in(const Value& steps, size_t k);

bool is_mask_for(const Value& subscript, Shape shape);

Matrix read_at(const Matrix& A, Subscripts subscripts);

// An assignment that has been checked against a matrix, and so can fail only for a lack of memory.
struct Assignment {
  Object::Write write;
  bool is_small = false;  // it needs little memory, unless the matrix has to be copied
  bool stores_no_zero = false;
};
Assignment plan_assignment(const Matrix& C, Subscripts subscripts, const Value& X);

}  // namespace gateway
