// The map kernel gives a verdict for each of a task's slots, and the entries that pass are then packed together.
#include "compute/select.hpp"

#include "base/cells.hpp"
#include "base/trace.hpp"
#include "compute/band.hpp"
#include "compute/map_kernel.hpp"
#include "storage/diagonal.hpp"
#include "storage/sieve.hpp"

namespace weft {
namespace {

const Type* verdict_type() { return builtin_type(TypeCode::boolean); }

// The values stay where they are, under a new bitmap.
Matrix select_dense(Binding f, const Matrix& a, Scalar scalar, const Stream* stream) {
  const MapKernel kernel(f, a, scalar, verdict_type(), "select");
  Matrix c = a;
  c.form = Form::bitmap;
  c.bitmap = Buffer(a.cells(), 1);
  c.entries = run_schedule(schedule_slots(a), [&, view = a.view()](weft_task& task, int) {
    const row cells = task_slots(&view, &task);
    if (stream) stream->fill(cells.begin, cells.end, nullptr, a.value(cells.begin));
    int8_t* verdicts = c.bitmap.as<int8_t>() + cells.begin;
    kernel.run(task, verdicts);
    task.count = a.bitmap ? and_cells(verdicts, verdicts, view.bitmap + cells.begin, false, task.bound)
                          : count_cells(verdicts, task.bound);
  });
  return c;
}

// A task's part of a sparse stream, as a small hypersparse matrix.
class Piece {
 public:
  weft_matrix compute(const Stream& stream, const weft_task& task, row slots, bool with_rows) {
    const Matrix& a = stream.shape;
    const weft_matrix whole = a.view();
    const int64_t count = slots.end - slots.begin, rows = with_rows ? task.last - task.first : 1;
    if (!a.indices) indices_.reserve(count, a.index_size());
    if (!a.iso) values_.reserve(count, a.type->size);
    rows_.reserve(2 * rows + 1, a.index_size());
    stream.fill(slots.begin, slots.end, indices_.data(), values_.data());

    weft_matrix piece = whole;
    piece.form = WEFT_HYPERSPARSE;
    piece.stored_rows = rows;
    piece.hyper = rows_.data();
    piece.offsets = rows_.as<char>() + rows * a.index_size();
    piece.indices = a.indices ? a.indices.as<char>() + slots.begin * a.index_size() : indices_.data();
    if (!a.iso) piece.values = values_.as<char>();
    for (int64_t k = 0; k < rows; k++) {
      set_index(piece.hyper, a.wide, k, row_number(&whole, task.first + k));
      set_index(piece.offsets, a.wide, k, k ? row_start(&whole, task.first + k) - slots.begin : 0);
    }
    set_index(piece.offsets, a.wide, rows, count);
    return piece;
  }

 private:
  Buffer rows_, indices_, values_;
};

}  // namespace

std::optional<Matrix> select_without_kernel(Binding f, const Matrix& a, Scalar scalar) {
  if (a.entries == 0) return a;
  const auto keep = constant_result(f, iso_value(a), scalar, verdict_type());
  if (!keep) return std::nullopt;
  return *static_cast<const bool*>(keep->data()) ? a : empty_matrix(a.type, a.rows, a.columns);
}

Matrix select(Binding f, const Matrix& a, Scalar scalar) {
  if (auto result = select_without_kernel(f, a, scalar)) {
    trace_step("select", "all-or-none", "every entry has the same verdict");
    return std::move(*result);
  }
  if (const auto band = band_of(f, scalar, a); band && is_worth_cutting(a, *band)) {
    trace_step("select", "cut", "each row keeps one run of columns");
    return cut_band(a, *band);
  }
  if (const auto k = dropped_diagonal(f, scalar); k && !a.dense() && !meets_diagonal(a, *k)) {
    trace_step("select", "all-or-none", "no entry is on that diagonal");
    return a;
  }
  trace_step("select", "test", "each entry needs a verdict");
  if (a.dense()) return select_dense(f, a, scalar, nullptr);
  const MapKernel kernel(f, a, scalar, verdict_type(), "select");
  return sift(a, [&](const weft_task& task, uint8_t* verdicts) { kernel.run(task, verdicts); });
}

Matrix select(Binding f, const Stream& stream, Scalar scalar) {
  Matrix a = stream.shape;
  if (a.dense()) {
    a.values = Buffer(a.cells(), a.type->size);
    return select_dense(f, a, scalar, &stream);
  }
  const weft_matrix view = a.view();
  const Schedule schedule = schedule_entries(a.stored_rows, [&](int64_t k) { return row_start(&view, k); });
  a.form = Form::hypersparse;
  const MapKernel kernel(f, a, scalar, verdict_type(), "select");
  PerThread<std::pair<Piece, Sieve>> workspaces(schedule);
  return assemble(without_entries(stream.shape), schedule, [&](weft_task& task, int thread) {
    auto& [piece, sieve] = workspaces[thread];
    const int64_t first = row_start(&view, task.first) + task.low;
    const row slots{first, first + task.bound};
    const weft_matrix part = piece.compute(stream, task, slots, f.op->positional());
    kernel.run(part, {.last = part.stored_rows}, sieve.verdicts(task.bound));
    sieve.append(view, slots, part.indices, part.values, task);
  });
}

}  // namespace weft
