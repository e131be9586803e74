// The weft-mpi program. Every rank parses the command line and runs the command, and the first one prints.
#include <cstdio>
#include <thread>

#include "arguments.hpp"
#include "spread.hpp"

namespace {

// Ranks on one machine would otherwise each start a thread for every core that they may use.
void share_cores() {
  MPI_Comm neighbours = MPI_COMM_NULL;
  int ranks = 1;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &neighbours);
  MPI_Comm_size(neighbours, &ranks);
  MPI_Comm_free(&neighbours);
  int32_t threads = 0;
  if (std::getenv("OMP_NUM_THREADS") || GrB_Global_get_INT32(GrB_GLOBAL, &threads, GxB_NTHREADS) != GrB_SUCCESS) return;
  const int share = static_cast<int>(std::thread::hardware_concurrency()) / ranks;
  GrB_Global_set_INT32(GrB_GLOBAL, std::clamp(share, 1, threads), GxB_NTHREADS);
}

int run(int argc, char** argv) {
  CLI::App app("Sparse matrix algebra over any semiring, on all the ranks that mpirun starts", "weft-mpi");
  app.set_version_flag("--version", "weft-mpi " WEFT_VERSION);
  app.require_subcommand(0, 1);
  add_graph_commands(app, {.bfs = distributed::print_levels,
                           .sssp = distributed::print_distances,
                           .pagerank = distributed::print_ranks,
                           .triangles = distributed::print_triangles,
                           .components = distributed::print_components});
  add_multiply(app, distributed::multiply);
  for (CLI::App* command : app.get_subcommands(nullptr)) {
    for (CLI::Option* option : command->get_options()) {
      if (option->get_description() == kFileHelp) {
        option->description("Matrix Market, an edge list of numbers or DIMACS, perhaps gzipped; or a checkpoint");
      } else if (option->get_description() == kOutputHelp) {
        option->description(
            "The file to write: .mtx, .tsv or .csv, and perhaps .gz; or .ckpt; - is the standard output");
      } else if (option->check_name("--names") || option->check_name("--member")) {
        option->group("");  // hidden, since they lead only to a refusal that says what to do
      }
    }
  }
  return parse_and_run(app, argc, argv);
}

// A failure on any rank ends the command on all.
int run_together(int argc, char** argv) {
  const mpi::Grid grid;
  world = &grid;
  int status = EXIT_FAILURE;
  try {
    grid.together([&] {
      try {
        status = run(argc, argv);
      } catch (const UsageError&) {
        status = kUsageError;
        throw;
      }
    });
  } catch (const mpi::SharedError& error) {
    remark("{}", without_function(without_function(error.what())));
    return std::max(status, EXIT_FAILURE);
  }
  return status;
}

}  // namespace

int main(int argc, char** argv) {
  int provided = 0, rank = 0, status = EXIT_FAILURE;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  is_speaker = rank == 0;
  // mpirun gives each rank a terminal, to which every line would be a write of its own.
  std::setvbuf(stdout, nullptr, _IOFBF, BUFSIZ);
  try {
    check(GrB_init(GrB_NONBLOCKING));
    share_cores();
    status = run_together(argc, argv);
  } catch (const std::exception& error) {
    // There is no grid yet through which to tell the others.
    std::fprintf(stderr, "weft: %s\n", error.what());
    MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
  }
  GrB_finalize();
  MPI_Finalize();
  return status;
}
