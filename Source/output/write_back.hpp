// C<M> = accum(C, T): how every operation's result T reaches its output. For each place, one rule holds:
//
//   outside the scope                C keeps what it has
//   where the mask is false          the same, or with `replace` the entry is deleted
//   outside the region               C keeps what it has
//   where T has an entry             accum(C, T) if there is an accumulator and C has an entry, else T
//   where T has none                 C keeps what it has if there is an accumulator, else the entry is deleted
//
// It is carried out in two steps, erase and insert, each by the driver that suits the sizes and C's form.
#pragma once

#include "compute/mask.hpp"
#include "output/region.hpp"
#include "storage/object.hpp"

namespace weft {

// Matrices and regions here are in C's stored orientation.
struct Output {
  Object& c;
  Mask mask;
  const Operator* accum = nullptr;
  bool replace = false;
  bool also_input = false;         // then a call that fails must not have changed C
  const Region* region = nullptr;  // null: all of C. T has no entry outside it.
  const Region* scope = nullptr;   // null: all of C. It includes the region.

  bool transposed() const { return c.by_column(); }
};

struct Known {
  bool masked = false;  // T has no entry where the mask is false
  bool covers = false;  // T has an entry everywhere in the region that the mask is true
};

void write_back(const Output& output, Matrix t, Known known = {});

// Whether C is full, with an unshared array of values of this type.
bool can_overwrite(const Object& c, const Type* type);

// That array, if it is certain to be replaced by a T of this type that is computed cell by
// cell in the given orientation. Ask before taking hold of the inputs, among which C may be.
Buffer spare_values(const Output& output, const Type* type, bool by_column);

// C's own matrix, if writing back a T of the operator's type would just add it to C in place with that operator.
Matrix* direct_sink(const Output& output, const Operator* add);

}  // namespace weft
