// OK(call) throws unless a GraphBLAS call succeeds, so it works in helpers as well as in test bodies.
#pragma once

#include <GraphBLAS.h>

#include <stdexcept>
#include <string>

namespace test {

[[noreturn]] inline void fail_call(int info, const char* call, const char* file, int line) {
  throw std::runtime_error(std::string(file) + ":" + std::to_string(line) + ": " + call + " returned " +
                           std::to_string(info));
}

inline void require_success(int info, const char* call, const char* file, int line) {
  if (info != GrB_SUCCESS) fail_call(info, call, file, line);
}

}  // namespace test

#define OK(...) ::test::require_success((__VA_ARGS__), #__VA_ARGS__, __FILE__, __LINE__)
