/* Reductions, of each row or of everything. */
#include "case.h"

static void draw_reduce_rows(Case* c) {
  const Shape shape = draw_matrix_shape(c);
  c->op = draw_named(c->type->monoids);
  draw_first_input(c, shape, kAnyFill);
  draw_output(c, vector_shape(shape.rows));
}

static void call_reduce_rows(Case* c) {
  OK(GrB_Matrix_reduce_Monoid(c->C->vector, c->M->vector, c->accum, c->op, c->A->matrix, c->descriptor));
}

static void draw_reduce_scalar(Case* c) {
  c->op = draw_named(c->type->monoids);
  c->A = draw_input(c, "A", draw_shape(c), kAnyFill);
  c->scalar = new_scalar(c->type, 1);
  if (one_in(4)) {
    describe(" accum");
    c->accum = draw_named(c->type->accumulators);
  }
}

static void call_reduce_scalar(Case* c) {
  if (is_vector(c->A)) {
    OK(GrB_Vector_reduce_Monoid_Scalar(c->scalar, c->accum, c->op, c->A->vector, NULL));
  } else {
    OK(GrB_Matrix_reduce_Monoid_Scalar(c->scalar, c->accum, c->op, c->A->matrix, NULL));
  }
  OK(GrB_Scalar_wait(c->scalar, GrB_MATERIALIZE));
  GxB_FC64_t value = 0;
  OK(GxB_Scalar_extractElement_FC64(&value, c->scalar));
  c->values_read += entry_checksum((Position){0}, value);
}

const Operation kReductions[] = {
    {"reduce_rows", draw_reduce_rows, call_reduce_rows, 3, kHugeToo},
    {"reduce_scalar", draw_reduce_scalar, call_reduce_scalar, 2, kHugeToo},
    {NULL},
};
