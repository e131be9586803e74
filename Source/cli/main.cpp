// The weft program: parses the command line, and runs one command inside the library's lifetime.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "commands.hpp"
#include "library.hpp"

namespace {

constexpr int kUsageError = 2;
constexpr char kFileHelp[] = "A Matrix Market file or an edge list, gzipped or not; - is the standard input";

void add_multiply(CLI::App& app) {
  const auto options = std::make_shared<MultiplyOptions>();
  CLI::App& command = *app.add_subcommand("multiply", "Compute C<M> = A * B over a semiring");
  command.add_option("A", options->a, kFileHelp)->required()->type_name("FILE");
  command.add_option("B", options->b, "Likewise")->required()->type_name("FILE");
  command
      .add_option("-o,--output", options->output,
                  "The Matrix Market file to write, gzipped if it ends in .gz; - is the standard output")
      ->required()
      ->type_name("FILE");
  command.add_option("--semiring", options->semiring, "Such as plus_times (the default), min_plus or lor_land")
      ->type_name("NAME");
  command
      .add_option("--type", options->type,
                  "Read and compute in this type, not in one that holds the result. An integer "
                  "type drops fractions, and its arithmetic wraps around. One of " +
                      list_of_types())
      ->type_name("TYPE");
  command.add_option("--mask", options->mask, "Compute only where this matrix has a nonzero entry")->type_name("FILE");
  command.callback([options] { multiply(*options); });
}

void add_info(CLI::App& app) {
  struct Options {
    std::string path, type;
  };
  const auto options = std::make_shared<Options>();
  CLI::App& command = *app.add_subcommand("info", "Print a matrix's size, type and sum");
  command.add_option("FILE", options->path, kFileHelp)->required()->type_name("");
  command.add_option("--type", options->type, "Read the values in this type, not the file's own")->type_name("TYPE");
  command.callback([options] { print_info(options->path, options->type); });
}

int run(int argc, char** argv) {
  CLI::App app("Sparse matrix algebra over any semiring", "weft");
  app.set_version_flag("--version", "weft " WEFT_VERSION);
  app.require_subcommand(0, 1);
  add_multiply(app);
  add_info(app);
  app.add_subcommand("devices", "List the GPUs and other devices that kernels can run on")->callback(print_devices);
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
    std::fprintf(stderr, "weft: %s\n", error.what());
  }
  GrB_finalize();
  return status;
}
