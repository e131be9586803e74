// The weft program: parses the command line, and runs one command inside the library's lifetime.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <system_error>

#include "commands.hpp"
#include "library.hpp"

namespace {

constexpr int kUsageError = 2;
constexpr uint64_t kLargestPicture = 10000;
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

Weft_Duplicates rule_named(const std::string& name) {
  const std::pair<const char*, Weft_Duplicates> rules[] = {{"sum", Weft_DUPLICATES_SUM},
                                                           {"min", Weft_DUPLICATES_MIN},
                                                           {"max", Weft_DUPLICATES_MAX},
                                                           {"first", Weft_DUPLICATES_FIRST},
                                                           {"error", Weft_DUPLICATES_ERROR}};
  for (const auto& [known, rule] : rules) {
    if (name == known) return rule;
  }
  throw CLI::ValidationError("--duplicates", fmt::format("'{}' is not sum, min, max, first or error", name));
}

void add_input_options(CLI::App& command, InputOptions& input) {
  const auto set_header = [&input](Weft_Header header) { return [&input, header] { input.header = header; }; };
  const auto set_rule = [&input](const std::string& name) { input.duplicates = rule_named(name); };
  CLI::Option* header =
      command.add_flag_callback("--header", set_header(Weft_HEADER_YES), "The first line is a header");
  for (CLI::Option* option :
       {header, command.add_flag_callback("--no-header", set_header(Weft_HEADER_NO), "It is an edge")->excludes(header),
        command
            .add_option("--columns", input.columns, "The columns to read, by their headings or their numbers from 1")
            ->type_name("SOURCE,TARGET[,WEIGHT]"),
        command.add_flag("--names", input.names, "Ids are names, even those that look like numbers"),
        command.add_flag("--bipartite", input.bipartite, "Sources and targets are two sets of vertices"),
        add_count(command, "--first-vertex", input.first_vertex, "The number of the first vertex (0)", 0,
                  GxB_INDEX_MAX),
        command
            .add_option_function<std::string>("--duplicates", set_rule,
                                              "For an edge listed twice (sum; for lengths, min)")
            ->type_name("sum|min|max|first|error"),
        command.add_option("--encoding", input.encoding, "Such as windows-1252 (UTF-8)")->type_name("NAME"),
        command.add_option("--member", input.member, "The file to read from an archive")->type_name("NAME")}) {
    option->group("Reading");
  }
}

void add_graph_commands(CLI::App& app) {
  const auto options = std::make_shared<GraphOptions>();
  const auto add = [&](const char* name, const char* help, void (*print)(const GraphOptions&)) {
    CLI::App* command = app.add_subcommand(name, help)->callback([=] { print(*options); });
    command->add_option("FILE", options->path, kFileHelp)->required()->type_name("");
    command->add_flag("--json", options->json, kJsonHelp);
    add_input_options(*command, options->input);
    command->footer("Vertices go by the file's own ids. Row 1 of a Matrix Market file is vertex 0.");
    return command;
  };
  CLI::App* bfs = add("bfs", "Print the level of each vertex that a source reaches", print_levels);
  CLI::App* sssp = add("sssp", "Print the distance to each vertex that a source reaches", print_distances);
  CLI::App* path = add("path", "Print a shortest path, with the distance to each vertex on it", print_path);
  CLI::App* pagerank = add("pagerank", "Print the PageRank of each vertex", print_ranks);
  CLI::App* betweenness =
      add("betweenness", "Print the share of shortest paths through each vertex", print_betweenness);
  CLI::App* triangles =
      add("triangles", "Count the triangles of the undirected graph, without self-loops", print_triangles);
  CLI::App* clustering = add("clustering", "Print each vertex's clustering coefficient", print_clustering);
  CLI::App* cores = add("cores", "Print the largest k for which each vertex is in the k-core", print_cores);
  CLI::App* components = add("components", "Print the first vertex in each vertex's component", print_components);
  CLI::App* communities =
      add("communities", "Print the first vertex in each vertex's community, by label propagation", print_communities);

  for (CLI::App* command : {bfs, sssp, path}) {
    command->add_option("-s,--source", options->source, "The vertex to start from, by name or number (the first)")
        ->type_name("VERTEX");
  }
  for (CLI::App* command : {bfs, sssp, path, pagerank, betweenness}) {
    command->add_flag("-u,--undirected", options->undirected,
                      "Follow edges both ways, with the smaller weight of a pair");
  }
  for (CLI::App* command : {pagerank, betweenness, triangles, clustering, cores, components, communities}) {
    command->add_flag("--skip-isolated", options->skip_isolated, "Leave out the vertices that have no edges");
  }
  for (CLI::App* command : {clustering, cores}) {
    command->add_flag("--directed", options->directed, "Count two opposite edges as two");
  }
  for (CLI::App* command : {pagerank, betweenness, clustering, cores}) {
    add_count(*command, "--top", options->top, "Print only this many, highest first");
  }
  for (CLI::App* command : {components, communities}) {
    command->add_flag("--count", options->count, "Print only how many there are");
  }
  path->add_option("-t,--target", options->target, "The vertex to end at")->required()->type_name("VERTEX");
  path->add_flag("--unweighted", options->unweighted, "Take the path with the fewest edges");
  betweenness->add_flag("--weighted", options->weighted, "Take the edges' values as their lengths");
  add_count(*betweenness, "--samples", options->samples, "Estimate it from this many sources", 1);
  add_count(*triangles, "--top", options->top, "Print only this many, highest first")
      ->needs(triangles->add_flag("--per-vertex", options->per_vertex, "Print the count at each vertex"));
  clustering->add_flag("--weighted", options->weighted, "Weigh a triangle by the geometric mean of its values");
  components->add_flag("--strong", options->strong, "Join only vertices that can reach each other along the edges");
  pagerank->add_flag("--weighted", options->weighted, "Follow edges in proportion to their values");
  pagerank->add_option("--damping", options->damping, "The chance of following an edge (0.85)");
  pagerank->add_option("--tolerance", options->tolerance, "Stop when the changes sum to less than this (1e-10)");
  add_count(*pagerank, "--max-rounds", options->max_rounds, "Fail after this many rounds (1000)", 1);
}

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

void add_multiply(CLI::App& app) {
  const auto options = std::make_shared<MultiplyOptions>();
  CLI::App& command = *app.add_subcommand("multiply", "Compute C<M> = A * B over a semiring");
  command.add_option("A", options->a, kFileHelp)->required()->type_name("FILE");
  command.add_option("B", options->b, "Likewise")->required()->type_name("FILE");
  command.add_option("-o,--output", options->output, kOutputHelp)->required()->type_name("FILE");
  command.add_option("--semiring", options->semiring, "Such as plus_times (the default), min_plus or lor_land")
      ->type_name("NAME");
  command
      .add_option("--type", options->type,
                  "Read and compute in this type, not in one that holds the result. An integer "
                  "type drops fractions, and its arithmetic wraps around. One of " +
                      list_of_types())
      ->type_name("TYPE");
  command.add_option("--mask", options->mask, "Compute only where this matrix has a nonzero entry")->type_name("FILE");
  command.add_flag("--transpose-a", options->transpose_a, "Use the transpose of A");
  command.add_flag("--transpose-b", options->transpose_b, "Use the transpose of B");
  add_input_options(command, options->input);
  command.callback([options] { multiply(*options); });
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
  add_graph_commands(app);
  add_similar(app);
  add_multiply(app);
  add_convert(app);
  add_spy(app);
  app.add_subcommand("devices", "List the GPUs and other devices that kernels can run on")->callback(print_devices);
  add_tune(app);
  add_jit_commands(app);
  add_run_command(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::RuntimeError& error) {
    return error.get_exit_code();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? EXIT_SUCCESS : kUsageError;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return kUsageError;
  }
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot write the output");
  return EXIT_SUCCESS;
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
