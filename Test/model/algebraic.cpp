// Generators for the operations that apply an operator.
#include "model/builtins.hpp"
#include "model/operations.hpp"

namespace model {
namespace {

Semiring draw_semiring(Program& p) {
  if (p.random.percent(50)) {
    const auto [method, name] = p.random.one_of<std::pair<int, const char*>>(
        {{GxB_AxB_DOT, "dot"}, {GxB_AxB_GUSTAVSON, "gustavson"}, {GxB_AxB_HASH, "hash"}, {GxB_AxB_SAXPY, "saxpy"}});
    p.describe(GxB_AxB_METHOD, method, name);
  }
  if (p.random.percent(10)) p.describe(GxB_SORT, 1, "sorted");
  return p.use(p.algebra.semiring(p.algebra.type()));
}

void limit_product(const Matrix& a, const Matrix& b) {
  std::map<uint64_t, double> row_counts;
  for (const auto& entry : b.cells) row_counts[entry.first.row]++;
  double products = 0;
  for (const auto& entry : a.cells) products += row_counts[entry.first.column];
  limit_work(products);
}

// A binary operator, given alone, or as a monoid's, or as a semiring's.
struct Combiner {
  Operator op;
  GrB_Monoid monoid = nullptr;
  GrB_Semiring semiring = nullptr;
};

Combiner draw_combiner(Program& p, bool uses_add) {
  const Type type = p.algebra.type();
  if (p.random.percent(80)) return {p.use(p.algebra.binary(type))};
  Semiring semiring = p.algebra.semiring(type);
  while (semiring.monoid.is_any()) semiring = p.algebra.semiring(type);
  if (p.random.percent(50)) {
    p.note("monoid " + semiring.monoid.add.name);
    return {semiring.monoid.add, semiring.monoid.handle};
  }
  const Operator op = uses_add ? semiring.monoid.add : semiring.multiply;
  p.note("a semiring's " + op.name);
  return {op, nullptr, semiring.handle};
}

#define COMBINE(f, stem, out, ...)                                                                          \
  ((f).monoid     ? stem##_Monoid((out).c, (out).mask, (out).rule.accumulator, (f).monoid, __VA_ARGS__)     \
   : (f).semiring ? stem##_Semiring((out).c, (out).mask, (out).rule.accumulator, (f).semiring, __VA_ARGS__) \
                  : stem##_BinaryOp((out).c, (out).mask, (out).rule.accumulator, (f).op, __VA_ARGS__))

Constant draw_constant(Program& p, Type type, int percent_as_object = 50) {
  if (p.mistake("wrong scalar type")) return p.constant(p.algebra.value(is_user(type) ? kFp64 : kSmall), 100);
  return p.constant(p.algebra.value(p.algebra.castable(type)), percent_as_object);
}

// An index-unary operator's scalar, which for a positional one is sometimes far from zero.
Constant draw_thunk(Program& p, const Operator& op, Shape shape) {
  if (op.y != kInt64 || op.name.starts_with("VALUE") || shape.cells() == 0 || p.random.percent(60)) {
    return draw_constant(p, op.y);
  }
  const uint64_t index = p.index(p.random.one_of({shape.rows, shape.columns}));
  return p.constant(Value::integer(kInt64, p.random.percent(65) ? index : -index));
}

Matrix selected(const Operator& op, const Matrix& a, const Value& thunk) {
  return map(a.type, a,
             [&](const Value& x, Cell cell) { return op(x, thunk, cell).truth() ? std::optional(x) : std::nullopt; });
}

}  // namespace

Step draw_mxm(Program& p) {
  const uint64_t m = p.dimension(), k = p.dimension(), n = p.dimension();
  const Semiring s = draw_semiring(p);
  const Argument a = p.input({m, k}, s.multiply.x, GrB_INP0), b = p.input({k, n}, s.multiply.y, GrB_INP1);
  limit_product(a.model(), b.model());
  const Output o = p.output({m, n}, s.multiply.z);
  return o.step([=](auto d) { return GrB_mxm(o.c, o.mask, o.rule.accumulator, s.handle, a, b, d); },
                [=] { return multiply(s, a.model(), b.model()); });
}

Step draw_mxv(Program& p) {
  const Shape shape = p.matrix_shape();
  const Semiring s = draw_semiring(p);
  const Argument a = p.input(shape, s.multiply.x, GrB_INP0), u = p.input(Shape::vector(shape.columns), s.multiply.y);
  const Output o = p.output(Shape::vector(shape.rows), s.multiply.z);
  return o.step([=](auto d) { return GrB_mxv(o.c, o.mask, o.rule.accumulator, s.handle, a, u, d); },
                [=] { return multiply(s, a.model(), u.model()); });
}

Step draw_vxm(Program& p) {
  const Shape shape = p.matrix_shape();
  const Semiring s = draw_semiring(p);
  const Argument u = p.input(Shape::vector(shape.rows), s.multiply.x), a = p.input(shape, s.multiply.y, GrB_INP1);
  const Output o = p.output(Shape::vector(shape.columns), s.multiply.z);
  return o.step([=](auto d) { return GrB_vxm(o.c, o.mask, o.rule.accumulator, s.handle, u, a, d); },
                [=] { return transpose(multiply(s, transpose(u.model()), a.model())); });
}

Step draw_ewise_add(Program& p) {
  const Shape shape = p.shape();
  Combiner f = draw_combiner(p, true);
  // An entry that has no partner is cast to the operator's result type.
  if (!can_cast(f.op.x, f.op.z) || !can_cast(f.op.y, f.op.z)) f = {p.use(p.algebra.closed_binary(f.op.x))};
  const Argument a = p.input(shape, f.op.x, GrB_INP0), b = p.input(shape, f.op.y, GrB_INP1);
  const Output o = p.output(shape, f.op.z);
  return o.step(
      [=](auto d) {
        return shape.is_vector() ? COMBINE(f, GrB_Vector_eWiseAdd, o, a, b, d)
                                 : COMBINE(f, GrB_Matrix_eWiseAdd, o, a, b, d);
      },
      [=] { return unite(f.op, a.model(), b.model()); });
}

Step draw_ewise_mult(Program& p) {
  const Shape shape = p.shape();
  const Combiner f = draw_combiner(p, false);
  const Argument a = p.input(shape, f.op.x, GrB_INP0), b = p.input(shape, f.op.y, GrB_INP1);
  const Output o = p.output(shape, f.op.z);
  return o.step(
      [=](auto d) {
        return shape.is_vector() ? COMBINE(f, GrB_Vector_eWiseMult, o, a, b, d)
                                 : COMBINE(f, GrB_Matrix_eWiseMult, o, a, b, d);
      },
      [=] { return intersect(f.op, a.model(), b.model()); });
}

Step draw_ewise_union(Program& p) {
  const Shape shape = p.shape();
  const Operator op = p.use(p.algebra.binary(p.algebra.type()));
  const Argument a = p.input(shape, op.x, GrB_INP0), b = p.input(shape, op.y, GrB_INP1);
  const Constant alpha = draw_constant(p, op.x, 100), beta = draw_constant(p, op.y, 100);
  const Output o = p.output(shape, op.z);
  return o.step(
      [=](auto d) {
        return EITHER(shape, GxB, eWiseUnion, o.c, o.mask, o.rule.accumulator, op, a, alpha.object, b, beta.object, d);
      },
      [=] { return unite(op, a.model(), b.model(), &alpha.value, &beta.value); });
}

Step draw_kronecker(Program& p) {
  Shape left = p.matrix_shape(), right = p.matrix_shape();
  if (left.cells() * right.cells() > 10'000) right = {p.random.below(4), p.random.below(4)};
  if (left.rows * right.rows > GxB_INDEX_MAX) right.rows = 1;
  if (left.columns * right.columns > GxB_INDEX_MAX) right.columns = 1;
  limit_work(std::max(Shape{left.rows, right.rows}.cells(), Shape{left.columns, right.columns}.cells()) / 0x1p43);
  if (p.random.percent(50)) std::swap(left, right);
  const Combiner f = draw_combiner(p, false);
  const Argument a = p.input(left, f.op.x, GrB_INP0), b = p.input(right, f.op.y, GrB_INP1);
  limit_work(4 * a.count() * b.count());
  const Output o = p.output({left.rows * right.rows, left.columns * right.columns}, f.op.z);
  return o.step([=](auto d) { return COMBINE(f, GrB_Matrix_kronecker, o, a, b, d); },
                [=] { return kronecker(f.op, a.model(), b.model()); });
}

Step draw_apply(Program& p) {
  const Shape shape = p.shape();
  const Operator op = p.use(p.algebra.unary(p.algebra.type()));
  const Argument a = p.input(shape, op.x, GrB_INP0);
  const Output o = p.output(shape, op.z);
  return o.step([=](auto d) { return EITHER(shape, GrB, apply, o.c, o.mask, o.rule.accumulator, op, a, d); },
                [=] { return map(op.z, a.model(), [&](const Value& x, Cell cell) { return op(x, x, cell); }); });
}

// Calls a form of apply or select, with the constant as an object or as a C value where the arguments say `y`.
#define WITH_CONSTANT(shape, constant, stem, ...)                         \
  [&] {                                                                   \
    if (const Argument& y = (constant).object; y.operand) {               \
      return EITHER(shape, GrB, stem##_Scalar, __VA_ARGS__);              \
    }                                                                     \
    const Untyped y = (constant).c_value();                               \
    return EITHER_TYPED(shape, (constant).value.type, stem, __VA_ARGS__); \
  }()

Step draw_apply_bound(Program& p) {
  const Shape shape = p.shape();
  const Operator op = p.use(p.algebra.binary(p.algebra.type()));
  const bool first = p.random.percent(50);
  p.note(first ? "bind-first" : "bind-second");
  // A positional operator cannot say what type a void* points to.
  const bool needs_object = is_user(op.x) && op.is_builtin();
  const Constant bound = draw_constant(p, first ? op.x : op.y, needs_object ? 100 : 50);
  const Argument a = first ? p.input(shape, op.y, GrB_INP1) : p.input(shape, op.x, GrB_INP0);
  const Output o = p.output(shape, op.z);
  return o.step(
      [=](auto d) {
        return first ? WITH_CONSTANT(shape, bound, apply_BinaryOp1st, o.c, o.mask, o.rule.accumulator, op, y, a, d)
                     : WITH_CONSTANT(shape, bound, apply_BinaryOp2nd, o.c, o.mask, o.rule.accumulator, op, a, y, d);
      },
      [=] {
        return map(op.z, a.model(), [&](const Value& x, Cell cell) {
          return first ? op(bound.value, x, cell, cell) : op(x, bound.value, cell, cell);
        });
      });
}

Step draw_apply_index(Program& p) {
  const Shape shape = p.shape();
  const Operator op = p.use(p.algebra.index_unary(p.algebra.type()));
  const Argument a = p.input(shape, op.x, GrB_INP0);
  const Constant thunk = draw_thunk(p, op, shape);
  const Output o = p.output(shape, op.z);
  return o.step(
      [=](auto d) { return WITH_CONSTANT(shape, thunk, apply_IndexOp, o.c, o.mask, o.rule.accumulator, op, a, y, d); },
      [=] { return map(op.z, a.model(), [&](const Value& x, Cell cell) { return op(x, thunk.value, cell); }); });
}

Step draw_select(Program& p) {
  const Shape shape = p.shape();
  const Operator op = p.use(p.algebra.predicate(p.algebra.type()));
  const Argument a = p.input(shape, op.x, GrB_INP0);
  const Constant thunk = draw_thunk(p, op, shape);
  const Output o = p.output(shape, a.type());
  return o.step(
      [=](auto d) { return WITH_CONSTANT(shape, thunk, select, o.c, o.mask, o.rule.accumulator, op, a, y, d); },
      [=] { return selected(op, a.model(), thunk.value); });
}

// The older GxB_SelectOp compares in the matrix's own type.
Step draw_select_op(Program& p) {
  const Shape shape = p.shape();
  const Argument a = p.input(shape, p.algebra.builtin_type(), GrB_INP0);
  std::string name = p.random.one_of({"TRIL", "TRIU", "DIAG", "OFFDIAG"});
  Operator op = positional_index_unary(name, kBool, a.type());
  bool has_thunk = p.random.percent(70);
  if (!is_user(a.type()) && p.random.percent(70)) {
    name = is_complex(a.type()) ? p.random.one_of({"EQ", "NE"}) : p.random.one_of({"EQ", "NE", "GT", "GE", "LT", "LE"});
    op = value_test(name, a.type());
    name = has_thunk ? name + "_THUNK" : name == "NE" ? "NONZERO" : name + "_ZERO";
  }
  op.name = name;
  op.handle = exported("GxB_" + name);
  op = p.use(op);
  const Constant thunk = has_thunk ? draw_constant(p, op.y, 100) : Constant{Value::integer(kInt64, 0)};
  const Output o = p.output(shape, a.type());
  return o.step(
      [=](auto d) { return EITHER(shape, GxB, select, o.c, o.mask, o.rule.accumulator, op, a, thunk.object, d); },
      [=] { return selected(op, a.model(), thunk.value); });
}

namespace {

// Reduce also takes a built-in binary operator that has a built-in monoid.
bool draw_as_operator(Program& p, const Monoid& monoid) {
  const bool as_operator = monoid.add.is_builtin() && p.random.percent(20);
  if (as_operator) p.note("as an operator");
  return as_operator;
}

}  // namespace

Step draw_reduce_rows(Program& p) {
  const Shape shape = p.matrix_shape();
  const Monoid m = p.use(p.algebra.monoid(p.algebra.type()));
  const bool as_operator = draw_as_operator(p, m);
  const Argument a = p.input(shape, m.add.z, GrB_INP0);
  const Output o = p.output(Shape::vector(shape.rows), m.add.z);
  return o.step(
      [=](auto d) {
        return as_operator ? GrB_Matrix_reduce_BinaryOp(o.c, o.mask, o.rule.accumulator, m.add, a, d)
                           : GrB_Matrix_reduce_Monoid(o.c, o.mask, o.rule.accumulator, m.handle, a, d);
      },
      [=] { return reduce_rows(m, a.model()); });
}

Step draw_reduce_all(Program& p) {
  const Shape shape = p.shape();
  const Monoid m = p.use(p.algebra.monoid(p.algebra.type()));
  const Argument a = p.input(shape, m.add.z);
  // ANY has no identity to return.
  if (p.random.percent(50) || (m.is_any() && a.count() == 0)) {
    const bool as_operator = draw_as_operator(p, m);
    const Output o = p.output(Shape::scalar(), m.add.z, {}, Program::kNoMask);
    return o.step(
        [=](auto d) {
          return as_operator ? EITHER(shape, GrB, reduce_BinaryOp_Scalar, o.c, o.rule.accumulator, m.add, a, d)
                             : EITHER(shape, GrB, reduce_Monoid_Scalar, o.c, o.rule.accumulator, m.handle, a, d);
        },
        [=] { return reduce_all(m, a.model()); });
  }
  Matrix before{p.algebra.castable(m.add.z), 1, 1};
  before.set({}, p.constant(p.algebra.value(before.type), 0).value);
  const Rule rule{.accumulator = p.random.percent(50) ? p.use(p.algebra.accumulator(m.add.z)) : Operator()};
  const auto after = std::make_shared<Matrix>(before);
  p.result(Kind::kScalar).operand->gather = [=] { return *after; };
  return {[=](auto d) {
            Value& value = after->cells.begin()->second;
            return EITHER_TYPED(shape, value.type, reduce, Untyped{value.bytes}, rule.accumulator, m.handle, a, d);
          },
          [=] {
            Matrix t = reduce_all(m, a.model());
            t.cells.try_emplace({}, m.identity);
            return std::vector{write_back(before, rule, t)};
          }};
}

}  // namespace model
