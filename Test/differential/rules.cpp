#include "differential/rules.hpp"

namespace differential {
const std::vector<Rule>& rules() {
  static const std::vector<Rule> all = {};
  return all;
}
}  // namespace differential
