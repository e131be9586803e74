#include "jit/inspect.hpp"

#include <fmt/chrono.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <system_error>

#include "base/cpu.hpp"
#include "base/error.hpp"
#include "base/trace.hpp"
#include "jit/build.hpp"
#include "jit/files.hpp"
#include "jit/prejit.hpp"
#include "jit/table.hpp"

namespace weft::jit {
namespace {

Key required_key(std::string_view name) {
  const std::optional<Key> key = parse_key(name);
  if (!key) fail(GrB_INVALID_VALUE, "'{}' is not a kernel's name or hex key", name);
  return *key;
}

bool is_for_device(std::string_view name) {
  // Earlier versions left PTX in the cache.
  return name.starts_with("cuda_") || name.starts_with("opencl_") || name.starts_with("opengl_") ||
         name.starts_with("ptx_");
}

std::string last_reason() { return std::generic_category().message(errno); }

// The sources, by name, of the kernels that `wanted` accepts: those in the cache, and those that this process has met
// lately.
std::map<std::string, std::string> known_sources(FunctionRef<bool(const std::string& name)> wanted) {
  std::map<std::string, std::string> sources;
  for (const CacheFile& file : cached_kernels()) {
    if (const auto entry = wanted(file.kernel) ? read_entry(file.path) : std::nullopt) {
      sources[file.kernel] = entry->source();
    }
  }
  const Lock lock(state.mutex);
  for_each_entry(lock, [&](Entry& entry) {
    const std::shared_ptr<const Unit> unit = entry.unit.lock();
    if (unit && wanted(unit->name)) sources[unit->name] = unit->text();
  });
  return sources;
}

enum class Need { read, write };

// What is wrong with a cache folder, if anything.
std::string cache_problem(const std::string& folder, Need need) {
  const bool must_write = need == Need::write;
  if (folder.empty()) return "no folder is set";
  if (must_write ? !make_folders(folder) : access(folder.c_str(), R_OK) != 0) return last_reason();
  if (!is_trusted(folder)) return "another user can write to it, so it is not used";
  if (must_write) {
    const TemporaryFolder trial(folder);
    if (!trial.write("trial", "trial")) return "cannot write: " + last_reason();
  }
  return "";
}

std::string date_of(double seconds) {
  return fmt::format("{:%F %R}", fmt::localtime(static_cast<std::time_t>(seconds)));
}

std::string cache_summary(const std::string& folder) {
  constexpr int64_t kKibibyte = 1024;
  int64_t kernels = 0;
  int64_t bytes = 0;
  for (const CacheFile& file : cache_files(folder)) {
    kernels += !file.kernel.empty();
    bytes += file.bytes;
  }
  return fmt::format("{} kernels, {} KiB", kernels, bytes / kKibibyte);
}

}  // namespace

std::string kernel_source(std::string_view name) {
  const std::optional<Key> key = is_for_device(name) ? std::nullopt : parse_key(name);
  if (key && is_self_contained(Fields::unpack(*key))) return kernel_unit(Recipe(*key), 0, "").text();
  auto sources = known_sources([&](const std::string& known) {
    return key ? !is_for_device(known) && known.find(name) != std::string::npos : known == name;
  });
  if (sources.size() == 1) return sources.begin()->second;
  if (sources.empty()) fail(GrB_INVALID_VALUE, "no kernel '{}' is known or cached", name);
  fail(GrB_INVALID_VALUE, "'{}' could mean {} kernels, such as {}", name, sources.size(), sources.begin()->first);
}

std::string explain_kernel(std::string_view name) { return explain(required_key(name)); }

std::vector<CacheFile> cached_kernels() {
  const std::shared_ptr<const Config> settings = config();
  std::vector<CacheFile> kernels;
  for (const std::string& folder : {settings->cache, settings->prebuilt_cache}) {
    for (CacheFile& file : cache_files(folder)) {
      if (!file.kernel.empty()) kernels.push_back(std::move(file));
    }
  }
  return kernels;
}

uint64_t clear_cache() {
  uint64_t kernels = 0;
  for (const CacheFile& file : cache_files(config()->cache)) {
    remove_tree(file.path);
    if (access(file.path.c_str(), F_OK) == 0) fail(GrB_INVALID_VALUE, "cannot delete {}", file.path);
    kernels += !file.kernel.empty();
  }
  return kernels;
}

uint64_t export_kernels(const std::string& folder) {
  if (!make_folders(folder)) fail(GrB_INVALID_VALUE, "cannot create {}: {}", folder, last_reason());
  const auto sources = known_sources([](const std::string& name) { return !is_for_device(name) && parse_key(name); });
  for (const auto& [name, source] : sources) {
    const std::string path = fmt::format("{}/{}.c", folder, name);
    if (!replace_file(path, source)) fail(GrB_INVALID_VALUE, "cannot write {}: {}", path, last_reason());
  }
  return sources.size();
}

Checkup doctor() {
  Checkup checkup;
  const auto line = [&](std::string_view topic, std::string_view text, std::string_view problem = "") {
    checkup.report += fmt::format("{:<10} {}\n", std::string(topic) + ":", text);
    if (!problem.empty()) checkup.report += fmt::format("  problem: {}\n", problem);
    checkup.healthy &= problem.empty();
  };
  const Toolchain toolchain(config());
  const Config& settings = *toolchain.config;
  const int control = state.control;
  line("control", kControlNames[control],
       control == GxB_JIT_ON ? "" : "nothing is compiled until GxB_JIT_C_CONTROL, or WEFT_JIT, is on");
  line("policy", kPolicyNames[state.policy]);
  line("cpu", cpu().avx2 ? cpu_flags() : cpu().portable ? "portable" : "baseline");
  line("prejit", fmt::format("{} kernels", prejit_count()));
  line("flags", settings.compiler_flags);

  const double start = seconds_now();
  const Diagnosis diagnosis = probe(toolchain);
  const double milliseconds = (seconds_now() - start) * 1e3;
  const std::string compiler = settings.compiler + (settings.use_cmake ? ", through CMake" : "");
  line("compiler",
       diagnosis.reason.empty() ? fmt::format("{} (a trial took {:.0f} ms)", compiler, milliseconds) : compiler,
       diagnosis.reason);

  line("cache",
       fmt::format("{} ({} of {} KiB)", settings.cache, cache_summary(settings.cache), settings.cache_limit_kib),
       cache_problem(settings.cache, Need::write));
  if (const std::string& folder = settings.prebuilt_cache; !folder.empty()) {
    line("prebuilt", fmt::format("{} ({})", folder, cache_summary(folder)), cache_problem(folder, Need::read));
  }
  if (const std::string failure = last_failure(); !failure.empty()) line("failure", failure);
  constexpr size_t kMostShown = 5;
  const std::vector<CacheFile> failures = text_failures(settings.cache);
  for (size_t k = failures.size() - std::min(failures.size(), kMostShown); k < failures.size(); k++) {
    line("text", fmt::format("{}: {}", date_of(failures[k].last_used), read_file(failures[k].path).value_or("")));
  }
  line("verdict", checkup.healthy ? "the JIT works"
                                  : "results are unaffected, but kernels that are not prejit or cached may be slower");
  return checkup;
}

}  // namespace weft::jit
