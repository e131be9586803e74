// A view that moves forward over a plain file, or over what a gzipped one inflates to. Positions are in that text.
#pragma once

#include <cstdio>
#include <optional>

#include "io/gzip.hpp"

namespace weft::io {

class Window {
 public:
  explicit Window(const std::string& path);

  size_t start() const { return start_; }
  size_t end() const { return start_ + bytes_.size; }
  bool has_reached_the_end() const { return read_ == stored_; }
  std::string_view between(size_t first, size_t last) const {
    return bytes_.view().substr(first - start_, last - first);
  }

  // Shows at least all up to `position`, if the file is so long.
  void extend_to(size_t position);
  // Moves to about `part` of `parts` equal parts of what follows `first`, and returns that position. Gzipped text
  // must be inflated on the way, and is parted by its stored size.
  size_t move_to_part(size_t first, int part, int parts);

 private:
  void read_stored(char* to, size_t bytes);
  void inflate_block();
  void forget();

  std::string path_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
  size_t stored_ = 0, read_ = 0;  // of the file's own bytes
  std::optional<Inflater> inflater_;
  size_t start_ = 0;
  Bytes bytes_;
};

}  // namespace weft::io
