// C<M> = accum(C, T). For each place, one rule holds:
//
//   outside the scope         C keeps what it has
//   where the mask is false   the same, or with `replace` the entry is deleted
//   outside the region        C keeps what it has
//   where T has an entry      accum(C, T) if there is an accumulator and C has an entry, else T
//   where T has none          C keeps what it has if there is an accumulator, else the entry is deleted
//
// Only assign has a region and a scope. `classify` says what the rule comes to for one call. The host, deferred calls
// and devices all act on its answer.
#pragma once

namespace weft {

struct OutputFacts {
  bool has_accumulator = false, replace = false;
  bool is_partial = false;      // there is a region, which is not all of C
  bool c_where_allowed = true;  // C may have entries where the mask is true
  bool c_where_blocked = true;  // and where it is false
  bool t_covers = false;        // T has an entry everywhere in the region that the mask is true
};

struct OutputRule {
  bool replaces_all;    // C becomes the masked T, so it need not be read
  bool erases_allowed;  // C loses entries where the mask is true and T has none
  bool erases_blocked;  // C loses its entries where the mask is false
  bool accumulates;     // entries of C may meet entries of T in the accumulator

  bool erases() const { return erases_allowed || erases_blocked; }
};

constexpr OutputRule classify(const OutputFacts& facts) {
  const bool allowed_may_stay = facts.c_where_allowed && (facts.has_accumulator || facts.is_partial);
  const bool blocked_may_stay = facts.c_where_blocked && (!facts.replace || facts.is_partial);
  return {.replaces_all = !allowed_may_stay && !blocked_may_stay,
          .erases_allowed = facts.c_where_allowed && !facts.has_accumulator && !facts.t_covers,
          .erases_blocked = facts.c_where_blocked && facts.replace,
          .accumulates = facts.c_where_allowed && facts.has_accumulator};
}

}  // namespace weft
