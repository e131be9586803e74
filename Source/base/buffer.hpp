// A reference-counted array. Copies share it, so write only through a buffer that is new or writable().
//
// It may have a mirror on a device. One that a device has computed is downloaded when the host first asks for its
// address, and make_writable drops the mirror, so code on the host need not know.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace weft {

// A buffer's copy in a device's memory.
class Mirror {
 public:
  virtual ~Mirror() = default;
  // Brings `host` up to date. Many threads may call it at once. Throws GxB_GPU_ERROR if the device has failed.
  virtual void download() = 0;

  void* host = nullptr;
};

// Whoever watches buffers lowers it.
inline std::atomic<bool> watched_array_is_alone = false;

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
  // Sixteen constant zero bytes, with no allocation: the offsets of an empty matrix, or a pattern's one value.
  static Buffer constant_zeros() noexcept;
  // An array whose contents are in the mirror, which it takes over unless it throws.
  static Buffer remote(size_t bytes, Mirror* mirror);

  Buffer(const Buffer& other) noexcept : data_(other.data_), bytes_(other.bytes_), owner_(other.owner_) {
    if (owner_) owner_->references.fetch_add(1, std::memory_order_relaxed);
  }
  Buffer(Buffer&& other) noexcept
      : data_(std::exchange(other.data_, nullptr)),
        bytes_(std::exchange(other.bytes_, 0)),
        owner_(std::exchange(other.owner_, nullptr)) {}
  Buffer& operator=(Buffer other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    if (owner_) drop();
  }

  explicit operator bool() const { return data_ != nullptr; }
  void* data() const { return __builtin_expect(is_remote(), 0) ? fetch() : data_; }
  template <class T>
  T* as() const {
    return static_cast<T*>(data());
  }
  size_t bytes() const { return bytes_; }  // the capacity, which may exceed what is used
  bool writable() const { return held_by(1); }
  // Whether all the buffers that share the array are among the `holders` that the caller knows of.
  bool held_by(int64_t holders) const {
    return owner_ && owner_->references.load(std::memory_order_acquire) == holders && !mirror();
  }
  int64_t references() const { return owner_ ? owner_->references.load(std::memory_order_relaxed) : 0; }
  // Raises `watched_array_is_alone` when no more than so many references are left.
  void watch(int references) const noexcept {
    if (owner_) owner_->alarm.store(references, std::memory_order_relaxed);
  }
  bool was_ever_watched() const { return owner_ && owner_->alarm.load(std::memory_order_relaxed) >= 0; }
  bool lent() const;
  // Equal for buffers that share an array. Unlike data(), it never downloads.
  const void* identity() const { return is_remote() ? owner_ : data_; }
  int arena() const { return owner_ ? owner_->arena : 0; }

  // Become the sole owner of a block in `arena`, copying the first `used` bytes unless that is so already.
  void make_writable(size_t used, int arena);
  void make_writable(size_t used) { make_writable(used, arena()); }
  // For scratch space: makes room for `count` items, without keeping the contents.
  void reserve(int64_t count, size_t item_size) {
    if (bytes_ / item_size < static_cast<size_t>(count)) *this = Buffer(count, item_size);
  }
  // Grows or shrinks a writable buffer, keeping its contents.
  void resize(int64_t count, size_t item_size);
  // Hands a writable (or lent) array to the user and leaves this buffer empty.
  void* give_away() noexcept;

  // Whether a device computed it.
  bool is_remote() const { return reinterpret_cast<uintptr_t>(data_) == kRemote; }
  Mirror* mirror() const { return owner_ ? owner_->mirror.load(std::memory_order_acquire) : nullptr; }
  // Takes over a mirror of the contents. False if there is one already, or the array is lent and so might change.
  bool attach(Mirror* mirror) const noexcept;

 private:
  // In place of a remote array's address, which its mirror has. Testing for it costs no load.
  static constexpr uintptr_t kRemote = 1;

  struct Owner {
    std::atomic<int64_t> references;
    int arena;
    bool frees;
    std::atomic<Mirror*> mirror = nullptr;
    std::atomic<int> alarm = -1;
  };
  bool unshared() const { return owner_ && owner_->references.load(std::memory_order_acquire) == 1; }
  [[gnu::cold]] void* fetch() const;
  [[gnu::cold]] void drop_mirror() noexcept;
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
// The same, on this thread.
void repeat_item(void* to, int64_t count, const void* value, size_t size);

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
