// The commands of the weft program. They run between GrB_init and GrB_finalize, and fail by throwing: any exception's
// text is printed as "weft: text" with exit status 1, and CLI::RuntimeError(status) only sets the status.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "graph_file.hpp"

namespace CLI {
class App;
}

struct MultiplyOptions {
  std::string a, b, output, mask;
  std::string semiring = "plus_times";
  std::string type;  // empty: one that holds the result
  bool transpose_a = false, transpose_b = false;
  InputOptions input;
};

struct ConvertOptions {
  std::string path, output;
  std::string format, type;  // empty: as the output's name says, and the input's own
  bool drop_names = false;
  InputOptions input;
};

struct SpyOptions {
  std::string path, output;
  uint64_t size = 800;  // pixels on the longer side
  InputOptions input;
};

// Each graph command offers some of these.
struct GraphOptions {
  std::string path;
  bool json = false, undirected = false, skip_isolated = false, weighted = false, count = false;
  bool directed = false, unweighted = false, strong = false, per_vertex = false;
  std::optional<std::string> source, target;
  std::optional<double> damping, tolerance;
  std::optional<uint64_t> max_rounds, top, samples;
  InputOptions input;
};

struct SimilarOptions {
  std::string path, output;
  bool json = false, jaccard = false, targets = false, undirected = false;
  uint64_t top = 10;
  std::optional<double> threshold;
  std::optional<std::string> vertex;
  InputOptions input;
};

struct InfoOptions {
  std::string path, type;
  bool json = false;
  InputOptions input;
};

void multiply(const MultiplyOptions& options);
void convert(const ConvertOptions& options);
void spy(const SpyOptions& options);
void print_info(const InfoOptions& options);
void print_levels(const GraphOptions& options);
void print_distances(const GraphOptions& options);
void print_ranks(const GraphOptions& options);
void print_triangles(const GraphOptions& options);
void print_components(const GraphOptions& options);
void print_path(const GraphOptions& options);
void print_clustering(const GraphOptions& options);
void print_cores(const GraphOptions& options);
void print_betweenness(const GraphOptions& options);
void print_communities(const GraphOptions& options);
void print_similar(const SimilarOptions& options);
void print_devices();
void tune(bool reset);

// Commands that declare their own options. CLI11 is slow to compile, so few files include it.
void add_jit_commands(CLI::App& app);
void add_run_command(CLI::App& app);
