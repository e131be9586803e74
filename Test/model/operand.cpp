#include "model/operand.hpp"

#include <algorithm>

#include "support/check.hpp"

namespace model {
namespace {

constexpr double kMostDenseCells = 400'000;
constexpr uint64_t kMostOffsets = 1 << 20;

using Entries = std::vector<std::pair<Cell, Value>>;

void create(Operand& operand, GrB_Type type) {
  GrB_Matrix* handle = operand.handle.out();
  switch (operand.kind) {
    case Kind::kMatrix: return OK(GrB_Matrix_new(handle, type, operand.model.rows, operand.model.columns));
    case Kind::kVector: return OK(GrB_Vector_new(reinterpret_cast<GrB_Vector*>(handle), type, operand.model.rows));
    case Kind::kScalar: return OK(GrB_Scalar_new(reinterpret_cast<GrB_Scalar*>(handle), type));
  }
}

void set(Operand& operand, int field, int32_t value) {
  GrB_Matrix a = operand.handle;
  OK(operand.kind == Kind::kMatrix ? GrB_Matrix_set_INT32(a, value, field)
                                   : GrB_Vector_set_INT32(reinterpret_cast<GrB_Vector>(a), value, field));
}

void set_element(GrB_Matrix a, Cell cell, const Value& value) {
  OK(TYPED(value.type, GrB, Matrix_setElement, a, Untyped{value.bytes}, cell.row, cell.column));
}

// Returns the length of the major dimension.
uint64_t choose_layout(Operand& operand, Random& random) {
  uint64_t major = 1;
  if (operand.kind == Kind::kMatrix) {
    const bool by_column = random.percent(40);
    set(operand, GrB_STORAGE_ORIENTATION_HINT, by_column ? GrB_COLMAJOR : GrB_ROWMAJOR);
    operand.storage += by_column ? " by-column" : " by-row";
    major = by_column ? operand.model.columns : operand.model.rows;
  }
  if (random.percent(30)) {
    const bool all = random.percent(60);
    for (const auto& [field, name] : {std::pair<int, const char*>{GxB_OFFSET_INTEGER_HINT, " offsets64"},
                                      {GxB_ROWINDEX_INTEGER_HINT, " rows64"},
                                      {GxB_COLINDEX_INTEGER_HINT, " columns64"}}) {
      if (!all && random.percent(50)) continue;
      set(operand, field, 64);
      operand.storage += name;
    }
  }
  return major;
}

void choose_form(Operand& operand, uint64_t major, Random& random) {
  const Matrix& model = operand.model;
  const double cells = static_cast<double>(model.rows) * static_cast<double>(model.columns);
  int form = random.one_of<int>({GxB_AUTO_SPARSITY, GxB_HYPERSPARSE, GxB_SPARSE, GxB_SPARSE, GxB_BITMAP});
  if (cells == static_cast<double>(model.cells.size()) && random.percent(50)) form = GxB_FULL;
  if (form == GxB_SPARSE ? major > kMostOffsets
                         : form != GxB_HYPERSPARSE && (cells > kMostDenseCells || major > kMostOffsets))
    return;
  set(operand, GxB_SPARSITY_CONTROL, form);
  operand.storage += " control=" + std::to_string(form);
}

// An iso object if the values are all equal; `entries` need not be in order.
void build(GrB_Matrix a, Type type, const Entries& entries) {
  const Tuples tuples(type, entries);
  OK(TYPED(type, GrB, Matrix_build, a, tuples.rows.data(), tuples.columns.data(), tuples.data(), tuples.count(),
           nullptr));
}

}  // namespace

Tuples::Tuples(Type value_type, const Entries& entries) : Tuples(value_type, entries.size()) {
  for (size_t k = 0; const auto& [cell, value] : entries) {
    rows[k] = cell.row;
    columns[k] = cell.column;
    std::memcpy(&values[k++ * size_of(type)], value.bytes, size_of(type));
  }
}

Matrix Tuples::to_matrix(uint64_t row_count, uint64_t column_count) const {
  Matrix a{type, row_count, column_count};
  for (uint64_t k = 0; k < count(); k++) a.set({rows[k], columns[k]}, value(k));
  if (a.cells.size() != count()) throw std::runtime_error("a result holds one cell twice");
  return a;
}

std::shared_ptr<Operand> materialize(Kind kind, Matrix contents, Random& random, Algebra& algebra) {
  const auto operand = std::make_shared<Operand>(Operand{kind, std::move(contents)});
  const Matrix& model = operand->model;
  create(*operand, algebra.handle(model.type));
  GrB_Matrix a = operand->handle;
  if (kind == Kind::kScalar) {
    for (const auto& [cell, value] : model.cells) set_element(a, cell, value);
    return operand;
  }

  // To leave edits pending, build something that differs from the model, and then correct it entry by entry.
  const int withheld = random.percent(25) ? random.one_of({5, 30, 100}) : 0;
  Entries built, to_set;
  std::vector<Cell> to_remove;
  for (const auto& entry : model.cells) {
    const bool late = to_set.size() < 200 && random.percent(withheld);
    (late ? to_set : built).push_back(entry);
    if (late && withheld < 100 && random.percent(30)) built.emplace_back(entry.first, model.cells.begin()->second);
    const Cell next = {entry.first.row + 1, entry.first.column};
    if (late && next.row < model.rows && !model.find(next)) {
      built.emplace_back(next, entry.second);
      to_remove.push_back(next);
    }
  }
  const uint64_t major = choose_layout(*operand, random);
  if (!built.empty()) build(a, model.type, built);
  choose_form(*operand, major, random);
  if (random.percent(30)) {
    set(*operand, GxB_ISO, false);
    operand->storage += " not-iso";
  }
  random.shuffle(to_set);
  for (const auto& [cell, value] : to_set) set_element(a, cell, value);
  for (const Cell cell : to_remove) OK(GrB_Matrix_removeElement(a, cell.row, cell.column));
  if (!to_set.empty()) operand->storage += " pending";
  return operand;
}

Matrix read(GrB_Matrix a, Algebra& algebra, Reading reading) {
  test::Matrix copy;
  if (reading == Reading::kFromCopy) {
    OK(GrB_Matrix_dup(copy.out(), a));
    a = copy;
  }
  GrB_Type handle = nullptr;
  uint64_t rows = 0, columns = 0, count = 0;
  OK(GxB_Matrix_type(&handle, a));
  OK(GrB_Matrix_nrows(&rows, a));
  OK(GrB_Matrix_ncols(&columns, a));
  OK(GrB_Matrix_nvals(&count, a));
  Tuples tuples(algebra.type_of(handle), count);
  OK(TYPED(tuples.type, GrB, Matrix_extractTuples, tuples.rows.data(), tuples.columns.data(), tuples.data(), &count,
           a));
  if (count != tuples.count()) throw std::runtime_error("nvals and extractTuples disagree");
  return tuples.to_matrix(rows, columns);
}

}  // namespace model
