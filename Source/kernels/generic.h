/* The vocabulary of the generic build: sizes, formats and operators all come from the frame. */
#ifndef WEFT_KERNELS_GENERIC_H
#define WEFT_KERNELS_GENERIC_H

#include "call.h"

#define VARIANT (frame->variant)
#define A_FORM (frame->a.form)
#define A_WIDE (frame->a.wide)
#define A_ISO (frame->a.iso)
#define B_FORM (frame->b.form)
#define B_WIDE (frame->b.wide)
#define B_ISO (frame->b.iso)
#define C_FORM (frame->c.form)
#define C_WIDE (frame->c.wide)
#define C_ISO (frame->c.iso)
#define M_FORM (frame->mask.matrix.form)
#define M_WIDE (frame->mask.matrix.wide)
#define M_SIZE (frame->mask.matrix.size)
#define M_COMPLEMENT (frame->mask.complement)
#define READS_A (frame->reads_a)
#define READS_B (frame->reads_b)
#define HAS_NEUTRAL (frame->neutral != NULL)
#define HAS_TERMINAL (frame->terminal != NULL)
#define ADD_IS_ANY (frame->add_is_any)
#define IS_CHEAP false

#define A_SIZE (frame->a.size)
#define B_SIZE (frame->b.size)
#define C_SIZE (frame->c.size)
#define X_SIZE (frame->op.x_size)
#define Y_SIZE (frame->op.y_size)
#define Z_SIZE (frame->op.z_size)
#define A_AT(values, p) ((char*)(values) + (p) * (int64_t)A_SIZE)
#define B_AT(values, p) ((char*)(values) + (p) * (int64_t)B_SIZE)
#define C_AT(values, p) ((char*)(values) + (p) * (int64_t)C_SIZE)
#define Z_AT(values, p) ((char*)(values) + (p) * (int64_t)Z_SIZE)

#define VALUE_BYTES(name, bytes) _Alignas(16) char name[bytes]
#define A_VALUE(name) VALUE_BYTES(name, A_SIZE)
#define B_VALUE(name) VALUE_BYTES(name, B_SIZE)
#define X_VALUE(name) VALUE_BYTES(name, X_SIZE)
#define Y_VALUE(name) VALUE_BYTES(name, Y_SIZE)
#define C_VALUES(name, count) VALUE_BYTES(name, (count) * (C_SIZE ? C_SIZE : 1))
#define Z_VALUES(name, count) VALUE_BYTES(name, (count)*Z_SIZE)
#define COPY_C(to, from) weft_copy_value(to, from, C_SIZE)
#define COPY_Z(to, from) weft_copy_value(to, from, Z_SIZE)

#define A_TO_X(to, from) frame->a_to_x(to, from, A_SIZE)
#define B_TO_Y(to, from) frame->b_to_y(to, from, B_SIZE)
#define Z_TO_C(to, from) frame->z_to_c(to, from, Z_SIZE)
#define A_TO_C(to, from) frame->a_to_c(to, from, A_SIZE)
#define B_TO_C(to, from) frame->b_to_c(to, from, B_SIZE)
#define APPLY(z, x, y, ix, jx, iy, jy) \
  weft_call(&frame->op, z, x, y, (struct weft_place){ix, jx}, (struct weft_place){iy, jy})
#define ADD(sum, term) weft_add(&frame->add, sum, term)

#endif
