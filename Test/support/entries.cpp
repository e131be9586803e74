#include "support/entries.hpp"

namespace test {

Matrix matrix_of(GrB_Type type, uint64_t rows, uint64_t columns, const MatrixEntries& entries) {
  Matrix a;
  OK(GrB_Matrix_new(a.out(), type, rows, columns));
  for (const auto& [cell, value] : entries) OK(GrB_Matrix_setElement_FP64(a, value, cell.first, cell.second));
  if (!entries.empty()) OK(GrB_Matrix_wait(a, GrB_MATERIALIZE));
  return a;
}

Vector vector_of(GrB_Type type, uint64_t size, const VectorEntries& entries) {
  Vector v;
  OK(GrB_Vector_new(v.out(), type, size));
  for (const auto& [index, value] : entries) OK(GrB_Vector_setElement_FP64(v, value, index));
  if (!entries.empty()) OK(GrB_Vector_wait(v, GrB_MATERIALIZE));
  return v;
}

Vector full_vector_of(GrB_Type type, const std::vector<double>& values) {
  VectorEntries entries;
  for (const double value : values) entries.emplace(entries.size(), value);
  return vector_of(type, values.size(), entries);
}

MatrixEntries entries_of(GrB_Matrix a) {
  OK(GxB_Matrix_fprint(a, "A", GxB_SILENT, stdout));
  uint64_t count = count_of(a);
  std::vector<uint64_t> rows(count), columns(count);
  std::vector<double> values(count);
  OK(GrB_Matrix_extractTuples_FP64(rows.data(), columns.data(), values.data(), &count, a));
  MatrixEntries entries;
  for (uint64_t k = 0; k < count; k++) entries[{rows[k], columns[k]}] = values[k];
  return entries;
}

VectorEntries entries_of(GrB_Vector v) {
  VectorEntries entries;
  for (const auto& [cell, value] : entries_of(reinterpret_cast<GrB_Matrix>(v))) entries[cell.first] = value;
  return entries;
}

std::vector<double> values_of(GrB_Vector v) {
  std::vector<double> values;
  for (const auto& entry : entries_of(v)) values.push_back(entry.second);
  return values;
}

int32_t property(GrB_Matrix a, int field) {
  int32_t value = -1;
  OK(GrB_Matrix_get_INT32(a, &value, field));
  return value;
}

int32_t property(GrB_Vector v, int field) {
  int32_t value = -1;
  OK(GrB_Vector_get_INT32(v, &value, field));
  return value;
}

uint64_t count_of(GrB_Matrix a) {
  uint64_t count = 0;
  OK(GrB_Matrix_nvals(&count, a));
  return count;
}

}  // namespace test
