// What the calls of the form C<M> = accum(C, ...) have in common.
#pragma once

#include "exchange.hpp"

namespace weft::mpi {

// The left-hand side, not yet checked.
struct Target {
  Object *c, *mask;
  GrB_BinaryOp accum;
  GrB_Descriptor descriptor;
};

// One rank's left-hand side, as the C API takes it.
using LocalCall = detail::Call;
using LocalOperation = std::function<GrB_Info(const LocalCall& to, std::span<const Block> inputs)>;

// A block to write to, and how.
struct Output {
  Block block;
  Axes axes;
  Block mask = nullptr;
  LocalCall how = {};  // but for its two handles
};

// Returns the block that has the result. With `axes`, which are the inputs', the operation is given global indices.
Block run_locally(const Output& output, const LocalOperation& operation, std::span<const Block> inputs,
                  std::span<const Axes> axes);

class Operation {
 public:
  Operation(Call& within, const Target& target);

  // An input as the descriptor means it. A transposed one is moved between the ranks.
  Part input(Object* handle, const char* name, bool transposed);
  void require_shape(const Shape& result) const;
  // For adding to a T that is computed apart from C, under C's mask.
  Output adding_to(Block t, GrB_BinaryOp add) const;

  // Calls run_locally for C, and commits it.
  void write(const LocalOperation& operation, std::span<const Block> inputs, std::span<const Axes> axes = {});
  // The same for a T that has been computed.
  void write(const Block& t);

  Call& call;
  Object& c;
  const bool transposes_first, transposes_second;

 private:
  Block mask_;
  LocalCall to_;
};

template <class Body>
GrB_Info operation(const char* function, const Target& target, std::initializer_list<const Object*> inputs,
                   const Body& body) noexcept {
  Grid* grid = target.c || target.mask ? grid_of({target.c, target.mask}) : grid_of(inputs);
  return run({function, grid}, [&](Call& call) {
    Operation own(call, target);
    body(own);
  });
}

Part transpose(Call& call, const Part& a);
void require_matrix(const Part& a, const char* name);

// How a monoid adds.
struct Sums {
  GrB_BinaryOp add;
  GrB_Type type;
};
Sums sums_of(GrB_Monoid monoid);
Sums sums_of(GrB_Semiring semiring);

// Whether an operator must be given global indices. It fails for a null one.
template <class Handle>
bool needs_global_indices(Call& call, GrB_Info (*get)(Handle, int32_t*, int), Handle op, const char* name = "op") {
  int32_t is_positional = 0;
  check(get(&required(op, name), &is_positional, Weft_POSITIONAL));
  call.note(is_positional);
  return is_positional && !call.is_alone();
}

}  // namespace weft::mpi
