// A small call does not grow with its large operands. In the names, F and f are small, and 0 is empty.
// Products are in multiply_cost_test.cpp, and changes to a large output in write_cost_test.cpp.
#include "engine/cost.hpp"

namespace test {
namespace {

TEST(Cost, AnElementWiseCallWithASmallOperandDoesNotGrow) {
  expect_no_growth("C = F.*B", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, nullptr, nullptr, GrB_TIMES_FP64, s.few, s.b, nullptr));
    s.gives(s.c, {{{0, 1}, 140}});
  });
  expect_no_growth("C = iso.*F", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, nullptr, nullptr, GrB_TIMES_FP64, s.iso, s.few, nullptr));
    s.gives(s.c, {{{0, 1}, 35}});
  });
  expect_no_growth("C = F'.*B'", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, nullptr, nullptr, GrB_TIMES_FP64, s.few, s.b, GrB_DESC_T0T1));
    s.gives(s.c, {{{1, 0}, 140}});
  });
  expect_no_growth("C = F.*A'", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, nullptr, nullptr, GrB_TIMES_FP64, s.few, s.a, GrB_DESC_T1));
    s.gives(s.c, {});
  });
  expect_no_growth("w = full.*f", [](Scene& s) {
    OK(GrB_Vector_eWiseMult_BinaryOp(s.w, nullptr, nullptr, GrB_PLUS_FP64, s.full, s.frontier, nullptr));
    s.gives(s.w, {{0, 8}});
  });
}

Scalar hundred() {
  Scalar scalar;
  OK(GrB_Scalar_new(scalar.out(), GrB_FP64));
  OK(GrB_Scalar_setElement_FP64(scalar, 100));
  return scalar;
}

TEST(Cost, ACallUnderAShortMaskDoesNotGrow) {
  expect_no_growth("C<F> = A.*B", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, s.few, nullptr, GrB_TIMES_FP64, s.a, s.b, nullptr));
    s.gives(s.c, {{{0, 1}, 20}});
  });
  expect_no_growth("C<F> = A+B", [](Scene& s) {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.c, s.few, nullptr, GrB_PLUS_FP64, s.a, s.b, nullptr));
    s.gives(s.c, {{{0, 1}, 21}});
  });
  expect_no_growth("C<F> = A'+B", [](Scene& s) {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.c, s.few, nullptr, GrB_PLUS_FP64, s.a, s.b, GrB_DESC_T0));
    s.gives(s.c, {{{0, 1}, 20}});
  });
  expect_no_growth("w<f> = full+bitmap", [](Scene& s) {
    OK(GrB_Vector_eWiseAdd_BinaryOp(s.w, s.frontier, nullptr, GrB_PLUS_FP64, s.full, s.bitmap, nullptr));
    s.gives(s.w, {{0, 2}});
  });
  expect_no_growth("C<F> = union(A, D)", [](Scene& s) {
    OK(GxB_Matrix_eWiseUnion(s.c, s.few, nullptr, GrB_PLUS_FP64, s.a, hundred(), s.diagonal, hundred(), nullptr));
    s.gives(s.c, {{{0, 1}, 101}});
  });
  expect_no_growth("C<F> = -A", [](Scene& s) {
    OK(GrB_Matrix_apply(s.c, s.few, nullptr, GrB_AINV_FP64, s.a, nullptr));
    s.gives(s.c, {{{0, 1}, -1}});
  });
  expect_no_growth("w<f> = -full", [](Scene& s) {
    OK(GrB_Vector_apply(s.w, s.frontier, nullptr, GrB_AINV_FP64, s.full, nullptr));
    s.gives(s.w, {{0, -1}});
  });
  expect_no_growth("C<F> = B > 15", [](Scene& s) {
    OK(GrB_Matrix_select_FP64(s.c, s.few, nullptr, GrB_VALUEGT_FP64, s.b, 15, nullptr));
    s.gives(s.c, {{{0, 1}, 20}});
  });
  expect_no_growth("C<F> = triu(A)", [](Scene& s) {
    OK(GrB_Matrix_select_INT64(s.c, s.few, nullptr, GrB_TRIU, s.a, 0, nullptr));
    s.gives(s.c, {{{0, 1}, 1}});
  });
  expect_no_growth("C<F'> = B'", [](Scene& s) {
    const Matrix mask = matrix_of(GrB_BOOL, s.n, s.n, {{{s.origin + 1, s.origin}, 1}});
    OK(GrB_transpose(s.c, mask, nullptr, s.b, nullptr));
    s.gives(s.c, {{{1, 0}, 20}});
  });
  expect_no_growth("C<F> = B(:, :)", [](Scene& s) {
    OK(GrB_Matrix_extract(s.c, s.few, nullptr, s.b, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
    s.gives(s.c, {{{0, 1}, 20}});
  });
  expect_no_growth("C<F> = huge(0:n-1, 0:n-1)", [](Scene& s) {
    const GrB_Index range[] = {0, s.n - 1};
    OK(GrB_Matrix_extract(s.c, s.few, nullptr, s.huge_a, range, GxB_RANGE, range, GxB_RANGE, nullptr));
    s.gives(s.c, {{{0, 1}, 1}});
  });
}

TEST(Cost, ASmallCallDoesNotGrowWithItsMask) {
  expect_no_growth("C<B> = F+F", [](Scene& s) {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.c, s.b, nullptr, GrB_PLUS_FP64, s.few, s.few, nullptr));
    s.gives(s.c, {{{0, 1}, 14}});
  });
  expect_no_growth("C<B> = F.*A", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, s.b, nullptr, GrB_PLUS_FP64, s.few, s.a, nullptr));
    s.gives(s.c, {{{0, 1}, 8}});
  });
  expect_no_growth("C<B> = -F", [](Scene& s) {
    OK(GrB_Matrix_apply(s.c, s.b, nullptr, GrB_AINV_FP64, s.few, nullptr));
    s.gives(s.c, {{{0, 1}, -7}});
  });
  expect_no_growth("C<B> = F > 1", [](Scene& s) {
    OK(GrB_Matrix_select_FP64(s.c, s.b, nullptr, GrB_VALUEGT_FP64, s.few, 1, nullptr));
    s.gives(s.c, {{{0, 1}, 7}});
  });
  expect_no_growth("C<!B> = F'", [](Scene& s) {
    OK(GrB_transpose(s.c, s.b, nullptr, s.few, GrB_DESC_C));
    s.gives(s.c, {{{1, 0}, 7}});
  });
  expect_no_growth("C<B>(:, :) = F", [](Scene& s) {
    OK(GrB_Matrix_assign(s.c, s.b, nullptr, s.few, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
    s.gives(s.c, {{{0, 1}, 7}});
  });
}

TEST(Cost, ACallWhoseMaskAllowsNothingDoesNotGrow) {
  expect_no_growth("C<0> = A'+B", [](Scene& s) {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.c, s.none, nullptr, GrB_PLUS_FP64, s.a, s.b, GrB_DESC_T0));
    s.gives(s.c, {});
  });
  expect_no_growth("F<!, replace> = A'", [](Scene& s) {
    OK(GrB_transpose(s.few, nullptr, nullptr, s.a, GrB_DESC_RC));
    s.gives(s.few, {});
  });
  expect_no_growth("B<0> = -A", [](Scene& s) {
    OK(GrB_Matrix_apply(s.b, s.none, nullptr, GrB_AINV_FP64, s.a, nullptr));
    s.changes(s.b, {});
  });
  expect_no_growth("w<!full> = -full", [](Scene& s) {
    OK(GrB_Vector_apply(s.w, s.full, nullptr, GrB_AINV_FP64, s.full, GrB_DESC_SC));
    s.gives(s.w, {});
  });
}

TEST(Cost, SelectingAFewRowsOrColumnsDoesNotGrow) {
  expect_no_growth("C = A(0:0, :)", [](Scene& s) {
    OK(GrB_Matrix_select_INT64(s.c, nullptr, nullptr, GrB_ROWLE, s.a, 0, nullptr));
    const int top = -static_cast<int>(s.origin);
    s.gives(s.c, {{{top, top + 1}, 1}, {{top, top + 2}, 2}, {{top, top + 3}, 3}});
  });
  expect_no_growth("C = D(:, n-1:)", [](Scene& s) {
    OK(GrB_Matrix_select_INT64(s.c, nullptr, nullptr, GrB_COLGT, s.diagonal, s.n - 2, nullptr));
    const int last = static_cast<int>(s.n - 1 - s.origin);
    s.gives(s.c, {{{last, last}, 2}});
  });
  expect_no_growth("w = sparse(0:1)", [](Scene& s) {
    OK(GrB_Vector_select_INT64(s.w, nullptr, nullptr, GrB_ROWLE, s.sparse, 1, nullptr));
    s.gives(s.w, {{-static_cast<int>(s.origin), 1}});
  });
}

TEST(Cost, ExtractingASmallPartDoesNotGrow) {
  expect_no_growth("w = A(i, :)", [](Scene& s) {
    OK(GrB_Col_extract(s.w, nullptr, nullptr, s.a, GrB_ALL, s.n, s.origin, GrB_DESC_T0));
    s.gives(s.w, {{1, 1}, {2, 2}, {3, 3}});
  });
  expect_no_growth("w = A(:, j)", [](Scene& s) {
    OK(GrB_Col_extract(s.w, nullptr, nullptr, s.a, GrB_ALL, s.n, s.origin, nullptr));
    s.gives(s.w, {{-1, 1}, {-2, 2}, {-3, 3}});
  });
  expect_no_growth("part = B(I, I)'", [](Scene& s) {
    const GrB_Index list[] = {s.origin + 1, s.origin};
    const Matrix part = matrix_of(GrB_FP64, 2, 2);
    OK(GrB_Matrix_extract(part, nullptr, nullptr, s.b, list, 2, list, 2, GrB_DESC_T0));
    EXPECT_EQ(entries_of(part), (MatrixEntries{{{0, 0}, 10}, {{0, 1}, 20}, {{1, 1}, 10}}));
    s.changes(s.b, {});
  });
  expect_no_growth("part = sparse(I)", [](Scene& s) {
    const GrB_Index list[] = {s.origin + 1, s.origin};
    const Vector part = vector_of(GrB_FP64, 2);
    OK(GrB_Vector_extract(part, nullptr, nullptr, s.sparse, list, 2, nullptr));
    EXPECT_EQ(entries_of(part), (VectorEntries{{1, 1}}));
    s.changes(s.sparse, {});
  });
}

}  // namespace
}  // namespace test
