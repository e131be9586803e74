#include <gtest/gtest.h>

#include <random>

#include "solve/arrays.hpp"
#include "solve/as_matrices.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

struct Trial {
  Number number = kDouble;
  Shape shape;
  Kind kind = Kind::dominant;
  Layout layout = Layout::contiguous, band_layout = layout;
  bool in_place = false, shared = false;
  uint64_t seed = 1;
};

// Checks the solution, and returns its bytes.
std::vector<char> solved(const Systems& systems, const Trial& trial) {
  const Shape& shape = systems.shape;
  SCOPED_TRACE(testing::Message() << systems.number.letter << " n=" << shape.size << " systems=" << shape.systems
                                  << " sides=" << shape.sides << " band=" << shape.lower << "," << shape.upper
                                  << " kind=" << int(trial.kind) << " layout=" << int(trial.layout)
                                  << " shared=" << trial.shared << " seed=" << trial.seed);
  const Diagonals a(systems, trial.band_layout, trial.shared);
  Values x(systems.number, shape, trial.layout), b(systems.number, shape, trial.band_layout);
  x.assign(systems.b);
  b.assign(systems.b);
  Values& given = trial.in_place ? x : b;
  Values expected = x;
  const Weft_Batch batch = batch_of(systems);
  std::vector<int64_t> status(shape.systems + 1, -1);
  OK(Weft_banded_solve(&batch, x.start(), x.strides, &a.band, given.start(), given.strides, status.data()));

  std::vector<Complex> values = x.read();
  EXPECT_EQ(systems.fault_in(values, status), "");
  for (int64_t k = 0; k < shape.values(); k++) {
    if (status[k / shape.size / shape.sides] != 0) values[k] = systems.b[k];
  }
  // A NaN's sign depends on the order of operands, which a compiler may choose.
  for (Complex& value : values) value = std::isnan(std::abs(value)) ? NAN : value;
  expected.assign(values);
  for (size_t at = 0; at < x.bytes.size(); at += systems.number.size()) {
    if (std::isnan(std::abs(systems.number.load(&x.bytes[at])))) systems.number.store(&x.bytes[at], NAN);
  }
  EXPECT_TRUE(x.bytes == expected.bytes) << "a gap, or a singular system, was written";
  return x.bytes;
}

std::vector<char> solved(const Trial& trial) {
  return solved(Systems(trial.number, trial.shape, trial.kind, trial.seed, trial.shared), trial);
}

Trial random_trial(uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto pick = [&](std::initializer_list<int64_t> choices) { return choices.begin()[random() % choices.size()]; };
  const Number numbers[] = {kSingle, kDouble, kSingleComplex, kDoubleComplex};
  Trial trial{
      .number = numbers[random() % 4], .shape = {.size = pick({0, 1, 1, 2, 3, 7, 33, 70, 1030, 8300})}, .seed = seed};
  const bool is_long = trial.shape.size > 100;
  trial.shape.systems = is_long ? pick({1, 1, 2, 5}) : pick({0, 1, 2, 17, 70});
  trial.shape.sides = is_long ? pick({1, 1, 2}) : pick({1, 1, 1, 3, 19});
  trial.shape.lower = pick({0, 1, 1, 1, 2, 3, 6, 9});
  trial.shape.upper = pick({0, 1, 1, 1, 2, 3, 6, 11});
  trial.kind = static_cast<Kind>(random() % (int(Kind::mixed) + 1));
  // With unequal bandwidths, a long random matrix is singular as far as floating point can tell.
  if (trial.kind == Kind::indefinite || trial.kind == Kind::mixed) trial.shape.upper = trial.shape.lower;
  trial.layout = static_cast<Layout>(random() % int(Layout::count));
  trial.band_layout = random() % 4 ? trial.layout : static_cast<Layout>(random() % int(Layout::count));
  trial.in_place = random() % 2;
  trial.shared = random() % 4 == 0;
  return trial;
}

TEST(BandedSolve, AgreesWithLapackOnRandomShapes) {
  const GenericKernels generic;
  for (uint64_t seed = 0; seed < 400 && !HasFailure(); seed++) {
    const SmallTasks tasks(1 + static_cast<int>(seed % 3));
    solved(random_trial(seed));
  }
}

// Between them they take every method.
std::vector<std::vector<char>> solved_every_way(const Number& number, int64_t lower, int64_t upper) {
  std::vector<std::vector<char>> results;
  const Shape shapes[] = {{0, 3}, {1, 40}, {45, 70}, {45, 1, 70}, {3000}};
  for (Shape shape : shapes) {
    shape.lower = lower;
    shape.upper = upper;
    for (const Kind kind :
         {Kind::dominant, Kind::laplacian, Kind::indefinite, Kind::singular, Kind::with_nan, Kind::mixed}) {
      const Layout layout = results.size() % 2 ? Layout::interleaved : Layout::contiguous;
      results.push_back(solved({.number = number, .shape = shape, .kind = kind, .layout = layout, .in_place = true}));
    }
  }
  return results;
}

TEST(BandedSolve, EveryTierAndThreadCountGivesTheSameBits) {
  const std::tuple<Number, int, int> kernels[] = {{kDouble, 1, 1},        {kSingle, 1, 1}, {kDoubleComplex, 1, 1},
                                                  {kSingleComplex, 1, 0}, {kDouble, 2, 2}, {kDouble, 8, 8}};
  for (const auto& [number, lower, upper] : kernels) {
    std::vector<std::vector<char>> wanted;
    {
      const GenericKernels generic;
      wanted = solved_every_way(number, lower, upper);
    }
    const CompiledKernels compiled;
    const SmallTasks tasks(3);
    EXPECT_TRUE(solved_every_way(number, lower, upper) == wanted) << number.letter << lower << upper;
  }
}

TEST(BandedSolve, KernelsComeBackFromTheCacheAndServeAnyLengthOrStride) {
  const Trial first = {.shape = {20, 9, 1, 3, 1}};
  const CompiledKernels compiled;
  const std::vector<char> wanted = solved(first);
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_OFF, GxB_JIT_C_CONTROL));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_LOAD, GxB_JIT_C_CONTROL));
  const uint64_t loaded = launches().disk;
  EXPECT_TRUE(solved(first) == wanted);
  for (int layout = 0; layout < int(Layout::count); layout++) {
    solved({.shape = {2 + 50 * layout, 70 - layout, 1, 3, 1}, .layout = static_cast<Layout>(layout)});
  }
  EXPECT_EQ(launches().disk, loaded + 1);
}

std::string methods_of(const Systems& systems, const Trial& trial = {}) {
  const Trace trace;
  solved(systems, trial);
  std::string methods;
  for (const std::string method : {"partitions", "sweep", "pivoting", "factors"}) {
    if (Trace::has_step("banded=" + method)) methods += (methods.empty() ? "" : " ") + method;
  }
  return methods;
}

TEST(BandedSolve, PivotsOnlyWhereItMust) {
  const auto methods = [](Shape shape, Kind kind) { return methods_of({kDouble, shape, kind, 1}); };
  EXPECT_EQ(methods({50, 40}, Kind::dominant), "sweep");
  EXPECT_EQ(methods({50, 40}, Kind::laplacian), "sweep");
  EXPECT_EQ(methods({50, 40}, Kind::scaled), "sweep");
  EXPECT_EQ(methods({50, 40}, Kind::indefinite), "sweep pivoting");
  EXPECT_EQ(methods({50, 40}, Kind::singular), "sweep pivoting factors");
  EXPECT_EQ(methods({50, 1, 40}, Kind::dominant), "factors");
  EXPECT_EQ(methods({300000}, Kind::laplacian), "partitions");
  EXPECT_EQ(methods({9000, 2, 1, 2, 3}, Kind::dominant), "partitions");
  EXPECT_EQ(methods({5000}, Kind::indefinite), "partitions sweep pivoting");
}

// 49 times its inverse is not 1, so a method that multiplies by inverses is left with a tiny pivot instead of none.
TEST(BandedSolve, FindsThatAFreeEndedLaplacianIsSingular) {
  for (const int64_t size : {2, 40, 5000, 300000}) {
    std::vector<double> off(size, -49), diagonal(size, 98), x(size, 1);
    diagonal.front() = diagonal.back() = 49;
    const void* diagonals[] = {off.data(), diagonal.data(), off.data()};
    const Weft_Batch batch = {GrB_FP64, nullptr, GrB_Index(size), 1, 1};
    const Weft_Band a = {1, 1, diagonals, 1, 0};
    int64_t status = 0;
    OK(Weft_banded_solve(&batch, x.data(), {1}, &a, x.data(), {1}, &status));
    EXPECT_EQ(status, size);
    EXPECT_EQ(x, std::vector<double>(size, 1));
  }
}

// Errors grow towards the top of each stretch, though no spike passes the zero that ends it.
TEST(BandedSolve, DoesNotPartitionWhereRoundingErrorsWouldGrow) {
  Systems systems(kDouble, {2000}, Kind::dominant, 1);
  const std::vector<Complex> x = systems.b;
  for (int64_t i = 0; i < 2000; i++) {
    systems.entry(0, 0, i) = i % 20 == 10 ? 0.5 : 0;
    systems.entry(0, 1, i) = 1;
    systems.entry(0, 2, i) = i % 20 == 9 || i == 1999 ? 0 : -3.1;
  }
  systems.b = systems.times(x);
  EXPECT_EQ(methods_of(systems), "partitions sweep");
}

// Pivoting passes over one row of this matrix again and again.
TEST(BandedSolve, RoundingErrorsDoNotAddUpInARowThatIsHeldLong) {
  for (const int64_t sides : {1, 16}) {
    Systems systems(kSingle, {40000, 1, sides, 2, 2}, Kind::dominant, 1);
    const double stencil[] = {1, -4, 6 - 0x1p-21, -4, 1};
    for (int64_t i = 0; i < systems.shape.size; i++) {
      for (int k = 0; k < 5; k++) systems.entry(0, k, i) = systems.is_inside(k, i) ? stencil[k] : 0;
    }
    solved(systems, {});
  }
}

TEST(BandedSolve, CopesWithValuesWhoseInversesOverflow) {
  for (const Shape shape : {Shape{30, 20}, Shape{30, 1, 20}, Shape{1030}}) {
    Systems systems(kDouble, shape, Kind::laplacian, 1);
    std::vector<Complex> x(shape.values());
    for (size_t k = 0; k < x.size(); k++) x[k] = static_cast<double>(k % 7);
    for (int64_t at = 0; at < shape.size * shape.systems; at++) {
      for (int64_t k = 0; k < 3; k++)
        systems.entry(at / shape.size, k, at % shape.size) *= k == 1 ? 0x1p-1029 : 0x1p-1030;
    }
    const Diagonals a(systems, Layout::contiguous);
    Values values(kDouble, shape, Layout::contiguous);
    values.assign(systems.times(x));
    const Weft_Batch batch = batch_of(systems);
    OK(Weft_banded_solve(&batch, values.start(), values.strides, &a.band, values.start(), values.strides, nullptr));
    const std::vector<Complex> found = values.read();
    for (size_t k = 0; k < x.size(); k++) ASSERT_NEAR(found[k].real(), x[k].real(), 1e-10);
  }
}

TEST(BandedSolve, ABadSystemChangesNoBitOfAnother) {
  const Shape shape = {30, 40};
  Systems systems(kDouble, shape, Kind::dominant, 1);
  const std::vector<char> before = solved(systems, {});
  systems.entry(5, 1, 0) = 0;
  systems.entry(6, 1, 9) = NAN;
  systems.entry(7, 1, 0) = systems.entry(7, 0, 1) = 0;
  std::vector<char> after = solved(systems, {});
  const int64_t first = shape.at(5, 0, 0) * 8, last = shape.at(8, 0, 0) * 8;
  std::copy(before.begin() + first, before.begin() + last, after.begin() + first);
  EXPECT_TRUE(after == before);
}

// Returns the bytes of alpha * B * b + beta * x, once it has checked them, and that a fused solve solves for them.
std::vector<char> multiplied(const Trial& trial) {
  SCOPED_TRACE(trial.seed);
  const Number& number = trial.number;
  Shape other = trial.shape;
  other.lower = (other.lower + static_cast<int64_t>(trial.seed % 2)) % 10;
  const Systems factor(number, other, Kind::dominant, trial.seed + 1, trial.seed % 3 == 0);
  Systems systems(number, trial.shape, trial.kind, trial.seed, trial.shared);
  const Diagonals a(systems, trial.band_layout, trial.shared), band(factor, trial.band_layout, trial.seed % 3 == 0);
  const Complex alpha = trial.seed % 4 < 2 ? 1 : -0.5, beta = trial.seed % 5 < 2 ? 0 : 3;
  alignas(Complex) char scalars[2][sizeof(Complex)];
  number.store(scalars[0], alpha);
  number.store(scalars[1], beta);
  const Weft_Product product = {band.band, alpha == 1.0 ? nullptr : scalars[0],
                                trial.seed % 5 == 0 ? nullptr : scalars[1]};

  Values x(number, other, trial.layout), b(number, other, trial.band_layout);
  const std::vector<Complex>& old = trial.in_place ? factor.b : systems.b;
  if (trial.in_place || beta != 0.0) x.assign(old);
  b.assign(factor.b);
  Values fused = x;
  const Weft_Batch batch = batch_of(systems);
  Values& given = trial.in_place ? x : b;
  OK(Weft_banded_multiply(&batch, x.start(), x.strides, &product, given.start(), given.strides));
  const std::vector<Complex> sums = factor.times(factor.b), found = x.read();
  double error = 0;
  for (size_t k = 0; k < sums.size(); k++) error += std::abs(found[k] - (alpha * sums[k] + beta * old[k]));
  EXPECT_LE(error, 8.0 * static_cast<double>(other.terms() * other.values()) * number.epsilon());

  std::vector<int64_t> status(other.systems + 1);
  OK(Weft_banded_multiply_solve(&batch, fused.start(), fused.strides, &a.band, &product,
                                trial.in_place ? fused.start() : b.start(), given.strides, status.data()));
  systems.b = found;
  EXPECT_EQ(systems.fault_in(fused.read(), status), "");
  return x.bytes;
}

TEST(BandedMultiply, ScalesAccumulatesAndFusesOnRandomShapes) {
  const GenericKernels generic;
  for (uint64_t seed = 1000; seed < 1200 && !HasFailure(); seed++) {
    const SmallTasks tasks(1 + static_cast<int>(seed % 3));
    multiplied(random_trial(seed));
  }
}

TEST(BandedMultiply, CompiledKernelsGiveTheSameBits) {
  for (uint64_t seed = 0; seed < 12; seed += 2) {
    const Trial trial = {.number = seed == 4 ? kDoubleComplex : kDouble,
                         .shape = {50, 37},
                         .layout = static_cast<Layout>(seed % 4 / 2),
                         .seed = seed};
    std::vector<char> wanted;
    {
      const GenericKernels generic;
      wanted = multiplied(trial);
    }
    const CompiledKernels compiled;
    EXPECT_TRUE(multiplied(trial) == wanted);
  }
}

TEST(BandedSolve, MatricesHoldABatchEitherWayRound) {
  for (int seed = 0; seed < 16; seed++) {
    const Systems systems(seed % 3 ? kDouble : kSingleComplex, {seed % 5 ? 21 : 1, 19, 1, 1 + seed / 8, 1 + seed / 8},
                          Kind::mixed, seed);
    BatchInMatrices batch(systems, seed % 2, seed / 2 % 2 ? GrB_ROWMAJOR : GrB_COLMAJOR);
    batch.solve();
    EXPECT_EQ(batch.fault(), "") << seed;
  }
}

TEST(BandedSolve, BadArgumentsAreNamedAndChangeNothing) {
  std::vector<double> zeros(8), x(8, 1);
  const void* diagonals[] = {zeros.data(), zeros.data(), zeros.data()};
  const Weft_Batch batch = {GrB_FP64, nullptr, 4, 1, 2};
  const Weft_Band a = {1, 1, diagonals, 1, 4};
  const Weft_Strides strides = {1, 0, 4};
  const auto refuses = [&](GrB_Info code, const char* words, GrB_Info info) {
    EXPECT_EQ(info, code) << words;
    EXPECT_NE(std::string(Weft_last_error()).find(words), std::string::npos) << Weft_last_error();
    EXPECT_EQ(x, std::vector<double>(8, 1));
  };
  const auto solve = [&](Weft_Batch own, Weft_Band band, Weft_Strides x_strides) {
    return Weft_banded_solve(&own, x.data(), x_strides, &band, x.data(), strides, nullptr);
  };
  refuses(GrB_INVALID_VALUE, "2 of 2 systems are singular: in system 0, column 0", solve(batch, a, strides));
  refuses(GrB_INVALID_VALUE, "overlap", solve(batch, a, {1, 0, 3}));
  refuses(GrB_INVALID_VALUE, "other strides", solve(batch, a, {2, 0, 1}));
  refuses(GrB_INVALID_VALUE, "outside memory", solve(batch, a, {1, 0, INT64_MIN}));
  refuses(GrB_INVALID_VALUE, "at most 2^56", solve(batch, {UINT64_MAX, 1, diagonals, 1, 4}, strides));
  refuses(GrB_INVALID_VALUE, "more values", solve({GrB_FP64, nullptr, 1ULL << 40, 1, 1ULL << 40}, a, strides));
  refuses(GrB_DOMAIN_MISMATCH, "needs a Weft_Arithmetic", solve({GrB_INT64, nullptr, 4, 1, 2}, a, strides));
  refuses(GrB_NULL_POINTER, "type", solve({nullptr, nullptr, 4, 1, 2}, a, strides));
  refuses(GrB_NULL_POINTER, "batch", Weft_banded_solve(nullptr, x.data(), strides, &a, x.data(), strides, nullptr));
  refuses(GrB_NULL_POINTER, "product", Weft_banded_multiply(&batch, x.data(), strides, nullptr, x.data(), strides));
  diagonals[2] = nullptr;
  refuses(GrB_NULL_POINTER, "a diagonal of A", solve(batch, a, strides));
}

}  // namespace
}  // namespace test
