/* The arguments that most calls share: inputs and their transposes, the output, the accumulator and the mask. */
#include "case.h"

Shape draw_matrix_shape(const Case* c) {
  if (!one_in(3)) return matrix_shape(c->n, c->n);
  return one_in(2) ? matrix_shape(kNarrow, c->n) : matrix_shape(c->n, kNarrow);
}

Shape draw_shape(const Case* c) { return draw(5) < 2 ? vector_shape(c->n) : draw_matrix_shape(c); }

const Type* draw_operand_type(const Case* c) { return c->casts && one_in(2) ? draw_type() : c->type; }

const Type* draw_output_type(const Case* c) {
  const Type* type = draw_operand_type(c);
  const bool could_overflow = c->type->floating && type->code == kUint8;
  return could_overflow ? type_of(kInt32) : type;
}

Operand* add_operand(Case* c, const char* name, Pattern pattern, const Type* type) {
  if (c->operand_count == kMostOperands) die("too many operands", description());
  Operand* operand = &c->operands[c->operand_count++];
  *operand = draw_operand(name, pattern, type);
  return operand;
}

Operand* add_empty(Case* c, const char* name, Shape shape, const Type* type) {
  return add_operand(c, name, (Pattern){.shape = shape, .fill = kEmpty}, type);
}

Operand* draw_input(Case* c, const char* name, Shape shape, FillSet fills) {
  const Pattern pattern = draw_pattern(shape, fills);
  return add_operand(c, name, pattern, draw_operand_type(c));
}

void set_descriptor(Case* c, int field, int32_t value) {
  if (!c->descriptor) OK(GrB_Descriptor_new(&c->descriptor));
  OK(GrB_Descriptor_set_INT32(c->descriptor, value, field));
}

static Operand* draw_transposable(Case* c, const char* name, int field, Shape shape, FillSet fills) {
  if (shape.is_vector || !one_in(4)) return draw_input(c, name, shape, fills);
  Operand* input = draw_input(c, name, matrix_shape(shape.columns, shape.rows), fills);
  set_descriptor(c, field, GrB_TRAN);
  describe(",transposed");
  return input;
}

void draw_first_input(Case* c, Shape shape, FillSet fills) { c->A = draw_transposable(c, "A", GrB_INP0, shape, fills); }

void draw_second_input(Case* c, Shape shape, FillSet fills) {
  c->B = draw_transposable(c, "B", GrB_INP1, shape, fills);
}

void draw_scalar(Case* c) {
  const int64_t value = 1 + (int64_t)draw(3);
  c->scalar = new_scalar(c->type, value);
  describe(" scalar=%" PRId64, value);
}

/* An input of another type might not hold the results. */
static bool can_be_output(const Case* c, const Operand* input, Shape shape) {
  return same_shape(shape_of(input), shape) && input->type == c->type;
}

void draw_target(Case* c, Shape shape) {
  Operand* input = can_be_output(c, c->B, shape) && one_in(2) ? c->B : c->A;
  const Type* type = draw_output_type(c);
  if (can_be_output(c, input, shape) && one_in(6)) {
    c->C = input;
    c->rebuilds_output = true;
    describe(" C=%s", input == c->A ? "A" : "B");
  } else if (one_in(2)) {
    c->C = add_empty(c, "C", shape, type);
  } else {
    c->C = add_operand(c, "C", draw_pattern(shape, kAnyFill), type);
  }
  if (one_in(3)) {
    describe(" accum");
    c->accum = draw_named(c->C->type->accumulators);
  }
}

void draw_mask(Case* c, Shape shape, MaskRule rule) {
  if (rule != kBoundingMask && one_in(2)) return;
  if (same_shape(shape_of(c->A), shape) && one_in(5)) {
    c->M = c->A;
    describe(" M=A");
  } else {
    const Type* type = one_in(2) ? type_of(kBool) : draw_operand_type(c);
    Pattern pattern = draw_pattern(shape, kAnyFill);
    const bool accumulates_sparse_input = c->accum && is_in(kSparseFills, c->A->pattern.fill);
    if (rule == kAssignMask && accumulates_sparse_input && pattern.fill == kFull) pattern.fill = kMost;
    c->M = add_operand(c, "M", pattern, type);
  }
  if (!one_in(3)) {
    set_descriptor(c, GrB_MASK_FIELD, GrB_STRUCTURE);
    describe(" structure");
  }
  if (rule != kBoundingMask && one_in(3)) {
    set_descriptor(c, GrB_MASK_FIELD, GrB_COMP);
    describe(" complement");
  }
  if (one_in(2)) {
    set_descriptor(c, GrB_OUTP_FIELD, GrB_REPLACE);
    describe(" replace");
  }
}

void draw_output(Case* c, Shape shape) {
  draw_target(c, shape);
  draw_mask(c, shape, kAnyMask);
}
