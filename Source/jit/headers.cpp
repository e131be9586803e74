#include "jit/headers.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <set>
#include <vector>

#include "jit/files.hpp"
#include "jit/state.hpp"

namespace weft::jit {
namespace {

constexpr size_t kHashDigits = 16;

std::string line_for(std::string_view path, uint64_t hash) {
  return fmt::format("{:0{}x} {}\n", hash, kHashDigits, path);
}

uint64_t hash_of(const std::string& contents) { return XXH3_64bits(contents.data(), contents.size()); }

// Each with its newline.
std::vector<std::string_view> lines_of(std::string_view list) {
  std::vector<std::string_view> lines;
  for (size_t end = 0; (end = list.find('\n')) != std::string_view::npos; list.remove_prefix(end + 1)) {
    lines.push_back(list.substr(0, end + 1));
  }
  return lines;
}

// Make's own quoting: a backslash before a blank or #, and $$. In no other place is either special.
std::vector<std::string> prerequisites(std::string_view rule) {
  std::vector<std::string> paths(1);
  for (size_t at = std::min(rule.find(": "), rule.size()) + 1; at < rule.size(); at++) {
    const std::string_view pair = rule.substr(at, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      paths.back() += rule[++at];
    } else if (rule[at] == ' ' || rule[at] == '\n' || pair == "\\\n") {
      paths.emplace_back();
    } else {
      paths.back() += rule[at];
    }
  }
  std::erase(paths, "");
  return paths;
}

std::set<std::string>& watched(const Lock& /*held*/) {
  static auto& lines = *new std::set<std::string>;
  return lines;
}

}  // namespace

std::optional<std::string> list_headers(std::string_view rule, double started) {
  const std::vector<std::string> paths = prerequisites(rule);
  if (paths.empty() || !paths[0].ends_with("/kernel.c")) return std::nullopt;
  std::string list;
  for (size_t k = 1; k < paths.size(); k++) {
    const std::string& path = paths[k];
    if (path.starts_with("/usr/include/") || path.starts_with("/usr/lib/") || path.starts_with("/usr/bin/../"))
      continue;
    const uint64_t hash = hash_of(read_file(path).value_or(""));
    const double modified = modification_time(path);
    list += line_for(path, modified > started && modified <= wall_time() ? 0 : hash);
  }
  return list;
}

bool are_current(std::string_view list, Missing missing) {
  for (const std::string_view line : lines_of(list)) {
    const std::string path(line.substr(kHashDigits + 1, line.size() - kHashDigits - 2));
    const std::optional<std::string> contents = read_file(path);
    if (contents ? line != line_for(path, hash_of(*contents)) : missing == Missing::is_stale) return false;
  }
  return true;
}

void watch_headers(std::string_view list) {
  const Lock lock(state.mutex);
  for (const std::string_view line : lines_of(list)) watched(lock).emplace(line);
}

bool take_header_edits() {
  std::string list;
  Lock lock(state.mutex);
  for (const std::string& line : watched(lock)) list += line;
  lock.unlock();
  if (are_current(list, Missing::is_fine)) return false;
  lock.lock();
  watched(lock).clear();
  return true;
}

}  // namespace weft::jit
