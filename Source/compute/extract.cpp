#include "compute/extract.hpp"

#include <algorithm>

#include "compute/places.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

constexpr int64_t kRowsAhead = 8;

Matrix extract_dense(const Matrix& a, const IndexList& rows, const IndexList& columns) {
  if (a.form == Form::full && a.iso) return constant_matrix(a.type, rows.size(), columns.size(), a.values.data());
  Matrix c = dense_matrix(a.type, rows.size(), columns.size(), a.form, a.iso);
  if (a.iso) c.values = a.values;
  const Plan plan = plan_slots(c);
  SlotLists lists(plan);
  c.entries = run_plan(plan, [&, to = c.view()](weft_task& task, int thread) {
    int64_t* slots = lists.get(thread, task.bound);
    int64_t count = 0;
    for (int64_t i = task.first; i < task.last; i++) {
      const int64_t base = rows[i] * a.columns;
      for (int64_t j = task.low; j < task.high; j++) slots[count++] = base + columns[j];
    }
    const int64_t start = task_slots(&to, &task).begin;
    if (!a.iso) gather(c.value(start), a.values.data(), slots, count, a.type->size);
    if (a.form == Form::bitmap) gather(to.bitmap + start, a.bitmap.data(), slots, count, 1);
    task.count = a.form == Form::bitmap ? std::count(to.bitmap + start, to.bitmap + start + count, 1) : count;
  });
  return c;
}

// The rows of the result. For a long range over a hypersparse matrix, only those that can have entries.
Matrix result_rows(const Matrix& a, const IndexList& rows) {
  Matrix list{.type = a.type, .rows = rows.size(), .stored_rows = rows.size(), .form = Form::sparse, .wide = true};
  if (a.form != Form::hypersparse || !rows.is_range() || rows.size() <= a.stored_rows) return list;
  const weft_matrix view = a.view();
  const int64_t first = search(view.hyper, a.wide, 0, a.stored_rows, rows.lowest());
  const int64_t last = search(view.hyper, a.wide, first, a.stored_rows, rows.highest() + 1);
  list.form = Form::hypersparse;
  list.hyper = Buffer(last - first + 1, sizeof(int64_t));
  list.stored_rows = 0;
  auto* places = list.hyper.as<int64_t>();
  for (int64_t k = first; k < last; k++) {
    places[list.stored_rows] = rows.find(row_number(&view, k));
    list.stored_rows += places[list.stored_rows] >= 0;
  }
  if (!rows.ascends()) std::reverse(places, places + list.stored_rows);
  return list;
}

class SparseExtraction {
 public:
  SparseExtraction(const Matrix& a, const IndexList& rows, const IndexList& columns)
      : matrix_(a),
        a_(a.view()),
        columns_(columns),
        list_(result_rows(a, rows)),
        begins_(list_.stored_rows, sizeof(int64_t)),
        before_(list_.stored_rows + 1, sizeof(int64_t)) {
    // Trimming a row to the list's span costs two cache misses, so it is skipped where a list spans nearly everything.
    const bool spans_all = !columns.is_range() && columns.highest() - columns.lowest() >= a.columns - a.columns / 16;
    const int64_t low = low_ = spans_all ? 0 : columns.lowest(),
                  high = high_ = spans_all ? a.columns : columns.highest() + 1;
    parallel_ranges(
        list_.stored_rows,
        [&, list = list_.view()](int64_t first, int64_t last) {
          for (int64_t k = first; k < last; k++) {
            row entries = find_row(&a_, rows[row_number(&list, k)]);
            if (high - low < a.columns && entries.begin < entries.end &&
                (column_at(&a_, entries, entries.begin) < low || column_at(&a_, entries, entries.end - 1) >= high)) {
              entries = slice_row(&a_, entries, low, high);
            }
            begins_.as<int64_t>()[k] = entries.begin;
            before_.as<int64_t>()[k] = entries.end - entries.begin;
          }
        },
        4);
    touched_ = exclusive_scan(before_.as<int64_t>(), list_.stored_rows);
  }

  Matrix run() const {
    if (columns_.is_range() && columns_.step() == 1) {
      return scan([low = columns_.lowest()](Picker& picker, int64_t j, int64_t p) { picker.add(j - low, p); });
    }
    constexpr int64_t kSearchCost = 8;
    const int64_t lookups = saturating_product(list_.stored_rows, columns_.size());
    if (lookups <= touched_ / kSearchCost || (!columns_.is_range() && list_.stored_rows == 1)) return look_up();
    const Matrix c = columns_.is_range() ? scan_range() : scan_list();
    return columns_.ascends() ? c : sort_rows(c);
  }

 private:
  row source(int64_t k) const {
    const int64_t begin = begins_.as<int64_t>()[k];
    return {begin, begin + before_.as<int64_t>()[k + 1] - before_.as<int64_t>()[k], begin};
  }

  // Few columns: search each row for each of them.
  Matrix look_up() const {
    const auto cut_evenly = [&](int64_t, int64_t piece, int64_t pieces) {
      return piece_start(columns_.size(), pieces, piece);
    };
    const CutRow cut = cut_evenly;
    Plan plan = plan_rows(
        list_.stored_rows, columns_.size(), [&](int64_t k) { return k * columns_.size(); }, &cut);
    for (weft_task& task : plan.tasks) task.bound = (task.last - task.first) * (task.high - task.low);
    return pick_entries(matrix_, list_, columns_.size(), plan, [&](const weft_task& task) {
      return [&](int64_t k, Picker& picker) {
        const row entries = source(k);
        for (int64_t place = task.low; place < task.high; place++) {
          const int64_t p = search(a_.indices, a_.wide, entries.begin, entries.end, columns_[place]);
          picker.add(place, p, p < entries.end && column_at(&a_, entries, p) == columns_[place]);
        }
      };
    });
  }

  Matrix scan_range() const {
    return scan([&](Picker& picker, int64_t j, int64_t p) {
      const int64_t place = columns_.find(j);
      picker.add(place, p, place >= 0);
    });
  }

  Matrix scan_list() const {
    const SortedList sorted = sort_list(columns_);
    if (sorted.indices.size() == columns_.size() && Ranks::pays(low_, high_, touched_)) return scan_by_ranks(sorted);
    const Places places(columns_, low_, high_, touched_);
    const auto pick_all = [&](Picker& picker, int64_t j, int64_t p) {
      for (int64_t place = places.first(j); place >= 0; place = places.next(place)) picker.add(place, p);
    };
    return scan(pick_all, places.most() > 1 ? &places : nullptr);
  }

  // A list with no repeats. First the slots to keep are listed, without a branch, and then only those are renumbered.
  Matrix scan_by_ranks(const SortedList& sorted) const {
    const Ranks table(sorted.indices, low_, high_);
    const Plan plan = plan_scan();
    Matrix shape = result_shape(matrix_.type, list_, columns_.size(), plan, a_.iso);
    if (a_.iso) shape.values = matrix_.values;
    SlotLists lists(plan);
    const bool wide = shape.wide;
    return assemble(std::move(shape), plan, [&](weft_task& task, int thread) {
      with_index_type(a_.wide, [&, ranks = table.view()]<class Index>(Index) {
        const auto* indices = static_cast<const Index*>(a_.indices);
        int64_t *slots = lists.get(thread, task.bound), count = 0;
        for (int64_t k = task.first; k < task.last; k++) {
          prefetch_row(k + kRowsAhead);
          const row entries = part(k, task);
          for (int64_t p = entries.begin; p < entries.end; p++) {
            slots[count] = p;
            count += ranks.has(indices[p]);
          }
          task.ends[k - task.first] = count;
        }
        void* columns = task.indices;
        const char* values = a_.values;
        const size_t size = a_.iso ? 0 : a_.size;
        for (int64_t t = 0; t < count; t++) {
          __builtin_prefetch(values + slots[t] * size);
          set_index(columns, wide, t, sorted.places[ranks.of(indices[slots[t]])]);
        }
        if (size) gather(task.values, values, slots, count, size);
        task.count = count;
      });
    });
  }

  void prefetch_row(int64_t k) const {
    if (k >= list_.stored_rows) return;
    const auto* first = static_cast<const char*>(index_address(a_.indices, a_.wide, begins_.as<int64_t>()[k]));
    __builtin_prefetch(first);
    __builtin_prefetch(first + 64);
  }

  Plan plan_scan() const {
    return plan_entries(list_.stored_rows, [&](int64_t k) { return before_.as<int64_t>()[k]; });
  }

  row part(int64_t k, const weft_task& task) const {
    const row entries = source(k);
    return {entries.begin + task.low, entries.begin + std::min(task.high, entries.end - entries.begin)};
  }

  // Walks the rows, and lets `pick` add at most one entry for each of theirs, or one for each place that `repeats` has.
  template <class Pick>
  Matrix scan(const Pick& pick, const Places* repeats = nullptr) const {
    Plan plan = plan_scan();
    parallel_tasks(repeats ? std::ssize(plan.tasks) : 0, plan.threads(), [&](int64_t t, int) {
      weft_task& task = plan.tasks[t];
      task.bound = 0;
      for (int64_t k = task.first; k < task.last; k++) {
        const row entries = part(k, task);
        for (int64_t p = entries.begin; p < entries.end; p++) task.bound += repeats->count(column_at(&a_, entries, p));
      }
    });
    return pick_entries(matrix_, list_, columns_.size(), plan, [&](const weft_task& task) {
      return [&, pick, a = a_](int64_t k, Picker& picker) {
        prefetch_row(k + kRowsAhead);
        const row entries = part(k, task);
        for (int64_t p = entries.begin; p < entries.end; p++) pick(picker, index_at(a.indices, a.wide, p), p);
      };
    });
  }

  const Matrix& matrix_;
  weft_matrix a_;
  const IndexList& columns_;
  Matrix list_;
  Buffer begins_, before_;  // for each row of the result: its source's first slot, and the slots before it
  int64_t touched_ = 0;
  int64_t low_ = 0, high_ = 0;  // the columns that the rows are trimmed to
};

Buffer renumber(const IndexList& list, int64_t count, bool wide, const Buffer& old, bool old_wide) {
  Buffer result(count, wide ? sizeof(int64_t) : sizeof(uint32_t));
  parallel_ranges(count, [&](int64_t first, int64_t last) {
    for (int64_t p = first; p < last; p++)
      set_index(result.data(), wide, p, list[old ? index_at(old.data(), old_wide, p) : p]);
  });
  return result;
}

}  // namespace

Matrix extract(const Matrix& a, const IndexList& rows, const IndexList& columns) {
  if (a.entries == 0 || rows.size() == 0 || columns.size() == 0)
    return empty_matrix(a.type, rows.size(), columns.size());
  if (rows.is_all(a.rows) && columns.is_all(a.columns)) return a;
  return a.dense() ? extract_dense(a, rows, columns) : SparseExtraction(a, rows, columns).run();
}

Matrix scatter(Matrix a, const IndexList& rows, const IndexList& columns, int64_t height, int64_t width) {
  if (a.entries == 0) return empty_matrix(a.type, height, width);
  if (rows.is_all(height) && columns.is_all(width)) return a;
  a = to_sparse_form(std::move(a));
  const bool wide = needs_wide(height, width, a.entries);
  a.offsets = to_width(a.offsets, a.stored_rows + 1, a.wide, wide);
  a.indices = columns.is_all(a.columns) ? to_width(a.indices, a.entries, a.wide, wide)
                                        : renumber(columns, a.entries, wide, a.indices, a.wide);
  if (a.form == Form::hypersparse || !rows.is_all(height)) {
    a.hyper = renumber(rows, a.stored_rows, wide, a.hyper, a.wide);
    a.form = Form::hypersparse;
  }
  a.rows = height;
  a.columns = width;
  a.wide = wide;
  return a;
}

}  // namespace weft
