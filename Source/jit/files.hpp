// Files and folders. Nothing here throws for an I/O error: the JIT can always do without.
#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft::jit {

std::optional<std::string> read_file(const std::string& path);
// A new file is readable by all and writable by its owner: it is the folder that keeps it private.
bool write_file(const std::string& path, std::string_view bytes);
bool append_file(const std::string& path, std::string_view bytes);
// Writes beside `path` and renames, so that the file appears whole or not at all.
bool replace_file(const std::string& path, std::string_view bytes);
// Creates a folder and any missing parents, for this user alone.
bool make_folders(const std::string& path);
std::vector<std::string> names_in(const std::string& folder);
void remove_tree(const std::string& path) noexcept;
inline double seconds_of(timespec time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}
// In seconds from 1970. A file that is missing has 0.
double modification_time(const std::string& path);
double wall_time();
std::string parent_of(const std::string& path);

// Whether `path` exists, and only this user or root can write to it.
bool is_trusted(const std::string& path);
// Whether no other user can swap any folder on the way to `folder`.
bool is_securely_placed(const std::string& folder);

// The start of the name of every temporary file and folder.
constexpr std::string_view kTemporaryPrefix = "weft-tmp-";

// A private folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  // path() is empty if it could not be made.
  explicit TemporaryFolder(const std::string& parent);
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::string& path() const { return path_; }
  bool write(const std::string& name, std::string_view bytes) const {
    return !path_.empty() && write_file(path_ + "/" + name, bytes);
  }

 private:
  std::string path_;
};

}  // namespace weft::jit
