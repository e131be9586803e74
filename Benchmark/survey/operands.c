#include "operands.h"

Operand draw_operand(const char* name, Pattern pattern, const Type* type) {
  const Shape shape = pattern.shape;
  Operand operand = {.pattern = pattern, .type = type};
  operand.by_column = !shape.is_vector && one_in(4);
  operand.iso = pattern.fill != kEmpty && one_in(4);
  if (may_be_dense(shape) && one_in(8)) operand.sparsity = one_in(2) ? GxB_SPARSE : GxB_BITMAP;

  describe(" %s=%" PRIu64, name, shape.rows);
  if (!shape.is_vector) describe("x%" PRIu64, shape.columns);
  describe(",%s,%s", type->name, fill_name(pattern.fill));
  if (operand.by_column) describe(",by-column");
  if (operand.iso) describe(",iso");
  if (operand.sparsity) describe(",held-%s", operand.sparsity == GxB_SPARSE ? "sparse" : "bitmap");
  return operand;
}

GrB_Scalar new_scalar(const Type* type, int64_t value) {
  GrB_Scalar scalar = NULL;
  OK(GrB_Scalar_new(&scalar, type->handle));
  OK(GrB_Scalar_setElement_INT64(scalar, value));
  return scalar;
}

Tuples reserve_tuples(const Type* type, GrB_Index count) {
  return (Tuples){
      .type = type,
      .count = count,
      .rows = allocate(count, sizeof(GrB_Index)),
      .columns = allocate(count, sizeof(GrB_Index)),
      .values = allocate(count, type->size),
  };
}

/* Zeros are common, so that a valued mask differs from a structural one. */
static GxB_FC64_t value_at(const Pattern* pattern, GrB_Index k) {
  const uint64_t random = mix(~pattern->seed + k);
  return GxB_CMPLX(random % 4, random / 4 % 4 == 0);
}

Tuples tuples_of(const Pattern* pattern, const Type* type) {
  const Tuples tuples = reserve_tuples(type, position_count(pattern));
  for (GrB_Index k = 0; k < tuples.count; k++) {
    const Position at = position_at(pattern, k);
    tuples.rows[k] = at.row;
    tuples.columns[k] = at.column;
    WITH_VALUE_TYPE(type, ((Value*)tuples.values)[k] = (Value)value_at(pattern, k));
  }
  return tuples;
}

void free_tuples(Tuples* tuples) {
  free(tuples->rows);
  free(tuples->columns);
  free(tuples->values);
}

void build_from_tuples(const Operand* target, const Tuples* tuples, GrB_BinaryOp duplicates) {
  const Tuples t = *tuples;
  if (is_vector(target)) {
    WITH_VALUE_TYPE(t.type, OK(GrB_Vector_build(target->vector, t.rows, (Value*)t.values, t.count, duplicates)));
  } else {
    WITH_VALUE_TYPE(t.type,
                    OK(GrB_Matrix_build(target->matrix, t.rows, t.columns, (Value*)t.values, t.count, duplicates)));
  }
}

void extract_to_tuples(const Operand* source, Tuples* tuples) {
  const Tuples t = *tuples;
  if (is_vector(source)) {
    WITH_VALUE_TYPE(t.type, OK(GrB_Vector_extractTuples(t.rows, (Value*)t.values, &tuples->count, source->vector)));
  } else {
    WITH_VALUE_TYPE(t.type,
                    OK(GrB_Matrix_extractTuples(t.rows, t.columns, (Value*)t.values, &tuples->count, source->matrix)));
  }
}

static void build_iso(const Operand* target, const Tuples* tuples) {
  GrB_Scalar value = new_scalar(target->type, 2);
  if (is_vector(target)) {
    OK(GxB_Vector_build_Scalar(target->vector, tuples->rows, value, tuples->count));
  } else {
    OK(GxB_Matrix_build_Scalar(target->matrix, tuples->rows, tuples->columns, value, tuples->count));
  }
  OK(GrB_Scalar_free(&value));
}

static void create_empty(Operand* operand) {
  const Shape shape = shape_of(operand);
  if (shape.is_vector) {
    OK(GrB_Vector_new(&operand->vector, operand->type->handle, shape.rows));
  } else {
    OK(GrB_Matrix_new(&operand->matrix, operand->type->handle, shape.rows, shape.columns));
  }
  if (operand->by_column) OK(GrB_Matrix_set_INT32(operand->matrix, GrB_COLMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  if (operand->sparsity) OK(GrB_Matrix_set_INT32(operand->matrix, operand->sparsity, GxB_SPARSITY_CONTROL));
}

void build_operand(Operand* operand) {
  OK(GrB_Matrix_free(&operand->matrix));
  create_empty(operand);
  if (operand->pattern.fill == kEmpty) return;
  Tuples tuples = tuples_of(&operand->pattern, operand->type);
  if (operand->iso) {
    build_iso(operand, &tuples);
  } else {
    build_from_tuples(operand, &tuples, operand->type->first);
  }
  OK(GrB_Matrix_wait(operand->matrix, GrB_MATERIALIZE));
  free_tuples(&tuples);
}
