// Process-wide settings, and the per-thread context that says how parallel a call may be.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <string>

#include "base/machine.hpp"

namespace weft {

// The width that indices should have: 32 where they fit, or 64. 0 defers to the global hint.
struct WidthHints {
  int8_t offsets = 0, rows = 0, columns = 0;
};

constexpr float kDefaultHyperSwitch = 0.0625F;
// Sparse becomes bitmap above this density, by the smaller dimension: 1, 2, up to 4, 8, 16, 32, 64, and beyond.
constexpr std::array<float, 8> kDefaultBitmapSwitch = {0.04F, 0.05F, 0.06F, 0.08F, 0.10F, 0.20F, 0.30F, 0.40F};

// The choices whose best value differs between machines. `weft tune` measures them.
struct Tuning {
  int prefetch = 256;           // how many entries ahead a matrix is fetched as it multiplies a vector
  int gathers = -1;             // whether marks are probed with vector gathers; -1: only with AVX-512
  int columns_per_product = 8;  // with a product for every so many columns, a vector result is made dense
  int work_group = 0;           // on a device; 0: its back end's choice
};

struct Settings {
  int mode = 0;
  bool burble = false;          // GxB_BURBLE
  bool trace = false;           // WEFT_TRACE
  bool profile = false;         // Weft_PROFILE
  bool prints_profile = false;  // WEFT_PROFILE
  bool fuse = true;             // Weft_FUSE
  int fuse_limit = 0;           // Weft_FUSE_LIMIT, in KiB
  int reuse_limit = 0;          // Weft_REUSE_LIMIT, in KiB
  int pool_limit = 0;           // Weft_POOL_LIMIT, in KiB
  Machine machine;              // as it was at init
  Tuning tuning;
  int (*printf)(const char*, ...) = nullptr;
  int (*flush)() = nullptr;
  bool print_one_based = false;
  bool include_readonly_statistics = false;
  // What a new matrix starts with.
  bool by_column = false;
  float hyper_switch = kDefaultHyperSwitch;
  std::array<float, 8> bitmap_switch = kDefaultBitmapSwitch;
  WidthHints widths = {32, 32, 32};
};

inline size_t bytes_of_kib(int limit) { return static_cast<size_t>(limit) * 1024; }

enum class Lifecycle { fresh, running, finalized };

extern Settings settings;
extern std::atomic<Lifecycle> lifecycle;

constexpr double kDefaultChunk = 65536;

struct Context {
  int threads = 1;
  double chunk = kDefaultChunk;  // the least work that is worth a thread
  int header_arena = 0, data_arena = 0;
  int gpus = 0, gpu_id = 0;  // whether calls may run on a device, and on which
};

// The world's context is reached through a pointer, so that the C API can own the object.
extern Context* world_context;
Context*& engaged_context();                         // this thread's, or null
inline std::atomic<bool> contexts_are_used = false;  // until they are, tiny calls save a look at thread-local storage
inline const Context& current_context() {
  const Context* engaged = contexts_are_used.load(std::memory_order_relaxed) ? engaged_context() : nullptr;
  return engaged ? *engaged : *world_context;
}

// Puts `settings` and the world's context back to their defaults, reading the environment.
void reset_settings();

}  // namespace weft
