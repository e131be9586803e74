#include "library.hpp"

#include <cctype>

namespace {

struct NamedType {
  const char* name;
  GrB_Type* type;
};

const NamedType kTypes[] = {{"bool", &GrB_BOOL},     {"int8", &GrB_INT8},     {"int16", &GrB_INT16},
                            {"int32", &GrB_INT32},   {"int64", &GrB_INT64},   {"uint8", &GrB_UINT8},
                            {"uint16", &GrB_UINT16}, {"uint32", &GrB_UINT32}, {"uint64", &GrB_UINT64},
                            {"fp32", &GrB_FP32},     {"fp64", &GrB_FP64},     {"fc32", &GxB_FC32},
                            {"fc64", &GxB_FC64}};

}  // namespace

void check(GrB_Info info) {
  if (info == GrB_SUCCESS) return;
  const std::string message = Weft_last_error();
  throw std::runtime_error(message.empty() ? "GraphBLAS error " + std::to_string(info) : without_function(message));
}

std::string without_function(const std::string& message) {
  const bool named = message.starts_with("GrB_") || message.starts_with("GxB_") || message.starts_with("Weft_");
  const size_t colon = message.find(": ");
  return named && colon != message.npos ? message.substr(colon + 2) : message;
}

Matrix own(GrB_Matrix matrix) {
  return {matrix, [](GrB_Matrix owned) { GrB_Matrix_free(&owned); }};
}

Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns) {
  GrB_Matrix matrix = nullptr;
  check(GrB_Matrix_new(&matrix, type, rows, columns));
  return own(matrix);
}

Shape shape_of(const Matrix& matrix) {
  Shape shape;
  check(GrB_Matrix_nrows(&shape.rows, matrix.get()));
  check(GrB_Matrix_ncols(&shape.columns, matrix.get()));
  check(GrB_Matrix_nvals(&shape.entries, matrix.get()));
  return shape;
}

GrB_Type type_of(const Matrix& matrix) {
  GrB_Type type = nullptr;
  check(GxB_Matrix_type(&type, matrix.get()));
  return type;
}

GrB_Type type_named(const std::string& name) {
  if (name.empty()) return nullptr;
  for (const NamedType& known : kTypes) {
    if (upper_case(name) == upper_case(known.name)) return *known.type;
  }
  throw std::runtime_error("there is no type '" + name + "'; the types are " + list_of_types());
}

std::string name_of(GrB_Type type) {
  for (const NamedType& known : kTypes) {
    if (type == *known.type) return known.name;
  }
  return "user";
}

std::string list_of_types() {
  std::string list;
  for (const NamedType& known : kTypes) list.append(list.empty() ? "" : ", ").append(known.name);
  return list;
}

std::string upper_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  return text;
}
