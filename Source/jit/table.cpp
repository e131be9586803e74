// A chained hash table of fixed size. A chain grows at its head, under state.mutex. Once it is long, a new kernel takes
// over the entry in it that has gone unused for longest.
#include "jit/table.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <utility>

#include "base/lasting.hpp"
#include "base/ordering.hpp"

namespace weft::jit {
namespace {

constexpr size_t kBuckets = 128, kLongChain = 16, kMostTexts = 256;

constinit std::atomic<Entry*> buckets[kBuckets];
constinit std::atomic<uint64_t> entries_made = 0;
// Under state.mutex.
constinit Lasting<std::array<std::shared_ptr<const Unit>, kMostTexts>> texts;
constinit size_t texts_kept = 0;

// Returns it closed. Null if every entry is in use, or the chain is short.
Entry* take_over(Entry* chain) {
  size_t length = 0;
  Entry* oldest = nullptr;
  for (Entry* entry = chain; entry; entry = entry->next) {
    if (entry->prejit) continue;
    length++;
    if (entry->users == 0 && !entry->busy && (!oldest || entry->last_used < oldest->last_used)) oldest = entry;
  }
  if (length < kLongChain || !oldest || !oldest->close_if_unused()) return nullptr;
  unload(std::exchange(oldest->handle, nullptr));
  oldest->kernel = nullptr;
  oldest->retired = oldest->failed = oldest->counts_generic_time = false;
  oldest->searched_epoch = 0;
  oldest->generic_nanoseconds = oldest->saved_nanoseconds = 0;
  oldest->unit.reset();
  std::string().swap(oldest->error);
  return oldest;
}

[[gnu::cold]] Entry& hold_or_add(std::atomic<Entry*>& bucket, uint64_t hash, Key key, uint64_t definitions) {
  const Lock lock(state.mutex);
  for (Entry* entry = bucket; entry; entry = entry->next) {
    if (entry->key != key || entry->definitions != definitions) continue;
    entry->hold();
    return *entry;
  }
  Entry* entry = take_over(bucket);
  if (!entry) {
    entry = new Entry{.next = bucket};
    entry->close_if_unused();
    bucket = entry;
  }
  entry->hash = hash;
  entry->key = key;
  entry->definitions = definitions;
  entry->last_used = ++entries_made;
  entry->reopen();
  return *entry;
}

}  // namespace

void Entry::remember(const std::shared_ptr<const Unit>& text, const Lock& /*lock*/) noexcept {
  unit = (*texts)[texts_kept++ % kMostTexts] = text;
  version = text->version;
}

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
  store_before_loads(retired, true);
  unload_if_unused(lock);
}

void Entry::finish_retiring() noexcept { unload_if_unused(Lock(state.mutex)); }

void Entry::unload_if_unused(const Lock& /*lock*/) noexcept {
  if (!retired || users != 0) return;
  retired = false;
  unload(std::exchange(handle, nullptr));
}

Found table_entry(Key key, uint64_t definitions) {
  const uint64_t hash = XXH3_64bits_withSeed(&key, sizeof(key), definitions);
  std::atomic<Entry*>& bucket = buckets[hash % kBuckets];
  for (Entry* entry = bucket.load(std::memory_order_acquire); entry; entry = entry->next) {
    if (entry->hash.load(std::memory_order_relaxed) != hash) continue;
    const auto matches = [&] { return entry->key == key && entry->definitions == definitions; };
    if (entry->prejit && matches()) return {.entry = *entry, .is_held = false};
    if (entry->hold() && matches()) {
      entry->last_used.store(entries_made.load(std::memory_order_relaxed), std::memory_order_relaxed);
      return {.entry = *entry, .is_held = true};
    }
    entry->release();
  }
  return {.entry = hold_or_add(bucket, hash, key, definitions), .is_held = true};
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
  texts->fill(nullptr);
}

}  // namespace weft::jit
