// A reduction turns each line of a matrix into one element.
#pragma once

#include "value.hpp"

namespace gateway {

// A line is a column, a row, the whole matrix, or a single element.
enum class Lines { columns, rows, whole, elements };

// Where no dimension is given.
Lines usual_lines(Shape shape);
// From a dimension, several of them, or 'all'.
Lines lines_in(const Value& option);

Shape result_shape(Shape shape, Lines lines);
GrB_Index line_length(Shape shape, Lines lines);

// Reduces the entries alone.
Matrix along(const string& monoid, const Matrix& A, Lines lines);
Matrix entries_along(const Matrix& A, Lines lines);
// Reduces the elements: a gap counts as a zero.
Matrix folded(const string& monoid, const Matrix& A, Lines lines);

}  // namespace gateway
