// A copy of values that a kernel is about to overwrite, in case a user's function throws midway. If an exception ends
// the backup's scope, they are put back.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

class Backup {
 public:
  // Each does nothing unless it is `needed`. The first keeps a whole array, and the second some slots of one.
  Backup(bool needed, const Buffer& values, int64_t count, size_t size) {
    if (needed) save(values, count, size, {});
  }
  Backup(bool needed, const Buffer& values, int64_t count, size_t size, const Buffer& slots) {
    if (needed) save(values, count, size, slots);
  }
  Backup(bool needed, const Matrix& matrix) : Backup(needed, matrix.values, matrix.slots(), matrix.type->size) {}

  Backup(Backup&&) noexcept = default;
  ~Backup() {
    if (saved_) restore_if_unwinding();
  }

 private:
  void save(const Buffer& values, int64_t count, size_t size, const Buffer& slots);
  void restore_if_unwinding() noexcept;

  Buffer saved_, slots_;
  char* values_ = nullptr;
  int64_t count_ = 0;
  size_t size_ = 0;
  int exceptions_ = 0;  // already in flight when it was made
};

}  // namespace weft
