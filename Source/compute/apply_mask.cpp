// Keeping the entries that a mask allows, by walking whichever of the two is shorter.
//
//   matrix   mask                     method
//   any      a short list             walk the mask, and look each place up
//   sparse   a short one, negated     the same, and splice those entries out
//   sparse   sparse, about as long    merge their rows
//   sparse   dense, or much longer    walk the matrix, and ask the mask
//   dense    dense, or negated        keep the values, under a new bitmap
#include <cstring>

#include "base/cells.hpp"
#include "base/simd.hpp"
#include "compute/mask.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"
#include "storage/sieve.hpp"
#include "storage/splice.hpp"

namespace weft {
namespace {

template <class Index>
void pick_listed_cells(const weft_matrix a, const weft_matrix list, const weft_task& task, Picker& picker) {
  const auto* columns = static_cast<const Index*>(list.indices);
  for (int64_t k = task.first; k < task.last; k++) {
    const row listed = task_part(&list, stored_row(&list, k), &task);
    const int64_t base = row_number(&list, k) * a.columns;
    for (int64_t q = listed.begin; q < listed.end; q++)
      picker.add(columns[q], base + columns[q], a.bitmap[base + columns[q]]);
    picker.end_row();
  }
}

void pick_listed_entries(const weft_matrix a, const weft_matrix list, const weft_task& task, Picker& picker) {
  for (int64_t k = task.first, cursor = 0; k < task.last; k++) {
    const row listed = task_part(&list, stored_row(&list, k), &task);
    row entries = next_row(&a, row_number(&list, k), &cursor);
    for (int64_t q = listed.begin; q < listed.end && entries.begin < entries.end; q++) {
      const int64_t j = index_at(list.indices, list.wide, q), p = next_entry(&a, &entries, j);
      picker.add(j, p, p >= 0);
    }
    picker.end_row();
  }
}

// A full matrix has them all, so the result shares their pattern.
Matrix take_listed_cells(const Matrix& full, const Matrix& places) {
  if (full.iso) return with_values(places, full);
  Matrix result = with_values(places, {.type = full.type, .values = Buffer(places.entries, full.type->size)});
  run_schedule(schedule_slots(places), [&](weft_task& task, int) {
    with_size(full.type->size, [&, from = full.value(0), to = result.value(0)](auto size) {
      each_listed_cell(places.view(), task,
                       [=](int64_t cell, int64_t q) { std::memcpy(to + q * size, from + cell * size, size); });
    });
  });
  return result;
}

// The matrix's entries in the places that a sparse pattern lists.
Matrix walk_places(const Matrix& matrix, const Matrix& places) {
  if (places.entries == 0) return empty_matrix(matrix.type, matrix.rows, matrix.columns);
  if (matrix.form == Form::full) return take_listed_cells(matrix, places);
  return pick_entries(matrix, places, matrix.columns, schedule_slots(places),
                      [&](const weft_task& task, Picker& picker) {
                        if (!matrix.dense()) return pick_listed_entries(matrix.view(), places.view(), task, picker);
                        with_index_type(places.wide, [&]<class Index>(Index) {
                          pick_listed_cells<Index>(matrix.view(), places.view(), task, picker);
                        });
                      });
}

template <class Index>
void mark_listed(const weft_matrix a, const weft_matrix list, const weft_task& task, uint8_t* verdicts) {
  auto mark = mark_shared_one_by_one<Index>;
  if constexpr (std::is_same_v<Index, uint32_t>) mark = simd().loops.mark_shared;
  const auto *columns = static_cast<const Index*>(a.indices), *listed = static_cast<const Index*>(list.indices);
  if (a.form == WEFT_SPARSE && list.form == WEFT_SPARSE && !task.sliced) {
    return mark(verdicts, {static_cast<const Index*>(a.offsets) + task.first, columns},
                {static_cast<const Index*>(list.offsets) + task.first, listed}, task.last - task.first);
  }
  std::memset(verdicts, 0, task.bound);
  const int64_t first_slot = task_slots(&a, &task).begin;
  for (int64_t k = task.first, cursor = 0; k < task.last; k++) {
    const row y = task_part(&list, next_row(&list, row_number(&a, k), &cursor), &task);
    if (y.begin == y.end) continue;
    const row x = task_part(&a, stored_row(&a, k), &task);
    const Index x_ends[] = {static_cast<Index>(x.begin), static_cast<Index>(x.end)},
                y_ends[] = {static_cast<Index>(y.begin), static_cast<Index>(y.end)};
    mark(verdicts + (x.begin - first_slot), {x_ends, columns}, {y_ends, listed}, 1);
    std::memset(verdicts + (x.end - first_slot), 0, Sieve::kSlack);
  }
}

// For a matrix and a pattern of one index width.
Matrix merge_places(const Matrix& matrix, const Matrix& places, bool complement) {
  return sift(matrix, [&](const weft_task& task, uint8_t* verdicts) {
    with_index_type(matrix.wide,
                    [&]<class Index>(Index) { mark_listed<Index>(matrix.view(), places.view(), task, verdicts); });
    auto* cells = reinterpret_cast<int8_t*>(verdicts);
    if (complement) and_cells(cells, nullptr, cells, true, task.bound);
  });
}

struct AskMask {
  weft_mask mask;
  int64_t cursor = 0;
  row allowed = {};

  void start_row(int64_t i) { allowed = mask_row(&mask, i, &cursor); }
  bool keeps(int64_t j) { return mask_allows(&mask, &allowed, j); }
};

Matrix ask_cells(const Matrix& matrix, const Mask& mask) {
  return sift(matrix, [&](const weft_task& task, uint8_t* verdicts) {
    const weft_matrix a = matrix.view();
    const weft_mask m = mask.view();
    const int64_t first_slot = task_slots(&a, &task).begin;
    if (mask.structural()) {
      each_listed_cell(
          a, task, [=](int64_t cell, int64_t p) { verdicts[p - first_slot] = m.matrix.bitmap[cell] ^ m.complement; });
    } else {
      each_listed_cell(a, task,
                       [=](int64_t cell, int64_t p) { verdicts[p - first_slot] = is_true(&m, cell) != m.complement; });
    }
  });
}

Matrix with_bitmap(Matrix matrix, Buffer bitmap, int64_t entries) {
  matrix.form = Form::bitmap;
  matrix.bitmap = std::move(bitmap);
  matrix.entries = entries;
  return matrix;
}

Matrix mask_cells(Matrix matrix, const Mask& mask) {
  const weft_mask m = mask.view();
  if (matrix.form == Form::full && mask.structural() && !m.complement) {
    return with_bitmap(std::move(matrix), mask.matrix().bitmap, m.matrix.entries);
  }
  Buffer bitmap(matrix.cells(), 1);
  const int8_t* present = matrix.bitmap.as<int8_t>();
  const auto mask_block = [&](int64_t first, int64_t length) {
    int8_t* kept = bitmap.as<int8_t>() + first;
    const int8_t* truths = m.matrix.bitmap ? m.matrix.bitmap + first : nullptr;
    if (!mask.structural()) {
      simd().loops.test_values(kept, m.matrix.values + first * m.matrix.size, length, m.matrix.size, m.true_bits);
      if (truths) and_cells(kept, kept, truths, false, length);
      truths = kept;
    }
    return and_cells(kept, present ? present + first : nullptr, truths, m.complement, length);
  };
  const int64_t entries = sum_over_cells(matrix.cells(), 2 + static_cast<int64_t>(m.matrix.size), mask_block);
  return with_bitmap(std::move(matrix), std::move(bitmap), entries);
}

// A dense matrix without the places that a sparse pattern lists.
Matrix clear_listed_cells(Matrix matrix, const Matrix& places) {
  matrix = to_form(std::move(matrix), Form::bitmap);
  matrix.bitmap.make_writable(matrix.cells());
  matrix.entries -= run_schedule(schedule_slots(places), [&, cells = matrix.bitmap.as<int8_t>()](weft_task& task, int) {
    int64_t cleared = 0;
    each_listed_cell(places.view(), task,
                     [&cleared, cells](int64_t cell, int64_t) { cleared += std::exchange(cells[cell], 0); });
    task.count = cleared;
  });
  return matrix;
}

Matrix apply_aligned_mask(Matrix matrix, const Mask& mask) {
  // Merging is quick for each entry, so one side must be this much shorter for searching from it to win.
  constexpr int64_t kMuchShorter = 16;
  const Matrix& listed = mask.matrix();
  const bool complement = mask.complement();
  if (mask.structural() && equal_patterns(matrix, listed)) {
    return complement ? empty_matrix(matrix.type, matrix.rows, matrix.columns) : matrix;
  }
  if (mask.is_dense()) return matrix.dense() ? mask_cells(std::move(matrix), mask) : ask_cells(matrix, mask);
  if (matrix.dense())
    return complement ? clear_listed_cells(std::move(matrix), mask.pattern()) : walk_places(matrix, mask.pattern());
  if (listed.entries < matrix.entries / kMuchShorter) {
    return complement ? splice_out(matrix, walk_places(pattern_of(matrix), mask.pattern()))
                      : walk_places(matrix, mask.pattern());
  }
  if (matrix.entries < listed.entries / kMuchShorter || matrix.wide != listed.wide)
    return filter_entries(matrix, AskMask{mask.view()});
  return merge_places(matrix, mask.pattern(), complement);
}

}  // namespace

Matrix apply_mask(Matrix matrix, const Mask& mask) {
  if (mask.allows_all()) return matrix;
  if (mask.allows_none() || matrix.entries == 0) return empty_matrix(matrix.type, matrix.rows, matrix.columns);
  if (!mask.is_transposed()) return apply_aligned_mask(std::move(matrix), mask);
  if (prefers_transpose(mask.source(), 2 * transpose_cost(matrix))) {
    return apply_aligned_mask(std::move(matrix), mask.aligned());
  }
  return transpose(apply_aligned_mask(transpose(matrix), mask.flipped()));
}

Operand apply_mask(Operand operand, const Mask& mask) {
  if (mask.allows_all()) return operand;
  if (!operand.transposed) return {apply_mask(std::move(operand.matrix), mask)};
  // It must be transposed sooner or later. Later is better if the mask makes it much smaller, or is stored like it.
  const bool shrinks = mask.allows_none() || mask.is_much_shorter_than(operand.matrix);
  if (shrinks || (mask.is_transposed() && !operand.derived)) {
    return {.matrix = apply_mask(std::move(operand.matrix), mask.flipped()), .transposed = true};
  }
  return {apply_mask(oriented(std::move(operand), false), mask)};
}

}  // namespace weft
