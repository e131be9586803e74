#include "model/reference.hpp"

#include <algorithm>

namespace model {
namespace {

// The entries of one row, as a range.
struct Row {
  std::map<Cell, Value>::const_iterator first, last;
  Row(const Matrix& a, uint64_t row) : first(a.cells.lower_bound({row, 0})), last(a.cells.lower_bound({row + 1, 0})) {}
  auto begin() const { return first; }
  auto end() const { return last; }
};

void add_term(const Monoid& monoid, Matrix& sums, Cell cell, const Value& term) {
  const auto [sum, is_first] = sums.cells.try_emplace(cell, term);
  if (is_first) return;
  if (monoid.is_any()) {
    sums.alternatives.emplace(cell, term);
  } else {
    sum->second = monoid.add(sum->second, term);
  }
}

// Finds where an index occurs in a list.
class Positions {
 public:
  explicit Positions(const List& list) : list_(list) {
    for (uint64_t k = 0; k < list.indices.size(); k++) given_[list.indices[k]].push_back(k);
  }

  std::vector<uint64_t> of(uint64_t index) const {
    if (const auto found = given_.find(index); found != given_.end()) return found->second;
    const auto distance = static_cast<int64_t>(index - list_.first);
    const auto k = static_cast<uint64_t>(distance / list_.step);
    if (given_.empty() && distance % list_.step == 0 && k < list_.count) return {k};
    return {};
  }

 private:
  const List& list_;
  std::map<uint64_t, std::vector<uint64_t>> given_;
};

// C with C(I,J) replaced by `part`. Where a list repeats an index, its last place counts.
Matrix embed(Matrix c, const Matrix& part, const List& rows, const List& columns) {
  const Positions in_rows(rows), in_columns(columns);
  std::erase_if(c.cells, [&](const auto& entry) {
    return !in_rows.of(entry.first.row).empty() && !in_columns.of(entry.first.column).empty();
  });
  for (const auto& [at, value] : part.cells) {
    const Cell cell{rows[at.row], columns[at.column]};
    if (at == Cell{in_rows.of(cell.row).back(), in_columns.of(cell.column).back()}) c.set(cell, value);
  }
  return c;
}

Matrix accumulate(const Matrix& c, const Operator& accumulator, const Matrix& t) {
  Matrix z{c.type, c.rows, c.columns};
  if (accumulator) z.cells = c.cells;
  const auto combined = [&](Cell cell, const Value& value) {
    const Value* old = accumulator ? c.find(cell) : nullptr;
    return (old ? accumulator(*old, value) : value).cast(c.type);
  };
  for (const auto& [cell, value] : t.cells) z.set(cell, combined(cell, value));
  for (const auto& [cell, value] : t.alternatives) z.alternatives.emplace(cell, combined(cell, value));
  return z;
}

Matrix apply_mask(const Matrix& c, const Rule& rule, Matrix z) {
  const auto forbidden = [&](const auto& entry) {
    const Value* m = rule.mask ? rule.mask->find(entry.first) : nullptr;
    const bool marked = !rule.mask || (m && (rule.structural || m->truth()));
    return marked == rule.complement;
  };
  std::erase_if(z.cells, forbidden);
  std::erase_if(z.alternatives, forbidden);
  for (const auto& entry : c.cells) {
    if (!rule.replace && forbidden(entry)) z.cells.insert(entry);
  }
  return z;
}

std::string to_string(Cell cell) { return "(" + std::to_string(cell.row) + "," + std::to_string(cell.column) + ")"; }

}  // namespace

const Value* Matrix::find(Cell cell) const {
  const auto found = cells.find(cell);
  return found == cells.end() ? nullptr : &found->second;
}

Matrix map(Type type, const Matrix& a, const std::function<std::optional<Value>(const Value&, Cell)>& f) {
  Matrix t{type, a.rows, a.columns};
  for (const auto& [cell, value] : a.cells) {
    if (const std::optional<Value> result = f(value, cell)) t.set(cell, *result);
  }
  return t;
}

Matrix move(const Matrix& a, uint64_t rows, uint64_t columns, const std::function<Cell(Cell)>& f) {
  Matrix t{a.type, rows, columns};
  for (const auto& [cell, value] : a.cells) {
    if (const Cell to = f(cell); to.row < rows && to.column < columns) t.set(to, value);
  }
  for (const auto& [cell, value] : a.alternatives) t.alternatives.emplace(f(cell), value);
  return t;
}

Matrix cast(const Matrix& a, Type type) {
  return map(type, a, [](const Value& value, Cell) { return value; });
}

Matrix transpose(const Matrix& a) {
  return move(a, a.columns, a.rows, [](Cell cell) { return Cell{cell.column, cell.row}; });
}

Matrix multiply(const Semiring& semiring, const Matrix& a, const Matrix& b) {
  Matrix t{semiring.multiply.z, a.rows, b.columns};
  for (const auto& [ik, x] : a.cells) {
    for (const auto& [kj, y] : Row(b, ik.column)) {
      add_term(semiring.monoid, t, {ik.row, kj.column}, semiring.multiply(x, y, ik, kj));
    }
  }
  return t;
}

Matrix kronecker(const Operator& op, const Matrix& a, const Matrix& b) {
  Matrix t{op.z, a.rows * b.rows, a.columns * b.columns};
  for (const auto& [p, x] : a.cells) {
    for (const auto& [q, y] : b.cells) t.set({p.row * b.rows + q.row, p.column * b.columns + q.column}, op(x, y, p, q));
  }
  return t;
}

Matrix intersect(const Operator& op, const Matrix& a, const Matrix& b) {
  return map(op.z, a, [&](const Value& x, Cell cell) {
    const Value* y = b.find(cell);
    return y ? std::optional(op(x, *y, cell, cell)) : std::nullopt;
  });
}

Matrix unite(const Operator& op, const Matrix& a, const Matrix& b, const Value* a_fill, const Value* b_fill) {
  Matrix t = intersect(op, a, b);
  for (const auto& [cell, x] : a.cells) {
    if (!b.find(cell)) t.set(cell, b_fill ? op(x, *b_fill, cell, cell) : x);
  }
  for (const auto& [cell, y] : b.cells) {
    if (!a.find(cell)) t.set(cell, a_fill ? op(*a_fill, y, cell, cell) : y);
  }
  return t;
}

Matrix reduce_rows(const Monoid& monoid, const Matrix& a) {
  Matrix t{monoid.add.z, a.rows, 1};
  for (const auto& [cell, value] : a.cells) add_term(monoid, t, {cell.row, 0}, value.cast(t.type));
  return t;
}

Matrix reduce_all(const Monoid& monoid, const Matrix& a) {
  Matrix t{monoid.add.z, 1, 1};
  for (const auto& [cell, value] : a.cells) add_term(monoid, t, {0, 0}, value.cast(t.type));
  return t;
}

std::vector<Matrix> sort_rows(const Operator& less, const Matrix& a) {
  Matrix sorted{a.type, a.rows, a.columns}, origins{kInt64, a.rows, a.columns};
  for (auto next = a.cells.begin(); next != a.cells.end();) {
    const Row row(a, next->first.row);
    std::vector<std::pair<Cell, Value>> entries(row.begin(), row.end());
    std::stable_sort(entries.begin(), entries.end(),
                     [&](const auto& x, const auto& y) { return less(x.second, y.second).truth(); });
    for (uint64_t k = 0; const auto& [cell, value] : entries) {
      sorted.set({cell.row, k}, value);
      origins.set({cell.row, k++}, Value::integer(kInt64, cell.column));
    }
    next = row.end();
  }
  return {sorted, origins};
}

Matrix extract(const Matrix& a, const List& rows, const List& columns) {
  Matrix t{a.type, rows.count, columns.count};
  const Positions in_rows(rows), in_columns(columns);
  for (const auto& [cell, value] : a.cells) {
    for (const uint64_t i : in_rows.of(cell.row)) {
      for (const uint64_t j : in_columns.of(cell.column)) t.set({i, j}, value);
    }
  }
  return t;
}

Matrix write_back(const Matrix& c, const Rule& rule, const Matrix& t) {
  return apply_mask(c, rule, accumulate(c, rule.accumulator, t));
}

Matrix assign(const Matrix& c, const Rule& rule, const Matrix& a, const List& rows, const List& columns) {
  return apply_mask(c, rule, embed(c, accumulate(extract(c, rows, columns), rule.accumulator, a), rows, columns));
}

Matrix subassign(const Matrix& c, const Rule& rule, const Matrix& a, const List& rows, const List& columns) {
  return embed(c, write_back(extract(c, rows, columns), rule, a), rows, columns);
}

std::string heading(const Matrix& a) {
  return name_of(a.type) + " " + std::to_string(a.rows) + "x" + std::to_string(a.columns);
}

std::string differences(const Matrix& expected, const Matrix& actual) {
  if (heading(expected) != heading(actual)) return " is " + heading(actual) + ", expected " + heading(expected);
  if (expected.cells == actual.cells) return "";
  constexpr int kShown = 6;
  std::string text;
  int count = 0;
  const auto report = [&](Cell cell, const Value* got, const Value* wanted) {
    if (count++ >= kShown) return;
    text += " " + to_string(cell) + " is " + (got ? to_string(*got) : "absent") + ", expected " +
            (wanted ? to_string(*wanted) : "absent") + ";";
  };
  for (const auto& [cell, wanted] : expected.cells) {
    const Value* got = actual.find(cell);
    if (got && *got == wanted) continue;
    const auto [first, last] = expected.alternatives.equal_range(cell);
    if (!got || std::none_of(first, last, [&](const auto& other) { return other.second == *got; })) {
      report(cell, got, &wanted);
    }
  }
  for (const auto& [cell, got] : actual.cells) {
    if (!expected.find(cell)) report(cell, &got, nullptr);
  }
  return count > kShown ? text + " " + std::to_string(count) + " cells in all" : text;
}

std::string to_string(const Matrix& a) {
  constexpr size_t kShown = 40;
  std::string text = heading(a) + " with " + std::to_string(a.cells.size()) + " entries";
  if (a.cells.size() > kShown) return text;
  for (const auto& [cell, value] : a.cells) text += " " + to_string(cell) + "=" + to_string(value);
  return text;
}

}  // namespace model
