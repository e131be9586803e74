// What the multiplication planner is told, and what it answers. choose.cpp has the reasoning.
#pragma once

#include <cstdint>

namespace weft {

// GxB_AxB_METHOD. It counts only under a mask that is a list, where both kinds of method can serve.
enum class MethodHint { none, dots, rows };

// Sizes are doubles, so that products of them cannot overflow.
struct OperandFacts {
  double rows = 0, columns = 0, entries = 0;
  double used_rows = 0, used_columns = 0;  // at most so many have an entry
  bool dense = false, full = false, diagonal = false;
  bool by_column = false;     // it is stored as its transpose
  double transpose_cost = 0;  // of having it stored the other way; 0 if that is kept
};

struct MultiplyFacts {
  OperandFacts a, b;
  enum class MaskKind { none, list, dense, negated_list } mask_kind = MaskKind::none;
  OperandFacts mask;
  double allowed = 0;             // at most so many cells of the result get through the mask
  double products = 0;            // with no mask; an estimate
  bool mask_has_values = false;   // so it may allow far fewer
  bool cheap_product = false;     // it takes a few instructions
  bool constant_product = false;  // every pair of entries gives the same one
  bool first_term_ends = false;   // a sum is known once it has a term
  MethodHint hint = MethodHint::none;
};

struct MultiplyPlan {
  enum class Method { diagonal, rows, masked_rows, dots, pull, count, dense, group } method;
  // How an operand comes to lie as the method wants it.
  enum class Access {
    as_stored,
    transpose,  // the kept one, or one made now
    scan        // only the lines that the method will read are picked out, and transposed
  };
  enum class Masking { before, during, after };

  bool flips = false;  // B' * A' is computed, and what follows is about that product
  Access a = Access::as_stored, b = Access::as_stored;
  Masking masking = Masking::during;
  double cost = 0;
  const char* reason = "";

  const char* name() const;
};

// A product with one column must have been flipped already, so that a vector is always A.
MultiplyPlan choose(const MultiplyFacts& facts);

// For the method `rows`, once it has counted its products: whether `masked_rows` is much cheaper after all, and whether
// they go straight into a bitmap.
bool outgrows_mask(double products, double entries_of_a, double listed_places);
bool fills_result(double products, double rows, double columns);

}  // namespace weft
