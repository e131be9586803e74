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
 *   ADD(z, x, y)                           the monoid on pointers; z may be x
 *   HAS_NEUTRAL, HAS_TERMINAL, ADD_IS_ANY  the monoid's traits; the values themselves are in the frame
 *
 * When C is iso a kernel computes a pattern only, and APPLY and ADD are empty. `frame` is in scope at each use.
 */
#ifndef WEFT_KERNELS_VOCABULARY_H
#define WEFT_KERNELS_VOCABULARY_H

#include "task.h"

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
#define X_VALUE(name) weft_x name[1]
#define Y_VALUE(name) weft_y name[1]
#define C_VALUE(name) weft_c name[1]
#define Z_VALUES(name, count) weft_z name[count]
#define COPY_Z(to, from) (*(weft_z*)(to) = *(const weft_z*)(from))

#else
#include "generic.h"
#endif

#define Z_VALUE(name) Z_VALUES(name, 1)

#endif
