// The ways to multiply, among which multiply.cpp chooses. Operands are stored by row and are not empty.
#pragma once

#include <algorithm>

#include "compute/multiply/multiply.hpp"
#include "kernels/plans.h"
#include "storage/plan.hpp"

namespace weft {

// Whether each thread may have a workspace with so many columns. Past a few million in all, the work must earn them.
inline bool affords_columns(int64_t columns, int64_t work) {
  constexpr int64_t kCheapColumns = int64_t{1} << 23;
  return columns <= std::max(kCheapColumns, work) / threads_for(work);
}

// What all methods need to know about the algebra.
struct Problem {
  Ring ring;
  std::optional<Value> product;  // if it is the same for every pair of entries
  bool iso = false;              // and so is every sum of them: only the pattern needs computing
  const Observer* observer = nullptr;

  const Type* type() const { return ring.add->op->z; }
  // Gives a result its one value, if it has one.
  Matrix prepared(Matrix c) const;
  Spec spec(Family family, const char* method, const Matrix& a, const Matrix& b, const Matrix& c, const weft_mask& mask,
            int64_t work) const;
};

// How many products each stored row of a sparse A takes, as running totals.
class Flops {
 public:
  Flops(const Matrix& a, const Matrix& b);
  explicit Flops(int64_t of_one_row) : ends_{0, of_one_row} {}
  const int64_t* before() const { return totals_ ? totals_.as<int64_t>() : ends_; }
  int64_t total() const { return ends_[1]; }

 private:
  Buffer totals_;
  int64_t ends_[2] = {};
};

// rows.cpp: sparse times sparse. With `one_row`, A's rows are pieces of one row, and all take the mask's row 0.
Matrix multiply_rows(const Problem& problem, const Matrix& a, const Matrix& b, const Mask& mask, const Flops& flops,
                     bool one_row = false);

// masked.cpp: under a mask's pattern. The first takes sparse operands, and gives up if the work would pass `limit`.
std::optional<Matrix> multiply_masked(const Problem& problem, const Matrix& a, Matrix b, const Matrix& mask,
                                      int64_t limit);
Matrix multiply_dot(const Problem& problem, const Matrix& a, Matrix b_transposed, const Matrix& mask,
                    bool may_split = true);

// dense.cpp: results with few holes. The first applies the mask if it is dense.
Matrix multiply_push(const Problem& problem, Matrix a, const Matrix& b, const Mask& mask, int64_t flops);
Matrix multiply_dense(const Problem& problem, Matrix a, const Matrix& b);

// push.cpp and pull.cpp: U is one row.
Product vector_times_matrix(const Problem& problem, Matrix u, const Matrix& b, const Mask& mask);
Product vector_times_transpose(const Problem& problem, Matrix u, const Matrix& b, const Mask& mask, Matrix* sink);

// Where slice `piece` of `pieces` starts in [0, length), when more than `most` slices would not pay.
inline int64_t coarse_start(int64_t length, int64_t piece, int64_t pieces, int64_t most) {
  most = std::clamp<int64_t>(most, 1, pieces);
  return piece_start(length, most, piece * most / pieces);
}

// The inner loops for this CPU.
primitives best_primitives();

}  // namespace weft
