// The plain-arithmetic workloads on Eigen, with the inputs, changes and checksums of the C program; and the memory's
// bandwidth. Usage: bench_eigen RUNS THREADS WORKLOAD EDGES_FILE [MOVED_EDGES_FILE]
#include <fmt/format.h>
#include <omp.h>

#include <Eigen/Sparse>
#include <fstream>
#include <functional>
#include <map>
#include <vector>

#include "../mix.h"

namespace {

using Sparse = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using Dense = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

std::vector<uint64_t> read_keys(const char* path, int& n) {
  std::ifstream file(path, std::ios::binary);
  file.exceptions(std::ios::failbit);
  uint64_t header[2];
  file.read(reinterpret_cast<char*>(header), sizeof header);
  n = static_cast<int>(header[0]);
  std::vector<uint64_t> keys(header[1]);
  file.read(reinterpret_cast<char*>(keys.data()), static_cast<std::streamsize>(keys.size() * sizeof(uint64_t)));
  return keys;
}

std::vector<Eigen::Triplet<double>> weighted(const std::vector<uint64_t>& keys) {
  std::vector<Eigen::Triplet<double>> tuples;
  tuples.reserve(keys.size());
  for (const uint64_t key : keys) tuples.emplace_back(row_of(key), column_of(key), weight_of(key));
  return tuples;
}

Sparse built(const std::vector<Eigen::Triplet<double>>& tuples, int n) {
  Sparse a(n, n);
  a.setFromTriplets(tuples.begin(), tuples.end());
  return a;
}

Eigen::VectorXd random_vector(Eigen::Index n, uint64_t seed) {
  return Eigen::VectorXd::NullaryExpr(n, [=](Eigen::Index i) { return small_integer(key_of(seed, i)); });
}

double checksum(const Eigen::VectorXd& w) {
  return w.dot(Eigen::VectorXd::NullaryExpr(w.size(), [](Eigen::Index i) { return small_integer(i); }));
}

// GB/s, reading an array that no cache holds.
double bandwidth() {
  const Eigen::VectorXd array = Eigen::VectorXd::Ones(Eigen::Index{1} << 26);
  constexpr Eigen::Index kPiece = 1 << 16;
  double best = 0;
  for (int run = 0; run < 8; run++) {
    double sum = 0;
    const double start = omp_get_wtime();
    // Two streams at once keep more reads in flight than one.
#pragma omp parallel for reduction(+ : sum)
    for (Eigen::Index k = 0; k < array.size() / 2; k += kPiece) {
      sum += (array.segment(k, kPiece) + array.segment(array.size() / 2 + k, kPiece)).sum();
    }
    best = std::max(best, sum * sizeof(double) / (omp_get_wtime() - start) / 1e9);
  }
  return best;
}

void race(int runs, const std::string& workload, const char* path, const char* moved_path) {
  int n = 0;
  std::vector<uint64_t> keys = read_keys(path, n);
  const auto marked = [first = keys](int k) { return first[mix(k % kMarkedEdges) % first.size()]; };
  if (workload == "build") shuffle_keys(keys.data(), keys.size());
  std::vector<Eigen::Triplet<double>> tuples = weighted(keys);
  Sparse a = built(tuples, n), c;
  const Sparse b = moved_path ? built(weighted(read_keys(moved_path, n)), n) : Sparse();
  const auto cell = [](Eigen::Index i, Eigen::Index j) { return weight_of(key_of(i, j)); };
  const Dense dense = Dense::NullaryExpr(workload == "times_dense" ? n : 0, kDenseColumns, cell);
  Dense product;
  Eigen::VectorXd u = workload == "mxv" ? random_vector(n, 2) : Eigen::VectorXd::Ones(n), w;
  const std::map<std::string, std::function<void()>> workloads = {
      {"build", [&] { c = built(tuples, n); }},
      {"transpose", [&] { c = a.transpose(); }},
      {"square", [&] { c = a * a; }},
      {"times_dense", [&] { product.noalias() = a * dense; }},
      {"add", [&] { c = a + b; }},
      {"mult", [&] { c = a.cwiseProduct(b); }},
      {"apply", [&] { c = a * 3; }},
      {"reduce_rows", [&] { w.noalias() = a * u; }},
      {"mxv", [&] {
         for (int step = 0; step < 10; step++) {
           u[static_cast<int>(column_of(marked(0)))] = step;
           w.noalias() = a * u;
         }
       }}};

  std::vector<double> times;
  for (int run = 0; run < runs; run++) {
    const auto i = static_cast<int>(row_of(marked(run))), j = static_cast<int>(column_of(marked(run)));
    if (workload == "build") tuples[0] = {tuples[0].row(), tuples[0].col(), tuples[0].value() + 1};
    (workload == "mxv" ? u[j] : a.coeffRef(i, j)) = 9 + run;
    c = Sparse();
    const double start = omp_get_wtime();
    workloads.at(workload)();
    times.push_back((omp_get_wtime() - start) * 1e3);
  }
  if (c.size()) w = c * random_vector(n, 1);
  if (product.size()) w = product * random_vector(kDenseColumns, 1);
  fmt::print(R"({{"times_ms": [{}], "sum": {}, "version": "{}.{}.{}"}})", fmt::join(times, ", "), checksum(w),
             EIGEN_WORLD_VERSION, EIGEN_MAJOR_VERSION, EIGEN_MINOR_VERSION);
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 4) throw std::runtime_error("usage: bench_eigen RUNS THREADS WORKLOAD EDGES_FILE [MOVED_EDGES_FILE]");
  if (const int threads = std::stoi(arguments[2])) omp_set_num_threads(threads);
  if (count == 4) return fmt::print("{}", bandwidth()), 0;
  race(std::stoi(arguments[1]), arguments[3], arguments[4], count > 5 ? arguments[5] : nullptr);
  return 0;
} catch (const std::exception& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
