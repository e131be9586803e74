// The commands of the weft program. They run between GrB_init and GrB_finalize, and fail by throwing: any exception's
// text is printed as "weft: text" with exit status 1, and CLI::RuntimeError(status) only sets the status.
#pragma once

#include <string>

namespace CLI {
class App;
}

struct MultiplyOptions {
  std::string a, b, output, mask;
  std::string semiring = "plus_times";
  std::string type;  // empty: one that holds the result
};

void multiply(const MultiplyOptions& options);
void print_info(const std::string& path, const std::string& type);
void print_devices();

// Commands that declare their own options. CLI11 is slow to compile, so few files include it.
void add_jit_commands(CLI::App& app);
void add_run_command(CLI::App& app);
