// What has been worked out from one version of a matrix: facts about its pattern, its indices in 64 bits, and its
// transpose. The matrix's Object says when that version ends. It does so before it writes, so nothing here makes an
// edit copy the matrix's arrays.
//
// Transposes are as large as their matrices, so they share one budget, Weft_REUSE_LIMIT. The one used least recently
// gives way, and all go when an allocation fails. A transpose is earned as one decides between renting and buying: it
// is kept once two calls have needed it, and have lost half of its price by doing without.
//
// Any number of threads may ask at once. Each passes the matrix that this belongs to.
#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include "storage/matrix.hpp"

namespace weft {

class Derived {
 public:
  Derived() = default;
  Derived(const Derived&) = delete;
  Derived& operator=(const Derived&) = delete;
  ~Derived() { forget_values(); }

  int64_t nonempty_rows(const Matrix& matrix);
  int64_t row_bound(const Matrix& matrix);
  bool is_diagonal(const Matrix& matrix);
  // Iterators point into it, so it stays until the pattern changes.
  const Matrix& wide_pattern(const Matrix& matrix);

  bool has_transpose() const { return transpose_bytes_.load(std::memory_order_acquire) > 0; }
  std::optional<Matrix> kept_transpose();
  // The kept one, or else a new one, which is kept if it has been needed before.
  Matrix transpose(const Matrix& matrix);
  // A call would cost `loss` less if the transpose were at hand. Returns whether it now is.
  bool earn_transpose(const Matrix& matrix, double loss);

  size_t bytes() const { return transpose_bytes_ + wide_bytes_; }

  // These need the object to themselves.
  // Only values have changed.
  void forget_values() noexcept {
    needs_.store(0, std::memory_order_relaxed);
    loss_.store(0, std::memory_order_relaxed);
    if (has_transpose()) drop_transpose();
  }
  // The dimensions have grown, but no entry has moved.
  void forget_shape() noexcept;
  // Anything may have changed.
  void forget() noexcept;

 private:
  friend class TransposeCache;
  static constexpr int64_t kUnknown = -1;

  bool is_earned(const Matrix& matrix, double loss);
  void drop_transpose() noexcept;

  std::atomic<int64_t> nonempty_rows_ = kUnknown, row_bound_ = kUnknown, is_diagonal_ = kUnknown;
  std::atomic<int64_t> needs_ = 0;  // calls that would have used the transpose
  std::atomic<double> loss_ = 0;    // and what they would have saved
  std::atomic<size_t> transpose_bytes_ = 0, wide_bytes_ = 0;

  // Under the cache's lock:
  std::unique_ptr<Matrix> wide_pattern_, transpose_;
  Derived *older_ = nullptr, *newer_ = nullptr;  // among those that have a transpose, by last use
};

// Drops transposes until they fit Weft_REUSE_LIMIT.
void trim_transposes() noexcept;

}  // namespace weft
