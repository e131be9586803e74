// The map kernel gives a verdict for each of a task's slots, and the entries that pass are then packed together.
#include "compute/select.hpp"

#include <algorithm>
#include <cstring>

#include "base/simd.hpp"
#include "compute/mapper.hpp"
#include "compute/offload/offload.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

const Type* verdict_type() { return builtin_type(TypeCode::boolean); }

// One thread's verdicts on a sparse matrix.
class Sieve {
 public:
  uint8_t* verdicts(int64_t count) {
    words_ = count / 8 + 2;
    room_.reserve(2 * words_, sizeof(int64_t));
    return reinterpret_cast<uint8_t*>(room_.as<int64_t>() + words_);
  }

  // Appends the entries that passed. `indices` and `values` start at the first of the slots.
  void append(const weft_matrix& a, row slots, const void* indices, const void* values, weft_task& task) const {
    auto* before = room_.as<int64_t>();  // how many passed before each eight
    auto* passed = reinterpret_cast<uint8_t*>(before + words_);
    const int64_t count = slots.end - slots.begin;
    simd().compress(task.indices, indices, passed, count, a.wide ? sizeof(int64_t) : sizeof(uint32_t));
    if (!a.iso) simd().compress(task.values, values, passed, count, a.size);

    // A loop over each row would mispredict its end. Instead, a multiplication adds up eight bytes at once.
    static constexpr uint8_t kOnes[16] = {1, 1, 1, 1, 1, 1, 1, 1};
    const auto sum_of_first = [&](int64_t word, int64_t bytes) {
      uint64_t eight = 0, chosen = 0;
      std::memcpy(&eight, passed + 8 * word, 8);
      std::memcpy(&chosen, kOnes + 8 - bytes, 8);
      return static_cast<int64_t>((eight & chosen) * 0x0101010101010101 >> 56);
    };
    std::memset(passed + count, 0, 8);
    for (int64_t word = 0, sum = 0; word <= count / 8; sum += sum_of_first(word++, 8)) before[word] = sum;
    for (int64_t k = task.first, last = task.last; k < last; k++) {
      const auto end = static_cast<uint64_t>(std::min(index_at(a.offsets, a.wide, k + 1), slots.end) - slots.begin);
      task.ends[k - task.first] =
          before[end / 8] + sum_of_first(static_cast<int64_t>(end / 8), static_cast<int64_t>(end % 8));
    }
    task.count = task.ends[task.last - task.first - 1];
  }

 private:
  Buffer room_;
  int64_t words_ = 0;
};

Matrix without_entries(Matrix a) {
  a.indices = {};
  if (!a.iso) a.values = {};
  return a;
}

// The values stay where they are, under a new bitmap.
Matrix select_dense(Binding f, const Matrix& a, Scalar scalar, const Stream* stream) {
  const Mapper mapper(f, a, scalar, verdict_type(), "select");
  Matrix c = a;
  c.form = Form::bitmap;
  c.bitmap = Buffer(a.cells(), 1);
  c.entries = run_plan(plan_slots(a), [&, view = a.view()](weft_task& task, int) {
    const row cells = task_slots(&view, &task);
    if (stream) stream->fill(cells.begin, cells.end, nullptr, a.value(cells.begin));
    int8_t* verdicts = c.bitmap.as<int8_t>() + cells.begin;
    std::memset(verdicts, 0, task.bound);
    mapper.run(task, verdicts);
    task.count = std::count(verdicts, verdicts + task.bound, 1);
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

Matrix select(Binding f, const Matrix& a, Scalar scalar) {
  if (a.entries == 0) return a;
  if (const auto keep = constant_result(f, iso_value(a), scalar, verdict_type())) {
    return *static_cast<const bool*>(keep->data()) ? a : empty_matrix(a.type, a.rows, a.columns);
  }
  if (device::enabled())
    if (auto t = offload::select(f, a, scalar)) return std::move(*t);
  if (a.dense()) return select_dense(f, a, scalar, nullptr);
  const Plan plan = plan_slots(a);
  const Mapper mapper(f, a, scalar, verdict_type(), "select");
  std::vector<Sieve> sieves(plan.threads());
  return assemble(without_entries(a), plan, [&, view = a.view()](weft_task& task, int thread) {
    const row slots = task_slots(&view, &task);
    mapper.run(task, sieves[thread].verdicts(task.bound));
    sieves[thread].append(view, slots, index_address(view.indices, view.wide, slots.begin), a.value(slots.begin), task);
  });
}

Matrix select(Binding f, const Stream& stream, Scalar scalar) {
  Matrix a = stream.shape;
  if (a.dense()) {
    a.values = Buffer(a.cells(), a.type->size);
    return select_dense(f, a, scalar, &stream);
  }
  const weft_matrix view = a.view();
  const Plan plan = plan_entries(a.stored_rows, [&](int64_t k) { return row_start(&view, k); });
  a.form = Form::hypersparse;
  const Mapper mapper(f, a, scalar, verdict_type(), "select");
  std::vector<std::pair<Piece, Sieve>> workspaces(plan.threads());
  return assemble(without_entries(stream.shape), plan, [&](weft_task& task, int thread) {
    auto& [piece, sieve] = workspaces[thread];
    const int64_t first = row_start(&view, task.first) + task.low;
    const row slots{first, first + task.bound};
    const weft_matrix part = piece.compute(stream, task, slots, f.op->positional());
    mapper.run(part, {.last = part.stored_rows}, sieve.verdicts(task.bound));
    sieve.append(view, slots, part.indices, part.values, task);
  });
}

}  // namespace weft
