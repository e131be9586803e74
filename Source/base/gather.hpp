// Moving values by size, with no knowledge of their type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace weft {

// Calls f(size), with a compile-time constant for the common sizes so that memcpy becomes one move.
template <class F>
void with_size(size_t size, const F& f) {
  switch (size) {
    case 1: return f(std::integral_constant<size_t, 1>{});
    case 4: return f(std::integral_constant<size_t, 4>{});
    case 8: return f(std::integral_constant<size_t, 8>{});
    case 16: return f(std::integral_constant<size_t, 16>{});
    default: return f(size);
  }
}

// to[k] = from[positions[k]]
template <class Index>
void gather(void* to, const void* from, const Index* positions, int64_t count, size_t item_size) {
  with_size(item_size, [=](auto size) {
    for (int64_t k = 0; k < count; k++) {
      std::memcpy(static_cast<char*>(to) + k * size, static_cast<const char*>(from) + positions[k] * size, size);
    }
  });
}

}  // namespace weft
