#include "base/buffer.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include "base/allocator.hpp"
#include "base/threads.hpp"

namespace weft {
namespace {

constexpr int64_t kZeros[2] = {};
// Moving this many bytes costs about as much as touching one entry.
constexpr int64_t kBytesPerUnit = 8;

void parallel_bytes(size_t bytes, FunctionRef<void(size_t first, size_t count)> body) {
  const auto total = static_cast<int64_t>(bytes);
  parallel_ranges(divide_up(total, kBytesPerUnit), [&](int64_t first, int64_t last) {
    body(first * kBytesPerUnit, std::min(last * kBytesPerUnit, total) - first * kBytesPerUnit);
  });
}

template <class Word>
void repeat_word(char* to, int64_t count, const void* value) {
  Word word = 0;
  std::memcpy(&word, value, sizeof word);
#pragma GCC unroll 4
  for (int64_t k = 0; k < count; k++) std::memcpy(to + k * sizeof word, &word, sizeof word);
}

}  // namespace

Buffer::Buffer(int64_t count, size_t item_size, int arena) {
  std::unique_ptr<Owner> owner(new Owner{1, arena, true});
  const Allocation block = allocate(array_bytes(count, item_size), arena);
  data_ = block.data;
  bytes_ = block.bytes;
  owner_ = owner.release();
}

Buffer Buffer::zeroed(int64_t count, size_t item_size) {
  Buffer buffer(count, item_size);
  parallel_bytes(count * item_size, [&](size_t first, size_t n) { std::memset(buffer.as<char>() + first, 0, n); });
  return buffer;
}

Buffer Buffer::lend(const void* data, size_t bytes) {
  Buffer buffer;
  buffer.data_ = const_cast<void*>(data);
  buffer.bytes_ = bytes;
  return buffer;
}

Buffer Buffer::offer(void* data, size_t bytes, int arena) {
  Buffer buffer = lend(data, bytes);
  if (data) buffer.owner_ = new Owner{1, arena, false};
  return buffer;
}

void Buffer::adopt() noexcept {
  if (!owner_ || owner_->frees) return;
  owner_->frees = true;
  if (owner_->arena == 0) note_adopted({data_, bytes_});
}

Buffer Buffer::constant_zeros() noexcept { return lend(kZeros, sizeof(kZeros)); }

Buffer Buffer::remote(size_t bytes, Mirror* mirror) {
  // The host's block is reserved now, so that reading it later cannot run out of memory.
  Buffer buffer(static_cast<int64_t>(bytes), 1);
  mirror->host = std::exchange(buffer.data_, reinterpret_cast<void*>(kRemote));  // NOLINT(performance-no-int-to-ptr)
  buffer.owner_->mirror = mirror;
  return buffer;
}

bool Buffer::attach(Mirror* mirror) const noexcept {
  Mirror* none = nullptr;
  return owner_ && owner_->frees && owner_->mirror.compare_exchange_strong(none, mirror);
}

void* Buffer::fetch() const {
  mirror()->download();
  return mirror()->host;
}

void Buffer::drop_mirror() noexcept {
  if (is_remote()) data_ = mirror()->host;
  delete owner_->mirror.exchange(nullptr);
}

bool Buffer::lent() const { return data_ && !owner_ && data_ != kZeros; }

void Buffer::make_writable(size_t used, int arena) {
  if (unshared() && owner_->arena == arena) {
    if (!mirror()) return;
    if (is_remote()) fetch();
    drop_mirror();
    return;
  }
  Buffer copy(static_cast<int64_t>(used), 1, arena);
  copy_bytes(copy.data_, data(), std::min(used, bytes_));
  swap(copy);
}

void Buffer::resize(int64_t count, size_t item_size) {
  if (!owner_) {
    *this = Buffer(count, item_size);
    return;
  }
  if (mirror()) make_writable(bytes_);
  const Allocation block = reallocate({data_, bytes_}, array_bytes(count, item_size), owner_->arena);
  data_ = block.data;
  bytes_ = block.bytes;
}

void* Buffer::give_away() noexcept {
  if (owner_ && owner_->frees && owner_->arena == 0) note_given_away({data_, bytes_});
  delete std::exchange(owner_, nullptr);
  bytes_ = 0;
  return std::exchange(data_, nullptr);
}

void Buffer::drop() noexcept {
  // A sole owner cannot race with anyone, and skips the atomic update.
  if (!unshared()) {
    const int alarm = owner_->alarm.load(std::memory_order_relaxed);
    if (alarm > 0 && references() - 1 <= alarm) {
      watch(0);
      watched_array_is_alone = true;
    }
    if (owner_->references.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
  }
  if (mirror()) drop_mirror();
  if (owner_->frees) deallocate({data_, bytes_}, owner_->arena);
  delete owner_;
}

void copy_bytes(void* to, const void* from, size_t bytes) {
  parallel_bytes(bytes, [&](size_t first, size_t count) {
    std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, count);
  });
}

void repeat_item(void* to, int64_t count, const void* value, size_t size) {
  if (count == 0) return;
  char* start = static_cast<char*>(to);
  const size_t bytes = count * size;
  if (size == 1) {
    std::memset(start, *static_cast<const char*>(value), bytes);
    return;
  }
  if (size == sizeof(uint32_t)) return repeat_word<uint32_t>(start, count, value);
  if (size == sizeof(uint64_t)) return repeat_word<uint64_t>(start, count, value);
  // Double a prefix until it is a few cache lines long, then stamp it out.
  constexpr size_t kStampBytes = 4096;
  std::memcpy(start, value, size);
  for (size_t done = size, stamp = size; done < bytes;) {
    std::memcpy(start + done, start, std::min(stamp, bytes - done));
    done += stamp;
    if (stamp < kStampBytes) stamp = done;
  }
}

void fill_items(void* to, int64_t count, const void* value, size_t size) {
  const int64_t items_per_unit = std::max<int64_t>(kBytesPerUnit / static_cast<int64_t>(size), 1);
  parallel_ranges(divide_up(count, items_per_unit), [&](int64_t first, int64_t last) {
    const int64_t begin = first * items_per_unit, end = std::min(last * items_per_unit, count);
    repeat_item(static_cast<char*>(to) + begin * size, end - begin, value, size);
  });
}

}  // namespace weft
