// The body of a text file: a line for each entry, which threads parse in pieces. It guesses nothing.
#pragma once

#include <vector>

#include "io/text/entries.hpp"
#include "io/text/layout.hpp"

namespace weft::text {

// The refusal of an index that is a whole number, but too long for one.
struct LongIndex : Error {
  explicit LongIndex(Error refusal) : Error(std::move(refusal)) {}
};

// The least k in [0, count) for which holds(k), or -1. In parallel, and each call is `weight` units of work.
int64_t find_first(int64_t count, FunctionRef<bool(int64_t)> holds, int64_t weight = 1);

class Table {
 public:
  // Of a share, it has this process's lines, and all processes must make it together.
  Table(const Document& document, string_view body, Syntax syntax = Syntax::numbers);

  const Document& document() const { return document_; }
  // Lines that are neither blank nor comments.
  int64_t lines() const { return starts_.back(); }
  string_view line(int64_t entry) const;
  Buffer line_numbers() const;  // int64_t
  // At the line that lists an entry.
  [[noreturn]] void refuse(const Entries& entries, int64_t entry, const std::string& cause) const;
  // The first of the other lines for which `holds`.
  std::optional<string_view> find_skipped(FunctionRef<bool(string_view)> holds) const;

  // Of the whole file, and not only of a share.
  int64_t all_lines() const { return all_lines_; }
  int64_t earlier_lines() const { return earlier_lines_; }  // those of the earlier processes
  string_view first_line() const { return first_line_; }

  // Reads every line, into arrays with room for `capacity` entries. A missing index is 0.
  Entries parse(const Layout& layout, const Type* type, int64_t capacity) const;
  // Likewise. A null type stands for bool without values, a 64-bit integer if one holds them all, and otherwise fp64.
  Entries parse_in_own_type(Layout layout, const Type* type, int64_t capacity) const;

 private:
  const Document& document_;
  Syntax syntax_;
  std::vector<string_view> pieces_;  // of whole lines
  std::vector<int64_t> starts_;      // each piece's first entry, and then the total
  std::vector<int64_t> skipped_;     // how many of each piece's lines are blank or comments
  int64_t all_lines_ = 0, earlier_lines_ = 0;
  string_view first_line_;
};

}  // namespace weft::text
