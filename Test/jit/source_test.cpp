// Users' C text in kernels.
#include <array>

#include "jit/sandbox.hpp"

namespace test {
namespace {

using JitText = Kernels;

const std::string kBroken = "void twice(int64_t* z, const int64_t* x) { *z = undeclared_thing; }";

bool contains(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

TEST_F(JitText, AnErrorMarksOnlyItsOwnDefinition) {
  const Path log = folder_ / "errors";
  set(GxB_JIT_ERROR_LOG, log);
  const UnaryOp broken = unary(twice, "twice", kBroken);
  EXPECT_EQ(apply(broken), (Values{2, 4, 6}));
  EXPECT_EQ(origins(), "generic");
  const std::string logged = read_text(log);
  EXPECT_TRUE(contains(logged, "undeclared_thing")) << logged;
  EXPECT_EQ(number(GxB_JIT_C_CONTROL), GxB_JIT_ON);

  apply(broken);
  EXPECT_EQ(read_text(log), logged);
  apply(unary(twice, "twice", kTwice));
  EXPECT_EQ(origins(), "compiled generic");
}

TEST_F(JitText, StrictModeReturnsTheCompilersMessageAndKeepsTheOutput) {
  set(Weft_JIT_STRICT, 1);
  const UnaryOp broken = unary(twice, "twice", kBroken);
  Vector u;
  OK(GrB_Vector_new(u.out(), GrB_INT64, 2));
  OK(GrB_Vector_setElement_INT64(u, 5, 0));
  OK(GrB_Vector_setElement_INT64(u, 6, 1));
  for (int attempt = 0; attempt < 2; attempt++) {
    EXPECT_EQ(GrB_Vector_apply(u, nullptr, nullptr, broken, u, nullptr), GxB_JIT_ERROR);
    const char* message = nullptr;
    OK(GrB_Vector_error(&message, u));
    EXPECT_TRUE(contains(message, "undeclared_thing")) << message;
  }
  int64_t value = 0;
  OK(GrB_Vector_extractElement_INT64(&value, u, 1));
  EXPECT_EQ(value, 6);
}

TEST_F(JitText, AnOperatorWithNoFunctionIsCompiledAndOutlivesControl) {
  const UnaryOp op = unary(nullptr, "f", "void f (int64_t *z, int64_t *x) { *z = fabs (-3.0 * *x) ; } ;");
  set(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
  EXPECT_EQ(apply(op), (Values{3, 6, 9}));
}

TEST_F(JitText, ABrokenOperatorWithNoFunctionIsAJitError) {
  UnaryOp op;
  EXPECT_EQ(GxB_UnaryOp_new(op.out(), nullptr, GrB_INT64, GrB_INT64, "twice", kBroken.c_str()), GxB_JIT_ERROR);
  EXPECT_TRUE(contains(Weft_last_error(), "undeclared_thing"));
}

TEST_F(JitText, ATypeOfSizeZeroTakesItsTypedefsSize) {
  Type type;
  OK(GxB_Type_new(type.out(), 0, "cell", "typedef struct { float x [4][4] ; GrB_Index color ; } cell ;"));
  size_t size = 0;
  OK(GxB_Type_size(&size, type));
  EXPECT_EQ(size, 72);
}

TEST_F(JitText, ChangingThePrefaceChangesTheKernel) {
  const UnaryOp op = unary(twice, "f", "void f(int64_t* z, const int64_t* x) { *z = FACTOR * *x; }");
  set(GxB_JIT_C_PREFACE, "#define FACTOR 5");
  EXPECT_EQ(apply(op), (Values{5, 10, 15}));
  set(GxB_JIT_C_PREFACE, "#define FACTOR 7");
  EXPECT_EQ(apply(op), (Values{7, 14, 21}));
}

TEST_F(JitText, UsersNamesDoNotCollideWithTheTemplates) {
  set(Weft_JIT_STRICT, 1);
  const std::string names = R"(
    #define A 2
    #define task +
    #define INLINE static
    #define APPLY(x) (x)
    #define values broken!
    struct row { int64_t frame; };
    typedef struct row slots;
    enum { BY_POSITION = 0, KERNEL };
    INLINE int64_t smaller(slots p) { return APPLY(p.frame) task BY_POSITION; }
  )";
  write_text(folder_ / "names.h", names);
  for (const std::string& preface : {names, "#include \"" + (folder_ / "names.h").string() + "\""}) {
    set(GxB_JIT_C_PREFACE, preface);
    const UnaryOp op = unary(twice, "search", "void search(int64_t* z, int64_t* x) { *z = A * smaller((slots){*x}); }");
    EXPECT_EQ(apply(op), (Values{2, 4, 6}));
    EXPECT_EQ(origins(), "compiled");
  }
}

using Pair = std::array<double, 2>;

void add_pairs(void* z, const void* x, const void* y) {
  const Pair a = *static_cast<const Pair*>(x);
  const Pair b = *static_cast<const Pair*>(y);
  *static_cast<Pair*>(z) = {a[0] + b[0], a[1] + b[1]};
}

void multiply_pairs(void* z, const void* x, const void* y) {
  const Pair a = *static_cast<const Pair*>(x);
  const Pair b = *static_cast<const Pair*>(y);
  const volatile double products[] = {a[0] * b[0], a[1] * b[1], a[0] * b[1], a[1] * b[0]};  // never fused
  *static_cast<Pair*>(z) = {products[0] - products[1], products[2] + products[3]};
}

struct PairTexts {
  const char *type, *add, *multiply;
};

// Both operators are called f, and the type is an array.
constexpr PairTexts kPairTexts = {
    "typedef double pair[2];",
    "void f(pair* z, pair* x, pair* y) { for (int k = 0; k < 2; k++) (*z)[k] = (*x)[k] + (*y)[k]; }",
    "void f(double* z, double* x, double* y) { double a = x[0], b = x[1], c = y[0], d = y[1];"
    " z[0] = a * c - b * d; z[1] = a * d + b * c; }"};

// The square of a small matrix of complex numbers.
std::vector<Pair> square_of_pairs(const PairTexts& texts) {
  constexpr GrB_Index kSide = 6;
  Type type;
  BinaryOp add;
  BinaryOp multiply;
  Monoid monoid;
  Semiring semiring;
  Pair zero = {};
  OK(GxB_Type_new(type.out(), sizeof(Pair), texts.type ? "pair" : nullptr, texts.type));
  OK(GxB_BinaryOp_new(add.out(), add_pairs, type, type, type, texts.add ? "f" : nullptr, texts.add));
  OK(GxB_BinaryOp_new(multiply.out(), multiply_pairs, type, type, type, texts.multiply ? "f" : nullptr,
                      texts.multiply));
  OK(GrB_Monoid_new_UDT(monoid.out(), add, &zero));
  OK(GrB_Semiring_new(semiring.out(), monoid, multiply));
  Matrix a;
  OK(GrB_Matrix_new(a.out(), type, kSide, kSide));
  for (GrB_Index cell = 0; cell < kSide * kSide; cell++) {
    Pair value = {1.0 / static_cast<double>(cell + 3), 1.0 / static_cast<double>(cell + 7)};
    OK(GrB_Matrix_setElement_UDT(a, &value, cell / kSide, cell % kSide));
  }
  OK(GrB_mxm(a, nullptr, nullptr, semiring, a, a, nullptr));
  std::vector<Pair> values(kSide * kSide);
  GrB_Index count = values.size();
  OK(GrB_Matrix_extractTuples_UDT(nullptr, nullptr, values.data(), &count, a));
  return values;
}

TEST_F(JitText, AnyMixOfTextsAndPointersGivesTheGenericKernelsBits) {
  set(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
  const std::vector<Pair> expected = square_of_pairs(kPairTexts);
  EXPECT_EQ(origins(), "generic");
  set(GxB_JIT_C_CONTROL, GxB_JIT_ON);
  set(Weft_JIT_STRICT, 1);
  const auto [type, add, multiply] = kPairTexts;
  for (const PairTexts& texts : {kPairTexts, {type, add, nullptr}, {nullptr, nullptr, multiply}, {}}) {
    EXPECT_EQ(square_of_pairs(texts), expected);
    EXPECT_TRUE(contains(origins(), "compiled"));
  }
}

TEST_F(JitText, ATypedefOfTheWrongSizeIsNotTrusted) {
  set(GxB_JIT_ERROR_LOG, folder_ / "errors");
  const std::vector<Pair> values = square_of_pairs({"typedef double pair[3];", nullptr, nullptr});
  EXPECT_EQ(origins(), "generic");
  EXPECT_TRUE(contains(read_text(folder_ / "errors"), "created with a size of 16"));
  EXPECT_EQ(values, square_of_pairs({}));
}

}  // namespace
}  // namespace test
