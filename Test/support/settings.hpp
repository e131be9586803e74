// Global settings that last for a scope.
#pragma once

#include "support/check.hpp"

namespace test {

class ScopedSetting {
 public:
  ScopedSetting(int field, int32_t value) : field_(field) {
    OK(GrB_Global_get_INT32(GrB_GLOBAL, &before_, field));
    OK(GrB_Global_set_INT32(GrB_GLOBAL, value, field));
  }
  ~ScopedSetting() { GrB_Global_set_INT32(GrB_GLOBAL, before_, field_); }
  ScopedSetting(const ScopedSetting&) = delete;
  ScopedSetting& operator=(const ScopedSetting&) = delete;

 private:
  int field_;
  int32_t before_ = 0;
};

// Makes any amount of work worth a thread, so that parallel paths run on small inputs.
class SmallTasks {
 public:
  explicit SmallTasks(int threads, double chunk = 1) : threads_(GxB_NTHREADS, threads) {
    OK(GxB_Global_Option_get_FP64(GxB_CHUNK, &chunk_));
    OK(GxB_Global_Option_set_FP64(GxB_CHUNK, chunk));
  }
  ~SmallTasks() { GxB_Global_Option_set_FP64(GxB_CHUNK, chunk_); }

 private:
  ScopedSetting threads_;
  double chunk_ = 0;
};

}  // namespace test
