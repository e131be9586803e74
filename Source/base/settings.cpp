#include "base/settings.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <string_view>

#include "base/allocator.hpp"
#include "base/threads.hpp"

namespace weft {
namespace {

constinit Context default_world;

bool flag_from_environment(const char* name, bool fallback) {
  const char* value = std::getenv(name);
  return value && *value ? std::string_view(value) != "0" : fallback;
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
  settings = {};
  settings.trace = flag_from_environment("WEFT_TRACE", false);
  settings.fuse = flag_from_environment("WEFT_FUSE", true);
  settings.fuse_limit = static_cast<int>(std::min<size_t>(spare_memory() / 1024, INT_MAX));
  *world_context = {.threads = default_threads()};
}

}  // namespace weft
