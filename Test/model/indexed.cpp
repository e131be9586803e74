// Generators for the operations that take index lists: extract, assign and subassign.
#include <algorithm>
#include <set>

#include "model/operations.hpp"

namespace model {
namespace {

constexpr int kPercentRepeats = 15;  // of assignments, whose lists may name an index twice

// An index list, in the model and as the call spells it: an array and a count, or a vector.
struct Indices {
  List list;
  std::vector<uint64_t> array = {};
  uint64_t count = 0;
  bool all = false, withheld = false;
  Argument vector = {};

  const uint64_t* data() const { return withheld ? nullptr : all ? GrB_ALL : array.data(); }
};

struct ListOptions {
  bool as_vector = false;
  bool repeats = false;
};

List draw_explicit(Program& p, uint64_t size, bool repeats) {
  List list;
  std::set<uint64_t> seen;
  const uint64_t most = size <= 5'000 ? size + size / 2 : p.random.one_of({12, 12, 400});
  for (uint64_t n = p.random.below(most + 1); n > 0; n--) {
    const uint64_t index = p.random.percent(80) ? p.index(size) : p.random.below(size);
    if (seen.insert(index).second || repeats) list.indices.push_back(index);
  }
  if (size <= 5'000 && !repeats && p.random.percent(15)) {
    list.indices.clear();
    for (uint64_t index = 0; index < size; index++) list.indices.push_back(index);
    p.random.shuffle(list.indices);
  }
  if (repeats && seen.size() < list.indices.size()) p.note("repeating");
  if (p.random.percent(30)) std::sort(list.indices.begin(), list.indices.end());
  if (!list.indices.empty() && p.mistake("index out of range"))
    list.indices[p.random.below(list.indices.size())] = size;
  list.count = list.indices.size();
  return list;
}

Indices draw_indices(Program& p, uint64_t size, int field, ListOptions options) {
  if (size == 0 || p.random.percent(35)) {
    p.note("all");
    return {.list = List::all(size), .count = size, .all = true};
  }
  Indices made;
  if (p.random.percent(55)) {
    made.list = draw_explicit(p, size, options.repeats);
    made.array = made.list.indices;
    made.count = made.list.count;
    made.array.push_back(0);  // so that an empty list is not NULL
    p.note("list");
    for (uint64_t k = 0; k < std::min<uint64_t>(made.count, 20); k++) p.note(std::to_string(made.array[k]));
    if (options.as_vector) made.vector = indices_as_vector(p, made.list.indices, field);
  } else {
    uint64_t first = p.index(size), last = p.random.percent(30) ? size - 1 : p.index(size);
    const int64_t step = p.random.one_of({1, 1, 1, 2, 3, 7, -1, -1, -2, -5});
    if ((first > last) == (step > 0) && p.random.percent(90)) std::swap(first, last);
    const auto span = static_cast<int64_t>(last - first);
    made.list = {.count = span != 0 && (span < 0) != (step < 0) ? 0 : static_cast<uint64_t>(span / step + 1),
                 .first = first,
                 .step = step};
    made.array = {first, last, static_cast<uint64_t>(std::abs(step))};
    made.count = step < 0 ? GxB_BACKWARDS : step == 1 && p.random.percent(80) ? GxB_RANGE : GxB_STRIDE;
    if (made.count == GxB_RANGE) made.array = std::vector{first, last};
    p.note(std::to_string(first) + ":" + std::to_string(step) + ":" + std::to_string(last));
    if (options.as_vector) {
      p.describe(field, GxB_IS_STRIDE, "stride");
      made.vector = values_as_vector(
          p, kInt64, {Value::integer(kInt64, first), Value::integer(kInt64, last), Value::integer(kInt64, step)});
    }
  }
  made.withheld = !options.as_vector && made.count > 0 && p.mistake("NULL list");
  return made;
}

// The region C(I,J) of a matrix, or w(I) of a vector.
struct Region {
  Shape whole;
  bool as_vector;
  Indices i, j;

  Shape part() const { return {i.list.count, j.list.count, whole.kind}; }
};

Region draw_region(Program& p, Shape whole, bool repeats) {
  const ListOptions options{p.random.percent(25), repeats};
  if (options.as_vector) p.note("_Vector");
  return {whole, options.as_vector, draw_indices(p, whole.rows, GxB_ROWINDEX_LIST, options),
          whole.is_vector() ? Indices{List::all(1)} : draw_indices(p, whole.columns, GxB_COLINDEX_LIST, options)};
}

// Calls stem (with arrays) or stem_Vector on a region, as a vector or a matrix function.
#define ON_REGION(r, prefix, stem, d, ...)                                                                         \
  ((r).whole.is_vector() ? ((r).as_vector ? GxB_Vector_##stem##_Vector(__VA_ARGS__, (r).i.vector, d)               \
                                          : prefix##_Vector_##stem(__VA_ARGS__, (r).i.data(), (r).i.count, d))     \
                         : ((r).as_vector ? GxB_Matrix_##stem##_Vector(__VA_ARGS__, (r).i.vector, (r).j.vector, d) \
                                          : prefix##_Matrix_##stem(__VA_ARGS__, (r).i.data(), (r).i.count,         \
                                                                   (r).j.data(), (r).j.count, d)))

#define TYPED_ON_REGION(r, type, prefix, stem, d, ...)                                 \
  ((r).whole.is_vector()                                                               \
       ? TYPED(type, prefix, Vector_##stem, __VA_ARGS__, (r).i.data(), (r).i.count, d) \
       : TYPED(type, prefix, Matrix_##stem, __VA_ARGS__, (r).i.data(), (r).i.count, (r).j.data(), (r).j.count, d))

bool draw_subassign(Program& p) {
  const bool sub = p.random.percent(50);
  if (sub) p.note("subassign");
  return sub;
}

uint64_t draw_line(Program& p, uint64_t size) {
  if (size == 0) throw TooLarge();
  const uint64_t line = p.mistake("line out of range") ? size : p.index(size);
  p.note("line " + std::to_string(line));
  return line;
}

// The scalar at every cell of the region or, in a large one, at those that the mask could allow.
Matrix spread(const Value& value, const Region& r, const Rule& rule, bool sub) {
  if (rule.mask && !rule.complement) {
    return map(value.type, sub ? *rule.mask : extract(*rule.mask, r.i.list, r.j.list),
               [&](auto&, Cell) { return value; });
  }
  Matrix a{value.type, r.part().rows, r.part().columns};
  for (uint64_t k = 0; k < a.rows * a.columns; k++) a.set({k / a.columns, k % a.columns}, value);
  return a;
}

}  // namespace

Argument values_as_vector(Program& p, Type type, const std::vector<Value>& values) {
  const uint64_t gap = p.random.one_of({1, 1, 1, 3});
  Matrix vector{type, gap * values.size(), 1};
  for (uint64_t k = 0; k < values.size(); k++) vector.set({gap * k, 0}, values[k]);
  return p.given(Kind::kVector, vector);
}

Argument indices_as_vector(Program& p, const std::vector<uint64_t>& indices, int field) {
  const uint64_t end = indices.empty() ? 0 : *std::max_element(indices.begin(), indices.end()) + 1;
  const bool ascending = std::adjacent_find(indices.begin(), indices.end(), std::greater_equal()) == indices.end();
  if (ascending && end <= GxB_INDEX_MAX && p.random.percent(60)) {
    p.describe(field, GxB_USE_INDICES, "use-indices");
    Matrix pattern{kFp32, end, 1};
    for (const uint64_t index : indices) pattern.set({index, 0}, p.algebra.value(kFp32));
    return p.given(Kind::kVector, pattern);
  }
  std::vector<Value> values;
  for (const uint64_t index : indices) values.push_back(Value::integer(kUint64, index));
  const Type type = end > INT16_MAX ? p.random.one_of({kInt64, kUint64})
                                    : p.random.one_of({kInt64, kUint64, kInt32, kUint32, kInt16, kFp64});
  return values_as_vector(p, type, values);
}

Step draw_extract(Program& p) {
  const Region r = draw_region(p, p.shape(), true);
  const Argument a = p.input(r.whole, p.algebra.type(), GrB_INP0);
  const Output o = p.output(r.part(), a.type());
  return o.step([=](auto d) { return ON_REGION(r, GrB, extract, d, o.c, o.mask, o.rule.accumulator, a); },
                [=] { return extract(a.model(), r.i.list, r.j.list); });
}

Step draw_extract_column(Program& p) {
  const Shape shape = p.matrix_shape();
  const uint64_t j = draw_line(p, shape.columns);
  const Region r = draw_region(p, Shape::vector(shape.rows), true);
  const Argument a = p.input(shape, p.algebra.type(), GrB_INP0);
  const Output o = p.output(r.part(), a.type());
  return o.step(
      [=](auto d) {
        return r.as_vector ? GxB_Col_extract_Vector(o.c, o.mask, o.rule.accumulator, a, r.i.vector, j, d)
                           : GrB_Col_extract(o.c, o.mask, o.rule.accumulator, a, r.i.data(), r.i.count, j, d);
      },
      [=] { return extract(a.model(), r.i.list, List::only(j)); });
}

Step draw_assign(Program& p) {
  const bool sub = draw_subassign(p);
  const Region r = draw_region(p, p.shape(), p.random.percent(kPercentRepeats));
  const Argument a = p.input(r.part(), p.algebra.type(), GrB_INP0);
  const Output o = p.output(r.whole, a.type(), sub ? r.part() : r.whole, Program::kAnyMask);
  return {[=](auto d) {
            return sub ? ON_REGION(r, GxB, subassign, d, o.c, o.mask, o.rule.accumulator, a)
                       : ON_REGION(r, GrB, assign, d, o.c, o.mask, o.rule.accumulator, a);
          },
          [=] { return std::vector{(sub ? subassign : assign)(o.c.model(), o.rule, a.model(), r.i.list, r.j.list)}; }};
}

Step draw_assign_scalar(Program& p) {
  const bool sub = draw_subassign(p);

  const Region r = draw_region(p, p.shape(), p.random.percent(kPercentRepeats));
  const Value value = p.algebra.value(p.algebra.type());
  const bool empty = p.random.percent(15);
  const Constant x =
      empty ? Constant{value, p.given(Kind::kScalar, {value.type, 1, 1})} : p.constant(value, r.as_vector ? 100 : 40);
  const bool large =
      std::max({r.part().cells(), static_cast<double>(r.part().rows), static_cast<double>(r.part().columns)}) > 40'000;
  const Output o = p.output(r.whole, value.type, sub ? r.part() : r.whole,
                            large && !empty ? Program::kPlainMask : Program::kAnyMask);
  return {[=](auto d) {
            const Operator& accumulator = o.rule.accumulator;
            if (x.object.operand) {
              return sub ? ON_REGION(r, GxB, subassign_Scalar, d, o.c, o.mask, accumulator, x.object)
                         : ON_REGION(r, GrB, assign_Scalar, d, o.c, o.mask, accumulator, x.object);
            }
            return sub ? TYPED_ON_REGION(r, value.type, GxB, subassign, d, o.c, o.mask, accumulator, x.c_value())
                       : TYPED_ON_REGION(r, value.type, GrB, assign, d, o.c, o.mask, accumulator, x.c_value());
          },
          [=] {
            const Matrix a = empty ? Matrix{value.type} : spread(value, r, o.rule, sub);
            return std::vector{(sub ? subassign : assign)(o.c.model(), o.rule, a, r.i.list, r.j.list)};
          }};
}

// Row and column assignment: the mask and replace act on that line alone.
Step draw_assign_line(Program& p) {
  const bool sub = draw_subassign(p), row = p.random.percent(50);
  const Shape shape = p.matrix_shape();
  const ListOptions options{p.random.percent(25), p.random.percent(kPercentRepeats)};
  p.note(std::string(row ? "row" : "column") + (options.as_vector ? " _Vector" : ""));
  const uint64_t length = row ? shape.columns : shape.rows, line = draw_line(p, row ? shape.rows : shape.columns);
  const Indices i = draw_indices(p, length, row ? GxB_COLINDEX_LIST : GxB_ROWINDEX_LIST, options);
  const Argument u = p.input(Shape::vector(i.list.count), p.algebra.type());
  const Output o = p.output(shape, u.type(), Shape::vector(sub ? i.list.count : length), Program::kAnyMask);
  return {
      [=](auto d) {
        const Operator& f = o.rule.accumulator;
        if (options.as_vector) {
          return row ? (sub ? GxB_Row_subassign_Vector : GxB_Row_assign_Vector)(o.c, o.mask, f, u, line, i.vector, d)
                     : (sub ? GxB_Col_subassign_Vector : GxB_Col_assign_Vector)(o.c, o.mask, f, u, i.vector, line, d);
        }
        return row ? (sub ? GxB_Row_subassign : GrB_Row_assign)(o.c, o.mask, f, u, line, i.data(), i.count, d)
                   : (sub ? GxB_Col_subassign : GrB_Col_assign)(o.c, o.mask, f, u, i.data(), i.count, line, d);
      },
      [=] {
        const Matrix c = row ? transpose(o.c.model()) : o.c.model();
        const List all = List::all(length), only = List::only(line);
        const Matrix column =
            (sub ? subassign : assign)(extract(c, all, only), o.rule, u.model(), i.list, List::all(1));
        const Matrix result = assign(c, {}, column, all, only);
        return std::vector{row ? transpose(result) : result};
      }};
}

}  // namespace model
