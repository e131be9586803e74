#include "jit/files.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <ftw.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace weft::jit {
namespace {

constexpr mode_t kFileMode = 0644;
constexpr mode_t kFolderMode = 0700;

// Writing past the limit on a file's size would raise SIGXFSZ.
bool within_size_limit(int file, size_t bytes) {
  rlimit limit{};
  struct stat status {};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && fstat(file, &status) == 0 &&
         bytes + static_cast<size_t>(status.st_size) <= limit.rlim_cur;
}

bool write_and_close(int file, std::string_view bytes) {
  if (file < 0) return false;
  for (bool going = within_size_limit(file, bytes.size()); going && !bytes.empty();) {
    const ssize_t written = write(file, bytes.data(), bytes.size());
    if (written > 0) bytes.remove_prefix(written);
    going = written > 0 || errno == EINTR;
  }
  return close(file) == 0 && bytes.empty();
}

std::string temporary_name(const std::string& folder) {
  return folder + "/" + std::string(kTemporaryPrefix) + "XXXXXX";
}

bool owner_is_trusted(const struct stat& status) { return status.st_uid == geteuid() || status.st_uid == 0; }

bool others_can_write(const struct stat& status) {
  // Systems that give each user a group of their own also default to a umask of 002.
  const bool own_group = status.st_gid == getegid() && getegid() == geteuid() && geteuid() != 0;
  return status.st_mode & (own_group ? S_IWOTH : S_IWOTH | S_IWGRP);
}

}  // namespace

std::optional<std::string> read_file(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(fdopen(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK), "rb"),
                                                   fclose);
  struct stat status {};
  if (!file || fstat(fileno(file.get()), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  std::string bytes(status.st_size, '\0');
  bytes.resize(fread(bytes.data(), 1, bytes.size(), file.get()));
  return bytes;
}

bool write_file(const std::string& path, std::string_view bytes) {
  return write_and_close(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, kFileMode), bytes);
}

bool append_file(const std::string& path, std::string_view bytes) {
  return write_and_close(open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, kFileMode), bytes);
}

bool replace_file(const std::string& path, std::string_view bytes) {
  std::string temporary = temporary_name(parent_of(path));
  const int file = mkostemp(temporary.data(), O_CLOEXEC);
  if (file < 0) return false;
  fchmod(file, kFileMode);
  if (write_and_close(file, bytes) && rename(temporary.c_str(), path.c_str()) == 0) return true;
  unlink(temporary.c_str());
  return false;
}

bool make_folders(const std::string& path) {
  const auto make = [&] { return mkdir(path.c_str(), kFolderMode) == 0 || errno == EEXIST; };
  return make() || (errno == ENOENT && parent_of(path) != path && make_folders(parent_of(path)) && make());
}

std::vector<std::string> names_in(const std::string& folder) {
  std::vector<std::string> names;
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  while (const dirent* entry = stream ? readdir(stream.get()) : nullptr) {
    if (entry->d_name[0] != '.') names.emplace_back(entry->d_name);
  }
  return names;
}

void remove_tree(const std::string& path) noexcept {
  constexpr int kOpenFolders = 8;
  const auto remove_one = [](const char* name, const struct stat*, int, FTW*) {
    remove(name);
    return 0;  // go on, even past a failure
  };
  nftw(path.c_str(), remove_one, kOpenFolders, FTW_DEPTH | FTW_PHYS);
}

double modification_time(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? seconds_of(status.st_mtim) : 0;
}

double wall_time() {
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  return seconds_of(now);
}

std::string parent_of(const std::string& path) {
  const size_t slash = path.rfind('/');
  if (slash == std::string::npos) return ".";
  return slash == 0 ? "/" : path.substr(0, slash);
}

bool is_trusted(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && owner_is_trusted(status) && !others_can_write(status);
}

bool is_securely_placed(const std::string& folder) {
  char resolved[PATH_MAX];
  if (!realpath(folder.c_str(), resolved)) return false;
  for (std::string path : {folder, std::string(resolved)}) {
    while (path != parent_of(path)) {
      path = parent_of(path);
      struct stat status {};
      if (stat(path.c_str(), &status) != 0 || !owner_is_trusted(status)) return false;
      if (others_can_write(status) && !(status.st_mode & S_ISVTX)) return false;
    }
  }
  return true;
}

TemporaryFolder::TemporaryFolder(const std::string& parent) : path_(temporary_name(parent)) {
  if (!mkdtemp(path_.data())) path_.clear();
}

TemporaryFolder::~TemporaryFolder() {
  if (!path_.empty()) remove_tree(path_);
}

}  // namespace weft::jit
