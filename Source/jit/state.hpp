// The JIT's shared state. A launch that hits reads only the atomics here; all else is under one mutex, which is never
// held while a compiler runs. Nothing here has a destructor, so threads may still be at work during exit.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>

#include "weft.h"

namespace weft::jit {

// A snapshot of the settings that a build reads. Changing a setting makes a new one.
struct Config {
  std::string compiler, compiler_flags, linker_flags, libraries, cmake_libraries;
  std::string preface, cuda_preface, error_log;
  std::string cache, prebuilt_cache;
  int use_cmake = 0;
  int timeout_seconds = 0;
  int cache_limit_kib = 0;
};

std::shared_ptr<const Config> config();

struct State {
  std::atomic<int> control = GxB_JIT_OFF;
  std::atomic<int> policy = Weft_COMPILE_AUTO;
  std::atomic<bool> strict = false;
  // Of the settings that give users' text its meaning: the preface and the compiler's flags.
  std::atomic<uint64_t> text_settings_hash = 0;
  // Advances when a setting changes, so that kernels which were missing or broken are looked for again.
  std::atomic<uint32_t> epoch = 1;
  std::atomic<bool> stopping = false;  // the background thread is being waited for
  std::mutex mutex;
};

extern State state;

constexpr const char* kControlNames[] = {"off", "pause", "run", "load", "on"};
constexpr const char* kPolicyNames[] = {"auto", "now"};

// The ladder that a kernel is looked for on, for the CPU and for every device.
enum class Tier { memory, disk, compiler };
// Null if the control state allows a tier. Otherwise that state's word for the trace.
inline const char* forbidden(Tier tier) {
  constexpr int kLeastControl[] = {GxB_JIT_RUN, GxB_JIT_LOAD, GxB_JIT_ON};
  constexpr const char* kWords[] = {"control-off", "control-pause", "control-run", "control-load"};
  const int control = state.control;
  return control < kLeastControl[static_cast<int>(tier)] ? kWords[control] : nullptr;
}

using Lock = std::unique_lock<std::mutex>;

// Lowers the control state to `control` unless it is lower already.
void lower_control(int control);
// Keeps a failure's message for the doctor, and appends it to the error log.
void report_failure(const Config& settings, const std::string& message);
std::string last_failure();

}  // namespace weft::jit
