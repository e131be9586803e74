// Matrices from files, and back.
#include "api/blob_version.hpp"
#include "api/boundary.hpp"
#include "io/matrix_file.hpp"
#include "weft.h"

using namespace weft;

GrB_Info Weft_Matrix_read(GrB_Matrix* A, GrB_Type type, const char* path) {
  return guard(__func__, [&] {
    required(A, "A") = nullptr;
    *A = wrap<GrB_Matrix>(io::read_matrix(&required(path, "path"), optional(type, "type")));
  });
}

GrB_Info Weft_Matrix_write(GrB_Matrix A, const char* path) {
  return guard(__func__, [&] {
    const std::string name = &required(path, "path");
    io::write_matrix(live(unwrap(A), "A"), name, io::format_of_path(name), written_version());
  });
}

GrB_Info Weft_Matrix_write_as(GrB_Matrix A, const char* path, const char* format) {
  return guard(__func__, [&] {
    io::write_matrix(live(unwrap(A), "A"), &required(path, "path"), io::format_named(&required(format, "format")),
                     written_version());
  });
}
