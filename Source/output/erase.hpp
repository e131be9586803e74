// The first half of a write-back: finding the entries of C that must go. It changes nothing.
#pragma once

#include <optional>

#include "compute/output_rule.hpp"
#include "output/write_back.hpp"

namespace weft {

// What stays is `survivors`, if that is there and else all of C, without the places that are `listed`.
struct Erasure {
  std::optional<Matrix> survivors;  // made by a walk over all of C. It may also lack entries that T will overwrite.
  Matrix listed;                    // a sparse pattern, found without such a walk. It may name places that are empty.

  bool is_empty() const { return !survivors && listed.entries == 0; }
};

// T has been masked.
Erasure find_erasure(const Output& output, const OutputRule& rule, const Matrix& t);

}  // namespace weft
