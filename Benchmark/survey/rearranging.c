/* Calls that move entries without computing on them. */
#include "case.h"

static void draw_transpose(Case* c) {
  const Shape shape = draw_matrix_shape(c);
  draw_first_input(c, shape, kAnyFill);
  draw_output(c, matrix_shape(shape.columns, shape.rows));
}

static void call_transpose(Case* c) {
  OK(GrB_transpose(c->C->matrix, c->M->matrix, c->accum, c->A->matrix, c->descriptor));
}

static void draw_dup(Case* c) { c->A = draw_input(c, "A", draw_shape(c), kAnyFill); }

static void call_dup(Case* c) { OK(GrB_Matrix_dup(&c->created[0], c->A->matrix)); }

/* Returns the shape of one tile. Every dimension is even. */
static Shape draw_tiling(Case* c, Shape whole) {
  static const Shape kGrids[] = {{2, 2}, {1, 2}, {2, 1}};
  c->shape = DRAW_FROM(kGrids);
  describe(" tiles=%" PRIu64 "x%" PRIu64, c->shape.rows, c->shape.columns);
  return matrix_shape(whole.rows / c->shape.rows, whole.columns / c->shape.columns);
}

/* The tiles are the first operands. */
static void draw_concat(Case* c) {
  const Shape whole = draw_matrix_shape(c);
  const Shape tile = draw_tiling(c, whole);
  for (GrB_Index k = 0; k < c->shape.rows * c->shape.columns; k++) draw_input(c, "tile", tile, kAnyFill);
  c->C = add_empty(c, "C", whole, draw_output_type(c));
  c->rebuilds_output = true; /* the peer can hang on an output that has entries */
}

static void call_concat(Case* c) {
  GrB_Matrix tiles[kMostTiles];
  for (int k = 0; k < kMostTiles; k++) tiles[k] = c->operands[k].matrix;
  OK(GxB_Matrix_concat(c->C->matrix, tiles, c->shape.rows, c->shape.columns, NULL));
}

static void draw_split(Case* c) {
  c->A = draw_input(c, "A", draw_matrix_shape(c), kAnyFill);
  draw_tiling(c, shape_of(c->A));
}

static void call_split(Case* c) {
  const GrB_Index height = shape_of(c->A).rows / c->shape.rows;
  const GrB_Index width = shape_of(c->A).columns / c->shape.columns;
  const GrB_Index heights[] = {height, height};
  const GrB_Index widths[] = {width, width};
  OK(GxB_Matrix_split(c->created, c->shape.rows, c->shape.columns, heights, widths, c->A->matrix, NULL));
}

/* The peer wants C to have the type of A. */
static void draw_sort(Case* c) {
  if (c->type->code == kFc64) c->type = type_of(kFp64);
  c->casts = false;
  c->op = draw_named(c->type->comparisons);
  draw_first_input(c, draw_shape(c), kAnyFill);
  c->C = add_empty(c, "C", shape_of(c->A), c->type);
  if (one_in(2)) c->P = add_empty(c, "P", shape_of(c->A), type_of(kInt64));
}

static void call_sort(Case* c) {
  if (is_vector(c->C)) {
    OK(GxB_Vector_sort(c->C->vector, c->P->vector, c->op, c->A->vector, c->descriptor));
  } else {
    OK(GxB_Matrix_sort(c->C->matrix, c->P->matrix, c->op, c->A->matrix, c->descriptor));
  }
}

static GrB_Index draw_new_dimension(GrB_Index old) {
  const GrB_Index choices[] = {old / 2, old - 1, old, old + 1, 2 * old};
  return DRAW_FROM(choices);
}

static void draw_resize(Case* c) {
  c->shape = draw_shape(c);
  c->C = draw_input(c, "C", c->shape, kAnyFill);
  c->rebuilds_output = true;
  c->shape.rows = draw_new_dimension(c->shape.rows);
  if (!c->shape.is_vector) c->shape.columns = draw_new_dimension(c->shape.columns);
  describe(" to=%" PRIu64 "x%" PRIu64, c->shape.rows, c->shape.columns);
}

static void call_resize(Case* c) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_resize(c->C->vector, c->shape.rows));
  } else {
    OK(GrB_Matrix_resize(c->C->matrix, c->shape.rows, c->shape.columns));
  }
}

/* C in place, or A into a new matrix. */
static void draw_reshape(Case* c) {
  const Shape old = draw_matrix_shape(c);
  c->rebuilds_output = one_in(2);
  if (c->rebuilds_output) {
    c->C = draw_input(c, "C", old, kAnyFill);
  } else {
    c->A = draw_input(c, "A", old, kAnyFill);
  }
  c->shape = one_in(2) ? matrix_shape(old.rows / 2, old.columns * 2) : matrix_shape(old.rows * 2, old.columns / 2);
  c->by_column = one_in(2);
  describe(" to=%" PRIu64 "x%" PRIu64 "%s", c->shape.rows, c->shape.columns, c->by_column ? ",by-column" : "");
}

static void call_reshape(Case* c) {
  if (c->C->matrix) {
    OK(GxB_Matrix_reshape(c->C->matrix, c->by_column, c->shape.rows, c->shape.columns, NULL));
  } else {
    OK(GxB_Matrix_reshapeDup(&c->created[0], c->A->matrix, c->by_column, c->shape.rows, c->shape.columns, NULL));
  }
}

/* A vector onto a matrix's diagonal, or the reverse. */
static void draw_diag(Case* c) {
  static const int64_t kDiagonals[] = {0, 0, 1, -1};
  c->diagonal = DRAW_FROM(kDiagonals);
  describe(" k=%" PRId64, c->diagonal);
  const Shape matrix = matrix_shape(c->n, c->n);
  const Shape vector = vector_shape(c->n - (GrB_Index)llabs(c->diagonal));
  const bool to_matrix = one_in(2);
  c->A = draw_input(c, "A", to_matrix ? vector : matrix, kAnyFill);
  c->C = add_empty(c, "C", to_matrix ? matrix : vector, draw_output_type(c));
}

static void call_diag(Case* c) {
  if (is_vector(c->C)) {
    OK(GxB_Vector_diag(c->C->vector, c->A->matrix, c->diagonal, NULL));
  } else {
    OK(GxB_Matrix_diag(c->C->matrix, c->A->vector, c->diagonal, NULL));
  }
}

const Operation kRearranging[] = {
    {"transpose", draw_transpose, call_transpose, 3, kHugeToo},
    {"dup", draw_dup, call_dup, 1, kHugeToo},
    {"concat", draw_concat, call_concat, 2, kOrdinarySizes}, /* the peer refuses some huge tiles */
    {"split", draw_split, call_split, 2, kHugeToo},
    {"sort", draw_sort, call_sort, 2, kOrdinarySizes}, /* the peer can leave a huge output invalid */
    {"resize", draw_resize, call_resize, 2, kHugeToo},
    {"reshape", draw_reshape, call_reshape, 2, kOrdinarySizes},
    {"diag", draw_diag, call_diag, 2, kHugeToo},
    {NULL},
};
