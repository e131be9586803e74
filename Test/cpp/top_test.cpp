// The best of each row of a product, against sorting the whole product.
#include <gtest/gtest.h>

#include <map>
#include <random>
#include <weft.hpp>

#include "support/kernels.hpp"
#include "support/settings.hpp"

namespace {

using namespace weft;

template <class T>
Matrix<T> random_matrix(std::mt19937& random, Index rows, Index columns, Index count) {
  Matrix<T> A(rows, columns);
  for (; count > 0; count--) {
    const Index i = random() % rows, j = random() % std::min<Index>(columns, 500);
    A.set(i, j * std::max<Index>(columns / 500, 1), static_cast<T>(random() % 7) - 2);
  }
  const int forms[] = {GxB_AUTO_SPARSITY, GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP};
  if (columns <= 500) {
    check(GrB_Matrix_set_INT32(A.handle(), forms[random() % 4], GxB_SPARSITY_CONTROL));
    check(GrB_Matrix_set_INT32(A.handle(), random() % 2 ? GrB_ROWMAJOR : GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  }
  return A;
}

template <class T>
Matrix<T> best_of(const Matrix<T>& whole, const TopOptions& top) {
  std::map<Index, std::vector<std::pair<double, Index>>> rows;
  const double sign = top.smallest ? 1 : -1;
  for (const auto& [i, j, x] : whole) {
    if (!top.threshold || sign * x <= sign * *top.threshold) rows[i].emplace_back(sign * x, j);
  }
  Matrix<T> best(whole.rows(), whole.columns());
  for (auto& [i, row] : rows) {
    std::sort(row.begin(), row.end());
    for (Index t = 0; t < std::min<Index>(top.k, row.size()); t++)
      best.set(i, row[t].second, whole.at(i, row[t].second));
  }
  return best;
}

template <class T, class Ring>
void expect_the_best(const Ring& ring) {
  std::mt19937 random(5);
  for (int trial = 0; trial < 60; trial++) {
    const Index m = 1 + random() % 30, k = 1 + random() % 30, n = trial % 5 ? 1 + random() % 500 : Index{1} << 45;
    const auto A = random_matrix<T>(random, m, k, random() % 200), B = random_matrix<T>(random, k, n, random() % 3000),
               M = random_matrix<T>(random, m, n, random() % 2000);
    TopOptions top{.k = random() % 2 ? random() % 5 : random() % 100, .smallest = trial % 2 == 0};
    if (trial % 3 == 0) top.threshold = 1.5;
    Matrix<T> whole = product(A, B, ring), found = random_matrix<T>(random, m, n, 0);
    found = top_product(A, B, top, ring);
    EXPECT_TRUE(found == best_of(whole, top)) << trial;
    for (const Mask<2>& mask : {Mask<2>(M), !M, !structure(M)}) {
      whole(mask, replace) = product(A, B, ring);
      found(mask, replace) = top_product(A, B, top, ring);
      EXPECT_TRUE(found == best_of(whole, top)) << trial;
    }
  }
}

TEST(Top, IsTheBestOfTheWholeProduct) {
  expect_the_best<double>(plus_times);
  const test::SmallTasks tasks(3);
  expect_the_best<int32_t>(plus_times);
  const test::GenericKernels generic;
  expect_the_best<int8_t>(min_plus);
  expect_the_best<float>(max_times);
}

TEST(Top, APositionalOperatorNeedsNoRoomForEmptyColumns) {
  const Index far = Index{1} << 40;
  const Matrix<int64_t> A(far, far, {{1, 70, 1}, {70, far - 1, 1}});
  EXPECT_EQ(
      Matrix<int64_t>(top_product(A, A, {}, Semiring{op::min, BinaryOp<int64_t>(GxB_SECONDI_INT64)})).at(1, far - 1),
      70);
}

TEST(Top, SimilarRowsLeaveThemselvesOut) {
  const Matrix<double> A(4, 3, {{0, 0, 3e200}, {0, 1, 4e200}, {1, 0, 1e-200}, {2, 1, 1}, {2, 2, 0}, {3, 2, 1}});
  const Matrix<double> cosines = similar(A, Similarity::cosine, {.k = 1});
  EXPECT_EQ(cosines.entries(), 4);
  EXPECT_DOUBLE_EQ(cosines.at(0, 2), 0.8);
  EXPECT_DOUBLE_EQ(cosines.at(1, 0), 0.6);
  const Matrix<double> halves(4, 4, {{0, 1, 0.5}, {1, 0, 0.5}, {2, 3, 0.5}, {3, 2, 0.5}});
  EXPECT_TRUE(similar(A, Similarity::jaccard, {.threshold = 0.4}) == halves);
  EXPECT_EQ(Matrix<double>(similar(A, A, Similarity::jaccard, {.k = 1})).at(3, 3), 1);
}

TEST(Top, ProgressCanStopItAndTheOutputStays) {
  const Matrix<double> A(2, 2, {{0, 0, 1}, {1, 0, 2}}), before(2, 2, {{1, 1, 9}});
  Matrix<double> C = before;
  EXPECT_THROW(C = top_product(A, A, {.progress = [](double) { throw std::range_error("enough"); }}), std::range_error);
  EXPECT_TRUE(C == before);
  EXPECT_THROW(C = top_product(A, A, {.threshold = NAN}), Error);
}

}  // namespace
