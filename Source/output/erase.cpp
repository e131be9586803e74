#include "output/erase.hpp"

#include "compute/elementwise.hpp"
#include "compute/extract.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

Matrix no_places(const Object& c) { return pattern_of(empty_matrix(c.type(), c.stored_height(), c.stored_width())); }

Matrix without(Matrix places, const Matrix& others) {
  return apply_mask(std::move(places), Mask::structure_of({others}).complemented());
}

// Whether the mask is the shortest way to C's entries where it is true.
bool mask_leads(const Output& output) {
  return output.mask.is_list() && !(output.region && output.region->cells() <= output.mask.matrix().entries);
}

// C's entries where the mask is true, and perhaps more. All of a short mask's places are taken if C is a bitmap, where
// clearing a cell costs no more than looking at it, or if looking would merge C's edits.
Matrix places_under_mask(const Output& output) {
  constexpr int64_t kMuchShorter = 8;
  const Object& c = output.c;
  const bool is_short = output.mask.matrix().entries <= c.entries_at_most() / kMuchShorter;
  const bool takes_all = is_short && (c.pending() || c.settled().form == Form::bitmap);
  Matrix places = takes_all ? output.mask.aligned().pattern() : apply_mask(pattern_of(c.settled()), output.mask);
  return output.region ? entries_in(places, *output.region) : places;
}

Matrix either(Matrix a, Matrix b) {
  const Operator second = moving_operator(Opcode::second, a.type);
  return unite({&second}, std::move(a), std::move(b), second.z);
}

}  // namespace

Erasure find_erasure(const Output& output, const OutputRule& rule, const Matrix& t) {
  const Object& c = output.c;
  const Mask& mask = output.mask;
  Erasure erasure{.listed = no_places(c)};

  if (rule.erases_allowed && mask_leads(output)) {
    erasure.listed = places_under_mask(output);
    // A bitmap's cells are cleared before T is written, so T's own places may stay in the list.
    if (c.pending() || c.settled().form != Form::bitmap) erasure.listed = without(std::move(erasure.listed), t);
  } else if (rule.erases_allowed && output.region) {
    erasure.listed = without(apply_mask(pattern_within(c, *output.region), mask), t);
  } else if (rule.erases_allowed) {
    erasure.survivors = apply_mask(c.settled(), mask.complemented());
  }

  // With no region, a call that erases on both sides of the mask has replaced C.
  if (rule.erases_blocked && output.scope) {
    Matrix blocked = apply_mask(pattern_within(c, *output.scope), mask.complemented());
    erasure.listed = either(std::move(erasure.listed), std::move(blocked));
  } else if (rule.erases_blocked) {
    erasure.survivors = apply_mask(c.settled(), mask);
  }

  if (erasure.survivors && erasure.survivors->entries == c.entries()) erasure.survivors.reset();
  if (erasure.survivors && erasure.survivors->entries == 0) erasure.survivors = to_sparse_form(*erasure.survivors);
  erasure.listed = to_sparse_form(std::move(erasure.listed));
  return erasure;
}

}  // namespace weft
