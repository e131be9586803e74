#include "compute/reduce.hpp"

#include <atomic>
#include <cstring>

#include "compute/offload/offload.hpp"
#include "kernels/rows.h"

namespace weft {

std::optional<Value> reduce(const Monoid& add, const Matrix& a) {
  const Type* type = add.op->z;
  if (a.entries == 0) return std::nullopt;
  if (a.iso) {
    const Value term = cast_scalar(iso_value(a), type);
    if (a.form != Form::full) return repeated_sum(add, term.data(), a.entries);
    return repeated_sum(add, repeated_sum(add, term.data(), a.columns).data(), a.rows);  // the count may not fit
  }
  if (device::enabled())
    if (auto sum = offload::reduce(add, a)) return sum;

  // Only the slots matter, so all but a bitmap look alike and share a kernel.
  const Matrix slots{.type = a.type,
                     .rows = 1,
                     .columns = a.slots(),
                     .stored_rows = 1,
                     .entries = a.entries,
                     .form = a.form == Form::bitmap ? Form::bitmap : Form::full,
                     .bitmap = Buffer::lend(a.bitmap.data(), 0),
                     .values = Buffer::lend(a.values.data(), 0)};
  const Matrix result{.type = type, .form = Form::full};
  const Operator identity = moving_operator(Opcode::identity, type);
  const Launch launch({.family = Family::reduce,
                       .method = "reduce",
                       .a = &slots,
                       .c = &result,
                       .op = &identity,
                       .monoid = &add,
                       .work = a.slots()});
  const auto sum_into = [&](void* sum, int64_t first, int64_t last) {
    weft_task task{.first = first, .last = last, .values = static_cast<char*>(sum)};
    launch.run(task);
    return task.count > 0;
  };
  Value total(type->size);
  const int64_t tasks = divide_up(a.slots(), task_grain(a.slots()));
  if (tasks == 1) return sum_into(total.data(), 0, a.slots()), total;

  // Tasks start in order, so those before one that reaches a final value always run, and the answer is the same
  // however many after it were skipped.
  const Buffer sums(tasks, type->size), found = Buffer::zeroed(tasks, sizeof(bool));
  std::atomic<int64_t> last_needed = tasks - 1;
  const auto is_final = [&](const void* sum) {
    return add.op->opcode == Opcode::any || (add.terminal && std::memcmp(sum, add.terminal, type->size) == 0);
  };
  parallel_tasks(tasks, threads_for(a.slots()), [&](int64_t t, int) {
    if (t > last_needed) return;
    char* sum = sums.as<char>() + t * type->size;
    found.as<bool>()[t] = sum_into(sum, piece_start(a.slots(), tasks, t), piece_start(a.slots(), tasks, t + 1));
    if (found.as<bool>()[t] && is_final(sum)) last_needed = t;
  });
  bool seen = false;
  for (int64_t t = 0; t < tasks && !(seen && is_final(total.data())); t++) {
    if (!found.as<bool>()[t]) continue;
    const char* sum = sums.as<char>() + t * type->size;
    std::exchange(seen, true) ? add_into(add, total.data(), sum) : void(std::memcpy(total.data(), sum, type->size));
  }
  return total;
}

}  // namespace weft
