// Init and finalize, the user's allocators, and the library-wide constants and counters.
#include <cstdlib>
#include <mutex>

#include "api/control.hpp"
#include "base/frees.hpp"
#include "base/locks.hpp"
#include "base/simd.hpp"
#include "base/team.hpp"
#include "base/thread_text.hpp"
#include "base/trace.hpp"
#include "base/workspace.hpp"
#include "device/settings.hpp"
#include "jit/settings.hpp"
#include "lazy/defer.hpp"
#include "weft.h"

using namespace weft;

static constexpr uint64_t kAllIndices = 0;  // only its address matters
constinit const uint64_t* GrB_ALL = &kAllIndices;

constinit const double GxB_HYPER_DEFAULT = kDefaultHyperSwitch;
constinit const double GxB_ALWAYS_HYPER = 1;
constinit const double GxB_NEVER_HYPER = -1;
constinit const int GxB_FORMAT_DEFAULT = GxB_BY_ROW;

namespace {

constinit std::mutex transition;  // held while the life cycle or an arena changes
const HeldAcrossFork transition_is_held(transition);
bool started = false;  // whether there is anything to shut down

constinit ThreadText profile_text;

void shut_down() noexcept {
  if (!std::exchange(started, false)) return;
  const double start = seconds_now();
  device::stop();
  jit::stop();
  dismiss_teams();
  settings.pool_limit = 0;  // objects may be freed later
  release_kept_memory();
  if (settings.profile) profile::add_call({.function = "GrB_finalize"}, seconds_now() - start);
  profile::finish();
}

const Allocator& checked(const Allocator& functions) {
  required(functions.malloc, "malloc");
  required(functions.free, "free");
  return functions;
}

int checked_arena(int arena) {
  if (arena < 0 || arena >= kArenas) fail(GrB_INVALID_VALUE, "arena {} is not between 0 and {}", arena, kArenas - 1);
  return arena;
}

void start_up(int mode, const Allocator& functions) {
  const bool blocking = mode == GrB_BLOCKING || mode == GxB_BLOCKING_GPU;
  if (!blocking && mode != GrB_NONBLOCKING && mode != GxB_NONBLOCKING_GPU) {
    fail(GrB_INVALID_VALUE, "{} is not a mode", mode);
  }
  checked(functions);
  shut_down();
  const double start = seconds_now();
  // An arena keeps its free function, for the objects that outlived the last finalize.
  for (int arena = 1; arena < kArenas; arena++) allocator(arena) = {.free = allocator(arena).free};
  allocator(0) = functions;
  reset_world();
  settings.mode = blocking ? GrB_BLOCKING : GrB_NONBLOCKING;
  simd();  // now, so that a fork cannot catch another thread choosing it
  jit::start();
  device::start(mode == GxB_BLOCKING_GPU || mode == GxB_NONBLOCKING_GPU);
  started = true;
  if (settings.profile) profile::add_call({.function = "GrB_init"}, seconds_now() - start);
}

GrB_Info initialize(const char* function, int mode, const Allocator& functions) {
  const frees::Postponed postponed;
  const std::lock_guard lock(transition);
  // guard() refuses to run until the library does.
  const Lifecycle before = lifecycle.exchange(Lifecycle::running);
  const GrB_Info info = guard(function, [&] {
    if (before == Lifecycle::running) fail(GrB_INVALID_VALUE, "the library is already initialised");
    start_up(mode, functions);
  });
  if (info != GrB_SUCCESS) lifecycle = before;
  return info;
}

GrB_Info report_running(int* flag, bool running) {
  if (!flag) return GrB_NULL_POINTER;
  const std::lock_guard lock(transition);
  *flag = (lifecycle == Lifecycle::running) == running;
  return GrB_SUCCESS;
}

}  // namespace

extern "C" {

GrB_Info GrB_init(int mode) { return initialize(__func__, mode, {std::malloc, std::calloc, std::realloc, std::free}); }

GrB_Info GxB_init(int mode, void* (*user_malloc)(size_t), void* (*user_calloc)(size_t, size_t),
                  void* (*user_realloc)(void*, size_t), void (*user_free)(void*)) {
  return initialize(__func__, mode, {user_malloc, user_calloc, user_realloc, user_free});
}

GrB_Info GrB_finalize() {
  const frees::Postponed postponed;
  const std::lock_guard lock(transition);
  shut_down();
  lifecycle = Lifecycle::finalized;
  return GrB_SUCCESS;
}

// No header declares this, but LAGraph's tests link it: false allows another init.
[[gnu::visibility("default")]] void GB_Global_GrB_init_called_set(bool called) {
  const std::lock_guard lock(transition);
  lifecycle = called ? Lifecycle::running : Lifecycle::fresh;
}

GrB_Info GxB_initialized(int* flag) { return report_running(flag, true); }
GrB_Info GxB_finalized(int* flag) { return report_running(flag, false); }

GrB_Info GrB_getVersion(unsigned int* version, unsigned int* subversion) {
  if (version) *version = GRB_VERSION;
  if (subversion) *subversion = GRB_SUBVERSION;
  return GrB_SUCCESS;
}

GrB_Info GxB_arena_init(int arena, void* (*user_malloc)(size_t), void* (*user_calloc)(size_t, size_t),
                        void* (*user_realloc)(void*, size_t), void (*user_free)(void*)) {
  return guard(__func__, [&] {
    const std::lock_guard lock(transition);
    if (allocator(checked_arena(arena)).malloc) fail(GrB_INVALID_VALUE, "arena {} is already set up", arena);
    allocator(arena) = checked({user_malloc, user_calloc, user_realloc, user_free});
  });
}

GrB_Info GxB_arena_initialized(int* flag, int arena) {
  return guard(__func__, [&] {
    required(flag, "flag") = 0;
    const std::lock_guard lock(transition);
    *flag = allocator(checked_arena(arena)).malloc != nullptr;
  });
}

// The parts that a fork concerns register their own handlers, which leaves nothing for the application's to do.
void GxB_atfork_prepare() {}
void GxB_atfork_parent() {}
void GxB_atfork_child() {}

const char* Weft_last_error() { return last_error(); }

GrB_Info Weft_release_memory() {
  return guard(__func__, [] {
    lazy::release_orphans();
    release_kept_memory();
  });
}

GrB_Info Weft_launches(Weft_Launches* counts) {
  return guard(__func__, [&] { required(counts, "counts") = jit::launches(); });
}

GrB_Info Weft_profile(const char** text) {
  return guard(__func__, [&] { required(text, "text") = profile_text.keep(profile::report()); });
}

}  // extern "C"
