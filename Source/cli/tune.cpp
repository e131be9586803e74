// weft tune: times a workload under each value of a tuning choice, and keeps the best.
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <random>
#include <vector>

#include "commands.hpp"
#include "library.hpp"

namespace {

constexpr GrB_Index kRows = 1 << 19;
constexpr GrB_Index kEntriesPerRow = 12;
constexpr int kRounds = 7;
// A gain smaller than this is as likely to be noise.
constexpr double kLeastGain = 0.03;

// With `skew` above 1, low indices are the more common, as in a power-law graph.
Matrix random_matrix(GrB_Index rows, GrB_Index columns, GrB_Index count, double skew = 1) {
  std::mt19937_64 random(count);
  const auto draw = [&](GrB_Index size) {
    const double share = std::pow(std::uniform_real_distribution<>()(random), skew);
    return std::min(static_cast<GrB_Index>(share * static_cast<double>(size)), size - 1);
  };
  std::vector<GrB_Index> i(count), j(count);
  std::vector<double> values(count);
  for (GrB_Index k = 0; k < count; k++) {
    i[k] = draw(rows);
    j[k] = draw(columns);
    values[k] = static_cast<double>(k);
  }
  Matrix a = new_matrix(GrB_FP64, rows, columns);
  check(GrB_Matrix_build_FP64(a.get(), i.data(), j.data(), values.data(), count, GrB_PLUS_FP64));
  return a;
}

void multiply(const Matrix& a, const Matrix& b, const Matrix& mask = nullptr) {
  const Matrix c = new_matrix(GrB_FP64, shape_of(a).rows, shape_of(b).columns);
  GrB_Semiring semiring = mask ? GxB_PLUS_PAIR_FP64 : GrB_PLUS_TIMES_SEMIRING_FP64;
  check(GrB_mxm(c.get(), mask.get(), nullptr, semiring, a.get(), b.get(), mask ? GrB_DESC_ST1 : nullptr));
  check(GrB_Matrix_wait(c.get(), GrB_MATERIALIZE));
}

void choose(const char* name, std::vector<int32_t> values, const std::function<void()>& workload) {
  // The default comes first, and the others must beat it.
  int32_t usual = 0;
  check(Weft_tuning_get(&usual, name));
  std::erase(values, usual);
  values.insert(values.begin(), usual);
  std::vector<double> best(values.size(), INFINITY);
  for (int round = 0; round < kRounds; round++) {
    for (size_t k = 0; k < values.size(); k++) {
      check(Weft_tuning_set(name, values[k]));
      const auto start = std::chrono::steady_clock::now();
      workload();
      best[k] = std::min(best[k],
                         std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
  }
  size_t winner = std::min_element(best.begin(), best.end()) - best.begin();
  if (best[winner] > (1 - kLeastGain) * best[0]) winner = 0;
  check(Weft_tuning_set(name, values[winner]));
  fmt::print("{:<20}{:>5}  ", name, values[winner]);
  for (size_t k = 0; k < values.size(); k++) fmt::print(" {}: {:.1f} ms", values[k], best[k]);
  fmt::print("\n");
  std::fflush(stdout);
}

bool has_device() {
  Weft_DeviceCounts counts{};
  check(Weft_device_counts(&counts));
  return counts.launches > 0;
}

}  // namespace

void tune(bool reset) {
  if (reset && !std::getenv("WEFT_DEVICE")) return check(Weft_tuning_save(/*defaults=*/true));
  check(GrB_Global_set_INT32(GrB_GLOBAL, Weft_COMPILE_NOW, Weft_COMPILE));
  const Matrix a = random_matrix(kRows, kRows, kEntriesPerRow * kRows), u = random_matrix(kRows, 1, kRows);
  check(GrB_Matrix_assign_FP64(u.get(), nullptr, GrB_PLUS_FP64, 1, GrB_ALL, kRows, GrB_ALL, 1, nullptr));
  multiply(a, u);  // opens the device, if one is asked for
  check(Weft_tuning_save(/*defaults=*/true));
  if (reset) return;

  if (has_device()) {
    choose("work_group", {64, 128, 256}, [&] {
      const Matrix w = new_matrix(GrB_FP64, kRows, 1);
      double sum = 0;
      check(GrB_mxm(w.get(), nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a.get(), u.get(), nullptr));
      check(GrB_Matrix_reduce_FP64(&sum, nullptr, GrB_PLUS_MONOID_FP64, w.get(), nullptr));
    });
    check(GrB_Global_set_String(GrB_GLOBAL, const_cast<char*>("off"), Weft_DEVICE));
  }
  choose("prefetch", {64, 128, 256, 512, 1024}, [&] { multiply(a, u); });
  const Matrix graph = random_matrix(kRows / 16, kRows / 16, kRows, /*skew=*/3);
  choose("gathers", {0, 1}, [&] { multiply(graph, graph, graph); });
  std::vector<Matrix> frontiers;
  for (GrB_Index products = kRows / 48; products < kRows; products += products / 2) {
    frontiers.push_back(random_matrix(1, kRows, products / kEntriesPerRow));
  }
  choose("columns_per_product", {2, 4, 8, 16, 32}, [&] {
    for (const Matrix& frontier : frontiers) multiply(frontier, a);
  });
  check(Weft_tuning_save(/*defaults=*/false));
}
