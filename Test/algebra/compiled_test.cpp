// Compiled kernels get an operator's text and generic ones its function. A seeded sample shows that they agree.
#include <dlfcn.h>
#include <gtest/gtest.h>
#include <weft.h>

#include <functional>
#include <random>

#include "algebra/values.hpp"
#include "support/settings.hpp"

namespace test::algebra {
namespace {

constexpr int kSeed = 2718;

List<std::string> words(const char* text) {
  List<std::string> result;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) result.push_back(word);
  return result;
}

// The predefined object GrB_<name> or GxB_<name>, or null.
template <class Raw>
Raw predefined(const std::string& name) {
  for (const char* prefix : {"GrB_", "GxB_"}) {
    if (void* handle = dlsym(RTLD_DEFAULT, (prefix + name).c_str())) return *static_cast<Raw*>(handle);
  }
  return nullptr;
}

GrB_Type type_named(const std::string& name) {
  GrB_Type type = nullptr;
  OK(GxB_Type_from_name(&type, name.c_str()));
  return type;
}

// Every pair of edge values: one operand steps through them while the other stands still.
enum class Side { x, y };

template <class T>
Vector paired(GrB_Type type, const List<T>& edges, Side side) {
  List<T> values;
  for (const T& x : edges) {
    for (const T& y : edges) values.push_back(side == Side::x ? x : y);
  }
  return vector_of(type, values);
}

Vector operand(GrB_Type type, Side side) {
  if (type == GxB_FC32 || type == GxB_FC64) {
    return paired<Complex>(
        type,
        {0, {-0.0, 1}, -2, {0.1, 0.7}, {-2.7, 1.3}, {3.3, -0.9}, {1e30, 1e30}, {kInf, 1}, {kInf, -kInf}, {1, kNaN}},
        side);
  }
  if (type == GrB_FP32 || type == GrB_FP64) {
    return paired<double>(type, {0, -0.0, 1, -1, 0.3, -2.5, 300.7, 0x1p31, 0x1p63, -1e30, 1e-40, kInf, -kInf, kNaN},
                          side);
  }
  return paired<int64_t>(
      type, {0, 1, -1, 3, -7, 8, 33, 64, 127, -128, 65535, INT16_MIN, INT32_MIN, INT32_MAX, INT64_MIN, INT64_MAX},
      side);
}

class CompiledOperators : public testing::Test {
 protected:
  // Each family of operators, on a type drawn from those that it has.
  template <class Op>
  List<Op> sample(const char* families) {
    List<Op> chosen;
    for (const std::string& family : words(families)) {
      const std::string stem = family + '_';
      List<Op> ops;
      for (const std::string& type : types_) {
        if (Op op = predefined<Op>(stem + type)) ops.push_back(op);
      }
      chosen.push_back(ops.at(random_() % ops.size()));
    }
    return chosen;
  }

  const std::string& any_type() { return types_[random_() % types_.size()]; }

  static void expect_agreement(const std::string& name, const std::function<Vector()>& compute) {
    EXPECT_EQ(run(GxB_JIT_ON, name, compute), run(GxB_JIT_OFF, name, compute)) << name;
  }

 private:
  static std::string run(int control, const std::string& name, const std::function<Vector()>& compute) {
    const ScopedSetting jit(GxB_JIT_C_CONTROL, control);
    const ScopedSetting policy(Weft_COMPILE, Weft_COMPILE_NOW);
    Weft_Launches before;
    Weft_Launches after;
    OK(Weft_launches(&before));
    const Vector result = compute();
    OK(GrB_Vector_wait(result, GrB_MATERIALIZE));
    OK(Weft_launches(&after));
    const auto specialised = [](const Weft_Launches& n) { return n.prejit + n.memory + n.disk + n.compiled; };
    EXPECT_EQ(after.generic > before.generic, control == GxB_JIT_OFF) << name;
    EXPECT_EQ(specialised(after) > specialised(before), control == GxB_JIT_ON) << name;
    // Between them, these two readings keep every bit of any type.
    return exactly(values_of<uint64_t>(result)) + exactly(values_of<Complex>(result));
  }

  std::mt19937 random_{kSeed};
  List<std::string> types_ = words("BOOL INT8 INT16 INT32 INT64 UINT8 UINT16 UINT32 UINT64 FP32 FP64 FC32 FC64");
};

TEST_F(CompiledOperators, UnaryOnesAgreeWithGeneric) {
  for (GrB_UnaryOp op : sample<GrB_UnaryOp>("AINV MINV MINV ABS ABS LNOT BNOT SQRT EXP2 EXPM1 LOG10 LOG1P TAN ACOSH "
                                            "SIGNUM ROUND LGAMMA FREXPE CONJ CARG ISFINITE")) {
    const auto field = [op](int which) { return string_of(GrB_UnaryOp_get_String, op, which); };
    const Vector x = operand(type_named(field(GrB_INP0_TYPE_STRING)), Side::x);
    expect_agreement(field(GrB_NAME), [&] { return applied(op, x, type_named(field(GrB_OUTP_TYPE_STRING))); });
  }
}

TEST_F(CompiledOperators, BinaryOnesAgreeWithGeneric) {
  List<GrB_BinaryOp> ops = sample<GrB_BinaryOp>(
      "PLUS MINUS RMINUS TIMES DIV DIV RDIV POW POW MIN MAX EQ NE LT GE ISEQ ISGT LOR LXOR BXNOR BGET BSET BSHIFT "
      "BSHIFT ATAN2 FMOD LDEXP CMPLX");
  // Those that a compiler is most tempted to rewrite.
  ops.insert(ops.end(), {GxB_TIMES_FC32, GxB_TIMES_FC64, GxB_DIV_FC64, GrB_MIN_FP64, GrB_MAX_FP32, GxB_BCLR_INT16});
  for (GrB_BinaryOp op : ops) {
    const auto field = [op](int which) { return string_of(GrB_BinaryOp_get_String, op, which); };
    const Vector x = operand(type_named(field(GrB_INP0_TYPE_STRING)), Side::x);
    const Vector y = operand(type_named(field(GrB_INP1_TYPE_STRING)), Side::y);
    expect_agreement(field(GrB_NAME), [&] { return combined(op, x, y, type_named(field(GrB_OUTP_TYPE_STRING))); });
  }
}

TEST_F(CompiledOperators, CastsAgreeWithGeneric) {
  for (const std::string& from : words("INT8 UINT64 FP32 FP32 FP64 FP64 FP64 FC32 FC64 FC64")) {
    std::string to = from;
    while (to == from) to = any_type();
    const Vector x = operand(predefined<GrB_Type>(from), Side::x);
    SCOPED_TRACE(from);
    expect_agreement(to, [&] { return applied(predefined<GrB_UnaryOp>("AINV_" + to), x, predefined<GrB_Type>(to)); });
  }
}

}  // namespace
}  // namespace test::algebra
