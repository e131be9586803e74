// Scopes that choose which kernels run, and check on leaving that no other kind did.
#pragma once

#include <gtest/gtest.h>
#include <weft.h>

#include "support/settings.hpp"

namespace test {

inline Weft_Launches launches() {
  Weft_Launches counts{};
  OK(Weft_launches(&counts));
  return counts;
}

inline uint64_t generic_launches() { return launches().generic; }

inline uint64_t specialised_launches() {
  const Weft_Launches counts = launches();
  return counts.prejit + counts.memory + counts.disk + counts.compiled;
}

class GenericKernels {
 public:
  ~GenericKernels() { EXPECT_EQ(specialised_launches(), before_) << "a compiled kernel ran with the JIT off"; }

 private:
  ScopedSetting control_{GxB_JIT_C_CONTROL, GxB_JIT_OFF};
  uint64_t before_ = specialised_launches();
};

class CompiledKernels {
 public:
  ~CompiledKernels() { EXPECT_EQ(generic_launches(), before_) << "a generic kernel ran in place of a compiled one"; }

 private:
  ScopedSetting control_{GxB_JIT_C_CONTROL, GxB_JIT_ON};
  ScopedSetting policy_{Weft_COMPILE, Weft_COMPILE_NOW};
  uint64_t before_ = generic_launches();
};

}  // namespace test
