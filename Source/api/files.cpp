// Matrices from text files, and back.
#include "api/boundary.hpp"
#include "io/text/formats.hpp"
#include "storage/convert.hpp"
#include "weft.h"

using namespace weft;

GrB_Info Weft_Matrix_read(GrB_Matrix* A, GrB_Type type, const char* path) {
  return guard(__func__, [&] {
    required(A, "A") = nullptr;
    const auto read = [wanted = optional(type, "type")](const text::Document& document) {
      return (text::is_matrix_market(document) ? text::read_matrix_market : text::read_edge_list)(document, wanted);
    };
    Matrix matrix = read(text::Document(&required(path, "path")));
    ObjectPtr object = new_object(matrix.type, matrix.rows, matrix.columns);
    object->commit(oriented({std::move(matrix)}, object->by_column()));
    *A = wrap<GrB_Matrix>(std::move(object));
  });
}

GrB_Info Weft_Matrix_write(GrB_Matrix A, const char* path) {
  return guard(__func__, [&] { text::write_matrix_market(live(unwrap(A), "A").operand(), &required(path, "path")); });
}
