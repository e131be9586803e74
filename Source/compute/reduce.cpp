#include "compute/reduce.hpp"

#include <atomic>
#include <cstring>
#include <vector>

#include "kernels/arguments.h"

namespace weft {
namespace {

// Only the slots matter, so all forms but a bitmap look alike and share a kernel.
Launch start(const Monoid& add, const Type* type, bool with_bitmap, int64_t work) {
  const Matrix slots{.type = type, .rows = 1, .columns = work, .form = with_bitmap ? Form::bitmap : Form::full};
  const Matrix result{.type = add.op->z, .form = Form::full};
  const Operator identity = moving_operator(Opcode::identity, result.type);
  return Launch({.family = Family::reduce, .a = &slots, .c = &result, .op = &identity, .monoid = &add, .work = work});
}

Value sum_pieces(const Monoid& add, const Matrix& a, const Stream* stream) {
  const size_t size = add.op->z->size;
  const int64_t slots = a.slots(), pieces = reduce_pieces(slots);
  const ReduceKernel kernel(add, a.type, a.form == Form::bitmap, slots);
  Value total(size);
  const int threads = threads_for(stream ? stream->work : slots);
  std::vector<Buffer> scratch(a.values ? 0 : threads);
  for (Buffer& values : scratch) values = Buffer(divide_up(slots, pieces), a.type->size);
  const Buffer sums(pieces, size), found = Buffer::zeroed(pieces, sizeof(bool));
  // Pieces start in order, so those before one that reaches a final value are always summed, and the answer is the same
  // however many after it were skipped.
  std::atomic<int64_t> last_needed = pieces - 1;
  const auto is_final = [&](const void* sum) {
    return add.op->opcode == Opcode::any || (add.terminal && std::memcmp(sum, add.terminal, size) == 0);
  };
  parallel_tasks(pieces, threads, [&](int64_t k, int thread) {
    const int64_t first = piece_start(slots, pieces, k), last = piece_start(slots, pieces, k + 1);
    void* values = a.values ? a.value(first) : scratch[thread].data();
    if (stream) stream->fill(first, last, nullptr, values);
    if (k > last_needed) return;
    char* sum = sums.as<char>() + k * size;
    found.as<bool>()[k] = kernel.run(sum, values, a.bitmap ? a.bitmap.as<int8_t>() + first : nullptr, last - first);
    if (found.as<bool>()[k] && is_final(sum)) last_needed = k;
  });
  bool seen = false;
  for (int64_t k = 0; k < pieces && !(seen && is_final(total.data())); k++) {
    if (!found.as<bool>()[k]) continue;
    const char* sum = sums.as<char>() + k * size;
    if (seen) add_into(add, total.data(), sum);
    if (!seen) std::memcpy(total.data(), sum, size);
    seen = true;
  }
  return total;
}

}  // namespace

ReduceKernel::ReduceKernel(const Monoid& add, const Type* type, bool with_bitmap, int64_t work)
    : launch_(start(add, type, with_bitmap, work)) {}

bool ReduceKernel::run(void* sum, void* values, int8_t* bitmap, int64_t slots) const {
  const reduce_task own{.values = values, .bitmap = bitmap, .slots = slots};
  weft_task task{.values = static_cast<char*>(sum), .own = &own};
  launch_.run(task);
  return task.count > 0;
}

std::optional<Value> reduce(const Monoid& add, const Matrix& a) {
  if (a.entries == 0) return std::nullopt;
  if (a.iso) {
    const Value term = cast_scalar(iso_value(a), add.op->z);
    if (a.form != Form::full) return repeated_sum(add, term.data(), a.entries);
    return repeated_sum(add, repeated_sum(add, term.data(), a.columns).data(), a.rows);  // the count may not fit
  }
  count_shared(a.slots(), threads_for(a.slots()));
  if (a.slots() > task_grain(0)) return sum_pieces(add, a, nullptr);
  std::optional<Value> total(std::in_place, add.op->z->size);
  ReduceKernel(add, a.type, a.form == Form::bitmap, a.slots())
      .run(total->data(), a.values.data(), a.bitmap.as<int8_t>(), a.slots());
  return total;
}

Value reduce(const Monoid& add, const Stream& stream) { return sum_pieces(add, stream.shape, &stream); }

}  // namespace weft
