// The first lines that have content, each split by whichever separator is being tried.
#pragma once

#include <map>

#include "io/text/guess/sample.hpp"

namespace weft::text {

class FirstLines {
 public:
  static constexpr size_t kMostTitles = 20, kSampled = 100;

  FirstLines(const Document& document, Syntax syntax);

  size_t size() const { return lines_.size(); }
  bool empty() const { return lines_.empty(); }
  // The table starts in one of so many.
  size_t searched() const { return std::min(size(), kMostTitles + 1); }
  string_view operator[](size_t k) const { return lines_[k]; }

  // Without any dictionary of attributes, and by the syntax that suits the line.
  const Row& row(size_t k, char separator) const;
  bool starts_with_two_numbers(size_t k, char separator) const;
  // The separator with which line k does, if any.
  std::optional<char> numbers_start_at(size_t k) const;
  // Whether a word of line k is also a field further down, other than in a repeat of that whole line.
  bool recurs(string_view word, size_t k, char separator) const;

 private:
  std::vector<string_view> lines_;
  mutable std::map<std::pair<size_t, char>, Row> rows_;
};

size_t count_numbers(const Row& fields);

}  // namespace weft::text
