// The profile: totals by function and method.
#include <regex>

#include "support/bands.hpp"
#include "support/kernels.hpp"

namespace test {
namespace {

std::string profile() {
  const char* text = nullptr;
  OK(Weft_profile(&text));
  return text;
}

bool has_line(const std::string& text, const std::string& pattern) {
  return std::regex_search(text, std::regex(pattern));
}

class Profile : public testing::Test {
 protected:
  GenericKernels generic_;
  const Matrix a = band(100, 1, {1, 2, 3}).matrix(100, 100), c = matrix_of(GrB_FP64, 100, 100);

  void square() const { OK(GrB_mxm(c, nullptr, nullptr, GrB_PLUS_TIMES_SEMIRING_FP64, a, a, nullptr)); }
};

TEST_F(Profile, CountsEveryCallByItsMethodsAndNamesGenericKernels) {
  const ScopedSetting on(Weft_PROFILE, 1);
  for (int k = 0; k < 3; k++) square();
  for (int k = 0; k < 7; k++) OK(GrB_Matrix_setElement_FP64(a, k, 0, 1));
  const std::string text = profile();
  EXPECT_TRUE(has_line(text, R"(% +3  GrB_mxm multiply=rows .*write=replace)")) << text;
  EXPECT_TRUE(has_line(text, R"(% +7  GrB_Matrix_setElement_FP64)")) << text;
  EXPECT_TRUE(has_line(text, R"(% +3  .*multiply_rows_\w+ why=\w+)")) << text;
}

TEST_F(Profile, StartsAfreshAndRecordsNothingWhileOff) {
  {
    const ScopedSetting on(Weft_PROFILE, 1);
    square();
  }
  square();
  EXPECT_TRUE(has_line(profile(), "% +1  GrB_mxm")) << profile();
  const ScopedSetting on(Weft_PROFILE, 1);
  EXPECT_FALSE(has_line(profile(), "GrB_mxm")) << profile();
  EXPECT_EQ(Weft_profile(nullptr), GrB_NULL_POINTER);
}

}  // namespace
}  // namespace test
