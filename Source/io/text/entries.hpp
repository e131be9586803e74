// The entries of a table in the order of its lines, with indices from 0.
#pragma once

#include <memory>
#include <mutex>

#include "io/names.hpp"
#include "io/text/document.hpp"
#include "storage/matrix.hpp"

namespace weft::text {

// Names as the parser's threads find them, before they have numbers: each as one word, which says where its text is.
class Spellings {
 public:
  explicit Spellings(string_view document) : document_(document) {}

  // Of a name that stands in the document just as it is.
  uint64_t in_document(string_view name) const { return word(name.data() - document_.data(), name.size()); }
  // Of one that had to be respelled. Any thread may call this.
  uint64_t keep(string_view name) {
    const std::lock_guard lock(mutex_);
    respelled_.append(name);
    return word(document_.size() + respelled_.size() - name.size(), name.size());
  }
  string_view operator[](uint64_t spelling) const {
    const uint64_t offset = spelling / kLengths, length = spelling % kLengths;
    return {offset < document_.size() ? document_.data() + offset : respelled_.data() + (offset - document_.size()),
            length};
  }

 private:
  static constexpr uint64_t kLengths = io::Names::kLongest + 1;
  static uint64_t word(uint64_t offset, uint64_t length) { return offset * kLengths + length; }

  string_view document_;
  std::mutex mutex_;
  std::string respelled_;
};

struct Entries {
  const Type* type = nullptr;
  int64_t count = 0;
  int64_t listed = 0;                    // the first so many are lines, and the others follow from those
  Buffer rows, columns;                  // uint64_t
  Buffer values;                         // null for a pattern
  Buffer undirected;                     // a bool for each, if the lines say
  Buffer lines;                          // int64_t: where each was listed, if they have moved between processes
  std::shared_ptr<Spellings> spellings;  // while it is set, the rows and columns are its words
};

}  // namespace weft::text
