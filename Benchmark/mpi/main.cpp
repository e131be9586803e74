// Times distributed products, and counts what a rank sends. Each rank uses one thread. One rank alone also times the
// core on the same matrix. The matrices are an R-MAT graph, a uniform one and a mesh.
// Usage: mpirun -n RANKS bench_mpi [FOLDER], where it also writes them, for race.py.
#include <fmt/core.h>
#include <sys/resource.h>
#include <weft_mpi.h>

#include <functional>
#include <random>
#include <vector>

namespace {

constexpr int kEdgesPerVertex = 8, kRmatScale = 16, kUniformVertices = 1 << 18, kMeshSide = 1000;
const char* folder = nullptr;
int own_rank = 0, ranks = 1;
Weft_MPI_Grid grid = nullptr;

void check(GrB_Info info) {
  if (info == GrB_SUCCESS) return;
  fmt::print(stderr, "{}\n{}\n", Weft_MPI_last_error(), Weft_last_error());
  MPI_Abort(MPI_COMM_WORLD, 1);
}

double most(double value) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return value;
}

double peak_megabytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_maxrss) / 1024;
}

// Each rank draws the edges of some vertices' numbers, so the graph is the same on any number of ranks.
using Edges = std::function<void(GrB_Index number, const std::function<void(GrB_Index, GrB_Index)>& add)>;

Weft_MPI_Matrix matrix_of(GrB_Index size, const Edges& edges) {
  std::vector<GrB_Index> rows, columns;
  for (GrB_Index number = own_rank; number < size; number += ranks) {
    edges(number, [&](GrB_Index i, GrB_Index j) {
      rows.push_back(i);
      columns.push_back(j);
    });
  }
  std::vector<double> values(rows.size());
  for (size_t k = 0; k < values.size(); k++) values[k] = static_cast<double>(1 + (rows[k] + 3 * columns[k]) % 7);
  Weft_MPI_Matrix a = nullptr;
  check(Weft_MPI_Matrix_new(&a, grid, GrB_FP64, size, size));
  check(Weft_MPI_build(a, rows.data(), columns.data(), values.data(), values.size(), GrB_FIRST_FP64));
  return a;
}

// Graph500's shares, with the vertices left in their order.
Weft_MPI_Matrix rmat(int scale) {
  return matrix_of(GrB_Index{1} << scale, [=](GrB_Index number, const auto& add) {
    std::mt19937 random(number);
    for (int edge = 0; edge < kEdgesPerVertex; edge++) {
      GrB_Index i = 0, j = 0;
      for (int level = 0; level < scale; level++) {
        const auto percent = random() % 100;
        i = 2 * i + (percent >= 76);
        j = 2 * j + ((percent >= 57 && percent < 76) || percent >= 95);
      }
      add(i, j);
    }
  });
}

Weft_MPI_Matrix uniform(GrB_Index size) {
  return matrix_of(size, [=](GrB_Index i, const auto& add) {
    std::mt19937 random(i);
    for (int edge = 0; edge < kEdgesPerVertex; edge++) add(i, random() % size);
  });
}

Weft_MPI_Matrix mesh(GrB_Index side) {
  return matrix_of(side * side, [=](GrB_Index i, const auto& add) {
    add(i, i);
    if (i % side > 0) add(i, i - 1);
    if (i % side < side - 1) add(i, i + 1);
    if (i >= side) add(i, i - side);
    if (i < side * (side - 1)) add(i, i + side);
  });
}

GrB_Matrix block_of(Weft_MPI_Matrix a) {
  GrB_Matrix block = nullptr;
  check(Weft_MPI_block(&block, a));
  return block;
}

// The best of several, with the result finished.
double milliseconds(int runs, Weft_MPI_Matrix output, const std::function<GrB_Info()>& call) {
  double best = INFINITY;
  for (int run = 0; run < runs; run++) {
    check(Weft_MPI_clear(output));
    const double start = MPI_Wtime();
    check(call());
    check(GrB_Matrix_wait(block_of(output), GrB_MATERIALIZE));
    best = std::min(best, most(1000 * (MPI_Wtime() - start)));
  }
  return best;
}

void report(const std::string& name, int runs, Weft_MPI_Matrix output, const std::function<GrB_Info()>& spread,
            const std::function<GrB_Info()>& plain) {
  const double time = milliseconds(runs, output, spread);
  Weft_MPI_GridInfo before{}, after{};
  check(Weft_MPI_clear(output));
  check(Weft_MPI_Grid_info(&before, grid));
  check(spread());
  check(Weft_MPI_Grid_info(&after, grid));
  double sum = 0;
  check(Weft_MPI_reduce(&sum, nullptr, GrB_PLUS_MONOID_FP64, output, nullptr));
  const std::string line = fmt::format(
      "{:<11} {} x {}  {:8.2f} ms  {:9.0f} bytes {:3} messages {:3} agreements  sum {:.0f}", name, after.rows,
      after.columns, time, most(static_cast<double>(after.bytes - before.bytes)),
      most(static_cast<double>(after.messages - before.messages)), after.agreements - before.agreements, sum);
  const std::string core = ranks == 1 ? fmt::format("  core {:.2f} ms", milliseconds(runs, output, plain)) : "";
  if (own_rank == 0) fmt::print("{}{}\n", line, core);
}

void multiply(Weft_MPI_Matrix a, const std::string& name) {
  GrB_Index n = 0;
  Weft_MPI_Matrix c = nullptr;
  Weft_MPI_Vector x = nullptr, y = nullptr;
  check(Weft_MPI_shape(&n, &n, a));
  check(Weft_MPI_Matrix_new(&c, grid, GrB_FP64, n, n));
  check(Weft_MPI_Vector_new(&x, grid, GrB_FP64, n));
  check(Weft_MPI_Vector_new(&y, grid, GrB_FP64, n));
  std::vector<GrB_Index> indices;
  std::vector<double> values;
  for (GrB_Index i = own_rank; i < n; i += ranks) {
    indices.push_back(i);
    values.push_back(static_cast<double>(1 + i % 5));
  }
  check(Weft_MPI_build(x, indices.data(), nullptr, values.data(), values.size(), nullptr));

  const GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64;
  const auto vector = [](Weft_MPI_Vector v) { return reinterpret_cast<GrB_Vector>(block_of(v)); };
  report(
      name + " A*A", 5, c, [&] { return Weft_MPI_mxm(c, nullptr, nullptr, ring, a, a, nullptr); },
      [&] { return GrB_mxm(block_of(c), nullptr, nullptr, ring, block_of(a), block_of(a), nullptr); });
  report(
      name + " A*x", 100, y, [&] { return Weft_MPI_mxv(y, nullptr, nullptr, ring, a, x, nullptr); },
      [&] { return GrB_mxv(vector(y), nullptr, nullptr, ring, block_of(a), vector(x), nullptr); });
  if (folder) check(Weft_MPI_write(a, nullptr, fmt::format("{}/{}.mtx", folder, name).c_str(), nullptr));
  for (Weft_MPI_Matrix* object : {&a, &c, &x, &y}) Weft_MPI_free(object);
}

void measure_graphs() {
  check(Weft_MPI_Grid_new(&grid, MPI_COMM_WORLD, nullptr));
  const double idle = peak_megabytes();
  const Weft_MPI_Matrix a = rmat(kRmatScale);
  GrB_Index entries = 0, own = 0;
  check(Weft_MPI_nvals(&entries, a));
  check(GrB_Matrix_nvals(&own, block_of(a)));
  multiply(a, "R-MAT");
  const double largest = most(static_cast<double>(own * ranks) / static_cast<double>(entries)),
               peak = most(peak_megabytes() - idle);
  if (own_rank == 0) {
    fmt::print(
        "R-MAT: {} entries, the largest block is {:.2f} times the mean, and a rank's peak {:.0f} MiB above idle\n",
        entries, largest, peak);
  }
  multiply(uniform(kUniformVertices), "uniform");
  Weft_MPI_Grid_free(&grid);
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &own_rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  check(GrB_init(GrB_NONBLOCKING));
  check(GrB_Global_set_INT32(GrB_GLOBAL, 1, GxB_NTHREADS));
  check(GrB_Global_set_INT32(GrB_GLOBAL, Weft_COMPILE_NOW, Weft_COMPILE));
  folder = argc > 1 ? argv[1] : nullptr;
  measure_graphs();

  const Weft_MPI_Options strips = {.columns = 1, .contiguous = true};
  check(Weft_MPI_Grid_new(&grid, MPI_COMM_WORLD, &strips));
  multiply(mesh(kMeshSide), "mesh");
  Weft_MPI_Grid_free(&grid);
  check(GrB_finalize());
  return MPI_Finalize();
}
