// For two threads that each store a flag and then load the other's, so that at least one must see the other's store.
#pragma once

#include <atomic>

namespace weft {

// A sequentially consistent store is enough on any CPU, but QEMU lets a later load pass AArch64's, and a wake-up is
// then lost. It keeps an exchange in order, and on x86-64 the two are the same instruction.
template <class T>
void store_before_loads(std::atomic<T>& flag, T value) noexcept {
  flag.exchange(value);
}

}  // namespace weft
