// User types and operators, each written once and available both as a function and as its C text.
#pragma once

#include <vector>

#include "model/value.hpp"

namespace model {

enum class Role { kUnary, kBinary, kOrder, kMonoid, kTerminalMonoid, kIndexUnary, kIndexBinary };

struct UserFunction {
  Role role;
  Type z, x, y;  // an index-binary function's theta is an int16_t
  const char* name;
  void (*function)();
  const char* text;
};

const std::vector<UserFunction>& user_functions();
const char* user_type_name(Type type);
const char* user_type_text(Type type);

long calls_with_result_on_an_input();

// While this lives, `successes` calls of those functions succeed, and the next throws.
class ThrowingOperators {
 public:
  explicit ThrowingOperators(long successes);
  ~ThrowingOperators();
  ThrowingOperators(const ThrowingOperators&) = delete;
  ThrowingOperators& operator=(const ThrowingOperators&) = delete;

  bool struck() const;
};

}  // namespace model
