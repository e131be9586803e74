#include "lazy/holdings.hpp"

#include <algorithm>

namespace weft::lazy {

bool Holdings::is_new(const void* result) {
  if (std::find(results_.begin(), results_.end(), result) != results_.end()) return false;
  results_.push_back(result);
  return true;
}

void Holdings::add(const Buffer& array) {
  if (array.references() == 0) return;
  const auto known = std::find_if(arrays_.begin(), arrays_.end(),
                                  [&](const Array& other) { return other.identity == array.identity(); });
  if (known != arrays_.end()) {
    known->other_references--;
  } else {
    arrays_.push_back({.identity = array.identity(),
                       .bytes = static_cast<int64_t>(array.bytes()),
                       .other_references = array.references() - 1});
  }
}

void Holdings::add(const Matrix& matrix) {
  add(matrix.indices);
  add(matrix.values);
}

int64_t Holdings::excess() const {
  int64_t orphans = 0;
  for (const Array& array : arrays_) orphans += array.other_references == 0 ? array.bytes : 0;
  return orphans - result_bytes_;
}

const void* Holdings::largest_orphan() const {
  const Array* largest = nullptr;
  for (const Array& array : arrays_) {
    if (array.other_references == 0 && (!largest || array.bytes > largest->bytes)) largest = &array;
  }
  return largest ? largest->identity : nullptr;
}

}  // namespace weft::lazy
