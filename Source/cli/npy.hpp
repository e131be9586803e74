// One array in NumPy's .npy format: a magic string, a Python dictionary that describes the array, and its bytes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "library.hpp"

class NpyArray {
 public:
  // Refers to the bytes. Throws, naming `label`, unless they hold a little-endian array in C's order.
  NpyArray(std::string_view bytes, std::string label);

  const std::vector<uint64_t>& shape() const { return shape_; }
  uint64_t count() const { return count_; }
  size_t item_size() const { return item_size_; }
  std::string_view data() const { return data_; }

  // These throw if the array holds something else.
  GrB_Type type() const;
  std::vector<int64_t> integers() const;
  std::string word() const;  // in ASCII

 private:
  [[noreturn]] void fail(const std::string& cause) const;

  std::string label_;
  char kind_ = 0;
  size_t item_size_ = 0;
  std::vector<uint64_t> shape_;
  uint64_t count_ = 1;
  std::string_view data_;
};

// Such as "<f8".
std::string npy_descriptor(GrB_Type type);
// A vector of `count` items, or with no count a scalar.
std::string npy_bytes(const std::string& descriptor, std::optional<uint64_t> count, std::string_view data);
