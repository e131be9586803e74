// A global that is never destroyed. As the process exits, other threads may still be in a call, and the user's
// allocator may be gone.
#pragma once

namespace weft {

// Declare it constinit, so that it is there for a static constructor of the user's too.
template <class T>
class Lasting {
 public:
  constexpr Lasting() : value_() {}
  ~Lasting() {}

  T& operator*() { return value_; }
  T* operator->() { return &value_; }

 private:
  union {
    T value_;
  };
};

}  // namespace weft
