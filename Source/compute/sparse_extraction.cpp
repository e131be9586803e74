// First each wanted row is found and trimmed to the span of the columns. For a plain range that is the answer.
// Otherwise the rows are either searched for each column, if those are few, or scanned, with a table that says where
// each of their columns goes.
#include "compute/sparse_extraction.hpp"

#include <algorithm>

#include "base/trace.hpp"
#include "compute/columns.hpp"
#include "compute/places.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"
#include "storage/spans.hpp"

namespace weft {
namespace {

constexpr int64_t kRowsAhead = 8;

// The places in a range that name a stored row. Returns how many they are.
int64_t places_in_range(const weft_matrix& a, const IndexList& rows, Buffer& list) {
  const int64_t first = search(a.hyper, a.wide, 0, a.stored_rows, rows.lowest());
  const int64_t last = search(a.hyper, a.wide, first, a.stored_rows, rows.highest() + 1);
  count_touched(last - first);
  list = Buffer(last - first + 1, sizeof(int64_t));
  auto* places = list.as<int64_t>();
  int64_t count = 0;
  for (int64_t k = first; k < last; k++) {
    places[count] = rows.find(row_number(&a, k));
    count += places[count] >= 0;
  }
  if (!rows.ascends()) std::reverse(places, places + count);
  return count;
}

// The same for a list, with perhaps a few more.
int64_t places_in_list(const weft_matrix& a, const IndexList& rows, Buffer& list) {
  count_touched(rows.size());
  IndexFilter stored(a.stored_rows, a.rows);
  for (int64_t k = 0; k < a.stored_rows; k++) stored.add(row_number(&a, k));
  list = Buffer(rows.size() + 1, sizeof(int64_t));
  auto* places = list.as<int64_t>();
  const int64_t* items = rows.items();
  int64_t count = 0;
  for (int64_t k = 0, size = rows.size(); k < size; k++) {
    places[count] = k;
    count += stored.may_have(items[k]);
  }
  return count;
}

// The rows of the result. For many rows of a hypersparse matrix, only those that can have entries.
Matrix result_rows(const Matrix& a, const IndexList& rows) {
  constexpr int64_t kMuchLonger = 8;
  Matrix list{.type = a.type, .rows = rows.size(), .stored_rows = rows.size(), .form = Form::sparse, .wide = true};
  if (a.form != Form::hypersparse || rows.size() / (rows.is_range() ? 1 : kMuchLonger) <= a.stored_rows) return list;
  list.form = Form::hypersparse;
  list.stored_rows =
      rows.is_range() ? places_in_range(a.view(), rows, list.hyper) : places_in_list(a.view(), rows, list.hyper);
  return list;
}

// The columns that rows are trimmed to. That costs two cache misses, so it is skipped where a list spans nearly all.
struct Trim {
  int64_t low, high;
};

Trim trim_for(const IndexList& columns, int64_t width) {
  const bool spans_all = !columns.is_range() && columns.highest() - columns.lowest() >= width - width / 16;
  return spans_all ? Trim{0, width} : Trim{columns.lowest(), columns.highest() + 1};
}

Spans find_spans(const weft_matrix a, const IndexList& rows, const weft_matrix list, Trim trim) {
  constexpr int64_t kWorkPerRow = 4;
  return {list.stored_rows, kWorkPerRow, [=](int64_t k) {
            row entries = find_row(&a, rows[row_number(&list, k)]);
            if (trim.low > 0) entries.begin = search(a.indices, a.wide, entries.begin, entries.end, trim.low);
            if (trim.high < a.columns && entries.begin < entries.end &&
                index_at(a.indices, a.wide, entries.end - 1) >= trim.high) {
              entries.end = search(a.indices, a.wide, entries.begin, entries.end, trim.high);
            }
            return entries;
          }};
}

class SparseExtraction {
 public:
  SparseExtraction(const Matrix& a, const IndexList& rows, const IndexList& columns)
      : matrix_(a),
        a_(a.view()),
        columns_(columns),
        list_(result_rows(a, rows)),
        trim_(trim_for(columns, a.columns)),
        spans_(find_spans(a_, rows, list_.view(), trim_)),
        touched_(spans_.slots()) {}

  Matrix run() const {
    if (touched_ == 0) return empty_matrix(matrix_.type, list_.rows, columns_.size());
    if (columns_.is_range() && columns_.step() == 1) return spans_.copy(matrix_, list_, trim_.low, columns_.size());
    constexpr int64_t kSearchCost = 8;
    const int64_t lookups = saturating_product(list_.stored_rows, columns_.size());
    if (lookups <= touched_ / kSearchCost || (!columns_.is_range() && list_.stored_rows == 1)) return look_up();
    const Matrix c = columns_.is_range() ? scan_range() : scan_list();
    return columns_.ascends() ? c : sort_rows(c);
  }

 private:
  // Few columns: search each row for each of them.
  Matrix look_up() const {
    const auto cut_evenly = [&](int64_t, int64_t piece, int64_t pieces) {
      return piece_start(columns_.size(), pieces, piece);
    };
    const CutRow cut = cut_evenly;
    Schedule schedule = schedule_rows(
        list_.stored_rows, columns_.size(), [&](int64_t k) { return k * columns_.size(); }, &cut);
    for (weft_task& task : schedule.tasks) task.bound = (task.last - task.first) * (task.high - task.low);
    // A long list on a short row mostly misses, which a filter tells sooner than a search.
    constexpr int64_t kMuchLonger = 4;
    std::optional<IndexFilter> filter;
    if (list_.stored_rows == 1 && !columns_.is_range() && columns_.size() / kMuchLonger > touched_) {
      filter.emplace(touched_, a_.columns);
      for (int64_t p = spans_[0].begin; p < spans_[0].end; p++) filter->add(index_at(a_.indices, a_.wide, p));
    }
    return pick_entries(matrix_, list_, columns_.size(), schedule, [&](const weft_task& task, Picker& picker) {
      const int64_t* items = columns_.items();
      for (int64_t k = task.first; k < task.last; k++) {
        const row entries = spans_[k];
        for (int64_t place = task.low; place < task.high; place++) {
          if (filter && !filter->may_have(items[place])) continue;
          const int64_t p = search(a_.indices, a_.wide, entries.begin, entries.end, columns_[place]);
          picker.add(place, p, p < entries.end && column_at(&a_, entries, p) == columns_[place]);
        }
        picker.end_row();
      }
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
    if (sorted.indices.size() == columns_.size() && sorted.indices.is_all(a_.columns) && !sorted.places.is_range()) {
      return scan([places = sorted.places.items()](Picker& picker, int64_t j, int64_t p) { picker.add(places[j], p); });
    }
    if (sorted.indices.size() == columns_.size() && Ranks::pays(trim_.low, trim_.high, touched_))
      return scan_by_ranks(sorted);
    const Places places(columns_, trim_.low, trim_.high, touched_);
    const auto pick_all = [&](Picker& picker, int64_t j, int64_t p) {
      for (int64_t place = places.first(j); place >= 0; place = places.next(place)) picker.add(place, p);
    };
    return scan(pick_all, places.most() > 1 ? &places : nullptr);
  }

  // A list with no repeats. First the slots to keep are listed, without a branch, and then only those are renumbered.
  Matrix scan_by_ranks(const SortedList& sorted) const {
    const Ranks table(sorted.indices, trim_.low, trim_.high);
    const Schedule schedule = spans_.schedule();
    Matrix shape = result_shape(matrix_.type, list_, columns_.size(), schedule, a_.iso);
    if (a_.iso) shape.values = matrix_.values;
    PerThread<Buffer> lists(schedule);
    const bool wide = shape.wide;
    return assemble(std::move(shape), schedule, [&](weft_task& task, int thread) {
      with_index_type(a_.wide, [&, ranks = table.view()]<class Index>(Index) {
        const auto* indices = static_cast<const Index*>(a_.indices);
        int64_t *slots = room_for_slots(lists[thread], task), count = 0;
        for (int64_t k = task.first; k < task.last; k++) {
          prefetch_row(k + kRowsAhead);
          const row entries = spans_.part(k, task);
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
    const auto* first = static_cast<const char*>(index_address(a_.indices, a_.wide, spans_[k].begin));
    __builtin_prefetch(first);
    __builtin_prefetch(first + 64);
  }

  // Walks the rows, and lets `pick` add at most one entry for each of theirs, or one for each place that `repeats` has.
  template <class Pick>
  Matrix scan(const Pick& pick, const Places* repeats = nullptr) const {
    Schedule schedule = spans_.schedule();
    parallel_tasks(repeats ? std::ssize(schedule.tasks) : 0, schedule.threads(), [&](int64_t t, int) {
      weft_task& task = schedule.tasks[t];
      task.bound = 0;
      for (int64_t k = task.first; k < task.last; k++) {
        const row entries = spans_.part(k, task);
        for (int64_t p = entries.begin; p < entries.end; p++) task.bound += repeats->count(column_at(&a_, entries, p));
      }
    });
    return pick_entries(matrix_, list_, columns_.size(), schedule, [&](const weft_task& task, Picker& picker) {
      const weft_matrix a = a_;
      for (int64_t k = task.first; k < task.last; k++) {
        prefetch_row(k + kRowsAhead);
        const row entries = spans_.part(k, task);
        for (int64_t p = entries.begin; p < entries.end; p++) pick(picker, index_at(a.indices, a.wide, p), p);
        picker.end_row();
      }
    });
  }

  const Matrix& matrix_;
  weft_matrix a_;
  const IndexList& columns_;
  Matrix list_;
  Trim trim_;
  Spans spans_;  // of A, for each row of the result
  int64_t touched_;
};

}  // namespace

Matrix extract_row_by_row(const Matrix& a, const IndexList& rows, const IndexList& columns) {
  return SparseExtraction(a, rows, columns).run();
}

}  // namespace weft
