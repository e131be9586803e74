// The listed kernels must be those that operations ask for, which a change of method can silently undo.
#include <random>

#include "jit/sandbox.hpp"

namespace test {
namespace {

constexpr GrB_Index kSide = 2000;
constexpr GrB_Index kEntries = 4 * kSide;

struct Usual {
  GrB_Type type;
  GrB_Semiring semiring;
  GrB_BinaryOp plus, times;
  GrB_Monoid sum;
};

// Sums of the results of the everyday operations, on operands that need no casts.
class Everyday {
 public:
  explicit Everyday(const Usual& usual) : usual_(usual) {
    std::mt19937 random(1);
    OK(GrB_Matrix_new(a_.out(), usual.type, kSide, kSide));
    OK(GrB_Vector_new(u_.out(), usual.type, kSide));
    const auto value = [&] { return static_cast<double>(random() % 1000) / 7; };
    for (GrB_Index k = 0; k < kEntries; k++) OK(GrB_Matrix_setElement_FP64(a_, value(), k % kSide, random() % kSide));
    for (GrB_Index i = 0; i < kSide; i++) OK(GrB_Vector_setElement_FP64(u_, value(), i));
    OK(GrB_Matrix_wait(a_, GrB_MATERIALIZE));
    OK(GrB_Vector_wait(u_, GrB_MATERIALIZE));
  }

  std::vector<double> sums() const {
    Matrix c;
    Vector w;
    Scalar total;
    OK(GrB_Matrix_new(c.out(), usual_.type, kSide, kSide));
    OK(GrB_Vector_new(w.out(), usual_.type, kSide));
    OK(GrB_Scalar_new(total.out(), usual_.type));
    std::vector<double> sums;
    const auto note_sum = [&] {
      OK(GrB_Matrix_reduce_Monoid_Scalar(total, nullptr, usual_.sum, c, nullptr));
      OK(GrB_Scalar_extractElement_FP64(&sums.emplace_back(), total));
    };
    OK(GrB_mxm(c, nullptr, nullptr, usual_.semiring, a_, a_, nullptr));
    note_sum();
    OK(GrB_Matrix_eWiseAdd_BinaryOp(c, nullptr, nullptr, usual_.plus, c, a_, nullptr));
    note_sum();
    OK(GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, usual_.times, c, a_, nullptr));
    note_sum();
    Matrix diagonal;
    OK(GrB_Matrix_diag(diagonal.out(), u_, 0));
    OK(GrB_mxm(c, nullptr, nullptr, usual_.semiring, diagonal, a_, nullptr));
    OK(GrB_mxm(c, nullptr, nullptr, usual_.semiring, c, diagonal, nullptr));
    note_sum();
    OK(GrB_mxv(w, nullptr, nullptr, usual_.semiring, a_, u_, nullptr));
    OK(GrB_Vector_eWiseAdd_BinaryOp(w, nullptr, nullptr, usual_.plus, w, u_, nullptr));
    OK(GrB_vxm(w, nullptr, nullptr, usual_.semiring, w, a_, nullptr));
    OK(GrB_Vector_extractElement_FP64(&sums.emplace_back(), w, 0));
    return sums;
  }

 private:
  Usual usual_;
  Matrix a_;
  Vector u_;
};

class JitPrejit : public Kernels {
 protected:
  void SetUp() override {
    if (!WEFT_PREJIT) GTEST_SKIP() << "this build has no prejit kernels";
#ifdef __x86_64__
    const char* report = nullptr;
    bool healthy = false;
    OK(Weft_jit_doctor(&report, &healthy));
    if (std::string(report).find("-mavx2") == std::string::npos) GTEST_SKIP() << "the prejit kernels need AVX2";
#endif
  }
};

#define USUAL(T) \
  Usual { GrB_##T, GrB_PLUS_TIMES_SEMIRING_##T, GrB_PLUS_##T, GrB_TIMES_##T, GrB_PLUS_MONOID_##T }

TEST_F(JitPrejit, EverydayOperationsNeedNoCompilerAndMatchTheGenericKernels) {
  for (const Usual& usual : {USUAL(INT32), USUAL(INT64), USUAL(FP32), USUAL(FP64)}) {
    set(GxB_JIT_C_CONTROL, GxB_JIT_OFF);
    const Everyday operations(usual);
    const std::vector<double> expected = operations.sums();
    EXPECT_EQ(origins(), "generic");
    set(GxB_JIT_C_CONTROL, GxB_JIT_RUN);
    EXPECT_EQ(operations.sums(), expected);
    EXPECT_EQ(origins(), "prejit");
  }
}

}  // namespace
}  // namespace test
