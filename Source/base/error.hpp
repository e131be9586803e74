// A user's error throws, and the C boundary turns it into a GrB_Info and a message.
#pragma once

#include <fmt/core.h>

#include <exception>
#include <string>
#include <utility>

#include "base/function_ref.hpp"
#include "weft/constants.h"

namespace weft {

class Error : public std::exception {
 public:
  Error(GrB_Info code, std::string message) : code_(code), message_(std::move(message)) {}
  GrB_Info code() const { return code_; }
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  GrB_Info code_;
  std::string message_;
};

[[noreturn]] void throw_error(GrB_Info code, fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
[[noreturn, gnu::cold]] void fail(GrB_Info code, fmt::format_string<const Arguments&...> format,
                                  const Arguments&... arguments) {
  throw_error(code, format, fmt::make_format_args(arguments...));
}

// For work that a call can do without. False if it has run out of memory; other errors pass.
bool if_memory_allows(FunctionRef<void()> work);

}  // namespace weft
