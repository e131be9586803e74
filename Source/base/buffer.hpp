// A reference-counted array. Copies share it, so write only through a buffer that is writable().
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace weft {

class Buffer {
 public:
  Buffer() = default;
  // Uninitialised room for `count` items. Throws GrB_OUT_OF_MEMORY.
  Buffer(int64_t count, size_t item_size, int arena = 0);
  static Buffer zeroed(int64_t count, size_t item_size);
  // The user's array, which is never written or freed.
  static Buffer lend(const void* data, size_t bytes);
  // The user's array, which stays theirs until adopt(). Two steps, so that a failed call has taken nothing.
  static Buffer offer(void* data, size_t bytes, int arena);
  void adopt() noexcept;
  // Sixteen constant zero bytes: the offsets of an empty matrix, with no allocation.
  static Buffer zero_offsets() noexcept;

  Buffer(const Buffer& other) noexcept : data_(other.data_), bytes_(other.bytes_), owner_(other.owner_) {
    if (owner_) owner_->references.fetch_add(1, std::memory_order_relaxed);
  }
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    if (owner_) drop();
  }

  explicit operator bool() const { return data_ != nullptr; }
  void* data() const { return data_; }
  template <class T>
  T* as() const {
    return static_cast<T*>(data_);
  }
  size_t bytes() const { return bytes_; }  // the capacity, which may exceed what is used
  bool writable() const { return owner_ && owner_->references.load(std::memory_order_acquire) == 1; }
  bool lent() const;
  int arena() const { return owner_ ? owner_->arena : 0; }

  // Become the sole owner of a block in `arena`, copying the first `used` bytes unless that is so already.
  void make_writable(size_t used, int arena);
  void make_writable(size_t used) { make_writable(used, arena()); }
  // Grows or shrinks a writable buffer, keeping its contents.
  void resize(int64_t count, size_t item_size);
  // Hands a writable (or lent) array to the user and leaves this buffer empty.
  void* give_away() noexcept;

 private:
  struct Owner {
    std::atomic<int64_t> references;
    int arena;
    bool frees;
  };
  void swap(Buffer& other) noexcept {
    std::swap(data_, other.data_);
    std::swap(bytes_, other.bytes_);
    std::swap(owner_, other.owner_);
  }
  void drop() noexcept;

  void* data_ = nullptr;
  size_t bytes_ = 0;
  Owner* owner_ = nullptr;  // null when empty, lent or constant
};

// memcpy and "set every item to *value", in parallel when large.
void copy_bytes(void* to, const void* from, size_t bytes);
void fill_items(void* to, int64_t count, const void* value, size_t size);

// One value of any type, zeroed at first. Small ones need no allocation.
class Value {
 public:
  explicit Value(size_t size) {
    if (size > sizeof(small_)) large_ = Buffer::zeroed(1, size);
  }
  void* data() { return large_ ? large_.data() : small_; }
  const void* data() const { return large_ ? large_.data() : small_; }

 private:
  alignas(16) char small_[48] = {};
  Buffer large_;
};

}  // namespace weft
