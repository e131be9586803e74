// The best few entries of each row of a product, which is never stored.
#pragma once

#include "compute/best.hpp"
#include "compute/multiply/multiply.hpp"
#include "storage/index_list.hpp"

namespace weft {

struct Top {
  Ranking ranking;
  // Is told the share of the work that is done, now and then, on the calling thread. It may throw.
  std::optional<FunctionRef<void(double)>> progress;
};

struct TopProduct {
  BoundSemiring semiring;  // whose sums are real numbers
  Operand a, b;
  Mask mask;  // applies before the choice
  Top top;
  bool skips_diagonal = false;
  // May change the values of row i before the choice. Their columns count along `used`, which lists B's.
  using Rescore = FunctionRef<void(int64_t i, Candidates row, const IndexList& used)>;
  const Rescore* rescore = nullptr;
};

Matrix multiply_top(TopProduct product);

}  // namespace weft
