#include "lazy/holdings.hpp"

namespace weft::lazy {

void Holdings::add(const Buffer& array) {
  if (array.references() == 0) return;
  Array& known = arrays_[array.identity()];
  array.watch(++known.references);
  known.bytes = static_cast<int64_t>(array.bytes());
  known.is_orphan = known.references >= array.references();
}

void Holdings::add(const Matrix& matrix) {
  add(matrix.indices);
  add(matrix.values);
}

int64_t Holdings::excess() const {
  int64_t orphans = 0;
  for (const auto& [identity, array] : arrays_) orphans += array.is_orphan ? array.bytes : 0;
  return orphans - result_bytes_;
}

const void* Holdings::largest_orphan() const {
  const void* largest = nullptr;
  int64_t most_bytes = 0;
  for (const auto& [identity, array] : arrays_) {
    if (!array.is_orphan || array.bytes <= most_bytes) continue;
    largest = identity;
    most_bytes = array.bytes;
  }
  return largest;
}

}  // namespace weft::lazy
