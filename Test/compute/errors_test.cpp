// A refused call says why, and changes nothing.
#include "model/run.hpp"
#include "support/entries.hpp"
#include "support/kernels.hpp"

namespace test {
namespace {

void expect_error_mentions(GrB_Matrix c, std::initializer_list<const char*> parts) {
  const char* text = nullptr;
  OK(GrB_Matrix_error(&text, c));
  for (const char* part : parts) EXPECT_PRED_FORMAT2(testing::IsSubstring, part, text);
}

TEST(ErrorText, NamesTheSizesOfFactorsThatDoNotFit) {
  const Matrix a = matrix_of(GrB_FP64, 31, 47), b = matrix_of(GrB_FP64, 53, 67), c = matrix_of(GrB_FP64, 31, 67);
  EXPECT_EQ(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, b, nullptr), GrB_DIMENSION_MISMATCH);
  expect_error_mentions(c, {"A", "B", "31", "47", "53", "67"});
}

TEST(ErrorText, NamesAMaskOfTheWrongSize) {
  const Matrix a = matrix_of(GrB_FP64, 31, 47), mask = matrix_of(GrB_BOOL, 53, 67);
  EXPECT_EQ(GrB_Matrix_apply(a, mask, nullptr, GrB_AINV_FP64, a, nullptr), GrB_DIMENSION_MISMATCH);
  expect_error_mentions(a, {"mask", "31", "47", "53", "67"});
}

TEST(ErrorText, NamesAnIndexOutOfRangeAndTheLimit) {
  const Matrix a = matrix_of(GrB_FP64, 31, 47);
  const uint64_t rows[] = {3, 99};
  EXPECT_EQ(GrB_Matrix_assign_FP64(a, nullptr, nullptr, 1, rows, 2, GrB_ALL, 47, nullptr), GrB_INDEX_OUT_OF_BOUNDS);
  expect_error_mentions(a, {"99", "31"});
  EXPECT_EQ(GrB_Matrix_setElement_FP64(a, 1, 2, 88), GrB_INVALID_INDEX);
  expect_error_mentions(a, {"88", "47"});
}

TEST(ErrorText, NamesTypesThatDoNotCast) {
  Type point;
  OK(GxB_Type_new(point.out(), 8, "point", "typedef struct { float x, y; } point;"));
  const Matrix a = matrix_of(point, 2, 2), c = matrix_of(GrB_INT16, 2, 2);
  EXPECT_EQ(GrB_transpose(c, nullptr, nullptr, a, nullptr), GrB_DOMAIN_MISMATCH);
  expect_error_mentions(c, {"point", "16"});
}

TEST(InvalidCalls, LeaveEveryOperandAsItWas) {
  const GenericKernels generic;
  model::for_each_seed(6'000, [](uint64_t seed) -> std::string {
    model::Program program(seed, {.small = true, .mistakes = true});
    const model::Operation& operation = program.random.one_of(model::kOperations);
    // "edits" is many calls, and a mistake in the last leaves the others done.
    if (!program.prepare(operation) || !program.mistaken() || operation.generate == model::draw_edits) return "";
    if (program.call() == GrB_SUCCESS) return "";  // some mistakes are harmless, such as the type of an unread operand
    const std::string damage = program.damage(model::Program::kAllObjects);
    return damage.empty() ? "" : program.description() + damage;
  });
}

}  // namespace
}  // namespace test
