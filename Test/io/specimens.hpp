// Small matrices of every type, form, orientation and width, and what a client can see of one, for the tests of
// moving data in and out.
#pragma once

#include <cstdint>
#include <map>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "support/entries.hpp"
#include "support/handle.hpp"

namespace test {

constexpr int kForms[] = {GxB_HYPERSPARSE, GxB_SPARSE, GxB_BITMAP, GxB_FULL};
constexpr int kCompressions[] = {GxB_COMPRESSION_NONE, GxB_COMPRESSION_DEFAULT, GxB_COMPRESSION_LZ4,
                                 GxB_COMPRESSION_LZ4HC + 4, GxB_COMPRESSION_ZSTD + 5};

struct Specimen {
  GrB_Type type = GrB_FP64;
  int form = GxB_SPARSE;
  bool by_column = false, iso = false;
  int bits = 32;
  uint64_t rows = 7, columns = 5;
  bool empty = false;

  // A full one has every entry.
  Matrix make() const;
};
std::ostream& operator<<(std::ostream& out, const Specimen& specimen);

// Every form, orientation and width, iso or not.
std::vector<Specimen> specimens(GrB_Type type = GrB_FP64);
std::vector<GrB_Type> builtin_types();
// Twelve bytes, with the C name "triple".
Type triple_type();

// The bytes of each entry, by row and column.
using Entries = std::map<std::pair<uint64_t, uint64_t>, std::string>;
Entries bytes_of(GrB_Matrix matrix);
std::string name_of(GrB_Matrix matrix);
uint64_t rows_of(GrB_Matrix matrix);
uint64_t columns_of(GrB_Matrix matrix);
inline GrB_Matrix as_matrix(GrB_Vector vector) { return reinterpret_cast<GrB_Matrix>(vector); }

Descriptor descriptor_with(int field, int value);
std::string serialized(GrB_Matrix matrix, int compression = GxB_COMPRESSION_DEFAULT);

}  // namespace test
