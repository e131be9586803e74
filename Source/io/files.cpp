// A file is read whole, and inflated if its first bytes say gzip. A new file has no name, or a temporary one, until a
// rename puts it in place, so a failed write leaves the old file as it was.
#include "io/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "base/error.hpp"
#include "base/threads.hpp"
#include "io/blob_header.hpp"
#include "io/gzip.hpp"

namespace weft::io {
namespace {

constexpr size_t kFirstBlock = size_t{1} << 16;
constexpr size_t kGuessedExpansion = 4;

std::string system_cause() { return std::generic_category().message(errno); }

void require_known(std::string_view bytes, const std::string& path) {
  if (bytes.substr(0, kFirstBlock).find('\0') != bytes.npos && !is_utf16(bytes) && !blob::starts_blob(bytes)) {
    fail(GrB_INVALID_VALUE, "{}: this is a binary file, and only text or a blob, gzipped or not, can be read", path);
  }
}

// The descriptor that a name such as /dev/stdout stands for, or -1. Opening the name instead would fail for a socket,
// and would lose a file's position.
int stream_named(std::string_view path) {
  constexpr std::string_view kStreams[] = {"/dev/stdin", "/dev/stdout", "/dev/stderr"}, kNumbered = "/dev/fd/";
  const auto* found = std::find(std::begin(kStreams), std::end(kStreams), path);
  if (found != std::end(kStreams)) return static_cast<int>(found - kStreams);
  if (!path.starts_with(kNumbered)) return -1;
  int number = -1;
  const char* end = path.data() + path.size();
  return std::from_chars(path.data() + kNumbered.size(), end, number).ptr == end ? number : -1;
}

FILE* open_to_read(const std::string& path) {
  const int stream = stream_named(path);
  if (stream < 0) return std::fopen(path.c_str(), "rbe");
  const int copy = fcntl(stream, F_DUPFD_CLOEXEC, 0);
  FILE* file = copy < 0 ? nullptr : fdopen(copy, "rb");
  if (!file && copy >= 0) close(copy);
  return file;
}

// Copying from the page cache into fresh pages is slow enough to share out. False if the file has shrunk or fails.
bool read_in_parallel(int descriptor, char* data, int64_t from, int64_t to) {
  constexpr int64_t kBytesPerUnit = 16, kLargestStep = Bytes::kLargestStep;
  const int64_t steps = divide_up(to - from, kLargestStep);
  std::atomic<bool> whole = true;
  parallel_tasks(steps, threads_for((to - from) / kBytesPerUnit), [&](int64_t step, int) {
    const int64_t first = from + step * kLargestStep, length = std::min<int64_t>(kLargestStep, to - first);
    if (pread(descriptor, data + first, length, first) != length) whole = false;
  });
  return whole;
}

Bytes read_raw(const std::string& path, bool may_have_zeros) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(open_to_read(path), std::fclose);
  struct stat status = {};
  if (!file || fstat(fileno(file.get()), &status) != 0) fail(GrB_INVALID_VALUE, "{}: {}", path, system_cause());
  Bytes bytes = {Buffer(status.st_size + static_cast<int64_t>(kFirstBlock), 1)};
  const auto append = [&](size_t wanted) {
    bytes.size += std::fread(bytes.buffer.as<char>() + bytes.size, 1, wanted, file.get());
    if (std::ferror(file.get())) fail(GrB_INVALID_VALUE, "{}: {}", path, system_cause());
  };
  append(kFirstBlock);
  if (!is_gzip(bytes.view()) && !may_have_zeros) require_known(bytes.view(), path);
  if (bytes.size == kFirstBlock && ftello(file.get()) == kFirstBlock &&
      status.st_size > static_cast<int64_t>(kFirstBlock) &&
      read_in_parallel(fileno(file.get()), bytes.buffer.as<char>(), kFirstBlock, status.st_size) &&
      fseeko(file.get(), status.st_size, SEEK_SET) == 0) {
    bytes.size = status.st_size;
  }
  while (!std::feof(file.get())) append(bytes.make_room());
  return bytes;
}

Bytes gunzip(std::string_view packed, size_t stored, const std::string& path) {
  Bytes bytes = {Buffer(static_cast<int64_t>(kGuessedExpansion * packed.size() + kFirstBlock), 1)};
  Inflater inflater(path, stored);
  inflater.take(packed, bytes);
  inflater.require_end();
  return bytes;
}

std::string folder_of(const std::string& path) { return path.substr(0, path.rfind('/') + 1); }
std::string link_to(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

}  // namespace

size_t Bytes::make_room() {
  if (size == buffer.bytes()) buffer.resize(static_cast<int64_t>(2 * size), 1);
  return std::min(buffer.bytes() - size, kLargestStep);
}

Input read_file(const std::string& path, bool may_have_zeros) {
  Bytes bytes = read_raw(path, may_have_zeros);
  const size_t size = bytes.size;
  return unpack({.bytes = std::move(bytes), .stored = size}, path, may_have_zeros);
}

Input unpack(Input input, const std::string& path, bool may_have_zeros) {
  if (is_gzip(input.bytes.view())) input.bytes = gunzip(input.bytes.view(), input.stored, path);
  if (!may_have_zeros) require_known(input.bytes.view(), path);
  return input;
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status = {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  if (const int stream = stream_named(path_); stream >= 0 || (exists && !S_ISREG(status.st_mode))) {
    descriptor_ = stream >= 0 ? fcntl(stream, F_DUPFD_CLOEXEC, 0) : open(path_.c_str(), O_WRONLY | O_CLOEXEC);
    if (descriptor_ < 0) fail_to_write();
    return;
  }
  // An existing file keeps its permissions, and a link to it stays a link.
  char resolved[PATH_MAX];
  if (exists && (access(path_.c_str(), W_OK) != 0 || !realpath(path_.c_str(), resolved))) fail_to_write();
  target_ = exists ? resolved : path_;
  if (target_.empty()) fail(GrB_INVALID_VALUE, "cannot write a file whose name is empty");
  // A file with no name leaves nothing behind even if the process is killed, but not every system can make one.
  descriptor_ = open((folder_of(target_) + ".").c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, DEFFILEMODE);
  if (descriptor_ >= 0 && access(link_to(descriptor_).c_str(), F_OK) != 0) close(std::exchange(descriptor_, -1));
  if (descriptor_ < 0) {
    name_temporary([&](const char* name) {
      return (descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE)) >= 0;
    });
  }
  if (exists) fchmod(descriptor_, status.st_mode & ACCESSPERMS);
}

void OutputFile::name_temporary(FunctionRef<bool(const char*)> create) {
  static std::atomic<unsigned> serial = 0;
  while (temporary_.empty()) {
    std::string name = fmt::format("{}.weft-{}-{}.partial", folder_of(target_), getpid(), serial++);
    if (create(name.c_str())) {
      temporary_ = std::move(name);
    } else if (errno != EEXIST) {
      fail_to_write();
    }
  }
}

OutputFile::~OutputFile() {
  if (descriptor_ >= 0) close(descriptor_);
  if (!temporary_.empty()) unlink(temporary_.c_str());
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail_to_write();
    bytes.remove_prefix(std::max<ssize_t>(written, 0));
  }
}

void OutputFile::commit() {
  if (!target_.empty()) {
    const std::string link = link_to(descriptor_);
    name_temporary(
        [&](const char* name) { return linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0; });
  }
  if (close(std::exchange(descriptor_, -1)) != 0) fail_to_write();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write();
  temporary_.clear();
}

void OutputFile::fail_to_write() const { fail(GrB_INVALID_VALUE, "cannot write {}: {}", path_, system_cause()); }

}  // namespace weft::io
