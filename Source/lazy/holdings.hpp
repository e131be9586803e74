// What waiting results cost in memory, beyond what running their calls at once would have.
//
// An array that only they hold is an orphan: the user has freed or overwritten its object. Against those stand the
// results, which have yet to take any memory.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "storage/matrix.hpp"

namespace weft::lazy {

class Holdings {
 public:
  // Whether this is the first time that it has been asked about a result.
  bool is_new(const void* result) { return results_.insert(result).second; }
  // One reference that a result has. Each is to be added once. The array is then watched for becoming an orphan.
  void add(const Buffer& array);
  void add(const Matrix& matrix);
  void add_result(int64_t bytes) { result_bytes_ = saturating_sum(result_bytes_, bytes); }

  // The orphans' bytes, less the results'.
  int64_t excess() const;
  // The identity of the largest orphan.
  const void* largest_orphan() const;

 private:
  struct Array {
    int64_t bytes = 0;
    int references = 0;  // that have been added
    bool is_orphan = false;
  };

  std::unordered_set<const void*> results_;
  std::unordered_map<const void*, Array> arrays_;  // by identity
  int64_t result_bytes_ = 0;
};

}  // namespace weft::lazy
