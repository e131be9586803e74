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
        room_(buckets, sizeof(Runs)),
        runs_(room_.as<Runs>()),
        firsts_(firsts),
        next_(firsts, firsts + buckets) {}

  // Adds `count` records. locate(k) gives the bucket and key of each, and `payloads` has theirs.
  template <class Locate>
  void add(int64_t count, const Locate locate, [[maybe_unused]] const char* payloads) {
    Runs* const all = runs_;
    int64_t* const next = next_.data();
    for (int64_t k = 0; k < count; k++) {
      const auto [bucket, key] = locate(k);
      Runs& runs = all[bucket];
      const int64_t slot = next[bucket]++ & (kRun - 1);
      std::memcpy(runs.keys.items() + slot * sizeof(Key), &key, sizeof(Key));
      if constexpr (Target::kHasValues) {
        std::memcpy(runs.payloads.items() + slot * sizeof(Payload), payloads + k * sizeof(Payload), sizeof(Payload));
      }
      if (__builtin_expect(slot == kRun - 1, 0)) flush(bucket, /*is_last=*/false);
    }
  }

  void finish() {
    for (size_t bucket = 0; bucket < next_.size(); bucket++) flush(bucket, /*is_last=*/true);
    finish_bypass();
  }

 private:
  // A run need not end where a cache line does. What is past its last whole line is carried over to the next.
  template <size_t kSize>
  struct Run {
    char bytes[kCacheLine + kRun * kSize];

    char* items() { return bytes + kCacheLine; }

    // Writes up to item `next` of `array`, of which this thread owns the items from `first` on.
    void flush(char* array, int64_t first, int64_t next, bool is_last, bool bypass) {
      const int64_t start = (is_last ? next : next - 1) / kRun * kRun * kSize, owned = first * kSize;
      const auto carried = static_cast<int64_t>(reinterpret_cast<uintptr_t>(array) % kCacheLine);
      const int64_t from = std::max(start - carried, owned),
                    to = static_cast<int64_t>(next * kSize) - (is_last ? 0 : carried);
      if (bypass && !is_last && from == start - carried) {
        copy_lines_bypassing(array + from, items() - carried, kRun * kSize);
      } else if (from < to) {
        std::memcpy(array + from, items() + (from - start), to - from);
      }
      std::memcpy(bytes, bytes + kRun * kSize, kCacheLine);
    }
  };

  struct Runs {
    Run<sizeof(Key)> keys;
    Run<Target::kHasValues ? sizeof(Payload) : 0> payloads;
  };

  [[gnu::noinline]] void flush(int64_t bucket, bool is_last) {
    Runs& runs = runs_[bucket];
    runs.keys.flush(target_.key_at(0), firsts_[bucket], next_[bucket], is_last, bypass_);
    if constexpr (Target::kHasValues) {
      runs.payloads.flush(target_.payload_at(0), firsts_[bucket], next_[bucket], is_last, bypass_);
    }
  }

  const Target& target_;
  bool bypass_;
  Buffer room_;
  Runs* runs_;
  const int64_t* firsts_;
  std::vector<int64_t> next_;
};

}  // namespace weft
