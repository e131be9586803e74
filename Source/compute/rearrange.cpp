#include "compute/rearrange.hpp"

#include <algorithm>

#include "base/cells.hpp"
#include "compute/extract.hpp"
#include "storage/convert.hpp"
#include "storage/diagonal.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

constexpr int64_t kMostWaste = 3;

int64_t entries_before(const Matrix& a, int64_t slot) {
  return a.form == Form::bitmap ? a.entries - count_cells(a.bitmap.as<int8_t>() + slot, a.slots() - slot) : slot;
}

// The first rows lie at the start of every array, so they share those unless that would hold on to much else.
Matrix first_rows(const Matrix& a, int64_t rows) {
  if (rows == a.rows) return a;
  const weft_matrix view = a.view();
  Matrix c = a;
  c.rows = rows;
  c.stored_rows = a.form == Form::hypersparse ? search(view.hyper, a.wide, 0, a.stored_rows, rows) : rows;
  const int64_t slots = a.dense() ? c.cells() : row_start(&view, c.stored_rows);
  if (rows <= 1 || slots <= a.slots() / kMostWaste) return extract(a, IndexList::all(rows), IndexList::all(a.columns));
  // A device tells patterns apart by their offsets and dimensions, and this one may grow again.
  if (c.form == Form::hypersparse) c.offsets.make_writable((c.stored_rows + 1) * c.index_size());
  c.entries = entries_before(a, slots);
  return c;
}

// The same for the first columns of a single row.
Matrix first_columns(const Matrix& a, int64_t columns) {
  const weft_matrix view = a.view();
  const int64_t slots = slice_row(&view, find_row(&view, 0), 0, columns).end;
  if (slots <= a.slots() / kMostWaste) return extract(a, IndexList::all(1), IndexList::all(columns));
  Matrix c = a;
  c.columns = columns;
  c.entries = entries_before(a, slots);
  if (!c.dense()) c.offsets = multiples(2, slots, c.wide);
  return c;
}

// The cell, counted row after row, of one slot of a sparse matrix.
int64_t cell_of(const weft_matrix& a, int64_t p) {
  const int64_t k = search(a.offsets, a.wide, 0, a.stored_rows, p + 1) - 1;
  return row_number(&a, k) * a.columns + index_at(a.indices, a.wide, p);
}

// Gives a task's slots their columns in C. Lists the rows of C that start there as indices, and their first slots as
// values.
void renumber_slots(const weft_matrix a, const weft_matrix c, weft_task& output) {
  const weft_task task = output;
  const int64_t first_slot = task_slots(&a, &task).begin;
  int64_t i = first_slot ? cell_of(a, first_slot - 1) / c.columns : -1, count = 0;
  for (int64_t k = task.first; k < task.last; k++) {
    const row entries = task_part(&a, stored_row(&a, k), &task);
    for (int64_t p = entries.begin, base = row_number(&a, k) * a.columns; p < entries.end; p++) {
      const int64_t cell = base + index_at(a.indices, a.wide, p);
      if (const int64_t beyond = cell - (i + 1) * c.columns; beyond >= 0) {
        i += beyond < c.columns ? 1 : 1 + beyond / c.columns;  // dividing is slow
        set_index(task.indices, true, count, i);
        set_index(task.values, true, count++, p);
      }
      set_index(c.indices, c.wide, p, cell - i * c.columns);
    }
    task.ends[k - task.first] = count;
  }
  output.count = count;
}

// The entries keep their order, so the values stay where they are.
Matrix reshape_sparse(const Matrix& a, int64_t rows, int64_t columns) {
  Matrix c = with_values({.rows = rows, .columns = columns, .entries = a.entries}, a);
  c.wide = needs_wide(rows, columns, a.entries);
  c.indices = Buffer(c.entries, c.index_size());
  const Matrix list{.type = builtin_type(TypeCode::int64), .stored_rows = a.stored_rows, .wide = true};
  Matrix starts =
      assemble(list, schedule_slots(a), [&](weft_task& task, int) { renumber_slots(a.view(), c.view(), task); });
  c.stored_rows = starts.entries;
  starts.values.resize(c.stored_rows + 1, sizeof(int64_t));
  starts.values.as<int64_t>()[c.stored_rows] = c.entries;
  c.hyper = to_width(starts.indices, c.stored_rows, true, c.wide);
  c.offsets = to_width(starts.values, c.stored_rows + 1, true, c.wide);
  return rows == 1 ? to_form(std::move(c), Form::sparse) : c;
}

}  // namespace

Matrix resize(const Matrix& a, int64_t rows, int64_t columns) {
  const IndexList kept_rows = IndexList::all(std::min(a.rows, rows)),
                  kept_columns = IndexList::all(std::min(a.columns, columns));
  Matrix kept = columns >= a.columns       ? first_rows(a, kept_rows.size())
                : a.rows == 1 && rows >= 1 ? first_columns(a, columns)
                                           : extract(a, kept_rows, kept_columns);
  return scatter(std::move(kept), kept_rows, kept_columns, rows, columns);
}

Matrix reshape(Matrix a, int64_t rows, int64_t columns) {
  if (a.rows == rows && a.columns == columns) return a;
  if (!a.dense()) return a.entries ? reshape_sparse(a, rows, columns) : empty_matrix(a.type, rows, columns);
  a.stored_rows = a.rows = rows;
  a.columns = columns;
  return a;
}

Matrix to_diagonal(const Matrix& vector, int64_t k) {
  const int64_t length = vector.columns, size = length + std::abs(k);
  if (vector.entries == 0) return empty_matrix(vector.type, size, size);
  Matrix c = to_sparse_form(vector);
  c.form = Form::hypersparse;
  c.rows = length;
  c.stored_rows = c.entries;
  c.hyper = c.indices;
  c.offsets = multiples(c.entries + 1, 1, c.wide);
  return scatter(std::move(c), {std::max<int64_t>(-k, 0), 1, length}, {std::max<int64_t>(k, 0), 1, length}, size, size);
}

Matrix from_diagonal(const Matrix& a, int64_t k, int64_t length) {
  if (a.entries == 0 || length == 0) return empty_matrix(a.type, 1, length);
  if (a.form == Form::full && a.iso) return constant_matrix(a.type, 1, length, a.values.data());
  if (k == 0 && is_diagonal(a)) return diagonal_as_row(a);
  const Schedule schedule = schedule_rows(a.stored_rows, 1, [](int64_t r) { return r; });
  const Matrix column = pick_entries(a, a, 1, schedule, [&](const weft_task& task, Picker& picker) {
    const weft_matrix view = a.view();
    for (int64_t r = task.first; r < task.last; r++) {
      const int64_t j = row_number(&view, r) + k;
      row entries = stored_row(&view, r);
      const int64_t p = j >= 0 && j < a.columns ? next_entry(&view, &entries, j) : -1;
      picker.add(0, p, p >= 0);
      picker.end_row();
    }
  });
  return extract(transpose(column), IndexList::all(1), {std::max<int64_t>(-k, 0), 1, length});
}

}  // namespace weft
