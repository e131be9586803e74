// Banded systems, against LAPACK's routines in two libraries. Those are serial, so the systems or right sides are
// shared among threads here. They get their own layout unless the line says "with copies", and overwrite their inputs,
// which are restored untimed.
#include <dlfcn.h>

#include <cfloat>
#include <cmath>
#include <memory>
#include <weft.hpp>

#include "race.hpp"

namespace {

struct Lapack {
  Lapack(const char* library, const char* path, const std::string& prefix) : name(library) {
    void* handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) throw std::runtime_error(dlerror());
    const auto find = [&]<class Function>(Function*& function, const char* symbol) {
      function = reinterpret_cast<Function*>(dlsym(handle, (prefix + symbol).c_str()));
    };
    find(gtsv, "dgtsv_");
    find(gbsv, "dgbsv_");
    find(dtsvb, "ddtsvb_");
    if (!gtsv || !gbsv) throw std::runtime_error(std::string(path) + " has no LAPACK");
  }

  using Tridiagonal = void(const int* n, const int* sides, double* below, double* diagonal, double* above, double* b,
                           const int* b_stride, int* info);
  const char* name;
  Tridiagonal* gtsv = nullptr;
  Tridiagonal* dtsvb = nullptr;  // MKL's own, which does not pivot
  void (*gbsv)(const int* n, const int* lower, const int* upper, const int* sides, double* band, const int* band_stride,
               int* pivots, double* b, const int* b_stride, int* info) = nullptr;
};

enum class Kind { dominant, indefinite, laplacian };

struct Shape {
  int size, systems = 1, sides = 1, bandwidth = 1;
  Kind kind = Kind::dominant;
  bool is_interleaved = false;
};

// Entry i of a diagonal is the one in row i.
class Systems {
 public:
  explicit Systems(const Shape& shape) : shape_(shape), terms_(2 * shape.bandwidth + 1) {
    const long count = long{shape.size} * shape.systems;
    for (int k = 0; k < terms_; k++) {
      const bool is_main = k == shape.bandwidth;
      const double constant = is_main ? 2 : -1, least = is_main && shape.kind == Kind::dominant ? terms_ : -1;
      given_.push_back(shape.kind == Kind::laplacian ? std::vector(count, constant)
                                                     : random_values(count, least, least + 2));
    }
    given_.push_back(random_values(count * shape.sides, -1, 1));
    if (shape.is_interleaved) {
      for (const auto& values : given_) turned_.push_back(transposed(values, shape.size));
    }
    if (shape.bandwidth > 1) fill_band_storage();
  }

  void reset() {
    work_ = given_;
    band_work_ = band_;
    turned_work_ = turned_;
    was_turned_ = false;
  }

  void run_weft() {
    const int64_t n = shape_.size, lanes = int64_t{shape_.systems} * shape_.sides;
    const int64_t row = shape_.is_interleaved ? lanes : 1, next = shape_.is_interleaved ? 1 : n;
    const int64_t entry = shape_.is_interleaved ? shape_.systems : 1;
    auto& arrays = (was_turned_ = shape_.is_interleaved) ? turned_work_ : work_;
    std::vector<const void*> diagonals(terms_);
    for (int k = 0; k < terms_; k++) diagonals[k] = &arrays[k][std::max(shape_.bandwidth - k, 0) * entry];
    const auto width = static_cast<GrB_Index>(shape_.bandwidth);
    const Weft_Batch batch = {GrB_FP64, nullptr, GrB_Index(n), GrB_Index(shape_.sides), GrB_Index(shape_.systems)};
    const Weft_Band band = {width, width, diagonals.data(), entry, next};
    const Weft_Strides strides = {row, next, next};
    weft::check(
        Weft_banded_solve(&batch, arrays.back().data(), strides, &band, arrays.back().data(), strides, nullptr));
  }

  void run_tridiagonal(Lapack::Tridiagonal* solve) {
    const int n = shape_.size, one = 1;
    double* b = work_[3].data();
    share(shape_.systems * shape_.sides, [&](long first, long last) {
      int info = 0;
      if (shape_.sides > 1) {
        const int sides = static_cast<int>(last - first);
        auto below = work_[0], diagonal = work_[1], above = work_[2];
        return solve(&n, &sides, below.data() + 1, diagonal.data(), above.data(), b + first * n, &n, &info);
      }
      for (long at = first * n; at < last * n; at += n) {
        solve(&n, &one, &work_[0][at + 1], &work_[1][at], &work_[2][at], b + at, &n, &info);
      }
    });
  }

  // What a user with interleaved arrays must do: copy a cache line's worth of systems out, and their solutions back.
  void run_with_copies(Lapack::Tridiagonal* solve) {
    constexpr long kLine = 8;
    const int n = shape_.size, one = 1;
    was_turned_ = true;
    share(shape_.systems / kLine, [&](long first, long last) {
      std::vector own(4, std::vector<double>(kLine * n));
      int info = 0;
      for (long system = first * kLine; system < last * kLine; system += kLine) {
        const auto each_value = [&](int k, const auto& move) {
          for (long i = 0; i < n; i++) {
            for (long s = 0; s < kLine; s++) move(own[k][s * n + i], turned_work_[k][i * shape_.systems + system + s]);
          }
        };
        for (int k = 0; k < 4; k++) each_value(k, [](double& copy, double value) { copy = value; });
        for (long at = 0; at < kLine * n; at += n)
          solve(&n, &one, &own[0][at + 1], &own[1][at], &own[2][at], &own[3][at], &n, &info);
        each_value(3, [](double copy, double& value) { value = copy; });
      }
    });
  }

  void run_banded(const Lapack& lapack) {
    const int n = shape_.size, one = 1, width = shape_.bandwidth, height = terms_ + width;
    share(shape_.systems, [&](long first, long last) {
      std::vector<int> pivots(n);
      int info = 0;
      for (long at = first * n; at < last * n; at += n) {
        lapack.gbsv(&n, &width, &width, &one, &band_work_[at * height], &height, pivots.data(), &work_.back()[at], &n,
                    &info);
      }
    });
  }

  // The largest backward error of a system, by the maximum norm.
  double error() const {
    const long n = shape_.size, vectors = long{shape_.systems} * shape_.sides;
    const std::vector<double> x = was_turned_ ? transposed(turned_work_.back(), vectors) : work_.back();
    double worst = 0;
    for (long v = 0; v < vectors; v++) {
      double residual = 0, norm = 0, size = 0;
      for (long i = 0, at = v * n; i < n; i++, at++) {
        double rest = given_.back()[at], row = 0;
        for (long k = 0, j = i - shape_.bandwidth; k < terms_; k++, j++) {
          const double entry = j >= 0 && j < n ? given_[k][shape_.sides > 1 ? i : at] : 0;
          rest -= entry * x[v * n + std::clamp(j, 0L, n - 1)];
          row += std::abs(entry);
        }
        if (std::isnan(rest)) return rest;
        residual = std::max(residual, std::abs(rest));
        norm = std::max(norm, row);
        size = std::max(size, std::abs(x[at]));
      }
      worst = std::max(worst, residual / (norm * size * DBL_EPSILON));
    }
    return worst;
  }

 private:
  static std::vector<double> transposed(const std::vector<double>& values, size_t columns) {
    std::vector<double> result(values.size());
    for (size_t k = 0; k < values.size(); k++)
      result[k % columns * (values.size() / columns) + k / columns] = values[k];
    return result;
  }

  void fill_band_storage() {
    const long n = shape_.size, width = shape_.bandwidth, height = terms_ + width;
    band_.resize(given_[0].size() * height);
    for (long at = 0; at < n * shape_.systems; at++) {
      for (long k = 0, j = at % n - width; k < terms_; k++, j++) {
        if (j >= 0 && j < n) band_[(at - width + k) * height + height - 1 - k] = given_[k][at];
      }
    }
  }

  Shape shape_;
  int terms_;
  std::vector<std::vector<double>> given_, turned_, work_, turned_work_;  // the diagonals, and then b
  std::vector<double> band_, band_work_;
  bool was_turned_ = false;
};

Race race_of(const Shape& shape, const std::vector<Lapack>& libraries) {
  const auto systems = std::make_shared<Systems>(shape);
  Race race{.reset = [=] { systems->reset(); }, .error = [=] { return systems->error(); }};
  race.entrants.push_back({"Weft", [=] { systems->run_weft(); }});
  for (const Lapack& lapack : libraries) {
    if (shape.bandwidth > 1) {
      race.entrants.push_back({lapack.name, [=] { systems->run_banded(lapack); }});
      continue;
    }
    race.entrants.push_back({lapack.name, [=] { systems->run_tridiagonal(lapack.gtsv); }});
    if (lapack.dtsvb && shape.kind != Kind::indefinite) {
      race.entrants.push_back({lapack.name, [=] { systems->run_tridiagonal(lapack.dtsvb); }});
    }
  }
  if (shape.is_interleaved && shape.systems > 1) {
    race.entrants.push_back({"OpenBLAS with copies", [=] { systems->run_with_copies(libraries[0].gtsv); }});
  }
  return race;
}

}  // namespace

void race_banded(const char* openblas_path, const char* mkl_path) {
  setenv("OPENBLAS_NUM_THREADS", "1", 1);
  setenv("MKL_THREADING_LAYER", "sequential", 1);
  const std::vector<Lapack> libraries = {{"OpenBLAS", openblas_path, "scipy_"}, {"MKL", mkl_path, ""}};
  constexpr int kMany = 16384, kShort = 256, kLong = 1 << 24;
  const std::pair<const char*, Shape> cases[] = {
      {"batch", {.size = kShort, .systems = kMany}},
      {"batch, interleaved", {.size = kShort, .systems = kMany, .is_interleaved = true}},
      {"batch, indefinite", {.size = kShort, .systems = kMany, .kind = Kind::indefinite}},
      {"batch of 8 rows", {.size = 8, .systems = kMany * kShort / 8}},
      {"batch of 10,000 rows", {.size = 10000, .systems = 400}},
      {"one long system", {.size = kLong}},
      {"one long system, Laplacian", {.size = kLong, .kind = Kind::laplacian}},
      {"one long system, indefinite", {.size = kLong, .kind = Kind::indefinite}},
      {"many right sides", {.size = kShort, .sides = kMany}},
      {"many right sides, interleaved", {.size = kShort, .sides = kMany, .is_interleaved = true}},
      {"five diagonals, batch", {.size = kShort, .systems = kMany, .bandwidth = 2}},
      {"five diagonals, indefinite", {.size = kShort, .systems = kMany, .bandwidth = 2, .kind = Kind::indefinite}},
      {"five diagonals, one long", {.size = kLong / 4, .bandwidth = 2}},
      {"21 diagonals, batch", {.size = kShort, .systems = 1024, .bandwidth = 10}},
      {"201 diagonals, one system", {.size = 20000, .bandwidth = 100}}};
  for (const auto& [name, shape] : cases) hold(name, [&, &own = shape] { return race_of(own, libraries); });
}
