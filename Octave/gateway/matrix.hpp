// A GrB_Matrix as a C++ value, and the small steps on whole matrices that several commands use.
#pragma once

#include <initializer_list>

#include "types.hpp"

namespace gateway {

struct Shape {
  GrB_Index rows = 0, columns = 0;

  bool is_empty() const { return rows == 0 || columns == 0; }
  bool is_scalar() const { return rows == 1 && columns == 1; }
  bool is_vector() const { return rows == 1 || columns == 1; }
  bool is_row() const { return rows == 1 && columns != 1; }
  // Or UINT64_MAX, if there are more.
  GrB_Index cells() const;
  Shape transposed() const { return {columns, rows}; }
  string text() const { return to_string(rows) + "x" + to_string(columns); }
  bool operator==(const Shape& other) const { return rows == other.rows && columns == other.columns; }
};

// A copy shares its arrays until one is written. But it merges the original's pending edits, and starts without the
// transposes that the engine keeps, so pass a reference where that will do.
class Matrix {
 public:
  Matrix() = default;
  // With no entries. Unless it is a vector, it is oriented as the first of `like` that is not one.
  Matrix(const Type& type, Shape shape, std::initializer_list<const Matrix*> like = {});
  Matrix(const Matrix& other);
  Matrix(Matrix&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Matrix& operator=(Matrix other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Matrix();

  operator GrB_Matrix() const { return handle_; }
  GrB_Vector vector() const { return reinterpret_cast<GrB_Vector>(handle_); }
  GrB_Scalar scalar() const { return reinterpret_cast<GrB_Scalar>(handle_); }
  GrB_Matrix* address() { return &handle_; }

  const Type& type() const;
  GrB_Index rows() const;
  GrB_Index columns() const;
  Shape shape() const { return {rows(), columns()}; }
  GrB_Index entries() const;
  size_t bytes() const;
  bool is_scalar() const { return shape().is_scalar(); }
  bool is_full() const;
  int get(int field) const;
  void set(int field, int value);
  void resize(Shape shape);
  // Merges pending edits, and computes a deferred result.
  void wait() const;

 private:
  GrB_Matrix handle_ = nullptr;
};

// ---- Making one ----

Matrix constant(double value, const Type& type);
// A full matrix, by column, that holds a copy of an array.
Matrix from_array(const void* data, const Type& type, Shape shape);
Matrix filled(const Matrix& value, Shape shape);

// ---- The same elements in another guise ----

Matrix cast(Matrix A, const Type& type);
Matrix by_column(Matrix A);
// The same, except that a vector's entries are in that order as they are.
Matrix in_order_of_columns(Matrix A);
Matrix transposed(const Matrix& A);
Matrix reshaped(const Matrix& A, Shape shape, bool by_row = false);
Matrix as_column(const Matrix& A);
// Without the entries that are zero.
Matrix pruned(const Matrix& A);
// Gives A an entry everywhere: `fill`, or else zero.
Matrix densified(Matrix A, const Matrix& fill = Matrix());
// The value of a 1-by-1 matrix, which is zero if it has no entry.
Matrix scalar_of(const Matrix& A);

// ---- Functions of the entries. An operator's name may end in a type; otherwise it is A's. ----

Matrix applied(const string& op, const Matrix& A);
Matrix selected(const string& test, const Matrix& A, Matrix bound = Matrix());
// The entries of A that are NaN, or else the others.
Matrix selected_by_nan(const Matrix& A, bool is_nan);
// The identity, if there are no entries.
Matrix reduced(const string& monoid, const Matrix& A);
// A scalar's value as a double, which is zero if it has no entry.
double number_in(const Matrix& scalar);

// ---- Values apart from their pattern ----

// In the order of storage, as a full column.
Matrix values_of(const Matrix& A);
// The pattern of A, which is stored by column, with the values of a full column.
Matrix with_values(Matrix A, Matrix values);

}  // namespace gateway
