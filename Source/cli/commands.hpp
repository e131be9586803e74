// The commands of the weft program. They run between GrB_init and GrB_finalize, and fail by throwing: any exception's
// text is printed as "weft: text" with exit status 1, and CLI::RuntimeError(status) only sets the status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace CLI {
class App;
}

struct MultiplyOptions {
  std::string a, b, output, mask;
  std::string semiring = "plus_times";
  std::string type;  // empty: one that holds the result
};

struct ConvertOptions {
  std::string input, output;
  std::string format, type;  // empty: as the output's name says, and the input's own
};

struct SpyOptions {
  std::string path, output;
  uint64_t size = 800;  // pixels on the longer side
};

// Each graph command offers some of these.
struct GraphOptions {
  std::string path;
  bool json = false, undirected = false, skip_isolated = false, weighted = false, count = false;
  uint64_t source = 0;
  std::optional<double> damping, tolerance;
  std::optional<uint64_t> max_rounds, top;
};

void multiply(const MultiplyOptions& options);
void convert(const ConvertOptions& options);
void spy(const SpyOptions& options);
void print_info(const std::string& path, const std::string& type, bool json);
void print_levels(const GraphOptions& options);
void print_distances(const GraphOptions& options);
void print_ranks(const GraphOptions& options);
void print_triangles(const GraphOptions& options);
void print_components(const GraphOptions& options);
void print_devices();
void tune(bool reset);

// Commands that declare their own options. CLI11 is slow to compile, so few files include it.
void add_jit_commands(CLI::App& app);
void add_run_command(CLI::App& app);
