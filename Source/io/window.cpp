#include "io/window.hpp"

#include <sys/stat.h>

#include <system_error>

#include "base/error.hpp"

namespace weft::io {
namespace {

constexpr size_t kPackedBlock = size_t{1} << 13;

}  // namespace

Window::Window(const std::string& path) : path_(path), file_(nullptr, std::fclose), bytes_{Buffer(kPackedBlock, 1)} {
  struct stat status = {};
  // Opening a pipe could wait for ever.
  if (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    fail(GrB_INVALID_VALUE, "{}: only a plain file can be read in shares", path);
  }
  file_.reset(std::fopen(path.c_str(), "rbe"));
  if (!file_) fail(GrB_INVALID_VALUE, "{}: {}", path, std::generic_category().message(errno));
  stored_ = status.st_size;
  extend_to(kPackedBlock);
  if (!is_gzip(bytes_.view())) return;
  inflater_.emplace(path, stored_);
  read_ = bytes_.size = 0;
}

void Window::read_stored(char* to, size_t bytes) {
  if (fseeko(file_.get(), static_cast<off_t>(read_), SEEK_SET) != 0 || std::fread(to, 1, bytes, file_.get()) != bytes) {
    fail(GrB_INVALID_VALUE, "{}: {}", path_,
         std::feof(file_.get()) ? "it has shrunk while it was read" : std::generic_category().message(errno));
  }
  read_ += bytes;
}

void Window::inflate_block() {
  char packed[kPackedBlock];
  const size_t size = std::min(kPackedBlock, stored_ - read_);
  read_stored(packed, size);
  inflater_.value().take({packed, size}, bytes_);
  if (has_reached_the_end()) inflater_.value().require_end();
}

void Window::forget() { start_ += std::exchange(bytes_.size, 0); }

void Window::extend_to(size_t position) {
  if (inflater_) {
    while (end() < position && !has_reached_the_end()) inflate_block();
    return;
  }
  position = std::min(position, stored_);
  if (position <= end()) return;
  if (position - start_ > bytes_.buffer.bytes()) bytes_.buffer.resize(static_cast<int64_t>(position - start_), 1);
  read_stored(bytes_.buffer.as<char>() + bytes_.size, position - end());
  bytes_.size = position - start_;
}

size_t Window::move_to_part(size_t first, int part, int parts) {
  if (inflater_) {
    while (read_ < stored_ / parts * part) {
      forget();
      inflate_block();
    }
    return std::max(first, start_);
  }
  const size_t position = first + (stored_ - first) / parts * part;
  if (position > end()) {
    forget();
    start_ = read_ = position;
  }
  return position;
}

}  // namespace weft::io
