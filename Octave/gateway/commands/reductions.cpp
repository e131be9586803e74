// The host's sum, prod, any and all, in which a missing entry is a zero.
#include <cmath>

#include "../call.hpp"
#include "../lines.hpp"
#include "../text.hpp"

namespace gateway {
namespace {

// The arguments (A, dim, 'native' or 'double'), of which only A is needed.
struct Arithmetic {
  Matrix converted;
  const Matrix* A;
  Lines lines;

  explicit Arithmetic(const Call& call) : A(&call.matrix(0)), lines(usual_lines(A->shape())) {
    call.allow_at_most(3);
    bool widens = A->type() == kLogical;
    for (const Value& option : call.inputs.subspan(1)) {
      const string word = lower_case(option.text);
      if (word == "native" || word == "double" || word == "extra") {
        widens = word != "native";
      } else if (word != "default") {
        lines = lines_in(option);
      }
    }
    if (!widens) return;
    converted = cast(*A, common_type(A->type(), kDouble));
    A = &converted;
  }
};

void sum(Call& call) {
  const Arithmetic arguments(call);
  call.give(along("+", *arguments.A, arguments.lines));
}

void product(Call& call) {
  const Arithmetic arguments(call);
  call.give(folded("*", *arguments.A, arguments.lines));
}

// From (A) or (A, dim).
Lines lines_of(const Call& call) {
  call.allow_at_most(2);
  return call.has(1) ? lines_in(call.at(1)) : usual_lines(shape_of(call.at(0)));
}

// It passes over NaN.
void any(Call& call) {
  const Lines lines = lines_of(call);
  const Matrix& A = call.matrix(0);
  if (!A.type().is_float() || !std::isnan(number_in(applied("abs", reduced("+", A))))) {
    return call.give(along("|", applied("1.logical", call.object(0).pruned()), lines));
  }
  call.give(along("|", applied("1.logical", pruned(selected_by_nan(A, /*is_nan=*/false))), lines));
}

void all(Call& call) { call.give(folded("&", cast(call.matrix(0), kLogical), lines_of(call))); }

}  // namespace

Commands reduction_commands() {
  return {
      {"sum", sum},
      {"prod", product},
      {"any", any},
      {"all", all},
      {"degrees", [](Call& c) { c.give(as_column(entries_along(c.matrix(0), lines_of(c)))); }},
  };
}

}  // namespace gateway
