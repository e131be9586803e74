// weft multiply: C<M> = A * B over a predefined semiring, by default in a type that holds the result.
#include <dlfcn.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <string_view>

#include "activity.hpp"
#include "align.hpp"
#include "commands.hpp"
#include "library.hpp"

namespace {

// Just under 2^63, to allow for the rounding in a bound.
constexpr double kSafeInteger = 9.2e18;

bool is_among(const std::string& word, std::string_view words) { return words.find(" " + word + " ") != words.npos; }

// A semiring's name: "min_plus" adds with MIN and multiplies with PLUS.
struct Operators {
  std::string add, multiply;

  explicit Operators(std::string name) {
    std::replace(name.begin(), name.end(), '.', '_');
    const size_t mark = name.find('_');
    add = upper_case(name.substr(0, mark));
    multiply = mark == name.npos ? "" : upper_case(name.substr(mark + 1));
  }

  // The library exports its 1,553 semirings under regular names, so the loader can serve as their table.
  GrB_Semiring on(GrB_Type type) const {
    if (!is_among(add, " PLUS TIMES MIN MAX ANY LOR LAND LXOR EQ BOR BAND BXOR BXNOR ")) return nullptr;
    const auto spell = [type](const std::string& op) -> std::string {
      if (type != GrB_BOOL) return op;
      return is_among(op, " PLUS MAX ") ? "LOR" : is_among(op, " TIMES MIN ") ? "LAND" : op;
    };
    const std::string symbol = fmt::format("GxB_{}_{}_{}", spell(add), spell(multiply), upper_case(name_of(type)));
    const auto* handle = static_cast<const GrB_Semiring*>(dlsym(RTLD_DEFAULT, symbol.c_str()));
    return handle ? *handle : nullptr;
  }
};

Matrix converted(const Matrix& matrix, GrB_Type type, GrB_UnaryOp op = nullptr) {
  if (type_of(matrix) == type && !op) return matrix;
  const Shape shape = shape_of(matrix);
  Matrix result = new_matrix(type, shape.rows, shape.columns);
  check(op ? GrB_Matrix_apply(result.get(), nullptr, nullptr, op, matrix.get(), nullptr)
           : GrB_transpose(result.get(), nullptr, nullptr, matrix.get(), GrB_DESC_T0));
  return result;
}

Matrix product(const Matrix& mask, GrB_Semiring semiring, const Matrix& a, const Matrix& b) {
  char name[GxB_MAX_NAME_LEN];
  GrB_Type type = nullptr;
  check(GrB_Semiring_get_String(semiring, name, GrB_OUTP_TYPE_STRING));
  check(GxB_Type_from_name(&type, name));
  Matrix c = new_matrix(type, shape_of(a).rows, shape_of(b).columns);
  const Activity activity("multiplying");
  check(GrB_mxm(c.get(), mask.get(), nullptr, semiring, a.get(), b.get(), nullptr));
  check(GrB_Matrix_wait(c.get(), GrB_MATERIALIZE));
  return c;
}

Matrix magnitudes(const Matrix& matrix) { return converted(matrix, GrB_FP64, GrB_ABS_FP64); }

double largest(const Matrix& matrix) {
  double value = 0;
  check(GrB_Matrix_reduce_FP64(&value, GrB_MAX_FP64, GrB_MAX_MONOID_FP64, matrix.get(), nullptr));
  return value;
}

// A quick bound settles nearly every case. Otherwise the same product of magnitudes, in floating point, does.
bool fits_int64(const Operators& operators, const Matrix& mask, const Matrix& a, const Matrix& b) {
  const bool patterns = type_of(a) == GrB_BOOL && type_of(b) == GrB_BOOL;
  if (patterns && operators.add != "TIMES") return true;
  const Matrix abs_a = magnitudes(a), abs_b = magnitudes(b);
  const double x = largest(abs_a), y = largest(abs_b);
  if (std::max(x, y) >= kSafeInteger) return false;
  const bool times = operators.multiply == "TIMES";
  const double term = times ? x * y : std::max(x + y, 1.0);
  const auto terms = static_cast<double>(std::min(shape_of(a).columns, shape_of(a).entries));
  const double bound = operators.add == "PLUS" ? term * terms : operators.add == "TIMES" ? std::pow(term, terms) : term;
  if (bound < kSafeInteger) return true;
  Operators bounding = operators;
  if (!is_among(operators.add, " PLUS TIMES ")) bounding.add = "MAX";
  if (!is_among(operators.multiply, " TIMES FIRST SECOND MIN MAX ")) bounding.multiply = "PLUS";
  return largest(product(mask, bounding.on(GrB_FP64), abs_a, abs_b)) < kSafeInteger;
}

GrB_Type default_type(const Operators& operators, const Matrix& mask, const Matrix& a, const Matrix& b) {
  if (is_complex(type_of(a)) || is_complex(type_of(b))) return GxB_FC64;
  if (!operators.on(GrB_FP64)) {  // positional, logical or bitwise
    return operators.on(GrB_INT64) ? GrB_INT64 : operators.on(GrB_UINT64) ? GrB_UINT64 : GrB_BOOL;
  }
  if (is_real(type_of(a)) || is_real(type_of(b)) || is_among(operators.multiply, " DIV RDIV ")) return GrB_FP64;
  if (fits_int64(operators, mask, a, b)) return GrB_INT64;
  fmt::print(stderr, "weft: the result might not fit in int64, so it is computed in fp64\n");
  return GrB_FP64;
}

void require_shapes(const MultiplyOptions& options, const Matrix& mask, const Matrix& a, const Matrix& b) {
  const Shape left = shape_of(a), right = shape_of(b);
  if (left.columns != right.rows) {
    refuse("cannot multiply: {}{} has {} columns, but {}{} has {} rows", options.transpose_a ? "the transpose of " : "",
           options.a, left.columns, options.transpose_b ? "the transpose of " : "", options.b, right.rows);
  }
  if (!mask) return;
  const Shape given = shape_of(mask);
  if (given.rows != left.rows || given.columns != right.columns) {
    refuse("the mask {} is {} by {}, but the product is {} by {}", options.mask, given.rows, given.columns, left.rows,
           right.columns);
  }
}

void require_semiring(const MultiplyOptions& options, const Operators& operators, GrB_Type type) {
  const bool on_some_type = operators.on(GrB_INT64) || operators.on(GrB_UINT64) || operators.on(GrB_BOOL);
  if (type ? operators.on(type) != nullptr : on_some_type) return;
  refuse(
      "there is no semiring '{}'{}; a name is an addition and a multiplication, such as plus_times, min_plus, "
      "max_min, plus_pair or lor_land",
      options.semiring, type ? " on " + name_of(type) : "");
}

// A mask is laid out as the product is, and not as the operands are.
InputOptions options_for_mask(const InputOptions& input, const Vertices& a, const Vertices& b) {
  InputOptions options = {.encoding = input.encoding, .names = a.rows != nullptr};
  if (!options.names && a.first == b.first && (a.first != 0 || input.first_vertex)) options.first_vertex = a.first;
  return options;
}

}  // namespace

void multiply(const MultiplyOptions& options) {
  const Operators operators(options.semiring);
  GrB_Type type = type_named(options.type);
  require_semiring(options, operators, type);
  GraphFile first = read_graph(options.a, type, options.input);
  GraphFile second = options.b == options.a ? first : read_graph(options.b, type, options.input);
  GraphFile masking;
  if (!options.mask.empty())
    masking = read_graph(options.mask, nullptr, options_for_mask(options.input, first.vertices, second.vertices));
  if (options.transpose_a) first = transposed(first);
  if (options.transpose_b) second = transposed(second);
  const Vertices vertices = align_for_product(first, second, masking.matrix ? &masking : nullptr);
  if (!vertices.rows && first.vertices.first != second.vertices.first) {
    fmt::print(
        stderr,
        "weft: matched the vertices by position, since {} counts from {} and {} from {} (--first-vertex sets both)\n",
        options.a, first.vertices.first, options.b, second.vertices.first);
  }
  const Matrix &a = first.matrix, &b = second.matrix, &mask = masking.matrix;
  require_shapes(options, mask, a, b);
  if (!type) type = default_type(operators, mask, a, b);
  require_semiring(options, operators, type);
  const Matrix left = converted(a, type), right = b == a ? left : converted(b, type);
  write_graph(product(mask, operators.on(type), left, right), vertices, options.output);
}
