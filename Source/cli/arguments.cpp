#include "arguments.hpp"

#include <cerrno>
#include <cstdio>
#include <sstream>
#include <system_error>

namespace {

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

}  // namespace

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

void add_graph_commands(CLI::App& app, const GraphCommands& commands) {
  const auto options = std::make_shared<GraphOptions>();
  std::vector<CLI::App*> left_out;
  const auto add = [&](const char* name, const char* help, GraphCommands::Run print) {
    CLI::App* command = app.add_subcommand(name, help)->callback([=] { print(*options); });
    if (!print) left_out.push_back(command);
    command->add_option("FILE", options->path, kFileHelp)->required()->type_name("");
    command->add_flag("--json", options->json, kJsonHelp);
    add_input_options(*command, options->input);
    command->footer("Vertices go by the file's own ids. Row 1 of a Matrix Market file is vertex 0.");
    return command;
  };
  CLI::App* bfs = add("bfs", "Print the level of each vertex that a source reaches", commands.bfs);
  CLI::App* sssp = add("sssp", "Print the distance to each vertex that a source reaches", commands.sssp);
  CLI::App* path = add("path", "Print a shortest path, with the distance to each vertex on it", commands.path);
  CLI::App* pagerank = add("pagerank", "Print the PageRank of each vertex", commands.pagerank);
  CLI::App* betweenness =
      add("betweenness", "Print the share of shortest paths through each vertex", commands.betweenness);
  CLI::App* triangles =
      add("triangles", "Count the triangles of the undirected graph, without self-loops", commands.triangles);
  CLI::App* clustering = add("clustering", "Print each vertex's clustering coefficient", commands.clustering);
  CLI::App* cores = add("cores", "Print the largest k for which each vertex is in the k-core", commands.cores);
  CLI::App* components = add("components", "Print the first vertex in each vertex's component", commands.components);
  CLI::App* communities = add("communities", "Print the first vertex in each vertex's community, by label propagation",
                              commands.communities);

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
  for (CLI::App* command : left_out) app.remove_subcommand(command);
}

void add_multiply(CLI::App& app, void (*run)(const MultiplyOptions&)) {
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
  command.callback([options, run] { run(*options); });
}

int parse_and_run(CLI::App& app, int argc, char** argv) {
  try {
    app.parse(argc, argv);
  } catch (const CLI::RuntimeError& error) {
    return error.get_exit_code();
  } catch (const CLI::ParseError& error) {
    std::ostringstream unseen;
    return (is_speaker ? app.exit(error) : app.exit(error, unseen, unseen)) == 0 ? EXIT_SUCCESS : kUsageError;
  }
  if (app.get_subcommands().empty()) {
    if (is_speaker) std::fputs(app.help().c_str(), stderr);
    return kUsageError;
  }
  if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "cannot write the output");
  return EXIT_SUCCESS;
}
