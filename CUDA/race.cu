// Races Weft against cuSPARSE on one GPU, with the inputs already there, and checks that the two agree.
// Usage: race [SCALE], for graphs of 2^SCALE vertices.
#include <cuda_runtime.h>
#include <cusparse.h>
#include <weft.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

// All three libraries return 0 for success.
#define OK(call) \
  if (const int status = (call)) throw std::runtime_error(#call " returned " + std::to_string(status))

namespace {

cusparseHandle_t sparse;
const double kOne = 1, kZero = 0;
constexpr cusparseOperation_t kPlain = CUSPARSE_OPERATION_NON_TRANSPOSE;
constexpr int kBlock = 256;

// From the stream's pool, so that cuSPARSE pays as little for allocating as Weft does.
template <class T>
struct Array {
  Array() = default;
  Array(const Array&) = delete;
  ~Array() {
    if (data) cudaFreeAsync(data, nullptr);
  }
  T* allocate(size_t items) {
    OK(cudaMallocAsync(&data, std::max<size_t>(count = items, 1) * sizeof(T), nullptr));
    return data;
  }
  template <class Item>
  void upload(const Item* items, size_t length) {
    const std::vector<T> copy(items, items + length);
    OK(cudaMemcpy(allocate(length), copy.data(), length * sizeof(T), cudaMemcpyHostToDevice));
  }
  double sum() const {
    std::vector<T> copy(count);
    OK(cudaMemcpy(copy.data(), data, count * sizeof(T), cudaMemcpyDeviceToHost));
    double total = 0;
    for (const T item : copy) total += item;
    return total;
  }

  T* data = nullptr;
  size_t count = 0;
};

// A square matrix as cuSPARSE takes it.
struct Csr {
  explicit Csr(GrB_Matrix a) {
    GrB_Index n = 0, entries = 0;
    OK(GrB_Matrix_nrows(&n, a));
    OK(GrB_Matrix_nvals(&entries, a));
    GrB_Index lengths[] = {n + 1, entries, entries};
    std::vector<GrB_Index> starts(n + 1), columns(entries);
    std::vector<double> weights(entries);
    OK(GrB_Matrix_export_FP64(starts.data(), columns.data(), weights.data(), lengths, lengths + 1, lengths + 2,
                              GrB_CSR_FORMAT, a));
    offsets.upload(starts.data(), n + 1);
    indices.upload(columns.data(), entries);
    values.upload(weights.data(), entries);
    describe(n, entries);
  }

  // The square of A.
  explicit Csr(const Csr* a) {
    offsets.allocate(a->rows + 1);
    describe(a->rows, 0);
    cusparseSpGEMMDescr_t plan = nullptr;
    Array<char> first, second;
    size_t bytes = 0;
    int64_t n = 0, entries = 0;
#define PRODUCT \
  sparse, kPlain, kPlain, &kOne, a->handle, a->handle, &kZero, handle, CUDA_R_64F, CUSPARSE_SPGEMM_DEFAULT, plan
    OK(cusparseSpGEMM_createDescr(&plan));
    OK(cusparseSpGEMM_workEstimation(PRODUCT, &bytes, nullptr));
    OK(cusparseSpGEMM_workEstimation(PRODUCT, &bytes, first.allocate(bytes)));
    OK(cusparseSpGEMM_compute(PRODUCT, &bytes, nullptr));
    OK(cusparseSpGEMM_compute(PRODUCT, &bytes, second.allocate(bytes)));
    OK(cusparseSpMatGetSize(handle, &n, &n, &entries));
    OK(cusparseCsrSetPointers(handle, offsets.data, indices.allocate(entries), values.allocate(entries)));
    OK(cusparseSpGEMM_copy(PRODUCT));
    OK(cusparseSpGEMM_destroyDescr(plan));
  }
  ~Csr() { cusparseDestroySpMat(handle); }

  void describe(int64_t n, int64_t entries) {
    rows = n;
    OK(cusparseCreateCsr(&handle, n, n, entries, offsets.data, indices.data, values.data, CUSPARSE_INDEX_32I,
                         CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
  }

  int64_t rows = 0;
  Array<int> offsets, indices;
  Array<double> values;
  cusparseSpMatDescr_t handle = nullptr;
};

// cuSPARSE has no masks. This adds up C's entries where L has one, with a warp for each row.
__global__ void masked_sum(int rows, const int* l_offsets, const int* l_indices, const int* c_offsets,
                           const int* c_indices, const double* c_values, double* total) {
  const int i = blockIdx.x * (kBlock / 32) + threadIdx.x / 32;
  if (i >= rows) return;
  double sum = 0;
  for (int p = l_offsets[i] + threadIdx.x % 32; p < l_offsets[i + 1]; p += 32) {
    int low = c_offsets[i];
    for (int high = c_offsets[i + 1]; low < high;) {
      const int middle = low + (high - low) / 2;
      c_indices[middle] < l_indices[p] ? low = middle + 1 : high = middle;
    }
    if (low < c_offsets[i + 1] && c_indices[low] == l_indices[p]) sum += c_values[low];
  }
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_xor_sync(0xffffffff, sum, distance);
  if (threadIdx.x % 32 == 0 && sum != 0) atomicAdd(total, sum);
}

// The best of several runs in milliseconds, after one that compiles and uploads.
template <class Body>
double best_time(
    int runs, const Body& body, const std::function<void()>& prepare = [] {}) {
  double best = INFINITY;
  for (int run = 0; run <= runs; run++) {
    prepare();
    const auto start = std::chrono::steady_clock::now();
    body();
    OK(cudaDeviceSynchronize());
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    if (run > 0) best = std::min(best, time.count());
  }
  return best;
}

Weft_DeviceCounts counts() {
  Weft_DeviceCounts now{};
  OK(Weft_device_counts(&now));
  return now;
}

void report(const char* input, const char* work, double ours, double theirs, double our_sum, double their_sum) {
  std::printf("%-11s %-11s %10.3f %12.3f %8.2fx\n", input, work, ours, theirs, theirs / ours);
  if (counts().launches == 0 || counts().fallbacks > 0)
    throw std::runtime_error("a call ran on the CPU: set WEFT_TRACE=1");
  if (!(std::fabs(our_sum - their_sum) <= 1e-9 * std::fabs(their_sum))) {
    throw std::runtime_error("the sums differ: " + std::to_string(our_sum) + " and " + std::to_string(their_sum));
  }
}

// Symmetric, with random weights. Edges are a short hop on a grid, or lead to vertices that are the likelier the lower.
GrB_Matrix graph(int scale, int degree, bool skewed) {
  const GrB_Index n = GrB_Index{1} << scale, side = GrB_Index{1} << scale / 2;
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> fraction;
  std::vector<GrB_Index> from, to;
  std::vector<double> weights;
  for (GrB_Index e = 0; e < n * degree / 2; e++) {
    const GrB_Index i = e % n, j = skewed ? n * std::pow(fraction(random), 2) : i + random() % 4 + random() % 4 * side;
    from.insert(from.end(), {i, j % n});
    to.insert(to.end(), {j % n, i});
    weights.insert(weights.end(), 2, 1 + fraction(random));
  }
  GrB_Matrix a = nullptr;
  OK(GrB_Matrix_new(&a, GrB_FP64, n, n));
  OK(GrB_Matrix_build_FP64(a, from.data(), to.data(), weights.data(), from.size(), GrB_MAX_FP64));
  return a;
}

void race_spmv(const char* input, GrB_Matrix a) {
  const Csr csr(a);
  std::vector<double> items(csr.rows);
  GrB_Vector u = nullptr, w = nullptr;
  OK(GrB_Vector_new(&u, GrB_FP64, csr.rows));
  OK(GrB_Vector_new(&w, GrB_FP64, csr.rows));
  for (int64_t k = 0; k < csr.rows; k++) OK(GrB_Vector_setElement_FP64(u, items[k] = 1 + k % 7, k));
  Array<double> x, y;
  Array<char> room;
  cusparseDnVecDescr_t in = nullptr, out = nullptr;
  size_t bytes = 0;
  x.upload(items.data(), csr.rows);
  y.upload(items.data(), csr.rows);
  OK(cusparseCreateDnVec(&in, csr.rows, x.data, CUDA_R_64F));
  OK(cusparseCreateDnVec(&out, csr.rows, y.data, CUDA_R_64F));
#define SPMV sparse, kPlain, &kOne, csr.handle, in, &kZero, out, CUDA_R_64F, CUSPARSE_SPMV_ALG_DEFAULT
  OK(cusparseSpMV_bufferSize(SPMV, &bytes));
  room.allocate(bytes);
  const double theirs = best_time(20, [&] { OK(cusparseSpMV(SPMV, room.data)); });
  const double ours =
      best_time(20, [&] { OK(GrB_mxv(w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, u, nullptr)); });
  double sum = 0;
  OK(GrB_Vector_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, w, nullptr));
  report(input, "SpMV", ours, theirs, sum, y.sum());
  OK(cusparseDestroyDnVec(in));
  OK(cusparseDestroyDnVec(out));
  OK(GrB_Vector_free(&u));
  OK(GrB_Vector_free(&w));
}

void race_square(const char* input, GrB_Matrix a) {
  const Csr csr(a);
  GrB_Matrix c = nullptr;
  OK(GrB_Matrix_new(&c, GrB_FP64, csr.rows, csr.rows));
  const double theirs = best_time(5, [&] { const Csr square(&csr); });
  const double ours =
      best_time(5, [&] { OK(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, a, nullptr)); });
  double sum = 0;
  OK(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, c, nullptr));
  report(input, "A*A", ours, theirs, sum, Csr(&csr).values.sum());
  OK(GrB_Matrix_free(&c));
}

// Overwrites A with the pattern of its lower triangle.
void race_triangles(const char* input, GrB_Matrix a) {
  OK(GrB_Matrix_select_INT64(a, nullptr, nullptr, GrB_TRIL, a, -1, nullptr));
  OK(GrB_Matrix_apply(a, nullptr, nullptr, GxB_ONE_FP64, a, nullptr));
  const Csr l(a);
  double their_count = 0;
  const double theirs = best_time(5, [&] {
    const Csr c(&l);
    Array<double> total;
    total.upload(&kZero, 1);
    masked_sum<<<l.rows / (kBlock / 32) + 1, kBlock>>>(l.rows, l.offsets.data, l.indices.data, c.offsets.data,
                                                       c.indices.data, c.values.data, total.data);
    their_count = total.sum();
  });
  GrB_Matrix c = nullptr;
  int64_t count = 0;
  OK(GrB_Matrix_new(&c, GrB_INT64, l.rows, l.rows));
  const double ours = best_time(5, [&] {
    OK(GrB_mxm(c, a, nullptr, GxB_PLUS_PAIR_INT64, a, a, GrB_DESC_RST1));
    OK(GrB_Matrix_reduce_INT64(&count, nullptr, GrB_PLUS_MONOID_INT64, c, nullptr));
  });
  report(input, "triangles", ours, theirs, static_cast<double>(count), their_count);
  OK(GrB_Matrix_free(&c));
}

// A full matrix with a system in each row. Stored by column, the systems are interleaved.
GrB_Matrix full_matrix(const std::vector<double>& values, int systems, int size, bool interleaved) {
  GrB_Matrix a = nullptr;
  const size_t bytes = values.size() * sizeof(double);
  void* copy = std::memcpy(std::malloc(bytes), values.data(), bytes);
  OK(GrB_Matrix_new(&a, GrB_FP64, systems, size));
  OK((interleaved ? GxB_Matrix_pack_FullC : GxB_Matrix_pack_FullR)(a, &copy, bytes, false, nullptr));
  return a;
}

// cuSPARSE does not pivot or check here. It works in place, so its inputs are restored before each run, untimed.
void race_tridiagonal(int systems, int size, bool interleaved) {
  std::mt19937_64 random(1);
  std::uniform_real_distribution<double> fraction;
  const size_t count = size_t(systems) * size;
  std::vector<std::vector<double>> given(4, std::vector<double>(count));
  for (size_t k = 0; k < count; k++) {
    const size_t row = interleaved ? k / systems : k % size;
    given[0][k] = row == 0 ? 0 : -fraction(random);
    given[1][k] = 2 + fraction(random);
    given[2][k] = row + 1 == size_t(size) ? 0 : -fraction(random);
    given[3][k] = fraction(random);
  }
  Array<double> kept[4], work[4];
  GrB_Matrix operands[4], x = full_matrix(given[3], systems, size, interleaved);
  for (int k = 0; k < 4; k++) {
    kept[k].upload(given[k].data(), count);
    work[k].allocate(count);
    operands[k] = full_matrix(given[k], systems, size, interleaved);
  }

  Array<char> room;
  size_t bytes = 0;
#define SYSTEMS size, work[0].data, work[1].data, work[2].data, work[3].data, systems
  OK(interleaved ? cusparseDgtsvInterleavedBatch_bufferSizeExt(sparse, 0, SYSTEMS, &bytes)
                 : cusparseDgtsv2StridedBatch_bufferSizeExt(sparse, SYSTEMS, size, &bytes));
  room.allocate(bytes);
  const auto restore = [&] {
    for (int k = 0; k < 4; k++)
      OK(cudaMemcpy(work[k].data, kept[k].data, count * sizeof(double), cudaMemcpyDeviceToDevice));
    OK(cudaDeviceSynchronize());
  };
  const auto by_cusparse = [&] {
    OK(interleaved ? cusparseDgtsvInterleavedBatch(sparse, 0, SYSTEMS, room.data)
                   : cusparseDgtsv2StridedBatch(sparse, SYSTEMS, size, room.data));
  };
  const double theirs = best_time(10, by_cusparse, restore);
  const Weft_Diagonals band = {1, 1, operands, true};
  const double ours = best_time(
      10, [&] { OK(Weft_Matrix_solve_batch(x, nullptr, nullptr, nullptr, &band, operands[3], nullptr, nullptr)); });
  double sum = 0;
  OK(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, x, nullptr));
  report(interleaved ? "interleaved" : "contiguous", "tridiagonal", ours, theirs, sum, work[3].sum());
  for (GrB_Matrix& operand : operands) OK(GrB_Matrix_free(&operand));
  OK(GrB_Matrix_free(&x));
}

}  // namespace

int main(int argc, char** argv) try {
  const int scale = argc > 1 ? std::atoi(argv[1]) : 20;
  if (scale < 10 || scale > 24) throw std::runtime_error("the scale must be from 10 to 24");
  OK(GrB_init(GrB_BLOCKING));
  OK(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>("cuda"), Weft_DEVICE));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, 0, Weft_DEVICE_MIN_WORK));
  OK(cusparseCreate(&sparse));
  cudaMemPool_t pool = nullptr;
  uint64_t keep_all = UINT64_MAX;
  OK(cudaDeviceGetDefaultMemPool(&pool, 0));
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep_all));

  std::printf("%-11s %-11s %10s %12s %9s\n", "input", "work", "Weft, ms", "cuSPARSE, ms", "speed-up");
  for (const bool skewed : {false, true}) {
    // cuSPARSE's product takes memory for every term, so it gets a smaller graph.
    const char* input = skewed ? "skewed" : "grid";
    GrB_Matrix large = graph(scale, 32, skewed), small = graph(scale - 3, 16, skewed);
    race_spmv(input, large);
    race_square(input, small);
    race_triangles(input, small);
    OK(GrB_Matrix_free(&large));
    OK(GrB_Matrix_free(&small));
  }
  for (const bool interleaved : {false, true}) race_tridiagonal(1 << (scale - 4), 256, interleaved);
  return GrB_finalize();
} catch (const std::exception& error) {
  std::fprintf(stderr, "race: %s\n%s\n", error.what(), Weft_last_error());
  return EXIT_FAILURE;
}
