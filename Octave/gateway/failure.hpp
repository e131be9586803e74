// Errors. A Failure becomes an ordinary error in the host, once the stack is unwound.
#pragma once

#include <weft.h>

#include <string>
#include <utility>

namespace gateway {

using std::string;
using std::to_string;

struct Failure {
  string message;
};

[[noreturn]] inline void fail(string message) { throw Failure{std::move(message)}; }

inline void check(GrB_Info info) {
  if (info == GrB_OUT_OF_MEMORY) fail("out of memory");
  if (info < 0) fail(Weft_last_error());
}

}  // namespace gateway
