// A chained hash table of fixed size. An entry is added at the head of its bucket, under state.mutex, and never moves.
#include "jit/table.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <utility>

namespace weft::jit {
namespace {

constexpr size_t kBuckets = 4096;
std::atomic<Entry*> buckets[kBuckets];

Entry* search(const std::atomic<Entry*>& bucket, Key key, uint64_t definitions) {
  Entry* entry = bucket.load(std::memory_order_acquire);
  while (entry && (entry->key != key || entry->definitions != definitions)) entry = entry->next;
  return entry;
}

}  // namespace

void Entry::install(Module module, const Lock& /*lock*/) {
  if (!module) return;
  if (state.control == GxB_JIT_OFF) return unload(module.handle);
  // A retired module that is still in use holds the same code, so it serves again.
  if (handle) {
    unload(module.handle);
  } else {
    handle = module.handle;
    function = module.function;
  }
  retired = false;
  counts_generic_time = false;
  kernel = reinterpret_cast<weft_kernel>(function);
}

void Entry::retire(const Lock& lock) noexcept {
  if (!handle) return;
  // A launch counts itself and then reads `kernel`, so either it sees null or we see it.
  kernel = nullptr;
  retired = true;
  unload_if_unused(lock);
}

void Entry::finish_retiring() noexcept { unload_if_unused(Lock(state.mutex)); }

void Entry::unload_if_unused(const Lock& /*lock*/) noexcept {
  if (!retired || users != 0) return;
  retired = false;
  unload(std::exchange(handle, nullptr));
}

Entry& table_entry(Key key, uint64_t definitions) {
  std::atomic<Entry*>& bucket = buckets[XXH3_64bits_withSeed(&key, sizeof(key), definitions) % kBuckets];
  if (Entry* entry = search(bucket, key, definitions)) return *entry;
  const Lock lock(state.mutex);
  if (Entry* entry = search(bucket, key, definitions)) return *entry;
  auto* entry = new Entry{key, definitions, bucket};
  bucket.store(entry, std::memory_order_release);
  return *entry;
}

void for_each_entry(const Lock& /*lock*/, FunctionRef<void(Entry&)> visit) {
  for (const std::atomic<Entry*>& bucket : buckets) {
    for (Entry* entry = bucket; entry; entry = entry->next) visit(*entry);
  }
}

void clear_table() noexcept {
  const Lock lock(state.mutex);
  for (std::atomic<Entry*>& bucket : buckets) {
    for (Entry* entry = bucket ? bucket.exchange(nullptr) : nullptr; entry;) {
      unload(entry->handle);
      delete std::exchange(entry, entry->next);
    }
  }
}

}  // namespace weft::jit
