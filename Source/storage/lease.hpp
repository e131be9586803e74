// The right to change an object's arrays in place. Kernels write into an output only under one.
//
// The holder first prepares, which may throw: it makes arrays writable and finds kernels, and changes no entry. Then it
// writes and commits, and neither can fail. So a call that fails leaves the object with the entries that it had.
// A kernel that calls a user's function can fail after all, and so runs under a Backup.
#pragma once

#include <optional>

#include "storage/object.hpp"

namespace weft {

class Lease {
 public:
  // Finishes the object's pending work first.
  explicit Lease(Object& object);
  // Only if the object is full and may stay so, and is the sole holder of an array of values of this type. Ask before
  // taking hold of the call's inputs, among which it may be.
  static std::optional<Lease> of_full(Object& object, const Type* type);
  static bool is_full_and_unshared(const Object& object, const Type* type);

  Lease(Lease&& other) noexcept : object_(std::exchange(other.object_, nullptr)), undo_(std::move(other.undo_)) {}
  Lease& operator=(Lease&&) = delete;
  ~Lease();

  Matrix& matrix() const { return object_->matrix_; }
  // Gives a dense matrix another bitmap, which has so many entries. Unless the lease is committed, that is undone.
  void replace_bitmap(Buffer bitmap, int64_t entries) noexcept;
  // Ends the lease. Only a dense matrix's pattern may have changed.
  void commit() noexcept;

 private:
  struct Undo {
    Form form;
    Buffer bitmap;
    int64_t entries;
  };

  Object* object_;
  std::optional<Undo> undo_;
};

}  // namespace weft
