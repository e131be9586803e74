#include "lazy/waiting.hpp"

#include <exception>

#include "base/pool.hpp"
#include "lazy/defer.hpp"

namespace weft::lazy {
namespace {

constexpr int kMostWaiting = 16;
// What deferring may add to the memory in use: this much, and a share of the rest.
constexpr int64_t kAllowance = int64_t{4} << 20, kShares = 4;

// An object holds its result through one of these. The list sees it, and not the result itself, so that a step which
// only a chain can reach stays out of everyone else's reach.
struct Handle {
  explicit Handle(std::shared_ptr<Pending> pending) : result(std::move(pending)) { result->has_object = true; }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { result->has_object = false; }

  const std::shared_ptr<Pending> result;
};

std::atomic<int> threads_with_lists = 0;  // that are not empty

// Exit handlers may make calls after the list has been destroyed. Their results then go unlisted.
thread_local bool has_ended = false;
thread_local struct Handles : std::vector<std::weak_ptr<Handle>> {
  ~Handles() {
    has_ended = true;
    if (!empty()) threads_with_lists--;
  }
} handles;  // oldest first

// Computes, from the newest back, those that are wanted, and forgets all that no longer wait.
void compute_if(FunctionRef<bool(Pending&)> wanted) {
  for (size_t k = has_ended ? 0 : handles.size(); k-- > 0;) {
    const std::shared_ptr<Handle> handle = handles[k].lock();
    if (handle && !handle->result->computed() && wanted(*handle->result)) handle->result->compute();
    if (handle && !handle->result->computed()) continue;
    handles.erase(handles.begin() + static_cast<ptrdiff_t>(k));
    if (handles.empty()) threads_with_lists--;
  }
}

// Null if there is no need to let go of any.
const void* orphan_to_let_go() {
  Holdings holdings;
  compute_if([&](Pending& result) {
    result.add_to(holdings);
    return false;
  });
  const int64_t excess = holdings.excess();
  if (excess <= kAllowance) return nullptr;
  const int64_t rest = static_cast<int64_t>(pool::bytes_in_use()) - excess;
  return excess > kAllowance + rest / kShares / std::max(threads_with_lists.load(), 1) ? holdings.largest_orphan()
                                                                                       : nullptr;
}

[[gnu::noinline]] void let_orphans_go() noexcept try {
  for (bool goes_on = true; goes_on;) {
    const void* orphan = orphan_to_let_go();
    if (!orphan) return;
    report_cut("input-is-gone");
    goes_on = false;
    compute_if([&](const Pending& result) {
      goes_on |= result.holds(orphan);
      return result.holds(orphan);
    });
    // It is a step's result, and so younger than what they know that they hold.
    if (!goes_on) compute_if([](const Pending&) { return true; });
  }
} catch (...) {  // those results go on waiting, and their readers get the error
}

}  // namespace

void start_waiting(Object& c, std::shared_ptr<Pending> result) {
  const auto handle = std::make_shared<Handle>(std::move(result));
  if (!has_ended) {
    handles.push_back(handle);
    if (handles.size() == 1) threads_with_lists++;
  }
  c.defer({handle, handle->result.get()});
  int waiting = 0;
  const void* newest_product = nullptr;
  try {
    compute_if([&](const Pending& older) {
      // A product holds a whole matrix for the sake of a result that may be much smaller, so only one may wait.
      if (!newest_product) newest_product = older.product();
      const bool too_many = ++waiting > kMostWaiting || (older.product() && older.product() != newest_product);
      if (too_many) report_cut("too-many-waiting");
      return too_many;
    });
  } catch (...) {  // as in let_orphans_go
  }
}

void limit_memory() noexcept {
  if (HeldBytes::in_all() > kAllowance) let_orphans_go();
}

void release(Object& object, Arrays arrays) {
  if (object.is_deferred()) return;
  const Matrix& matrix = object.as_stored();
  const auto let_go_of = [](const Buffer& array) {
    if (array && !array.writable()) compute_if([&](const Pending& result) { return result.holds(array.identity()); });
  };
  let_go_of(matrix.values);
  if (arrays == Arrays::all) let_go_of(matrix.indices);
}

}  // namespace weft::lazy
