// A product costs what its smallest part does. In the names, F and f are small, and 0 is empty.
#include "engine/cost.hpp"

namespace test {
namespace {

TEST(Cost, AProductWithASmallOperandDoesNotGrow) {
  expect_no_growth("C = F*A", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.a, nullptr));
    s.gives(s.c, {{{0, 2}, 7}, {{0, 3}, 14}, {{0, 4}, 21}});
  });
  expect_no_growth("C = A*F", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.few, nullptr));
    s.gives(s.c, {{{-1, 1}, 7}, {{-2, 1}, 14}, {{-3, 1}, 21}});
  });
  expect_no_growth("w = f*A", [](Scene& s) {
    OK(GrB_vxm(s.w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.frontier, s.a, nullptr));
    s.gives(s.w, {{1, 7}, {2, 14}, {3, 21}});
  });
  expect_no_growth("w = A*f", [](Scene& s) {
    OK(GrB_mxv(s.w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.frontier, nullptr));
    s.gives(s.w, {{-1, 7}, {-2, 14}, {-3, 21}});
  });
}

TEST(Cost, AProductWithALargeTransposedOperandDoesNotGrow) {
  expect_no_growth("C = F*A'", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.a, GrB_DESC_T1));
    s.gives(s.c, {{{0, 0}, 7}, {{0, -1}, 14}, {{0, -2}, 21}});
  });
  expect_no_growth("C = A'*F", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.few, GrB_DESC_T0));
    s.gives(s.c, {{{1, 1}, 7}, {{2, 1}, 14}, {{3, 1}, 21}});
  });
  expect_no_growth("w = A'*f", [](Scene& s) {
    OK(GrB_mxv(s.w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.frontier, GrB_DESC_T0));
    s.gives(s.w, {{1, 7}, {2, 14}, {3, 21}});
  });
}

TEST(Cost, AProductWithADiagonalOrIsoOperandDoesNotGrow) {
  expect_no_growth("C = F*D", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.diagonal, nullptr));
    s.gives(s.c, {{{0, 1}, 14}});
  });
  expect_no_growth("C = D*F", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.diagonal, s.few, nullptr));
    s.gives(s.c, {{{0, 1}, 14}});
  });
  expect_no_growth("C<F> = D*A", [](Scene& s) {
    OK(GrB_mxm(s.c, s.few, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.diagonal, s.a, nullptr));
    s.gives(s.c, {{{0, 1}, 2}});
  });
  expect_no_growth("w = D*f", [](Scene& s) {
    OK(GrB_mxv(s.w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.diagonal, s.frontier, nullptr));
    s.gives(s.w, {{0, 14}});
  });
  expect_no_growth("C = F*iso", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.iso, nullptr));
    s.gives(s.c, {{{0, 2}, 35}, {{0, 3}, 35}, {{0, 4}, 35}});
  });
}

TEST(Cost, ASmallProductDoesNotGrowWithItsMask) {
  expect_no_growth("C<B> = F*A", [](Scene& s) {
    OK(GrB_mxm(s.c, s.b, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.a, nullptr));
    s.gives(s.c, {{{0, 2}, 7}});
  });
  expect_no_growth("C<!B> = F*A", [](Scene& s) {
    OK(GrB_mxm(s.c, s.b, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.a, GrB_DESC_RSC));
    s.gives(s.c, {{{0, 3}, 14}, {{0, 4}, 21}});
  });
  expect_no_growth("w<sparse> = f*A", [](Scene& s) {
    OK(GrB_vxm(s.w, s.sparse, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.frontier, s.a, nullptr));
    s.gives(s.w, {{2, 14}});
  });
  expect_no_growth("w<!bitmap> = A*f", [](Scene& s) {
    OK(GrB_mxv(s.w, s.bitmap, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.frontier, GrB_DESC_RC));
    s.gives(s.w, {{-1, 7}, {-3, 21}});
  });
}

TEST(Cost, AProductUnderAShortMaskDoesNotGrow) {
  expect_no_growth("C<F> = A*B", [](Scene& s) {
    OK(GrB_mxm(s.c, s.few, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.b, nullptr));
    s.gives(s.c, {{{0, 1}, 10}});
  });
  expect_no_growth("C<F> = A*B'", [](Scene& s) {
    OK(GrB_mxm(s.c, s.few, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.b, GrB_DESC_ST1));
    s.gives(s.c, {{{0, 1}, 140}});
  });
  expect_no_growth("C<0> = A*B", [](Scene& s) {
    OK(GrB_mxm(s.c, s.none, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.b, nullptr));
    s.gives(s.c, {});
  });
  expect_no_growth("w<f> = A*full", [](Scene& s) {
    OK(GrB_mxv(s.w, s.frontier, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.full, nullptr));
    s.gives(s.w, {{0, 10}});
  });
  expect_no_growth("w<f> = full*A", [](Scene& s) {
    OK(GrB_vxm(s.w, s.frontier, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.full, s.a, nullptr));
    s.gives(s.w, {{0, 10}});
  });
  expect_no_growth("huge<F> = kron(B, A)", [](Scene& s) {
    OK(GrB_Matrix_kronecker_BinaryOp(s.huge_c, s.huge_few, nullptr, GrB_TIMES_FP64, s.b, s.a, nullptr));
    s.gives(s.huge_c, {{{0, 1}, 10}});
  });
}

TEST(Cost, AProductWhoseOutputIsAnInputOrTheMaskDoesNotGrow) {
  expect_no_growth("f = f*A", [](Scene& s) {
    OK(GrB_vxm(s.frontier, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.frontier, s.a, nullptr));
    s.gives(s.frontier, {{1, 7}, {2, 14}, {3, 21}});
  });
  expect_no_growth("F<F> = A*B", [](Scene& s) {
    OK(GrB_mxm(s.few, s.few, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.b, nullptr));
    s.gives(s.few, {{{0, 1}, 10}});
  });
  // A matrix that changes at every call can keep no transpose, so it is read as it is stored.
  expect_no_growth("A += F*A, or A*F by column", [](Scene& s) {
    OK(GrB_mxm(s.a, nullptr, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s.by_column ? s.a : s.few,
               s.by_column ? s.few : s.a, nullptr));
    s.changes(s.a, s.by_column ? Scene::Cells{{{-1, 1}, 9}, {{-2, 1}, 17}, {{-3, 1}, 21}}
                               : Scene::Cells{{{0, 2}, 9}, {{0, 3}, 17}, {{0, 4}, 21}});
  });
  expect_no_growth("B<B> += F*A", [](Scene& s) {
    OK(GrB_mxm(s.b, s.b, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.a, GrB_DESC_S));
    s.changes(s.b, {{{0, 2}, 37}});
  });
  expect_no_growth("bitmap<!bitmap> += f*A", [](Scene& s) {
    OK(GrB_vxm(s.bitmap, s.bitmap, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s.frontier, s.a, GrB_DESC_SC));
    s.changes(s.bitmap, {{1, 7}, {3, 21}});
  });
}

TEST(Cost, AddingASmallProductToALargeOutputDoesNotGrow) {
  expect_no_growth("full += f*A", [](Scene& s) {
    OK(GrB_vxm(s.full, nullptr, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s.frontier, s.a, nullptr));
    s.changes(s.full, {{1, 9}, {2, 15}, {3, 23}});
  });
  expect_no_growth("bitmap += A*f", [](Scene& s) {
    OK(GrB_mxv(s.bitmap, nullptr, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.frontier, nullptr));
    s.changes(s.bitmap, {{-1, 7}, {-2, 15}, {-3, 21}});
  });
  expect_no_growth("B += F*A", [](Scene& s) {
    OK(GrB_mxm(s.b, nullptr, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, s.few, s.a, nullptr));
    s.changes(s.b, {{{0, 2}, 37}, {{0, 3}, 14}, {{0, 4}, 21}});
  });
}

TEST(Cost, ReducingAFewRowsDoesNotGrow) {
  expect_no_growth("w<f> = rows of A", [](Scene& s) {
    OK(GrB_Matrix_reduce_Monoid(s.w, s.frontier, nullptr, GrB_PLUS_MONOID_FP64, s.a, nullptr));
    s.gives(s.w, {{0, 6}});
  });
  expect_no_growth("w<full> = rows of F", [](Scene& s) {
    OK(GrB_Matrix_reduce_Monoid(s.w, s.full, nullptr, GrB_PLUS_MONOID_FP64, s.few, nullptr));
    s.gives(s.w, {{0, 7}});
  });
  expect_no_growth("full += rows of F", [](Scene& s) {
    OK(GrB_Matrix_reduce_Monoid(s.full, nullptr, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, s.few, nullptr));
    s.changes(s.full, {{0, 8}});
  });
}

}  // namespace
}  // namespace test
