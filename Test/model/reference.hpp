// GraphBLAS by its definitions, one cell at a time. It shares no code with the library and has no storage forms.
// A matrix maps cells to values, so that dimensions of 2^60 need no special case. A vector is n-by-1.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "model/value.hpp"

namespace model {

struct Cell {
  uint64_t row = 0, column = 0;
  auto operator<=>(const Cell&) const = default;
};

struct Matrix {
  Type type = kBool;
  uint64_t rows = 0, columns = 0;
  std::map<Cell, Value> cells = {};
  std::multimap<Cell, Value> alternatives = {};  // other right answers, where the ANY monoid had a choice

  const Value* find(Cell cell) const;
  void set(Cell cell, const Value& value) { cells.insert_or_assign(cells.end(), cell, value.cast(type)); }
};

// Any operator, as z = f(x at a cell, y at a cell).
struct Operator {
  std::string name;
  void* handle = nullptr;
  Type z = kBool, x = kBool, y = kBool;
  std::function<Value(const Value&, const Value&, Cell, Cell)> function = {};

  Value operator()(const Value& a, const Value& b, Cell at_a = {}, Cell at_b = {}) const {
    return function(a.cast(x), b.cast(y), at_a, at_b);
  }
  bool is_builtin() const { return name[0] >= 'A' && name[0] <= 'Z'; }
  explicit operator bool() const { return function != nullptr; }
  template <class Opaque>
  operator Opaque*() const {  // NOLINT(google-explicit-constructor)
    return static_cast<Opaque*>(handle);
  }
};

struct Monoid {
  Operator add;
  Value identity;
  GrB_Monoid handle = nullptr;
  bool is_any() const { return add.name.starts_with("ANY"); }
};

struct Semiring {
  Monoid monoid;
  Operator multiply;
  GrB_Semiring handle = nullptr;
};

// An index list: the given indices or, if there are none, `count` terms of first, first + step, ...
struct List {
  std::vector<uint64_t> indices = {};
  uint64_t count = 0, first = 0;
  int64_t step = 1;

  static List all(uint64_t size) { return {.count = size}; }
  static List only(uint64_t index) { return {.count = 1, .first = index}; }
  uint64_t operator[](uint64_t k) const { return indices.empty() ? first + k * step : indices[k]; }
};

// How a result reaches its output.
struct Rule {
  std::optional<Matrix> mask = {};
  bool structural = false, complement = false, replace = false;
  Operator accumulator = {};
};

Matrix cast(const Matrix& a, Type type);
Matrix transpose(const Matrix& a);
Matrix multiply(const Semiring& semiring, const Matrix& a, const Matrix& b);
Matrix kronecker(const Operator& op, const Matrix& a, const Matrix& b);
Matrix intersect(const Operator& op, const Matrix& a, const Matrix& b);
// Where one side is absent, its fill stands in; without fills, the other side is copied.
Matrix unite(const Operator& op, const Matrix& a, const Matrix& b, const Value* a_fill = nullptr,
             const Value* b_fill = nullptr);
// The result has f(value, cell) wherever that returns a value.
Matrix map(Type type, const Matrix& a, const std::function<std::optional<Value>(const Value&, Cell)>& f);
// Moves each entry to f(cell), and drops those that land outside.
Matrix move(const Matrix& a, uint64_t rows, uint64_t columns, const std::function<Cell(Cell)>& f);
// Combines the entries of each row, or all entries into one cell.
Matrix reduce_rows(const Monoid& monoid, const Matrix& a);
Matrix reduce_all(const Monoid& monoid, const Matrix& a);
// Each row's values in order, and the columns that they came from.
std::vector<Matrix> sort_rows(const Operator& less, const Matrix& a);
Matrix extract(const Matrix& a, const List& rows, const List& columns);

Matrix write_back(const Matrix& c, const Rule& rule, const Matrix& t);  // C<M> += T
Matrix assign(const Matrix& c, const Rule& rule, const Matrix& a, const List& rows,
              const List& columns);  // C<M>(I,J) += A
Matrix subassign(const Matrix& c, const Rule& rule, const Matrix& a, const List& rows,
                 const List& columns);  // C(I,J)<M> += A

// Empty if `actual` is a right answer, else the first few differences.
std::string differences(const Matrix& expected, const Matrix& actual);
std::string heading(const Matrix& a);  // the type and shape
std::string to_string(const Matrix& a);

}  // namespace model
