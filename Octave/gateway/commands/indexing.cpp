// subsref and subsasgn.
#include "../call.hpp"
#include "../subscripts.hpp"

namespace gateway {
namespace {

// (A, steps)
void read(Call& call) {
  const Value& steps = call.at(1);
  Matrix C = read_at(call.matrix(0), subscripts_in(steps, 0));
  for (size_t k = 1; k < steps.shape.cells(); k++) C = read_at(C, subscripts_in(steps, k));
  call.give(std::move(C));
}

// (C, steps, X): gives the new C, which for a GhB is C itself.
void write(Call& call) {
  const Value& steps = call.at(1);
  const Subscripts subscripts = subscripts_in(steps, 0);
  if (steps.shape.cells() > 1) fail("an assignment is C(I) = X or C(I, J) = X");
  Object& C = call.object(0);
  Assignment assignment = plan_assignment(C.matrix(), subscripts, call.at(2));
  if (call.at(0).is_handle) {
    C.change(assignment.write, assignment.stores_no_zero);
    return call.give(call.at(0));
  }
  if (assignment.is_small) return call.give(C.after(std::move(assignment.write), assignment.stores_no_zero));
  Matrix result = C.matrix();
  assignment.write(result);
  call.give(std::move(result));
}

}  // namespace

Commands indexing_commands() { return {{"subsref", read}, {"subsasgn", write}}; }

}  // namespace gateway
