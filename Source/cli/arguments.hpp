// The parts of the command line that weft and weft-mpi have in common.
#pragma once

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <charconv>

#include "commands.hpp"

constexpr int kUsageError = 2;
constexpr char kFileHelp[] =
    "Matrix Market, an edge list, DIMACS, .npz or a blob, perhaps compressed or in an archive; - is the standard input";
constexpr char kOutputHelp[] =
    "The file to write: .mtx, .tsv or .csv (edge lists) or .grb (a blob), and perhaps .gz; or .npz; - is the standard "
    "output";
constexpr char kTypeHelp[] = "Read the values in this type, not the file's own";
constexpr char kJsonHelp[] = "Print one JSON object";

// CLI11 would read 010 as eight, and -1 as a huge number.
template <class Number>
CLI::Option* add_count(CLI::App& command, const char* name, Number& number, const char* help, uint64_t least = 0,
                       uint64_t most = UINT64_MAX) {
  const auto parse = [&number, name, least, most](const std::string& text) {
    uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || *end || value < least || value > most) {
      throw CLI::ValidationError(name, fmt::format("'{}' is not a whole number from {}{}", text, least,
                                                   most == UINT64_MAX ? "" : fmt::format(" to {}", most)));
    }
    number = value;
  };
  return command.add_option_function<std::string>(name, parse, help)->type_name("N");
}

void add_input_options(CLI::App& command, InputOptions& input);

// One that is null is left out.
struct GraphCommands {
  using Run = void (*)(const GraphOptions&);
  Run bfs, sssp, path, pagerank, betweenness, triangles, clustering, cores, components, communities;
};
void add_graph_commands(CLI::App& app, const GraphCommands& commands);
void add_multiply(CLI::App& app, void (*run)(const MultiplyOptions&));

// Returns the exit status.
int parse_and_run(CLI::App& app, int argc, char** argv);
