// What this processor can do. WEFT_CPU=baseline or avx2 caps the answer, for a cache that unlike machines share.
// WEFT_CPU=portable is baseline, but with the vector loops of simd/portable.cpp.
#pragma once

#include <string>

namespace weft {

struct Cpu {
  bool avx2 = false;        // with SSE4.2, POPCNT, BMI1 and BMI2
  bool avx512 = false;      // F, VL, BW, DQ and CD, on top of the above
  bool portable = false;    // WEFT_CPU asks for kPortable
  bool slow_jumps = false;  // Skylake and its kin: a loop whose jump crosses a 32-byte line can run at half speed
  std::string model;        // its maker, family and number, where those are known
  std::string features;     // every feature, whatever the cap: what a user's -march=native could turn on
};

const Cpu& cpu();
// The compiler flags that let a kernel use cpu().
std::string cpu_flags();

}  // namespace weft
