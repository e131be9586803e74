/* The words that templates are written in. Each template is built once as it stands (generic: every name below reads
 * the frame) and on demand behind a macro header (specialised: every name is a constant or inline code).
 *
 * A macro header defines WEFT_SPECIALISED, and then:
 *
 *   KERNEL                                 the name of the entry point
 *   VARIANT                                frame->variant
 *   A_FORM, A_WIDE, A_ISO                  and the same for B_ and C_; the form is 0 for an absent operand
 *   M_FORM, M_WIDE, M_SIZE, M_COMPLEMENT   the mask
 *   weft_a, weft_b, weft_c                 typedefs for the operands' values; char where absent or unread
 *   weft_x, weft_y, weft_z                 typedefs for what A and B are cast to, and for the operator's result
 *   READS_A, READS_B                       whether the operator looks at x, and at y
 *   A_TO_X(to, from), B_TO_Y, Z_TO_C       casts between pointers; empty where the key has no such cast
 *   A_TO_C, B_TO_C                         the same, for entries that bypass the operator
 *   APPLY(z, x, y, ix, jx, iy, jy)         the operator on pointers, with swap_operands and swap_indices applied
 *   ADD(sum, term)                         the monoid on pointers: adds the term to the sum
 *   HAS_NEUTRAL, HAS_TERMINAL, ADD_IS_ANY  the monoid's traits; the values themselves are in the frame
 *   IS_CHEAP                               APPLY and ADD are built in and take a few instructions, so a template may
 *                                          run them on entries that it does not need, to save a branch
 *
 * For a chain of fused calls it also defines these, which otherwise leave a template as it is:
 *
 *   CHAIN_OPERANDS                         declares the chain's arrays and scalars
 *   CHAIN_STEPS(x, p)                      computes slot p in place of LOAD_A, and stores the steps that are kept
 *   CHAIN_LOOP                             stands before a loop over slots: no slot depends on another
 *
 * When C is iso a kernel computes a pattern only, and APPLY and ADD are empty. `frame` is in scope at each use.
 */
#ifndef WEFT_KERNELS_VOCABULARY_H
#define WEFT_KERNELS_VOCABULARY_H

#include "rows.h"

#ifdef WEFT_SPECIALISED

#define A_SIZE sizeof(weft_a)
#define B_SIZE sizeof(weft_b)
#define C_SIZE sizeof(weft_c)
#define X_SIZE sizeof(weft_x)
#define Y_SIZE sizeof(weft_y)
#define Z_SIZE sizeof(weft_z)
#define A_AT(values, p) ((weft_a*)(values) + (p))
#define B_AT(values, p) ((weft_b*)(values) + (p))
#define C_AT(values, p) ((weft_c*)(values) + (p))
#define Z_AT(values, p) ((weft_z*)(values) + (p))
#define A_VALUE(name) weft_a name[1]
#define B_VALUE(name) weft_b name[1]
#define X_VALUE(name) weft_x name[1]
#define Y_VALUE(name) weft_y name[1]
#define C_VALUES(name, count) weft_c name[count]
#define Z_VALUES(name, count) weft_z name[count]
#define COPY_C(to, from) (*(weft_c*)(to) = *(const weft_c*)(from))
#define COPY_Z(to, from) (*(weft_z*)(to) = *(const weft_z*)(from))

#else
#include "generic.h"
#endif

#ifndef CHAIN_STEPS
#define CHAIN_OPERANDS
#define CHAIN_STEPS(x, p) LOAD_A(x, p)
#define CHAIN_LOOP
#endif

/* ---- Built from the above, for both builds ---- */

/* A local value is an array, so that templates handle every value through a pointer. */
#define Z_VALUE(name) Z_VALUES(name, 1)

INLINE struct weft_matrix with_format(struct weft_matrix matrix, int form, bool wide, bool iso, size_t size) {
  matrix.form = form;
  matrix.wide = wide;
  matrix.iso = iso;
  matrix.size = size;
  return matrix;
}

/* Declares A, B, C and the mask M for the functions of rows.h. As local copies, no store can alias them. */
#define OPERANDS                                                                                            \
  __attribute__((unused)) struct weft_matrix A[1] = {with_format(frame->a, A_FORM, A_WIDE, A_ISO, A_SIZE)}, \
                                             B[1] = {with_format(frame->b, B_FORM, B_WIDE, B_ISO, B_SIZE)}, \
                                             C[1] = {with_format(frame->c, C_FORM, C_WIDE, C_ISO, C_SIZE)}; \
  __attribute__((unused)) const struct weft_mask M[1] = {                                                   \
      {with_format(frame->mask.matrix, M_FORM, M_WIDE, false, M_SIZE), frame->mask.true_bits, M_COMPLEMENT}}

#define A_ENTRY(p) A_AT(A->values, A_ISO ? 0 : (p))
#define B_ENTRY(q) B_AT(B->values, B_ISO ? 0 : (q))

#define LOAD_A(x, p)                  \
  do {                                \
    if (READS_A) {                    \
      A_TO_X(x, A_ENTRY(p));          \
    } else {                          \
      __builtin_memset(x, 0, X_SIZE); \
    }                                 \
  } while (0)

#define LOAD_B(y, q)                  \
  do {                                \
    if (READS_B) {                    \
      B_TO_Y(y, B_ENTRY(q));          \
    } else {                          \
      __builtin_memset(y, 0, Y_SIZE); \
    }                                 \
  } while (0)

/* z = op(slot p of A, slot q of B), which lie at (ix, jx) and (iy, jy). */
#define COMBINE(z, p, q, ix, jx, iy, jy) \
  do {                                   \
    if (C_ISO) break;                    \
    X_VALUE(x_);                         \
    Y_VALUE(y_);                         \
    LOAD_A(x_, p);                       \
    LOAD_B(y_, q);                       \
    APPLY(z, x_, y_, ix, jx, iy, jy);    \
  } while (0)

/* The same for two entries at (i, j), cast and stored at `to`. */
#define COMBINE_INTO(to, p, q, i, j) \
  do {                               \
    if (C_ISO) break;                \
    Z_VALUE(z_);                     \
    COMBINE(z_, p, q, i, j, i, j);   \
    Z_TO_C(to, z_);                  \
  } while (0)

/* A sum starts as the neutral value if there is one, and otherwise as its first term. `seen`: it has had a term. */
#define START_SUM(sum)                                      \
  do {                                                      \
    if (!C_ISO && HAS_NEUTRAL) COPY_Z(sum, frame->neutral); \
  } while (0)

#define ADD_TERM(sum, term, seen) \
  do {                            \
    if (C_ISO) break;             \
    if (HAS_NEUTRAL || (seen)) {  \
      ADD(sum, term);             \
    } else {                      \
      COPY_Z(sum, term);          \
    }                             \
  } while (0)

/* sum += A(i, k) * B(k, j), from slots p and q. */
#define ADD_PRODUCT(sum, seen, p, q, i, k, j) \
  do {                                        \
    Z_VALUE(product_);                        \
    COMBINE(product_, p, q, i, k, k, j);      \
    ADD_TERM(sum, product_, seen);            \
  } while (0)

/* Whether more terms can change a sum that has had one. */
#define IS_FINAL(sum) (C_ISO || ADD_IS_ANY || (HAS_TERMINAL && __builtin_memcmp(sum, frame->terminal, Z_SIZE) == 0))

#endif
