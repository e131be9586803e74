// `weft jit`: what is cached, what a key means, and why the JIT is or is not working.
#include <fmt/core.h>
#include <weft.h>

#include <CLI/App.hpp>
#include <ctime>
#include <memory>
#include <string>

#include "commands.hpp"
#include "library.hpp"

namespace {

void print_kernel(const Weft_CachedKernel* kernel, void* count) {
  const auto seconds = static_cast<std::time_t>(kernel->last_used);
  std::tm local{};
  char date[sizeof("2000-01-01 00:00")] = "";
  std::strftime(date, sizeof(date), "%F %R", localtime_r(&seconds, &local));
  fmt::print("{}  {:>7} bytes  {}\n", static_cast<char*>(date), kernel->bytes, kernel->name);
  ++*static_cast<uint64_t*>(count);
}

void list() {
  uint64_t count = 0;
  check(Weft_cache_list(print_kernel, &count));
  if (count == 0) fmt::print(stderr, "the cache is empty\n");
}

void clear() {
  uint64_t count = 0;
  check(Weft_cache_clear(&count));
  fmt::print("deleted {} kernels\n", count);
}

void doctor() {
  const char* report = nullptr;
  bool healthy = false;
  check(Weft_jit_doctor(&report, &healthy));
  fmt::print("{}", report);
  if (!healthy) throw CLI::RuntimeError(EXIT_FAILURE);
}

void export_to(const std::string& folder) {
  uint64_t count = 0;
  check(Weft_kernels_export(&count, folder.c_str()));
  fmt::print("wrote {} kernels to {}\n", count, folder);
}

void precompile(const std::string& architecture) {
  uint64_t count = 0;
  check(Weft_device_precompile(&count, architecture.c_str()));
  fmt::print("{} kernels for {} are in the cache\n", count, architecture);
}

template <GrB_Info (*describe)(const char**, const char*)>
void print_about(const std::string& key) {
  const char* text = nullptr;
  check(describe(&text, key.c_str()));
  fmt::print("{}", text);
}

// Gives a command one required argument, which it passes to `action`.
void add_argument(CLI::App* command, const char* name, const char* help, void (*action)(const std::string&)) {
  const auto argument = std::make_shared<std::string>();
  command->add_option(name, *argument, help)->required();
  command->callback([=] { action(*argument); });
}

}  // namespace

void add_jit_commands(CLI::App& app) {
  constexpr const char* kKeyHelp = "A kernel's name, as the trace and `list` print it, or its hex key";
  CLI::App* jit = app.add_subcommand("jit", "Look at compiled kernels and their cache")->require_subcommand(1);
  jit->add_subcommand("list", "List the cached kernels, least recently used first")->callback(list);
  add_argument(jit->add_subcommand("show", "Print a kernel's C source"), "KEY", kKeyHelp,
               print_about<Weft_kernel_source>);
  add_argument(jit->add_subcommand("explain", "Decode a key, field by field"), "KEY", kKeyHelp,
               print_about<Weft_kernel_explain>);
  jit->add_subcommand("clear", "Delete the cached kernels")->callback(clear);
  jit->add_subcommand("doctor", "Try the compiler and the cache, and say what is wrong")->callback(doctor);
  add_argument(jit->add_subcommand("export", "Write the cached kernels as sources for the PreJIT folder"), "DIR",
               "The folder to write to", export_to);
  add_argument(jit->add_subcommand("precompile", "Put the common CUDA kernels in the cache, which needs no GPU"),
               "--arch", "The GPU's architecture, such as sm_90", precompile);
}
