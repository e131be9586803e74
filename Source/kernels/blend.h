/* Working on bitmaps with no branch on a cell. Where a bitmap is crowded, a cheap operator is quicker to run on every
 * cell than to steer around the holes, because such a loop vectorises. A hole's bytes may be anything, so they are
 * zeroed before the operator sees them. */
#ifndef WEFT_KERNELS_BLEND_H
#define WEFT_KERNELS_BLEND_H

#include "vocabulary.h"

#ifdef __clang__
#define CELLS_ARE_INDEPENDENT
#else
#define CELLS_ARE_INDEPENDENT _Pragma("GCC ivdep")
#endif

/* A short loop that is unrolled first is no longer vectorised. */
#define ROLLED _Pragma("GCC unroll 1")

#define IS_WORD(size) ((size) == 1 || (size) == 2 || (size) == 4 || (size) == 8)
#define CAN_BLEND (IS_CHEAP && !C_ISO && IS_WORD(A_SIZE) && IS_WORD(B_SIZE) && IS_WORD(C_SIZE))

INLINE bool is_crowded(const struct weft_matrix* a) { return a->entries >= a->rows * a->columns / 8; }
INLINE int8_t cell_at(const struct weft_matrix* a, int64_t p) { return a->form == WEFT_BITMAP ? a->bitmap[p] : 1; }

#define BLEND_AS(word)                                  \
  if (size == sizeof(word)) {                           \
    const word all = (word)(0 - (word)chosen);          \
    word one = 0, other = 0;                            \
    __builtin_memcpy(&one, yes, sizeof(word));          \
    if (no) __builtin_memcpy(&other, no, sizeof(word)); \
    one = (word)((one & all) | (other & ~all));         \
    __builtin_memcpy(to, &one, sizeof(word));           \
  }

/* *to = chosen ? *yes : *no, for values that are words. `chosen` is 0 or 1, and a null `no` stands for zero bytes. */
INLINE void blend(void* to, uint64_t chosen, const void* yes, const void* no, size_t size) {
  BLEND_AS(uint8_t)
  BLEND_AS(uint16_t)
  BLEND_AS(uint32_t)
  BLEND_AS(uint64_t)
}

/* LOAD_A and LOAD_B for a slot that is a hole unless `present`. */
#define LOAD_A_OR_ZERO(x, p, present)                    \
  do {                                                   \
    if (READS_A && !A_ISO && A->form == WEFT_BITMAP) {   \
      A_VALUE(stored_);                                  \
      blend(stored_, present, A_ENTRY(p), NULL, A_SIZE); \
      A_TO_X(x, stored_);                                \
    } else {                                             \
      LOAD_A(x, p);                                      \
    }                                                    \
  } while (0)

#define LOAD_B_OR_ZERO(y, q, present)                    \
  do {                                                   \
    if (READS_B && !B_ISO && B->form == WEFT_BITMAP) {   \
      B_VALUE(stored_);                                  \
      blend(stored_, present, B_ENTRY(q), NULL, B_SIZE); \
      B_TO_Y(y, stored_);                                \
    } else {                                             \
      LOAD_B(y, q);                                      \
    }                                                    \
  } while (0)

/* COMBINE for a cell in which A or B may have a hole. A cheap operator reads no position. */
#define COMBINE_CELL(z, p)               \
  do {                                   \
    X_VALUE(x_);                         \
    Y_VALUE(y_);                         \
    LOAD_A_OR_ZERO(x_, p, A->bitmap[p]); \
    LOAD_B_OR_ZERO(y_, p, B->bitmap[p]); \
    APPLY(z, x_, y_, 0, 0, 0, 0);        \
  } while (0)

/* Whether a hole can add the neutral value to a sum, in place of being skipped. */
#define CAN_ADD_NEUTRAL (CAN_BLEND && HAS_NEUTRAL && !ADD_IS_ANY && Z_SIZE > 1)

/* sum += A's slot p times B's slot q, if that is `present`. */
#define ADD_PRODUCT_OR_NEUTRAL(sum, p, q, present, neutral) \
  do {                                                      \
    X_VALUE(x_);                                            \
    Y_VALUE(y_);                                            \
    Z_VALUE(product_);                                      \
    LOAD_A(x_, p);                                          \
    LOAD_B_OR_ZERO(y_, q, present);                         \
    APPLY(product_, x_, y_, 0, 0, 0, 0);                    \
    blend(product_, present, product_, neutral, Z_SIZE);    \
    ADD(sum, product_);                                     \
  } while (0)

#endif
