#include "lazy/waiting.hpp"

#include "base/error.hpp"
#include "lazy/defer.hpp"

namespace weft::lazy {
namespace {

constexpr int kMostWaiting = 16;

// An object holds its result through one of these. The list sees it, and not the result itself, so that a step which
// only a chain can reach stays out of everyone else's reach.
using Ticket = std::shared_ptr<Result>;

// Exit handlers may make calls after the list has been destroyed. Their results then go unlisted.
thread_local bool has_ended = false;
thread_local struct Tickets : std::vector<std::weak_ptr<Ticket>> {
  ~Tickets() { has_ended = true; }
} tickets;  // oldest first

// Computes, from the newest back, those that are wanted, and forgets all that no longer wait.
void compute_if(FunctionRef<bool(const Result&)> wanted) {
  for (size_t k = has_ended ? 0 : tickets.size(); k-- > 0;) {
    const std::shared_ptr<Ticket> ticket = tickets[k].lock();
    if (ticket && !(*ticket)->computed() && wanted(**ticket)) (*ticket)->compute();
    if (!ticket || (*ticket)->computed()) tickets.erase(tickets.begin() + static_cast<ptrdiff_t>(k));
  }
}

}  // namespace

void start_waiting(Object& c, std::shared_ptr<Result> result) {
  const auto ticket = std::make_shared<Ticket>(std::move(result));
  if (!has_ended) tickets.push_back(ticket);
  c.defer({ticket, ticket->get()});
  int waiting = 0;
  const void* newest_product = nullptr;
  try {
    compute_if([&](const Result& older) {
      // A product holds a whole matrix for the sake of a result that may be much smaller, so only one may wait.
      if (!newest_product) newest_product = older.product();
      const bool too_many = ++waiting > kMostWaiting || (older.product() && older.product() != newest_product);
      if (too_many) report_cut("too-many-waiting");
      return too_many;
    });
  } catch (const Error&) {  // those results go on waiting, and their readers get the error
  }
}

void release(Object& object, Arrays arrays) {
  if (object.deferred()) return;
  const Matrix& matrix = object.unmerged();
  const auto let_go_of = [](const Buffer& array) {
    if (array && !array.writable()) compute_if([&](const Result& result) { return result.holds(array); });
  };
  let_go_of(matrix.values);
  if (arrays == Arrays::all) let_go_of(matrix.indices);
}

}  // namespace weft::lazy
