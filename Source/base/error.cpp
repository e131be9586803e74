#include "base/error.hpp"

#include <new>

namespace weft {

void throw_error(GrB_Info code, fmt::string_view format, fmt::format_args arguments) {
  throw Error(code, fmt::vformat(format, arguments));
}

bool if_memory_allows(FunctionRef<void()> work) try {
  work();
  return true;
} catch (const std::bad_alloc&) {
  return false;
} catch (const Error& error) {
  if (error.code() != GrB_OUT_OF_MEMORY) throw;
  return false;
}

}  // namespace weft
