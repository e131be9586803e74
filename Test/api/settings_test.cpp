// get and set on the library and on matrices, vectors and scalars.
#include "support/settings.hpp"

#include <gtest/gtest.h>
#include <weft.h>

#include <array>

#include "api/fields.hpp"
#include "support/allocator.hpp"

namespace test {
namespace {

// 100-by-200, with `first` at (1, 2) and `second` at (3, 4).
Matrix two_entries(double first = 5, double second = 6) {
  Matrix a;
  OK(GrB_Matrix_new(a.out(), GrB_FP64, 100, 200));
  OK(GrB_Matrix_setElement_FP64(a, first, 1, 2));
  OK(GrB_Matrix_setElement_FP64(a, second, 3, 4));
  OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
  return a;
}

void expect_two_entries(GrB_Matrix a, double second = 6) {
  GrB_Index count = 0;
  double value = 0;
  OK(GrB_Matrix_nvals(&count, a));
  OK(GrB_Matrix_extractElement_FP64(&value, a, 3, 4));
  EXPECT_EQ(count, 2);
  EXPECT_EQ(value, second);
}

TEST(GlobalFields, WeftReportsWhatItsHeaderSays) {
  const char* date = nullptr;
  std::array<int32_t, 3> version = {};
  OK(GxB_Global_Option_get_CHAR(GxB_LIBRARY_DATE, &date));
  OK(GxB_Global_Option_get_INT32(GxB_LIBRARY_VERSION, version.data()));
  EXPECT_EQ(text_field(GrB_GLOBAL, GrB_NAME), "Weft");
  EXPECT_STREQ(date, GxB_IMPLEMENTATION_DATE);
  EXPECT_EQ(GxB_VERSION(version[0], version[1], version[2]), GxB_IMPLEMENTATION);
  EXPECT_EQ(integer_field(GrB_GLOBAL, GrB_LIBRARY_VER_MINOR), GxB_IMPLEMENTATION_MINOR);
}

TEST(GlobalFields, TheVariadicGetWritesOneByteForAFlag) {
  const ScopedSetting one_based(GxB_PRINT_1BASED, 7);
  std::array<uint8_t, 2> bytes = {9, 9};
  OK(GxB_Global_Option_get(GxB_PRINT_1BASED, bytes.data()));
  EXPECT_EQ(bytes, (std::array<uint8_t, 2>{1, 9}));
}

TEST(GlobalFields, NewMatricesTakeTheDefaults) {
  const ScopedSetting format(GxB_FORMAT, GxB_BY_COL);
  std::array<double, GxB_NBITMAP_SWITCH> switches = {1, 1, 1, 1, 1, 1, 1, 0.75};
  OK(GxB_Global_Option_set(GxB_HYPER_SWITCH, 0.5));
  OK(GxB_Global_Option_set_FP64_ARRAY(GxB_BITMAP_SWITCH, switches.data()));
  const Matrix a = two_entries();
  OK(GxB_Global_Option_set(GxB_HYPER_SWITCH, GxB_HYPER_DEFAULT));
  OK(GxB_Global_Option_set(GxB_BITMAP_SWITCH, nullptr));

  EXPECT_EQ(integer_field(a, GrB_STORAGE_ORIENTATION_HINT), GrB_COLMAJOR);
  EXPECT_EQ(real_field(a, GxB_HYPER_SWITCH), 0.5);
  EXPECT_EQ(real_field(a, GxB_BITMAP_SWITCH), 0.75);
  OK(GxB_Global_Option_get_FP64(GxB_BITMAP_SWITCH, switches.data()));
  EXPECT_EQ(switches.back(), 0.4F);
}

TEST(GlobalFields, JitStringsSurviveBeingWrittenBack) {
  for (const int field :
       {GxB_JIT_C_COMPILER_NAME, GxB_JIT_C_COMPILER_FLAGS, GxB_JIT_C_LINKER_FLAGS, GxB_JIT_C_LIBRARIES,
        GxB_JIT_C_CMAKE_LIBS, GxB_JIT_C_PREFACE, GxB_JIT_ERROR_LOG, GxB_JIT_CACHE_PATH}) {
    const std::string before = text_field(GrB_GLOBAL, field);
    const char* after = nullptr;
    OK(GxB_Global_Option_set(field, before.c_str()));
    OK(GxB_Global_Option_get(field, &after));
    EXPECT_EQ(after, before) << field;
  }
}

TEST(GlobalFields, TheMemoryPoolIsAcceptedAndReadsAsZeros) {
  std::array<int64_t, 64> limits;
  limits.fill(8);
  OK(GxB_Global_Option_set_INT64_ARRAY(GxB_MEMORY_POOL, limits.data()));
  OK(GxB_Global_Option_get_INT64(GxB_MEMORY_POOL, limits.data()));
  EXPECT_EQ(limits, (std::array<int64_t, 64>{}));
}

TEST(GlobalFields, BadArgumentsAreRefused) {
  int32_t value = 0;
  double few[2] = {};
  const Scalar empty = scalar_holding(0);
  OK(GrB_Scalar_clear(empty));
  EXPECT_EQ(get(GrB_GLOBAL, &value, 999), GrB_INVALID_VALUE);
  EXPECT_EQ(get(GrB_GLOBAL, &value, GxB_CHUNK), GrB_INVALID_VALUE);
  EXPECT_EQ(get(GrB_GLOBAL, &value, GxB_COMPILER_VERSION), GrB_INVALID_VALUE);
  EXPECT_EQ(GxB_Global_Option_get(GxB_FORMAT, nullptr), GrB_NULL_POINTER);
  EXPECT_EQ(set(GrB_GLOBAL, GxB_NO_FORMAT, GxB_FORMAT), GrB_INVALID_VALUE);
  EXPECT_EQ(set(GrB_GLOBAL, 16, GxB_OFFSET_INTEGER_HINT), GrB_INVALID_VALUE);
  EXPECT_EQ(set(GrB_GLOBAL, GrB_BLOCKING, GxB_MODE), GrB_INVALID_VALUE);
  EXPECT_EQ(set(GrB_GLOBAL, empty, GxB_CHUNK), GrB_EMPTY_OBJECT);
  EXPECT_EQ(GrB_Global_set_VOID(GrB_GLOBAL, few, GxB_BITMAP_SWITCH, sizeof(few)), GrB_INVALID_VALUE);
  EXPECT_EQ(GxB_Global_Option_set_CHAR(GxB_JIT_C_PREFACE, nullptr), GrB_NULL_POINTER);
}

TEST(GlobalFields, WeftNamesTheCauseOfAnError) {
  EXPECT_EQ(set(GrB_GLOBAL, 4, GxB_CHUNK), GrB_INVALID_VALUE);
  EXPECT_NE(std::string(Weft_last_error()).find("7087 holds a real number"), std::string::npos) << Weft_last_error();
}

TEST(GlobalFields, WeftHasACompilePolicy) {
  const ScopedSetting policy(Weft_COMPILE, Weft_COMPILE_NOW);
  EXPECT_EQ(set(GrB_GLOBAL, 9, Weft_COMPILE), GrB_INVALID_VALUE);
  EXPECT_EQ(integer_field(GrB_GLOBAL, Weft_COMPILE), Weft_COMPILE_NOW);
  EXPECT_EQ(Weft_launches(nullptr), GrB_NULL_POINTER);
}

TEST(MatrixFields, FormAndOrientationChangeAtOnceAndKeepTheEntries) {
  const Matrix a = two_entries();
  for (const int format : {GxB_BY_COL, GxB_BY_ROW}) {
    for (const int form : {GxB_SPARSE, GxB_BITMAP, GxB_HYPERSPARSE}) {
      OK(GxB_Matrix_Option_set(a, GxB_FORMAT, format));
      OK(GxB_Matrix_Option_set_INT32(a, GxB_SPARSITY_CONTROL, form));
      bool hyper = false;
      OK(GxB_Matrix_Option_get(a, GxB_IS_HYPER, &hyper));
      EXPECT_EQ(hyper, form == GxB_HYPERSPARSE);
      EXPECT_EQ(integer_field(a, GxB_SPARSITY_STATUS), form);
      EXPECT_EQ(integer_field(a, GxB_FORMAT), format);
      expect_two_entries(a);
    }
  }
  OK(set(a, 0, GxB_SPARSITY_CONTROL));
  EXPECT_EQ(integer_field(a, GxB_SPARSITY_CONTROL), GxB_AUTO_SPARSITY);
}

TEST(MatrixFields, SwitchesApplyAtOnce) {
  const Matrix a = two_entries();
  OK(GxB_Matrix_Option_set(a, GxB_HYPER_SWITCH, GxB_NEVER_HYPER));
  EXPECT_EQ(integer_field(a, GxB_SPARSITY_STATUS), GxB_SPARSE);
  OK(GxB_Matrix_Option_set_FP64(a, GxB_BITMAP_SWITCH, 0));
  EXPECT_EQ(integer_field(a, GxB_SPARSITY_STATUS), GxB_BITMAP);
}

TEST(MatrixFields, AWidthHintWidensTheIndices) {
  const Matrix a = two_entries();
  EXPECT_EQ(integer_field(a, GxB_COLINDEX_INTEGER_BITS), 32);
  OK(set(a, 64, GxB_COLINDEX_INTEGER_HINT));
  EXPECT_EQ(set(a, 16, GxB_COLINDEX_INTEGER_HINT), GrB_INVALID_VALUE);
  EXPECT_EQ(integer_field(a, GxB_COLINDEX_INTEGER_HINT), 64);
  EXPECT_EQ(integer_field(a, GxB_COLINDEX_INTEGER_BITS), 64);
  expect_two_entries(a);
}

TEST(MatrixFields, IsoIsGrantedOnlyToEqualValues) {
  const Matrix equal = two_entries(5, 5);
  OK(set(equal, 0, GxB_ISO));
  EXPECT_EQ(integer_field(equal, GxB_ISO), 0);
  OK(set(equal, 1, GxB_ISO));
  EXPECT_EQ(integer_field(equal, GxB_ISO), 1);
  expect_two_entries(equal, 5);
  const Matrix different = two_entries();
  OK(set(different, 1, GxB_ISO));
  EXPECT_EQ(integer_field(different, GxB_ISO), 0);
  expect_two_entries(different);
}

TEST(MatrixFields, WillWaitShowsPendingEdits) {
  const Matrix a = two_entries();
  EXPECT_EQ(integer_field(a, GxB_WILL_WAIT), 0);
  OK(GrB_Matrix_setElement_FP64(a, 1, 50, 50));
  EXPECT_EQ(integer_field(a, GxB_WILL_WAIT), 1);
}

TEST(MatrixFields, NamesHaveAnyLengthAndCanBeReplaced) {
  const Matrix a = two_entries();
  EXPECT_EQ(text_field(a, GrB_NAME), "");
  for (const std::string& name : {std::string(300, 'a'), std::string("b")}) {
    OK(set(a, name, GrB_NAME));
    EXPECT_EQ(text_field(a, GrB_NAME), name);
  }
  EXPECT_EQ(text_field(a, GrB_EL_TYPE_STRING), "GrB_FP64");
  EXPECT_EQ(text_field(a, GxB_JIT_C_NAME), "double");
  EXPECT_EQ(integer_field(a, GrB_EL_TYPE_CODE), GrB_FP64_CODE);
}

TEST(MatrixFields, WeftKeepsTheOldSettingWhenMemoryRunsOut) {
  const Matrix a = two_entries();
  for (long successes = 0;; successes++) {
    const GrB_Info info = (FailingAllocations(successes), set(a, GxB_BITMAP, GxB_SPARSITY_CONTROL));
    expect_two_entries(a);
    if (info == GrB_SUCCESS) {
      EXPECT_GT(successes, 0);
      break;
    }
    ASSERT_EQ(info, GrB_OUT_OF_MEMORY);
    EXPECT_EQ(integer_field(a, GxB_SPARSITY_CONTROL), GxB_AUTO_SPARSITY);
  }
}

TEST(VectorFields, AVectorStaysByColumnAndHasNoHyperSwitch) {
  Vector v;
  OK(GrB_Vector_new(v.out(), GrB_INT8, 10));
  OK(set(v, GxB_BY_ROW, GxB_FORMAT));
  EXPECT_EQ(integer_field(v, GxB_FORMAT), GxB_BY_COL);
  OK(set(v, GxB_HYPERSPARSE, GxB_SPARSITY_CONTROL));
  EXPECT_EQ(integer_field(v, GxB_SPARSITY_STATUS), GxB_SPARSE);
  EXPECT_EQ(GxB_Vector_Option_set(v, GxB_HYPER_SWITCH, 0.5), GrB_INVALID_VALUE);
}

TEST(ScalarFields, StorageCannotBeChosen) {
  const Scalar s = scalar_holding(1, GxB_FC32);
  EXPECT_EQ(integer_field(s, GrB_EL_TYPE_CODE), GxB_FC32_CODE);
  EXPECT_EQ(set(s, GxB_BITMAP, GxB_SPARSITY_CONTROL), GrB_INVALID_VALUE);
}

}  // namespace
}  // namespace test
