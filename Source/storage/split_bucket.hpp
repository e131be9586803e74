// Keys that crowd together, as beside one outlier, land in one bucket. All threads then split that, so that no task is
// left with most of the sort.
#pragma once

#include <mutex>
#include <vector>

#include "base/threads.hpp"
#include "storage/buckets.hpp"

namespace weft {

// The records from `start` up to the next part's. Their keys differ only in their low `bits`, which are 0 in `least`.
template <class Key>
struct BucketPart {
  int64_t start;
  Key least;
  int bits;
};

template <class Key, class Payload>
class BucketSplitter {
  using R = Record<Key, Payload>;

 public:
  // Keys that differ only in their low `whole_bits` stay together.
  BucketSplitter(const Buckets<Key, Payload>& records, int64_t most_records, int whole_bits)
      : records_(records), most_records_(most_records), whole_bits_(whole_bits) {}

  // Puts the records [first, last) in the order of their parts, stably, and appends those.
  void split(int64_t first, int64_t last, std::vector<BucketPart<Key>>& parts) const {
    const auto [least, bits] = shared_prefix(first, last);
    if (last - first <= most_records_ || bits <= whole_bits_) return parts.push_back({first, least, bits});
    const int digit_bits = std::min({bits - whole_bits_, kDigitBits, key_width((last - first) / task_grain(0))});
    const int shift = bits - digit_bits;
    const std::vector<int64_t> starts = order_by_digit(first, last, shift, int64_t{1} << digit_bits);
    for (int64_t digit = 0; digit + 1 < std::ssize(starts); digit++) {
      const int64_t count = starts[digit + 1] - starts[digit];
      if (count > most_records_) {
        split(starts[digit], starts[digit + 1], parts);
      } else if (count > 0) {
        parts.push_back({starts[digit], static_cast<Key>(least | static_cast<Key>(digit) << shift), shift});
      }
    }
  }

 private:
  Key key(int64_t p) const {
    Key found = 0;
    std::memcpy(&found, records_.key_at(p), sizeof(Key));
    return found;
  }

  std::pair<Key, int> shared_prefix(int64_t first, int64_t last) const {
    const Key any = key(first);
    Key varying = 0;
    std::mutex mutex;
    parallel_ranges(last - first, [&](int64_t begin, int64_t end) {
      Key own = 0;
      for (int64_t p = first + begin; p < first + end; p++) own |= key(p) ^ any;
      const std::lock_guard lock(mutex);
      varying |= own;
    });
    const int bits = key_width(varying);
    return {bits == 8 * sizeof(Key) ? Key{0} : static_cast<Key>(any >> bits << bits), bits};
  }

  // Returns where each digit's records start, and then `last`.
  std::vector<int64_t> order_by_digit(int64_t first, int64_t last, int shift, int64_t digits) const {
    const int64_t count = last - first;
    const int threads = threads_for(count);
    std::vector<int64_t> cursors(threads * digits), starts(digits + 1, first);
    const auto each_record = [&](const auto& visit) {
      count_shared(count, threads);
      parallel_tasks(threads, threads, [&](int64_t piece, int) {
        const int64_t end = first + piece_start(count, threads, piece + 1);
        for (int64_t p = first + piece_start(count, threads, piece); p < end; p++) {
          visit(p, cursors[piece * digits + (static_cast<int64_t>(key(p) >> shift) & (digits - 1))]);
        }
      });
    };
    each_record([](int64_t, int64_t& cursor) { cursor++; });
    for (int64_t digit = 0, sum = 0; digit < digits; digit++) {
      for (int piece = 0; piece < threads; piece++) sum += std::exchange(cursors[piece * digits + digit], sum);
      starts[digit + 1] = first + sum;
    }
    const Buffer room(count, sizeof(R));
    R* ordered = room.as<R>();
    each_record([&](int64_t p, int64_t& cursor) { records_.read(p, 1, ordered + cursor++); });
    parallel_ranges(count,
                    [&](int64_t begin, int64_t end) { records_.write(first + begin, end - begin, ordered + begin); });
    return starts;
  }

  const Buckets<Key, Payload>& records_;
  int64_t most_records_;
  int whole_bits_;
};

}  // namespace weft
