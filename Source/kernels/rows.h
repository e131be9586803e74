/* Walking and searching a matrix in any form. Templates and the host share these; in a specialised kernel the form and
 * width are constants, and each function folds to a line. */
#ifndef WEFT_KERNELS_ROWS_H
#define WEFT_KERNELS_ROWS_H

#include "task.h"

#define INLINE static inline __attribute__((always_inline, unused))

/* The slots [begin, end) of one row. In a bitmap or full matrix, slot `base` is column 0. */
struct row {
  int64_t begin, end, base;
};

INLINE int64_t smaller(int64_t a, int64_t b) { return a < b ? a : b; }
INLINE int64_t larger(int64_t a, int64_t b) { return a > b ? a : b; }

INLINE int64_t index_at(const void* array, bool wide, int64_t p) {
  return wide ? ((const int64_t*)array)[p] : (int64_t)((const uint32_t*)array)[p];
}

INLINE void set_index(void* array, bool wide, int64_t p, int64_t index) {
  if (wide) {
    ((int64_t*)array)[p] = index;
  } else {
    ((uint32_t*)array)[p] = (uint32_t)index;
  }
}

INLINE const void* index_address(const void* array, bool wide, int64_t p) {
  return (const char*)array + p * (wide ? 8 : 4);
}

/* The first position in [first, last) of an ascending array that holds `index` or more; `last` if none does. */
INLINE int64_t search(const void* array, bool wide, int64_t first, int64_t last, int64_t index) {
  for (int64_t length = last - first; length > 0;) {
    const int64_t half = length >> 1;
    first += index_at(array, wide, first + half) < index ? length - half : 0;
    length = half;
  }
  return first;
}

/* The same, in time that grows with the distance from `first`. */
INLINE int64_t gallop(const void* array, bool wide, int64_t first, int64_t last, int64_t index) {
  int64_t step = 1;
  for (; first + step <= last && index_at(array, wide, first + step - 1) < index; step *= 2) first += step;
  return search(array, wide, first, smaller(first + step - 1, last), index);
}

INLINE bool is_dense(const struct weft_matrix* a) { return a->form >= WEFT_BITMAP; }
INLINE bool is_present(const struct weft_matrix* a, int64_t p) { return a->form != WEFT_BITMAP || a->bitmap[p]; }

INLINE int64_t row_number(const struct weft_matrix* a, int64_t k) {
  return a->form == WEFT_HYPERSPARSE ? index_at(a->hyper, a->wide, k) : k;
}

INLINE int64_t row_start(const struct weft_matrix* a, int64_t k) {
  return is_dense(a) ? k * a->columns : index_at(a->offsets, a->wide, k);
}

INLINE struct row stored_row(const struct weft_matrix* a, int64_t k) {
  const struct row row = {row_start(a, k), row_start(a, k + 1), row_start(a, k)};
  return row;
}

INLINE int64_t column_at(const struct weft_matrix* a, struct row row, int64_t p) {
  return is_dense(a) ? p - row.base : index_at(a->indices, a->wide, p);
}

INLINE struct row hyper_row(const struct weft_matrix* a, int64_t k, int64_t i) {
  const struct row none = {0, 0, 0};
  return k < a->stored_rows && index_at(a->hyper, a->wide, k) == i ? stored_row(a, k) : none;
}

/* Row i, which is empty if it is not stored. */
INLINE struct row find_row(const struct weft_matrix* a, int64_t i) {
  if (a->form != WEFT_HYPERSPARSE) return stored_row(a, i);
  return hyper_row(a, search(a->hyper, a->wide, 0, a->stored_rows, i), i);
}

/* The same for ascending i. *cursor starts at 0. */
INLINE struct row next_row(const struct weft_matrix* a, int64_t i, int64_t* cursor) {
  if (a->form != WEFT_HYPERSPARSE) return stored_row(a, i);
  *cursor = gallop(a->hyper, a->wide, *cursor, a->stored_rows, i);
  return hyper_row(a, *cursor, i);
}

/* Slices are rare, and a search inlined at each of their uses would add a tenth to a kernel's compile time. */
static __attribute__((noinline, unused)) int64_t search_apart(const void* array, bool wide, int64_t first, int64_t last,
                                                              int64_t index) {
  return search(array, wide, first, last, index);
}

/* The part of a row in the columns [low, high). */
INLINE struct row slice_row(const struct weft_matrix* a, struct row row, int64_t low, int64_t high) {
  row.begin = is_dense(a) ? row.base + low : search_apart(a->indices, a->wide, row.begin, row.end, low);
  row.end = is_dense(a) ? row.base + high : search_apart(a->indices, a->wide, row.begin, row.end, high);
  return row;
}

/* The part of a row that a task covers. */
INLINE struct row task_part(const struct weft_matrix* a, struct row row, const struct weft_task* task) {
  return task->sliced ? slice_row(a, row, task->low, task->high) : row;
}

/* All the slots that a task covers, which are contiguous. */
INLINE struct row task_slots(const struct weft_matrix* a, const struct weft_task* task) {
  const struct row rows = {row_start(a, task->first), row_start(a, task->last), row_start(a, task->first)};
  return task_part(a, rows, task);
}

/* The slot of column j, or -1. For ascending j: the row shrinks to what is left. */
INLINE int64_t next_entry(const struct weft_matrix* a, struct row* row, int64_t j) {
  if (is_dense(a)) return is_present(a, row->base + j) ? row->base + j : -1;
  row->begin = gallop(a->indices, a->wide, row->begin, row->end, j);
  return row->begin < row->end && index_at(a->indices, a->wide, row->begin) == j ? row->begin : -1;
}

/* Visits a row's entries: for (struct walk at = start_walk(row); advance(a, &at);) uses at.p. In a bitmap it hops from
 * one to the next, because a branch on each cell would be a coin toss. */
struct walk {
  int64_t p, end, block;
  uint64_t bits;
};

INLINE struct walk start_walk(struct row row) {
  const struct walk walk = {row.begin - 1, row.end, row.begin - 64, 0};
  return walk;
}

/* Up to 64 cells of a bitmap as bits. */
static inline __attribute__((unused)) uint64_t pack_cells(const int8_t* cells, int64_t count) {
  uint64_t bits = 0;
  while (count & 15) bits = bits << 1 | (uint64_t)cells[--count];
  while (count) {
    count -= 16;
#ifdef __SSE2__
    char __attribute__((vector_size(16))) sixteen;
    __builtin_memcpy(&sixteen, cells + count, 16);
    bits = bits << 16 | (uint64_t)__builtin_ia32_pmovmskb128(-sixteen);
#else
    for (int k = 15; k >= 0; k--) bits = bits << 1 | (uint64_t)cells[count + k];
#endif
  }
  return bits;
}

INLINE bool advance(const struct weft_matrix* a, struct walk* at) {
  if (a->form != WEFT_BITMAP) return ++at->p < at->end;
  while (!at->bits) {
    at->block += 64;
    if (at->block >= at->end) return false;
    at->bits = pack_cells(a->bitmap + at->block, smaller(at->end - at->block, 64));
  }
  at->p = at->block + __builtin_ctzll(at->bits);
  at->bits &= at->bits - 1;
  return true;
}

/* Whether slot p of a mask is true, before any complement. */
INLINE bool is_true(const struct weft_mask* mask, int64_t p) {
  const struct weft_matrix* m = &mask->matrix;
  if (!is_present(m, p)) return false;
  if (m->size == 0) return true;
  uint64_t low = 0, high = 0;
  const char* value = m->values + p * (int64_t)m->size;
  switch (m->size) {
    case 1: return *value != 0;
    case 2: __builtin_memcpy(&low, value, 2); return low != 0;
    case 4: {
      uint32_t word;
      __builtin_memcpy(&word, value, 4);
      return (word & mask->true_bits) != 0;
    }
    case 16: __builtin_memcpy(&high, value + 8, 8); break;
    default: break;
  }
  __builtin_memcpy(&low, value, 8);
  return ((low | high) & mask->true_bits) != 0;
}

/* Whether the mask lets column j through, for ascending j within one of its rows. No mask lets everything through. */
INLINE bool mask_allows(const struct weft_mask* mask, struct row* row, int64_t j) {
  if (mask->matrix.form == WEFT_ABSENT) return true;
  if (is_dense(&mask->matrix)) return is_true(mask, row->base + j) != mask->complement;
  const int64_t p = next_entry(&mask->matrix, row, j);
  return (p >= 0 && is_true(mask, p)) != mask->complement;
}

INLINE struct row mask_row(const struct weft_mask* mask, int64_t i, int64_t* cursor) {
  const struct row none = {0, 0, 0};
  return mask->matrix.form == WEFT_ABSENT ? none : next_row(&mask->matrix, i, cursor);
}

#endif
