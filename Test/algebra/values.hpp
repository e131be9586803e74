// Moves lists of numbers through the public API, for tests of what operators compute.
#pragma once

#include <GraphBLAS.h>

#include <complex>
#include <limits>
#include <sstream>
#include <string>
#include <vector>

#include "support/check.hpp"
#include "support/handle.hpp"

namespace test::algebra {

using Complex = std::complex<double>;
template <class T>
using List = std::vector<T>;

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kInf = std::numeric_limits<double>::infinity();

// Entries are written and read in the widest type of their class; the library casts.
inline void put(GrB_Vector v, int64_t x, GrB_Index i) { OK(GrB_Vector_setElement_INT64(v, x, i)); }
inline void put(GrB_Vector v, uint64_t x, GrB_Index i) { OK(GrB_Vector_setElement_UINT64(v, x, i)); }
inline void put(GrB_Vector v, double x, GrB_Index i) { OK(GrB_Vector_setElement_FP64(v, x, i)); }
inline void put(GrB_Vector v, Complex x, GrB_Index i) { OK(GxB_Vector_setElement_FC64(v, x, i)); }
inline void get(int64_t* x, GrB_Vector v, GrB_Index i) { OK(GrB_Vector_extractElement_INT64(x, v, i)); }
inline void get(uint64_t* x, GrB_Vector v, GrB_Index i) { OK(GrB_Vector_extractElement_UINT64(x, v, i)); }
inline void get(double* x, GrB_Vector v, GrB_Index i) { OK(GrB_Vector_extractElement_FP64(x, v, i)); }
inline void get(Complex* x, GrB_Vector v, GrB_Index i) { OK(GxB_Vector_extractElement_FC64(x, v, i)); }

inline GrB_Index size_of(GrB_Vector v) {
  GrB_Index size = 0;
  OK(GrB_Vector_size(&size, v));
  return size;
}

inline Vector empty_vector(GrB_Type type, GrB_Index size) {
  Vector v;
  OK(GrB_Vector_new(v.out(), type, size));
  return v;
}

template <class T>
Vector vector_of(GrB_Type type, const List<T>& values) {
  Vector v = empty_vector(type, values.size());
  for (size_t i = 0; i < values.size(); i++) put(v, values[i], i);
  OK(GrB_Vector_wait(v, GrB_MATERIALIZE));
  return v;
}

template <class T>
List<T> values_of(GrB_Vector v) {
  List<T> values(size_of(v));
  for (size_t i = 0; i < values.size(); i++) get(&values[i], v, i);
  return values;
}

// Text that differs when any bit does, except that all NaNs are alike.
template <class T>
std::string exactly(const List<T>& values) {
  std::ostringstream text;
  text.precision(std::numeric_limits<double>::max_digits10);
  for (const T& value : values) text << value << ' ';
  std::string result = text.str();
  for (size_t at = 0; (at = result.find("-nan", at)) != std::string::npos;) result.erase(at, 1);
  return result;
}

inline Vector applied(GrB_UnaryOp op, GrB_Vector x, GrB_Type result_type) {
  Vector z = empty_vector(result_type, size_of(x));
  OK(GrB_Vector_apply(z, nullptr, nullptr, op, x, nullptr));
  return z;
}

inline Vector combined(GrB_BinaryOp op, GrB_Vector x, GrB_Vector y, GrB_Type result_type) {
  Vector z = empty_vector(result_type, size_of(x));
  OK(GrB_Vector_eWiseMult_BinaryOp(z, nullptr, nullptr, op, x, y, nullptr));
  return z;
}

template <class Op>
std::string string_of(GrB_Info (*getter)(Op, char*, int), Op object, int field = GrB_NAME) {
  char text[GxB_MAX_NAME_LEN] = "";
  OK(getter(object, text, field));
  return text;
}

}  // namespace test::algebra
