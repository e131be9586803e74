// What has been worked out from one version of a matrix: facts about its pattern, its indices in 64 bits, its transpose
// and its slices. The matrix's Object says when that version ends. It does so before it writes, so nothing here makes
// an edit copy the matrix's arrays. The last two are large, and must be earned: see kept.hpp.
//
// Any number of threads may ask at once. Each passes the matrix that this belongs to.
#pragma once

#include <atomic>
#include <optional>

#include "storage/kept.hpp"
#include "storage/matrix.hpp"

namespace weft {

struct Slices;

class Derived {
 public:
  Derived() = default;
  Derived(const Derived&) = delete;
  Derived& operator=(const Derived&) = delete;
  ~Derived() { delete wide_pattern_.load(); }

  int64_t nonempty_rows(const Matrix& matrix);
  int64_t row_bound(const Matrix& matrix);
  bool is_diagonal(const Matrix& matrix);
  // Iterators point into it, so it stays until the pattern changes.
  const Matrix& wide_pattern(const Matrix& matrix);

  bool has_transpose() const {
    return symmetry_.load(std::memory_order_relaxed) == Symmetry::proved || transpose_.is_filled();
  }
  bool may_be_symmetric(const Matrix& matrix);
  // For a call that wants the transpose now: finds out whether the matrix itself will do.
  void look_for_symmetry(const Matrix& matrix);
  // The kept one, or else a new one, which is kept if it has been needed before.
  Matrix transpose(const Matrix& matrix);
  // A call would cost `loss` less if the transpose were at hand. Returns whether it now is.
  bool earn_transpose(const Matrix& matrix, double loss);

  // The place for the slices of the matrix, or of its transpose.
  Kept<Slices>& slices(bool of_transpose);

  size_t bytes() const;

  // These need the object to themselves.
  // Only values have changed.
  void forget_values() noexcept {
    if (was_asked_.load(std::memory_order_relaxed)) forget_kept();
  }
  // The dimensions have grown, but no entry has moved.
  void forget_shape() noexcept;
  // Anything may have changed.
  void forget() noexcept;

 private:
  static constexpr int64_t kUnknown = -1;
  enum class Symmetry : uint8_t { unknown, likely, proved, none };

  std::optional<Matrix> kept_transpose(const Matrix& matrix);
  bool transpose_is_earned(const Matrix& matrix, double loss, double price);
  void keep_transpose(const Matrix& transpose);
  void forget_kept() noexcept;

  std::atomic<int64_t> nonempty_rows_ = kUnknown, row_bound_ = kUnknown, is_diagonal_ = kUnknown;
  std::atomic<Matrix*> wide_pattern_ = nullptr;
  std::atomic<bool> was_asked_ = false;  // for one of those below
  std::atomic<Symmetry> symmetry_ = Symmetry::unknown;
  Kept<Matrix> transpose_;
  Kept<Slices> slices_, slices_of_transpose_;
};

}  // namespace weft
