// Texts that C accepts but that would give wrong numbers are refused, and those that only look wrong are not.
#include "jit/sandbox.hpp"
#include "support/entries.hpp"

namespace test {
namespace {

class JitMistakes : public Kernels {
 protected:
  // Why a unary operator with this text and no function is refused; empty if it is not.
  std::string refusal(const std::string& text, GrB_Type type = GrB_FP64) {
    const GrB_Info info = GxB_UnaryOp_new(op_.out(), nullptr, type, type, "f", text.c_str());
    EXPECT_TRUE(info == GrB_SUCCESS || info == GxB_JIT_ERROR) << text;
    return info == GrB_SUCCESS ? "" : Weft_last_error();
  }

  void expect_refused(const std::string& text, const std::string& why, GrB_Type type = GrB_FP64) {
    const std::string message = refusal(text, type);
    EXPECT_NE(message.find(why), std::string::npos) << text << "\n" << message;
  }

  // The kernel is compiled too.
  void expect_doubling(const std::string& text, GrB_Type type = GrB_FP64) {
    ASSERT_EQ(refusal(text, type), "") << text;
    origins();
    const Vector v = full_vector_of(type, {1, 2, 3});
    OK(GrB_Vector_apply(v, nullptr, nullptr, op_, v, nullptr));
    EXPECT_EQ(origins(), "compiled") << text;
    EXPECT_EQ(values_of(v), (std::vector<double>{2, 4, 6})) << text;
  }

  UnaryOp op_;
};

TEST_F(JitMistakes, AParameterOfTheWrongType) {
  expect_refused("void f(float* z, const float* x) { *z = 2 * *x; }", "in f, z must point to double");
  expect_refused("void f(double* z, const int64_t* x) { z[0] = 2 * x[0]; }", "in f, x must point to double");
  expect_refused("void f(int64_t* z, const double* x) { (*z) = 2 * (*x); }", "x must point to int64_t", GrB_INT64);
  expect_refused("void f(int* z, const int* x) { *z = 2 * *x; }", "z must point to int64_t", GrB_INT64);
  expect_refused("void f(int64_t* z, int64_t x) { *z = 2 * x; }", "x must be a pointer", GrB_INT64);
  expect_refused("void f(double* z, const GxB_FC64_t* x) { *z = 2 * *x; }", "z must point to", GxB_FC64);
  expect_refused("typedef struct { double a, b; } P; void f(P* z, const P* x) { z->b = x->b; }",
                 "z must point to double");
}

TEST_F(JitMistakes, AreNotHiddenByWhatStandsAroundThem) {
  for (const char* text :
       {"void f(double* z, const float* x) { *z = 1 && *x > 0; }",
        "#define SQUARE(x) ((x) * (x))\nvoid f(double* z, const float* x) { *z = SQUARE(*x); }",
        "#if 0\n#else\n#define TWO 2\nvoid f(double* z, float* x) { *z = TWO * *x; }\n#undef TWO\n#endif",
        "void f(double* z, const float* x) { if (!z || x == NULL) return; *z = *x; }",
        "void f(void* z, const void* x) { *(double*)z = *(const float*)x; }"}) {
    expect_refused(text, "x must point to double");
  }
  expect_refused("void f(double* z, int64_t x) { *z = (double)x; }", "x must be a pointer");
  expect_refused("void f(int64_t* z, const int64_t* x) { *z = x; }", "stores an address", GrB_INT64);
  expect_refused("void f(int64_t* z, const int64_t* x) { z += *x; }", "changes only the pointer", GrB_INT64);
  expect_refused("void f(double* z, const double* x) { (z) = (x); }", "changes only the pointer");
  expect_refused("#define SIZE abs(*x)\nvoid f(double* z, const double* x) { *z = SIZE; }", "use fabs");
}

TEST_F(JitMistakes, AnAbsThatLosesNothingStillCompiles) {
  expect_doubling("#define abs(v) llabs(v)\nvoid f(int64_t* z, const int64_t* x) { *z = abs(2 * *x); }", GrB_INT64);
  expect_doubling("void f(double* z, const double* x) { *z = labs(round(2 * *x)); }");
  expect_doubling("void f(int64_t* z, const int64_t* x) { *z = abs(2.1 * *x); }", GrB_INT64);
  expect_doubling(
      "#define SIZE(v) _Generic((v), double: fabs(v), default: llabs(v))\n"
      "void f(double* z, const double* x) { *z = SIZE(2 * *x); }");
  set(GxB_JIT_C_COMPILER_FLAGS, "-O0 -std=c99");
  expect_doubling("void f(double* z, const double* x) { struct { int b : 4; } s = {-2}; *z = abs(abs(s.b)) * *x; }");
}

TEST_F(JitMistakes, ALetterBeyondAsciiIsPartOfItsName) {
  expect_doubling("void f(double* z, const double* x) { const double δx = 2 * *x; *z = δx; }");
  expect_doubling("void f(double* z, const double* x) { const double* δz; δz = x; *z = 2 * *δz; }");
}

TEST_F(JitMistakes, AParameterThatIsNotTheUsersType) {
  Type pair;
  OK(GxB_Type_new(pair.out(), 16, "Pair", "typedef struct { double a, b; } Pair;"));
  expect_refused("void f(double* z, const Pair* x) { *z = x->a; }", "z must point to a value of 16 bytes", pair);
  expect_refused("typedef struct { double v[3]; } T; void f(Pair* z, const T* x) { z->a = z->b = x->v[2]; }",
                 "x must point to", pair);
  EXPECT_EQ(refusal("void f(double* z, const double* x) { z[0] = z[1] = *x; }", pair), "");
  op_.out();
}

TEST_F(JitMistakes, AnIndexAsAPointer) {
  IndexUnaryOp op;
  const auto make = [&](const char* text) {
    return GxB_IndexUnaryOp_new(op.out(), nullptr, GrB_BOOL, GrB_FP64, GrB_INT64, "f", text);
  };
  EXPECT_EQ(make("void f(bool* z, double* x, GrB_Index* i, GrB_Index j, int64_t* y) { *z = *i > j; }"), GxB_JIT_ERROR);
  EXPECT_EQ(make("void f(bool* z, double* x, GrB_Index i, GrB_Index j, double* y) { *z = i > *y; }"), GxB_JIT_ERROR);
  EXPECT_EQ(make("void f(bool* z, const bool* x, int64_t i, int j, const float* y) { (void)y; *z = i > j; }"),
            GrB_SUCCESS);
}

TEST_F(JitMistakes, AReturnedValue) {
  expect_refused("double f(double* z, const double* x) { return 2 * *x; }", "a returned value is lost: write *z = ...");
  expect_refused("void f(double* z, const double* x) { return 1; }", "a returned value is lost");
  expect_refused("void f(double* z, const double* x) { if (*x < 0) return -*x; *z = *x; }", "a returned value is lost");
}

TEST_F(JitMistakes, AnAssignmentToThePointer) {
  expect_refused("void f(double* z, const double* x) { z = x; }", "z = ... changes only the pointer");
  expect_refused("void f(void* out, const void* x) { out = x; }", "write *out = ...");
  expect_refused("void f(double* z, const double* x) { if (*x < 0) *z = 0; else z = x; }", "changes only the pointer");
}

TEST_F(JitMistakes, AnIntegerAbsOfADouble) {
  expect_refused("void f(double* z, const double* x) { *z = abs(*x); }", "use fabs");
  expect_refused("#define SIZE(v) labs (v)\nvoid f(double* z, const double* x) { *z = SIZE(*x - 0.5); }", "use fabs");
  set(GxB_JIT_C_PREFACE, "static double size(double v) { return abs(v); }");
  expect_refused("void f(double* z, const double* x) { *z = size(*x); }", "use fabs");
}

TEST_F(JitMistakes, WhatOnlyLooksWrongStillCompiles) {
  expect_doubling("void f(void* z, const void* x) { *(double*)z = 2 * *(const double*)x; }");
  expect_doubling("void f(long long* z, uint64_t x[1]) { *z = 2 * x[0]; }", GrB_INT64);
  expect_doubling("void f(char* z, const char* x) { double v; memcpy(&v, x, 8); v *= 2; memcpy(z, &v, 8); }");
  expect_doubling("typedef struct { double v; } Box; void f(Box* restrict z, const Box* x) { z->v = 2 * x->v; }");
  expect_doubling("int f(double* z, const double* x) { if (!z || !x) return -1; *z = 2 * *x; return *x > 0; }");
  expect_doubling(
      "int f(double* z, const double* x) { if (!x) return -1; if (x == 0) return x != 0; *z = 2 * *x; return 0; }");
  expect_doubling("double f(double* z, const double* x) { return *z = 2 * *x; }");
  expect_doubling("void f(double* z, const double* x) { z = (double*)z; /* z = x; */ *z = 2 * *x; }");
  expect_doubling("#define SET(v) *z = (v)\nint f(double* z, const double* x) { SET(2 * *x); return 0; }");
  expect_doubling("void f(char* z, const char* x) { double v; memcpy(&v, &(*x), 8); v *= 2; memcpy(&(z[0]), &v, 8); }");
  expect_doubling("void f(void* z, const double* x) { *(uint64_t*)z = *(const uint64_t*)x + (1ULL << 52); }");
  expect_doubling(
      "#if 0\nvoid f(float* z, float* x) { *z = *x; }\n#else\nvoid f(double* z, double* x) { *z = 2 * *x; z = NULL; "
      "}\n#endif");
  expect_doubling("#define OP(name, e) void name(double* z, double* x) { *z = e; }\nOP(f, 2 * *x)");
  expect_doubling("void f(double* z, const double* x) { *z = abs(-2) * fabs(*x) + 0 * strlen(\"abs(.5) //\"); }");
  expect_doubling("#define abs(v) ((v) < 0 ? -(v) : (v))\nvoid f(double* z, double* x) { *z = abs(-2 * *x); }");
  set(GxB_JIT_C_PREFACE, "#define SET(v) *z = (v)");
  expect_doubling("int f(double* z, const double* x) { SET(2 * *x); return 0; }");
}

TEST_F(JitMistakes, ANestedFunctionMayReturnItsValue) {
  if (!has_program("gcc")) GTEST_SKIP() << "needs gcc";
  set(GxB_JIT_C_COMPILER_NAME, "gcc");
  expect_doubling("void f(double* z, const double* x) { double twice(void) { return 2 * *x; } *z = twice(); }");
  expect_refused("void f(float* z, const double* x) { if (*x) { *z = 1; } else if (1) { *z = 0; } }", "z must point");
}

TEST_F(JitMistakes, AreFoundByClangToo) {
  if (!has_program("clang")) GTEST_SKIP() << "needs clang";
  set(GxB_JIT_C_COMPILER_NAME, "clang");
  expect_refused("void f(int64_t* z, const int64_t* x) { *z = 2 * *x; }", "z must point to double");
  expect_refused("void f(double* z, const double* x) { *z = abs(*x); }", "use fabs");
  expect_doubling("void f(double* z, double x[]) { *z = abs(-2) * *x; }");
  EXPECT_EQ(refusal("void f(bool* z, const bool* x) { *z = !*x; }", GrB_BOOL), "");
}

TEST_F(JitMistakes, WithAFunctionTheAnswerIsRightAndTheUserIsToldOnce) {
  const UnaryOp op = unary(twice, "told_once", "void told_once(double* z, const double* x) { *z = 2 * *x; }");
  testing::internal::CaptureStderr();
  EXPECT_EQ(apply(op), (Values{2, 4, 6}));
  const Vector v = full_vector_of(GrB_INT32, {1, 2});  // for another kernel
  set(Weft_JIT_TIMEOUT, 50);                           // which makes Weft try again
  OK(GrB_Vector_apply(v, nullptr, nullptr, op, v, nullptr));
  const std::string said = testing::internal::GetCapturedStderr();
  EXPECT_EQ(std::count(said.begin(), said.end(), '\n'), 1) << said;
  EXPECT_TRUE(said.starts_with("weft: using slower kernels, because the text of told_once cannot be built: error: "))
      << said;
  EXPECT_NE(said.find("z must point to int64_t"), std::string::npos) << said;

  const std::string doctor =
      "WEFT_CACHE=" + cache_.string() + " " WEFT_PROGRAM_DIR "/weft jit doctor | grep -q 'told_once.*must point'";
  EXPECT_EQ(std::system(doctor.c_str()), 0);
  OK(Weft_cache_clear(nullptr));
  EXPECT_NE(std::system(doctor.c_str()), 0);
}

}  // namespace
}  // namespace test
