// The first half of a write-back: deleting the entries of C that must go, or that T may overwrite.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "output/write_back.hpp"

namespace weft {

class Eraser {
 public:
  Eraser(const Output& output, Known known);

  bool has_work() const { return where_true_ || where_false_; }
  // C's matrix without those entries. Walks all of it.
  Matrix erased(const Matrix& c) const;

  using Places = std::vector<std::pair<int64_t, int64_t>>;
  // The places to clear where T has no entry, if they can be found among at most `budget` candidates.
  std::optional<Places> places(const Matrix& t, int64_t budget) const;

 private:
  class Test;
  std::optional<Matrix> candidates(int64_t budget) const;

  const Output& output_;
  bool where_true_;   // the region's entries go where the mask is true
  bool where_false_;  // the scope's entries go where it is false
};

}  // namespace weft
