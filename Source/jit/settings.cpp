// What every launch reads is an atomic in `state`. The rest is a Config, which is replaced and never edited, so a
// compile under way keeps the settings that it began with.
#include "jit/settings.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <set>
#include <span>

#include "base/cpu.hpp"
#include "base/error.hpp"
#include "base/trace.hpp"
#include "jit/cache.hpp"
#include "jit/files.hpp"
#include "jit/headers.hpp"
#include "jit/launch.hpp"
#include "jit/prejit.hpp"
#include "jit/tiers.hpp"
#include "jit/tuning.hpp"

namespace weft::jit {

constinit State state;

namespace {

constexpr const char* kDefaultFlags = "-O2 -ftree-vectorize -fno-asynchronous-unwind-tables -fno-schedule-insns2";
constexpr const char* kFlagNames[] = {"0", "1"};
constexpr int kDefaultTimeoutSeconds = 60;
constexpr int kDefaultCacheLimitKib = 256 * 1024;

// Under state.mutex.
struct Store {
  std::shared_ptr<const Config> config = std::make_shared<Config>();
  std::set<std::string> texts;  // every text that has been handed out
  std::string last_failure;
  uint64_t header_edits = 0;
};

Store& store() {
  static Store& only = *new Store;
  return only;
}

std::string Config::*text_member(int field) {
  switch (field) {
    case GxB_JIT_C_COMPILER_NAME: return &Config::compiler;
    case GxB_JIT_C_COMPILER_FLAGS: return &Config::compiler_flags;
    case GxB_JIT_C_LINKER_FLAGS: return &Config::linker_flags;
    case GxB_JIT_C_LIBRARIES: return &Config::libraries;
    case GxB_JIT_C_CMAKE_LIBS: return &Config::cmake_libraries;
    case GxB_JIT_C_PREFACE: return &Config::preface;
    case GxB_JIT_CUDA_PREFACE: return &Config::cuda_preface;
    case GxB_JIT_ERROR_LOG: return &Config::error_log;
    case GxB_JIT_CACHE_PATH: return &Config::cache;
    case Weft_CACHE_PREBUILT: return &Config::prebuilt_cache;
    default: return nullptr;
  }
}

int Config::*number_member(int field) {
  switch (field) {
    case GxB_JIT_USE_CMAKE: return &Config::use_cmake;
    case Weft_JIT_TIMEOUT: return &Config::timeout_seconds;
    case Weft_CACHE_LIMIT: return &Config::cache_limit_kib;
    default: return nullptr;
  }
}

void change_config(FunctionRef<void(Config&)> change) {
  const Lock lock(state.mutex);
  auto changed = std::make_shared<Config>(*store().config);
  change(*changed);
  const std::string meaning = changed->preface + '\0' + changed->compiler_flags;
  state.text_settings_hash = XXH3_64bits_withSeed(meaning.data(), meaning.size(), store().header_edits);
  store().config = std::move(changed);
  state.epoch++;
}

void set_control(int control) {
  const Lock lock(state.mutex);
  state.control = std::clamp<int>(control, GxB_JIT_OFF, GxB_JIT_ON);
  if (state.control == GxB_JIT_OFF) for_each_entry(lock, [&](Entry& entry) { entry.retire(lock); });
}

}  // namespace

int from_environment(const char* variable, int fallback, int least, std::span<const char* const> names) {
  const char* found = std::getenv(variable);
  const std::string_view text = found ? found : "";
  if (text.empty()) return fallback;
  const auto named = std::find(names.begin(), names.end(), text);
  if (named != names.end()) return static_cast<int>(named - names.begin());
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool in_range = number >= least && (names.empty() || number < static_cast<int>(names.size()));
  if (error == std::errc{} && end == text.data() + text.size() && in_range) return number;
  std::string expected = names.empty() ? fmt::format(" a whole number from {}", least) : " one of";
  for (const std::string_view name : names) expected += fmt::format(" {}", name);
  std::fprintf(stderr, "weft: ignoring %s=%s: expected%s\n", variable, found, expected.c_str());
  return fallback;
}

void start() {
  change_config([](Config& config) {
    const char* prebuilt = std::getenv("WEFT_CACHE_PREBUILT");
    config = {.compiler = default_compiler(),
              .compiler_flags = kDefaultFlags,
              .linker_flags = "-shared",
              .libraries = "-lm",
              .cmake_libraries = "m",
              .cache = default_cache(),
              .prebuilt_cache = prebuilt ? prebuilt : "",
              .timeout_seconds = from_environment("WEFT_JIT_TIMEOUT", kDefaultTimeoutSeconds, 1),
              .cache_limit_kib = from_environment("WEFT_CACHE_LIMIT", kDefaultCacheLimitKib, 0)};
    store().texts.clear();
    store().last_failure.clear();
  });
  state.policy = from_environment("WEFT_COMPILE", Weft_COMPILE_AUTO, 0, kPolicyNames);
  state.strict = from_environment("WEFT_JIT_STRICT", 0, 0, kFlagNames) != 0;
  state.control = from_environment("WEFT_JIT", GxB_JIT_ON, 0, kControlNames);
  cpu();  // now, so that a fork cannot catch another thread detecting it
  load_tuning();
  register_prejit();
  reset_launches();
  watch_exit();
}

void stop() noexcept {
  stop_background();
  state.control = GxB_JIT_OFF;
  clear_table();
  forget_functions();
}

std::shared_ptr<const Config> config() {
  const Lock lock(state.mutex);
  return store().config;
}

bool is_number_setting(int field) {
  return field == GxB_JIT_C_CONTROL || field == Weft_COMPILE || field == Weft_JIT_STRICT || number_member(field);
}

bool is_text_setting(int field) { return text_member(field) != nullptr; }

int number_setting(int field) {
  switch (field) {
    case GxB_JIT_C_CONTROL: return state.control;
    case Weft_COMPILE: return state.policy;
    case Weft_JIT_STRICT: return state.strict;
    default: return (*config()).*number_member(field);
  }
}

void set_number_setting(int field, int value) {
  if (field == Weft_COMPILE && value != Weft_COMPILE_AUTO && value != Weft_COMPILE_NOW) {
    fail(GrB_INVALID_VALUE, "{} is not a Weft_CompilePolicy", value);
  }
  if (field == Weft_JIT_TIMEOUT && value < 1) fail(GrB_INVALID_VALUE, "the timeout must be positive, not {}", value);
  if (field == Weft_CACHE_LIMIT && value < 0) fail(GrB_INVALID_VALUE, "the cache's limit cannot be {}", value);
  switch (field) {
    case GxB_JIT_C_CONTROL: set_control(value); break;
    case Weft_COMPILE: state.policy = value; break;
    case Weft_JIT_STRICT: state.strict = value != 0; break;
    default:
      change_config(
          [&](Config& config) { config.*number_member(field) = field == GxB_JIT_USE_CMAKE ? value != 0 : value; });
  }
  state.epoch++;
}

const char* text_setting(int field) {
  const Lock lock(state.mutex);
  return store().texts.insert((*store().config).*text_member(field)).first->c_str();
}

void set_text_setting(int field, std::string_view value) {
  notice_edited_headers();
  change_config([&](Config& config) { config.*text_member(field) = value; });
}

void notice_edited_headers() {
  if (take_header_edits()) change_config([](Config&) { store().header_edits++; });
}

void lower_control(int control) {
  const Lock lock(state.mutex);
  if (control < state.control) state.control = control;
}

void report_failure(const Config& settings, const std::string& message) {
  if (!settings.error_log.empty()) append_file(settings.error_log, message + "\n");
  const Lock lock(state.mutex);
  store().last_failure = message;
}

std::string last_failure() {
  const Lock lock(state.mutex);
  return store().last_failure;
}

}  // namespace weft::jit
