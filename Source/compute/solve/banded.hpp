// Batches of banded systems in strided arrays: x = inverse(A) * b, where b may first be multiplied by another band.
#pragma once

#include <optional>
#include <vector>

#include "algebra/field.hpp"

namespace weft::solve {

// A value for each row, of each right side, of each system. The steps are in bytes.
struct Strided {
  char* start = nullptr;
  int64_t row_step = 0, side_step = 0, system_step = 0;
};

struct Band {
  int64_t lower = 0, upper = 0;
  std::vector<Strided> diagonals;  // from the lowest, each from its first entry on; no side_step

  int64_t terms() const { return lower + upper + 1; }
  bool is_shared() const;  // by all the systems
};

// alpha * band * b + beta * x
struct Product {
  Band band;
  const void *alpha = nullptr, *beta = nullptr;  // null for one, and for zero
};

struct Equations {
  const Field& field;
  int64_t size = 0, sides = 0, systems = 0;
  Band a;                          // not for multiply_banded
  std::optional<Product> product;  // in place of b
  Strided b, x;                    // the same places, or apart

  int64_t vectors() const { return sides * systems; }
  bool is_in_place() const { return b.start == x.start; }
};

// A system with no pivot for a row, which is counted from 1.
struct Singular {
  int64_t system, row;
};

// Returns the singular systems in order. Their part of x is left as it was.
std::vector<Singular> solve_banded(const Equations& equations);
// x = the product
void multiply_banded(const Equations& equations);

}  // namespace weft::solve
