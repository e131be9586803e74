// Making types, operators, monoids and semirings through the C API, and asking about them.
#include <gtest/gtest.h>
#include <weft.h>

#include "api/fields.hpp"
#include "support/allocator.hpp"
#include "support/settings.hpp"

namespace test {
namespace {

void is_positive(void* z, const void* x) { *static_cast<bool*>(z) = *static_cast<const double*>(x) > 0; }
void sum(void* z, const void* x, const void* y) {
  *static_cast<double*>(z) = *static_cast<const double*>(x) + *static_cast<const double*>(y);
}
void first_plus_theta(void* z, const void* x, GrB_Index /*ix*/, GrB_Index /*jx*/, const void* /*y*/, GrB_Index /*iy*/,
                      GrB_Index /*jy*/, const void* theta) {
  sum(z, x, theta);
}

Type opaque_type() {
  Type type;
  OK(GrB_Type_new(type.out(), sizeof(double)));
  return type;
}

TEST(TypeCalls, BuiltInsHaveASymbolAndACName) {
  char name[GxB_MAX_NAME_LEN];
  size_t size = 0;
  OK(GxB_Type_name(name, GxB_FC64));
  OK(get(GxB_FC64, &size, GrB_SIZE));
  EXPECT_STREQ(name, "GxB_FC64_t");
  EXPECT_EQ(size, 16);
  EXPECT_EQ(text_field(GrB_UINT8, GrB_NAME), "GrB_UINT8");
  EXPECT_EQ(integer_field(GrB_UINT8, GrB_EL_TYPE_CODE), GrB_UINT8_CODE);
  EXPECT_EQ(set(GrB_UINT8, "byte", GrB_NAME), GrB_INVALID_VALUE);
}

TEST(TypeCalls, FromNameKnowsBothKindsOfName) {
  const std::pair<const char*, GrB_Type> kCases[] = {{"bool", GrB_BOOL},
                                                     {"GrB_INT8", GrB_INT8},
                                                     {"uint64_t", GrB_UINT64},
                                                     {"double complex", GxB_FC64},
                                                     {"GxB_FC32_t", GxB_FC32},
                                                     {"int", nullptr},
                                                     {"", nullptr}};
  for (const auto& [name, expected] : kCases) {
    GrB_Type type = GrB_FP32;
    OK(GxB_Type_from_name(&type, name));
    EXPECT_EQ(type, expected) << name;
  }
}

TEST(TypeCalls, EachTextIsSeparateAndIsSetOnce) {
  const Type type = opaque_type();
  EXPECT_EQ(set(type, std::string(GxB_MAX_NAME_LEN, 'a'), GxB_JIT_C_NAME), GrB_INVALID_VALUE);
  const std::pair<int, std::string> kTexts[] = {
      {GrB_NAME, std::string(300, 'n')}, {GxB_JIT_C_NAME, "real"}, {GxB_JIT_C_DEFINITION, "typedef double real;"}};
  for (const auto& [field, text] : kTexts) {
    EXPECT_EQ(text_field(type, field), "");
    OK(set(type, text, field));
    EXPECT_EQ(set(type, "other", field), GrB_ALREADY_SET);
    EXPECT_EQ(text_field(type, field), text);
  }
}

TEST(AlgebraCalls, AFailedConstructorLeavesANullHandle) {
  GrB_Type type = GrB_BOOL;
  EXPECT_EQ(GrB_Type_new(&type, 0), GrB_INVALID_VALUE);
  EXPECT_EQ(type, nullptr);
  GrB_BinaryOp op = GrB_LOR;
  EXPECT_EQ(GrB_BinaryOp_new(&op, nullptr, GrB_FP64, GrB_FP64, GrB_FP64), GrB_NULL_POINTER);
  EXPECT_EQ(op, nullptr);
  EXPECT_EQ(GrB_BinaryOp_new(&op, sum, GrB_FP64, GrB_FP64, nullptr), GrB_NULL_POINTER);
  EXPECT_EQ(GrB_BinaryOp_new(nullptr, sum, GrB_FP64, GrB_FP64, GrB_FP64), GrB_NULL_POINTER);
  GrB_Monoid monoid = GrB_LOR_MONOID_BOOL;
  EXPECT_EQ(GrB_Monoid_new_FP32(&monoid, GrB_PLUS_FP64, 0), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(monoid, nullptr);
  GrB_Semiring semiring = GrB_LOR_LAND_SEMIRING_BOOL;
  EXPECT_EQ(GrB_Semiring_new(&semiring, GrB_PLUS_MONOID_FP64, GrB_LOR), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(semiring, nullptr);
}

TEST(AlgebraCalls, ConstructorsReportRunningOutOfMemory) {
  Type type;
  BinaryOp op;
  Monoid monoid;
  Descriptor descriptor;
  const FailingAllocations failing(0);
  EXPECT_EQ(GxB_Type_new(type.out(), 8, "real", "typedef double real;"), GrB_OUT_OF_MEMORY);
  EXPECT_EQ(GrB_BinaryOp_new(op.out(), sum, GrB_FP64, GrB_FP64, GrB_FP64), GrB_OUT_OF_MEMORY);
  EXPECT_EQ(GrB_Monoid_new_FP64(monoid.out(), GrB_PLUS_FP64, 0), GrB_OUT_OF_MEMORY);
  EXPECT_EQ(GrB_Descriptor_new(descriptor.out()), GrB_OUT_OF_MEMORY);
}

TEST(AlgebraCalls, FreeLeavesABuiltInAlone) {
  GrB_BinaryOp op = GrB_PLUS_FP64;
  OK(GrB_BinaryOp_free(&op));
  OK(GrB_BinaryOp_free(nullptr));
  EXPECT_EQ(op, GrB_PLUS_FP64);
}

TEST(AlgebraCalls, TextAloneIsRefusedWhileCompilingIsNotAllowed) {
  const ScopedSetting control(GxB_JIT_C_CONTROL, GxB_JIT_RUN);
  Type type;
  UnaryOp op;
  EXPECT_EQ(GxB_Type_new(type.out(), 0, "never", "typedef int never;"), GrB_INVALID_VALUE);
  EXPECT_EQ(
      GxB_UnaryOp_new(op.out(), nullptr, GrB_FP64, GrB_FP64, "never", "void never(double* z, const double* x) {}"),
      GrB_NULL_POINTER);
}

TEST(AlgebraCalls, WeftCompilesAMissingSizeOrFunction) {
  const ScopedSetting control(GxB_JIT_C_CONTROL, GxB_JIT_ON);
  Type type;
  size_t size = 0;
  OK(GxB_Type_new(type.out(), 0, "triple", "typedef struct { double x[3]; } triple;"));
  OK(GxB_Type_size(&size, type));
  EXPECT_EQ(size, 3 * sizeof(double));

  UnaryOp op;
  Vector v;
  double value = 0;
  OK(GxB_UnaryOp_new(op.out(), nullptr, GrB_FP64, GrB_FP64, "twice",
                     "void twice(double* z, const double* x) { *z = 2 * *x; }"));
  OK(GrB_Vector_new(v.out(), GrB_FP64, 2));
  OK(GrB_Vector_setElement_FP64(v, 4, 1));
  OK(GrB_Vector_apply(v, nullptr, nullptr, op, v, nullptr));
  OK(GrB_Vector_extractElement_FP64(&value, v, 1));
  EXPECT_EQ(value, 8);
  EXPECT_EQ(GxB_UnaryOp_new(op.out(), nullptr, GrB_FP64, GrB_FP64, "broken", "not C"), GxB_JIT_ERROR);
}

TEST(OperatorCalls, ReportTheirTypesAndNames) {
  GrB_Type type = nullptr;
  OK(GxB_UnaryOp_ztype(&type, GxB_ABS_FC64));
  EXPECT_EQ(type, GrB_FP64);
  EXPECT_EQ(text_field(GxB_ABS_FC64, GrB_INP0_TYPE_STRING), "GxB_FC64");
  EXPECT_EQ(text_field(GxB_PAIR_FP64, GrB_NAME), "GrB_ONEB_FP64");
  OK(GxB_BinaryOp_ytype(&type, GxB_FIRSTI_INT32));
  EXPECT_EQ(type, GrB_INT32);
  EXPECT_EQ(integer_field(GxB_POSITIONI_INT64, GrB_INP0_TYPE_CODE), GrB_INT64_CODE);
}

TEST(OperatorCalls, AMissingInputHasNoValue) {
  int32_t code = 0;
  char name[GxB_MAX_NAME_LEN] = "?";
  const Scalar scalar = scalar_holding(1);
  EXPECT_EQ(get(GrB_TRIL, &code, GrB_INP0_TYPE_CODE), GrB_NO_VALUE);
  EXPECT_EQ(get(GrB_LNOT, name, GrB_INP1_TYPE_STRING), GrB_NO_VALUE);
  EXPECT_STREQ(name, "");
  EXPECT_EQ(get(GrB_LNOT, scalar, GrB_INP1_TYPE_CODE), GrB_NO_VALUE);
  OK(GrB_Scalar_extractElement_INT32(&code, scalar));
  EXPECT_EQ(code, 1);
}

TEST(OperatorCalls, ThetaIsCastAndCopied) {
  IndexBinaryOp indexed;
  BinaryOp bound;
  OK(GxB_IndexBinaryOp_new(indexed.out(), first_plus_theta, GrB_FP64, GrB_FP64, GrB_FP64, GrB_FP64, nullptr, nullptr));
  OK(GxB_BinaryOp_new_IndexOp(bound.out(), indexed, scalar_holding(42, GrB_INT8)));
  EXPECT_EQ(real_field(bound, GxB_THETA), 42);
  EXPECT_EQ(get(bound, scalar_holding(0, GrB_INT8), GxB_THETA), GrB_DOMAIN_MISMATCH);
}

TEST(OperatorCalls, WeftRefusesAnEmptyTheta) {
  IndexBinaryOp indexed;
  BinaryOp bound;
  Scalar empty;
  OK(GrB_Scalar_new(empty.out(), GrB_FP64));
  OK(GxB_IndexBinaryOp_new(indexed.out(), first_plus_theta, GrB_FP64, GrB_FP64, GrB_FP64, GrB_FP64, nullptr, nullptr));
  EXPECT_EQ(GxB_BinaryOp_new_IndexOp(bound.out(), indexed, empty), GrB_EMPTY_OBJECT);
}

TEST(MonoidCalls, AMonoidAndItsSemiringReportTheirParts) {
  BinaryOp op;
  Monoid monoid;
  Semiring semiring;
  OK(GrB_BinaryOp_new(op.out(), sum, GrB_FP64, GrB_FP64, GrB_FP64));
  OK(GxB_Monoid_terminal_new_FP64(monoid.out(), op, 2, 9));
  OK(GrB_Semiring_new(semiring.out(), monoid, GrB_TIMES_FP64));

  bool has_terminal = false;
  double identity = 0;
  double terminal = 0;
  OK(GxB_Monoid_identity(&identity, monoid));
  OK(GxB_Monoid_terminal(&has_terminal, &terminal, monoid));
  EXPECT_TRUE(identity == 2 && has_terminal && terminal == 9);
  EXPECT_EQ(real_field(semiring, GxB_MONOID_IDENTITY), 2);
  EXPECT_EQ(real_field(semiring, GxB_MONOID_TERMINAL), 9);

  GrB_Monoid add = nullptr;
  GrB_BinaryOp part = nullptr;
  OK(GxB_Semiring_add(&add, semiring));
  EXPECT_EQ(add, monoid.get());
  OK(GxB_Semiring_multiply(&part, semiring));
  EXPECT_EQ(part, GrB_TIMES_FP64);
  OK(GrB_Semiring_get_VOID(semiring, static_cast<void*>(&part), GxB_MONOID_OPERATOR));
  EXPECT_EQ(part, op.get());
}

TEST(MonoidCalls, NoTerminalEmptiesTheScalar) {
  const Scalar scalar = scalar_holding(1);
  double value = 0;
  OK(get(GrB_PLUS_MONOID_FP64, scalar, GxB_MONOID_TERMINAL));
  EXPECT_EQ(GrB_Scalar_extractElement_FP64(&value, scalar), GrB_NO_VALUE);
}

TEST(Hints, WeftChecksATruthOperator) {
  const Type type = opaque_type();
  UnaryOp truth;
  OK(GrB_UnaryOp_new(truth.out(), is_positive, GrB_BOOL, type));
  EXPECT_EQ(Weft_Type_set_truth(GrB_BOOL, GrB_LNOT), GrB_INVALID_VALUE);
  EXPECT_EQ(Weft_Type_set_truth(type, GrB_LNOT), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(Weft_Type_set_truth(type, nullptr), GrB_NULL_POINTER);
  EXPECT_EQ(Weft_Type_set_truth(type, truth), GrB_SUCCESS);
}

TEST(Hints, WeftChecksIgnoredArguments) {
  BinaryOp op;
  OK(GrB_BinaryOp_new(op.out(), sum, GrB_FP64, GrB_FP64, GrB_FP64));
  EXPECT_EQ(Weft_BinaryOp_ignores(GrB_PLUS_FP64, Weft_IGNORES_X), GrB_INVALID_VALUE);
  EXPECT_EQ(Weft_BinaryOp_ignores(op, 16), GrB_INVALID_VALUE);
  EXPECT_EQ(Weft_IndexUnaryOp_ignores(nullptr, Weft_IGNORES_ROW), GrB_NULL_POINTER);
  EXPECT_EQ(Weft_BinaryOp_ignores(op, Weft_IGNORES_Y), GrB_SUCCESS);
}

}  // namespace
}  // namespace test
