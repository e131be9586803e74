// The ways to multiply, among which choose.cpp chooses. Operands are stored by row and are not empty, and a mask is
// aligned. A method that takes a Mask says in its result whether it has applied it.
#pragma once

#include <algorithm>

#include "compute/multiply/multiply.hpp"
#include "kernels/arguments.h"
#include "storage/schedule.hpp"

namespace weft {

// What all methods need to know about the semiring on these operands.
struct ProductAlgebra {
  ProductAlgebra(BoundSemiring of, const Matrix& a, const Matrix& b);

  BoundSemiring semiring;
  std::optional<Value> product;  // if it is the same for every pair of entries
  bool iso;                      // and so is every sum of them: only the pattern needs computing
  const Observer* observer = nullptr;

  const Type* type() const { return semiring.type(); }
  // Gives a result its one value, if it has one.
  Matrix prepared(Matrix c) const;
  Spec spec(Family family, const char* method, const Matrix& a, const Matrix& b, const Matrix& c, const weft_mask& mask,
            int64_t work) const;
};

// facts.cpp
MultiplyFacts facts_of(const Multiplication& product, const ProductAlgebra& algebra);
// The result, if an operand is empty or every sum is the same.
std::optional<Result> multiply_without_kernel(const Multiplication& product, const ProductAlgebra& algebra);

// ---- The methods ----

// rows.cpp: its kernels apply `mask`. If the products prove too many for the call's own mask, it turns to that.
Result multiply_by_rows(const ProductAlgebra& algebra, Matrix a, const Matrix& b, const Mask& mask,
                        const Mask& call_mask);
// masked.cpp: in the places that a sparse pattern lists. The first takes sparse operands.
Matrix multiply_masked(const ProductAlgebra& algebra, const Matrix& a, Matrix b, const Matrix& places);
Matrix multiply_dot(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b_transposed, const Matrix& places);
// sampled.cpp: the same as multiply_dot, for the full operands that the first function accepts.
bool can_sample(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b_transposed);
Matrix multiply_sampled(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b_transposed,
                        const Matrix& places);
// pull.cpp: U is one row.
Result multiply_pull(const ProductAlgebra& algebra, Matrix u, const Matrix& b_transposed, const Mask& mask,
                     Matrix* sink);
// sliced.cpp: the same, with no mask.
Result multiply_sliced(const ProductAlgebra& algebra, const Matrix& u, const Matrix& b_transposed, const Slices& slices,
                       Matrix* sink);
// group.cpp: A has few rows, and B is sparse.
Result multiply_group(const ProductAlgebra& algebra, Matrix a, const Matrix& b_transposed, const Mask& mask);
// dense.cpp
Result multiply_dense(const ProductAlgebra& algebra, Matrix a, const Matrix& b, const Mask& mask);
// structured.cpp: products that need no sums. The first takes its operands either way round; the second is for a full
// row times a sparse matrix.
Result multiply_diagonal(const ProductAlgebra& algebra, Multiplication product);
Result count_products(const ProductAlgebra& algebra, const Operand& b_transposed);

// ---- What they share ----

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

// rows.cpp: sparse times sparse, into a sparse result.
enum class RowsOfA { separate, pieces_of_one };  // pieces all take the mask's row 0
Matrix multiply_rows(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b, const Mask& mask,
                     const Flops& flops, RowsOfA rows = RowsOfA::separate);
// dense.cpp: the same into a bitmap. It applies the mask if that is dense.
Result multiply_push(const ProductAlgebra& algebra, Matrix a, const Matrix& b, const Mask& mask, int64_t flops);
// vector.cpp: either of those for one row, shared among threads.
Result vector_times_matrix(const ProductAlgebra& algebra, Matrix u, const Matrix& b, const Mask& mask);
// The same for an A with far fewer rows than there are threads. It does not apply a mask.
Result few_rows_times_matrix(const ProductAlgebra& algebra, Matrix a, const Matrix& b, int threads);
// structured.cpp: the sums of 1, 2, ... copies of the one product, added one at a time.
Buffer running_sums(const ProductAlgebra& algebra, const Value& product, int64_t count);

// pull.cpp: moves the cells of a dense row, one for each stored row of B, to the numbers of those rows.
Matrix at_stored_rows(Matrix cells, const Matrix& b);

inline Result masked_if_dense(Matrix t, const Mask& mask) { return {.t = {std::move(t)}, .masked = mask.is_dense()}; }

// Where slice `piece` of `pieces` starts in [0, length), when more than `most` slices would not pay.
inline int64_t coarse_start(int64_t length, int64_t piece, int64_t pieces, int64_t most) {
  most = std::clamp<int64_t>(most, 1, pieces);
  return piece_start(length, most, piece * most / pieces);
}

// The inner loops for this CPU.
primitives best_primitives();

}  // namespace weft
