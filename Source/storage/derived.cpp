#include "storage/derived.hpp"

#include "base/error.hpp"
#include "base/trace.hpp"
#include "storage/arrays.hpp"
#include "storage/convert.hpp"
#include "storage/costs.hpp"
#include "storage/operand.hpp"
#include "storage/symmetry.hpp"

namespace weft {
namespace {

size_t bytes_of(const Matrix& matrix) {
  size_t bytes = sizeof(Matrix);
  for (const Array array : kArrays) bytes += buffer_of(matrix, array).bytes();
  return bytes;
}

// A vector is as quick to transpose as to read.
bool may_keep_transpose(const Matrix& matrix) {
  return matrix.rows > 1 && matrix.columns > 1 && transpose_cost(matrix) > 0 && bytes_of(matrix) <= kept_budget();
}

template <class Measure>
int64_t measure_once(std::atomic<int64_t>& fact, const Measure& measure) {
  int64_t value = fact.load(std::memory_order_relaxed);
  if (value < 0) {
    value = measure();
    fact.store(value, std::memory_order_relaxed);
  }
  return value;
}

}  // namespace

int64_t Derived::nonempty_rows(const Matrix& matrix) {
  return measure_once(nonempty_rows_, [&] { return count_nonempty_rows(matrix); });
}

int64_t Derived::row_bound(const Matrix& matrix) {
  return measure_once(row_bound_, [&] { return weft::row_bound(matrix); });
}

bool Derived::is_diagonal(const Matrix& matrix) {
  return measure_once(is_diagonal_, [&] { return weft::is_diagonal(matrix); }) != 0;
}

const Matrix& Derived::wide_pattern(const Matrix& matrix) {
  if (matrix.wide || matrix.dense()) return matrix;
  if (!wide_pattern_.load(std::memory_order_acquire)) {
    auto* wide = new Matrix(to_width(pattern_of(matrix), true));
    Matrix* none = nullptr;
    if (!wide_pattern_.compare_exchange_strong(none, wide)) delete wide;  // another reader was quicker
  }
  return *wide_pattern_.load(std::memory_order_acquire);
}

bool Derived::may_be_symmetric(const Matrix& matrix) {
  constexpr int64_t kWorthSampling = 1024;
  if (matrix.entries < kWorthSampling || kept_budget() == 0) return false;
  was_asked_.store(true, std::memory_order_relaxed);
  if (Symmetry known = symmetry_; known == Symmetry::unknown) {
    symmetry_.compare_exchange_strong(known, seems_symmetric(matrix) ? Symmetry::likely : Symmetry::none);
  }
  return symmetry_ != Symmetry::none;
}

void Derived::look_for_symmetry(const Matrix& matrix) {
  if (has_transpose() || !may_be_symmetric(matrix)) return;
  symmetry_ = is_symmetric(matrix) ? Symmetry::proved : Symmetry::none;
  trace_step("transpose", "checked", has_transpose() ? "the matrix is symmetric" : "the matrix is not quite symmetric");
}

std::optional<Matrix> Derived::kept_transpose(const Matrix& matrix) {
  if (symmetry_ == Symmetry::proved) {
    trace_step("transpose", "itself", "the matrix is symmetric");
    return matrix;
  }
  const std::shared_ptr<const Matrix> kept = transpose_.find();
  if (!kept) return std::nullopt;
  trace_step("transpose", "reused", "the matrix has not changed");
  return *kept;
}

bool Derived::transpose_is_earned(const Matrix& matrix, double loss, double price) {
  was_asked_.store(true, std::memory_order_relaxed);
  return transpose_.is_earned(loss, price) && may_keep_transpose(matrix);
}

void Derived::keep_transpose(const Matrix& transpose) {
  transpose_.keep(std::make_shared<const Matrix>(transpose), bytes_of(transpose));
}

Matrix Derived::transpose(const Matrix& matrix) {
  if (std::optional<Matrix> kept = kept_transpose(matrix)) return std::move(*kept);
  Matrix made = weft::transpose(matrix);
  // It has been paid for, so a second need is reason enough to keep it. The first has lost nothing by doing without.
  if (transpose_is_earned(matrix, /*loss=*/0, /*price=*/0)) {
    keep_transpose(made);
    trace_step("transpose", "kept", "it has been needed before");
  }
  return made;
}

bool Derived::earn_transpose(const Matrix& matrix, double loss) {
  if (has_transpose()) return true;
  if (may_be_symmetric(matrix)) {
    if (transpose_.is_earned(loss, cost::kMirrorEntry * static_cast<double>(matrix.entries))) look_for_symmetry(matrix);
    return has_transpose();
  }
  if (!transpose_is_earned(matrix, loss, transpose_cost(matrix))) return false;
  transpose_.reset_account();
  if (if_memory_allows([&] { keep_transpose(weft::transpose(matrix)); })) {
    trace_step("transpose", "kept", "doing without has cost its price");
  }
  return has_transpose();
}

Kept<Slices>& Derived::slices(bool of_transpose) {
  was_asked_.store(true, std::memory_order_relaxed);
  return of_transpose ? slices_of_transpose_ : slices_;
}

size_t Derived::bytes() const {
  const Matrix* wide = wide_pattern_.load(std::memory_order_acquire);
  return (wide ? bytes_of(*wide) : 0) + transpose_.bytes() + slices_.bytes() + slices_of_transpose_.bytes();
}

void Derived::forget_kept() noexcept {
  was_asked_.store(false, std::memory_order_relaxed);
  symmetry_.store(Symmetry::unknown, std::memory_order_relaxed);
  transpose_.forget();
  slices_.forget();
  slices_of_transpose_.forget();
}

void Derived::forget_shape() noexcept {
  forget_values();
  is_diagonal_.store(kUnknown, std::memory_order_relaxed);
  if (wide_pattern_.load(std::memory_order_relaxed)) delete wide_pattern_.exchange(nullptr);
}

void Derived::forget() noexcept {
  forget_shape();
  nonempty_rows_.store(kUnknown, std::memory_order_relaxed);
  row_bound_.store(kUnknown, std::memory_order_relaxed);
}

}  // namespace weft
