#include "base/frees.hpp"

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

#include "base/locks.hpp"
#include "base/pool.hpp"

namespace weft::frees {
namespace {

struct Free {
  Allocation block;
  void (*function)(void*);  // an init may replace the allocator meanwhile
};

struct Waiting {
  std::vector<Free> reusable, others;
};

}  // namespace

// It has no destructor, because registering one for a thread ends the process if memory has run out.
struct List {
  int depth = 0;
  std::mutex mutex;
  Waiting* waiting = nullptr;  // under that while there are workers
};

namespace {

constinit thread_local List own_list;
constinit thread_local List* employers_list = nullptr;

bool add(List& list, Allocation block, int arena) try {
  const std::lock_guard lock(list.mutex);
  if (!list.waiting) list.waiting = new Waiting;
  const bool is_reusable = arena == 0 && block.bytes >= pool::kLeastBytes;
  (is_reusable ? list.waiting->reusable : list.waiting->others).push_back({block, allocator(arena).free});
  return true;
} catch (const std::bad_alloc&) {
  return false;
}

void empty(List& list) {
  std::unique_lock lock(list.mutex);
  const std::unique_ptr<Waiting> waiting(std::exchange(list.waiting, nullptr));
  lock.unlock();
  if (!waiting) return;
  for (const std::vector<Free>* frees : {&waiting->reusable, &waiting->others}) {
    for (const Free& free : *frees) free.function(free.block.data);
  }
}

}  // namespace

void postpone() noexcept { own_list.depth++; }

void resume() noexcept {
  List& list = own_list;
  if (--list.depth == 0 && list.waiting) empty(list);
}

List* current_list() noexcept { return own_list.depth > 0 ? &own_list : employers_list; }
void work_for(List* list) noexcept { employers_list = list; }

void release(Allocation block, int arena) noexcept {
  const auto function = allocator(arena).free;
  List* list = function == std::free ? nullptr : current_list();  // the C library's wants no lock of the application's
  if (!list || !add(*list, block, arena)) function(block.data);
}

Allocation reuse(size_t bytes) noexcept {
  List* list = current_list();
  if (!list) return {};
  const std::lock_guard lock(list->mutex);
  if (!list->waiting) return {};
  std::vector<Free>& frees = list->waiting->reusable;
  const auto found =
      std::find_if(frees.begin(), frees.end(), [&](const Free& free) { return pool::suits(free.block.bytes, bytes); });
  if (found == frees.end()) return {};
  const Allocation block = found->block;
  frees.erase(found);
  return block;
}

void force() noexcept {
  const ForkAllowed allowed;
  if (List* list = current_list()) empty(*list);
}

}  // namespace weft::frees
