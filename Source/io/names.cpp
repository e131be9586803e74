#include "io/names.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <chrono>
#include <cstring>

namespace weft::io {
namespace {

constexpr int kOffsetBits = 44, kLengthBits = 16;
constexpr uint64_t kOffsetMask = (uint64_t{1} << kOffsetBits) - 1;
constexpr size_t kWord = sizeof(uint64_t);
constexpr int64_t kFirstSlots = 128, kFirstBytes = 1024;

uint64_t word_before(const char* name) {
  uint64_t word = 0;
  std::memcpy(&word, name - kWord, kWord);
  return word;
}

uint64_t slot_of(uint64_t hash, uint64_t offset) { return (hash & ~kOffsetMask) | offset; }

}  // namespace

// The seed keeps a file from choosing names that collide. No result depends on it.
Names::Names()
    : records_(kFirstBytes, 1),
      slots_(Buffer::zeroed(kFirstSlots, kWord)),
      slot_count_(kFirstSlots),
      seed_(std::chrono::steady_clock::now().time_since_epoch().count()) {}

uint64_t Names::hash(std::string_view name) const { return XXH3_64bits_withSeed(name.data(), name.size(), seed_); }

std::string_view Names::name_at(uint64_t offset) const {
  const char* name = records_.as<char>() + offset;
  return {name, word_before(name) & kLongest};
}

int64_t Names::number_at(uint64_t offset) const {
  return static_cast<int64_t>(word_before(records_.as<char>() + offset) >> kLengthBits);
}

// The one that has the name, or else the empty one where it belongs.
uint64_t* Names::slot_for(std::string_view name, uint64_t name_hash) const {
  auto* slots = slots_.as<uint64_t>();
  for (uint64_t k = name_hash;; k++) {
    uint64_t& slot = slots[k & (slot_count_ - 1)];
    if (slot == 0 || ((slot ^ name_hash) <= kOffsetMask && name_at(slot & kOffsetMask) == name)) return &slot;
  }
}

uint64_t Names::append(std::string_view name) {
  const size_t offset = used_ + kWord, end = offset + name.size() + 1;
  if (end > records_.bytes()) records_.resize(static_cast<int64_t>(2 * end), 1);
  char* text = records_.as<char>() + offset;
  const uint64_t word = static_cast<uint64_t>(count_++) << kLengthBits | name.size();
  std::memcpy(text - kWord, &word, kWord);
  *std::copy(name.begin(), name.end(), text) = '\0';
  used_ = end;
  return offset;
}

void Names::grow_slots() {
  slots_ = Buffer::zeroed(2 * slot_count_, kWord);
  slot_count_ *= 2;
  auto* slots = slots_.as<uint64_t>();
  for (size_t offset = kWord; offset < used_;) {
    uint64_t batch[kBatch], homes[kBatch];
    size_t count = 0;
    for (; count < kBatch && offset < used_; count++) {
      const std::string_view name = name_at(offset);
      homes[count] = hash(name);
      batch[count] = slot_of(homes[count], offset);
      __builtin_prefetch(slots + (homes[count] & (slot_count_ - 1)));
      offset += name.size() + 1 + kWord;
    }
    for (size_t k = 0; k < count; k++) {
      while (slots[homes[k] & (slot_count_ - 1)] != 0) homes[k]++;
      slots[homes[k] & (slot_count_ - 1)] = batch[k];
    }
  }
}

// Hashes the names, and starts to load the slots and the records that they will be compared with.
void Names::fetch(std::span<const std::string_view> names, uint64_t* hashes) const {
  const auto* slots = slots_.as<uint64_t>();
  for (size_t k = 0; k < names.size(); k++) {
    hashes[k] = hash(names[k]);
    __builtin_prefetch(slots + (hashes[k] & (slot_count_ - 1)));
  }
  for (size_t k = 0; k < names.size(); k++) {
    uint64_t at = hashes[k], slot = 0;
    do slot = slots[at++ & (slot_count_ - 1)];
    while (slot != 0 && (slot ^ hashes[k]) > kOffsetMask);
    if (slot == 0) continue;
    const char* record = records_.as<char>() + (slot & kOffsetMask);
    __builtin_prefetch(record - kWord);
    __builtin_prefetch(record + names[k].size());
  }
}

void Names::find(std::span<const std::string_view> names, int64_t* numbers) const {
  uint64_t hashes[kBatch];
  fetch(names, hashes);
  for (size_t k = 0; k < names.size(); k++) {
    const uint64_t slot = *slot_for(names[k], hashes[k]);
    numbers[k] = slot == 0 ? -1 : number_at(slot & kOffsetMask);
  }
}

void Names::number(std::span<const std::string_view> names, int64_t* numbers) {
  if (2 * (count_ + std::ssize(names)) > slot_count_) grow_slots();
  uint64_t hashes[kBatch];
  fetch(names, hashes);
  for (size_t k = 0; k < names.size(); k++) {
    uint64_t* slot = slot_for(names[k], hashes[k]);
    if (*slot == 0) *slot = slot_of(hashes[k], append(names[k]));
    numbers[k] = number_at(*slot & kOffsetMask);
  }
}

int64_t Names::number(std::string_view name) {
  int64_t result = 0;
  number({&name, 1}, &result);
  return result;
}

int64_t Names::find(std::string_view name) const {
  int64_t result = 0;
  find({&name, 1}, &result);
  return result;
}

const char* const* Names::finish() {
  if (pointers_) return pointers_.as<const char*>();
  slots_ = {};
  pointers_ = Buffer(count_ + 1, sizeof(char*));
  auto* pointer = pointers_.as<const char*>();
  for (size_t offset = kWord; offset < used_; offset += name_at(offset).size() + 1 + kWord) {
    *pointer++ = name_at(offset).data();
  }
  *pointer = nullptr;
  return pointers_.as<const char*>();
}

}  // namespace weft::io
