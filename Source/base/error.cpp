#include "base/error.hpp"

namespace weft {

void throw_error(GrB_Info code, fmt::string_view format, fmt::format_args arguments) {
  throw Error(code, fmt::vformat(format, arguments));
}

}  // namespace weft
