// Built-in and user-made monoids and semirings, and the names and handles of built-in objects.
#include <dlfcn.h>
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <optional>

#include "algebra/values.hpp"

namespace test::algebra {
namespace {

template <class T>
std::pair<T, std::optional<T>> identity_and_terminal(GrB_Monoid monoid) {
  T identity{};
  T terminal{};
  bool has_terminal = false;
  OK(GxB_Monoid_identity(&identity, monoid));
  OK(GxB_Monoid_terminal(&has_terminal, &terminal, monoid));
  return {identity, has_terminal ? std::optional(terminal) : std::nullopt};
}

template <class T>
void expect_values(GrB_Monoid monoid, T identity, std::optional<T> terminal = std::nullopt) {
  EXPECT_EQ(identity_and_terminal<T>(monoid), std::pair(identity, terminal))
      << string_of(GrB_Monoid_get_String, monoid);
}

std::string reduced(GrB_Monoid monoid, const List<double>& values) {
  double result = 0;
  OK(GrB_Vector_reduce_FP64(&result, nullptr, monoid, vector_of(GrB_FP64, values), nullptr));
  return exactly<double>({result});
}

TEST(Monoids, HaveTheirIdentitiesAndTerminals) {
  expect_values<int8_t>(GrB_MIN_MONOID_INT8, INT8_MAX, INT8_MIN);
  expect_values<uint64_t>(GrB_MAX_MONOID_UINT64, 0, UINT64_MAX);
  expect_values<int32_t>(GrB_PLUS_MONOID_INT32, 0);
  expect_values<int16_t>(GrB_TIMES_MONOID_INT16, 1, 0);
  expect_values<float>(GrB_MIN_MONOID_FP32, static_cast<float>(kInf));
  expect_values<double>(GrB_MAX_MONOID_FP64, -kInf);
  expect_values<double>(GrB_TIMES_MONOID_FP64, 1);
  expect_values<Complex>(GxB_TIMES_FC64_MONOID, 1);
  expect_values<bool>(GrB_LOR_MONOID_BOOL, false, true);
  expect_values<bool>(GrB_LAND_MONOID_BOOL, true, false);
  expect_values<bool>(GrB_LXOR_MONOID_BOOL, false);
  expect_values<bool>(GrB_LXNOR_MONOID_BOOL, true);
  expect_values<uint8_t>(GxB_BAND_UINT8_MONOID, UINT8_MAX, 0);
  expect_values<uint16_t>(GxB_BOR_UINT16_MONOID, 0, UINT16_MAX);
  expect_values<uint32_t>(GxB_BXNOR_UINT32_MONOID, UINT32_MAX);
}

TEST(Monoids, DoNotStopEarlyWhenALaterValueMatters) {
  EXPECT_EQ(reduced(GrB_TIMES_MONOID_FP64, {0, kNaN}), exactly<double>({kNaN}));
  EXPECT_EQ(reduced(GrB_MIN_MONOID_FP64, {kNaN, 4, 2}), exactly<double>({2}));
}

TEST(Monoids, OnABuiltInOperatorKeepTheUsersValues) {
  Monoid monoid;
  OK(GxB_Monoid_terminal_new_FP64(monoid.out(), GrB_MAX_FP64, 0, 1));
  expect_values<double>(monoid, 0, 1);
  OK(GrB_Monoid_new_INT8(monoid.out(), GrB_MIN_INT8, 100));
  expect_values<int8_t>(monoid, 100, INT8_MIN);
}

TEST(Monoids, NeedOneTypeAndNoPositions) {
  Monoid monoid;
  int32_t zero = 0;
  EXPECT_EQ(GrB_Monoid_new_INT32(monoid.out(), GrB_EQ_INT32, 0), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(GrB_Monoid_new_INT64(monoid.out(), GrB_PLUS_INT32, 0), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(GrB_Monoid_new_UDT(monoid.out(), GrB_PLUS_INT32, &zero), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(GrB_Monoid_new_INT32(monoid.out(), GxB_FIRSTI_INT32, 0), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(GrB_Monoid_new_INT32(monoid.out(), GxB_IGNORE_DUP, 0), GrB_INVALID_OBJECT);
}

TEST(Semirings, NeedAProductOfTheMonoidsType) {
  Semiring semiring;
  EXPECT_EQ(GrB_Semiring_new(semiring.out(), GrB_PLUS_MONOID_INT32, GrB_TIMES_INT64), GrB_DOMAIN_MISMATCH);
  EXPECT_EQ(GrB_Semiring_new(semiring.out(), GrB_LOR_MONOID_BOOL, GrB_LT_FP64), GrB_SUCCESS);
}

void weighted_row(void* z, const void* x, GrB_Index ix, GrB_Index /*jx*/, const void* /*y*/, GrB_Index /*iy*/,
                  GrB_Index /*jy*/, const void* theta) {
  *static_cast<int64_t*>(z) =
      *static_cast<const int64_t*>(x) + (static_cast<int64_t>(ix) * *static_cast<const int64_t*>(theta));
}

TEST(BoundOperators, CastThetaAndOutliveWhatTheyWereMadeFrom) {
  BinaryOp bound;
  {
    IndexBinaryOp op;
    Scalar theta;
    OK(GxB_IndexBinaryOp_new(op.out(), weighted_row, GrB_INT64, GrB_INT64, GrB_INT64, GrB_INT64, nullptr, nullptr));
    OK(GrB_Scalar_new(theta.out(), GrB_FP64));
    OK(GrB_Scalar_setElement_FP64(theta, 10.5));
    OK(GxB_BinaryOp_new_IndexOp(bound.out(), op, theta));
  }
  const Vector x = vector_of<int64_t>(GrB_INT64, {1, 2, 3});
  EXPECT_EQ(values_of<int64_t>(combined(bound, x, x, GrB_INT64)), (List<int64_t>{1, 12, 23}));
}

TEST(BuiltIns, ReportOneNamePerObject) {
  EXPECT_EQ(string_of(GrB_BinaryOp_get_String, GxB_PAIR_FP64), "GrB_ONEB_FP64");
  EXPECT_EQ(string_of(GrB_BinaryOp_get_String, GrB_EQ_BOOL), "GrB_LXNOR");
  EXPECT_EQ(string_of(GrB_UnaryOp_get_String, GxB_ABS_INT8), "GrB_ABS_INT8");
  EXPECT_EQ(string_of(GrB_Monoid_get_String, GxB_EQ_BOOL_MONOID), "GrB_LXNOR_MONOID_BOOL");
  EXPECT_EQ(string_of(GrB_Semiring_get_String, GxB_MIN_PLUS_FP32), "GrB_MIN_PLUS_SEMIRING_FP32");
  EXPECT_EQ(string_of(GrB_Type_get_String, GxB_FC32, GxB_JIT_C_NAME), "GxB_FC32_t");
  EXPECT_EQ(string_of(GrB_BinaryOp_get_String, GrB_BOR_UINT8, GxB_JIT_C_NAME), "bitor");
}

TEST(BuiltIns, SemiringsAreMadeOfWhatTheirNamesSay) {
  const auto parts = [](GrB_Semiring semiring) {
    std::pair<GrB_Monoid, GrB_BinaryOp> result;
    OK(GxB_Semiring_add(&result.first, semiring));
    OK(GxB_Semiring_multiply(&result.second, semiring));
    return result;
  };
  EXPECT_EQ(parts(GrB_MAX_MIN_SEMIRING_UINT8), std::pair(GrB_MAX_MONOID_UINT8, GrB_MIN_UINT8));
  EXPECT_EQ(parts(GxB_LXOR_GE_FP32), std::pair(GrB_LXOR_MONOID_BOOL, GrB_GE_FP32));
  EXPECT_EQ(parts(GxB_TIMES_PAIR_FC64), std::pair(GxB_TIMES_FC64_MONOID, GxB_ONEB_FC64));
  EXPECT_EQ(parts(GxB_MIN_FIRSTJ1_INT32), std::pair(GrB_MIN_MONOID_INT32, GxB_FIRSTJ1_INT32));
}

TEST(BuiltIns, ShareAHandleExactlyWhenTheyAreAliases) {
  std::ifstream table(WEFT_SHARED_DIR "/api/objects.tsv");
  if (!table) GTEST_SKIP() << "the table of predefined objects is absent";
  std::map<void*, std::string> owners;
  for (std::string line; std::getline(table, line);) {
    std::string name;
    std::string kind;
    std::string alias_of;
    std::istringstream(line) >> name >> kind >> alias_of;
    if (!kind.ends_with("Op") && kind != "GrB_Type" && kind != "GrB_Monoid" && kind != "GrB_Semiring") continue;
    auto** handle = static_cast<void**>(dlsym(RTLD_DEFAULT, name.c_str()));
    ASSERT_NE(handle, nullptr) << name;
    const std::string& owner = alias_of.empty() ? name : alias_of;
    EXPECT_EQ(owners.emplace(*handle, owner).first->second, owner) << name;
    EXPECT_EQ(*handle, *static_cast<void**>(dlsym(RTLD_DEFAULT, owner.c_str()))) << name;
  }
  EXPECT_FALSE(owners.empty());
}

}  // namespace
}  // namespace test::algebra
