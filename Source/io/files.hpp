// Whole files in and out, gzipped or not.
#pragma once

#include <string>
#include <string_view>

#include "base/buffer.hpp"
#include "base/function_ref.hpp"

namespace weft::io {

struct Bytes {
  static constexpr size_t kLargestStep = size_t{1} << 22;

  Buffer buffer;
  size_t size = 0;

  std::string_view view() const { return {buffer.as<char>(), size}; }
  // How much may be appended now, after growing a full buffer.
  size_t make_room();
};

inline bool is_utf16(std::string_view bytes) { return bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"); }

struct Input {
  Bytes bytes;        // text or a blob, inflated if it was gzipped
  size_t stored = 0;  // its size in the file
};

// All of a file or pipe. One with a zero byte is refused as binary, unless it is a blob or UTF-16, or may have such.
Input read_file(const std::string& path, bool may_have_zeros);
// The same for bytes that are in memory.
Input unpack(Input input, const std::string& path, bool may_have_zeros);

// A file that appears, whole, at commit(). Devices and pipes are written directly.
class OutputFile {
 public:
  explicit OutputFile(std::string path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  void commit();

 private:
  // Calls `create` on temporary names until one is free.
  void name_temporary(FunctionRef<bool(const char*)> create);
  [[noreturn]] void fail_to_write() const;

  std::string path_;
  std::string target_;     // empty when writing directly
  std::string temporary_;  // empty while the new file has no name
  int descriptor_ = -1;
};

}  // namespace weft::io
