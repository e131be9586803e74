// A small change to a large output does not grow with it. In the names, F and f are small, and 0 is empty.
#include "engine/cost.hpp"

namespace test {
namespace {

constexpr double kGone = Scene::kGone;

// Assigns to the row or column of A that is stored as one piece.
void assign_line(Scene& s, GrB_Vector line) {
  OK(s.by_column ? GrB_Col_assign(s.a, nullptr, nullptr, line, GrB_ALL, s.n, s.origin, nullptr)
                 : GrB_Row_assign(s.a, nullptr, nullptr, line, s.origin, GrB_ALL, s.n, nullptr));
  s.changes(s.a, s.by_column ? Scene::Cells{{{-1, 0}, kGone}, {{-2, 0}, kGone}, {{-3, 0}, kGone}}
                             : Scene::Cells{{{0, 1}, kGone}, {{0, 2}, kGone}, {{0, 3}, kGone}});
}

void grow(GrB_Matrix a) {
  GrB_Index side = 0;
  OK(GrB_Matrix_nrows(&side, a));
  OK(GrB_Matrix_resize(a, side + 1, side + 1));
  OK(GrB_Matrix_setElement_FP64(a, 1, side, side));
  OK(GrB_Matrix_removeElement(a, side, side));
}

void grow(GrB_Vector v) {
  GrB_Index size = 0;
  OK(GrB_Vector_size(&size, v));
  OK(GrB_Vector_resize(v, size + 1));
  OK(GrB_Vector_setElement_FP64(v, 1, size));
  OK(GrB_Vector_removeElement(v, size));
}

TEST(Cost, AccumulatingAFewEntriesDoesNotGrow) {
  expect_no_growth("A += F'", [](Scene& s) {
    OK(GrB_transpose(s.a, nullptr, GrB_PLUS_FP64, s.few, nullptr));
    s.changes(s.a, {{{1, 0}, 7}});
  });
  expect_no_growth("A += -F", [](Scene& s) {
    OK(GrB_Matrix_apply(s.a, nullptr, GrB_PLUS_FP64, GrB_AINV_FP64, s.few, nullptr));
    s.changes(s.a, {{{0, 1}, -6}});
  });
  expect_no_growth("iso += F", [](Scene& s) {
    OK(GrB_Matrix_assign(s.iso, nullptr, GrB_PLUS_FP64, s.few, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
    s.changes(s.iso, {{{0, 1}, 12}});
  });
  expect_no_growth("full += f", [](Scene& s) {
    OK(GrB_Vector_assign(s.full, nullptr, GrB_PLUS_FP64, s.frontier, GrB_ALL, s.n, nullptr));
    s.changes(s.full, {{0, 8}});
  });
}

TEST(Cost, AddingAFewEntriesToAnOutputThatIsAnInputDoesNotGrow) {
  expect_no_growth("A = A+F", [](Scene& s) {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.a, nullptr, nullptr, GrB_PLUS_FP64, s.a, s.few, nullptr));
    s.changes(s.a, {{{0, 1}, 8}});
  });
  expect_no_growth("full = full+f", [](Scene& s) {
    OK(GrB_Vector_eWiseAdd_BinaryOp(s.full, nullptr, nullptr, GrB_PLUS_FP64, s.full, s.frontier, nullptr));
    s.changes(s.full, {{0, 8}});
  });
  expect_no_growth("bitmap = f+bitmap", [](Scene& s) {
    OK(GrB_Vector_eWiseAdd_BinaryOp(s.bitmap, nullptr, nullptr, GrB_PLUS_FP64, s.frontier, s.bitmap, nullptr));
    s.changes(s.bitmap, {{0, 8}});
  });
}

TEST(Cost, ASmallChangeToAnOutputThatIsAnInputOrTheMaskDoesNotGrow) {
  expect_no_growth("B += B.*F", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.b, nullptr, GrB_PLUS_FP64, GrB_TIMES_FP64, s.b, s.few, nullptr));
    s.changes(s.b, {{{0, 1}, 160}});
  });
  expect_no_growth("A<F> = -A", [](Scene& s) {
    OK(GrB_Matrix_apply(s.a, s.few, nullptr, GrB_AINV_FP64, s.a, nullptr));
    s.changes(s.a, {{{0, 1}, -1}});
  });
  expect_no_growth("full<f> = -full", [](Scene& s) {
    OK(GrB_Vector_apply(s.full, s.frontier, nullptr, GrB_AINV_FP64, s.full, nullptr));
    s.changes(s.full, {{0, -1}});
  });
  expect_no_growth("A<A> += F", [](Scene& s) {
    OK(GrB_Matrix_assign(s.a, s.a, GrB_PLUS_FP64, s.few, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
    s.changes(s.a, {{{0, 1}, 8}});
  });
}

TEST(Cost, AssigningUnderAShortMaskDoesNotGrow) {
  expect_no_growth("full<f> = 9", [](Scene& s) {
    OK(GrB_Vector_assign_FP64(s.full, s.frontier, nullptr, 9, GrB_ALL, s.n, nullptr));
    s.changes(s.full, {{0, 9}});
  });
  expect_no_growth("bitmap<f> = 0", [](Scene& s) {
    OK(GrB_Vector_assign(s.bitmap, s.frontier, nullptr, s.no_vector, GrB_ALL, s.n, GrB_DESC_S));
    s.changes(s.bitmap, {{0, kGone}});
  });
  expect_no_growth("D<F> = 9", [](Scene& s) {
    OK(GrB_Matrix_assign_FP64(s.diagonal, s.few, nullptr, 9, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
    s.changes(s.diagonal, {{{0, 1}, 9}});
  });
  expect_no_growth("A(:, :)<F> = B", [](Scene& s) {
    OK(GxB_Matrix_subassign(s.a, s.few, nullptr, s.b, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
    s.changes(s.a, {{{0, 1}, 20}});
  });
}

TEST(Cost, AssigningToASmallPartDoesNotGrow) {
  expect_no_growth("A<B>(I, I) = 9", [](Scene& s) {
    const GrB_Index list[] = {s.origin, s.origin + 1};
    OK(GrB_Matrix_assign_FP64(s.a, s.b, nullptr, 9, list, 2, list, 2, nullptr));
    s.changes(s.a, {{{0, 0}, 9}, {{0, 1}, 9}, {{1, 1}, 9}});
  });
  expect_no_growth("A(I, I) = part", [](Scene& s) {
    const GrB_Index list[] = {s.origin, s.origin + 1};
    const Matrix part = matrix_of(GrB_FP64, 2, 2, {{{1, 0}, 9}});
    OK(GxB_Matrix_subassign(s.a, nullptr, nullptr, part, list, 2, list, 2, nullptr));
    s.changes(s.a, {{{0, 1}, kGone}, {{1, 0}, 9}});
  });
  expect_no_growth("A(i, I) = part", [](Scene& s) {
    const GrB_Index list[] = {s.origin, s.origin + 1};
    OK(GrB_Row_assign(s.a, nullptr, nullptr, vector_of(GrB_FP64, 2, {{0, 9}}), s.origin, list, 2, nullptr));
    s.changes(s.a, {{{0, 0}, 9}, {{0, 1}, kGone}});
  });
  expect_no_growth("B(I, j) = part", [](Scene& s) {
    const GrB_Index list[] = {s.origin, s.origin + 1};
    OK(GxB_Col_subassign(s.b, nullptr, nullptr, vector_of(GrB_FP64, 2, {{1, 9}}), list, 2, s.origin, nullptr));
    s.changes(s.b, {{{0, 0}, kGone}, {{1, 0}, 9}});
  });
  expect_no_growth("sparse(I) = 9", [](Scene& s) {
    const GrB_Index list[] = {s.origin, s.origin + 1};
    OK(GxB_Vector_subassign_FP64(s.sparse, nullptr, nullptr, 9, list, 2, nullptr));
    s.changes(s.sparse, {{0, 9}, {1, 9}});
  });
}

TEST(Cost, AssigningOrEmptyingALineDoesNotGrow) {
  expect_no_growth("line = f", [](Scene& s) {
    assign_line(s, s.frontier);
    s.changes(s.a, {{{0, 0}, 7}});
  });
  expect_no_growth("line = 0", [](Scene& s) { assign_line(s, s.no_vector); });
}

TEST(Cost, SettingRemovingAndReadingAnElementDoNotGrow) {
  expect_no_growth("A(i, i) = A(i, i+2), which is removed", [](Scene& s) {
    double value = 0;
    OK(GrB_Matrix_extractElement_FP64(&value, s.a, s.origin, s.origin + 2));
    OK(GrB_Matrix_removeElement(s.a, s.origin, s.origin + 2));
    OK(GrB_Matrix_setElement_FP64(s.a, value, s.origin, s.origin));
    s.changes(s.a, {{{0, 0}, 2}, {{0, 2}, kGone}});
  });
  expect_no_growth("full(i) is removed", [](Scene& s) {
    OK(GrB_Vector_removeElement(s.full, s.origin));
    s.changes(s.full, {{0, kGone}});
  });
}

TEST(Cost, RemovingAndAssigningInAFullVectorDoNotGrow) {
  expect_no_growth("full(i) = [], and then 7", [](Scene& s) {
    OK(GrB_Vector_removeElement(s.full, s.origin));
    OK(GrB_Vector_assign_FP64(s.full, nullptr, nullptr, 7, &s.origin, 1, nullptr));
    s.changes(s.full, {{0, 7}});
  });
}

TEST(Cost, ASmallCallLeavesALargeOperandsEditsPending) {
  // A new entry, where `few` has one.
  const auto edit = [](Scene& s) { OK(GrB_Matrix_setElement_FP64(s.diagonal, 3, s.origin, s.origin + 1)); };
  expect_no_growth("few .* A", [&](Scene& s) {
    edit(s);
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, nullptr, nullptr, GrB_MINUS_FP64, s.diagonal, s.few, nullptr));
    s.gives(s.c, {{{0, 1}, 3 - 7}});
  });
  expect_no_growth("C<few> = -A", [&](Scene& s) {
    edit(s);
    OK(GrB_Matrix_apply(s.c, s.few, nullptr, GrB_AINV_FP64, s.diagonal, GrB_DESC_S));
    s.gives(s.c, {{{0, 1}, -3}});
  });
  expect_no_growth("C<few> = A + B", [&](Scene& s) {
    edit(s);
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.c, s.few, nullptr, GrB_PLUS_FP64, s.diagonal, s.b, GrB_DESC_S));
    s.gives(s.c, {{{0, 1}, 23}});
  });
  expect_no_growth("w<frontier> = a line of A * full", [&](Scene& s) {
    OK(GrB_Matrix_setElement_FP64(s.diagonal, 3, s.origin + s.by_column, s.origin + !s.by_column));
    OK(GrB_mxv(s.w, s.frontier, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.diagonal, s.full,
               s.by_column ? GrB_DESC_ST0 : GrB_DESC_S));
    s.gives(s.w, {{0, 2 * 1 + 3 * 2}});
  });
}

TEST(Cost, AMaskedAssignIsLedByTheShorterOfItsMaskAndItsLines) {
  expect_no_growth("A<B>(8 lines) = one entry", [](Scene& s) {
    const GrB_Index lines[] = {s.origin, s.origin + 7};
    const Matrix source = s.by_column ? matrix_of(GrB_FP64, s.n, 8, {{{s.origin, 0}, 7}})
                                      : matrix_of(GrB_FP64, 8, s.n, {{{0, s.origin}, 7}});
    OK(s.by_column ? GrB_Matrix_assign(s.a, s.diagonal, nullptr, source, GrB_ALL, s.n, lines, GxB_RANGE, GrB_DESC_S)
                   : GrB_Matrix_assign(s.a, s.diagonal, nullptr, source, lines, GxB_RANGE, GrB_ALL, s.n, GrB_DESC_S));
    s.changes(s.a, {{{0, 0}, 7}});
  });
  expect_no_growth("w<frontier>(2:n+1) = full", [](Scene& s) {
    const GrB_Index range[] = {2, s.n + 1};
    for (const Vector* longer : {&s.w, &s.frontier}) OK(GrB_Vector_resize(*longer, s.n + 2));
    OK(GrB_Vector_assign(s.w, s.frontier, nullptr, s.full, range, GxB_RANGE, GrB_DESC_S));
    s.gives(s.w, {{0, 1}});
  });
}

TEST(Cost, ShrinkingByALittleDoesNotGrow) {
  // Each grows first, and so loses no entry.
  const auto shrink = [](GrB_Matrix x, GrB_Index rows, GrB_Index columns) {
    OK(GrB_Matrix_resize(x, rows + 2, columns));
    OK(GrB_Matrix_resize(x, rows + 1, columns));
  };
  expect_no_growth("bitmap vector", [&](Scene& s) {
    shrink(as_matrix(s.bitmap), s.n, 1);
    s.changes(s.bitmap, {});
  });
  expect_no_growth("sparse vector", [&](Scene& s) {
    shrink(as_matrix(s.sparse), s.n, 1);
    s.changes(s.sparse, {});
  });
}

TEST(Cost, GrowingByResizeDoesNotGrow) {
  expect_no_growth("hypersparse", [](Scene& s) {
    grow(s.huge_a);
    s.changes(s.huge_a, {});
  });
  expect_no_growth("sparse", [](Scene& s) {
    grow(s.a);
    s.changes(s.a, {});
  });
  expect_no_growth("bitmap vector", [](Scene& s) {
    grow(s.bitmap);
    s.changes(s.bitmap, {});
  });
  expect_no_growth("sparse vector", [](Scene& s) {
    grow(s.sparse);
    s.changes(s.sparse, {});
  });
}

}  // namespace
}  // namespace test
