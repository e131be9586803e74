// The body of a Matrix Market file or an edge list: a line for each entry, which threads parse in pieces.
#pragma once

#include <vector>

#include "io/text/document.hpp"
#include "io/text/numbers.hpp"
#include "storage/matrix.hpp"

namespace weft::text {

// What a field of each line holds.
enum class Role : uint8_t { row, column, real, imaginary, ignored, empty };

struct Layout {
  char separator = kBlanks;
  std::vector<Role> roles;
  uint64_t first_index = 0;
  uint64_t rows = kMaxDimension, columns = kMaxDimension;
  NumberStyle style;

  bool has(Role role) const;
};

// Entries in the order of their lines, with indices from 0.
struct Entries {
  const Type* type = nullptr;
  int64_t count = 0;
  Buffer rows, columns;  // uint64_t
  Buffer values;         // null for a pattern
};

// The least k in [0, count) for which holds(k), or -1. In parallel, and each call is `weight` units of work.
int64_t find_first(int64_t count, FunctionRef<bool(int64_t)> holds, int64_t weight = 1);

class Table {
 public:
  Table(const Document& document, string_view body);

  const Document& document() const { return document_; }
  // Lines that are neither blank nor comments.
  int64_t lines() const { return starts_.back(); }
  string_view line(int64_t entry) const;

  // Reads every line, into arrays with room for `capacity` entries. A missing index is 0.
  Entries parse(const Layout& layout, const Type* type, int64_t capacity) const;
  // Values in one place are added, and the entries of a pattern are 1 however often they are listed.
  Matrix assemble(const Entries& entries, int64_t rows, int64_t columns) const;

 private:
  void require_exact_sums(const Entries& entries, const Matrix& matrix) const;

  const Document& document_;
  std::vector<string_view> pieces_;  // of whole lines
  std::vector<int64_t> starts_;      // each piece's first entry, and then the total
};

}  // namespace weft::text
