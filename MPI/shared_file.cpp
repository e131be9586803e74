#include "shared_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <random>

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

}  // namespace

SharedFile::SharedFile(const std::string& path, int flags, std::string shown_as)
    : name_(std::move(shown_as)), descriptor_(open(path.c_str(), flags | O_CLOEXEC | O_NONBLOCK, kAsUmaskAllows)) {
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

void SharedFile::flush() const {
  if (fsync(descriptor_) != 0) refuse("write");
}

void write_together(Call& call, const std::string& path, const std::function<void(const SharedFile&)>& fill) {
  const bool is_first = call.grid().all.rank == 0;
  // The first rank chooses the name. Renaming would replace a device or a pipe, and not write to it.
  struct stat status {};
  if (is_first && stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode))
    fail(GrB_INVALID_VALUE, "{} is not a plain file", path);
  const uint64_t suffix = call.largest(is_first ? std::random_device()() : 0);
  Temporary temporary{fmt::format("{}.{:08x}.partial", path, suffix)};
  if (is_first) {
    const SharedFile made(temporary.path, O_WRONLY | O_CREAT | O_EXCL, path);
    temporary.is_owned = true;
  }
  call.agree();
  {
    const SharedFile file(temporary.path, O_WRONLY, path);
    fill(file);
    file.flush();
  }
  call.agree();
  if (is_first && rename(temporary.path.c_str(), path.c_str()) != 0)
    fail(GrB_INVALID_VALUE, "cannot write {}: {}", path, std::strerror(errno));
  temporary.is_owned = false;
  call.agree();
}

}  // namespace weft::mpi
