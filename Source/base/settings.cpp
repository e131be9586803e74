#include "base/settings.hpp"

#include <algorithm>
#include <charconv>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <string_view>

namespace weft {
namespace {

constinit Context default_world;

bool flag_from_environment(const char* name, bool fallback) {
  const char* value = std::getenv(name);
  return value && *value ? std::string_view(value) != "0" : fallback;
}

// A number of KiB. Anything else is ignored.
int limit_from_environment(const char* name, int fallback) {
  const char* value = std::getenv(name);
  if (!value) return fallback;
  const char* end = value + std::strlen(value);
  uint64_t limit = 0;
  const auto [stop, error] = std::from_chars(value, end, limit);
  return error == std::errc() && stop == end ? static_cast<int>(std::min<uint64_t>(limit, INT_MAX)) : fallback;
}

}  // namespace

constinit Settings settings;
constinit std::atomic<Lifecycle> lifecycle = Lifecycle::fresh;
constinit Context* world_context = &default_world;

Context*& engaged_context() {
  thread_local Context* context = nullptr;
  return context;
}

void reset_settings() {
  settings = {.machine = read_machine()};
  settings.trace = flag_from_environment("WEFT_TRACE", false);
  settings.profile = settings.prints_profile = flag_from_environment("WEFT_PROFILE", false);
  settings.fuse = flag_from_environment("WEFT_FUSE", true);
  const auto spare = static_cast<int>(std::min<size_t>(settings.machine.memory / 8 / 1024, INT_MAX));
  settings.fuse_limit = spare;
  settings.reuse_limit = limit_from_environment("WEFT_REUSE_LIMIT", spare);
  settings.pool_limit = limit_from_environment("WEFT_POOL_LIMIT", spare);
  *world_context = {.threads = settings.machine.default_threads};
}

}  // namespace weft
