/* Sparse A times sparse B, a row at a time (Gustavson, 1978). Each row takes the method that suits its number of
 * products. All of them add a column's terms in the order of A's entries, so the choice never changes a result. */
#include "../arguments.h"
#include "../prefetch.h"
#include "../stencil.h"

struct output {
  void* indices;
  char* values;
  int64_t count;
  struct row mask;
};

INLINE const struct rows_task* workspace(const struct weft_task* task) { return task->own; }

/* A dense mask is cheap enough to ask for every product. A sparse one is asked once for each column, in order. */
#define ALLOWS_PRODUCT(out, j) (!is_dense(&M->matrix) || mask_allows(M, &(out)->mask, j))
#define ALLOWS_RESULT(out, j) (is_dense(&M->matrix) || mask_allows(M, &(out)->mask, j))

/* One entry in A's row: the result is a scaled copy of a row of B. */
INLINE void copy_row(const struct weft_frame* frame, const struct weft_task* task, struct output* out, int64_t i,
                     int64_t p) {
  OPERANDS;
  const int64_t k = index_at(A->indices, A->wide, p);
  const struct row b = task_part(B, find_row(B, k), task);
  for (int64_t q = b.begin; q < b.end; q++) {
    const int64_t j = column_at(B, b, q);
    if (!mask_allows(M, &out->mask, j)) continue;
    COMBINE(Z_AT(out->values, out->count), p, q, i, k, k, j);
    set_index(out->indices, C->wide, out->count++, j);
  }
}

/* Few products, or too many columns for an accumulator: list the products, sort them, and add up equal columns. */
INLINE void sort_row(const struct weft_frame* frame, const struct weft_task* task, struct output* out, int64_t i,
                     struct row a, int64_t flops) {
  OPERANDS;
  const struct rows_arguments* arguments = frame->arguments;
  char* room = workspace(task)->room;
  void* restrict columns = room + ORDER_ROOM * (flops + 64);
  char* restrict products = room + (ORDER_ROOM + 16) * (flops + 64);
  const int64_t entries = row_start(A, A->stored_rows);
  int64_t listed = 0;
  for (int64_t p = a.begin; p < a.end; p++) {
    prefetch_row(frame, A, B, p, entries);
    const int64_t k = column_at(A, a, p);
    const struct row b = task_part(B, find_row(B, k), task);
    for (int64_t q = b.begin; q < b.end; q++) {
      const int64_t j = column_at(B, b, q);
      set_index(columns, C->wide, listed, j);
      COMBINE(Z_AT(products, listed), p, q, i, k, k, j);
      listed += ALLOWS_PRODUCT(out, j);
    }
  }
  const uint32_t* order = arguments->primitives.order(columns, C->wide, listed, C->columns, room);
  bool kept = false;
  for (int64_t t = 0, previous = -1; t < listed; t++) {
    const int64_t from = order[t], j = index_at(columns, C->wide, from);
    if (j == previous) {
      if (kept) ADD_TERM(Z_AT(out->values, out->count - 1), Z_AT(products, from), true);
      continue;
    }
    if (!C_ISO) COPY_Z(Z_AT(out->values, out->count), Z_AT(products, from));
    set_index(out->indices, C->wide, out->count, j);
    kept = ALLOWS_RESULT(out, j);
    out->count += kept;
    previous = j;
  }
}

/* Many products: add them into a dense array, whose tree of bits then yields the columns in order. */
INLINE void accumulate_row(const struct weft_frame* frame, const struct weft_task* task, struct output* out, int64_t i,
                           struct row a) {
  OPERANDS;
  uint64_t* restrict bits = workspace(task)->bits;
  uint64_t* restrict summary = bits + (C->columns >> 6) + 1;
  char* restrict sums = workspace(task)->sums;
  const int64_t entries = row_start(A, A->stored_rows);
  int64_t lowest = C->columns, highest = -1;
  for (int64_t p = a.begin; p < a.end; p++) {
    prefetch_row(frame, A, B, p, entries);
    const int64_t k = column_at(A, a, p);
    const struct row b = task_part(B, find_row(B, k), task);
    if (b.begin == b.end) continue;
    lowest = smaller(lowest, column_at(B, b, b.begin));
    highest = larger(highest, column_at(B, b, b.end - 1));
    for (int64_t q = b.begin; q < b.end; q++) {
      const int64_t j = column_at(B, b, q);
      /* An iso C computes no product, so the mask need not be a branch. */
      const uint64_t allowed = ALLOWS_PRODUCT(out, j);
      if (!C_ISO && !allowed) continue;
      const uint64_t word = bits[j >> 6], bit = allowed << (j & 63);
      ADD_PRODUCT(Z_AT(sums, j), word & bit, p, q, i, k, j);
      bits[j >> 6] = word | bit;
      summary[j >> 12] |= allowed << (j >> 6 & 63);
    }
  }
  for (int64_t s = lowest >> 12; s <= highest >> 12; s++) {
    for (uint64_t words = summary[s]; words; words &= words - 1) {
      const int64_t w = s * 64 + __builtin_ctzll(words);
      for (uint64_t word = bits[w]; word; word &= word - 1) {
        const int64_t j = w * 64 + __builtin_ctzll(word);
        if (!C_ISO) COPY_Z(Z_AT(out->values, out->count), Z_AT(sums, j));
        START_SUM(Z_AT(sums, j));
        set_index(out->indices, C->wide, out->count, j);
        out->count += ALLOWS_RESULT(out, j);
      }
      bits[w] = 0;
    }
    summary[s] = 0;
  }
}

void KERNEL(const struct weft_frame* frame, struct weft_task* shared_task) {
  OPERANDS;
  const struct rows_arguments* arguments = frame->arguments;
  const struct weft_task task[1] = {*shared_task};
  struct output out = {task->indices, task->values, 0, {0, 0, 0}};
  int64_t cursor = 0;
  const bool may_repeat = M->matrix.form == WEFT_ABSENT && !task->sliced;
  struct stencil stencil;
  start_stencil(&stencil);
  for (int64_t k = task->first; k < task->last; k++) {
    const int64_t i = arguments->one_row ? 0 : row_number(A, k), flops = arguments->flops[k + 1] - arguments->flops[k];
    const struct row a = stored_row(A, k);
    if (flops > 0) {
      out.mask = mask_row(M, i, &cursor);
      const int64_t start = out.count;
      void* indices = (void*)index_address(out.indices, C->wide, start);
      if (a.end - a.begin == 1) {
        copy_row(frame, task, &out, i, a.begin);
      } else if (may_repeat && flops == stencil.products &&
                 fit_stencil(frame, &stencil, i, a, indices, Z_AT(out.values, start))) {
        out.count += stencil.entries;
      } else {
        if ((VARIANT & WITH_ACCUMULATOR) && flops > SHORT_ROW) {
          accumulate_row(frame, task, &out, i, a);
        } else {
          sort_row(frame, task, &out, i, a, flops);
        }
        if (may_repeat) watch_for_stencil(frame, &stencil, a, flops, indices, out.count - start);
      }
    }
    task->ends[k - task->first] = out.count;
  }
  shared_task->count = out.count;
}
