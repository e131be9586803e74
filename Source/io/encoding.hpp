// Text in other encodings, by iconv.
#pragma once

#include "io/files.hpp"

namespace weft::io {

struct Decoded {
  Bytes text;         // in UTF-8
  bool whole = true;  // or else it stops where the input is not valid
};

// Throws GrB_INVALID_VALUE if iconv does not know the encoding.
Decoded decode(std::string_view bytes, const std::string& encoding);

// The first of the C strings that is not valid UTF-8, or -1.
int64_t find_invalid_utf8(const char* const* strings, int64_t count);

}  // namespace weft::io
