// The product of two full factors in the places that a mask lists. Each place gets an entry, so the result shares the
// mask's pattern.
#include "compute/multiply/methods.hpp"

namespace weft {

bool can_sample(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b_transposed) {
  const Monoid& add = *algebra.semiring.add;
  // A sum that can stop early is better made in order.
  const bool may_stop = algebra.iso || add.terminal || add.op->opcode == Opcode::any;
  return a.form == Form::full && b_transposed.form == Form::full && a.columns >= SAMPLE_LANES && !may_stop;
}

Matrix multiply_sampled(const ProductAlgebra& algebra, const Matrix& a, const Matrix& b_transposed,
                        const Matrix& places) {
  Matrix c = places;
  c.type = algebra.type();
  c.iso = false;
  c.values = Buffer(c.entries, c.type->size);
  const int64_t work = saturating_product(c.entries, a.columns);
  const weft_mask mask = structural_view(places);
  const Launch launch(algebra.spec(Family::multiply_sampled, "sampled", a, b_transposed, c, mask, work));
  const auto sample = [&](int64_t first, int64_t last) {
    weft_task task{.first = first, .last = last};
    launch.run(task);
  };
  parallel_ranges(c.entries, sample, a.columns);
  return c;
}

}  // namespace weft
