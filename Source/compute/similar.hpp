// For each row of A, the rows of B that are most like it.
#pragma once

#include "compute/multiply/top.hpp"

namespace weft {

enum class Similarity { cosine, jaccard };

struct Comparison {
  Similarity measure;
  const Type* type;  // fp32 or fp64
  Operand a;
  std::optional<Operand> b;  // without it, each row is compared with A's other rows
  Mask mask;
  Top top;
};

Matrix similar_rows(Comparison comparison);

}  // namespace weft
