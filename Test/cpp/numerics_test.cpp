#include <gtest/gtest.h>

#include <Eigen/Dense>
#include <weft.hpp>

#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace {

using namespace weft;
using Z = std::complex<double>;
using Doubles = std::vector<double>;

template <class T, class = void>
constexpr bool kViewable = false;
template <class T>
constexpr bool kViewable<T, std::void_t<decltype(view(std::declval<T>()))>> = true;
static_assert(kViewable<Eigen::MatrixXd&> && kViewable<Eigen::Map<Eigen::MatrixXd>>);
static_assert(!kViewable<Eigen::MatrixXd> && !kViewable<Eigen::Matrix2d>, "a temporary would be gone before its view");

using Row = decltype(std::declval<Matrix<double>&>().row(0));
static_assert(std::is_assignable_v<Row, Vector<double>> && !std::is_assignable_v<Row&, Vector<double>> &&
              !std::is_swappable_v<Row>);

TEST(CppNumerics, UsingTheOperatorsDoesNotHideCmath) {
  using namespace weft::op;
  EXPECT_EQ(Vector<double>::full(2, sqrt(4.0) + log(1.0)).reduce(plus), 4);
}

TEST(CppDense, MatricesAreMadeFromValuesInEitherOrder) {
  const Matrix<int> a = Matrix<int>::full(2, 3, {1, 2, 3, 4, 5, 6});
  EXPECT_EQ(a, Matrix<int>::full(2, 3, {1, 4, 2, 5, 3, 6}, Stored::by_column));
  EXPECT_EQ(a.at(1, 0), 4);
  EXPECT_EQ(Matrix<int>::identity(2) * a, a);
  EXPECT_EQ(Matrix<bool>::full(1, 2, {true, false}).values(), (std::vector<bool>{true, false}));
  EXPECT_EQ(Matrix<double>::full(3, 2, 0.5).reduce(op::plus), 3);
  EXPECT_EQ(Vector<double>::full(Doubles{}).size(), 0U);
  EXPECT_THROW(Matrix<int>::full(2, 2, {1, 2, 3}), Error);
}

TEST(CppDense, ViewsReadEigenInPlaceAndValuesGoBack) {
  Eigen::MatrixXd e = Eigen::MatrixXd::Random(5, 4);
  const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> by_row = e;
  const Eigen::VectorXd x = Eigen::VectorXd::Random(4);
  const Matrix<double> a = view(e);
  EXPECT_EQ(a, view(by_row));
  e(3, 1) = 7;
  EXPECT_EQ(a.at(3, 1), 7);
  EXPECT_EQ(view(e.col(1)).at(3), 7);
  EXPECT_EQ(view(e.middleCols(1, 2)).at(3, 0), 7);
  EXPECT_THROW(view(e.row(1)), Error);
  EXPECT_THROW(view(e.topRows(2)), Error);

  const Vector<double> y = a * view(x);
  const DenseValues sums(y);
  EXPECT_TRUE(sums.as<Eigen::Map<const Eigen::VectorXd>>().isApprox(e * x));
  const DenseValues cells(a, Stored::by_column), rows(a);
  EXPECT_EQ(cells.as<Eigen::Map<const Eigen::MatrixXd>>(), e);
  EXPECT_EQ(rows(3, 1), 7);
  EXPECT_THROW(rows.as<Eigen::Map<const Eigen::MatrixXd>>(), Error);
}

TEST(CppDense, ValuesFillGapsAndOutliveChanges) {
  Matrix<double> a(2, 2, {{0, 1, 3}});
  const DenseValues cells(a), equal(Vector<double>::full(3, 2));
  const DenseValues turned(2 * a.t());
  EXPECT_EQ(turned(1, 0), 6);
  a.set(0, 0, 9);
  EXPECT_EQ(Doubles(cells.values, cells.values + 4), (Doubles{0, 3, 0, 0}));
  EXPECT_EQ(Doubles(equal.values, equal.values + 3), (Doubles{2, 2, 2}));
}

TEST(CppNumerics, DotConjugatesItsFirstOperand) {
  const Vector<double> u(4, {{0, 2}, {2, 3}}), v = Vector<double>::full({1, 5, 4, 5});
  EXPECT_EQ(dot(u, v), 14);
  EXPECT_EQ(dot(u, Vector<double>(4)), 0);
  EXPECT_EQ(dot(Vector<Z>::full({Z(0, 1), Z(2, 0)}), Vector<Z>::full({Z(0, 1), Z(0, 1)})), Z(1, 2));
  EXPECT_EQ(dot(Matrix<int>::identity(2), Matrix<int>::full(2, 2, {1, 2, 3, 4})), 5);
  EXPECT_THROW(dot(u, Vector<double>(3)), Error);
}

TEST(CppNumerics, NormsNeitherOverflowNorHideANan) {
  const Vector<int8_t> v(5, {{0, -128}, {3, 96}});
  EXPECT_EQ(norm(v), 160);
  EXPECT_EQ(norm(v, 1), 224);
  EXPECT_EQ(norm(v, INFINITY), 128);
  EXPECT_DOUBLE_EQ(norm(v, 3), std::cbrt(128.0 * 128 * 128 + 96 * 96 * 96));
  EXPECT_EQ(norm(Vector<Z>::full({Z(3, 4)})), 5);
  for (const double scale : {0x1p1000, 0x1p-1060, 0.0})
    EXPECT_EQ(norm(Vector<double>::full({3 * scale, -4 * scale})), 5 * scale);
  for (const double p : {1.0, 2.0, 3.0, double{INFINITY}}) {
    EXPECT_TRUE(std::isnan(norm(Vector<double>::full({1, NAN}), p)));
    EXPECT_EQ(norm(Vector<double>::full({1, -INFINITY}), p), INFINITY);
    EXPECT_EQ(norm(Vector<double>(3), p), 0);
  }
  const Matrix<float> a = Matrix<float>::full(2, 2, {1, -2, 4, -10});
  EXPECT_EQ((Doubles{norm(a), norm(a, 1), norm(a, INFINITY)}), (Doubles{11, 12, 14}));
  EXPECT_THROW(norm(a, 2), Error);
  EXPECT_THROW(norm(v, 0.5), Error);
}

TEST(CppNumerics, AScalarIsAddedToEveryCellAndScalesOnlyEntries) {
  Vector<double> v(3, {{0, 2}, {2, 4}});
  EXPECT_EQ(Vector(v + 1).values(), (Doubles{3, 1, 5}));
  EXPECT_EQ(Vector(1 - v).values(), (Doubles{-1, 1, -3}));
  EXPECT_EQ(Vector(0.5 + v - 1).values(), (Doubles{1.5, -0.5, 3.5}));
  EXPECT_EQ(Vector(8 / v).values(), (Doubles{4, INFINITY, 2}));
  (v *= 3) /= 2;
  EXPECT_EQ(v.values(), (Doubles{3, 6}));
  v(v.apply(op::gt, 4)) *= -1;
  v.region({0}) /= 2;
  (v += 1) -= 0.5;
  EXPECT_EQ(v.values(), (Doubles{2, 0.5, -5.5}));
  Vector<float> tiny = Vector<float>::full(1, 0x1p-100F);
  (tiny *= 0x1p130) /= 4.0;
  EXPECT_EQ(tiny.at(0), 0x1p28F);
  Vector<int> counts = Vector<int>::full({3, 8});
  counts *= 0.5;
  EXPECT_EQ(counts.values(), (std::vector<int>{1, 4}));
}

TEST(CppNumerics, MathematicalFunctionsAreThoseOfCmath) {
  const Vector<double> v = Vector<double>::full({0.75});
#define EXPECT_AS_IN_CMATH(name) EXPECT_DOUBLE_EQ(v.apply(op::math::name).reduce(op::plus), std::name(0.75)) << #name
  // clang-format off
  EXPECT_AS_IN_CMATH(sqrt); EXPECT_AS_IN_CMATH(cbrt); EXPECT_AS_IN_CMATH(exp); EXPECT_AS_IN_CMATH(exp2);
  EXPECT_AS_IN_CMATH(expm1); EXPECT_AS_IN_CMATH(log); EXPECT_AS_IN_CMATH(log2); EXPECT_AS_IN_CMATH(log10);
  EXPECT_AS_IN_CMATH(log1p); EXPECT_AS_IN_CMATH(sin); EXPECT_AS_IN_CMATH(cos); EXPECT_AS_IN_CMATH(tan);
  EXPECT_AS_IN_CMATH(asin); EXPECT_AS_IN_CMATH(acos); EXPECT_AS_IN_CMATH(atan); EXPECT_AS_IN_CMATH(sinh);
  EXPECT_AS_IN_CMATH(cosh); EXPECT_AS_IN_CMATH(tanh); EXPECT_AS_IN_CMATH(asinh); EXPECT_AS_IN_CMATH(atanh);
  EXPECT_AS_IN_CMATH(ceil); EXPECT_AS_IN_CMATH(floor); EXPECT_AS_IN_CMATH(round); EXPECT_AS_IN_CMATH(trunc);
  EXPECT_AS_IN_CMATH(erf); EXPECT_AS_IN_CMATH(erfc); EXPECT_AS_IN_CMATH(lgamma); EXPECT_AS_IN_CMATH(tgamma);
  EXPECT_AS_IN_CMATH(real); EXPECT_AS_IN_CMATH(imag); EXPECT_AS_IN_CMATH(arg);
  // clang-format on
  EXPECT_EQ(Vector(Vector<int>::full({2}).apply(op::math::sqrt)).at(0), std::sqrt(2));
  EXPECT_EQ(Vector(Vector<int>::full({3}).apply(op::math::hypot, 4)).at(0), 5);
  EXPECT_EQ(Vector(Vector<float>::full({NAN, 1}).apply(op::math::isnan)).values(), (std::vector<bool>{true, false}));
  EXPECT_EQ(Vector(Vector<Z>::full({Z(1, 2)}).apply(op::math::imag)).at(0), 2);
  EXPECT_THROW(Vector<Z>::full({Z(1, 2)}).apply(op::math::erf), Error);
}

TEST(CppNumerics, RowsAndColumnsCanBeAssigned) {
  Matrix<double> a = Matrix<double>::full(2, 3, 1);
  a.row(0) = Vector<int>(3, {{1, 5}});
  a.column(2) = 2 * Vector<double>::full({3, 4});
  a.row(1) += a.row(0);
  a.column(1) *= 2;
  a.column(0) -= 1;
  EXPECT_EQ(a.values(), (Doubles{-1, 10, 6, 0, 12, 14}));
  a.row(0) = a.row(1);
  a.column(1) = 0;
  EXPECT_EQ(a.values(), (Doubles{0, 0, 14, 0, 0, 14}));
  EXPECT_THROW(a.row(0) = Vector<double>(2), Error);
  EXPECT_THROW(a.row(2) = 1, Error);
}

TEST(CppNumerics, SortPacksEntriesAndSaysWhereTheyWere) {
  const auto [values, places] = sort(Vector<double>(9, {{1, 5}, {4, -2}, {7, 5}}));
  EXPECT_EQ(values, Vector<double>(9, {{0, -2}, {1, 5}, {2, 5}}));
  EXPECT_EQ(places.values(), (std::vector<int64_t>{4, 1, 7}));
  const Matrix<int> a = Matrix<int>::full(2, 3, {1, 9, 5, 4, 2, 8});
  EXPECT_EQ(sort(a, op::gt).values, Matrix<int>::full(2, 3, {9, 5, 1, 8, 4, 2}));
  EXPECT_EQ(sort(a.t()).indices, Matrix<int64_t>::full(3, 2, {0, 1, 1, 0, 0, 1}));
}

TEST(CppNumerics, AProductOfTwoTallMatricesIsSummedInPanels) {
  const Eigen::MatrixXi x = Eigen::MatrixXi::Random(4200, 5) / (1 << 27),
                        y = Eigen::MatrixXi::Random(4200, 131) / (1 << 27);
  const Eigen::MatrixXi wanted = x.transpose() * y;
  const Matrix<int> own_x = view(x), own_y = Matrix<int>(view(y).t()).t();
  const test::Trace trace;
  EXPECT_EQ(Matrix<int>(own_x.t() * own_y), view(wanted));
  EXPECT_TRUE(test::Trace::has("B=9x655")) << test::Trace::text();
}

TEST(CppNumerics, AMaskedProductOfDenseFactorsIsSampled) {
  Matrix<bool> edges(300, 200);
  for (Index k = 0; k < 500; k++) edges.set(k * k % 300, k * 7 % 200, true);
  for (const int features : {8, 21, 64}) {
    const Eigen::MatrixXd u = Eigen::MatrixXd::Random(300, features), v = Eigen::MatrixXd::Random(features, 200);
    const auto sampled = [&] {
      const test::Trace trace;
      Matrix<double> scores(300, 200);
      scores(edges) = view(u) * view(v);
      EXPECT_EQ(scores.entries(), edges.entries());
      EXPECT_TRUE(test::Trace::has("method=sampled")) << test::Trace::text();
      for (const auto [i, j, x] : scores) EXPECT_NEAR(x, u.row(i).dot(v.col(j)), 1e-13);
      return scores.values();
    };
    Doubles wanted;
    {
      const test::GenericKernels generic;
      wanted = sampled();
    }
    const test::ScopedSetting now(Weft_COMPILE, Weft_COMPILE_NOW);
    const test::SmallTasks tasks(3);
    EXPECT_EQ(sampled(), wanted);
  }
}

}  // namespace
