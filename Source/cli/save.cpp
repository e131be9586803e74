#include "save.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

namespace {

bool put(FILE* file, const std::string& bytes) {
  if (!file) return false;
  const bool written = std::fwrite(bytes.data(), bytes.size(), 1, file) == 1;
  return (file == stdout ? std::fflush(file) : std::fclose(file)) == 0 && written;
}

// A regular file is replaced by a rename, so that it appears whole. Devices and pipes are written directly.
bool try_to_save(const std::string& bytes, const std::string& path) {
  if (path == "-") return put(stdout, bytes);
  struct stat status = {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists && (!S_ISREG(status.st_mode) || path.starts_with("/dev/std") || path.starts_with("/dev/fd/"))) {
    return put(std::fopen(path.c_str(), "ab"), bytes);
  }
  if (exists && access(path.c_str(), W_OK) != 0) return false;
  const std::filesystem::path target = exists ? std::filesystem::canonical(path).string() : path;
  const std::string temporary = target.parent_path() / fmt::format(".weft-{}.partial", getpid());
  if (put(std::fopen(temporary.c_str(), "wbx"), bytes) &&
      (!exists || chmod(temporary.c_str(), status.st_mode & ACCESSPERMS) == 0) &&
      std::rename(temporary.c_str(), target.c_str()) == 0) {
    return true;
  }
  const int cause = errno;
  unlink(temporary.c_str());
  errno = cause;
  return false;
}

}  // namespace

void save(const std::string& bytes, const std::string& path) {
  if (!try_to_save(bytes, path)) throw std::system_error(errno, std::generic_category(), "cannot write " + path);
}
