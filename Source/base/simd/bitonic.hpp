// A bitonic sorting network on vector registers of `Lanes` 32-bit keys, for files built for one instruction set.
// Everything has internal linkage, so that the linker cannot hand one set's code to another's caller.
#pragma once

#include <cstdint>
#include <utility>

#include "base/simd.hpp"

namespace weft {
namespace {  // NOLINT(google-build-namespaces,cert-dcl59-cpp)

template <int Lanes>
struct Register {
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores a dependent vector size on an alias.
  typedef uint32_t Type __attribute__((vector_size(4 * Lanes)));
};

template <int Lanes, class = std::make_integer_sequence<int, Lanes>>
struct Bitonic;

template <int Lanes, int... Lane>
struct Bitonic<Lanes, std::integer_sequence<int, Lane...>> {
  using Keys = typename Register<Lanes>::Type;
  static constexpr uint32_t kPositions = kShortRun;

  template <int... Pick>
  [[gnu::always_inline]] static Keys shuffle(Keys a, Keys b) {
#if __has_builtin(__builtin_shufflevector)
    return __builtin_shufflevector(a, b, Pick...);
#else
    const decltype(a) picks = {Pick...};
    return __builtin_shuffle(a, b, picks);
#endif
  }

  // Compares each lane with lane ^ Partner. The one with the bit Upper set takes the greater key.
  template <int Partner, int Upper>
  [[gnu::always_inline]] static Keys exchange(Keys keys) {
    const Keys other = shuffle<(Lane ^ Partner)...>(keys, keys);
    return shuffle<(Lane & Upper ? Lanes + Lane : Lane)...>(keys < other ? keys : other, keys > other ? keys : other);
  }

  template <int Distance>
  [[gnu::always_inline]] static Keys clean(Keys keys) {
    if constexpr (Distance == 0)
      return keys;
    else
      return clean<Distance / 2>(exchange<Distance, Distance>(keys));
  }

  template <int Run>
  [[gnu::always_inline]] static Keys sort_runs(Keys keys) {
    if constexpr (Run == 1)
      return keys;
    else
      return clean<Run / 4>(exchange<Run - 1, Run / 2>(sort_runs<Run / 2>(keys)));
  }

  // Any count will do: the missing registers would hold the greatest keys, which never move.
  [[gnu::always_inline]] static void sort(Keys* keys, int count) {
    const auto order = [](Keys& low, Keys other) {
      const Keys high = low > other ? low : other;
      low = low < other ? low : other;
      return high;
    };
    const auto reverse = [](Keys a) { return shuffle<(Lanes - 1 - Lane)...>(a, a); };
#pragma GCC unroll 8
    for (int r = 0; r < count; r++) keys[r] = sort_runs<Lanes>(keys[r]);
#pragma GCC unroll 3
    for (int half = 1; half < count; half *= 2) {
#pragma GCC unroll 8
      for (int r = half; r < count; r++) {
        if (r & half) keys[r] = reverse(order(keys[r ^ (2 * half - 1)], reverse(keys[r])));
      }
#pragma GCC unroll 2
      for (int distance = half / 2; distance > 0; distance /= 2) {
#pragma GCC unroll 8
        for (int r = distance; r < count; r++) {
          if (r & distance) keys[r] = order(keys[r ^ distance], keys[r]);
        }
      }
#pragma GCC unroll 8
      for (int r = 0; r < count; r++) keys[r] = clean<Lanes / 2>(keys[r]);
    }
  }

  // Each key is an index above its position. With a constant Count, all of them stay in registers.
  template <int Count>
  [[gnu::noinline]] static void order_registers(const uint32_t* indices, int count, uint32_t* order) {
    const int registers = Count ? Count : (count + Lanes - 1) / Lanes;
    Keys keys[Count ? Count : kShortRun / Lanes];
#pragma GCC unroll 8
    for (int r = 0; r < registers; r++) {
      Keys loaded;
      __builtin_memcpy(&loaded, indices + r * Lanes, sizeof(loaded));
      const Keys positions = Keys{Lane...} + static_cast<uint32_t>(r * Lanes);
      keys[r] = positions < static_cast<uint32_t>(count) ? loaded * kPositions + positions : ~Keys{};
    }
    sort(keys, registers);
#pragma GCC unroll 8
    for (int r = 0; r < registers; r++) {
      const Keys positions = keys[r] % kPositions;
      __builtin_memcpy(order + r * Lanes, &positions, sizeof(positions));
    }
  }

  static void order_short(const uint32_t* indices, int count, uint32_t* order) {
    switch ((count + Lanes - 1) / Lanes) {
      case 1: return order_registers<1>(indices, count, order);
      case 2: return order_registers<2>(indices, count, order);
      case 3:
      case 4: return order_registers<4>(indices, count, order);
      case 5: return order_registers<5>(indices, count, order);
      case 6: return order_registers<6>(indices, count, order);
      case 7:
      case 8: return order_registers<8>(indices, count, order);
      default: return order_registers<0>(indices, count, order);
    }
  }
};

}  // namespace
}  // namespace weft
