#include "storage/convert.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>

#include "storage/filter.hpp"

namespace weft {
namespace {

// Only the rows, so that a device's result keeps its entries on the device.
weft_matrix rows_view(const Matrix& matrix) {
  return {.offsets = matrix.offsets.data(),
          .hyper = matrix.hyper.data(),
          .columns = matrix.columns,
          .stored_rows = matrix.stored_rows,
          .form = static_cast<int>(matrix.form),
          .wide = matrix.wide};
}

Matrix full_to_sparse(Matrix matrix) {
  matrix.form = Form::sparse;
  matrix.wide = needs_wide(matrix.rows, matrix.columns, matrix.entries);
  matrix.indices = Buffer(matrix.entries, matrix.index_size());
  matrix.offsets = multiples(matrix.rows + 1, matrix.columns, matrix.wide);
  const Buffer one_row = multiples(matrix.columns, 1, matrix.wide);
  fill_items(matrix.indices.data(), matrix.rows, one_row.data(), matrix.columns * matrix.index_size());
  return matrix;
}

Matrix bitmap_to_sparse(const Matrix& matrix) {
  Schedule schedule = schedule_slots(matrix);
  if (schedule.tasks.size() == 1) schedule.tasks[0].bound = matrix.entries;
  return pick_entries(matrix, matrix, matrix.columns, schedule, [&](const weft_task& task, Picker& picker) {
    weft_matrix a = matrix.view();
    a.form = WEFT_BITMAP;  // so that the compiler knows
    for (int64_t k = task.first; k < task.last; k++) {
      const row cells = task_part(&a, stored_row(&a, k), &task);
      for (walk at = start_walk(cells); advance(&a, &at);) picker.add(at.p - cells.base, at.p);
      picker.end_row();
    }
  });
}

Matrix sparse_to_bitmap(const Matrix& matrix) {
  Matrix result = dense_matrix(matrix.type, matrix.rows, matrix.columns, Form::bitmap, matrix.iso);
  if (matrix.iso && matrix.values) result.values = matrix.values;
  result.entries = matrix.entries;
  if (matrix.entries == 0) return result;
  run_schedule(schedule_slots(matrix), [&](weft_task& task, int) {
    with_size(matrix.type->size, [&, a = matrix.view(), c = result.view()](auto size) {
      for (int64_t k = task.first; k < task.last; k++) {
        const row entries = task_part(&a, stored_row(&a, k), &task);
        const int64_t base = row_number(&a, k) * a.columns;
        for (int64_t p = entries.begin; p < entries.end; p++) {
          const int64_t cell = base + index_at(a.indices, a.wide, p);
          c.bitmap[cell] = 1;
          if (!a.iso) std::memcpy(c.values + cell * size, a.values + p * size, size);
        }
      }
    });
  });
  return result;
}

Matrix hyper_to_sparse(Matrix matrix) {
  Buffer offsets(matrix.rows + 1, matrix.index_size());
  parallel_ranges(matrix.rows + 1, [&, a = rows_view(matrix)](int64_t first, int64_t last) {
    with_index_type(a.wide, [&]<class Index>(Index) {
      // A row that is not stored starts where the next stored one does.
      for (int64_t i = first, k = search(a.hyper, a.wide, 0, a.stored_rows, first); i < last; k++) {
        const int64_t end = k < a.stored_rows ? std::min(last, row_number(&a, k) + 1) : last;
        std::fill(offsets.as<Index>() + i, offsets.as<Index>() + end, static_cast<const Index*>(a.offsets)[k]);
        i = end;
      }
    });
  });
  matrix.offsets = std::move(offsets);
  matrix.form = Form::sparse;
  matrix.stored_rows = matrix.rows;
  matrix.hyper = {};
  return matrix;
}

// Where each of `pieces` pieces starts in the output, given how much each one yields.
std::vector<int64_t> piece_starts(int pieces, FunctionRef<int64_t(int64_t)> count) {
  std::vector<int64_t> starts(pieces + 1);
  parallel_tasks(pieces, pieces, [&](int64_t piece, int) { starts[piece] = count(piece); });
  exclusive_scan(starts.data(), pieces);
  return starts;
}

// Calls visit(row, p, q) for the union of two hyperlists, within one piece of the longer. In each, p and q are the
// first stored row that is not before that one.
template <class Visit>
void merge_hyperlists(const weft_matrix longer, const weft_matrix other, int64_t pieces, int64_t piece, Visit visit) {
  const auto other_start = [&](int64_t k) {
    if (k == 0 || k == longer.stored_rows) return k == 0 ? 0 : other.stored_rows;
    return search(other.hyper, other.wide, 0, other.stored_rows, row_number(&longer, k));
  };
  int64_t p = piece_start(longer.stored_rows, pieces, piece);
  const int64_t p_end = piece_start(longer.stored_rows, pieces, piece + 1);
  for (int64_t q = other_start(p), q_end = other_start(p_end); p < p_end || q < q_end;) {
    const int64_t i = p < p_end ? row_number(&longer, p) : INT64_MAX, j = q < q_end ? row_number(&other, q) : INT64_MAX;
    visit(std::min(i, j), p, q);
    p += i <= j;
    q += j <= i;
  }
}

}  // namespace

Matrix drop_empty_rows(Matrix matrix) {
  const weft_matrix a = rows_view(matrix);
  const int pieces = threads_for(a.stored_rows);
  count_shared(a.stored_rows, pieces);
  const auto each_nonempty = [&](int64_t piece, auto visit) {
    const int64_t last = piece_start(a.stored_rows, pieces, piece + 1);
    for (int64_t k = piece_start(a.stored_rows, pieces, piece); k < last; k++) {
      if (index_at(a.offsets, a.wide, k) < index_at(a.offsets, a.wide, k + 1)) visit(k);
    }
  };
  const std::vector<int64_t> starts = piece_starts(pieces, [&](int64_t piece) {
    int64_t count = 0;
    each_nonempty(piece, [&](int64_t) { count++; });
    return count;
  });
  const int64_t kept = starts.back();
  if (kept == a.stored_rows && matrix.form == Form::hypersparse) return matrix;
  Buffer hyper(kept, matrix.index_size()), offsets(kept + 1, matrix.index_size());
  parallel_tasks(pieces, pieces, [&](int64_t piece, int) {
    each_nonempty(piece, [&, next = starts[piece]](int64_t k) mutable {
      set_index(hyper.data(), a.wide, next, row_number(&a, k));
      set_index(offsets.data(), a.wide, next++, row_start(&a, k));
    });
  });
  set_index(offsets.data(), a.wide, kept, matrix.entries);
  matrix.form = Form::hypersparse;
  matrix.stored_rows = kept;
  matrix.hyper = std::move(hyper);
  matrix.offsets = std::move(offsets);
  return matrix;
}

void align_rows(Matrix& a, Matrix& b) {
  if (a.form != Form::hypersparse || b.form != Form::hypersparse) {
    a = to_form(std::move(a), Form::sparse);
    b = to_form(std::move(b), Form::sparse);
    return;
  }
  if (a.hyper.data() == b.hyper.data() && a.stored_rows == b.stored_rows) return;
  const bool a_longer = a.stored_rows >= b.stored_rows;
  Matrix &first = a_longer ? a : b, &second = a_longer ? b : a;
  const weft_matrix longer = rows_view(first), other = rows_view(second);
  const int64_t most = longer.stored_rows + other.stored_rows;
  const int pieces = threads_for(longer.stored_rows);
  count_shared(most, pieces);
  // One piece need not know its size beforehand.
  std::vector<int64_t> starts = piece_starts(pieces, [&](int64_t piece) {
    int64_t count = 0;
    if (pieces > 1) merge_hyperlists(longer, other, pieces, piece, [&](int64_t, int64_t, int64_t) { count++; });
    return pieces > 1 ? count : most;
  });
  const Buffer hyper(starts.back(), first.index_size());
  Buffer offsets[] = {Buffer(starts.back() + 1, first.index_size()), Buffer(starts.back() + 1, second.index_size())};
  parallel_tasks(pieces, pieces, [&](int64_t piece, int) {
    void *list = hyper.data(), *first_offsets = offsets[0].data(), *second_offsets = offsets[1].data();
    int64_t next = starts[piece];
    merge_hyperlists(longer, other, pieces, piece, [=, &next](int64_t i, int64_t p, int64_t q) {
      set_index(list, longer.wide, next, i);
      set_index(first_offsets, longer.wide, next, index_at(longer.offsets, longer.wide, p));
      set_index(second_offsets, other.wide, next++, index_at(other.offsets, other.wide, q));
    });
    if (pieces == 1) starts.back() = next;
  });
  for (int k = 0; Matrix * matrix : {&first, &second}) {
    matrix->stored_rows = starts.back();
    matrix->hyper = to_width(hyper, starts.back(), longer.wide, matrix->wide);
    matrix->offsets = std::move(offsets[k++]);
    set_index(matrix->offsets.data(), matrix->wide, matrix->stored_rows, matrix->entries);
  }
}

Matrix to_sparse_form(Matrix matrix) {
  if (!matrix.dense()) return matrix;
  if (matrix.entries == 0) return empty_matrix(matrix.type, matrix.rows, matrix.columns);
  return matrix.form == Form::full ? full_to_sparse(std::move(matrix)) : bitmap_to_sparse(matrix);
}

Matrix to_form(Matrix matrix, Form form) {
  if (matrix.form == form) return matrix;
  if (form < Form::bitmap) {
    matrix = to_sparse_form(std::move(matrix));
    if (matrix.form == form) return matrix;
    return form == Form::sparse ? hyper_to_sparse(std::move(matrix)) : drop_empty_rows(std::move(matrix));
  }
  if (matrix.entries < matrix.cells()) return sparse_to_bitmap(matrix);
  // With every entry present, all forms lay their values out alike.
  Matrix result{.type = matrix.type,
                .rows = matrix.rows,
                .columns = matrix.columns,
                .stored_rows = matrix.rows,
                .entries = matrix.entries,
                .form = form,
                .iso = matrix.iso,
                .values = std::move(matrix.values)};
  if (form == Form::bitmap) {
    result.bitmap = Buffer(result.entries, 1);
    fill_items(result.bitmap.data(), result.entries, "\1", 1);
  }
  return result;
}

Buffer to_width(const Buffer& indices, int64_t count, bool is_wide, bool wide) {
  if (is_wide == wide) return indices;
  Buffer result(count, wide ? sizeof(int64_t) : sizeof(uint32_t));
  parallel_ranges(count, [&](int64_t first, int64_t last) {
    if (wide) {
      std::copy(indices.as<uint32_t>() + first, indices.as<uint32_t>() + last, result.as<int64_t>() + first);
    } else {
      std::copy(indices.as<int64_t>() + first, indices.as<int64_t>() + last, result.as<uint32_t>() + first);
    }
  });
  return result;
}

Matrix to_width(Matrix matrix, bool wide) {
  if (matrix.dense() || matrix.wide == wide) return matrix;
  matrix.offsets = to_width(matrix.offsets, matrix.stored_rows + 1, matrix.wide, wide);
  matrix.indices = to_width(matrix.indices, matrix.entries, matrix.wide, wide);
  if (matrix.hyper) matrix.hyper = to_width(matrix.hyper, matrix.stored_rows, matrix.wide, wide);
  matrix.wide = wide;
  return matrix;
}

Matrix expand_iso(Matrix matrix) {
  if (!matrix.iso) return matrix;
  Buffer values(matrix.slots(), matrix.type->size);
  if (matrix.entries > 0) fill_items(values.data(), matrix.slots(), matrix.values.data(), matrix.type->size);
  matrix.values = std::move(values);
  matrix.iso = false;
  return matrix;
}

bool all_equal(const void* values, int64_t count, size_t size) {
  // The array equals itself shifted by one item. A quick look at its start settles most cases.
  const auto shifted_differs = [&](int64_t first, int64_t last) -> int64_t {
    const char* start = static_cast<const char*>(values) + first * size;
    return std::memcmp(start, start + size, (last - first) * size) != 0;
  };
  constexpr int64_t kQuickLook = 64;
  return count <= 1 ||
         (!shifted_differs(0, std::min(count - 1, kQuickLook)) && !parallel_sum(count - 1, shifted_differs));
}

Matrix detect_iso(Matrix matrix) {
  if (matrix.iso || matrix.entries == 0) return matrix;
  const Matrix packed = matrix.form == Form::bitmap ? bitmap_to_sparse(matrix) : matrix;
  if (all_equal(packed.values.data(), packed.entries, packed.type->size))
    make_iso(matrix, packed.type, packed.value(0));
  return matrix;
}

}  // namespace weft
