#include "io/expansion.hpp"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "base/error.hpp"
#include "base/settings.hpp"
#include "base/threads.hpp"

namespace weft::io {
namespace {

constexpr char kVariable[] = "WEFT_EXPANSION_LIMIT";
constexpr int64_t kMebibyte = int64_t{1} << 20;
// Lists of numbers shrink by a factor of 3 to 30.
constexpr int64_t kAlwaysExpanded = 64 * kMebibyte, kMostExpansion = 100;

// What has not grown is never past the limit.
int64_t limit_or(int64_t usual, int64_t stored) {
  const char* text = std::getenv(kVariable);
  if (!text || !*text) return std::max(usual, stored);
  int64_t mebibytes = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), mebibytes);
  if (error != std::errc() || *end || mebibytes <= 0) {
    fail(GrB_INVALID_VALUE, "{} must be a positive number of MiB, not '{}'", kVariable, text);
  }
  return std::max(saturating_product(mebibytes, kMebibyte), stored);
}

}  // namespace

int64_t file_expansion_limit(int64_t stored) {
  return limit_or(std::max(kAlwaysExpanded, saturating_product(kMostExpansion, stored)), stored);
}

int64_t memory_expansion_limit(int64_t stored) {
  return limit_or(static_cast<int64_t>(settings.machine.memory), stored);
}

std::string past_the_limit(int64_t limit) {
  return fmt::format("expands past the limit of {} MiB; if you trust it, set {} to more MiB", limit / kMebibyte,
                     kVariable);
}

}  // namespace weft::io
