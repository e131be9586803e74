#include "io/text/files.hpp"

#define ZLIB_CONST
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <system_error>

#include "base/error.hpp"

namespace weft::text {
namespace {

constexpr size_t kFirstBlock = size_t{1} << 16;
constexpr size_t kLargestStep = size_t{1} << 22;
// A gzip stream may expand to the larger of these, judged at each step. Lists of numbers shrink by a factor of 3 to 30.
constexpr size_t kAlwaysInflated = size_t{64} << 20;
constexpr size_t kMostExpansion = 100;
constexpr int kGzipWindow = MAX_WBITS + 16;
constexpr int kZlibMemoryLevel = 8;

using ZlibStream = std::unique_ptr<z_stream, int (*)(z_stream*)>;

std::string system_cause() { return std::generic_category().message(errno); }

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b"); }

void require_text(std::string_view bytes, const std::string& path) {
  if (bytes.substr(0, kFirstBlock).find('\0') != bytes.npos && !is_utf16(bytes)) {
    fail(GrB_INVALID_VALUE, "{}: this is a binary file, and only text or gzipped text can be read", path);
  }
}

// How much may be appended now, after growing a full buffer.
size_t make_room(Bytes& bytes) {
  if (bytes.size == bytes.buffer.bytes()) bytes.buffer.resize(static_cast<int64_t>(2 * bytes.size), 1);
  return std::min(bytes.buffer.bytes() - bytes.size, kLargestStep);
}

Bytes read_raw(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rbe"), std::fclose);
  struct stat status = {};
  if (!file || fstat(fileno(file.get()), &status) != 0) fail(GrB_INVALID_VALUE, "{}: {}", path, system_cause());
  Bytes bytes = {Buffer(status.st_size + static_cast<int64_t>(kFirstBlock), 1)};
  for (size_t wanted = kFirstBlock; !std::feof(file.get()); wanted = make_room(bytes)) {
    bytes.size += std::fread(bytes.buffer.as<char>() + bytes.size, 1, wanted, file.get());
    if (std::ferror(file.get())) fail(GrB_INVALID_VALUE, "{}: {}", path, system_cause());
    if (!is_gzip(bytes.view())) require_text(bytes.view(), path);
  }
  return bytes;
}

Bytes gunzip(std::string_view packed, const std::string& path) {
  const size_t packed_size = packed.size();
  Bytes bytes = {Buffer(static_cast<int64_t>(4 * packed.size() + kFirstBlock), 1)};
  z_stream stream = {};
  if (inflateInit2(&stream, kGzipWindow) != Z_OK) throw std::bad_alloc();
  const ZlibStream closer(&stream, inflateEnd);
  for (;;) {
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    const uInt offered = stream.avail_in = std::min(packed.size(), kLargestStep);
    const uInt room = stream.avail_out = make_room(bytes);
    stream.next_out = bytes.buffer.as<Bytef>() + bytes.size;
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed.remove_prefix(offered - stream.avail_in);
    bytes.size += room - stream.avail_out;
    if (bytes.size > std::max(kAlwaysInflated, kMostExpansion * (packed_size - packed.size()))) {
      fail(GrB_INVALID_VALUE,
           "{}: the gzip stream expands past the limit of {} times its size; if you trust it, gunzip it first", path,
           kMostExpansion);
    }
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status == Z_BUF_ERROR) fail(GrB_INVALID_VALUE, "{}: the gzip stream is cut short", path);
    if (status == Z_STREAM_END) {
      if (packed.find_first_not_of('\0') == packed.npos) break;
      inflateReset(&stream);
    } else if (status != Z_OK) {
      fail(GrB_INVALID_VALUE, "{}: the gzip stream is damaged: {}", path, stream.msg ? stream.msg : "bad data");
    }
  }
  require_text(bytes.view(), path);
  return bytes;
}

}  // namespace

Bytes read_file(const std::string& path) {
  Bytes bytes = read_raw(path);
  return is_gzip(bytes.view()) ? gunzip(bytes.view(), path) : bytes;
}

Bytes gzip(std::string_view bytes) {
  z_stream stream = {};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, kZlibMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const ZlibStream closer(&stream, deflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.avail_out = deflateBound(&stream, bytes.size());
  Buffer packed(stream.avail_out, 1);
  stream.next_out = packed.as<Bytef>();
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) fail(GrB_PANIC, "zlib could not compress a block");
  return {std::move(packed), stream.total_out};
}

OutputFile::OutputFile(std::string path) : path_(std::move(path)) {
  struct stat status = {};
  const bool exists = stat(path_.c_str(), &status) == 0;
  const bool is_open_stream = path_.starts_with("/dev/std") || path_.starts_with("/dev/fd/");
  if (is_open_stream || (exists && !S_ISREG(status.st_mode))) {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) fail_to_write();
    return;
  }
  // An existing file keeps its permissions, and a link to it stays a link.
  char resolved[PATH_MAX];
  if (exists && (access(path_.c_str(), W_OK) != 0 || !realpath(path_.c_str(), resolved))) fail_to_write();
  target_ = exists ? resolved : path_;
  const std::string folder = target_.substr(0, target_.rfind('/') + 1);
  static std::atomic<unsigned> serial = 0;
  do {
    temporary_ = fmt::format("{}.weft-{}-{}.partial", folder, getpid(), serial++);
    descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
  } while (descriptor_ < 0 && errno == EEXIST);
  if (descriptor_ < 0) fail_to_write();
  if (exists) fchmod(descriptor_, status.st_mode & ACCESSPERMS);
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
  if (close(std::exchange(descriptor_, -1)) != 0) fail_to_write();
  if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail_to_write();
  temporary_.clear();
}

void OutputFile::fail_to_write() const { fail(GrB_INVALID_VALUE, "cannot write {}: {}", path_, system_cause()); }

}  // namespace weft::text
