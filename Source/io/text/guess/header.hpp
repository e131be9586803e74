// The ways to tell that a line is a header.
#pragma once

#include "io/text/guess/first_lines.hpp"

namespace weft::text {

// Of line k, when split by the separator.
struct HeaderTests {
  const FirstLines& lines;
  const io::ReadOptions& options;
  const Declarations& declared;

  // It names the source and the target, or the columns that the user asked for.
  bool is_known(size_t k, char separator) const;
  // pandas numbers the columns of a frame that has no headings, and leaves that of its index empty.
  bool is_of_pandas(size_t k, char separator) const;
  // R's write.table has no heading for its row names, and quotes the others or calls them V1, V2 and so on.
  bool is_of_r(size_t k, char separator) const;
  // Above names, it has a known heading or text over a column of numbers.
  bool is_likely(size_t k, char separator) const;

  // Some programs write the header as a comment. Above numbers it must agree with their order, unless the user asks
  // for its headings. Above names, what has no blank after its mark may also be the first edge.
  void consult_comment(const Document& document, Sample& sample) const;

 private:
  bool has_wanted_headings(const Row& headings, size_t width) const;
  bool may_be_named_edge(size_t k, char separator) const;
};

}  // namespace weft::text
