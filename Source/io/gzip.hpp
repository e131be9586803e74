// The gzip format, by zlib.
#pragma once

#include <memory>

#include "io/files.hpp"

struct z_stream_s;

namespace weft::io {

bool is_gzip(std::string_view bytes);

// One member. Members that are written one after another make a gzip file.
Bytes gzip(std::string_view bytes);

// Takes a gzip file a piece at a time, and refuses one that is damaged or expands past the limit.
class Inflater {
 public:
  // The limit goes by the bytes taken so far, but by no more than `stored`.
  Inflater(std::string path, size_t stored);
  Inflater(const Inflater&) = delete;
  Inflater& operator=(const Inflater&) = delete;
  ~Inflater();

  // Appends all that the next piece gives.
  void take(std::string_view packed, Bytes& output);
  // After the last piece.
  void require_end() const;

 private:
  std::string path_;
  size_t stored_, taken_ = 0, given_ = 0;
  std::unique_ptr<z_stream_s> stream_;
  bool is_between_members_ = false;
};

}  // namespace weft::io
