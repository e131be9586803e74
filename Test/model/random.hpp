// SplitMix64, so that a seed means the same case with every standard library.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

namespace model {

class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() {
    uint64_t z = state_ += 0x9e3779b97f4a7c15;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
  }
  uint64_t below(uint64_t bound) { return next() % bound; }
  int64_t between(int64_t low, int64_t high) { return low + static_cast<int64_t>(below(high - low + 1)); }
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }
  bool percent(int chance) { return static_cast<int>(below(100)) < chance; }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }
  template <class T>
  const T& one_of(const std::vector<T>& choices) {
    return choices[below(choices.size())];
  }
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (size_t k = items.size(); k > 1; k--) std::swap(items[k - 1], items[below(k)]);
  }

 private:
  uint64_t state_;
};

}  // namespace model
