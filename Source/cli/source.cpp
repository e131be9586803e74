#include "source.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <system_error>
#include <vector>

#include "library.hpp"

namespace {

constexpr size_t kBlock = 1 << 16;

// The descriptor that the name stands for, or -1. Opening the name instead would fail for a socket, and would lose a
// file's position.
int descriptor_named(std::string_view name) {
  constexpr std::string_view kNumbered = "/dev/fd/";
  if (name == "/dev/stdin") return STDIN_FILENO;
  if (!name.starts_with(kNumbered)) return -1;
  int number = -1;
  const char* end = name.data() + name.size();
  return std::from_chars(name.data() + kNumbered.size(), end, number).ptr == end ? number : -1;
}

std::string read_stream(const std::string& name) {
  const int descriptor = descriptor_named(name);
  const std::unique_ptr<FILE, int (*)(FILE*)> file(
      descriptor >= 0 ? fdopen(dup(descriptor), "rb") : std::fopen(name.c_str(), "rb"), std::fclose);
  std::string bytes;
  std::vector<char> block(kBlock);
  while (file && !std::feof(file.get()) && !std::ferror(file.get())) {
    bytes.append(block.data(), std::fread(block.data(), 1, block.size(), file.get()));
    // No format starts so, and /dev/zero would never end.
    if (bytes.size() == kBlock && bytes.find_first_not_of('\0') == bytes.npos) break;
  }
  if (!file || std::ferror(file.get())) throw std::system_error(errno, std::generic_category(), name);
  return bytes;
}

// A descriptor from which to read the bytes, or -1.
int as_file(std::string_view bytes) {
  const int file = memfd_create("weft", MFD_CLOEXEC);
  for (ssize_t done = 0, written = 0; file >= 0 && done < std::ssize(bytes); done += written) {
    written = pwrite(file, bytes.data() + done, bytes.size() - done, done);
    if (written > 0) continue;
    close(file);
    return -1;
  }
  return file;
}

}  // namespace

Source::Source(std::string name) : name_(std::move(name)) {
  struct stat status = {};
  if (stat(name_.c_str(), &status) != 0) throw std::system_error(errno, std::generic_category(), name_);
  const bool is_stream = descriptor_named(name_) >= 0 || S_ISFIFO(status.st_mode);
  if (is_stream) bytes_ = read_stream(name_);
  size_ = bytes_ ? bytes_->size() : S_ISREG(status.st_mode) ? status.st_size : 0;
}

void Source::require_within_limit(uint64_t stored, uint64_t expanded) const {
  if (Weft_check_expansion(std::min(stored, size_), expanded) != GrB_SUCCESS) {
    refuse("{}: {}", name_, without_function(Weft_last_error()));
  }
}

std::string Source::gunzipped() const {
  const int descriptor = bytes_ ? as_file(*bytes_) : open(name_.c_str(), O_RDONLY | O_CLOEXEC);
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzdopen(descriptor, "rb"), gzclose);
  if (!file) throw std::system_error(errno, std::generic_category(), name_);
  std::string bytes;
  std::vector<char> block(kBlock);
  for (int size = 0; (size = gzread(file.get(), block.data(), kBlock)) > 0;) {
    bytes.append(block.data(), size);
    require_within_limit(gzoffset(file.get()), bytes.size());
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status == Z_MEM_ERROR) throw std::bad_alloc();
  if (status != Z_OK) refuse("{}: cannot unpack it: the gzip stream is damaged or cut short", name_);
  return bytes;
}
