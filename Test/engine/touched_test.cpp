// Every operation counts what it touches. Without that, the tests of cost could not fail.
#include "engine/cost.hpp"

namespace test {
namespace {

void expect_growth(const char* name, const SceneCall& call) {
  const GenericKernels generic;
  const ScopedSetting at_once(Weft_FUSE, 0);
  Scene smaller(kSmallerScene, false), larger(kLargerScene, false);
  const Work little = work_of(smaller, call, 1), much = work_of(larger, call, 1);
  EXPECT_GE(much.touched, kLargerScene / 2) << name << ": " << much.trace;
  EXPECT_GE(much.touched, 4 * little.touched) << name << ": " << much.trace;
}

TEST(Touched, GrowsWithALargeProduct) {
  expect_growth("mxm",
                [](Scene& s) { OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.b, nullptr)); });
  expect_growth("masked mxm",
                [](Scene& s) { OK(GrB_mxm(s.c, s.a, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.b, GrB_DESC_T1)); });
  expect_growth("diagonal mxm", [](Scene& s) {
    OK(GrB_mxm(s.c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.diagonal, s.b, nullptr));
  });
  expect_growth(
      "mxv", [](Scene& s) { OK(GrB_mxv(s.w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.a, s.full, nullptr)); });
  expect_growth("vxm", [](Scene& s) {
    OK(GrB_vxm(s.w, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, s.sparse, s.a, nullptr));
  });
  expect_growth("reduce", [](Scene& s) {
    OK(GrB_Matrix_reduce_Monoid(s.w, nullptr, nullptr, GrB_PLUS_MONOID_FP64, s.a, nullptr));
  });
  expect_growth("kronecker", [](Scene& s) {
    OK(GrB_Matrix_kronecker_BinaryOp(s.huge_c, nullptr, nullptr, GrB_TIMES_FP64, s.few, s.a, nullptr));
  });
}

TEST(Touched, GrowsWithALargeElementWiseCall) {
  expect_growth("eWiseAdd", [](Scene& s) {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(s.c, nullptr, nullptr, GrB_PLUS_FP64, s.a, s.b, nullptr));
  });
  expect_growth("eWiseMult", [](Scene& s) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(s.c, nullptr, nullptr, GrB_PLUS_FP64, s.a, s.b, nullptr));
  });
  expect_growth("eWiseUnion", [](Scene& s) {
    Scalar fill;
    OK(GrB_Scalar_new(fill.out(), GrB_FP64));
    OK(GrB_Scalar_setElement_FP64(fill, 1));
    OK(GxB_Matrix_eWiseUnion(s.c, nullptr, nullptr, GrB_PLUS_FP64, s.a, fill, s.b, fill, nullptr));
  });
  expect_growth("apply", [](Scene& s) { OK(GrB_Matrix_apply(s.c, nullptr, nullptr, GrB_AINV_FP64, s.a, nullptr)); });
  expect_growth("dense apply",
                [](Scene& s) { OK(GrB_Vector_apply(s.w, nullptr, nullptr, GrB_AINV_FP64, s.full, nullptr)); });
  expect_growth("select",
                [](Scene& s) { OK(GrB_Matrix_select_FP64(s.c, nullptr, nullptr, GrB_VALUEGT_FP64, s.a, 1, nullptr)); });
  expect_growth("positional select",
                [](Scene& s) { OK(GrB_Matrix_select_INT64(s.c, nullptr, nullptr, GrB_TRIU, s.a, 2, nullptr)); });
}

TEST(Touched, GrowsWithTheEntriesThatMove) {
  expect_growth("transpose", [](Scene& s) { OK(GrB_transpose(s.c, nullptr, nullptr, s.a, nullptr)); });
  expect_growth("extract", [](Scene& s) {
    const GrB_Index backwards[] = {s.n - 1, 0, 1};
    OK(GrB_Matrix_extract(s.c, nullptr, nullptr, s.a, backwards, GxB_BACKWARDS, GrB_ALL, s.n, nullptr));
  });
  expect_growth("extract across storage",
                [](Scene& s) { OK(GrB_Col_extract(s.w, nullptr, nullptr, s.a, GrB_ALL, s.n, s.origin, nullptr)); });
  expect_growth("assign", [](Scene& s) {
    OK(GrB_Matrix_assign(s.b, nullptr, GrB_PLUS_FP64, s.a, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
  });
  expect_growth("subassign", [](Scene& s) {
    OK(GxB_Matrix_subassign(s.b, s.a, nullptr, s.iso, GrB_ALL, s.n, GrB_ALL, s.n, nullptr));
  });
  expect_growth("dense assign", [](Scene& s) {
    OK(GrB_Vector_assign(s.full, nullptr, GrB_PLUS_FP64, s.sparse, GrB_ALL, s.n, nullptr));
  });
  expect_growth("row assign",
                [](Scene& s) { OK(GrB_Row_assign(s.a, nullptr, nullptr, s.full, s.origin, GrB_ALL, s.n, nullptr)); });
  expect_growth("column assign",
                [](Scene& s) { OK(GrB_Col_assign(s.a, nullptr, nullptr, s.full, GrB_ALL, s.n, s.origin, nullptr)); });
  expect_growth("resize", [](Scene& s) { OK(GrB_Matrix_resize(s.a, s.n, s.n / 2)); });
  expect_growth("merging an edit", [](Scene& s) {
    OK(GrB_Matrix_setElement_FP64(s.a, 1, s.origin, s.origin));
    OK(GrB_Matrix_wait(s.a, GrB_MATERIALIZE));
  });
}

}  // namespace
}  // namespace test
