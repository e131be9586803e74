// What a GrB_Matrix, GrB_Vector or GrB_Scalar points to. Clients cast between the three, so there is no kind tag: a
// vector is an n-by-1 matrix held by column, and a scalar is 1-by-1.
//
// Any number of threads may call the const members at once. The others need the object to themselves.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <span>
#include <string>

#include "base/locks.hpp"
#include "storage/conform.hpp"
#include "storage/operand.hpp"
#include "storage/region.hpp"
#include "storage/splice.hpp"

namespace weft {

class Overlay;

// A result that is computed when it is first read. Source/lazy has the kinds.
class Deferred {
 public:
  virtual ~Deferred() = default;
  // May be called again, and from many threads. A call that throws has lost nothing.
  virtual Matrix compute() = 0;
  // Negative if only computing can tell.
  virtual int64_t entries() const = 0;
};

struct Arenas {
  int header = 0, data = 0;
};
Arenas default_arenas();  // the current context's

class Object {
 public:
  Magic magic = Magic::live;
  Arenas arenas;
  FormControls controls;   // call reconform after a change
  bool hyper_hash = true;  // GxB_HYPER_HASH, which is only remembered
  std::string name, error;

  // Use new_object and free_object.
  Object(const Type* type, int64_t rows, int64_t columns, Arenas where);
  ~Object();

  const Type* type() const { return type_; }
  int64_t rows() const { return rows_; }
  int64_t columns() const { return columns_; }
  bool by_column() const { return by_column_; }
  int64_t stored_height() const { return by_column_ ? columns_ : rows_; }
  int64_t stored_width() const { return by_column_ ? rows_ : columns_; }
  int64_t entries() const;  // exact, and never merges edits
  // For planning: it does not index the edits either, so it may be too high. If it is 0, so is entries().
  int64_t entries_at_most() const;

  // The stored matrix (the transpose, if by column), with pending work finished.
  const Matrix& settled() const {
    if (pending()) settle();
    return matrix_;
  }
  // Lent arrays may change between calls, so nothing is remembered about them.
  Operand operand(bool transposed = false) const {
    return {.matrix = settled(),
            .transposed = by_column_ != transposed,
            .derived = has_lent_arrays() ? nullptr : &derived_};
  }
  // The settled matrix's index arrays with 64 bits, whatever their own width. Valid until the object changes.
  const Matrix& wide_pattern() const { return derived_.wide_pattern(settled()); }
  // The stored matrix without its pending edits, and those of them that lie in a region of it. The edits are merged
  // only once reading them in this way has cost more than that.
  struct Unmerged {
    Matrix matrix;
    Changes edits;
  };
  Unmerged unmerged(const Region& region) const;
  // Whether there are edits to merge, rows to sort or a result to compute.
  bool pending() const { return pending_.load(std::memory_order_acquire); }
  bool is_deferred() const { return is_deferred_.load(std::memory_order_acquire); }
  // The result that has yet to be computed, if there is one.
  std::shared_ptr<Deferred> deferred() const { return is_deferred() ? locked_deferred() : nullptr; }
  bool has_edits() const { return pending() && !is_deferred(); }
  // Computes that result, but leaves edits as they are.
  void complete() const {
    if (is_deferred()) settle();
  }
  bool has_lent_arrays() const { return may_be_lent_ && finds_lent_array(); }
  size_t memory_usage() const;

  // Replaces the contents by a result in this object's orientation: conforms it, and owns it in this object's arena.
  // Type and shape follow the matrix. On failure nothing changes.
  void commit(Matrix&& matrix, bool by_column);
  void commit(Matrix&& matrix) { commit(std::move(matrix), by_column_); }
  // A commit in two steps, for a call that has several outputs: only the first can fail.
  Matrix finished(Matrix matrix) const;
  void take(Matrix&& matrix, bool by_column) noexcept;
  // Like `finished`, but the matrix stays in the form that it has.
  Matrix owned(Matrix matrix) const;
  // The same as commit for a result that has this object's type, shape and orientation, and is computed later.
  void defer(std::shared_ptr<Deferred> result) noexcept;
  // Replaces everything by a matrix exactly as given, for pack and load. Its arrays may be lent, and its rows jumbled.
  void install(Matrix matrix, bool by_column, bool jumbled = false) noexcept;
  // For unpack and unload: the stored matrix with edits merged but rows perhaps still jumbled, to change in place.
  Matrix& unsorted(bool& jumbled);
  // Computing a result or sorting rows may change the form, so a writer does this before it looks at that.
  void settle_all_but_edits() {
    if (jumbled_ || deferred_) settle();
  }
  // The stored matrix as it is, without what is pending.
  const Matrix& as_stored() { return matrix_; }
  void reconform();
  void set_orientation(bool by_column);
  void clear();
  // Enlarges the stored matrix, and leaves its entries and edits where they are. False if it must be rebuilt instead.
  bool grow(int64_t rows, int64_t columns);

  // Single entries, in the user's coordinates, with values of this object's type.
  bool get(int64_t row, int64_t column, void* value, const Type* value_type) const;  // value may be null
  void set(int64_t row, int64_t column, const void* value);
  void remove(int64_t row, int64_t column);
  // The commonest cases of those, for a value of so many bytes. They do nothing, and say so, if more is called for.
  enum class Quick { found, absent, not_tried };
  template <size_t kSize>
  Quick quick_get(uint64_t row, uint64_t column, void* value) const noexcept;
  template <size_t kSize>
  bool quick_set(uint64_t row, uint64_t column, const void* value) noexcept;
  // Sets several, at distinct places of an object that has entries, to values that lie side by side. On failure nothing
  // changes.
  struct Place {
    int64_t row, column;
  };
  void set_all(std::span<const Place> places, const char* values);
  // Removes some entries of the stored matrix, which must be sparse, and then writes others. On failure nothing
  // changes.
  void edit(const Matrix& removals, const Matrix& writes);

 private:
  friend class Lease;

  int64_t quick_slot(uint64_t row, uint64_t column) const noexcept;
  void settle() const;
  std::shared_ptr<Deferred> locked_deferred() const;
  bool finds_lent_array() const;
  std::unique_lock<ObjectMutex> lock_if_pending() const;
  Overlay& overlay();
  void write_entry(int64_t row, int64_t column, int64_t slot, const void* value);
  void remove_entry(int64_t row, int64_t column);
  void merge_if_wasteful() noexcept;

  // Kept apart from matrix_, which another reader may be settling.
  const Type* type_;
  int64_t rows_, columns_;
  bool by_column_;
  bool may_be_lent_ = false;

  mutable bool jumbled_ = false;
  mutable std::atomic<bool> is_deferred_ = false;  // whether deferred_ is set
  mutable std::atomic<bool> pending_ = false;      // while set, the members below are read only under the lock
  mutable ObjectMutex mutex_;
  mutable Matrix matrix_;
  mutable std::unique_ptr<Overlay> edits_;
  mutable std::shared_ptr<Deferred> deferred_;  // while set, matrix_ is empty and there are no edits
  mutable Derived derived_;                     // from matrix_, without its edits
};

struct FreeObject {
  void operator()(Object* object) const noexcept;
};
using ObjectPtr = std::unique_ptr<Object, FreeObject>;

// Throws GrB_INVALID_VALUE for a dimension over 2^60.
void check_dimensions(uint64_t rows, uint64_t columns);
// An empty object in the default orientation for its shape.
ObjectPtr new_object(const Type* type, uint64_t rows, uint64_t columns, Arenas arenas = default_arenas());

}  // namespace weft
