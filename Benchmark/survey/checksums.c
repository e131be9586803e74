/* A checksum is the wrapping sum of a hash of each entry, so one wrong, missing or misplaced entry changes it. */
#include "operands.h"

static uint64_t bits_of(double value) {
  uint64_t bits = 0;
  if (value != 0) memcpy(&bits, &value, sizeof bits);
  return bits;
}

uint64_t entry_checksum(Position at, GxB_FC64_t value) {
  const uint64_t place = mix(mix(at.row) + at.column);
  return mix(mix(place + bits_of(creal(value))) + bits_of(cimag(value)));
}

uint64_t tuples_checksum(const Tuples* tuples) {
  uint64_t sum = 0;
  for (GrB_Index k = 0; k < tuples->count; k++) {
    const Position at = {tuples->rows[k], tuples->columns[k]};
    WITH_VALUE_TYPE(tuples->type, sum += entry_checksum(at, ((const Value*)tuples->values)[k]));
  }
  return sum;
}

uint64_t matrix_checksum(GrB_Matrix matrix) {
  Position corner = {0};
  GrB_Index entries = 0;
  OK(GrB_Matrix_nrows(&corner.row, matrix));
  OK(GrB_Matrix_ncols(&corner.column, matrix));
  OK(GrB_Matrix_nvals(&entries, matrix));
  Tuples tuples = reserve_tuples(type_of(kFc64), entries); /* it holds every value that the survey makes */
  OK(GxB_Matrix_extractTuples_FC64(tuples.rows, tuples.columns, tuples.values, &tuples.count, matrix));
  const uint64_t sum = entry_checksum(corner, 0) + tuples_checksum(&tuples);
  free_tuples(&tuples);
  return sum;
}
