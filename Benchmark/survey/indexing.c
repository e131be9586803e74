/* Extract, assign and subassign. "The region" is the part of a matrix or vector that the index lists name. */
#include "case.h"

static Shape set_region(Case* c, Shape whole, IndexKind rows, IndexKind columns) {
  c->rows = draw_indices("rows", rows, whole.rows);
  if (whole.is_vector) return vector_shape(c->rows.count);
  c->columns = draw_indices("columns", columns, whole.columns);
  return matrix_shape(c->rows.count, c->columns.count);
}

static Shape draw_region(Case* c, Shape whole, IndexKind last) {
  const IndexKind rows = draw_index_kind(last);
  const IndexKind columns = one_in(3) ? rows : draw_index_kind(last);
  return set_region(c, whole, rows, columns);
}

static void draw_extract(Case* c) {
  const Shape whole = draw_shape(c);
  draw_first_input(c, whole, kAnyFill);
  draw_output(c, draw_region(c, whole, c->n == kHuge ? kRange : kRepeats));
}

static void call_extract(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_extract(c->C->vector, c->M->vector, c->accum, c->A->vector, list_of(c->rows), c->rows.length,
                          c->descriptor));
  } else {
    OK(GrB_Matrix_extract(c->C->matrix, c->M->matrix, c->accum, c->A->matrix, list_of(c->rows), c->rows.length,
                          list_of(c->columns), c->columns.length, c->descriptor));
  }
}

/* Returns the shape of one row or column. */
static Shape draw_line(Case* c, Shape whole) {
  c->by_column = one_in(2);
  describe(c->by_column ? " column" : " row");
  return vector_shape(c->by_column ? whole.rows : whole.columns);
}

static void draw_extract_line(Case* c) {
  c->A = draw_input(c, "A", draw_matrix_shape(c), kAnyFill);
  draw_output(c, draw_line(c, shape_of(c->A)));
  if (!c->by_column) set_descriptor(c, GrB_INP0, GrB_TRAN);
}

static void call_extract_line(Case* c) {
  const Position at = draw_position(shape_of(c->A));
  const GrB_Index line = c->by_column ? at.column : at.row;
  OK(GrB_Col_extract(c->C->vector, c->M->vector, c->accum, c->A->matrix, GrB_ALL, shape_of(c->C).rows, line,
                     c->descriptor));
}

static void draw_assign_line(Case* c) {
  const Shape whole = draw_matrix_shape(c);
  const Shape line = draw_line(c, whole);
  draw_first_input(c, line, kAnyFill);
  draw_target(c, whole);
  draw_mask(c, line, kAssignMask);
}

static void call_assign_line(Case* c) {
  const Position at = draw_position(shape_of(c->C));
  const GrB_Index length = shape_of(c->A).rows;
  if (c->by_column) {
    OK(GrB_Col_assign(c->C->matrix, c->M->vector, c->accum, c->A->vector, GrB_ALL, length, at.column, c->descriptor));
  } else {
    OK(GrB_Row_assign(c->C->matrix, c->M->vector, c->accum, c->A->vector, at.row, GrB_ALL, length, c->descriptor));
  }
}

static void draw_assign_all(Case* c) {
  const Shape whole = draw_shape(c);
  draw_first_input(c, set_region(c, whole, kAll, kAll), kAnyFill);
  draw_target(c, whole);
  draw_mask(c, whole, kAssignMask);
}

static void draw_assign(Case* c) {
  const Shape whole = draw_shape(c);
  draw_first_input(c, draw_region(c, whole, kPermutation), kAnyFill);
  draw_target(c, whole);
  draw_mask(c, whole, kAssignMask);
}

static void call_assign(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_assign(c->C->vector, c->M->vector, c->accum, c->A->vector, list_of(c->rows), c->rows.length,
                         c->descriptor));
  } else {
    OK(GrB_Matrix_assign(c->C->matrix, c->M->matrix, c->accum, c->A->matrix, list_of(c->rows), c->rows.length,
                         list_of(c->columns), c->columns.length, c->descriptor));
  }
}

static void draw_subassign(Case* c) {
  const Shape whole = draw_shape(c);
  const Shape region = draw_region(c, whole, kPermutation);
  draw_first_input(c, region, kAnyFill);
  draw_target(c, whole);
  draw_mask(c, region, kAssignMask);
}

static void call_subassign(Case* c) {
  if (is_vector(c->C)) {
    OK(GxB_Vector_subassign(c->C->vector, c->M->vector, c->accum, c->A->vector, list_of(c->rows), c->rows.length,
                            c->descriptor));
  } else {
    OK(GxB_Matrix_subassign(c->C->matrix, c->M->matrix, c->accum, c->A->matrix, list_of(c->rows), c->rows.length,
                            list_of(c->columns), c->columns.length, c->descriptor));
  }
}

/* A scalar fills its region, so in a large matrix one of the lists must be short. */
static Shape draw_region_to_fill(Case* c, Shape whole) {
  if (may_be_dense(whole)) return draw_region(c, whole, kPermutation);
  const IndexKind other = c->n == kHuge ? kShortList : draw_index_kind(kPermutation);
  return one_in(2) ? set_region(c, whole, kShortList, other) : set_region(c, whole, other, kShortList);
}

static void draw_assign_scalar(Case* c) {
  const Shape whole = draw_shape(c);
  const bool everywhere = one_in(2);
  if (everywhere) {
    set_region(c, whole, kAll, kAll);
  } else {
    draw_region_to_fill(c, whole);
  }
  draw_scalar(c);
  draw_target(c, whole);
  draw_mask(c, whole, everywhere && !may_be_dense(whole) ? kBoundingMask : kAnyMask);
}

static void call_assign_scalar(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_assign_Scalar(c->C->vector, c->M->vector, c->accum, c->scalar, list_of(c->rows), c->rows.length,
                                c->descriptor));
  } else {
    OK(GrB_Matrix_assign_Scalar(c->C->matrix, c->M->matrix, c->accum, c->scalar, list_of(c->rows), c->rows.length,
                                list_of(c->columns), c->columns.length, c->descriptor));
  }
}

static void draw_subassign_scalar(Case* c) {
  const Shape whole = draw_shape(c);
  const Shape region = draw_region_to_fill(c, whole);
  draw_scalar(c);
  draw_target(c, whole);
  draw_mask(c, region, kAnyMask);
}

static void call_subassign_scalar(Case* c) {
  if (is_vector(c->C)) {
    OK(GxB_Vector_subassign_Scalar(c->C->vector, c->M->vector, c->accum, c->scalar, list_of(c->rows), c->rows.length,
                                   c->descriptor));
  } else {
    OK(GxB_Matrix_subassign_Scalar(c->C->matrix, c->M->matrix, c->accum, c->scalar, list_of(c->rows), c->rows.length,
                                   list_of(c->columns), c->columns.length, c->descriptor));
  }
}

const Operation kIndexing[] = {
    {"extract", draw_extract, call_extract, 6, kHugeToo},
    {"extract_line", draw_extract_line, call_extract_line, 2, kHugeToo},
    {"assign_line", draw_assign_line, call_assign_line, 2, kHugeToo},
    {"assign_all", draw_assign_all, call_assign, 4, kHugeToo},
    {"assign", draw_assign, call_assign, 4, kOrdinarySizes},
    {"subassign", draw_subassign, call_subassign, 3, kOrdinarySizes},
    {"assign_scalar", draw_assign_scalar, call_assign_scalar, 4, kHugeToo},
    {"subassign_scalar", draw_subassign_scalar, call_subassign_scalar, 1, kHugeToo},
    {NULL},
};
