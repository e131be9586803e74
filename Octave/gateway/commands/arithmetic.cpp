// The host's operators and element-wise functions, in which a missing entry is a zero.
#include <cmath>

#include "../call.hpp"
#include "../operators.hpp"
#include "../zip.hpp"

namespace gateway {
namespace {

bool is_complex(const Value& value) { return type_of(value).kind == Type::complex; }

void give_zipped(Call& call, const string& op, const Matrix& A, const Matrix& B) {
  Matrix C = zipped(op, A, B);
  const bool is_pruned = C.type() == kLogical && !C.is_full();
  call.give(is_pruned ? Object::without_zeros(std::move(C)) : Object(std::move(C)));
}

// (op, A, B)
void zip(Call& call) { give_zipped(call, call.text(0), call.matrix(1), call.matrix(2)); }

// The same for lt, le, gt and ge. The hosts differ in how they order complex values.
void compare(Call& call) {
  if (is_complex(call.at(1)) || is_complex(call.at(2))) return call.decline();
  zip(call);
}

bool has_root_of_negative(const Matrix& A, const Matrix& B) {
  if (A.type().kind == Type::complex || B.type().kind != Type::real) return false;
  const Matrix is_fraction = zipped("~=", B, applied("fix", B));
  if (pruned(is_fraction).entries() == 0 || !(number_in(reduced("min", A)) < 0)) return false;
  return pruned(zipped("&.logical", zipped("<", A, constant(0, A.type())), is_fraction)).entries() > 0;
}

// (A, B)
void power(Call& call) {
  const Matrix &A = call.matrix(0), &B = call.matrix(1);
  const Type& type = common_type(A.type(), B.type());
  if (B.is_scalar() && type.kind == Type::real && number_in(B) == 2) {
    // The same result, at a tenth of the cost.
    const Matrix base = cast(A, type);
    return give_zipped(call, "*", base, base);
  }
  if (has_root_of_negative(A, B)) return give_zipped(call, "pow", cast(A, common_type(A.type(), kSingleComplex)), B);
  give_zipped(call, "pow", A, B);
}

// (A, B)
void multiply(Call& call) {
  Object &A = call.object(0), &B = call.object(1);
  const Shape a = A.shape(), b = B.shape();
  if (a.is_scalar() || b.is_scalar()) return give_zipped(call, "*", A.matrix(), B.matrix());
  // Neither is formed, so both references last.
  const Object::Stored left = A.stored(), right = B.stored();
  const GrB_Descriptor descriptors[2][2] = {{nullptr, GrB_DESC_T1}, {GrB_DESC_T0, GrB_DESC_T0T1}};
  GrB_Semiring op = semiring("+.*", common_type(A.type(), B.type()));
  Matrix C(result_type(op), {a.rows, b.columns}, {&left.matrix, &right.matrix});
  check(GrB_mxm(C, nullptr, nullptr, op, left.matrix, right.matrix,
                descriptors[left.is_transposed][right.is_transposed]));
  call.give(std::move(C));
}

void transpose(Call& call) { call.give(call.object(0).transposed()); }

void conjugate_transpose(Call& call) {
  if (!is_complex(call.at(0))) return transpose(call);
  call.give(Object(applied("conj", call.matrix(0))).transposed());
}

void negate(Call& call) {
  const Matrix& A = call.matrix(0);
  call.give(applied(A.type() == kLogical ? "-.double" : "-", A));
}

bool lies_within(const Matrix& A, double low, double high) {
  if (A.type().kind == Type::complex || (low > 0 && !A.is_full())) return false;
  return (std::isinf(low) || number_in(reduced("min", A)) >= low) &&
         (std::isinf(high) || number_in(reduced("max", A)) <= high);
}

// (op, A) or (op, A, low, high): a function of floating-point values, which with bounds serves only real ones there.
void map(Call& call) {
  const string& op = call.text(0);
  const Matrix& given = call.matrix(1);
  const Matrix A = given.type().is_float() ? given : cast(given, kDouble);
  if (call.has(2) && !lies_within(A, number_in(call.matrix(2)), number_in(call.matrix(3)))) return call.decline();
  const bool keeps_zeros = A.is_full() || number_in(applied(op, constant(0, A.type()))) == 0;
  call.give(keeps_zeros ? applied(op, A) : applied(op, densified(A)));
}

// (op, A): a function that leaves integer and logical values as they are.
void round_with(Call& call) {
  const bool rounds = type_of(call.at(1)).is_float();
  call.give(rounds ? Object(applied(call.text(0), call.matrix(1))) : call.object(1).snapshot());
}

// (op, A): one that leaves real values as they are.
void map_complex(Call& call) {
  call.give(is_complex(call.at(1)) ? Object(applied(call.text(0), call.matrix(1))) : call.object(1).snapshot());
}

// (op, A): a test that fails on zero, and on every integer.
void test_floats(Call& call) {
  const Matrix& A = call.matrix(1);
  Matrix C = A.type().is_float() ? pruned(applied(call.text(0), A)) : Matrix(kLogical, A.shape(), {&A});
  call.give(Object::without_zeros(std::move(C)));
}

}  // namespace

Commands arithmetic_commands() {
  return {
      {"zip", zip},
      {"compare", compare},
      {"power", power},
      {"mtimes", multiply},
      {"transpose", transpose},
      {"ctranspose", conjugate_transpose},
      {"uminus", negate},
      {"not", [](Call& c) { c.give(applied("~", densified(cast(c.matrix(0), kLogical)))); }},
      {"map", map},
      {"round", round_with},
      {"map complex", map_complex},
      {"test floats", test_floats},
  };
}

}  // namespace gateway
