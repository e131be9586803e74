// A table that numbers names in the order in which they first appear.
#pragma once

#include <span>
#include <string_view>

#include "base/buffer.hpp"

namespace weft::io {

class Names {
 public:
  // In bytes.
  static constexpr size_t kLongest = 65535;
  // As many as it pays to look up at once, so that their cache misses overlap.
  static constexpr size_t kBatch = 32;

  Names();

  // The numbers of at most kBatch names, with -1 for one that has not been seen. Many threads may call this at once.
  void find(std::span<const std::string_view> names, int64_t* numbers) const;
  // The same, but a name that has not been seen gets the next number.
  void number(std::span<const std::string_view> names, int64_t* numbers);
  int64_t number(std::string_view name);
  int64_t find(std::string_view name) const;
  int64_t count() const { return count_; }

  // A C string for each name. No more can be added after this.
  const char* const* finish();

 private:
  uint64_t hash(std::string_view name) const;
  void fetch(std::span<const std::string_view> names, uint64_t* hashes) const;
  uint64_t* slot_for(std::string_view name, uint64_t hash) const;
  std::string_view name_at(uint64_t offset) const;
  int64_t number_at(uint64_t offset) const;
  uint64_t append(std::string_view name);
  void grow_slots();

  Buffer records_;  // for each name: a word that has its number and length, its bytes, and a zero
  size_t used_ = 0;
  Buffer slots_;  // open addressing: the top of a name's hash and the offset of its bytes, or 0
  int64_t slot_count_ = 0, count_ = 0;
  uint64_t seed_;
  Buffer pointers_;
};

}  // namespace weft::io
