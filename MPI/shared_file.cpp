#include "shared_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <optional>
#include <random>

#include "exchange.hpp"

namespace weft::mpi {
namespace {

constexpr mode_t kAsUmaskAllows = 0666;

// Removes the file unless it has been renamed by then.
struct Temporary {
  std::string path;
  bool is_owned = false;

  ~Temporary() {
    if (is_owned) unlink(path.c_str());
  }
};

// Renaming a file to such a path would replace it, and not write to it.
bool is_stream(const std::string& path) {
  struct stat status {};
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") ||
         (stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode));
}

// So that a link stays one.
std::string behind_links(const std::string& path) {
  std::error_code failure;
  const std::filesystem::path target = std::filesystem::canonical(path, failure);
  return failure ? path : target.string();
}

// A piece at a time, so that the first rank holds little of the others' text.
void send_to_stream(Call& call, const std::string& path, std::span<const std::string> pieces) {
  const Team& team = call.grid().all;
  std::optional<SharedFile> file;
  if (team.rank == 0) file.emplace(path, O_WRONLY | O_APPEND, path);
  for (int sender = 0; sender < team.size; sender++) {
    const uint64_t count = call.largest(sender == team.rank ? pieces.size() : 0);
    for (uint64_t k = 0; k < count; k++) {
      std::vector<Bytes> messages(team.size);
      if (sender == team.rank) messages[0] = Bytes::lent(pieces[k].data(), pieces[k].size());
      const Bytes piece = exchange(call, team, std::move(messages))[sender];
      if (file) file->append({piece.data.get(), piece.size});
    }
  }
  call.agree();
}

}  // namespace

// A pipe that is opened for reading must not wait for a writer.
SharedFile::SharedFile(const std::string& path, int flags, std::string shown_as)
    : name_(std::move(shown_as)),
      descriptor_(open(path.c_str(), flags | O_CLOEXEC | (flags == O_RDONLY ? O_NONBLOCK : 0), kAsUmaskAllows)) {
  if (descriptor_ < 0) refuse("open");
}

SharedFile::~SharedFile() { close(descriptor_); }

void SharedFile::refuse(const char* verb) const {
  fail(GrB_INVALID_VALUE, "cannot {} {}: {}", verb, name_, std::strerror(errno));
}

uint64_t SharedFile::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) refuse("read");
  return status.st_size;
}

void SharedFile::read(void* to, uint64_t offset, size_t bytes) const {
  for (size_t done = 0; done < bytes;) {
    const ssize_t count =
        pread(descriptor_, static_cast<char*>(to) + done, bytes - done, static_cast<off_t>(offset + done));
    if (count == 0) fail(GrB_INVALID_VALUE, "{} ends too soon", name_);
    if (count < 0 && errno != EINTR) refuse("read");
    done += std::max<ssize_t>(count, 0);
  }
}

void SharedFile::write(const void* from, uint64_t offset, size_t bytes) const {
  for (size_t done = 0; done < bytes;) {
    const ssize_t count =
        pwrite(descriptor_, static_cast<const char*>(from) + done, bytes - done, static_cast<off_t>(offset + done));
    if (count < 0 && errno != EINTR) refuse("write");
    done += std::max<ssize_t>(count, 0);
  }
}

void SharedFile::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) refuse("write");
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
}

void SharedFile::flush() const {
  if (fsync(descriptor_) != 0) refuse("write");
}

void write_together(Call& call, const std::string& path, const std::function<void(const SharedFile&)>& fill) {
  const bool is_first = call.grid().all.rank == 0;
  const std::string target = behind_links(path);
  struct stat old {};
  const bool replaces = is_first && stat(target.c_str(), &old) == 0;
  if (is_first && is_stream(path)) fail(GrB_INVALID_VALUE, "{} is not a plain file", path);
  if (path.empty()) fail(GrB_INVALID_VALUE, "cannot write a file whose name is empty");
  const auto require = [&](bool has_worked) {
    if (!has_worked) fail(GrB_INVALID_VALUE, "cannot write {}: {}", path, std::strerror(errno));
  };
  require(!replaces || access(target.c_str(), W_OK) == 0);
  // The first rank chooses the name.
  const uint64_t suffix = call.largest(is_first ? std::random_device()() : 0);
  constexpr size_t kMostNameBytes = 200;  // which leaves room for the ending
  const size_t name_start = target.rfind('/') + 1;
  Temporary temporary{fmt::format("{}.{:08x}.partial", target.substr(0, name_start + kMostNameBytes), suffix)};
  if (is_first) {
    const SharedFile made(temporary.path, O_WRONLY | O_CREAT | O_EXCL, path);
    temporary.is_owned = true;
    require(!replaces || chmod(temporary.path.c_str(), old.st_mode & ACCESSPERMS) == 0);
  }
  call.agree();
  {
    const SharedFile file(temporary.path, O_WRONLY, path);
    fill(file);
    file.flush();
  }
  call.agree();
  require(!is_first || rename(temporary.path.c_str(), target.c_str()) == 0);
  temporary.is_owned = false;
  call.agree();
}

void write_in_turn(Call& call, const std::string& path, std::span<const std::string> pieces) {
  if (call.largest(call.grid().all.rank == 0 && is_stream(path))) return send_to_stream(call, path, pieces);
  uint64_t bytes = 0;
  for (const std::string& piece : pieces) bytes += piece.size();
  uint64_t offset = call.sum_before(bytes);
  write_together(call, path, [&](const SharedFile& file) {
    for (const std::string& piece : pieces) {
      file.write(piece.data(), offset, piece.size());
      offset += piece.size();
    }
  });
}

}  // namespace weft::mpi
