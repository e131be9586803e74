#include "storage/spans.hpp"

#include <cstring>

#include "base/gather.hpp"
#include "storage/assemble.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// Guessing where a short span ends costs more than copying it, so spans are copied in whole blocks wherever the arrays
// go on that far. The next span overwrites the excess.
constexpr int64_t kBlock = 8, kLongSpan = 64;

// Calls move(to, from, count) for a task's spans.
template <class Move>
void move_spans(const Spans& spans, const weft_task task, int64_t source_slots, const Move move) {
  int64_t to = spans.before(task.first) + task.low;
  const int64_t end = to + task.bound;
  for (int64_t k = task.first; k < task.last; k++) {
    row from = spans.part(k, task);
    // Those of whole neighbouring rows are one.
    while (k + 1 < task.last && spans.part(k + 1, task).begin == from.end) from.end = spans.part(++k, task).end;
    const int64_t length = from.end - from.begin;
    if (length >= kLongSpan || to + length + kBlock > end || from.end + kBlock > source_slots) {
      move(to, from.begin, length);
    } else {
      int64_t done = 0;
      do move(to + done, from.begin + done, std::integral_constant<int64_t, kBlock>{});
      while ((done += kBlock) < length);
    }
    to += length;
  }
}

template <class To, class From>
void copy_indices(const Spans& spans, const weft_task& task, const Matrix& source, int64_t left, To* indices) {
  const auto* columns = source.indices.as<From>();
  move_spans(spans, task, source.entries, [=](int64_t to, int64_t from, auto count) {
    To* __restrict target = indices + to;
    for (int64_t p = 0; p < count; p++) target[p] = static_cast<To>(columns[from + p] - static_cast<From>(left));
  });
}

}  // namespace

Matrix Spans::copy(const Matrix& source, const Matrix& rows_of, int64_t left, int64_t columns) const {
  if (slots() == 0) return empty_matrix(source.type, rows_of.rows, columns);
  const Schedule tasks = schedule();
  Matrix c = result_shape(source.type, rows_of, columns, tasks, source.iso);
  c.entries = slots();
  c.offsets = to_width(before_, count_ + 1, true, c.wide);
  c.indices = Buffer(c.entries, c.index_size());
  c.values = c.iso ? source.values : Buffer(c.entries, c.type->size);
  run_schedule(tasks, [&](weft_task& task, int) {
    with_index_type(c.wide, [&]<class To>(To) {
      with_index_type(source.wide,
                      [&]<class From>(From) { copy_indices<To, From>(*this, task, source, left, c.indices.as<To>()); });
    });
    if (c.iso) return;
    with_size(c.type->size, [&, target = c.value(0), values = source.value(0)](auto size) {
      move_spans(*this, task, source.entries, [=](int64_t to, int64_t from, auto count) {
        std::memcpy(target + to * size, values + from * size, count * size);
      });
    });
  });
  return c;
}

}  // namespace weft
