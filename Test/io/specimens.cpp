#include "io/specimens.hpp"

#include <cstring>

#include "support/allocator.hpp"
#include "support/check.hpp"

namespace test {
namespace {

GrB_Type type_of(GrB_Matrix matrix) {
  GrB_Type type = nullptr;
  OK(GxB_Matrix_type(&type, matrix));
  return type;
}

size_t size_of(GrB_Type type) {
  size_t size = 0;
  OK(GxB_Type_size(&size, type));
  return size;
}

// Distinct enough to catch a misplaced value, and valid as any type.
std::string value_bytes(GrB_Type type, uint64_t seed) {
  std::string bytes(size_of(type), '\0');
  for (size_t k = 0; k < bytes.size(); k++) bytes[k] = static_cast<char>((seed * 5 + k) % (type == GrB_BOOL ? 2 : 61));
  return bytes;
}

// Values of any type go through a one-entry vector, since only a user's may use the _UDT calls.
void set_bytes(GrB_Matrix matrix, const std::string& bytes, uint64_t row, uint64_t column) {
  Vector cell;
  void* value = std::memcpy(counted_malloc(bytes.size()), bytes.data(), bytes.size());
  OK(GxB_Vector_import_Full(cell.out(), type_of(matrix), 1, &value, bytes.size(), false, nullptr));
  OK(GrB_Matrix_setElement_Scalar(matrix, reinterpret_cast<GrB_Scalar>(cell.get()), row, column));
}

}  // namespace

Matrix Specimen::make() const {
  Matrix matrix;
  OK(GrB_Matrix_new(matrix.out(), type, rows, columns));
  OK(GrB_Matrix_set_INT32(matrix, by_column ? GrB_COLMAJOR : GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  if (bits == 64) {
    for (const int hint : {GxB_OFFSET_INTEGER_HINT, GxB_ROWINDEX_INTEGER_HINT, GxB_COLINDEX_INTEGER_HINT}) {
      OK(GrB_Matrix_set_INT32(matrix, bits, hint));
    }
  }
  uint64_t count = 0;
  for (uint64_t i = 0; i < rows && !empty; i++) {
    for (uint64_t j = 0; j < columns; j++) {
      const bool present = form == GxB_FULL || (i % 3 != 2 && j != 1 && (i + j) % 4 != 3);
      if (present) set_bytes(matrix, value_bytes(type, iso ? 1 : count++), i, j);
    }
  }
  OK(GrB_Matrix_wait(matrix, GrB_MATERIALIZE));
  OK(GrB_Matrix_set_INT32(matrix, form, GxB_SPARSITY_CONTROL));
  return matrix;
}

std::ostream& operator<<(std::ostream& out, const Specimen& s) {
  char name[GxB_MAX_NAME_LEN];
  OK(GxB_Type_name(name, s.type));
  return out << name << "-" << s.rows << "x" << s.columns << "-form" << s.form << (s.by_column ? "-col" : "-row")
             << s.bits << (s.iso ? "-iso" : "") << (s.empty ? "-empty" : "");
}

std::vector<Specimen> specimens(GrB_Type type) {
  std::vector<Specimen> all;
  for (const int form : kForms) {
    for (int flags = 0; flags < (form <= GxB_SPARSE ? 8 : 4); flags++) {
      all.push_back({type, form, (flags & 1) != 0, (flags & 2) != 0, flags & 4 ? 64 : 32});
    }
  }
  return all;
}

std::vector<GrB_Type> builtin_types() {
  return {GrB_BOOL,  GrB_INT8,   GrB_UINT8, GrB_INT16, GrB_UINT16, GrB_INT32, GrB_UINT32,
          GrB_INT64, GrB_UINT64, GrB_FP32,  GrB_FP64,  GxB_FC32,   GxB_FC64};
}

Type triple_type() {
  Type type;
  OK(GxB_Type_new(type.out(), 12, "triple", "typedef struct { int32_t a, b, c; } triple;"));
  return type;
}

Entries bytes_of(GrB_Matrix matrix) {
  GrB_Index count = 0;
  OK(GrB_Matrix_nvals(&count, matrix));
  std::vector<uint64_t> rows(count + 1), columns(count + 1);
  GrB_Type type = type_of(matrix);
  const size_t size = size_of(type);
  std::string values((count + 1) * size, '\0');
  using Extract = GrB_Info (*)(GrB_Index*, GrB_Index*, void*, GrB_Index*, GrB_Matrix);
  Extract extract = GrB_Matrix_extractTuples_UDT;
#define OF_TYPE(prefix, suffix) \
  if (type == prefix##_##suffix) extract = reinterpret_cast<Extract>(prefix##_Matrix_extractTuples_##suffix)
  OF_TYPE(GrB, BOOL);
  OF_TYPE(GrB, INT8);
  OF_TYPE(GrB, INT16);
  OF_TYPE(GrB, INT32);
  OF_TYPE(GrB, INT64);
  OF_TYPE(GrB, UINT8);
  OF_TYPE(GrB, UINT16);
  OF_TYPE(GrB, UINT32);
  OF_TYPE(GrB, UINT64);
  OF_TYPE(GrB, FP32);
  OF_TYPE(GrB, FP64);
  OF_TYPE(GxB, FC32);
  OF_TYPE(GxB, FC64);
  OK(extract(rows.data(), columns.data(), values.data(), &count, matrix));
  Entries entries;
  for (uint64_t k = 0; k < count; k++) entries[{rows[k], columns[k]}] = values.substr(k * size, size);
  return entries;
}

std::string name_of(GrB_Matrix matrix) {
  char name[512];
  OK(GrB_Matrix_get_String(matrix, name, GrB_NAME));
  return name;
}

uint64_t rows_of(GrB_Matrix matrix) {
  GrB_Index rows = 0;
  OK(GrB_Matrix_nrows(&rows, matrix));
  return rows;
}

uint64_t columns_of(GrB_Matrix matrix) {
  GrB_Index columns = 0;
  OK(GrB_Matrix_ncols(&columns, matrix));
  return columns;
}

Descriptor descriptor_with(int field, int value) {
  Descriptor descriptor;
  OK(GrB_Descriptor_new(descriptor.out()));
  OK(GrB_Descriptor_set_INT32(descriptor, value, field));
  return descriptor;
}

std::string serialized(GrB_Matrix matrix, int compression) {
  void* blob = nullptr;
  GrB_Index size = 0;
  OK(GxB_Matrix_serialize(&blob, &size, matrix, descriptor_with(GxB_COMPRESSION, compression)));
  std::string bytes(static_cast<char*>(blob), size);
  counted_free(blob);
  return bytes;
}

}  // namespace test
