// weft info: a matrix's size, type and sum. The sum is taken in a wider type, so that an integer one is exact.
#include <fmt/core.h>

#include <vector>

#include "commands.hpp"
#include "library.hpp"

namespace {

template <class Value>
using Extract = GrB_Info (*)(GrB_Index*, GrB_Index*, Value*, GrB_Index*, GrB_Matrix);

template <class Sum, class Value>
Sum sum_of(const Matrix& matrix, Extract<Value> extract) {
  GrB_Index count = shape_of(matrix).entries;
  std::vector<Value> values(count);
  check(extract(nullptr, nullptr, values.data(), &count, matrix.get()));
  Sum sum = 0;
  for (const Value& value : values) sum += value;
  return sum;
}

double real_sum(const Matrix& matrix) {
  return static_cast<double>(sum_of<long double>(matrix, GrB_Matrix_extractTuples_FP64));
}

std::string describe_sum(const Matrix& matrix) {
  GrB_Type type = type_of(matrix);
  if (is_real(type)) return fmt::format("{}", real_sum(matrix));
  if (type == GrB_UINT64) return fmt::format("{}", sum_of<__uint128_t>(matrix, GrB_Matrix_extractTuples_UINT64));
  if (!is_complex(type)) return fmt::format("{}", sum_of<__int128_t>(matrix, GrB_Matrix_extractTuples_INT64));
  const Shape shape = shape_of(matrix);
  const Matrix imaginary = new_matrix(GrB_FP64, shape.rows, shape.columns);
  check(GrB_Matrix_apply(imaginary.get(), nullptr, nullptr, GxB_CIMAG_FC64, matrix.get(), nullptr));
  return fmt::format("{}{:+}i", real_sum(matrix), real_sum(imaginary));
}

}  // namespace

void print_info(const InfoOptions& options) {
  const Matrix matrix = read_graph(options.path, type_named(options.type), options.input).matrix;
  const Shape shape = shape_of(matrix);
  const std::string name = name_of(type_of(matrix)), sum = describe_sum(matrix);
  if (!options.json) {
    return fmt::print("rows: {}\ncolumns: {}\nentries: {}\ntype: {}\nsum: {}\n", shape.rows, shape.columns,
                      shape.entries, name, sum);
  }
  // JSON's numbers are real and finite, so other sums are strings.
  const char* quote = sum.find_first_of("in") == sum.npos ? "" : "\"";
  fmt::print("{{\"rows\": {}, \"columns\": {}, \"entries\": {}, \"type\": \"{}\", \"sum\": {}{}{}}}\n", shape.rows,
             shape.columns, shape.entries, name, quote, sum, quote);
}
