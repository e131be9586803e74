/* Products. Their work grows faster than their inputs, so the first factor limits what the second may be. */
#include "case.h"

static void draw_mxv(Case* c) {
  const Shape shape = draw_matrix_shape(c);
  c->op = draw_named(c->type->semirings);
  draw_first_input(c, shape, kAnyFill);
  draw_second_input(c, vector_shape(shape.columns), kAnyFill);
  draw_output(c, vector_shape(shape.rows));
}

static void call_mxv(Case* c) {
  OK(GrB_mxv(c->C->vector, c->M->vector, c->accum, c->op, c->A->matrix, c->B->vector, c->descriptor));
}

static void draw_vxm(Case* c) {
  const Shape shape = draw_matrix_shape(c);
  c->op = draw_named(c->type->semirings);
  draw_first_input(c, vector_shape(shape.rows), kAnyFill);
  draw_second_input(c, shape, kAnyFill);
  draw_output(c, vector_shape(shape.columns));
}

static void call_vxm(Case* c) {
  OK(GrB_vxm(c->C->vector, c->M->vector, c->accum, c->op, c->A->vector, c->B->matrix, c->descriptor));
}

static void draw_square_product(Case* c) {
  const Shape shape = matrix_shape(c->n, c->n);
  draw_first_input(c, shape, kAnyFill);
  const Fill left = c->A->pattern.fill;
  FillSet allowed = kAnyFill;
  if (c->n > kTiny && is_in(kDenseFills, left)) allowed = kSparseFills;
  if (c->n == kLarge && left == kPowerLaw) allowed = kEvenSparseFills;
  if (is_in(allowed, left) && one_in(5)) {
    c->B = c->A;
    describe(" B=A");
  } else {
    draw_second_input(c, shape, allowed);
  }
  const bool hubs_meet = c->n > kSmall && left == kPowerLaw && c->B->pattern.fill == kPowerLaw;
  draw_target(c, shape);
  draw_mask(c, shape, hubs_meet ? kBoundingMask : kAnyMask);
}

static void draw_narrow_product(Case* c) {
  const GrB_Index n = c->n;
  const GrB_Index outer = n < kSmall ? n : kSmall; /* an outer product is dense */
  const struct {
    GrB_Index rows, inner, columns;
  } forms[] = {{kNarrow, n, n}, {n, n, kNarrow}, {kNarrow, n, kNarrow}, {n, kNarrow, kNarrow}, {outer, kNarrow, outer}};
  const size_t k = one_in(2) ? draw(2) : draw(COUNT(forms)); /* the first two are a search from several sources */
  draw_first_input(c, matrix_shape(forms[k].rows, forms[k].inner), kAnyFill);
  draw_second_input(c, matrix_shape(forms[k].inner, forms[k].columns), kAnyFill);
  draw_output(c, matrix_shape(forms[k].rows, forms[k].columns));
}

static void draw_mxm(Case* c) {
  c->op = draw_named(c->type->semirings);
  if (one_in(2)) {
    draw_square_product(c);
  } else {
    draw_narrow_product(c);
  }
}

static void call_mxm(Case* c) {
  OK(GrB_mxm(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->B->matrix, c->descriptor));
}

/* Two like factors, or a graph and a small block in either order. */
static void draw_kronecker(Case* c) {
  const bool alike = c->n != kHuge && one_in(3);
  const GrB_Index graph = alike ? (GrB_Index)sqrt((double)c->n / 8) + 1 : c->n / 8;
  const GrB_Index block = alike ? graph : kNarrow;
  const FillSet fills = alike ? kSparseFills : kAnyFill;
  const bool block_first = one_in(2);
  const GrB_Index left = block_first ? block : graph;
  const GrB_Index right = block_first ? graph : block;
  c->op = draw_named(c->type->binary);
  draw_first_input(c, matrix_shape(left, left), fills);
  draw_second_input(c, matrix_shape(right, right), fills);
  draw_output(c, matrix_shape(left * right, left * right));
}

static void call_kronecker(Case* c) {
  OK(GrB_Matrix_kronecker_BinaryOp(c->C->matrix, c->M->matrix, c->accum, c->op, c->A->matrix, c->B->matrix,
                                   c->descriptor));
}

const Operation kProducts[] = {
    {"mxv", draw_mxv, call_mxv, 7, kHugeToo},
    {"vxm", draw_vxm, call_vxm, 7, kHugeToo},
    {"mxm", draw_mxm, call_mxm, 12, kHugeToo},
    {"kronecker", draw_kronecker, call_kronecker, 2, kHugeToo},
    {NULL},
};
