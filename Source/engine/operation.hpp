// The record of one call, C<mask> = accum(C, f(a, b)). The C API checks its arguments and fills one in. From there on
// every call takes the same path, which is `execute`.
#pragma once

#include "base/settings.hpp"
#include "compute/multiply/choose.hpp"
#include "compute/similar.hpp"
#include "compute/solve/matrices.hpp"
#include "compute/update.hpp"
#include "output/assign.hpp"
#include "output/destination.hpp"

namespace weft {

// What a call may use, as its thread's context and the settings stood when it was made.
struct Resources {
  bool device = false;
  bool deferral = false;

  static Resources current();
};

struct Operation {
  enum class Kind {
    multiply,      // a * b, with f and `add`
    multiply_top,  // the best entries of each row of that
    similar,       // the same, of the similarities of a's rows to b's, or if there is no b to each other
    reduce_rows,   // a * a column of ones, with f and `add`
    reduce_all,    // the sum of a's entries, with `add`
    intersect,     // eWiseMult
    unite,         // eWiseAdd, or with `fills` eWiseUnion
    kronecker,
    apply,    // f(a, the scalar b)
    select,   // the entries of a for which that is true
    copy,     // a itself: GrB_transpose
    extract,  // a(rows, columns)
    solve,    // x, where a * x = b; or `diagonals` stand for a, and a transposed b means a transposed x
    assign    // C(rows, columns) = a, which may be a scalar; one with no value is an empty matrix
  } kind;

  Destination to;
  Argument a, b;
  Binding f = {nullptr};
  const Monoid* add = nullptr;
  MethodHint hint = MethodHint::none;
  const Top* top = nullptr;
  Similarity measure = Similarity::cosine;
  const Fills* fills = nullptr;
  const IndexList *rows = nullptr, *columns = nullptr;  // as the user sees the matrix, and within its bounds
  MaskScope scope = MaskScope::matrix;
  const solve::Systems* systems = nullptr;
  std::span<const Argument> diagonals = {};
  Resources resources = Resources::current();
};

// If it throws, the output has the entries that it had.
void execute(const Operation& operation);

// The sum of an object's entries, or nothing if it has none: reduce_all, for a result that is not an object.
std::optional<Value> sum_of(const Monoid& add, const Object& a, Resources resources = Resources::current());

}  // namespace weft
