// Every device kernel against the dense model. Forms, masks and shapes are drawn at random, because they share kernels.
// Each new type or operator costs a compile, so those are few unless WEFT_TEST_SCALE is above 1.
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "device/trial.hpp"

namespace model {
namespace {

Semiring plus_times(Trial& t) { return t.semiring(builtin_monoid("PLUS", kFp64), builtin_binary("TIMES", kFp64)); }
// 24 bytes, which no atomic can add; the product depends on all four indices and on theta.
Semiring user_ring(Trial& t) { return t.semiring(t.user_monoid("large_t_add"), t.user("large_t_trace")); }

// Runs `body` on some seeds with a built-in semiring, and on fewer with a user's.
void with_semirings(int count, void (*body)(Trial&, const Semiring&)) {
  for (int seed = 0; seed < scaled(count); seed++) {
    Trial t(seed);
    body(t, seed % 3 == 1 ? user_ring(t) : plus_times(t));
  }
}

void matrix_times_vector() {
  with_semirings(30, [](Trial& t, const Semiring& s) {
    mxv(t, s, some_matrix(t, s.multiply.x, 10 * some_size(t), some_size(t)), t.random.one_of({0.05, 0.7, 1.0}));
  });
}

// The row spans more groups than one group can add up the carries of, and so does the run of empty rows.
void one_huge_row() {
  with_semirings(2, [](Trial& t, const Semiring& s) { mxv(t, s, t.draw(s.multiply.x, 3000, 130'000, 0.01, true), 1); });
}

void vector_times_matrix() {
  with_semirings(18, [](Trial& t, const Semiring& s) {
    const Matrix a = transpose(some_matrix(t, s.multiply.y, some_size(t), 15 * some_size(t)));
    vxm(t, s, a, GxB_SPARSE);
    if (s.multiply.is_builtin()) vxm(t, s, a, GxB_BITMAP);
  });
}

void sparse_times_dense() {
  with_semirings(15, [](Trial& t, const Semiring& s) {
    const uint64_t inner = t.random.one_of({5, 70, 9000}), columns = inner > 100 ? 3 : t.random.one_of({2, 7, 40});
    mxm(t, s, t.draw(s.multiply.x, some_size(t), inner, 3, true),
        t.draw(s.multiply.y, inner, columns, t.random.one_of({1.5, 40.0})), "dense");
  });
}

void masked_dot_products() {
  with_semirings(15, [](Trial& t, const Semiring& s) {
    const uint64_t inner = t.random.one_of({9, 70, 600});
    mxm(t, s, t.draw(s.multiply.x, some_size(t), inner, t.random.one_of({0.5, 8.0}), true),
        transpose(some_matrix(t, s.multiply.y, t.random.one_of({4, 50}), inner)), "dot");
  });
}

void hashed_rows() {
  with_semirings(15, [](Trial& t, const Semiring& s) {
    const uint64_t inner = some_size(t);
    mxm(t, s, t.draw(s.multiply.x, some_size(t), inner, t.random.one_of({0.3, 4.0}), true),
        t.draw(s.multiply.y, inner, t.random.one_of({6, 300, 100'000}), t.random.one_of({0.5, 5.0})), "hash");
  });
}

// Row i of the product has just lengths[i] columns, each the sum of several products. They lie on both sides of what
// each size of table holds, and the last rows overflow the largest.
void overflow(Trial& t, const Semiring& s) {
  const uint64_t lengths[] = {24, 25, 0, 384, 385, 1536, 1537, 3072, 7000};
  // Long rows mark their columns in bits, or hash them, or as their lengths decide.
  for (const uint64_t step : {7, 7'000, 1'000}) {
    Matrix a{s.multiply.x, std::size(lengths), 3 * std::size(lengths)}, b{s.multiply.y, a.columns, 7'001 * step};
    for (uint64_t k = 0; k < a.columns; k++) {
      a.set({k / 3, k}, t.algebra.value(a.type));
      for (uint64_t n = 0; n < lengths[k / 3]; n += 1 + k % 3) b.set({k, step * n}, t.algebra.value(b.type));
    }
    mxm(t, s, a, b, "hash");
  }
}

void hash_tables_overflow() {
  with_semirings(2, overflow);
  Trial t(1);  // four sums share the word that is swapped
  overflow(t, t.semiring(builtin_monoid("MIN", kInt8), builtin_binary("PLUS", kInt8)));
}

// Every row of the product has few columns and many products. In the wide one those are hashed, and not marked.
void heavy_rows() {
  with_semirings(2, [](Trial& t, const Semiring& s) {
    for (const uint64_t step : {1, 3'000'000}) {
      Matrix b{s.multiply.y, 6000, 5 * step};
      for (uint64_t k = 0; k < 3 * b.rows; k++) b.set({k / 3, k * 7 % 5 * step}, t.algebra.value(b.type));
      mxm(t, s, t.draw(s.multiply.x, 6, b.rows, 20, true), b, "hash");
    }
  });
}

void a_short_mask_spares_the_other_rows() {
  Trial t(1);
  const Semiring s = plus_times(t);
  const Matrix a = t.draw(kFp64, 4000, 300, 85), u = t.draw(kFp64, 300, 1, 1), places = t.draw(kFp64, 4000, 1, 0.002);
  const Argument matrix = Trial::in_form(t.object(a), GxB_SPARSE), vector = t.object(u),
                 mask = Trial::in_form(t.object(places), GxB_SPARSE);
  t.expect(write_back(Matrix{kFp64, 4000, 1}, {places, true}, multiply(s, a, u)));
  t.verify(GrB_mxv(t.c, mask, nullptr, s.handle, matrix, vector, GrB_DESC_S), {"dot"});
}

void patterns_alone() {
  for (int seed = 0; seed < scaled(4); seed++) {
    Trial t(seed);
    const Semiring s = t.semiring(builtin_monoid("ANY", kBool), builtin_binary("PAIR", kBool));
    const Matrix a = t.draw(kBool, 90, 2000, 3, true);
    mxv(t, s, a, 0.2);
    vxm(t, s, a, GxB_SPARSE);
    mxm(t, s, a, t.draw(kBool, 2000, 5000, 2), "hash");
  }
}

void reductions() {
  with_semirings(12, [](Trial& t, const Semiring& s) {
    const Matrix a = some_matrix(t, s.multiply.z, 3 * some_size(t), some_size(t));
    const Argument matrix = t.object(a, false);
    t.expect(reduce_all(s.monoid, a));
    t.verify(GrB_Matrix_reduce_Monoid_Scalar(t.c, nullptr, s.monoid.handle, matrix, nullptr), {"reduce"});
  });
}

void apply_and_select() {
  for (int seed = 0; seed < scaled(24); seed++) {
    Trial t(seed);
    const bool selects = seed % 2, by_user = seed % 4 > 1;
    const Operator op = by_user   ? t.user(selects ? "small_t_keep" : "small_t_stamp")
                        : selects ? positional_index_unary("TRIL", kBool, kFp64)
                                  : builtin_binary("MINUS", kFp64);
    const Matrix a = some_matrix(t, op.x, some_size(t), some_size(t));
    const Value scalar = t.algebra.value(op.y);
    const Argument matrix = t.object(a);
    t.expect(map(selects ? a.type : op.z, a,
                 [&](const Value& x, Cell cell) -> std::optional<Value> {
                   if (!selects) return op(x, scalar, cell);
                   return op(x, scalar, cell).truth() ? std::optional(x) : std::nullopt;
                 }),
             Trial::kNone, accumulator_for(a.type));
    const Untyped y{scalar.bytes};
    t.verify(selects   ? TYPED(op.y, GrB, Matrix_select, t.c, nullptr, t.accum, op, matrix, y, nullptr)
             : by_user ? GrB_Matrix_apply_IndexOp_UDT(t.c, nullptr, nullptr, op, matrix, y, nullptr)
                       : GrB_Matrix_apply_BinaryOp2nd_FP64(t.c, nullptr, t.accum, op, matrix, y, nullptr),
             {selects ? "select" : "apply"});
  }
}

void element_wise() {
  for (int seed = 0; seed < scaled(40); seed++) {
    Trial t(seed);
    const Operator op = seed % 4 == 1 ? t.user("small_t_twist") : builtin_binary("MINUS", kFp64);
    const uint64_t rows = some_size(t), columns = some_size(t);
    const Matrix a = some_matrix(t, op.x, rows, columns), b = some_matrix(t, op.y, rows, columns);
    const Argument x = t.object(a), y = t.object(b);
    if (!op.is_builtin()) {  // so that the operands are not swapped, which would take other kernels
      Trial::in_form(x, seed % 8 == 1 || a.cells.size() > b.cells.size() ? GxB_BITMAP : GxB_SPARSE);
      Trial::in_form(y, seed % 8 == 1 || a.cells.size() > b.cells.size() ? GxB_BITMAP : GxB_SPARSE);
    }
    t.expect(unite(op, a, b), Trial::kAny, accumulator_for(op.z));
    t.verify(GrB_Matrix_eWiseAdd_BinaryOp(t.c, t.mask, t.accum, op, x, y, t.descriptor), {"merge", "intersect"});
    t.expect(intersect(op, a, b), Trial::kNone, accumulator_for(op.z));
    t.verify(GrB_Matrix_eWiseMult_BinaryOp(t.c, nullptr, t.accum, op, x, y, nullptr), {"intersect"});
  }
}

void complex_numbers() {
  Trial t(1);
  const Matrix a = t.draw(kFc64, 40, 50, 5, true);
  mxv(t, t.semiring(builtin_monoid("PLUS", kFc64), builtin_binary("TIMES", kFc64)), a, 1);
}

void other_group_sizes() {
  for (const int size : {64, 128, 256}) {
    OK(Weft_tuning_set("work_group", size));
    with_semirings(1, overflow);
    one_huge_row();
    masked_dot_products();
  }
  OK(Weft_tuning_set("work_group", 0));
}

// Each operator that calls the math library, against the CPU's, which may round differently.
void math_functions() {
  std::istringstream names(
      "SQRT EXP LOG SIN COS TAN ASIN ACOS ATAN SINH COSH TANH ASINH ACOSH ATANH CBRT EXP2 EXPM1 LOG2 LOG10 LOG1P CEIL "
      "FLOOR ROUND TRUNC ERF ERFC LGAMMA TGAMMA SIGNUM FREXPX FREXPE ISINF ISFINITE "
      "POW ATAN2 HYPOT FMOD REMAINDER COPYSIGN LDEXP");
  bool binary = false;
  int count = 0;
  for (std::string name; names >> name;) {
    binary |= name == "POW";
    const Type type = (count++ + scaled(1)) % 2 ? kFp32 : kFp64;
    void* op = predefined(name + "_" + name_of(type));
    auto* handle = static_cast<GrB_Type>(predefined(name_of(type)));
    const auto results = [&] {
      const test::Vector u = test::full_vector_of(handle, {-0.75, 0, 0.5, 2.5, 7});
      OK(binary ? GrB_Vector_apply_BinaryOp2nd_FP64(u, nullptr, nullptr, static_cast<GrB_BinaryOp>(op), u, 2, nullptr)
                : GrB_Vector_apply(u, nullptr, nullptr, static_cast<GrB_UnaryOp>(op), u, nullptr));
      return test::values_of(u);
    };
    take_trace();
    const std::vector<double> actual = results();
    const std::string trace = take_trace();
    if (!ran(trace, "apply") || has(trace, "compile-failed"))
      throw std::runtime_error(name + " did not run:\n" + trace);
    const OnHost host;
    for (size_t k = 0; const double right : results()) {
      const double got = actual[k++], tolerance = (type == kFp32 ? 1e-5 : 1e-13) * std::fabs(right);
      if (got != right && !(std::isnan(got) && std::isnan(right)) && !(std::fabs(got - right) <= tolerance)) {
        throw std::runtime_error(name + " gives " + std::to_string(got) + ", not " + std::to_string(right));
      }
    }
  }
}

}  // namespace

// The model's own programs, with any types, casts and operators. Nearly every call compiles a kernel.
void random_programs() {
  const std::vector<Operation> operations(kOperations.begin(), kOperations.begin() + 14);
  const char* chosen = std::getenv("WEFT_TEST_SEED");
  const uint64_t first = chosen ? std::strtoull(chosen, nullptr, 10) : 0, launches = counts().launches;
  for (uint64_t seed = first; seed < first + scaled(5); seed++) {
    Program program(seed, {.compiler = true});
    for (int call = 0; call < (program.is_large() ? 1 : 3); call++) {
      if (!program.prepare(program.random.one_of(operations))) continue;
      take_trace();
      OK(program.call());
      std::vector<Matrix> results = program.results();
      std::string wrong = program.damage(Program::kAllButOutputs) + differences(program.expected()[0], results[0]);
      if (!program.outputs_are_valid()) wrong += "an output fails its invariant check";
      const std::string trace = take_trace();
      if (has(trace, "compile-failed") || (has(trace, "device-error") && !on_double())) wrong += trace;
      if (!wrong.empty())
        throw std::runtime_error("WEFT_TEST_SEED=" + std::to_string(seed) + program.description() + wrong);
      program.finish(std::move(results));
    }
  }
  REQUIRE(on_double() || counts().launches > launches);
}

std::vector<Case> kernel_cases() {
  return {{"a matrix times a vector, with masks and empty rows", matrix_times_vector},
          {"a matrix with one huge row times a vector", one_huge_row},
          {"a vector times a matrix, pushed and pulled", vector_times_matrix},
          {"sparse times dense", sparse_times_dense},
          {"masked dot products", masked_dot_products},
          {"hashed rows", hashed_rows},
          {"hash tables overflow", hash_tables_overflow},
          {"hashed rows with few columns and many products", heavy_rows},
          {"a short mask spares the other rows", a_short_mask_spares_the_other_rows},
          {"products that are only a pattern", patterns_alone},
          {"reduce", reductions},
          {"apply and select", apply_and_select},
          {"eWiseAdd and eWiseMult", element_wise},
          {"complex numbers", complex_numbers},
          {"other sizes of group", other_group_sizes},
          {"math functions", math_functions},
          {"random programs", random_programs}};
}

}  // namespace model
