// Operations on the entries that two matrices of one shape have in the same places.
#pragma once

#include "compute/update.hpp"

namespace weft {

struct PairPlan {
  enum Method {
    none,         // the result has no entry
    only_a,       // B has no entry, so each of A's is unmatched
    with_scalar,  // B is one value everywhere, or is everywhere and is not read: an apply
    by_slot,      // they have one sparse pattern, so their values pair up in order
    by_cell,      // both are dense
    walk_a,       // walk the sparse A, and find each entry's partner
    into_dense,   // start from the dense A, and write B's entries into that
    splice_b,     // copy A in spans, around B's few entries
    merge_rows    // step through two sparse rows together
  } method;
  bool swaps = false;  // first the operands change places
  const char* reason = "";

  const char* name() const;
};

PairPlan choose_intersection(Binding f, const Matrix& a, const Matrix& b);
// Where each entry has a partner, it is an intersection's plan.
PairPlan choose_union(Binding f, const Matrix& a, const Matrix& b, const Type* type, bool has_fills);

// op(A, B) where both have an entry. A dense result takes `spare`, if given, for its values; that may be an operand's.
Matrix intersect(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Buffer& spare = {});

// op(A, B) where both have an entry. An entry with no partner meets the other's fill, or without fills is just cast.
// Every result goes straight to `type`.
Matrix unite(Binding f, Matrix a, Matrix b, const Type* type, const Fills* fills = nullptr, const Buffer& spare = {});

}  // namespace weft
