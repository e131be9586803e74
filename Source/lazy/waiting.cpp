// One list serves all threads, since an input may be freed by another thread than the one that deferred the call.
#include "lazy/waiting.hpp"

#include <pthread.h>

#include "base/lasting.hpp"
#include "base/pool.hpp"
#include "lazy/defer.hpp"

namespace weft::lazy {
namespace {

constexpr int kMostForAThread = 16, kMostInAll = 256;
// What deferring may add to the memory in use: this much, and a share of the rest.
constexpr int64_t kAllowance = int64_t{4} << 20, kShares = 4;

// An object holds its result through one of these. The list sees it, and not the result itself, so that a step which
// only a chain can reach stays out of everyone else's reach.
struct Handle : std::enable_shared_from_this<Handle> {
  explicit Handle(std::shared_ptr<Pending> pending) : result(std::move(pending)) { result->has_object = true; }
  ~Handle();

  const std::shared_ptr<Pending> result;
  const pthread_t thread = pthread_self();
};

constinit std::mutex mutex;
constinit Lasting<std::vector<Handle*>> handles;  // oldest first
const HeldAcrossFork is_held(mutex);

Handle::~Handle() {
  result->has_object = false;
  if (result.use_count() > 1) watched_array_is_alone = true;  // now only a chain holds it
  const std::lock_guard lock(mutex);
  std::erase(*handles, this);
}

// The results that still wait and are wanted, which is asked from the newest back. They are weak, so that one which its
// object lets go of meanwhile is not computed.
std::vector<std::weak_ptr<Handle>> waiting_results(FunctionRef<bool(const Handle&)> is_wanted) {
  std::vector<std::weak_ptr<Handle>> found;
  const std::lock_guard lock(mutex);
  std::erase_if(*handles, [](const Handle* handle) { return handle->result->computed(); });
  for (size_t k = handles->size(); k-- > 0;) {
    Handle& handle = *(*handles)[k];
    if (is_wanted(handle)) found.push_back(handle.weak_from_this());
  }
  return found;
}

// Returns whether there was any.
bool compute(const std::vector<std::weak_ptr<Handle>>& results) {
  for (const std::weak_ptr<Handle>& result : results) {
    if (const std::shared_ptr<Handle> handle = result.lock()) handle->result->compute();
  }
  return !results.empty();
}

std::vector<std::weak_ptr<Handle>> all_results() {
  return waiting_results([](const Handle&) { return true; });
}

std::vector<std::weak_ptr<Handle>> holders_of(const void* array) {
  return waiting_results([&](const Handle& handle) { return handle.result->holds(array); });
}

std::vector<std::weak_ptr<Handle>> results_past_the_caps() {
  int in_all = 0, own = 0;
  const void* newest_product = nullptr;
  return waiting_results([&](const Handle& handle) {
    if (++in_all > kMostInAll) return true;
    if (!pthread_equal(handle.thread, pthread_self())) return false;
    // A product holds a whole matrix for the sake of a result that may be much smaller, so only one may wait.
    const void* product = handle.result->product();
    if (!newest_product) newest_product = product;
    return ++own > kMostForAThread || (product && product != newest_product);
  });
}

Holdings take_stock() {
  Holdings holdings;
  for (const std::weak_ptr<Handle>& result : all_results()) {
    if (const std::shared_ptr<Handle> handle = result.lock()) handle->result->add_to(holdings);
  }
  return holdings;
}

// Computes the results that hold the largest orphans, until their excess is no more than `allowed`.
void let_orphans_go(FunctionRef<int64_t(int64_t excess)> allowed) {
  for (bool goes_on = true; goes_on;) {
    const Holdings holdings = take_stock();
    if (holdings.excess() <= allowed(holdings.excess())) return;
    report_cut("input-is-gone");
    goes_on = compute(holders_of(holdings.largest_orphan()));
    // A result knows only the arrays that there were when it was made, and not those of steps computed since.
    if (!goes_on) compute(all_results());
  }
}

}  // namespace

void start_waiting(Object& c, std::shared_ptr<Pending> result) {
  const auto handle = std::make_shared<Handle>(std::move(result));
  {
    const std::lock_guard lock(mutex);
    handles->push_back(handle.get());
  }
  c.defer({handle, handle->result.get()});
  try {
    const auto results = results_past_the_caps();
    if (!results.empty()) report_cut("too-many-waiting");
    compute(results);
  } catch (...) {  // those results go on waiting, and their readers get the error
  }
}

void check_orphans() noexcept try {
  watched_array_is_alone = false;
  if (HeldBytes::in_all() <= kAllowance) return;
  let_orphans_go([](int64_t excess) {
    const int64_t rest = static_cast<int64_t>(pool::bytes_in_use()) - std::max<int64_t>(excess, 0);
    return kAllowance + std::max<int64_t>(rest, 0) / kShares;
  });
} catch (...) {  // likewise
}

void release_orphans() noexcept try {
  let_orphans_go([](int64_t) { return 0; });
} catch (...) {  // likewise
}

void release(Object& object, Arrays arrays) {
  if (object.is_deferred()) return;
  const Matrix& matrix = object.as_stored();
  const auto let_go_of = [](const Buffer& array) {
    if (array.was_ever_watched() && !array.writable()) compute(holders_of(array.identity()));
  };
  let_go_of(matrix.values);
  if (arrays == Arrays::all) let_go_of(matrix.indices);
}

}  // namespace weft::lazy
