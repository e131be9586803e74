// Small matrices and vectors for named tests, written and read as maps of doubles.
#pragma once

#include <map>
#include <vector>

#include "support/check.hpp"
#include "support/handle.hpp"

namespace test {

using MatrixEntries = std::map<std::pair<uint64_t, uint64_t>, double>;
using VectorEntries = std::map<uint64_t, double>;

// Each is filled by setElement, and then waited for.
Matrix matrix_of(GrB_Type type, uint64_t rows, uint64_t columns, const MatrixEntries& entries = {});
Vector vector_of(GrB_Type type, uint64_t size, const VectorEntries& entries = {});
Vector full_vector_of(GrB_Type type, const std::vector<double>& values);

// Each runs the invariant check first.
MatrixEntries entries_of(GrB_Matrix a);
VectorEntries entries_of(GrB_Vector v);
std::vector<double> values_of(GrB_Vector v);

int32_t property(GrB_Matrix a, int field);
int32_t property(GrB_Vector v, int field);
uint64_t count_of(GrB_Matrix a);

// Scalars, vectors and matrices are one object, and clients cast between them.
template <class Handle>
GrB_Matrix as_matrix(const Handle& handle) {
  return reinterpret_cast<GrB_Matrix>(handle.get());
}
template <class Handle>
GrB_Vector as_vector(const Handle& handle) {
  return reinterpret_cast<GrB_Vector>(handle.get());
}

}  // namespace test
