/* Calls that visit each entry once: eWise, apply and select. */
#include "case.h"

static void draw_two_inputs(Case* c) {
  const Shape shape = draw_shape(c);
  draw_first_input(c, shape, kAnyFill);
  draw_second_input(c, shape, kAnyFill);
  draw_output(c, shape);
}

static void draw_one_input(Case* c) {
  const Shape shape = draw_shape(c);
  draw_first_input(c, shape, kAnyFill);
  draw_output(c, shape);
}

/* No comparisons: the peer casts an entry that has no partner through their input type. */
static void draw_add(Case* c) {
  c->op = draw_named(c->type->binary);
  draw_two_inputs(c);
}

static void call_add(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_eWiseAdd_BinaryOp(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->B->vector,
                                    c->descriptor));
  } else {
    OK(GrB_Matrix_eWiseAdd_BinaryOp(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->B->matrix,
                                    c->descriptor));
  }
}

static void draw_mult(Case* c) {
  c->op = draw_named(one_in(5) ? c->type->comparisons : c->type->binary);
  draw_two_inputs(c);
}

static void call_mult(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_eWiseMult_BinaryOp(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->B->vector,
                                     c->descriptor));
  } else {
    OK(GrB_Matrix_eWiseMult_BinaryOp(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->B->matrix,
                                     c->descriptor));
  }
}

static void draw_union(Case* c) {
  draw_mult(c);
  draw_scalar(c);
}

static void call_union(Case* c) {
  if (is_vector(c->C)) {
    OK(GxB_Vector_eWiseUnion(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->scalar, c->B->vector,
                             c->scalar, c->descriptor));
  } else {
    OK(GxB_Matrix_eWiseUnion(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->scalar, c->B->matrix,
                             c->scalar, c->descriptor));
  }
}

static void draw_apply(Case* c) {
  c->op = draw_named(c->type->unary);
  draw_one_input(c);
}

static void call_apply(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_apply(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->descriptor));
  } else {
    OK(GrB_Matrix_apply(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->descriptor));
  }
}

static void draw_apply_scalar(Case* c) {
  c->op = draw_named(one_in(5) ? c->type->comparisons : c->type->binary);
  draw_scalar(c);
  c->on_left = one_in(2);
  describe(c->on_left ? ",left" : ",right");
  const Shape shape = draw_shape(c);
  if (c->on_left) {
    draw_second_input(c, shape, kAnyFill);
  } else {
    draw_first_input(c, shape, kAnyFill);
  }
  draw_output(c, shape);
}

static void apply_with_scalar_on_left(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_apply_BinaryOp1st_Scalar(c->C->vector, c->M->vector, c->accum, c->op, c->scalar, c->B->vector,
                                           c->descriptor));
  } else {
    OK(GrB_Matrix_apply_BinaryOp1st_Scalar(c->C->matrix, c->M->matrix, c->accum, c->op, c->scalar, c->B->matrix,
                                           c->descriptor));
  }
}

static void apply_with_scalar_on_right(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_apply_BinaryOp2nd_Scalar(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->scalar,
                                           c->descriptor));
  } else {
    OK(GrB_Matrix_apply_BinaryOp2nd_Scalar(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->scalar,
                                           c->descriptor));
  }
}

static void call_apply_scalar(Case* c) {
  if (c->on_left) {
    apply_with_scalar_on_left(c);
  } else {
    apply_with_scalar_on_right(c);
  }
}

/* The bound of a test on positions: at the edge, near it, or half way. */
static void draw_bound(Case* c) {
  const int64_t bounds[] = {0, 0, -1, 10, (int64_t)c->n / 2};
  const int64_t bound = DRAW_FROM(bounds);
  c->scalar = new_scalar(type_of(kInt64), bound);
  describe(" scalar=%" PRId64, bound);
}

static void draw_apply_index(Case* c) {
  const Named operators[] = {
      NAMED(GrB_ROWINDEX_INT64), NAMED(GrB_COLINDEX_INT64), NAMED(GrB_DIAGINDEX_INT64), NAMED(GrB_TRIL), {NULL}};
  c->type = type_of(kInt64);
  c->op = draw_named(operators);
  draw_bound(c);
  draw_one_input(c);
}

static void call_apply_index(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_apply_IndexOp_Scalar(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->scalar,
                                       c->descriptor));
  } else {
    OK(GrB_Matrix_apply_IndexOp_Scalar(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->scalar,
                                       c->descriptor));
  }
}

static void draw_select(Case* c) {
  const Named position_tests[] = {NAMED(GrB_TRIL),    NAMED(GrB_TRIU),  NAMED(GrB_DIAG),
                                  NAMED(GrB_OFFDIAG), NAMED(GrB_ROWLE), NAMED(GrB_ROWGT),
                                  NAMED(GrB_COLLE),   NAMED(GrB_COLGT), {NULL}};
  if (one_in(2)) {
    c->op = draw_named(position_tests);
    draw_bound(c);
  } else {
    c->op = draw_named(c->type->value_tests);
    draw_scalar(c);
    c->casts = false; /* the peer would compare in the input's type, not the operator's */
  }
  draw_one_input(c);
}

static void call_select(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_select_Scalar(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->scalar, c->descriptor));
  } else {
    OK(GrB_Matrix_select_Scalar(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->scalar, c->descriptor));
  }
}

const Operation kElementwise[] = {
    {"ewise_add", draw_add, call_add, 6, kHugeToo},
    {"ewise_mult", draw_mult, call_mult, 6, kHugeToo},
    {"ewise_union", draw_union, call_union, 2, kHugeToo},
    {"apply", draw_apply, call_apply, 3, kHugeToo},
    {"apply_scalar", draw_apply_scalar, call_apply_scalar, 3, kHugeToo},
    {"apply_index", draw_apply_index, call_apply_index, 2, kHugeToo},
    {"select", draw_select, call_select, 6, kHugeToo},
    {NULL},
};
