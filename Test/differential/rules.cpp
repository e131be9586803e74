// No rule applies to a valid call on which Weft disagrees with the model: the comparison checks that first.
#include "differential/rules.hpp"

#include <GraphBLAS.h>

#include <cstdlib>

namespace differential {
namespace {

bool crashed(const Record& record) { return record.outcome == "crashed"; }
long code(const Record& record) {
  return crashed(record) ? long{GrB_PANIC} : std::strtol(record.outcome.c_str(), nullptr, 10);
}

bool peer_crashed(const Record& weft, const Record& peer) { return crashed(peer) && weft.verdict == "right"; }
bool peer_crashed_on_refusal(const Record& weft, const Record& peer) { return crashed(peer) && code(weft) < 0; }

bool peer_wrong(const Record& weft, const Record& peer) {
  return weft.verdict == "right" && peer.verdict == "wrong" && code(peer) == GrB_SUCCESS;
}

// A harmless mistake leaves the model without a verdict.
bool both_accept_a_mistake(const Record& weft, const Record& peer) {
  return weft.verdict == "invalid" && code(weft) == GrB_SUCCESS && code(peer) == GrB_SUCCESS;
}

template <GrB_Info kCode>
bool peer_refuses(const Record& /*weft*/, const Record& peer) {
  return code(peer) == kCode;
}

template <GrB_Info kCode>
bool only_weft_refuses(const Record& weft, const Record& peer) {
  return code(weft) == kCode && code(peer) == GrB_SUCCESS;
}

bool zeros(const Record& weft, const Record& peer) {
  const auto is_zero = [](const Record& record) { return record.outcome == "0" || record.outcome == "-0"; };
  return is_zero(weft) && is_zero(peer);
}

bool always(const Record& /*weft*/, const Record& /*peer*/) { return true; }

}  // namespace

const std::vector<Rule>& rules() {
  static const std::vector<Rule> all = {
      // Edge values.
      {"the sign of a zero from a MIN, MAX or PLUS monoid depends on the order of its terms",
       R"(^G.B_(MIN|MAX|PLUS)_(\w+_FP\d\d|FP\d\d_MONOID) )", zeros},
      {"LDEXP casts an exponent that is NaN or above 2^31 as GraphBLAS does, and the peer as x86 does",
       R"(^GxB_LDEXP_FP\d\d \S+ (nan|inf|\d\S*e\+\d+)$)", always},
      {"the peer's TRIL and TRIU overflow with the smallest thunks", R"(^GrB_TRI[LU] \S+ -922337203685477580[78]$)",
       always},

      // Calls that only one library accepts.
      {"the peer cannot bind a scalar to a user's index-binary operator", R"(^apply_bound: (route|\w+_trace) )",
       peer_refuses<GrB_DOMAIN_MISMATCH>},
      {"the peer refuses a user type that a built-in operator would not read",
       R"(^(ewise_union: (FIRST|SECOND|PAIR)|apply: ONE_).*, (small|large) )", peer_refuses<GrB_DOMAIN_MISMATCH>},
      {"the peer refuses an empty list of user values", R"(^build: .*_Vector .*, (small|large) 0x1)",
       peer_refuses<GrB_DOMAIN_MISMATCH>},
      {"the peer resizes beyond 2^60", R"(^resize: \[size above the limit\])", only_weft_refuses<GrB_INVALID_VALUE>},
      {"the peer sometimes refuses a 0-by-0 factor", R"(^(mxm|mxv|vxm): .* 0x0)", peer_refuses<GrB_DIMENSION_MISMATCH>},
      {"the peer sometimes accepts a reduction of the wrong type", R"(^reduce_all: .*\[wrong type\])",
       only_weft_refuses<GrB_DOMAIN_MISMATCH>},
      {"the peer sometimes accepts a reduction with no monoid", R"(^reduce_all: .*\[NULL monoid\])",
       only_weft_refuses<GrB_NULL_POINTER>},
      {"the peer skips the index check when there is nothing to write",
       R"(^(assign\w*|extract\w*): .*\[.*(complement|x0|[ ]0x))", only_weft_refuses<GrB_INDEX_OUT_OF_BOUNDS>},
      {"the peer does not check the type of a scalar bound to SECOND",
       R"(^apply_bound: SECOND_\w+ bind-second \[wrong scalar type\])", only_weft_refuses<GrB_DOMAIN_MISMATCH>},
      {"the peer sometimes accepts an empty scalar for a positional operator",
       R"(^apply_index: \w+INDEX_.*\[empty scalar\])", only_weft_refuses<GrB_EMPTY_OBJECT>},

      // Faults in the peer, on calls where Weft agrees with the model.
      {"the peer crashes, hangs or leaves an unreadable result", "", peer_crashed},
      {"the peer crashes, or ruins the output, when it refuses a build or a reduction", R"(^(build|reduce_all): .*\[)",
       peer_crashed_on_refusal},
      {"the peer reads wrong indices for a positional operator", R"(^\w+: .*(FIRST|SECOND)[IJ]1?_INT)", peer_wrong},
      {"the peer sorts wrongly with edits pending", R"(^sort: .*(pending|computed))", peer_wrong},
      {"the peer's select compares in the matrix's type, not the operator's", R"(^select: VALUE)", peer_wrong},
      {"the peer multiplies wrongly with an index-binary operator", R"(^(mxm|mxv|vxm): .* theta=)", peer_wrong},
      {"the peer's eWiseAdd casts a lone entry through a comparison's input type",
       R"(^ewise_add: (a semiring's )?(EQ|NE|GT|LT|GE|LE)_)", peer_wrong},
      {"the peer resizes a vector wrongly with edits pending", R"(^resize: .*vector .*pending)", peer_wrong},
      {"the peer transposes wrongly when one pending matrix is input, output and mask",
       R"(^transpose: .*(#\d+) \1 \(out\).* mask \1 .*pending)", peer_wrong},
      {"the faults in sort and positional multiply, in a call with a harmless mistake",
       R"(^sort: .*\[NULL object\].*pending|^(mxm|mxv|vxm): .*(FIRST|SECOND)[IJ].*\[wrong type\])",
       both_accept_a_mistake},
  };
  return all;
}

}  // namespace differential
