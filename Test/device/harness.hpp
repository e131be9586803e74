// What the device tests share. They are a program of their own, without GoogleTest, so that a GPU machine needs
// nothing installed to build them.
#pragma once

#include <weft.h>

#include "model/builtins.hpp"
#include "model/operand.hpp"
#include "support/check.hpp"

#define REQUIRE(...) ((__VA_ARGS__) ? void() : ::test::fail_call(0, #__VA_ARGS__, __FILE__, __LINE__))

namespace model {

struct Case {
  const char* name;
  void (*run)();
};
std::vector<Case> kernel_cases();
std::vector<Case> runtime_cases();
std::vector<Case> solve_cases();
std::vector<Case> shader_cases();
std::vector<Case> limit_cases();  // each needs a setting of a driver's test double, and so runs only if it is named
void random_programs();
// Makes one call, with a user's operator if the device can run one, and prints its trace and result.
void show_one_call();

// Thrown by a case that lacks its input.
struct Skipped {
  std::string why;
};

const char* backend();  // "cuda", "opencl" or "opengl"
inline bool on_shaders() { return backend() == std::string("opengl"); }
// The driver is cuda_double.c, set to fail each operation at its end, so the CPU must step in.
bool on_double();
Weft_DeviceCounts counts();
// The lines traced since the last call.
std::string take_trace();
// Whether the trace has a launch of that method on the device.
bool ran(const std::string& trace, const std::string& method);
inline bool has(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }
// `count` times WEFT_TEST_SCALE.
int scaled(int count);

// Runs everything on the CPU while it lives.
struct OnHost {
  OnHost() { OK(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>("off"), Weft_DEVICE)); }
  ~OnHost() { GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>(backend()), Weft_DEVICE); }
};

}  // namespace model
