// Solves whose operands are matrices.
#include "api/arithmetic.hpp"

namespace weft {
namespace {

using solve::Systems;

// The user's arithmetic, or else the narrowest floating-point type that holds all those of the call.
Field field_for(const Call& call, const Weft_Arithmetic* arithmetic, const std::vector<Input>& inputs) {
  bool is_complex = false, has_single = false, has_double = false;
  const auto note = [&](const Type* type) {
    if (type->code == TypeCode::user && !arithmetic) builtin_field(type);  // says what it lacks
    is_complex |= type->code == TypeCode::fc32 || type->code == TypeCode::fc64;
    if (is_floating(type->code)) (is_single_precision(type->code) ? has_single : has_double) = true;
  };
  note(call.c.type());
  for (const Input& operand : inputs) note(operand.type());
  const bool is_single = has_single && !has_double;
  const TypeCode real = is_single ? TypeCode::fp32 : TypeCode::fp64,
                 complex = is_single ? TypeCode::fc32 : TypeCode::fc64;
  const Field field = arithmetic ? field_of(*arithmetic) : builtin_field(builtin_type(is_complex ? complex : real));
  for (const Input& operand : inputs) check_cast(field.type, "the arithmetic", operand.type(), operand.name);
  call.check_output(field.type);
  return field;
}

void solve_one(const Call& call, Systems::Kind kind, solve::Triangle triangle, const Weft_Arithmetic* arithmetic,
               GrB_Matrix matrix, GrB_Matrix sides) {
  const Input a = input(unwrap(matrix), "A", call.options.transpose_first);
  const Input b = input(unwrap(sides), "B", call.options.transpose_second);
  const Systems systems{.kind = kind, .field = field_for(call, arithmetic, {a, b}), .triangle = triangle};
  if (a.rows() != a.columns()) fail(GrB_DIMENSION_MISMATCH, "{} is not square", a.description());
  if (a.rows() != b.rows())
    fail(GrB_DIMENSION_MISMATCH, "{} and {} differ in height", a.description(), b.description());
  call.check_shape(b.rows(), b.columns(), [&] { return b.description(); });
  execute({.kind = Operation::Kind::solve,
           .to = call.destination(),
           .a = a.argument(),
           .b = b.argument(),
           .systems = &systems});
}

// A diagonal, turned so that its columns are the systems.
Argument diagonal_of(const Input& diagonal, const Input& b, bool by_row) {
  if (diagonal.rows() == b.rows() && diagonal.columns() == b.columns()) return {&diagonal.object, by_row};
  if (diagonal.rows() == (by_row ? b.columns() : b.rows()) && diagonal.columns() == 1) return {&diagonal.object, false};
  fail(GrB_DIMENSION_MISMATCH, "{} has neither the shape of {} nor the length of one system", diagonal.description(),
       b.description());
}

}  // namespace
}  // namespace weft

using namespace weft;

GrB_Info Weft_Matrix_solve_triangular(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, const Weft_Arithmetic* arithmetic,
                                      Weft_Triangle triangle, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    if (static_cast<unsigned>(triangle) > Weft_UNIT_UPPER) {
      fail(GrB_INVALID_VALUE, "{} is not a Weft_Triangle", static_cast<int>(triangle));
    }
    const solve::Triangle part{.is_upper = triangle == Weft_UPPER || triangle == Weft_UNIT_UPPER,
                               .has_unit_diagonal = triangle >= Weft_UNIT_LOWER};
    solve_one(call, Systems::Kind::triangle, part, arithmetic, A, B);
  });
}

GrB_Info Weft_Matrix_solve(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, const Weft_Arithmetic* arithmetic,
                           GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc},
                   [&](const Call& call) { solve_one(call, Systems::Kind::matrix, {}, arithmetic, A, B); });
}

GrB_Info Weft_Matrix_bandwidths(GrB_Index* lower, GrB_Index* upper, GrB_Matrix A) {
  return guard(__func__, [&] {
    const solve::Band band = solve::band_of(live(unwrap(A), "A").operand());
    required(lower, "lower") = band.lower;
    required(upper, "upper") = band.upper;
  });
}

GrB_Info Weft_Matrix_solve_batch(GrB_Matrix C, GrB_Matrix M, GrB_BinaryOp accum, const Weft_Arithmetic* arithmetic,
                                 const Weft_Diagonals* A, GrB_Matrix B, int64_t* status, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, [&](const Call& call) {
    const Weft_Diagonals& band = required(A, "A");
    check_dimensions(band.lower, band.upper);
    required(band.diagonals, "diagonals");
    const Input b = input(unwrap(B), "B");
    std::vector<Input> inputs = {b};
    std::vector<Argument> diagonals;
    for (GrB_Index k = 0; k <= band.lower + band.upper; k++) {
      inputs.push_back(input(unwrap(band.diagonals[k]), "a diagonal"));
      diagonals.push_back(diagonal_of(inputs.back(), b, band.by_row));
    }
    const Systems systems{.kind = Systems::Kind::batch,
                          .field = field_for(call, arithmetic, inputs),
                          .lower = static_cast<int64_t>(band.lower),
                          .upper = static_cast<int64_t>(band.upper),
                          .status = status};
    call.check_shape(b.rows(), b.columns(), [&] { return b.description(); });
    // It stays so if the mask allows nothing.
    solve::report({}, band.by_row ? b.rows() : b.columns(), status);
    execute({.kind = Operation::Kind::solve,
             .to = call.destination(),
             .b = {&b.object, band.by_row},
             .systems = &systems,
             .diagonals = diagonals});
  });
}
