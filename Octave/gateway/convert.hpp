// From the host's values to matrices, numbers and text, and back.
#pragma once

#include <span>

#include "value.hpp"

namespace gateway {

// Whole numbers up to this are exact as doubles.
constexpr GrB_Index kFlintmax = GrB_Index{1} << 53;
// Whether its sizes and indices must be given as int64.
inline bool is_huge(Shape shape) { return shape.rows > kFlintmax || shape.columns > kFlintmax; }

// A built-in matrix is copied in, once for each call.
Object& to_object(const Value& value);
inline const Matrix& to_matrix(const Value& value) { return to_object(value).matrix(); }
// These two copy nothing.
const Type& type_of(const Value& value);
Shape shape_of(const Value& value);

const string& to_text(const Value& value);
// Whole numbers from `least` to 2^60, less `least`.
std::vector<GrB_Index> to_indices(const Value& value, GrB_Index least, const char* what);
GrB_Index to_dimension(const Value& value);
int64_t to_integer(const Value& value, const char* what);
// Null if a structure of one element has no such field.
const Value* find_field(const Value& structure, const string& name);

Value object_value(Object object);
Value text_value(string text);
Value cell_value(std::vector<Value> items, Shape shape);
Value logical_value(bool truth);
Value number_value(double number);
// A row of int64 or of doubles.
Value counts_value(std::span<const GrB_Index> counts, bool as_integers);
// A double if that is exact.
inline Value count_value(GrB_Index count) { return counts_value({&count, 1}, count > kFlintmax); }

// A full array of any size, for the caller to fill.
Value new_array(const Type& type, Shape shape);
Value full_value(const Matrix& A);
Value sparse_value(Object& object);
// `kind` is "grb", "sparse", "full", or "builtin" for whichever of those two suits the matrix.
Value value_of_kind(Object object, const string& kind);

}  // namespace gateway
