#include "io/encoding.hpp"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <memory>

#include "base/error.hpp"

namespace weft::io {
namespace {

class Converter {
 public:
  Converter(const char* to, const char* from) : state_(iconv_open(to, from)) {
    if (reinterpret_cast<intptr_t>(state_) == -1) fail(GrB_INVALID_VALUE, "iconv knows no encoding '{}'", from);
  }
  Converter(const Converter&) = delete;
  ~Converter() { iconv_close(state_); }

  // Into `output`, which grows as needed. False if it stops at something invalid.
  bool convert(std::string_view bytes, Bytes& output) {
    char* in = const_cast<char*>(bytes.data());
    size_t left = bytes.size();
    output.size = 0;
    for (;;) {
      char* out = output.buffer.as<char>() + output.size;
      size_t room = output.buffer.bytes() - output.size;
      const bool done = left == 0 || iconv(state_, &in, &left, &out, &room) != static_cast<size_t>(-1);
      output.size = out - output.buffer.as<char>();
      if (done || errno != E2BIG) return done;
      output.buffer.resize(static_cast<int64_t>(2 * output.buffer.bytes()), 1);
    }
  }

 private:
  iconv_t state_;
};

constexpr int64_t kLeastRoom = 64;

}  // namespace

Decoded decode(std::string_view bytes, const std::string& encoding) {
  Decoded result = {.text = {Buffer(std::ssize(bytes) + kLeastRoom, 1)}};
  result.whole = Converter("UTF-8", encoding.c_str()).convert(bytes, result.text);
  return result;
}

int64_t find_invalid_utf8(const char* const* strings, int64_t count) {
  // From UTF-8 to itself, iconv would pass code points that Unicode does not have.
  Converter converter("UTF-16LE", "UTF-8");
  Bytes scratch = {Buffer(kLeastRoom, 1)};
  for (int64_t k = 0; k < count; k++) {
    if (!converter.convert(strings[k], scratch)) return k;
  }
  return -1;
}

}  // namespace weft::io
