#include "storage/derived.hpp"

#include <pthread.h>

#include <mutex>

#include "base/error.hpp"
#include "base/trace.hpp"
#include "base/workspace.hpp"
#include "storage/arrays.hpp"
#include "storage/convert.hpp"
#include "storage/operand.hpp"

namespace weft {
namespace {

constexpr int64_t kLeastNeeds = 2;
constexpr double kShareOfPrice = 0.5;

size_t budget() { return static_cast<size_t>(settings.reuse_limit) * 1024; }

size_t bytes_of(const Matrix& matrix) {
  size_t bytes = sizeof(Matrix);
  for (const Array array : kArrays) bytes += buffer_of(matrix, array).bytes();
  return bytes;
}

// A vector is as quick to transpose as to read.
bool may_keep_transpose(const Matrix& matrix) {
  return matrix.rows > 1 && matrix.columns > 1 && transpose_cost(matrix) > 0 && bytes_of(matrix) <= budget();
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

// The list of kept transposes. Arrays are neither allocated nor freed under its lock, since an allocator may come back
// here for memory.
class TransposeCache {
 public:
  static TransposeCache& instance() {
    static TransposeCache cache;
    return cache;
  }

  std::optional<Matrix> find(Derived& owner) {
    const std::lock_guard lock(mutex);
    if (!owner.transpose_) return std::nullopt;
    unlink(owner);
    link_as_newest(owner);
    return *owner.transpose_;
  }

  void keep(Derived& owner, const Matrix& transpose) {
    const size_t bytes = bytes_of(transpose);
    if (bytes > budget()) return;
    auto copy = std::make_unique<Matrix>(transpose);
    {
      const std::lock_guard lock(mutex);
      if (owner.transpose_) return;  // another reader was quicker
      owner.transpose_ = std::move(copy);
      owner.transpose_bytes_ = bytes;
      total_ += bytes;
      link_as_newest(owner);
    }
    trim(budget());
  }

  void drop(Derived& owner) noexcept {
    std::unique_ptr<Matrix> dropped;
    const std::lock_guard lock(mutex);
    if (owner.transpose_) dropped = take(owner);
  }

  void trim(size_t limit) noexcept {
    while (true) {
      std::unique_ptr<Matrix> dropped;
      const std::lock_guard lock(mutex);
      if (total_ <= limit) return;
      dropped = take(*oldest_);
    }
  }

  std::mutex mutex;

 private:
  TransposeCache() {
    pthread_atfork([] { instance().mutex.lock(); }, [] { instance().mutex.unlock(); },
                   [] { instance().mutex.unlock(); });
    on_memory_pressure([]() noexcept { instance().trim(0); });
  }

  // The owner must earn it again, so that matrices which do not fit together cannot take turns at every call.
  std::unique_ptr<Matrix> take(Derived& owner) {
    unlink(owner);
    total_ -= owner.transpose_bytes_;
    owner.needs_ = 0;
    owner.loss_ = 0;
    std::unique_ptr<Matrix> transpose = std::move(owner.transpose_);
    owner.transpose_bytes_.store(0, std::memory_order_release);  // last: once it sees this, the owner may end
    return transpose;
  }

  void unlink(Derived& owner) {
    (owner.older_ ? owner.older_->newer_ : oldest_) = owner.newer_;
    (owner.newer_ ? owner.newer_->older_ : newest_) = owner.older_;
  }

  void link_as_newest(Derived& owner) {
    owner.older_ = newest_;
    owner.newer_ = nullptr;
    (newest_ ? newest_->newer_ : oldest_) = &owner;
    newest_ = &owner;
  }

  Derived *oldest_ = nullptr, *newest_ = nullptr;
  size_t total_ = 0;
};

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
  if (wide_bytes_.load(std::memory_order_acquire) == 0) {
    auto wide = std::make_unique<Matrix>(to_width(pattern_of(matrix), true));
    const std::lock_guard lock(TransposeCache::instance().mutex);
    if (!wide_pattern_) wide_pattern_ = std::move(wide);
    wide_bytes_ = bytes_of(*wide_pattern_);
  }
  return *wide_pattern_;
}

std::optional<Matrix> Derived::kept_transpose() {
  if (!has_transpose()) return std::nullopt;
  std::optional<Matrix> kept = TransposeCache::instance().find(*this);
  if (kept) trace_step("transpose", "reused", "the matrix has not changed");
  return kept;
}

bool Derived::is_earned(const Matrix& matrix, double loss) {
  const double lost = loss_.fetch_add(loss, std::memory_order_relaxed) + loss;
  const int64_t needs = needs_.fetch_add(1, std::memory_order_relaxed) + 1;
  return needs >= kLeastNeeds && lost >= kShareOfPrice * transpose_cost(matrix) && may_keep_transpose(matrix);
}

Matrix Derived::transpose(const Matrix& matrix) {
  if (std::optional<Matrix> kept = kept_transpose()) return std::move(*kept);
  Matrix made = weft::transpose(matrix);
  if (is_earned(matrix, transpose_cost(matrix))) {
    TransposeCache::instance().keep(*this, made);
    trace_step("transpose", "kept", "it has been needed before");
  }
  return made;
}

bool Derived::earn_transpose(const Matrix& matrix, double loss) {
  if (has_transpose() || !is_earned(matrix, loss)) return has_transpose();
  needs_ = 0;
  loss_ = 0;
  try {
    TransposeCache::instance().keep(*this, weft::transpose(matrix));
    trace_step("transpose", "kept", "doing without has cost half of its price");
  } catch (const Error& error) {
    if (error.code() != GrB_OUT_OF_MEMORY) throw;  // else the call can do without
  }
  return has_transpose();
}

void Derived::drop_transpose() noexcept { TransposeCache::instance().drop(*this); }

void Derived::forget_shape() noexcept {
  forget_values();
  is_diagonal_.store(kUnknown, std::memory_order_relaxed);
  wide_bytes_.store(0, std::memory_order_relaxed);
  wide_pattern_.reset();
}

void Derived::forget() noexcept {
  forget_shape();
  nonempty_rows_.store(kUnknown, std::memory_order_relaxed);
  row_bound_.store(kUnknown, std::memory_order_relaxed);
}

void trim_transposes() noexcept { TransposeCache::instance().trim(budget()); }

}  // namespace weft
