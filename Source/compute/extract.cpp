#include "compute/extract.hpp"

#include <algorithm>

#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// Where each column of A goes: its first place in the list, and from each place the next that names the same column.
class Places {
 public:
  Places(const IndexList& list, int64_t lookups) : lowest_(list.lowest()), sorted_{list, list} {
    const int64_t size = list.size(), span = list.highest() - lowest_ + 1;
    constexpr int64_t kTableShare = 16;
    direct_ = span / kTableShare <= size + lookups;
    if (!direct_) sorted_ = sort_list(list);
    const int64_t none = -1, keys = direct_ ? span : sorted_.indices.size();
    first_ = Buffer(keys, sizeof(int64_t));
    fill_items(first_.data(), keys, &none, sizeof(none));
    if (list.ascends()) {
      parallel_ranges(size, [&](int64_t begin, int64_t end) {
        for (int64_t k = begin; k < end; k++) first_.as<int64_t>()[direct_ ? list[k] - lowest_ : k] = k;
      });
      return;
    }
    next_ = Buffer(size, sizeof(int64_t));
    depths_ = Buffer(size, sizeof(int64_t));
    for (int64_t k = size - 1; k >= 0; k--) {
      const int64_t after = next_.as<int64_t>()[k] = std::exchange(first_.as<int64_t>()[key(list[k])], k);
      most_ = std::max(most_, depths_.as<int64_t>()[k] = after < 0 ? 1 : depths_.as<int64_t>()[after] + 1);
    }
  }

  // For a column between the list's lowest and highest.
  int64_t first(int64_t column) const {
    const int64_t k = key(column);
    return k < 0 ? -1 : first_.as<int64_t>()[k];
  }
  int64_t next(int64_t place) const { return next_ ? next_.as<int64_t>()[place] : -1; }
  int64_t count(int64_t column) const { return first(column) < 0 ? 0 : depths_.as<int64_t>()[first(column)]; }
  bool is_table() const { return direct_; }
  int64_t most() const { return most_; }  // places that one column has

 private:
  int64_t key(int64_t column) const { return direct_ ? column - lowest_ : sorted_.indices.find(column); }

  int64_t lowest_, most_ = 1;
  bool direct_;
  SortedList sorted_;
  Buffer first_, next_, depths_;  // for each place: how long its chain is from there on
};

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
    const int64_t low = columns.lowest(), high = columns.highest() + 1;
    parallel_ranges(
        list_.stored_rows,
        [&, list = list_.view()](int64_t first, int64_t last) {
          for (int64_t k = first; k < last; k++) {
            row entries = find_row(&a_, rows[row_number(&list, k)]);
            if (entries.begin < entries.end &&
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
    const Places places(columns_, touched_);
    if (places.most() == 1 && places.is_table() && columns_.highest() <= UINT32_MAX) return scan_by_bits(places);
    const auto pick_all = [&](Picker& picker, int64_t j, int64_t p) {
      for (int64_t place = places.first(j); place >= 0; place = places.next(place)) picker.add(place, p);
    };
    return scan(pick_all, places.most() > 1 ? &places : nullptr);
  }

  // A bit for each column stays in cache where the table would not, so only the entries that are kept look there.
  Matrix scan_by_bits(const Places& places) const {
    const int64_t lowest = columns_.lowest();
    const Buffer bits = Buffer::zeroed((columns_.highest() - lowest) / 64 + 1, sizeof(uint64_t));
    auto* words = bits.as<uint64_t>();
    for (int64_t k = 0; k < columns_.size(); k++)
      words[(columns_[k] - lowest) >> 6] |= uint64_t{1} << ((columns_[k] - lowest) & 63);
    Matrix c = scan([words, lowest](Picker& picker, int64_t j, int64_t p) {
      picker.add(j, p, words[(j - lowest) >> 6] >> ((j - lowest) & 63) & 1);
    });
    parallel_ranges(c.entries, [&, view = c.view()](int64_t first, int64_t last) {
      for (int64_t p = first; p < last; p++)
        set_index(view.indices, view.wide, p, places.first(index_at(view.indices, view.wide, p)));
    });
    return c;
  }

  // Walks the rows, and lets `pick` add at most one entry for each of theirs, or one for each place that `repeats` has.
  // A slice's bounds count entries of the source row, not columns.
  template <class Pick>
  Matrix scan(const Pick& pick, const Places* repeats = nullptr) const {
    const auto length = [&](int64_t k) { return source(k).end - source(k).begin; };
    const auto cut_evenly = [&](int64_t k, int64_t piece, int64_t pieces) {
      return piece_start(length(k), pieces, piece);
    };
    const CutRow cut = cut_evenly;
    const auto work_before = [&](int64_t k) { return before_.as<int64_t>()[k]; };
    Plan plan = plan_rows(list_.stored_rows, INT64_MAX, work_before, &cut);
    const auto part = [&](int64_t k, const weft_task& task) {
      const row entries = source(k);
      return row{entries.begin + task.low, entries.begin + std::min(task.high, length(k))};
    };
    parallel_tasks(std::ssize(plan.tasks), repeats ? plan.threads() : 1, [&](int64_t t, int) {
      weft_task& task = plan.tasks[t];
      if (task.sliced) task.bound = std::min(task.high, task.bound) - task.low;
      if (!repeats) return;
      task.bound = 0;
      for (int64_t k = task.first; k < task.last; k++) {
        const row entries = part(k, task);
        for (int64_t p = entries.begin; p < entries.end; p++) task.bound += repeats->count(column_at(&a_, entries, p));
      }
    });
    return pick_entries(matrix_, list_, columns_.size(), plan, [&](const weft_task& task) {
      return [&, pick, a = a_](int64_t k, Picker& picker) {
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
