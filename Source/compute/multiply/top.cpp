// A thread computes one row at a time into a workspace as wide as B, and keeps its best entries. A mask that is not
// complemented has as many entries as the product that it allows, so then that is computed first.
#include "compute/multiply/top.hpp"

#include <cstring>

#include "base/error.hpp"
#include "base/trace.hpp"
#include "base/workspace.hpp"
#include "compute/columns.hpp"
#include "compute/extract.hpp"
#include "compute/multiply/methods.hpp"
#include "storage/assemble.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// The columns that the workspace has: all, unless nearly all are empty.
IndexList columns_worth_keeping(const Matrix& b) {
  constexpr int64_t kColumnsPerEntry = 2;
  const bool mostly_empty = !b.dense() && b.columns / kColumnsPerEntry > b.entries;
  IndexList used = mostly_empty ? used_columns(b) : IndexList::all(b.columns);
  if (used.size() > UINT32_MAX) fail(GrB_NOT_IMPLEMENTED, "the product has 2^32 or more columns in use");
  return used;
}

bool reads_column(const Operator& multiply) {
  return multiply.opcode == Opcode::secondj || multiply.opcode == Opcode::secondj1 ||
         (multiply.user && multiply.positional());
}

Matrix in_columns(const Matrix& matrix, const IndexList& used) {
  return used.is_all(matrix.columns) ? matrix : extract(matrix, IndexList::all(matrix.rows), used);
}

// Lists the entries of stored row k. There is room for one more than its work, or than the columns.
using ListRow = FunctionRef<int64_t(int64_t k, Candidates room, int thread)>;

struct Chooser {
  std::optional<BestOfRow> best;
  Buffer columns, values;
};

// The best entries of each of the stored rows of `rows_of`, in the columns `used` of so many.
Matrix choose_in_rows(const TopProduct& product, const Matrix& rows_of, const IndexList& used, int64_t columns,
                      WorkBefore work_before, Schedule schedule, ListRow list_row) {
  const Type* type = product.semiring.type();
  const int64_t most = std::min(product.top.ranking.k, used.size());
  for (weft_task& task : schedule.tasks)
    task.bound = std::min(task.bound, saturating_product(task.last - task.first, most));
  const Matrix shape = result_shape(type, rows_of, columns, schedule, /*iso=*/false);
  const weft_matrix rows = rows_of.view();
  PerThread<Chooser> choosers(schedule);
  std::atomic<int64_t> done = 0;
  return assemble(shape, schedule, [&](weft_task& task, int thread) {
    Chooser& own = choosers[thread];
    if (!own.best) own.best.emplace(type, product.top.ranking);
    task.count = 0;
    for (int64_t k = task.first; k < task.last; k++) {
      if (const int64_t work = work_before(k + 1) - work_before(k)) {
        own.columns.reserve(std::min(work, used.size()) + 1, sizeof(uint32_t));
        own.values.reserve(std::min(work, used.size()) + 1, type->size);
        Candidates row{.columns = own.columns.as<uint32_t>(), .values = own.values.data()};
        row.count = list_row(k, row, thread);
        if (product.rescore) (*product.rescore)(row_number(&rows, k), row, used);
        const int64_t kept = own.best->keep(row);
        for (int64_t t = 0; t < kept; t++) set_index(task.indices, shape.wide, task.count + t, used[row.columns[t]]);
        std::memcpy(task.values + task.count * type->size, row.values, kept * type->size);
        task.count += kept;
      }
      task.ends[k - task.first] = task.count;
    }
    const auto share = static_cast<double>(++done) / static_cast<double>(schedule.tasks.size());
    if (thread == 0 && product.top.progress) (*product.top.progress)(share);
  });
}

Matrix top_of_masked_product(const TopProduct& product) {
  trace_step("multiply", "top-of-masked", "the product is no larger than its mask");
  Result result = multiply({.semiring = product.semiring, .a = product.a, .b = product.b, .mask = product.mask});
  Matrix t = to_sparse_form(oriented(result.masked ? std::move(result.t) : apply_mask(result.t, product.mask), false));
  if (t.entries == 0) return t;
  const IndexList used = columns_worth_keeping(t);
  const Matrix narrowed = to_sparse_form(in_columns(t, used));
  const weft_matrix view = narrowed.view();
  const auto start = [&](int64_t k) { return row_start(&view, k); };
  const auto copy_row = [&](int64_t k, Candidates room, int) {
    const int64_t skipped = product.skips_diagonal ? used.find(row_number(&view, k)) : -1;
    int64_t count = 0;
    for (int64_t p = start(k); p < start(k + 1); p++) {
      room.columns[count] = static_cast<uint32_t>(index_at(view.indices, view.wide, p));
      std::memcpy(static_cast<char*>(room.values) + count * view.size, narrowed.value(p), view.size);
      count += room.columns[count] != skipped;
    }
    return count;
  };
  return choose_in_rows(product, narrowed, used, t.columns, start, schedule_rows(view.stored_rows, view.columns, start),
                        copy_row);
}

// One thread's sum and state for each column, as kernels/templates/multiply_listed.c keeps them.
class Accumulator {
 public:
  Accumulator(const ProductAlgebra& algebra, int64_t columns)
      : size_(algebra.type()->size),
        start_(neutral_value(algebra.semiring.add->op) ? neutral_value(algebra.semiring.add->op)
                                                       : algebra.semiring.add->identity),
        sums_(columns, start_, size_),
        states_(FilledArray::zeros(columns)),
        task_{.sums = static_cast<char*>(sums_.data()), .states = static_cast<uint8_t*>(states_.data())} {}

  const listed_task* task() const { return &task_; }
  void exclude(int64_t j) const { task_.states[j] = EXCLUDED; }
  void put_back(int64_t j) const {
    task_.states[j] = 0;
    std::memcpy(task_.sums + j * size_, start_, size_);
  }

 private:
  size_t size_;
  const void* start_;
  FilledArray sums_, states_;
  listed_task task_;
};

}  // namespace

Matrix multiply_top(TopProduct product) {
  const Type* type = product.semiring.type();
  const int64_t rows = product.a.rows(), columns = product.b.columns();
  if (product.a.matrix.entries == 0 || product.b.matrix.entries == 0 || product.top.ranking.k == 0)
    return empty_matrix(type, rows, columns);
  const Mask& mask = product.mask;
  if (mask.has_matrix() && !mask.complement()) return top_of_masked_product(product);
  trace_step("multiply", "top", "each row is cut down as it is made");

  const Matrix a = to_sparse_form(oriented(std::move(product.a), false));
  Matrix b = oriented(std::move(product.b), false);
  const bool keeps_numbers = reads_column(*product.semiring.multiply.op);
  if (keeps_numbers && b.columns > UINT32_MAX)
    fail(GrB_NOT_IMPLEMENTED, "an operator that reads B's column needs fewer than 2^32 of them here");
  const IndexList used = keeps_numbers ? IndexList::all(b.columns) : columns_worth_keeping(b);
  b = in_columns(b, used);
  const Matrix excluded = mask.has_matrix() ? to_sparse_form(in_columns(mask.aligned().pattern(), used))
                                            : empty_matrix(builtin_type(TypeCode::boolean), rows, b.columns);

  ProductAlgebra algebra(product.semiring, a, b);
  algebra.iso = false;
  const Flops flops(a, b);
  const auto work_before = [&](int64_t k) { return flops.before()[k]; };
  const Schedule schedule = schedule_rows(a.stored_rows, b.columns, work_before);
  const Matrix listed{.type = type, .form = Form::sparse};
  const Launch launch(algebra.spec(Family::multiply_listed, "top", a, b, listed, {}, flops.total()));
  PerThread<std::optional<Accumulator>> accumulators(schedule);
  const weft_matrix left = a.view(), left_out = excluded.view();
  const auto multiply_row = [&](int64_t k, Candidates room, int thread) {
    std::optional<Accumulator>& own = accumulators[thread];
    if (!own) own.emplace(algebra, b.columns);
    const int64_t i = row_number(&left, k), diagonal = product.skips_diagonal ? used.find(i) : -1;
    const auto each_excluded = [&, places = find_row(&left_out, i)](auto action) {
      for (int64_t p = places.begin; p < places.end; p++) (*own.*action)(column_at(&left_out, places, p));
      if (diagonal >= 0) (*own.*action)(diagonal);
    };
    weft_task task{.first = k,
                   .last = k + 1,
                   .bound = work_before(k + 1) - work_before(k),
                   .indices = room.columns,
                   .values = static_cast<char*>(room.values),
                   .own = own->task()};
    each_excluded(&Accumulator::exclude);
    launch.run(task);
    each_excluded(&Accumulator::put_back);
    return task.count;
  };
  return choose_in_rows(product, a, used, columns, work_before, schedule, multiply_row);
}

}  // namespace weft
