// Reads a text file and describes the outcome, so that a test is a pair of strings.
#pragma once

#include <gtest/gtest.h>
#include <weft.h>

#include <algorithm>
#include <complex>
#include <tuple>
#include <vector>

#include "io/scratch.hpp"
#include "support/check.hpp"
#include "support/handle.hpp"

namespace test {

// Such as "GrB_FP64 2x2: (0,1)=1.5 (1,0)=2+1i".
inline std::string describe(GrB_Matrix matrix) {
  GrB_Index rows = 0, columns = 0, count = 0;
  char type[GxB_MAX_NAME_LEN];
  OK(GrB_Matrix_nrows(&rows, matrix));
  OK(GrB_Matrix_ncols(&columns, matrix));
  OK(GrB_Matrix_nvals(&count, matrix));
  OK(GrB_Matrix_get_String(matrix, type, GrB_EL_TYPE_STRING));
  std::vector<GrB_Index> i(count + 1), j(count + 1);
  std::vector<std::complex<double>> x(count + 1);
  OK(GxB_Matrix_extractTuples_FC64(i.data(), j.data(), reinterpret_cast<GxB_FC64_t*>(x.data()), &count, matrix));
  std::vector<std::tuple<GrB_Index, GrB_Index, double, double>> entries(count);
  for (size_t p = 0; p < count; p++) entries[p] = {i[p], j[p], x[p].real(), x[p].imag()};
  std::sort(entries.begin(), entries.end());
  std::ostringstream text;
  text << type << " " << rows << "x" << columns << ":";
  for (const auto& [row, column, real, imaginary] : entries) {
    text << " (" << row << "," << column << ")=" << real;
    if (imaginary != 0) text << std::showpos << imaginary << std::noshowpos << "i";
  }
  return text.str();
}

// The matrix, or the error's text after the file's name.
inline std::string read_path(const std::string& path, GrB_Type type = nullptr) {
  Matrix matrix;
  const GrB_Info info = Weft_Matrix_read(matrix.out(), type, path.c_str());
  if (info == GrB_SUCCESS) return describe(matrix);
  EXPECT_EQ(info, GrB_INVALID_VALUE);
  EXPECT_EQ(matrix.get(), nullptr);
  const std::string error = Weft_last_error();
  return error.substr(error.find(path) + path.size() + 2);
}

inline std::string read_text(const std::string& text, GrB_Type type = nullptr) {
  return read_path(Scratch().write("input", text), type);
}

// For each (text, start of the error).
inline void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, error] : cases) EXPECT_EQ(read_text(text).substr(0, error.size()), error) << text;
}

}  // namespace test
