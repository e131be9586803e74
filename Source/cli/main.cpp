// The weft program: parses the command line, and runs one command inside the library's lifetime.
#include <cstdio>

#include "arguments.hpp"

namespace {

constexpr uint64_t kLargestPicture = 10000;
void add_similar(CLI::App& app) {
  const auto options = std::make_shared<SimilarOptions>();
  CLI::App& command = *app.add_subcommand("similar", "Print, for each row, the rows that are most like it");
  command.add_option("FILE", options->path, kFileHelp)->required()->type_name("");
  add_count(command, "-k,--top", options->top, "The most matches for a row (10)", 1);
  command.add_flag("--jaccard", options->jaccard, "Compare where rows have entries, not the cosine of their values");
  command.add_option("--threshold", options->threshold, "The least similarity to print");
  command.add_flag("--targets", options->targets, "Compare the columns, which are the targets of edges");
  command.add_flag("-u,--undirected", options->undirected, "Take edges both ways, with the smaller weight of a pair");
  command.add_option("--vertex", options->vertex, "Find matches for this one alone")->type_name("VERTEX");
  command.add_option("-o,--output", options->output, kOutputHelp)
      ->type_name("FILE")
      ->excludes(command.add_flag("--json", options->json, kJsonHelp));
  add_input_options(command, options->input);
  command.callback([options] { print_similar(*options); });
}

void add_convert(CLI::App& app) {
  const auto options = std::make_shared<ConvertOptions>();
  CLI::App& command = *app.add_subcommand("convert", "Write a matrix in another format");
  command.add_option("IN", options->path, kFileHelp)->required()->type_name("");
  command.add_option("OUT", options->output, kOutputHelp)->required()->type_name("");
  command.add_option("--to", options->format, "The format, such as csv or mtx.gz, whatever the name")
      ->type_name("FORMAT");
  command.add_option("--type", options->type, kTypeHelp)->type_name("TYPE");
  command.add_flag("--drop-names", options->drop_names, "Write the matrix alone, with its rows numbered");
  add_input_options(command, options->input);
  command.callback([options] { convert(*options); });
}

void add_spy(CLI::App& app) {
  const auto options = std::make_shared<SpyOptions>();
  CLI::App& command = *app.add_subcommand("spy", "Draw where a matrix has entries");
  command.add_option("FILE", options->path, kFileHelp)->required()->type_name("");
  command.add_option("-o,--output", options->output, "The PNG to write; - is the standard output")
      ->required()
      ->type_name("FILE");
  add_count(command, "--size", options->size, "The most pixels on a side (800)", 1, kLargestPicture);
  add_input_options(command, options->input);
  command.callback([options] { spy(*options); });
}

void add_info(CLI::App& app) {
  const auto options = std::make_shared<InfoOptions>();
  CLI::App& command = *app.add_subcommand("info", "Print a matrix's size, type and sum");
  command.add_option("FILE", options->path, kFileHelp)->required()->type_name("");
  command.add_option("--type", options->type, kTypeHelp)->type_name("TYPE");
  command.add_flag("--json", options->json, kJsonHelp);
  add_input_options(command, options->input);
  command.callback([options] { print_info(*options); });
}

void add_tune(CLI::App& app) {
  const auto reset = std::make_shared<bool>();
  CLI::App& command =
      *app.add_subcommand("tune", "Measure the choices that differ between machines, and keep them with the cache");
  command.add_flag("--reset", *reset, "Forget what was measured, and go back to the defaults");
  command.callback([reset] { tune(*reset); });
}

int run(int argc, char** argv) {
  CLI::App app("Sparse matrix algebra over any semiring", "weft");
  app.set_version_flag("--version", "weft " WEFT_VERSION);
  app.require_subcommand(0, 1);
  add_info(app);
  add_graph_commands(app, {.bfs = print_levels,
                           .sssp = print_distances,
                           .path = print_path,
                           .pagerank = print_ranks,
                           .betweenness = print_betweenness,
                           .triangles = print_triangles,
                           .clustering = print_clustering,
                           .cores = print_cores,
                           .components = print_components,
                           .communities = print_communities});
  add_similar(app);
  add_multiply(app, multiply);
  add_convert(app);
  add_spy(app);
  app.add_subcommand("devices", "List the GPUs and other devices that kernels can run on")->callback(print_devices);
  add_tune(app);
  add_jit_commands(app);
  add_run_command(app);
  return parse_and_run(app, argc, argv);
}

}  // namespace

int main(int argc, char** argv) {
  int status = EXIT_FAILURE;
  try {
    check(GrB_init(GrB_NONBLOCKING));
    status = run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::fputs("weft: out of memory\n", stderr);
  } catch (const std::exception& error) {
    if (dynamic_cast<const UsageError*>(&error)) status = kUsageError;
    std::fprintf(stderr, "weft: %s\n", without_function(error.what()).c_str());
  }
  GrB_finalize();
  return status;
}
