/* In a product of banded matrices or meshes, row after row has the same pattern, moved along. Once one such row has
 * been sorted, it tells the others where each of their products goes. For multiply_rows.c, with no mask. */
#ifndef WEFT_KERNELS_STENCIL_H
#define WEFT_KERNELS_STENCIL_H

#include "vocabulary.h"

enum {
  STENCIL_PRODUCTS = 1024, /* the most in a row; the square of a 27-point stencil has 729 */
  STENCIL_ALIKE = 2        /* a row is learned when so many before it have had as many products and entries */
};

/* Columns are counted from that of the row's first product. */
struct stencil {
  int64_t products, entries; /* 0 if none has been learned */
  int64_t last_products, last_entries, alike;
  int64_t misses; /* since it last fitted; each lengthens the wait for the next lesson */
  struct stencil_product {
    int32_t column;
    uint16_t entry;
    bool follows; /* another product of the same entry */
  } product[STENCIL_PRODUCTS];
  int32_t entry_column[STENCIL_PRODUCTS];
};

INLINE void start_stencil(struct stencil* stencil) {
  stencil->products = stencil->entries = stencil->last_products = stencil->last_entries = 0;
  stencil->alike = stencil->misses = 0;
}

/* The row has products. */
INLINE int64_t first_product_column(const struct weft_frame* frame, struct row a) {
  OPERANDS;
  for (int64_t p = a.begin;; p++) {
    const struct row b = find_row(B, column_at(A, a, p));
    if (b.begin < b.end) return column_at(B, b, b.begin);
  }
}

/* Computes a row that has as many products as the stencil. If it turns out not to fit, the output means nothing. */
INLINE bool fit_stencil(const struct weft_frame* frame, struct stencil* stencil, int64_t i, struct row a,
                        void* restrict indices, char* restrict values) {
  OPERANDS;
  const int64_t origin = first_product_column(frame, a), entries = stencil->entries;
  for (int64_t e = 0; e < entries; e++) {
    set_index(indices, C->wide, e, origin + stencil->entry_column[e]);
    START_SUM(Z_AT(values, e));
  }
  const struct stencil_product* next = stencil->product;
  for (int64_t p = a.begin; p < a.end; p++) {
    const int64_t k = column_at(A, a, p);
    const struct row b = find_row(B, k);
    for (int64_t q = b.begin; q < b.end; q++, next++) {
      const int64_t j = column_at(B, b, q);
      if (__builtin_expect(j != origin + next->column, 0)) {
        stencil->products = stencil->alike = 0;
        stencil->misses++;
        return false;
      }
      ADD_PRODUCT(Z_AT(values, next->entry), next->follows, p, q, i, k, j);
    }
  }
  stencil->alike = stencil->misses = 0;
  return true;
}

/* Is shown each row that was computed in another way: its count of products, and its entries' columns. */
INLINE void watch_for_stencil(const struct weft_frame* frame, struct stencil* stencil, struct row a, int64_t products,
                              const void* indices, int64_t entries) {
  OPERANDS;
  const bool is_alike = (products == stencil->last_products) & (entries == stencil->last_entries);
  stencil->alike = is_alike * (stencil->alike + 1);
  stencil->last_products = products;
  stencil->last_entries = entries;
  const int64_t patience = (int64_t)STENCIL_ALIKE << 2 * smaller(stencil->misses, 16); /* fourfold for each miss */
  if (stencil->alike < patience || products > STENCIL_PRODUCTS) return;
  if (index_at(indices, C->wide, entries - 1) - index_at(indices, C->wide, 0) > 0x7fffffff) return;

  const int64_t origin = first_product_column(frame, a);
  bool seen[STENCIL_PRODUCTS];
  for (int64_t e = 0; e < entries; e++) {
    stencil->entry_column[e] = (int32_t)(index_at(indices, C->wide, e) - origin);
    seen[e] = false;
  }
  struct stencil_product* next = stencil->product;
  for (int64_t p = a.begin; p < a.end; p++) {
    const struct row b = find_row(B, column_at(A, a, p));
    for (int64_t q = b.begin, e = 0; q < b.end; q++, next++) {
      const int64_t j = column_at(B, b, q);
      e = gallop(indices, C->wide, e, entries, j);
      *next = (struct stencil_product){(int32_t)(j - origin), (uint16_t)e, seen[e]};
      seen[e] = true;
    }
  }
  stencil->products = products;
  stencil->entries = entries;
}

#endif
