// What a GrB or GhB variable holds: a matrix, which it may share with others, and perhaps one step that it has put off.
//
// A transpose is put off because a product can do without it. A small assignment is put off because, while A(i, j) = x
// runs, the host still holds the old A, and a write would have to copy it. By the next use the old A is usually gone,
// and the write is made in place.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "matrix.hpp"

namespace gateway {

class Object {
 public:
  using Write = std::function<void(Matrix&)>;

  explicit Object(Matrix A);
  // For a matrix that is known to store no zero.
  static Object without_zeros(Matrix A);
  // The number that exist.
  static size_t count();

  // Each of these gives an object that later changes to this one do not reach. None copies the matrix.
  Object snapshot();
  Object transposed();
  // Only a lack of memory may fail the write. Each use of the object then tries it again, and fails until it succeeds.
  Object after(Write write, bool stores_no_zero);
  // Makes the write now, to this object.
  void change(const Write& write, bool stores_no_zero);

  // These two may move the matrix, so take any other reference into this object after them.
  const Matrix& matrix();
  // No other object sees changes to it.
  Matrix& writable();

  // The matrix or its transpose, whichever is at hand.
  struct Stored {
    const Matrix& matrix;
    bool is_transposed;
  };
  Stored stored();

  const Type& type() { return stored().matrix.type(); }
  GrB_Index entries() { return stored().matrix.entries(); }
  bool is_full() { return stored().matrix.is_full(); }
  Shape shape();
  GrB_Index nonzeros();
  // Without the entries that are zero.
  Matrix pruned();

 private:
  struct Counter {
    Counter();
    Counter(const Counter&) : Counter() {}
    Counter& operator=(const Counter&) = default;
    ~Counter();
  };

  void finish_write();
  void unshare();

  std::shared_ptr<Matrix> matrix_;
  Write write_;                     // still to be made to matrix_
  bool is_transposed_ = false;      // the object is the transpose of matrix_; never together with a write
  std::optional<GrB_Index> zeros_;  // among the entries, once that is known
  Counter counter_;
};

}  // namespace gateway
