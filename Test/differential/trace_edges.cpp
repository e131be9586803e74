// The predefined objects are found by reading the public header, so that none can be forgotten.
#include <cfloat>
#include <cmath>
#include <cstdio>
#include <fstream>

#include "differential/trace.hpp"
#include "model/operand.hpp"
#include "support/check.hpp"

namespace differential {
namespace {

using namespace model;  // NOLINT(google-build-using-namespace)
using Values = std::vector<Value>;

Values edge_values(Type type) {
  Values values;
  if (type == kBool) return {Value::integer(type, 0), Value::integer(type, 1)};
  if (is_integer(type)) {
    const uint64_t bits = 8 * size_of(type), top = uint64_t{1} << (bits - 1), minus = ~uint64_t{0};
    for (const uint64_t x : {uint64_t{0}, uint64_t{1}, uint64_t{2}, uint64_t{7}, bits, bits + 1, top - 1, top, top + 1,
                             minus - 6, minus - 1, minus}) {
      values.push_back(Value::integer(type, x));
    }
    return values;
  }
  const bool single = type == kFp32 || type == kFc32;
  const double most = single ? FLT_MAX : DBL_MAX, least = single ? FLT_TRUE_MIN : DBL_TRUE_MIN, inf = INFINITY,
               nan = NAN;
  const std::vector<Complex> reals = {0,    -0.0, 1,     -1,   0.5,   -2.5, 3,    300.7,
                                      -3e9, 1e19, least, most, -most, inf,  -inf, nan};
  const std::vector<Complex> complexes = {
      0, 1, -1, 2, {0, 1}, {-2.5, 0.5}, {3, -4}, {least, least}, {most, most}, inf, {1, -inf}, nan, {1, nan}};
  for (const Complex x : is_complex(type) ? complexes : reals) values.push_back(Value::number(type, x));
  return values;
}

// The names in the header's declarations "extern <kind> a, b, c;".
std::vector<std::string> declared(const std::string& kind) {
  std::vector<std::string> names;
  for (const char* part : {"operators.h", "semirings.h"}) {
    std::ifstream header(std::string(WEFT_SOURCE_DIR "/Include/weft/") + part);
    bool listing = false;
    for (std::string previous, word; header >> word; previous = word) {
      if (listing) names.push_back(word.substr(0, word.size() - 1));
      listing = listing ? word.back() == ',' : previous == "extern" && word == kind;
    }
  }
  if (names.empty()) throw std::runtime_error("the header declares no " + kind);
  return names;
}

class Tracer {
 public:
  void casts() {
    for (int from = 0; from < kBuiltinTypes; from++) {
      for (int to = 0; to < kBuiltinTypes; to++) {
        const Values x = edge_values(static_cast<Type>(from));
        const test::Matrix c = empty(static_cast<Type>(to), x.size(), 1);
        OK(GrB_transpose(c, nullptr, nullptr, table(x, 1, 0), GrB_DESC_T0));
        print("cast_" + name_of(static_cast<Type>(from)) + "_" + name_of(static_cast<Type>(to)), c, x, {});
      }
    }
  }

  void unary(const std::string& name) {
    const auto op = static_cast<GrB_UnaryOp>(exported(name));
    const Values x = edge_values(type_of(GrB_UnaryOp_get_INT32, op, GrB_INP0_TYPE_CODE));
    const test::Matrix c = empty(type_of(GrB_UnaryOp_get_INT32, op, GrB_OUTP_TYPE_CODE), x.size(), 1);
    OK(GrB_Matrix_apply(c, nullptr, nullptr, op, table(x, 1, 0), nullptr));
    print(name, c, x, {});
  }

  void binary(const std::string& name) {
    const auto op = static_cast<GrB_BinaryOp>(exported(name));
    if (op == GxB_IGNORE_DUP) return;  // a flag for build, not an operator
    const Values x = edge_values(type_of(GrB_BinaryOp_get_INT32, op, GrB_INP0_TYPE_CODE));
    const Values y = edge_values(type_of(GrB_BinaryOp_get_INT32, op, GrB_INP1_TYPE_CODE));
    const test::Matrix c = empty(type_of(GrB_BinaryOp_get_INT32, op, GrB_OUTP_TYPE_CODE), x.size(), y.size());
    OK(GrB_Matrix_eWiseMult_BinaryOp(c, nullptr, nullptr, op, table(x, y.size(), 0), table(y, x.size(), 0),
                                     GrB_DESC_T1));
    print(name, c, x, y);
  }

  void index_unary(const std::string& name) {
    const auto op = static_cast<GrB_IndexUnaryOp>(exported(name));
    const Values x = edge_values(type_of(GrB_IndexUnaryOp_get_INT32, op, GrB_INP0_TYPE_CODE));
    for (const Value& y : edge_values(type_of(GrB_IndexUnaryOp_get_INT32, op, GrB_INP1_TYPE_CODE))) {
      const test::Matrix c = empty(type_of(GrB_IndexUnaryOp_get_INT32, op, GrB_OUTP_TYPE_CODE), x.size(), 3);
      OK(TYPED(y.type, GrB, Matrix_apply_IndexOp, c, nullptr, nullptr, op, table(x, 3, 0), Untyped{y.bytes}, nullptr));
      print(name, c, x, {y, y, y});
    }
  }

  // The identity, and every pair of values. ANY is given equal pairs, which leave it no choice.
  void monoid(const std::string& name) {
    const auto monoid = static_cast<GrB_Monoid>(exported(name));
    const Type type = type_of(GrB_Monoid_get_INT32, monoid, GrB_OUTP_TYPE_CODE);
    const Values x = edge_values(type);
    const bool any = name.starts_with("GxB_ANY_");
    Value identity{.type = type};
    OK(TYPED(type, GrB, Matrix_reduce, Untyped{identity.bytes}, nullptr, monoid, empty(type, 2, 2), nullptr));
    if (!any) std::printf("edge\t%s identity\t%s\t\n", name.c_str(), to_string(identity).c_str());
    for (size_t shift = 0; shift < (any ? 1 : x.size()); shift++) {
      test::Vector w;
      OK(GrB_Vector_new(w.out(), algebra_.handle(type), x.size()));
      OK(GrB_Matrix_reduce_Monoid(w, nullptr, nullptr, monoid, table(x, 2, shift), nullptr));
      for (const auto& [cell, z] : read(reinterpret_cast<GrB_Matrix>(w.get()), algebra_).cells) {
        print(name, to_string(x[cell.row]) + " " + to_string(x[(cell.row + shift) % x.size()]), z);
      }
    }
  }

  // Each result is x*y + x'*y', where the prime means the next edge value. ANY gets the first term alone.
  void semiring(const std::string& name) {
    const auto semiring = static_cast<GrB_Semiring>(exported(name));
    const Values x = edge_values(type_of(GrB_Semiring_get_INT32, semiring, GrB_INP0_TYPE_CODE));
    const uint64_t terms = name.starts_with("GxB_ANY_") ? 1 : 2;
    const test::Matrix a = table(x, terms, 1);
    const test::Matrix c = empty(type_of(GrB_Semiring_get_INT32, semiring, GrB_OUTP_TYPE_CODE), x.size(), x.size());
    OK(GrB_mxm(c, nullptr, nullptr, semiring, a, a, GrB_DESC_T1));
    print(name, c, x, x);
  }

 private:
  // An input that a positional operator does not have is given as INT8.
  template <class Object>
  static Type type_of(GrB_Info (*get)(Object, int32_t*, int), Object object, int field) {
    constexpr int kCodes[kBuiltinTypes] = {GrB_BOOL_CODE,   GrB_INT8_CODE,  GrB_INT16_CODE,  GrB_INT32_CODE,
                                           GrB_INT64_CODE,  GrB_UINT8_CODE, GrB_UINT16_CODE, GrB_UINT32_CODE,
                                           GrB_UINT64_CODE, GrB_FP32_CODE,  GrB_FP64_CODE,   GxB_FC32_CODE,
                                           GxB_FC64_CODE};
    int32_t code = -1;
    get(object, &code, field);
    for (int type = 0; type < kBuiltinTypes; type++) {
      if (kCodes[type] == code) return static_cast<Type>(type);
    }
    return kInt8;
  }

  test::Matrix empty(Type type, uint64_t rows, uint64_t columns) {
    test::Matrix a;
    OK(GrB_Matrix_new(a.out(), algebra_.handle(type), rows, columns));
    return a;
  }

  // A(i,j) = values[i + j * shift], wrapping around.
  test::Matrix table(const Values& values, uint64_t columns, size_t shift) {
    test::Matrix a = empty(values[0].type, values.size(), columns);
    for (uint64_t k = 0; k < values.size() * columns; k++) {
      const uint64_t i = k / columns, j = k % columns;
      const Value& x = values[(i + j * shift) % values.size()];
      OK(TYPED(x.type, GrB, Matrix_setElement, a, Untyped{x.bytes}, i, j));
    }
    return a;
  }

  static void print(const std::string& name, const std::string& inputs, const Value& z) {
    std::printf("edge\t%s %s\t%s\t\n", name.c_str(), inputs.c_str(), to_string(z).c_str());
  }

  void print(const std::string& name, GrB_Matrix c, const Values& x, const Values& y) {
    for (const auto& [cell, z] : read(c, algebra_).cells) {
      print(name, to_string(x[cell.row]) + (y.empty() ? "" : " " + to_string(y[cell.column])), z);
    }
  }

  Random random_{0};
  Algebra algebra_{random_, {}};
};

}  // namespace

void trace_edge_values() {
  Tracer tracer;
  tracer.casts();
  for (const std::string& name : declared("GrB_UnaryOp")) tracer.unary(name);
  for (const std::string& name : declared("GrB_BinaryOp")) tracer.binary(name);
  for (const std::string& name : declared("GrB_IndexUnaryOp")) tracer.index_unary(name);
  for (const std::string& name : declared("GrB_Monoid")) tracer.monoid(name);
  for (const std::string& name : declared("GrB_Semiring")) tracer.semiring(name);
}

}  // namespace differential
