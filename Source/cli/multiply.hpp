// The multiply command: C<M> = A * B over a predefined semiring, by default in a type that holds the result.
//
// `Held` is a matrix of weft or of weft-mpi. For its own kind, each program has shape_of, type_of, converted, product,
// largest and write_graph; and for its files, transposed and align_for_product.
#pragma once

#include <algorithm>
#include <cmath>

#include "commands.hpp"
#include "semiring_name.hpp"

// Just under 2^63, to allow for the rounding in a bound.
constexpr double kSafeInteger = 9.2e18;

template <class Held>
Held magnitudes(const Held& matrix) {
  return converted(matrix, GrB_FP64, GrB_ABS_FP64);
}

// A quick bound settles nearly every case. Otherwise the same product of magnitudes, in floating point, does.
template <class Held>
bool fits_int64(const Operators& operators, const Held& mask, const Held& a, const Held& b) {
  const bool patterns = type_of(a) == GrB_BOOL && type_of(b) == GrB_BOOL;
  if (patterns && operators.add != "TIMES") return true;
  const Held abs_a = magnitudes(a), abs_b = magnitudes(b);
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

template <class Held>
GrB_Type default_type(const Operators& operators, const Held& mask, const Held& a, const Held& b) {
  if (is_complex(type_of(a)) || is_complex(type_of(b))) return GxB_FC64;
  if (!operators.on(GrB_FP64)) {  // positional, logical or bitwise
    return operators.on(GrB_INT64) ? GrB_INT64 : operators.on(GrB_UINT64) ? GrB_UINT64 : GrB_BOOL;
  }
  if (is_real(type_of(a)) || is_real(type_of(b)) || is_among(operators.multiply, " DIV RDIV ")) return GrB_FP64;
  if (fits_int64(operators, mask, a, b)) return GrB_INT64;
  remark("the result might not fit in int64, so it is computed in fp64");
  return GrB_FP64;
}

template <class Held>
void require_shapes(const MultiplyOptions& options, const Held& mask, const Held& a, const Held& b) {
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

// A mask is laid out as the product is, and not as the operands are.
inline InputOptions options_for_mask(const InputOptions& input, const Vertices& a, const Vertices& b) {
  InputOptions options = {.encoding = input.encoding, .names = a.rows != nullptr};
  if (!options.names && a.first == b.first && (a.first != 0 || input.first_vertex)) options.first_vertex = a.first;
  return options;
}

// read(path, type, options) is like read_graph.
template <class Read>
void multiply_files(const MultiplyOptions& options, const Read& read) {
  const Operators operators(options.semiring);
  GrB_Type type = type_named(options.type);
  require_semiring(options.semiring, type);
  auto first = read(options.a, type, options.input);
  auto second = options.b == options.a ? first : read(options.b, type, options.input);
  decltype(first) masking;
  if (!options.mask.empty())
    masking = read(options.mask, nullptr, options_for_mask(options.input, first.vertices, second.vertices));
  if (options.transpose_a) first = transposed(first);
  if (options.transpose_b) second = transposed(second);
  const Vertices vertices = align_for_product(first, second, masking.matrix ? &masking : nullptr);
  if (!vertices.rows && first.vertices.first != second.vertices.first) {
    remark("matched the vertices by position, since {} counts from {} and {} from {} (--first-vertex sets both)",
           options.a, first.vertices.first, options.b, second.vertices.first);
  }
  const auto &a = first.matrix, &b = second.matrix, &mask = masking.matrix;
  require_shapes(options, mask, a, b);
  if (!type) type = default_type(operators, mask, a, b);
  require_semiring(options.semiring, type);
  const auto left = converted(a, type, nullptr), right = b == a ? left : converted(b, type, nullptr);
  write_graph(product(mask, operators.on(type), left, right), vertices, options.output);
}
