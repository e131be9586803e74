// One call on a device, checked against the dense model.
#pragma once

#include "device/harness.hpp"
#include "model/operations.hpp"
#include "support/entries.hpp"

namespace model {

// One call's arguments, and the check of its result.
class Trial {
 public:
  explicit Trial(uint64_t seed) : random(seed), algebra(random, {.compiler = true}) {}

  // Never iso, so that it takes a kernel. The second row is empty, and with `huge_row` the third is full.
  Matrix draw(Type type, uint64_t rows, uint64_t columns, double per_row, bool huge_row = false) {
    Matrix a{type, rows, columns};
    const auto add = [&](uint64_t i, uint64_t j) { a.set({i, j}, algebra.value(type)); };
    if (per_row >= static_cast<double>(columns)) {
      for (uint64_t cell = 0; cell < rows * columns; cell++) add(cell / columns, cell % columns);
    } else {
      for (uint64_t n = 0; n < static_cast<uint64_t>(per_row * static_cast<double>(rows)); n++) {
        if (const uint64_t i = random.below(rows); i != 1) add(i, random.below(columns));
      }
    }
    for (uint64_t j = 0; huge_row && j < columns; j++) add(2, j);
    add(0, 0);
    do {
      add(rows - 1, columns - 1);
    } while (*a.find({0, 0}) == *a.find({rows - 1, columns - 1}));
    return a;
  }

  // In a random form and index width. `by_row` spares the kernels of a transposed product.
  Argument object(const Matrix& contents, bool by_row = true) {
    const OnHost setting_up;
    const Kind kind = contents.columns == 1 ? Kind::kVector : Kind::kMatrix;
    Argument made{materialize(kind, contents, random, algebra)};
    if (by_row && kind == Kind::kMatrix) OK(GrB_Matrix_set_INT32(made, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
    OK(GrB_Matrix_wait(made, GrB_MATERIALIZE));
    return made;
  }

  static Argument in_form(Argument a, int form) {
    OK(GrB_Matrix_set_INT32(a, form, GxB_SPARSITY_CONTROL));
    return a;
  }

  enum Masking { kNone, kList, kAny };
  // Sets up an output for `t`. With `accumulator`, it has entries already.
  void expect(Matrix t, Masking masking = kNone, const Operator& accumulator = {}) {
    const double per_row = static_cast<double>(t.columns) * (t.columns > 500 ? 0.02 : 0.4);
    Rule rule;
    OK(GrB_Descriptor_new(descriptor.out()));
    mask = {};
    if (masking == kList || (masking == kAny && random.percent(70))) {
      rule = {draw(random.one_of({kBool, kFp32, kInt64, kFc64}), t.rows, t.columns, per_row), random.percent(50),
              masking == kAny && random.percent(50), random.percent(50)};
      mask = object(*rule.mask);
      if (masking == kList) in_form(mask, GxB_SPARSE);
      if (rule.structural) describe(GrB_MASK, GrB_STRUCTURE);
      if (rule.complement) describe(GrB_MASK, GrB_COMP);
      if (rule.replace) describe(GrB_OUTP, GrB_REPLACE);
    }
    if (random.percent(70)) rule.accumulator = accumulator;
    accum = rule.accumulator;
    const Matrix before = accumulator ? draw(t.type, t.rows, t.columns, per_row) : Matrix{t.type, t.rows, t.columns};
    c = object(before);
    expected_ = write_back(before, rule, t);
    take_trace();
  }

  void describe(int field, int value) { OK(GrB_Descriptor_set_INT32(descriptor, value, field)); }

  // The device must have run one of the methods, and left nothing to the CPU that it can do.
  void verify(GrB_Info info, std::initializer_list<const char*> methods) {
    OK(info);
    const std::string trace = take_trace();
    bool found = false;
    for (const char* method : methods) found |= ran(trace, method);
    // Shaders leave most kinds of write-back to the CPU.
    const bool has_failed = on_double()    ? has(trace, "compile-failed")
                            : on_shaders() ? has(trace, "-failed") || has(trace, "-error")
                                           : has(trace, "fallback=");
    if (!found || has_failed)
      throw std::runtime_error("the device did not run " + std::string(*methods.begin()) + ":\n" + trace);
    OK(GxB_Matrix_fprint(c, "C", GxB_SILENT, nullptr));
    const std::string wrong = differences(expected_, read(c, algebra));
    if (!wrong.empty()) throw std::runtime_error(trace + heading(expected_) + wrong);
  }

  // A function of the model's, given to the library as text as well.
  Operator user(const std::string& name) {
    for (const UserFunction& f : user_functions()) {
      if (f.name == name)
        return f.role == Role::kIndexUnary    ? index_unary(f)
               : f.role == Role::kIndexBinary ? index_binary(f)
                                              : binary(f);
    }
    throw std::runtime_error("the model has no " + name);
  }

  Semiring semiring(const Monoid& add, const Operator& multiply) {
    OK(GrB_Semiring_new(semiring_.out(), add.handle, multiply));
    return {add, multiply, semiring_};
  }

  Monoid user_monoid(const std::string& name) {
    Monoid add{user(name)};
    add.identity.type = add.add.z;
    OK(GrB_Monoid_new_UDT(monoid_.out(), add.add, add.identity.bytes));
    add.handle = monoid_;
    return add;
  }

  Random random;
  Algebra algebra;
  Argument c, mask;
  GrB_BinaryOp accum = nullptr;
  test::Descriptor descriptor;

 private:
  static Operator described(const UserFunction& f, void* handle,
                            const std::function<void(void*, const void*, const void*, Cell, Cell)>& call) {
    return {f.name, handle, f.z, f.x, f.y, [call, type = f.z](const Value& x, const Value& y, Cell p, Cell q) {
              Value z{.type = type};
              call(z.bytes, x.bytes, y.bytes, p, q);
              return z;
            }};
  }

  Operator binary(const UserFunction& f) {
    const auto function = reinterpret_cast<GxB_binary_function>(f.function);
    OK(GxB_BinaryOp_new(binary_.emplace_back().out(), function, algebra.handle(f.z), algebra.handle(f.x),
                        algebra.handle(f.y), f.name, f.text));
    return described(f, binary_.back(), [=](void* z, const void* x, const void* y, Cell, Cell) { function(z, x, y); });
  }

  Operator index_unary(const UserFunction& f) {
    const auto function = reinterpret_cast<GxB_index_unary_function>(f.function);
    OK(GxB_IndexUnaryOp_new(index_unary_.out(), function, algebra.handle(f.z), algebra.handle(f.x), algebra.handle(f.y),
                            f.name, f.text));
    return described(f, index_unary_,
                     [=](void* z, const void* x, const void* y, Cell p, Cell) { function(z, x, p.row, p.column, y); });
  }

  Operator index_binary(const UserFunction& f) {
    static constexpr int16_t kTheta = -3;
    const auto function = reinterpret_cast<GxB_index_binary_function>(f.function);
    test::Scalar theta;
    OK(GrB_Scalar_new(theta.out(), GrB_INT16));
    OK(GrB_Scalar_setElement_INT16(theta, kTheta));
    OK(GxB_IndexBinaryOp_new(index_binary_.out(), function, algebra.handle(f.z), algebra.handle(f.x),
                             algebra.handle(f.y), GrB_INT16, f.name, f.text));
    OK(GxB_BinaryOp_new_IndexOp(binary_.emplace_back().out(), index_binary_, theta));
    return described(f, binary_.back(), [=](void* z, const void* x, const void* y, Cell p, Cell q) {
      function(z, x, p.row, p.column, y, q.row, q.column, &kTheta);
    });
  }

  Matrix expected_;
  std::vector<test::BinaryOp> binary_;
  test::IndexUnaryOp index_unary_;
  test::IndexBinaryOp index_binary_;
  test::Monoid monoid_;
  test::Semiring semiring_;
};

inline Operator accumulator_for(Type type) { return type == kFp64 ? builtin_binary("MINUS", kFp64) : Operator{}; }

inline void mxv(Trial& t, const Semiring& s, const Matrix& a, double density) {
  const Matrix u = t.draw(s.multiply.y, a.columns, 1, density);
  const Argument matrix = t.object(a), vector = t.object(u);
  if (on_shaders()) Trial::in_form(matrix, GxB_SPARSE | GxB_HYPERSPARSE);
  t.expect(multiply(s, a, u), Trial::kAny, accumulator_for(s.multiply.z));
  t.verify(GrB_mxv(t.c, t.mask, t.accum, s.handle, matrix, vector, t.descriptor), {"pull", "dot"});
}

inline void vxm(Trial& t, const Semiring& s, const Matrix& a, int form) {
  const Matrix u = t.draw(s.multiply.x, a.rows, 1, 0.6);
  const Argument matrix = Trial::in_form(t.object(a), GxB_SPARSE), vector = Trial::in_form(t.object(u), form);
  t.expect(transpose(multiply(s, transpose(u), a)), Trial::kAny, accumulator_for(s.multiply.z));
  t.verify(GrB_vxm(t.c, t.mask, t.accum, s.handle, vector, matrix, t.descriptor),
           {form == GxB_SPARSE && !on_shaders() ? "hash" : "pull"});
}

inline void mxm(Trial& t, const Semiring& s, const Matrix& a, const Matrix& b, const std::string& method) {
  const bool flipped = method != "hash" && t.random.percent(50) && (method == "dot" || s.multiply.is_builtin());
  const Argument left = t.object(a), right = t.object(flipped ? transpose(b) : b);
  if (method != "dot") Trial::in_form(right, method == "hash" ? GxB_SPARSE | GxB_HYPERSPARSE : GxB_FULL | GxB_BITMAP);
  t.expect(multiply(s, a, b), method == "dot" ? Trial::kList : Trial::kNone, accumulator_for(s.multiply.z));
  if (flipped) t.describe(GrB_INP1, GrB_TRAN);
  t.verify(GrB_mxm(t.c, t.mask, t.accum, s.handle, left, right, t.descriptor), {method.c_str()});
}

inline uint64_t some_size(Trial& t) { return t.random.one_of<uint64_t>({4, 33, 70, 200}); }
inline double some_density(Trial& t) { return t.random.one_of({0.1, 1.0, 6.0, 40.0, 200.0}); }
inline Matrix some_matrix(Trial& t, Type type, uint64_t rows, uint64_t columns) {
  return t.draw(type, rows, columns, some_density(t), t.random.percent(30));
}

}  // namespace model
