/* A few rows of a dense A times the transpose of a sparse B, into a bitmap C that starts clear: a search from several
 * sources, by pulling. One walk along a row of B serves all of them, because a byte for each column says which rows of
 * A have an entry there, and another which rows of C the mask allows.
 *
 * Most entries of B meet nothing, and which ones do is a coin toss. So the walk lists those that do with no branch, and
 * the products are taken from that list, a row of A at a time. */
#include "../arguments.h"
#include "../vocabulary.h"

enum { HITS = 512, LISTED_ROWS = 256, LISTED_AHEAD = 6 };

/* B's slot p, in row j, meets the rows `bits` of A. */
struct hits {
  int64_t count, p[HITS], j[HITS];
  uint8_t bits[HITS];
};

/* Empties the list, and returns how many cells of C that fills. */
INLINE int64_t add_hits(const struct weft_frame* frame, struct hits* hits) {
  OPERANDS;
  const struct group_arguments group = *(const struct group_arguments*)frame->arguments;
  int64_t filled = 0;
  for (int64_t t = 0; t < group.rows; t++) {
    const int64_t i = group.first_row + t;
    uint16_t own[HITS];
    int64_t count = 0;
    for (int64_t h = 0, all = hits->count; h < all; h++) {
      own[count] = (uint16_t)h;
      count += hits->bits[h] >> t & 1;
    }
    for (int64_t h = 0; h < count; h++) {
      const int64_t p = hits->p[own[h]], j = hits->j[own[h]], k = index_at(B->indices, B->wide, p);
      const int64_t cell = i * C->columns + j;
      ADD_PRODUCT(Z_AT(C->values, cell), C->bitmap[cell], i * A->columns + k, p, i, k, j);
      filled += 1 - C->bitmap[cell];
      C->bitmap[cell] = 1;
    }
  }
  hits->count = 0;
  return filled;
}

/* Lists the hits among `row`'s entries, for which there is room. Returns the rows of C that could still use more. */
INLINE uint8_t list_hits(const struct weft_frame* frame, struct hits* hits, struct row row, int64_t j, uint8_t wanted) {
  OPERANDS;
  const uint8_t* present = ((const struct group_arguments*)frame->arguments)->present;
  int64_t count = hits->count;
  for (int64_t p = row.begin; p < row.end; p++) {
    const uint8_t bits = present[index_at(B->indices, B->wide, p)] & wanted;
    hits->p[count] = p;
    hits->j[count] = j;
    hits->bits[count] = bits;
    count += bits != 0;
    if (C_ISO || ADD_IS_ANY) wanted ^= bits;
    if ((C_ISO || ADD_IS_ANY) && !wanted) break;
  }
  hits->count = count;
  return wanted;
}

void KERNEL(const struct weft_frame* frame, struct weft_task* task) {
  OPERANDS;
  const struct group_arguments group = *(const struct group_arguments*)frame->arguments;
  Z_VALUE(neutral);
  START_SUM(neutral);
  struct hits hits;
  hits.count = 0;
  int64_t filled = 0;
  for (int64_t first = task->first, end = task->last; first < end; first += LISTED_ROWS) {
    int64_t open[LISTED_ROWS], listed = 0;
    for (int64_t k = first; k < smaller(first + LISTED_ROWS, end); k++) {
      open[listed] = k;
      listed += (int64_t)(group.wanted[row_number(B, k)] != 0) & (int64_t)(row_start(B, k) < row_start(B, k + 1));
    }
    for (int64_t n = 0; n < listed; n++) {
      __builtin_prefetch(index_address(B->indices, B->wide, row_start(B, open[smaller(n + LISTED_AHEAD, listed - 1)])));
      const int64_t j = row_number(B, open[n]);
      for (int64_t t = 0; HAS_NEUTRAL && !C_ISO && t < group.rows; t++) {
        COPY_Z(Z_AT(C->values, (group.first_row + t) * C->columns + j), neutral);
      }
      uint8_t wanted = group.wanted[j];
      for (struct row left = stored_row(B, open[n]); wanted && left.begin < left.end;) {
        const struct row part = {left.begin, smaller(left.end, left.begin + HITS - hits.count), left.base};
        wanted = list_hits(frame, &hits, part, j, wanted);
        left.begin = part.end;
        if (hits.count > HITS / 2) filled += add_hits(frame, &hits);
      }
    }
  }
  task->count = filled + add_hits(frame, &hits);
}
