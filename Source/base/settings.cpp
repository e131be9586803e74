#include "base/settings.hpp"

#include <cstdlib>
#include <string_view>

#include "base/threads.hpp"

namespace weft {
namespace {

constinit Context default_world;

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
  const char* trace = std::getenv("WEFT_TRACE");
  settings.trace = trace && *trace && std::string_view(trace) != "0";
  *world_context = {.threads = default_threads()};
}

}  // namespace weft
