// Each compile runs in a private temporary folder. Flags come in three layers, each overriding the last: the CPU's, the
// user's, and those that keep every build of a kernel giving the same bits.
#include "jit/compiler.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cstdlib>

#include "base/cpu.hpp"
#include "jit/files.hpp"
#include "jit/headers.hpp"
#include "jit/module.hpp"

namespace weft::jit {
namespace {

// These follow the user's flags, and so override them: results must not depend on which tier ran, and an
// exception from a user's function must be able to pass through a kernel.
constexpr std::string_view kRequiredFlags =
    "-fPIC -fvisibility=hidden -fno-fast-math -ffp-contract=off -fno-math-errno -fwrapv -Wno-error "
    "-Werror=implicit-function-declaration -funwind-tables";
// No later flag undoes these everywhere.
constexpr std::string_view kDroppedFlags[] = {"-ffast-math",        "-funsafe-math-optimizations", "-fcx-limited-range",
                                              "-fcx-fortran-rules", "-fsingle-precision-constant", "-pedantic-errors"};
// Linking the C library and start files would take a fifth of a small compile. What little a kernel
// needs of them, the process has loaded already.
constexpr std::string_view kBareLink = "-nostdlib -lgcc";

// How GCC and Clang are told to keep jumps within a line, and then doing without. A refusal moves on to the next.
constexpr std::string_view kJumpOption = "-mbranches-within-32B-boundaries";
constexpr std::string_view kJumpFlags[] = {"-Wa,-mbranches-within-32B-boundaries", kJumpOption, ""};
std::atomic<size_t> jump_spelling = 0;  // the first of kJumpFlags that has not been refused

void append(Words& words, const Words& more) { words.insert(words.end(), more.begin(), more.end()); }
void append(Words& words, std::string_view text) { append(words, split_words(text)); }

void append_user_flags(Words& words, const Words& flags) {
  for (const std::string& flag : flags) {
    if (std::find(std::begin(kDroppedFlags), std::end(kDroppedFlags), flag) != std::end(kDroppedFlags)) continue;
    words.push_back(flag == "-Ofast" ? "-O3" : flag);
  }
}

// The whole setting is tried as a path first, so that one with spaces needs no quotes.
Words command_words(const std::string& setting) {
  return find_program(setting).empty() ? split_words(setting) : Words{setting};
}

bool has_flag(const Config& config, std::string_view flag) {
  return (config.compiler + config.compiler_flags).find(flag) != std::string::npos;
}

Words compile_flags(const Config& config, bool has_user_text) {
  Words flags = {"-std=gnu11", "-pipe"};
  append(flags, cpu_flags());
  // Given the instructions, GCC 12 fuses a user's complex product whatever -ffp-contract says.
  if (has_user_text && cpu().avx2) append(flags, "-mno-fma -mno-avx512f");
  append_user_flags(flags, split_words(config.compiler_flags));
  // So it does on AArch64 from Armv8.3 on, where only the vectoriser uses those and no flag takes them away.
  if (has_user_text && kArchitecture == "aarch64" && (has_flag(config, "-march=") || has_flag(config, "-mcpu="))) {
    append(flags, "-fno-tree-vectorize -fno-tree-slp-vectorize");
  }
  append(flags, kRequiredFlags);
  // A user's function may name its arguments' types differently from the kernel, as long long for int64_t.
  if (has_user_text) flags.emplace_back("-fno-strict-aliasing");
  return flags;
}

Words link_flags(const Config& config) {
  Words flags;
  append_user_flags(flags, split_words(config.linker_flags));
  flags.emplace_back("-shared");
  return flags;
}

// Sanitizers and profilers bring run-time libraries that a bare link would leave out.
bool is_instrumented(const Words& command) {
  return std::any_of(command.begin(), command.end(), [](const std::string& flag) {
    return flag.starts_with("-fsanitize") || flag.starts_with("-fprofile") || flag == "--coverage";
  });
}

std::string joined(const Words& words, std::string_view separator = " ") {
  std::string text;
  for (const std::string& word : words) text.append(text.empty() ? "" : separator).append(word);
  return text;
}

bool has_headers(const Config& config, const Unit& unit) {
  return unit.includes_headers ||
         (unit.user_text_hash && (has_flag(config, "-include") || has_flag(config, "-imacros")));
}

std::vector<Words> direct_steps(const Toolchain& toolchain, const Unit& unit, const std::string& folder,
                                size_t spelling) {
  const Config& config = *toolchain.config;
  Words command = toolchain.compiler;
  append(command, compile_flags(config, unit.user_text_hash != 0));
  if (cpu().slow_jumps) append(command, kJumpFlags[spelling]);
  if (has_headers(config, unit)) append(command, Words{"-MD", "-MF", folder + "/kernel.d"});
  append(command, {folder + "/kernel.c", "-o", folder + "/kernel.so"});
  append(command, link_flags(config));
  append(command, config.libraries);
  append(command, "-lm");
  if (!unit.uses_library && !is_instrumented(command)) {
    if (!unit.uses_math) std::erase(command, "-lm");
    append(command, kBareLink);
  }
  return {command};
}

// Each word in a bracket argument, within which CMake expands nothing.
std::string cmake_list(const Words& words, std::string_view prefix = "") {
  std::string text;
  for (const std::string& word : words) text += fmt::format(" [====[{}{}]====]", prefix, word);
  return text;
}

// CMake drops an option that repeats, such as a second -isystem, unless the options are one shell-like group.
std::string cmake_options(const Words& words) {
  std::string group;
  for (const std::string& word : words) {
    group += " \"";
    for (const char c : word) group.append(c == '"' || c == '\\' || c == ';' ? "\\" : "").push_back(c);
    group += '"';
  }
  return cmake_list({group}, "SHELL:");
}

std::vector<Words> cmake_steps(const Toolchain& toolchain, const Unit& unit, const std::string& folder) {
  const Config& config = *toolchain.config;
  write_file(
      folder + "/CMakeLists.txt",
      fmt::format("cmake_minimum_required(VERSION 3.19)\nset(CMAKE_C_COMPILER{})\nset(CMAKE_C_COMPILER_WORKS 1)\n"
                  "project(kernel C)\nadd_library(kernel MODULE kernel.c)\n"
                  "set_target_properties(kernel PROPERTIES PREFIX \"\" SUFFIX .so)\n"
                  "target_compile_options(kernel PRIVATE{})\ntarget_link_options(kernel PRIVATE{})\n"
                  "target_link_libraries(kernel PRIVATE m{})\n",
                  cmake_list(toolchain.compiler), cmake_options(compile_flags(config, unit.user_text_hash != 0)),
                  cmake_options(link_flags(config)), cmake_list({config.cmake_libraries})));
  Words configure = {toolchain.cmake,   "-S", folder, "-B", folder, "-DCMAKE_C_FLAGS=", "-DCMAKE_BUILD_TYPE=",
                     "-GUnix Makefiles"};  // Ninja would delete the list of headers
  return {configure, {toolchain.cmake, "--build", folder}};
}

void set_variable(Words& environment, const std::string& name, const std::string& value) {
  std::erase_if(environment, [&](const std::string& variable) { return variable.starts_with(name + "="); });
  environment.push_back(name + "=" + value);
}

Compilation compile_in(const std::string& folder, const Toolchain& toolchain, const Unit& unit,
                       const std::atomic<bool>* cancel) {
  const Config& config = *toolchain.config;
  Process process = {.environment = toolchain.environment,
                     .output_file = folder + "/output",
                     .timeout_seconds = config.timeout_seconds,
                     .cancel = cancel};
  set_variable(process.environment, "TMPDIR", folder);  // so that even a killed compiler leaves nothing behind
  set_variable(process.environment, "LC_ALL", "C");     // so that its first error can be found
  const auto failure = [&](Exit::Kind kind, std::string_view reason) {
    return Compilation{kind, fmt::format("the compiler {}\n{}\n{}", reason, joined(process.arguments),
                                         read_file(process.output_file).value_or(""))};
  };
  const size_t spelling = jump_spelling;
  const double started = wall_time();
  for (Words& step :
       config.use_cmake ? cmake_steps(toolchain, unit, folder) : direct_steps(toolchain, unit, folder, spelling)) {
    process.arguments = std::move(step);
    const Exit ended = run(process);
    if (ended.kind == Exit::succeeded) continue;
    const bool refused = read_file(process.output_file).value_or("").find(kJumpOption) != std::string::npos;
    if (!refused || kJumpFlags[spelling].empty()) return failure(ended.kind, ended.reason);
    jump_spelling = spelling + 1;
    return compile_in(folder, toolchain, unit, cancel);
  }
  std::string object = read_file(folder + "/kernel.so").value_or("");
  if (!is_whole_object(object)) return failure(Exit::failed, "did not write a whole shared object");
  if (!has_headers(config, unit)) return {.outcome = Exit::succeeded, .text = std::move(object), .headers = ""};
  const auto rule = read_file(folder + (config.use_cmake ? "/CMakeFiles/kernel.dir/kernel.c.o.d" : "/kernel.d"));
  return {.outcome = Exit::succeeded, .text = std::move(object), .headers = list_headers(rule.value_or(""), started)};
}

uint64_t hash_of(const std::string& text) { return XXH3_64bits(text.data(), text.size()); }

}  // namespace

std::string default_compiler() {
  if (const char* named = std::getenv("CC"); named && *named) return named;
  for (const char* name : {"cc", "gcc", "clang"}) {
    if (std::string path = find_program(name); !path.empty()) return path;
  }
  return "cc";
}

Toolchain::Toolchain(std::shared_ptr<const Config> settings)
    : config(std::move(settings)), environment(child_environment()) {
  if (config->use_cmake) cmake = find_program("cmake");
  if (const char* folder = std::getenv("TMPDIR"); folder && *folder == '/') scratch_folders.emplace_back(folder);
  append(scratch_folders, {"/tmp", "/var/tmp", "/dev/shm"});
  if (is_trusted(config->cache)) scratch_folders.push_back(config->cache);

  // A program is known by its size and date, since asking for its version would cost a process.
  const Words command = command_words(config->compiler);
  std::string programs;
  Words options;
  for (const std::string& word : command) {
    struct stat status {};
    if (!word.starts_with('-') && stat(find_program(word).c_str(), &status) == 0) {
      programs += fmt::format("{} {} ", status.st_size, status.st_mtime);
    } else if (&word != &command.front()) {
      options.push_back(word);
    }
  }
  if (std::string path = command.empty() ? "" : find_program(command[0]); !path.empty()) {
    append_user_flags(compiler, command);
    compiler[0] = std::move(path);
  }
  append(options, compile_flags(*config, /*has_user_text=*/false));
  append(options, {config->linker_flags, config->use_cmake ? config->cmake_libraries : config->libraries});
  if (joined(options).find("native") != std::string::npos) options.push_back(cpu().features);
  options.emplace_back(kArchitecture);
  compiler_hash = hash_of(programs);
  options_hash = hash_of(joined(options, "\n"));
}

Compilation compile(const Toolchain& toolchain, const Unit& unit, const std::atomic<bool>* cancel) {
  const Config& config = *toolchain.config;
  if (toolchain.compiler.empty()) {
    return {Exit::failed, fmt::format("the compiler '{}' was not found", config.compiler)};
  }
  if (config.use_cmake && toolchain.cmake.empty()) return {Exit::failed, "cmake was not found"};
  for (const std::string& parent : toolchain.scratch_folders) {
    const TemporaryFolder folder(parent);
    if (folder.write("kernel.c", unit.text())) return compile_in(folder.path(), toolchain, unit, cancel);
  }
  return {Exit::failed, "no temporary folder can be written to"};
}

}  // namespace weft::jit
