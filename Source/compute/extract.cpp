#include "compute/extract.hpp"

#include <algorithm>
#include <cstring>

#include "base/cells.hpp"
#include "base/trace.hpp"
#include "compute/columns.hpp"
#include "compute/sparse_extraction.hpp"
#include "storage/convert.hpp"
#include "storage/costs.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// to[k] = from[columns[low + k]], for one row.
void gather_cells(char* to, const char* from, const IndexList& columns, int64_t low, int64_t count, size_t item_size) {
  if (!columns.is_range()) return gather(to, from, columns.items() + low, count, item_size);
  const int64_t step = columns.step();
  from += columns[low] * item_size;
  with_size(item_size, [&](auto size) {
    if (step == 1) std::memcpy(to, from, count * size);
    for (int64_t k = 0; step != 1 && k < count; k++)
      std::memcpy(to + k * size, from + k * step * static_cast<int64_t>(size), size);
  });
}

Matrix extract_dense(const Matrix& a, const IndexList& rows, const IndexList& columns) {
  if (a.form == Form::full && a.iso) return with_values(full_pattern(rows.size(), columns.size()), a);
  Matrix c = dense_matrix(a.type, rows.size(), columns.size(), Form::full, a.iso);
  if (a.iso) c.values = a.values;
  c.form = a.form;
  if (a.form == Form::bitmap) c.bitmap = Buffer(c.cells(), 1);
  c.entries = run_schedule(schedule_slots(c), [&, to = c.view(), from = a.view()](weft_task& task, int) {
    const int64_t count = task.high - task.low;
    for (int64_t i = task.first; i < task.last; i++) {
      const int64_t base = rows[i] * a.columns, start = i * c.columns + task.low;
      if (!a.iso)
        gather_cells(to.values + start * to.size, from.values + base * to.size, columns, task.low, count, to.size);
      if (a.form == Form::full) continue;
      gather_cells(reinterpret_cast<char*>(to.bitmap + start), reinterpret_cast<const char*>(from.bitmap + base),
                   columns, task.low, count, 1);
    }
    task.count = a.form == Form::full ? task.bound : count_cells(to.bitmap + task_slots(&to, &task).begin, task.bound);
  });
  return c;
}

// The columns [low, high) of one row of a sparse matrix, which are one span of its arrays.
Matrix extract_span(const Matrix& a, int64_t i, int64_t low, int64_t high) {
  const weft_matrix view = a.view();
  row span = find_row(&view, i);
  if (high - low < a.columns) span = slice_row(&view, span, low, high);
  Matrix c = empty_matrix(a.type, 1, high - low);
  if (span.begin == span.end) return c;
  c.entries = span.end - span.begin;
  c.wide = needs_wide(1, c.columns, c.entries);
  c.iso = a.iso;
  c.offsets = multiples(2, c.entries, c.wide);
  c.indices = Buffer(c.entries, c.index_size());
  c.values = a.iso ? a.values : Buffer(c.entries, a.type->size);
  parallel_ranges(c.entries, [&, indices = c.indices.data()](int64_t first, int64_t last) {
    for (int64_t p = first; p < last; p++)
      set_index(indices, c.wide, p, index_at(view.indices, view.wide, span.begin + p) - low);
    if (!a.iso) std::memcpy(c.value(first), a.value(span.begin + first), (last - first) * view.size);
  });
  return c;
}

// The whole rows [first, last) of a matrix in the sparse form, which are also one span.
Matrix extract_block_of_rows(const Matrix& a, int64_t first, int64_t last) {
  const weft_matrix view = a.view();
  const int64_t begin = row_start(&view, first), entries = row_start(&view, last) - begin;
  if (entries == 0) return empty_matrix(a.type, last - first, a.columns);
  Matrix c = a;
  c.stored_rows = c.rows = last - first;
  c.entries = entries;
  c.offsets = Buffer(c.rows + 1, c.index_size());
  c.indices = Buffer(entries, c.index_size());
  if (!c.iso) c.values = Buffer(entries, c.type->size);
  parallel_ranges(c.rows + 1, [&, from = view, offsets = c.offsets.data()](int64_t low, int64_t high) {
    for (int64_t k = low; k < high; k++) set_index(offsets, from.wide, k, row_start(&from, first + k) - begin);
  });
  parallel_ranges(entries, [&, width = c.index_size()](int64_t low, int64_t high) {
    std::memcpy(c.indices.as<char>() + low * width, a.indices.as<char>() + (begin + low) * width, (high - low) * width);
    if (!c.iso) std::memcpy(c.value(low), a.value(begin + low), (high - low) * c.type->size);
  });
  const bool wide = needs_wide(c.rows, c.columns, entries);
  return to_width(std::move(c), wide);
}

// The two ways to take columns from a sparse matrix's rows.
double visiting_cost(double entries, double stored_rows, double rows_wanted, double share_of_columns) {
  const double length = entries / stored_rows;
  return std::min(rows_wanted, stored_rows) * (cost::kLookUp + cost::kCopyEntry * length * share_of_columns);
}

double scanning_cost(double entries, double share_of_columns) {
  return 2 * cost::kSetUp + entries * (cost::kScanEntry + 2 * cost::kPickEntry * share_of_columns);
}

bool suits_scan(const Matrix& a, const IndexList& rows, const IndexList& columns) {
  const auto entries = static_cast<double>(a.entries);
  const double share = static_cast<double>(columns.size()) / static_cast<double>(a.columns);
  const double list = cost::kLookUp * static_cast<double>(columns.size());
  return list + scanning_cost(entries, share) <
         visiting_cost(entries, static_cast<double>(a.stored_rows), static_cast<double>(rows.size()), share);
}

Buffer renumber(const IndexList& list, int64_t count, bool wide, const Buffer& old, bool old_wide) {
  Buffer result(count, wide ? sizeof(int64_t) : sizeof(uint32_t));
  parallel_ranges(count, [&](int64_t first, int64_t last) {
    const IndexList items = list;  // NOLINT(performance-unnecessary-copy-initialization): no store can alias a copy
    void* to = result.data();
    const void* from = old.data();
    for (int64_t p = first; p < last; p++) set_index(to, wide, p, items[from ? index_at(from, old_wide, p) : p]);
  });
  return result;
}

}  // namespace

double extract_cost(double entries, double stored_rows, double rows_wanted, double share_of_columns) {
  return std::min(scanning_cost(entries, share_of_columns),
                  visiting_cost(entries, stored_rows, rows_wanted, share_of_columns));
}

Matrix extract(const Matrix& a, const IndexList& rows, const IndexList& columns) {
  if (a.entries == 0 || rows.size() == 0 || columns.size() == 0)
    return empty_matrix(a.type, rows.size(), columns.size());
  if (rows.is_all(a.rows) && columns.is_all(a.columns)) return a;
  if (a.dense()) {
    trace_step("extract", "gather", "the matrix is dense");
    return extract_dense(a, rows, columns);
  }
  if (rows.size() == 1 && columns.is_range() && columns.step() == 1) {
    trace_step("extract", "span", "the entries lie side by side");
    return extract_span(a, rows[0], columns.lowest(), columns.highest() + 1);
  }
  if (a.form == Form::sparse && columns.is_all(a.columns) && rows.is_range() && rows.step() == 1) {
    trace_step("extract", "span", "the rows lie side by side");
    return extract_block_of_rows(a, rows.lowest(), rows.highest() + 1);
  }
  if (!suits_scan(a, rows, columns)) {
    trace_step("extract", "rows", "the rows hold little else");
    return extract_row_by_row(a, rows, columns);
  }
  trace_step("extract", "scan", "few columns are wanted from many short rows");
  const Matrix part = entries_in_columns(a, sort_list(columns).indices);
  return part.entries == 0 ? empty_matrix(a.type, rows.size(), columns.size())
                           : extract_row_by_row(part, rows, columns);
}

Matrix extract_under_mask(const Matrix& a, const IndexList& rows, const IndexList& columns, const Matrix& places) {
  if (a.entries == 0 || places.entries == 0) return empty_matrix(a.type, places.rows, places.columns);
  if (a.form == Form::full && a.iso) return with_values(places, a);
  return pick_entries(a, places, places.columns, schedule_slots(places), [&](const weft_task& task, Picker& picker) {
    const weft_matrix from = a.view(), list = places.view();
    for (int64_t k = task.first; k < task.last; k++) {
      const row wanted = task_part(&list, stored_row(&list, k), &task);
      const row whole = wanted.begin < wanted.end ? find_row(&from, rows[row_number(&list, k)]) : row{};
      for (int64_t q = wanted.begin; q < wanted.end; q++) {
        row entries = whole;
        const int64_t j = column_at(&list, wanted, q), p = next_entry(&from, &entries, columns[j]);
        picker.add(j, p, p >= 0);
      }
      picker.end_row();
    }
  });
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

Matrix within(const Matrix& a, const Region& region) {
  return scatter(extract(a, region.rows, region.columns), region.rows, region.columns, a.rows, a.columns);
}

Matrix within(const Object& object, const Region& region) {
  const Object::Unmerged parts = object.unmerged(region);
  return splice(within(parts.matrix, region), parts.edits);
}

Matrix pattern_within(const Object& object, const Region& region) {
  Object::Unmerged parts = object.unmerged(region);
  parts.edits.entries = pattern_of(std::move(parts.edits.entries));
  return splice(within(pattern_of(std::move(parts.matrix)), region), parts.edits);
}

}  // namespace weft
