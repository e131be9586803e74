/* Entries in and out: tuples, and batches of calls on single elements. Each run of a batch draws new positions. */
#include "case.h"

enum { kRowsRead = 8, kEditsBetweenReads = 4 };

static void draw_build(Case* c) {
  const Pattern pattern = draw_pattern(draw_shape(c), kAnyFill);
  c->tuples = tuples_of(&pattern, draw_operand_type(c));
  describe(" tuples=%s,%s", c->tuples.type->name, fill_name(pattern.fill));
  c->op = draw_named(c->type->accumulators);
  c->C = add_empty(c, "C", pattern.shape, c->type);
  c->rebuilds_output = true;
}

static void call_build(Case* c) { build_from_tuples(c->C, &c->tuples, c->op); }

static void draw_extract_tuples(Case* c) {
  c->A = draw_input(c, "A", draw_shape(c), kAnyFill);
  c->tuples = reserve_tuples(c->type, position_count(&c->A->pattern));
  describe(" tuples=%s", c->type->name);
}

static void call_extract_tuples(Case* c) { extract_to_tuples(c->A, &c->tuples); }

/* Half are at the operand's first entries, which random positions in a sparse matrix would never find. */
static Position draw_element(const Operand* operand) {
  if (one_in(2)) return draw_position(shape_of(operand));
  return position_at(&operand->pattern, draw(position_count(&operand->pattern)));
}

static void draw_batch(Case* c) {
  static const int kBatches[] = {1, 30, 1000};
  c->C = draw_input(c, "C", draw_shape(c), kAnyFill);
  c->batch = DRAW_FROM(kBatches);
  describe(" batch=%d,%s", c->batch, c->type->name);
}

static void set_element(const Case* c, Position at) {
  const uint64_t value = draw(4);
  if (is_vector(c->C)) {
    WITH_VALUE_TYPE(c->type, OK(GrB_Vector_setElement(c->C->vector, (Value)value, at.row)));
  } else {
    WITH_VALUE_TYPE(c->type, OK(GrB_Matrix_setElement(c->C->matrix, (Value)value, at.row, at.column)));
  }
}

static void call_set_elements(Case* c) {
  for (int k = 0; k < c->batch; k++) set_element(c, draw_element(c->C));
}

static void remove_element(const Case* c, Position at) {
  if (is_vector(c->C)) {
    OK(GrB_Vector_removeElement(c->C->vector, at.row));
  } else {
    OK(GrB_Matrix_removeElement(c->C->matrix, at.row, at.column));
  }
}

static void draw_remove_elements(Case* c) {
  draw_batch(c);
  c->rebuilds_output = true; /* or later runs would find little to remove */
}

static void call_remove_elements(Case* c) {
  for (int k = 0; k < c->batch; k++) remove_element(c, draw_element(c->C));
}

static GrB_Info get_element(const Operand* source, Position at, void* value) {
  if (is_vector(source)) {
    WITH_VALUE_TYPE(source->type, return GrB_Vector_extractElement((Value*)value, source->vector, at.row));
  } else {
    WITH_VALUE_TYPE(source->type, return GrB_Matrix_extractElement((Value*)value, source->matrix, at.row, at.column));
  }
}

static void call_get_elements(Case* c) {
  void* value = allocate(1, c->C->type->size);
  for (int k = 0; k < c->batch; k++) {
    const Position at = draw_element(c->C);
    if (OK(get_element(c->C, at, value)) == GrB_NO_VALUE) continue;
    WITH_VALUE_TYPE(c->C->type, c->values_read += entry_checksum(at, *(Value*)value));
  }
  free(value);
}

static void draw_edit_and_read(Case* c) {
  c->C = draw_input(c, "C", draw_matrix_shape(c), kAnyFill);
  c->P = add_empty(c, "row", vector_shape(shape_of(c->C).columns), c->type);
}

/* A changing graph: each read meets edits that are still pending. */
static void call_edit_and_read(Case* c) {
  for (int read = 0; read < kRowsRead; read++) {
    remove_element(c, draw_element(c->C));
    Position at = {0};
    for (int edit = 1; edit < kEditsBetweenReads; edit++) {
      at = draw_element(c->C);
      set_element(c, at);
    }
    GrB_Index entries = 0;
    OK(GrB_Col_extract(c->P->vector, NULL, NULL, c->C->matrix, GrB_ALL, shape_of(c->P).rows, at.row, GrB_DESC_T0));
    OK(GrB_Vector_nvals(&entries, c->P->vector));
    c->values_read += entry_checksum(at, (double)entries);
  }
}

const Operation kElements[] = {
    {"build", draw_build, call_build, 3, kHugeToo},
    {"extract_tuples", draw_extract_tuples, call_extract_tuples, 2, kHugeToo},
    {"set_elements", draw_batch, call_set_elements, 2, kHugeToo},
    {"remove_elements", draw_remove_elements, call_remove_elements, 1, kHugeToo},
    {"get_elements", draw_batch, call_get_elements, 1, kHugeToo},
    {"edit_and_read", draw_edit_and_read, call_edit_and_read, 2, kHugeToo},
    {NULL},
};
