#include "lazy/waiting.hpp"

#include <exception>

#include "lazy/defer.hpp"

namespace weft::lazy {
namespace {

constexpr int kMostWaiting = 16;

// An object holds its result through one of these. The list sees it, and not the result itself, so that a step which
// only a chain can reach stays out of everyone else's reach.
using Handle = std::shared_ptr<Pending>;

// Exit handlers may make calls after the list has been destroyed. Their results then go unlisted.
thread_local bool has_ended = false;
thread_local struct Handles : std::vector<std::weak_ptr<Handle>> {
  ~Handles() { has_ended = true; }
} handles;  // oldest first

// Computes, from the newest back, those that are wanted, and forgets all that no longer wait.
void compute_if(FunctionRef<bool(const Pending&)> wanted) {
  for (size_t k = has_ended ? 0 : handles.size(); k-- > 0;) {
    const std::shared_ptr<Handle> handle = handles[k].lock();
    if (handle && !(*handle)->computed() && wanted(**handle)) (*handle)->compute();
    if (!handle || (*handle)->computed()) handles.erase(handles.begin() + static_cast<ptrdiff_t>(k));
  }
}

}  // namespace

void start_waiting(Object& c, std::shared_ptr<Pending> result) {
  const auto handle = std::make_shared<Handle>(std::move(result));
  if (!has_ended) handles.push_back(handle);
  c.defer({handle, handle->get()});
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
  } catch (const std::exception&) {  // those results go on waiting, and their readers get the error
  }
}

void release(Object& object, Arrays arrays) {
  if (object.deferred()) return;
  const Matrix& matrix = object.as_stored();
  const auto let_go_of = [](const Buffer& array) {
    if (array && !array.writable()) compute_if([&](const Pending& result) { return result.holds(array); });
  };
  let_go_of(matrix.values);
  if (arrays == Arrays::all) let_go_of(matrix.indices);
}

}  // namespace weft::lazy
