// Records scattered into buckets, as an array of keys and one of payloads.
//
// There are too many buckets for the hardware to follow their streams. So a thread collects a few cache lines for each
// bucket, and writes those out whole.
#pragma once

#include <vector>

#include "base/buffer.hpp"
#include "base/bypass.hpp"
#include "storage/radix.hpp"

namespace weft {

template <class Key, class Payload>
struct Buckets {
  static constexpr bool kHasValues = !std::is_same_v<Payload, NoPayload>;
  using R = Record<Key, Payload>;

  explicit Buckets(int64_t count)
      : keys(count, sizeof(Key)),
        payloads(kHasValues ? Buffer(count, sizeof(Payload)) : Buffer()),
        key(keys.data()),
        payload(payloads.data()) {}

  void read(int64_t first, int64_t count, R* to) const {
    const char *from_keys = key_at(first), *from_payloads = payload_at(first);
    for (int64_t p = 0; p < count; p++) {
      std::memcpy(&to[p].key, from_keys + p * sizeof(Key), sizeof(Key));
      if constexpr (kHasValues) std::memcpy(&to[p].payload, from_payloads + p * sizeof(Payload), sizeof(Payload));
    }
  }

  void write(int64_t first, int64_t count, const R* from) const {
    for (int64_t p = 0; p < count; p++) {
      std::memcpy(key_at(first + p), &from[p].key, sizeof(Key));
      if constexpr (kHasValues) std::memcpy(payload_at(first + p), &from[p].payload, sizeof(Payload));
    }
  }

  char* key_at(int64_t p) const { return static_cast<char*>(key) + p * sizeof(Key); }
  char* payload_at(int64_t p) const { return kHasValues ? static_cast<char*>(payload) + p * sizeof(Payload) : nullptr; }

  Buffer keys, payloads;  // which the sorted result may take over
  void *key, *payload;
};

// One thread's end of the buckets.
template <class Key, class Payload>
class Scatterer {
  using Target = Buckets<Key, Payload>;
  static constexpr int64_t kRun = 32;

 public:
  // The thread's records of bucket b go from firsts[b] on.
  Scatterer(const Target& target, const int64_t* firsts, int64_t buckets)
      : target_(target),
        bypass_(target.keys.bytes() + target.payloads.bytes() >= kUncachedBytes),
        room_(buckets, sizeof(Run)),
        runs_(room_.as<Run>()),
        next_(firsts, firsts + buckets),
        written_(next_) {}

  void add(int64_t bucket, Key key, [[maybe_unused]] const char* payload) {
    const int64_t slot = next_[bucket]++ & (kRun - 1);
    std::memcpy(runs_[bucket].keys + slot * sizeof(Key), &key, sizeof(Key));
    if constexpr (Target::kHasValues)
      std::memcpy(runs_[bucket].payloads + slot * sizeof(Payload), payload, sizeof(Payload));
    if (slot == kRun - 1) flush(bucket);
  }

  void finish() {
    for (size_t bucket = 0; bucket < next_.size(); bucket++) flush(bucket);
    finish_bypass();
  }

 private:
  struct Run {
    char keys[kRun * sizeof(Key)], payloads[Target::kHasValues ? kRun * sizeof(Payload) : kCacheLine];
  };

  [[gnu::noinline]] void flush(int64_t bucket) {
    const int64_t first = std::exchange(written_[bucket], next_[bucket]), count = next_[bucket] - first;
    const auto copy = [&](char* to, const char* run, size_t size) {
      const bool whole = bypass_ && count == kRun && reinterpret_cast<uintptr_t>(to) % 16 == 0;
      whole ? copy_lines_bypassing(to, run, kRun * size)
            : void(std::memcpy(to, run + first % kRun * size, count * size));
    };
    copy(target_.key_at(first), runs_[bucket].keys, sizeof(Key));
    if constexpr (Target::kHasValues) copy(target_.payload_at(first), runs_[bucket].payloads, sizeof(Payload));
  }

  const Target& target_;
  bool bypass_;
  Buffer room_;
  Run* runs_;
  std::vector<int64_t> next_, written_;
};

}  // namespace weft
