// Keeping the best few entries of a row.
#pragma once

#include <optional>

#include "storage/matrix.hpp"

namespace weft {

// Which entries a row keeps: the k largest, or smallest, of those that reach the threshold. Of equal ones, those in the
// earlier columns are kept. A NaN never is.
struct Ranking {
  int64_t k = 0;
  bool smallest = false;
  std::optional<double> threshold;
};

// One row's entries in any order. Choosing among them overwrites both arrays.
struct Candidates {
  uint32_t* columns;
  void* values;
  int64_t count;
};

// For one thread, and one of the built-in types that are not complex.
class BestOfRow {
 public:
  BestOfRow(const Type* type, const Ranking& ranking) : type_(type), ranking_(ranking) {}

  // Moves the entries that are kept to the front, by ascending column, and returns how many they are.
  int64_t keep(Candidates row);

 private:
  template <class T>
  int64_t keep_largest(uint32_t* columns, T* values, int64_t count, T bar);

  const Type* type_;
  Ranking ranking_;
  Buffer room_;
};

}  // namespace weft
