// Generators for the calls that pass entries in and out: build, extractTuples and single-entry edits.
#include <algorithm>

#include "model/operations.hpp"
#include "support/check.hpp"

namespace model {
namespace {

using Entries = std::vector<std::pair<Cell, Value>>;

Entries draw_entries(Program& p, Shape shape, Type type, bool repeats) {
  const Matrix source = p.contents(shape, type);
  Entries entries(source.cells.begin(), source.cells.end());
  for (size_t n = repeats ? p.random.below(2 * entries.size() + 1) : 0; n > 0; n--) {
    const Cell cell = p.random.one_of(entries).first;
    entries.emplace_back(cell, p.algebra.value(type));
  }
  if (p.random.percent(70)) p.random.shuffle(entries);
  if (!entries.empty() && p.mistake("index out of range"))
    entries[p.random.below(entries.size())].first.row = shape.rows;
  for (size_t k = 0; k < std::min<size_t>(entries.size(), 12); k++) {
    const auto& [cell, value] = entries[k];
    p.note("(" + std::to_string(cell.row) + "," + std::to_string(cell.column) + ")=" + to_string(value));
  }
  return entries;
}

// The k-th entries of three full vectors, as one matrix.
Matrix zip(const Matrix& i, const Matrix& j, const Matrix& x, Shape shape) {
  Matrix a{x.type, shape.rows, shape.columns};
  for (const auto& [k, value] : x.cells)
    a.set({i.cells.at(k).bits(), shape.is_vector() ? 0 : j.cells.at(k).bits()}, value);
  if (a.cells.size() != x.rows || i.rows != x.rows) throw std::runtime_error("the tuple vectors have the wrong length");
  return a;
}

struct Edit {
  enum { kSet, kRemove, kGet, kIsStored, kCount, kWait } action;
  Cell cell;
  Constant x;  // what to set, or the type to get
};

GrB_Info set_element(const Argument& a, bool vector, const Edit& e) {
  const uint64_t i = e.cell.row, j = e.cell.column;
  if (e.x.object.operand) {
    return vector ? GrB_Vector_setElement_Scalar(a, e.x.object, i) : GrB_Matrix_setElement_Scalar(a, e.x.object, i, j);
  }
  return vector ? TYPED(e.x.value.type, GrB, Vector_setElement, a, e.x.c_value(), i)
                : TYPED(e.x.value.type, GrB, Matrix_setElement, a, e.x.c_value(), i, j);
}

// Performs one edit. A query's answer, if it has one, goes to `answer`.
GrB_Info perform(const Argument& a, Shape shape, const Edit& e, std::optional<Value>& answer) {
  const bool vector = shape.is_vector();
  const uint64_t i = e.cell.row, j = e.cell.column;
  Value found{.type = e.action == Edit::kGet ? e.x.value.type : kUint64};
  const Untyped out{found.bytes};
  GrB_Info info = GrB_SUCCESS;
  switch (e.action) {
    case Edit::kSet: return set_element(a, vector, e);
    case Edit::kRemove: return vector ? GrB_Vector_removeElement(a, i) : GrB_Matrix_removeElement(a, i, j);
    case Edit::kWait: return EITHER(shape, GrB, wait, a, GrB_MATERIALIZE);
    case Edit::kCount: info = EITHER(shape, GrB, nvals, out, a); break;
    case Edit::kIsStored: info = vector ? GxB_Vector_isStoredElement(a, i) : GxB_Matrix_isStoredElement(a, i, j); break;
    case Edit::kGet:
      info = vector ? TYPED(found.type, GrB, Vector_extractElement, out, a, i)
                    : TYPED(found.type, GrB, Matrix_extractElement, out, a, i, j);
  }
  if (info == GrB_SUCCESS) answer = found;
  return info == GrB_NO_VALUE ? GrB_SUCCESS : info;
}

std::optional<Value> perform(Matrix& a, const Edit& e) {
  const Value* found = a.find(e.cell);
  if (e.action == Edit::kCount) return Value::integer(kUint64, a.cells.size());
  if (e.action == Edit::kGet && found) return found->cast(e.x.value.type);
  if (e.action == Edit::kIsStored && found) return Value::integer(kUint64, 0);
  if (e.action == Edit::kSet) a.set(e.cell, e.x.value);
  if (e.action == Edit::kRemove) a.cells.erase(e.cell);
  return std::nullopt;
}

// Keeps an answer of any type in the k-th row of a table of answers.
void record(Matrix& answers, uint64_t k, const std::optional<Value>& answer) {
  if (answer)
    answers.set(
        {k, 0},
        Value::from_bytes(
            kLarge,
            (is_floating(answer->type) ? Value::number(kFc64, answer->complex() + Complex(0, 0)) : *answer).bytes));
}

}  // namespace

Step draw_build(Program& p) {
  const Shape shape = p.shape();
  const bool vector = shape.is_vector(), iso = p.random.percent(20), as_vectors = p.random.percent(25);
  const Type type = p.algebra.type();
  Operator combine;
  if (!iso && p.random.percent(70)) {
    combine = p.random.percent(20) ? Operator{"IGNORE_DUP", GxB_IGNORE_DUP}
                                   : p.algebra.closed_binary(p.algebra.castable(type));
    p.note(combine.name);
  }
  const bool repeats = iso || combine.handle ? p.random.percent(70) : p.mistake("duplicates and no operator");
  const Entries entries = draw_entries(p, shape, type, repeats);
  const Tuples tuples(type, entries);
  const Constant scalar = iso ? p.constant(p.algebra.value(type), 100) : Constant();
  Argument i, j, x;
  if (as_vectors) {
    p.note("_Vector");
    std::vector<Value> values;
    for (const auto& entry : entries) values.push_back(entry.second);
    i = indices_as_vector(p, {tuples.rows.begin(), tuples.rows.end() - 1}, GxB_ROWINDEX_LIST);
    if (!vector) j = indices_as_vector(p, {tuples.columns.begin(), tuples.columns.end() - 1}, GxB_COLINDEX_LIST);
    if (!iso) x = values_as_vector(p, type, values);
  }
  const Type c_type = p.algebra.castable(type);
  const Argument c =
      p.target(p.given(shape.kind, p.mistake("output not empty") ? p.contents(shape, c_type)
                                                                 : Matrix{c_type, shape.rows, shape.columns}));
  const bool withheld = !as_vectors && !entries.empty() && p.mistake("NULL indices");
  return {[=](auto d) {
            const uint64_t *rows = withheld ? nullptr : tuples.rows.data(), *columns = tuples.columns.data(),
                           n = tuples.count();
            if (as_vectors && iso) {
              return vector ? GxB_Vector_build_Scalar_Vector(c, i, scalar.object, d)
                            : GxB_Matrix_build_Scalar_Vector(c, i, j, scalar.object, d);
            }
            if (as_vectors) {
              return vector ? GxB_Vector_build_Vector(c, i, x, combine, d)
                            : GxB_Matrix_build_Vector(c, i, j, x, combine, d);
            }
            if (iso) {
              return vector ? GxB_Vector_build_Scalar(c, rows, scalar.object, n)
                            : GxB_Matrix_build_Scalar(c, rows, columns, scalar.object, n);
            }
            return vector ? TYPED(type, GrB, Vector_build, c, rows, tuples.data(), n, combine)
                          : TYPED(type, GrB, Matrix_build, c, rows, columns, tuples.data(), n, combine);
          },
          [=] {
            Matrix t{combine ? combine.z : type, shape.rows, shape.columns};
            for (const auto& [cell, value] : entries) {
              const Value* earlier = combine ? t.find(cell) : nullptr;
              t.set(cell, iso ? scalar.value : earlier ? combine(*earlier, value) : value);
            }
            return std::vector{cast(t, c_type)};
          }};
}

Step draw_extract_tuples(Program& p) {
  const Shape shape = p.shape();
  const Argument a = p.input(shape, p.algebra.type());
  const Argument out = p.result(shape.kind);
  if (p.random.percent(30)) {
    p.note("_Vector");
    const auto lists = std::make_shared<std::array<test::Vector, 3>>();
    for (test::Vector& list : *lists) OK(GrB_Vector_new(list.out(), GrB_INT8, 2));
    out.operand->gather = [=, &p] {
      const auto list = [&](int k) { return read(reinterpret_cast<GrB_Matrix>((*lists)[k].get()), p.algebra); };
      return zip(list(0), list(1), list(2), shape);
    };
    return {[=](auto d) {
              const auto& [i, j, x] = *lists;
              return shape.is_vector() ? GxB_Vector_extractTuples_Vector(i, x, a, d)
                                       : GxB_Matrix_extractTuples_Vector(i, j, x, a, d);
            },
            [=] { return std::vector{a.model()}; }};
  }
  const auto tuples = std::make_shared<Tuples>(p.algebra.castable(a.type()), a.operand->model.cells.size());
  const uint64_t room =
      tuples->count() > 0 && p.mistake("too little room") ? tuples->count() - 1 : tuples->count() + p.random.below(2);
  p.note("as " + name_of(tuples->type));
  out.operand->gather = [=] { return tuples->to_matrix(shape.rows, shape.columns); };
  return {[=](auto) {
            uint64_t n = room, *rows = tuples->rows.data();
            const GrB_Info info = shape.is_vector()
                                      ? TYPED(tuples->type, GrB, Vector_extractTuples, rows, tuples->data(), &n, a)
                                      : TYPED(tuples->type, GrB, Matrix_extractTuples, rows, tuples->columns.data(),
                                              tuples->data(), &n, a);
            if (info == GrB_SUCCESS && n != tuples->count()) throw std::runtime_error("extractTuples miscounted");
            return info;
          },
          [=] { return std::vector{cast(a.model(), tuples->type)}; }};
}

Step draw_edits(Program& p) {
  const Shape shape = p.shape();
  if (shape.cells() == 0) throw TooLarge();
  const Argument a = p.target(p.input(shape, p.algebra.type()));
  std::vector<Edit> edits;
  const Value usual = a.count() > 0 ? a.operand->model.cells.begin()->second : p.algebra.value(a.type());
  const int percent_usual = p.random.one_of({0, 90, 100});  // so that an iso object stays so for a while
  for (int n = p.random.one_of({1, 4, 12, 60}); n > 0; n--) {
    Edit e{p.random.one_of({Edit::kSet, Edit::kSet, Edit::kSet, Edit::kRemove, Edit::kRemove, Edit::kGet, Edit::kGet,
                            Edit::kIsStored, Edit::kCount})};
    if (p.random.percent(2)) e.action = Edit::kWait;
    e.cell = !edits.empty() && p.random.percent(35) ? p.random.one_of(edits).cell
                                                    : Cell{p.index(shape.rows), p.index(shape.columns)};
    if (n == 1 && p.mistake("index out of range")) e.cell.row = shape.rows;
    p.note(std::string(1, "srginw"[e.action]) + "(" + std::to_string(e.cell.row) + "," + std::to_string(e.cell.column) +
           ")");
    e.x = {p.random.percent(percent_usual) ? usual : p.algebra.value(p.algebra.castable(a.type()))};
    if (e.action == Edit::kSet) e.x = p.constant(e.x.value, 10);
    edits.push_back(e);
  }
  const Argument answers = p.result(Kind::kVector);
  const Matrix none{kLarge, edits.size(), 1};
  const auto given = std::make_shared<Matrix>(none);
  answers.operand->gather = [=] { return *given; };
  // Each edit is a call of its own. If one fails, the model catches up with those before it, and a retry goes on there.
  struct Progress {
    size_t done = 0;
    Matrix answers;
  };
  const auto progress = std::make_shared<Progress>(Progress{.answers = none});
  const auto follow = [=](Matrix& model, Matrix& expected, size_t end) {
    for (size_t k = progress->done; k < end; k++) record(expected, k, perform(model, edits[k]));
  };
  return {[=](auto) {
            for (size_t k = progress->done; k < edits.size(); k++) {
              std::optional<Value> answer;
              const GrB_Info info = perform(a, shape, edits[k], answer);
              if (info == GrB_OUT_OF_MEMORY) {
                follow(a.operand->model, progress->answers, k);
                progress->done = k;
              }
              if (info != GrB_SUCCESS) return info;
              record(*given, k, answer);
            }
            return GrB_SUCCESS;
          },
          [=] {
            std::vector results = {a.model(), progress->answers};
            follow(results[0], results[1], edits.size());
            return results;
          }};
}

}  // namespace model
