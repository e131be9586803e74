// A matrix of any built-in type as lists of its entries, and back.
#pragma once

#include <vector>

#include "library.hpp"

struct Tuples {
  GrB_Type type = nullptr;
  std::vector<GrB_Index> rows, columns;
  std::string values;  // their bytes
};

Tuples tuples_by_row(const Matrix& matrix);
Matrix build(const Tuples& tuples, GrB_Index rows, GrB_Index columns, Weft_Duplicates duplicates);
