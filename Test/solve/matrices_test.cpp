// Solves on matrices, and in users' arithmetic, through the C++ face.
#include <gtest/gtest.h>

#include <random>
#include <weft.hpp>

#include "support/allocator.hpp"
#include "support/kernels.hpp"

namespace test {
namespace {

using namespace weft;

template <class Call>
void expect_error(GrB_Info code, const char* words, const Call& call) {
  try {
    call();
    ADD_FAILURE() << "no error about " << words;
  } catch (const Error& error) {
    EXPECT_EQ(error.code(), code);
    EXPECT_NE(std::string(error.what()).find(words), std::string::npos) << error.what();
  }
}

// A share of the places within the band, and a dominant diagonal.
Matrix<double> random_matrix(Index rows, Index columns, int64_t lower, int64_t upper, unsigned one_in) {
  std::mt19937_64 random(rows + lower);
  Matrix<double> a(rows, columns);
  for (Index i = 0; i < rows; i++) {
    for (Index j = 0; j < columns; j++) {
      const auto offset = static_cast<int64_t>(j - i);
      if (offset >= -lower && offset <= upper && random() % one_in == 0)
        a.set(i, j, static_cast<double>(random() % 199) / 1000 - 0.1);
    }
    if (i < columns) a.set(i, i, 3.5);
  }
  return a;
}

void store_as(const Matrix<double>& a, int orientation, int form) {
  check(GrB_Matrix_set_INT32(a.handle(), orientation, GrB_STORAGE_ORIENTATION_HINT));
  check(GrB_Matrix_set_INT32(a.handle(), form, GxB_SPARSITY_CONTROL));
}

std::vector<Matrix<double>> solve_every_triangle() {
  std::vector<Matrix<double>> results;
  const Matrix<double> b = random_matrix(30, 3, 30, 30, 2);
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP, GxB_FULL}) {
    for (const int orientation : {GrB_ROWMAJOR, GrB_COLMAJOR}) {
      const Matrix<double> a = random_matrix(30, 30, 30, 30, form == GxB_FULL ? 1 : 3);
      store_as(a, orientation, form);
      for (const Weft_Triangle triangle : {Weft_LOWER, Weft_UPPER, Weft_UNIT_LOWER, Weft_UNIT_UPPER}) {
        const int64_t skip = triangle >= Weft_UNIT_LOWER ? 1 : 0;
        Matrix<double> part = triangle % 2 ? a.select(op::triu, skip) : a.select(op::tril, -skip);
        if (skip) part += Matrix<double>::identity(30);
        results.emplace_back(solve(a, b, triangle));
        EXPECT_LT(norm(part * results.back() - b), 1e-14) << form << " " << orientation << " " << triangle;
        const Matrix<double> turned = a.t();
        EXPECT_LT(norm(solve(turned.t(), b, triangle) - results.back()), 1e-14);
      }
    }
  }
  return results;
}

TEST(TriangularSolve, UsesOneTriangleOfAnyFormInEveryBuild) {
  std::vector<Matrix<double>> wanted;
  {
    const GenericKernels generic;
    wanted = solve_every_triangle();
  }
  const ScopedSetting now(Weft_COMPILE, Weft_COMPILE_NOW);
  const SmallTasks tasks(3);
  EXPECT_TRUE(solve_every_triangle() == wanted);
}

TEST(TriangularSolve, GaussSeidelConvergesByAccumulating) {
  const Matrix<double> a = random_matrix(50, 50, 50, 50, 4);
  const Vector<double> b = Vector<double>::full(50, 1);
  Vector<double> x(50);
  for (int sweep = 0; sweep < 20; sweep++) x += solve(a, b - a * x, Weft_LOWER);
  EXPECT_LT(norm(b - a * x), 1e-14);
}

TEST(TriangularSolve, AZeroOrMissingPivotIsNamedAndChangesNothing) {
  for (const int orientation : {GrB_ROWMAJOR, GrB_COLMAJOR}) {
    Matrix<double> a = random_matrix(9, 9, 2, 2, 1);
    store_as(a, orientation, GxB_SPARSE);
    Vector<double> x = Vector<double>::full(9, 1);
    a.set(4, 4, 0);
    expect_error(GrB_INVALID_VALUE, "A(4, 4) is zero or missing", [&] { x = solve(a, x, Weft_LOWER); });
    a.erase(8, 8);
    expect_error(GrB_INVALID_VALUE, "A(8, 8) is zero or missing", [&] { x = solve(a, x, Weft_UPPER); });
    EXPECT_EQ(x, Vector<double>::full(9, 1));
  }
}

TEST(MatrixSolve, TakesTriangularAndBandedMatrices) {
  const std::pair<int, int> bands[] = {{0, 0}, {1, 0}, {0, 39}, {1, 1}, {3, 2}, {12, 9}, {39, 39}};
  for (const auto& [lower, upper] : bands) {
    for (const int orientation : {GrB_ROWMAJOR, GrB_COLMAJOR}) {
      const Matrix<double> a = random_matrix(40, 40, lower, upper, 1), b = random_matrix(40, 20, 40, 40, 2);
      store_as(a, orientation, GxB_AUTO_SPARSITY);
      GrB_Index below = 0, above = 0;
      check(Weft_Matrix_bandwidths(&below, &above, a.handle()));
      EXPECT_EQ(std::pair(int(below), int(above)), std::pair(lower, upper));
      const Matrix<double> turned = b.t();
      EXPECT_LT(norm(a * solve(a, b) - b), 1e-13);
      EXPECT_LT(norm(a.t() * solve(a.t(), turned.t()) - b), 1e-13);
      EXPECT_LT(norm(a * solve(a, b.column(0)) - b.column(0)), 1e-13);
    }
  }
}

TEST(MatrixSolve, WorksInTheWidestTypeOfTheCall) {
  const Matrix<int> a(2, 2, {{0, 0, 2}, {0, 1, 1}, {1, 0, 2}, {1, 1, 3}});
  EXPECT_EQ(Vector(solve(a, Vector<int>::full({1, 2}))).values(), (std::vector<double>{0.25, 0.5}));
  using Z = std::complex<double>;
  EXPECT_EQ(Vector(solve(Matrix<double>(a), Vector<Z>::full({Z(0, 1), Z(0, 2)}))).values(),
            (std::vector<Z>{{0, 0.25}, {0, 0.5}}));
  const Vector<double> third = solve(Matrix<float>::full(1, 1, 3), Vector<float>::full(1, 1));
  EXPECT_EQ(third.at(0), 1.0 / 3);
}

TEST(MatrixSolve, RefusesWhatItCannotSolveQuickly) {
  const Index huge = Index{1} << 50, large = 100000;
  expect_error(GrB_INVALID_VALUE, "only 0 entries",
               [&] { Vector(solve(Matrix<double>(huge, huge), Vector<double>(huge))); });
  Matrix<double> cyclic = Matrix<double>::identity(large);
  cyclic.set(0, large - 1, 0.5);
  cyclic.set(large - 1, 0, 0.5);
  expect_error(GrB_NOT_IMPLEMENTED, "band is too wide", [&] { Vector(solve(cyclic, Vector<double>(large))); });
  expect_error(GrB_INVALID_VALUE, "column 1 has no pivot",
               [] { Vector(solve(Matrix<double>::full(2, 2, 1), Vector<double>(2))); });
  expect_error(GrB_DIMENSION_MISMATCH, "not square", [] { Vector(solve(Matrix<double>(2, 3), Vector<double>(2))); });
  expect_error(GrB_DIMENSION_MISMATCH, "differ in height",
               [] { Vector(solve(Matrix<double>(2, 2), Vector<double>(3))); });
  EXPECT_EQ(Matrix(solve(Matrix<double>(0, 0), Matrix<double>(0, 3))).columns(), 3U);
}

TEST(MatrixSolve, ABatchMayShareADiagonalOrHaveGapsInOne) {
  std::vector<int64_t> status;
  const Matrix<double> below(2, 3, {{1, 0, 1}}), diagonal = Matrix<double>::full(2, 3, {2, 4, 0, 1, 2, 1});
  BatchDiagonals<double> a = {1, {below, diagonal, Matrix<double>::full(2, 1, 1)}, false, &status};
  const Matrix<double> x = solve(a, Matrix<double>::full(2, 3, {3, 5, 1, 2, 2, 1}));
  EXPECT_EQ(status, (std::vector<int64_t>{0, 0, 1}));
  EXPECT_EQ(x, Matrix<double>(2, 3, {{0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}}));
  a.status = nullptr;
  expect_error(GrB_INVALID_VALUE, "in system 2, column 0", [&] { Matrix(solve(a, x)); });
  expect_error(GrB_DIMENSION_MISMATCH, "neither the shape", [&] { Matrix(solve(a, x.t())); });
}

TEST(BandedBatch, DiagonalsLieAsTheRightSidesDoUnlessTheyHaveStrides) {
  const double off[] = {1, 2}, diagonal[] = {4, 8, 4, 8};
  std::vector<double> x = {5, 10, 5, 10};
  BandedBatch<double>::interleaved(2, 2).solve({1, {off, diagonal, off}}, x.data(), x.data());
  EXPECT_EQ(x, std::vector<double>(4, 1));
  BandedBatch<double>::interleaved(2, 2).multiply({1, {off, diagonal, off}, BandStrides(0, 0)}, x.data(), x.data(), 2);
  EXPECT_EQ(x, std::vector<double>(4, 10));
}

TEST(MatrixSolve, RunningOutOfMemoryChangesNothing) {
  const SmallTasks tasks(2, 1000);
  for (const auto& [size, sides, upper] : {std::tuple(1100, 1, 1), {40, 20, 2}, {40, 1, 9}, {40, 2, 0}}) {
    const Matrix<double> a = random_matrix(size, size, 2, upper, 1), b = Matrix<double>::full(size, sides, 1), x = b;
    a.wait();
    GrB_Info info = GrB_OUT_OF_MEMORY;
    for (long successes = 0; info == GrB_OUT_OF_MEMORY; successes++) {
      ASSERT_EQ(x, b);
      const FailingAllocations failing(successes);
      info = Weft_Matrix_solve(x.handle(), nullptr, nullptr, nullptr, a.handle(), x.handle(), nullptr);
      ASSERT_TRUE(successes > 0 || info == GrB_OUT_OF_MEMORY);
    }
    EXPECT_LT(norm(a * x - b), 1e-13);
  }
}

// ---- Users' arithmetic ----

WEFT_STRUCT(Quaternion, double w, x, y, z;);

Quaternion operator*(Quaternion a, Quaternion b) {
  return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
          a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x, a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

FieldOperators<Quaternion> quaternions() {
  const std::string product = R"(
    z->w = x->w * b.w - x->x * b.x - x->y * b.y - x->z * b.z; z->x = x->w * b.x + x->x * b.w + x->y * b.z - x->z * b.y;
    z->y = x->w * b.y - x->x * b.z + x->y * b.w + x->z * b.x; z->z = x->w * b.z + x->x * b.y - x->y * b.x + x->z * b.w;)";
  using Op = BinaryOp<Quaternion>;
  return {Op("*z = (Quaternion){x->w + y->w, x->x + y->x, x->y + y->y, x->z + y->z};"),
          Op("*z = (Quaternion){x->w - y->w, x->x - y->x, x->y - y->y, x->z - y->z};"),
          Op("const Quaternion b = *y;" + product),
          Op("const double n = y->w * y->w + y->x * y->x + y->y * y->y + y->z * y->z;"
             "const Quaternion b = {y->w / n, -y->x / n, -y->y / n, -y->z / n};" +
             product),
          UnaryOp<double, Quaternion>("*z = sqrt(x->w * x->w + x->x * x->x + x->y * x->y + x->z * x->z);"),
          {1, 0, 0, 0}};
}

TEST(UserArithmetic, NeedNotCommute) {
  const FieldOperators<Quaternion> field = quaternions();
  std::mt19937_64 random(1);
  const auto draw = [&] { return static_cast<double>(random() % 2001) / 1000 - 1; };
  const std::tuple<Index, Index, Index, double> cases[] = {
      {30, 9, 1, 6}, {30, 9, 1, 0}, {30, 1, 9, 0}, {1100, 1, 1, 6}};
  for (const bool compiles : {false, true}) {
    const ScopedSetting control(GxB_JIT_C_CONTROL, compiles ? GxB_JIT_ON : GxB_JIT_PAUSE),
        now(Weft_COMPILE, Weft_COMPILE_NOW);
    for (const auto& [size, systems, sides, shift] : cases) {
      const auto n = static_cast<int64_t>(size);
      std::vector<Quaternion> entries(3 * size * systems), wanted(size * systems * sides), x(wanted.size());
      for (auto* list : {&entries, &wanted}) {
        for (Quaternion& q : *list) q = {draw(), draw(), draw(), draw()};
      }
      for (size_t k = 1; k < entries.size(); k += 3) entries[k].w += shift;
      const BandArrays<Quaternion> a = {1, {&entries[3], &entries[1], &entries[2]}, BandStrides(3, 3 * n)};
      const BandedBatch<Quaternion> batch(size, systems, sides, {1, n, n * int64_t(sides)}, field);
      batch.multiply(a, wanted.data(), x.data());
      EXPECT_NEAR(x[0].z, (entries[1] * wanted[0]).z + (entries[2] * wanted[1]).z, 1e-14);
      batch.solve(a, x.data(), x.data());
      for (size_t k = 0; k < x.size(); k++)
        ASSERT_NEAR(x[k].y, wanted[k].y, 1e-10) << size << " " << sides << " " << shift;
    }
    const Quaternion i = {0, 1, 0, 0}, j = {0, 0, 1, 0};
    const Matrix<Quaternion> a(2, 2, {{0, 0, i}, {1, 0, i}, {1, 1, j}});
    const Vector<Quaternion> x = solve(a, Vector<Quaternion>::full({i * j, {0, 0, 0, 0}}), field);
    EXPECT_EQ(x.at(0).y, 1);
    EXPECT_EQ(x.at(1).x, 1);
  }
}

constexpr uint32_t kPrime = 10007;

void divide_modulo(uint32_t* z, const uint32_t* x, const uint32_t* y) {
  if (*y == 0) throw std::runtime_error("a division by zero");
  *z = *x;
  for (uint32_t power = *y, left = kPrime - 2; left; left /= 2, power = power * power % kPrime) {
    if (left % 2) *z = *z * power % kPrime;
  }
}

TEST(UserArithmetic, MayBeExactHaveNoTextAndNeverDividesByZero) {
  GrB_BinaryOp divide = nullptr;
  check(GrB_BinaryOp_new(&divide, reinterpret_cast<GxB_binary_function>(divide_modulo), GrB_UINT32, GrB_UINT32,
                         GrB_UINT32));
  using Op = BinaryOp<uint32_t>;
  FieldOperators<uint32_t> field = {Op("*z = (*x + *y) % 10007;"),
                                    Op("*z = (*x + 10007 - *y) % 10007;"),
                                    Op("*z = *x * *y % 10007;"),
                                    Op(divide),
                                    UnaryOp<double, uint32_t>("*z = *x != 0;"),
                                    1};
  const CompiledKernels compiled;
  std::mt19937_64 random(1);
  std::vector<uint32_t> entries(3000), wanted(1000), x(1000);
  for (auto* list : {&entries, &wanted}) {
    for (uint32_t& value : *list) value = random() % 12 ? random() % kPrime : 0;
  }
  const BandArrays<uint32_t> a = {1, {&entries[0], &entries[1000], &entries[2000]}};
  const auto batch = BandedBatch<uint32_t>::contiguous(10, 100, field);
  std::vector<int64_t> status;
  batch.multiply_solve(a, a, wanted.data(), x.data(), {}, {}, &status);
  const auto solved = std::count(status.begin(), status.end(), 0);
  EXPECT_TRUE(solved > 50 && solved < 100) << solved;
  for (size_t k = 0; k < x.size(); k++) EXPECT_EQ(x[k], status[k / 10] ? 0 : wanted[k]);

  field.minus = Op(GrB_MINUS_INT32);
  expect_error(GrB_DOMAIN_MISMATCH, "GrB_MINUS_INT32 must take",
               [&] { BandedBatch<uint32_t>::contiguous(10, 1, field).solve(a, x.data(), x.data()); });
  GrB_BinaryOp_free(&divide);
}

}  // namespace
}  // namespace test
