// A value in a chain of calls whose results all have one pattern, which is known at once: only the values wait.
//
// Nodes form a graph that points back in time. A node never changes but to be computed, which cuts it loose from its
// operands. Locks are taken from newer nodes to older ones, and never on a computed node.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "compute/multiply/multiply.hpp"
#include "jit/chain.hpp"
#include "lazy/result.hpp"

namespace weft::lazy {

class Node;
using NodePtr = std::shared_ptr<Node>;

// For deciding whether a node's array may be overwritten. use_count() alone is a relaxed load, so on a weakly ordered
// CPU the writes could overtake the reads of a thread that has just let go of the node.
inline int64_t count_holders(const NodePtr& node) {
  const int64_t holders = node.use_count();
  std::atomic_thread_fence(std::memory_order_acquire);
  return holders;
}

// The full row U times the transpose of B: a matrix-vector product.
struct Pull {
  BoundSemiring semiring;
  Matrix u, b;
  Matrix sums;                           // what it is added to; has no type if there is nothing
  int64_t row_bound;                     // no row of B is longer
  std::shared_ptr<const Slices> slices;  // B's, if it is to use them

  // `sums`, made ready to be written to.
  Matrix& own_sums();
};

// A step that has yet to be run for a node, and the call that it came from.
struct Ancestor {
  uint64_t serial, call;
  auto operator<=>(const Ancestor&) const = default;
};

class Node final : public Pending, public std::enable_shared_from_this<Node> {
 public:
  using Kind = jit::Chain::Kind;
  using Operands = std::array<NodePtr, 3>;

  // An array, or if it is iso a scalar.
  explicit Node(Matrix value);
  // `shape` has the result's pattern and type. Some operand is an array, and one that is not read is null.
  Node(Matrix shape, Kind kind, const Operator* op, Operands operands, uint64_t call);
  Node(Matrix shape, Pull pull);

  const Matrix& shape() const { return shape_; }
  bool is_scalar() const { return shape_.iso; }

  // As they were when it was made, in ascending order, ending with itself.
  const std::vector<Ancestor>& ancestors() const { return ancestors_; }

  Matrix compute() override;
  int64_t entries() const override { return shape_.entries; }
  void add_to(Holdings& holdings) override;
  std::optional<Value> sum(const Monoid& add) override;
  std::optional<Matrix> select(Binding f, Scalar scalar) override;

 private:
  friend class Fusion;

  // One call at a time, with the kernels that each would have had anyway.
  const Matrix& compute_alone();
  Matrix run_step() const;
  Matrix run_pull();
  void finish(Matrix values) noexcept;

  const Matrix shape_;  // has no values
  const uint64_t serial_;
  const Kind kind_ = Kind::array;
  const Operator* const op_ = nullptr;
  std::vector<Ancestor> ancestors_;
  bool is_costly_ = false;  // to compute a second time

  // Until it is computed:
  Operands operands_;
  std::optional<Pull> pull_;
};

}  // namespace weft::lazy
