// GxB_*_fprint.
#include <gtest/gtest.h>

#include "api/fields.hpp"
#include "support/settings.hpp"
#include "support/trace.hpp"

namespace test {
namespace {

template <class Raw>
std::string printed(GrB_Info (*print)(Raw, const char*, int, FILE*), std::type_identity_t<Raw> object, int level) {
  char* buffer = nullptr;
  size_t size = 0;
  FILE* file = open_memstream(&buffer, &size);
  const GrB_Info info = print(object, "x", level, file);
  std::fclose(file);
  std::string text(buffer, size);
  std::free(buffer);
  OK(info);
  return text;
}

std::string details(const std::string& text) { return text.substr(text.find('\n') + 1); }

Matrix sample() {
  Matrix a;
  OK(GrB_Matrix_new(a.out(), GrB_FP64, 4, 5));
  OK(GrB_Matrix_setElement_FP64(a, 1.0 / 3, 1, 4));
  OK(GrB_Matrix_setElement_FP64(a, -2, 3, 0));
  return a;
}

TEST(Printing, EveryFormListsTheSameEntries) {
  const Matrix a = sample();
  for (const int form : {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP}) {
    OK(set(a, form, GxB_SPARSITY_CONTROL));
    OK(set(a, GxB_BY_ROW, GxB_FORMAT));
    EXPECT_EQ(details(printed(GxB_Matrix_fprint, a, GxB_COMPLETE)), "  (1,4)   0.333333\n  (3,0)   -2\n");
    OK(set(a, GxB_BY_COL, GxB_FORMAT));
    EXPECT_EQ(details(printed(GxB_Matrix_fprint, a, GxB_COMPLETE)), "  (3,0)   -2\n  (1,4)   0.333333\n");
  }
}

TEST(Printing, TheLevelChoosesHowMuch) {
  const Matrix a = sample();
  OK(set(a, GxB_SPARSE, GxB_SPARSITY_CONTROL));
  EXPECT_EQ(printed(GxB_Matrix_fprint, a, GxB_SILENT), "");
  const std::string summary = printed(GxB_Matrix_fprint, a, GxB_SUMMARY);
  EXPECT_TRUE(summary.starts_with("x: 4x5 GraphBLAS double matrix, sparse by row, 2 entries, ")) << summary;
  EXPECT_EQ(details(summary), "");
  const ScopedSetting one_based(GxB_PRINT_1BASED, 1);
  EXPECT_EQ(details(printed(GxB_Matrix_fprint, a, GxB_SHORT_VERBOSE)), "  (2,5)   0.3333333333333333\n  (4,1)   -2\n");
}

TEST(Printing, AHugeVectorIsCutShort) {
  Vector v;
  OK(GrB_Vector_new(v.out(), GrB_BOOL, GxB_INDEX_MAX));
  OK(GrB_Vector_assign_BOOL(v, nullptr, nullptr, true, GrB_ALL, GxB_INDEX_MAX, nullptr));
  const std::string text = printed(GxB_Vector_fprint, v, GxB_SHORT);
  EXPECT_TRUE(text.ends_with("  (29,0)   true\n  ... and " + std::to_string(GxB_INDEX_MAX - 30) + " more\n")) << text;
}

TEST(Printing, ComplexValuesShowBothParts) {
  Scalar s;
  OK(GrB_Scalar_new(s.out(), GxB_FC32));
  OK(GxB_Scalar_setElement_FC32(s, GxB_CMPLXF(0.1F, -2)));
  EXPECT_EQ(details(printed(GxB_Scalar_fprint, s, GxB_COMPLETE_VERBOSE)), "  (0,0)   0.1-2i\n");
}

int64_t print_padded(char* text, size_t size, const void* value, int /*verbose*/) {
  return std::snprintf(text, size, "%300d", *static_cast<const uint8_t*>(value));
}

TEST(Printing, AUserTypeShowsItsBytesOrUsesItsFunction) {
  Type type;
  Scalar s;
  uint8_t value = 171;
  OK(GrB_Type_new(type.out(), 1));
  OK(GrB_Scalar_new(s.out(), type));
  OK(GrB_Scalar_setElement_UDT(s, &value));
  EXPECT_EQ(details(printed(GxB_Scalar_fprint, s, GxB_SHORT)), "  (0,0)   bytes ab\n");
  OK(GrB_Type_set_VOID(type, reinterpret_cast<void*>(print_padded), GxB_PRINT_FUNCTION, sizeof(GxB_print_function)));
  EXPECT_EQ(details(printed(GxB_Scalar_fprint, s, GxB_SHORT)), "  (0,0)   " + std::string(297, ' ') + "171\n");
}

TEST(Printing, OtherObjectsDescribeThemselves) {
  EXPECT_EQ(printed(GxB_Type_fprint, GrB_INT16, GxB_SHORT), "x: built-in Type GrB_INT16, int16_t, 2 bytes\n");
  EXPECT_EQ(printed(GxB_IndexUnaryOp_fprint, GrB_TRIL, GxB_SHORT),
            "x: built-in IndexUnaryOp GrB_TRIL: (any, GrB_INT64) -> GrB_BOOL\n");
  EXPECT_EQ(printed(GxB_Descriptor_fprint, GrB_DESC_RT1, GxB_SHORT),
            "x: Descriptor GrB_DESC_RT1: replace, transpose second input\n");
  EXPECT_EQ(printed(GxB_Semiring_fprint, GrB_MIN_PLUS_SEMIRING_INT8, GxB_SHORT),
            "x: built-in Semiring GrB_MIN_PLUS_SEMIRING_INT8\n"
            "  add: built-in Monoid GrB_MIN_MONOID_INT8, identity 127, terminal -128\n"
            "  operator: built-in BinaryOp GrB_MIN_INT8: (GrB_INT8, GrB_INT8) -> GrB_INT8\n"
            "  multiply: built-in BinaryOp GrB_PLUS_INT8: (GrB_INT8, GrB_INT8) -> GrB_INT8\n");
}

TEST(Printing, NoFileMeansTheUsersPrintf) {
  Printed::take();
  OK(GrB_Global_set_VOID(GrB_GLOBAL, reinterpret_cast<void*>(Printed::append), GxB_PRINTF, sizeof(void*)));
  const GrB_Info info = GxB_Context_fprint(GxB_CONTEXT_WORLD, "100%", GxB_SHORT, nullptr);
  OK(GxB_Global_Option_set_FUNCTION(GxB_PRINTF, nullptr));
  EXPECT_EQ(info, GrB_SUCCESS);
  EXPECT_TRUE(Printed::has("100%")) << Printed::text();
}

TEST(Printing, BadObjectsAndFilesAreErrors) {
  const Matrix a = sample();
  EXPECT_EQ(GxB_Matrix_fprint(nullptr, "", GxB_SILENT, nullptr), GrB_NULL_POINTER);
  EXPECT_EQ(GxB_Vector_fprint(reinterpret_cast<GrB_Vector>(a.get()), "", GxB_SILENT, nullptr), GrB_INVALID_OBJECT);
  FILE* read_only = std::fopen("/dev/null", "r");
  EXPECT_EQ(GxB_Matrix_fprint(a, "a", GxB_SHORT, read_only), GrB_INVALID_VALUE);
  std::fclose(read_only);
}

}  // namespace
}  // namespace test
