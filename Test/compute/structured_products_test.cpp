// Products whose shape gives them a method of their own, against the definition.
#include "support/graphs.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

constexpr GrB_Index kSide = 900;

MatrixEntries product_of(GrB_Matrix a, GrB_Matrix b) {
  const MatrixEntries right = entries_of(b);
  MatrixEntries sums;
  for (const auto& [cell, x] : entries_of(a)) {
    for (auto y = right.lower_bound({cell.second, 0}); y != right.end() && y->first.first == cell.second; ++y) {
      sums[{cell.first, y->first.second}] += x * y->second;
    }
  }
  return sums;
}

class StructuredProducts : public testing::TestWithParam<bool> {
 protected:
  const ScopedSetting control_{GxB_JIT_C_CONTROL, GetParam() ? GxB_JIT_ON : GxB_JIT_OFF};
  const ScopedSetting policy_{Weft_COMPILE, Weft_COMPILE_NOW}, at_once_{Weft_FUSE, 0};
  const SmallTasks tasks_{3, 256};
  const GrB_Semiring ring = GrB_PLUS_TIMES_SEMIRING_FP64;
  const Tuples tuples = random_graph(kSide, kSide, 30 * kSide, 2);
  const Matrix graph = tuples.matrix(kSide, kSide, GxB_SPARSE);

  void expect_product(const char* step, GrB_Matrix a, GrB_Matrix b, GrB_Index rows = kSide) const {
    const Matrix c = matrix_of(GrB_FP64, rows, kSide);
    const Trace trace;
    OK(GrB_mxm(c, nullptr, nullptr, ring, a, b, nullptr));
    EXPECT_TRUE(Trace::has_step(step)) << Trace::text();
    EXPECT_TRUE(entries_of(c) == product_of(a, b)) << step;
  }
};

TEST_P(StructuredProducts, ADiagonalWithGapsDropsThoseRowsOrColumns) {
  Tuples factors;
  for (GrB_Index i = 0; i < kSide; i++) {
    if (i % 5) factors.add(i, i, static_cast<double>(i % 7));
  }
  const Matrix diagonal = factors.matrix(kSide, kSide);
  const Matrix bitmap = tuples.matrix(kSide, kSide, GxB_BITMAP);
  for (GrB_Matrix other : {graph.get(), bitmap.get(), diagonal.get()}) {
    expect_product("multiply=diagonal", diagonal, other);
    expect_product("multiply=diagonal", other, diagonal);
  }
  factors.add(5, 10, 1);
  expect_product("multiply=rows", factors.matrix(kSide, kSide), graph);
}

TEST_P(StructuredProducts, RowsThatRepeatAPatternOrNearlyDo) {
  const SmallTasks many_rows_each(2, 1 << 16);
  for (const GrB_Index width : {3, 20, 40}) {
    Tuples band;
    for (GrB_Index i = 0; i < kSide; i++) {
      for (GrB_Index t = 0; t < width; t++) {
        const GrB_Index moved = i % 97 == 0 && t == width - 1;
        band.add(i, (i + 2 * t + moved) % kSide, static_cast<double>(1 + (i + t) % 5));
      }
    }
    const Matrix a = band.matrix(kSide, kSide, GxB_SPARSE), c = matrix_of(GrB_FP64, kSide, kSide);
    OK(GrB_mxm(c, nullptr, nullptr, ring, a, a, nullptr));
    EXPECT_TRUE(entries_of(c) == product_of(a, a)) << width;
  }
}

TEST_P(StructuredProducts, AColumnTimesARowScalesThatRow) {
  const Matrix column = alternating(200, 3).matrix(200, 1, GxB_BITMAP);
  for (const GrB_Index step : {1, 2, 20}) {
    const Matrix row = transposed(alternating(kSide, step)).matrix(1, kSide, GxB_BITMAP + GxB_FULL);
    expect_product(step < 20 ? "multiply=dense" : "multiply=rows", column, row, 200);
  }
}

TEST_P(StructuredProducts, AFewRowsPullTogetherUnderAMask) {
  const Matrix turned = transposed(tuples).matrix(kSide, kSide, GxB_SPARSE);
  for (const GrB_Index rows : {3, 8, 11}) {
    const Matrix frontier = random_graph(rows, kSide, rows * kSide / 2).matrix(rows, kSide, GxB_BITMAP);
    const Matrix seen = random_graph(rows, kSide, 2 * rows * kSide, 1, 5).matrix(rows, kSide, GxB_BITMAP);
    MatrixEntries expected = product_of(frontier, graph);
    for (const auto& [cell, value] : entries_of(seen)) expected.erase(cell);
    const Matrix c = matrix_of(GrB_FP64, rows, kSide);
    const Trace trace;
    OK(GrB_mxm(c, seen, nullptr, ring, frontier, turned, GrB_DESC_RSCT1));
    EXPECT_TRUE(Trace::has_step("multiply=group")) << Trace::text();
    EXPECT_TRUE(entries_of(c) == expected) << rows;
  }
}

TEST_P(StructuredProducts, ColumnsAreCountedWithNoTranspose) {
  VectorEntries expected;
  for (const auto& [cell, value] : entries_of(graph)) expected[cell.second]++;
  const Vector ones = alternating(kSide).vector(kSide), degrees = vector_of(GrB_FP64, kSide);
  const Trace trace;
  OK(GrB_vxm(degrees, nullptr, nullptr, GxB_PLUS_PAIR_FP64, ones, graph, nullptr));
  EXPECT_TRUE(Trace::has_step("multiply=count") && Trace::has("B scanned")) << Trace::text();
  EXPECT_TRUE(entries_of(degrees) == expected);
}

INSTANTIATE_TEST_SUITE_P(Compiled, StructuredProducts, testing::Bool());

}  // namespace
}  // namespace test
