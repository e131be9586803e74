#include "jit/bad_text.hpp"

#include <fmt/core.h>

#include <cstdio>
#include <map>
#include <set>

#include "jit/cache.hpp"

namespace weft::jit {
namespace {

// A process that meets more starts its records afresh.
constexpr size_t kMostRecords = 256;

struct Failure {
  uint32_t epoch;
  std::string error;
};

struct Records {
  std::map<uint64_t, Failure> failures;  // by the text's hash
  std::set<std::string> told;            // each error, with its line of source
};

Records& records(const Lock& /*held*/) {
  static auto& all = *new Records;
  return all;
}

// The source that the compiler quotes under its first error, without the line's number.
std::string_view quoted_line(std::string_view output) {
  const size_t error_end = output.find('\n', output.find(" error: "));
  const size_t start = output.find_first_not_of("\n 0123456789", error_end);
  return start == std::string_view::npos ? "" : output.substr(start, output.find('\n', start) - start);
}

// One mistake is part of many units, on another line in each.
bool is_news(std::string mistake) {
  const Lock lock(state.mutex);
  std::set<std::string>& told = records(lock).told;
  if (told.size() >= kMostRecords) told.clear();
  return told.insert(std::move(mistake)).second;
}

}  // namespace

std::string first_error(std::string_view output) {
  output = output.substr(0, output.find_last_not_of('\n') + 1);
  const size_t found = output.find(" error: ");
  const size_t start = (found == std::string_view::npos ? output.rfind('\n') : found) + 1;
  const size_t line = output.rfind('\n', start) + 1;
  const bool is_in_kernel = output.substr(line, start - line).find("/kernel.c:") != std::string_view::npos;
  const std::string_view rest = output.substr(is_in_kernel ? start : line);
  return std::string(rest.substr(0, rest.find('\n')));
}

std::optional<std::string> known_error(const Unit& unit) {
  const Lock lock(state.mutex);
  const auto found = records(lock).failures.find(unit.user_text_hash);
  if (found == records(lock).failures.end() || found->second.epoch != state.epoch) return std::nullopt;
  return found->second.error;
}

void note_bad_text(const Config& config, const Unit& unit, const std::string& error, uint32_t epoch) {
  // The mistake may be in a header, which can be mended at any time.
  if (!unit.includes_headers) {
    const Lock lock(state.mutex);
    if (records(lock).failures.size() >= kMostRecords) records(lock).failures.clear();
    records(lock).failures[unit.user_text_hash] = {.epoch = epoch, .error = error};
  }
  std::string names;
  for (const std::string& name : unit.user_names) names += (names.empty() ? "" : ", ") + name;
  const std::string what = first_error(error), message = fmt::format("the text of {} cannot be built: {}", names, what);
  save_text_failure(config, unit.user_text_hash, message);
  // In the other cases the call fails, and its message says why.
  if (unit.has_fallback && !state.strict && is_news(what.substr(what.rfind(": ") + 1).append(quoted_line(error)))) {
    std::fprintf(stderr, "weft: using slower kernels, because %s\n", message.c_str());
  }
}

}  // namespace weft::jit
