/* The kernel templates. X(name) is templates/name.c, whose generic build is the function weft_generic_name. */
#ifndef WEFT_KERNELS_FAMILIES_H
#define WEFT_KERNELS_FAMILIES_H

/* clang-format off */
#define WEFT_FAMILIES(X) \
  X(map) X(merge) X(intersect) X(update) X(reduce) X(fold) X(kronecker) X(sort) \
  X(multiply_rows) X(multiply_masked) X(multiply_dot) X(multiply_pull) X(multiply_push) X(multiply_dense) \
  X(multiply_diagonal) X(kronecker_masked) X(multiply_sliced) X(multiply_group) X(multiply_listed) \
  X(multiply_sampled) WEFT_FIELD_FAMILIES(X)
/* Those that are written in the words of solve/field.h. */
#define WEFT_FIELD_FAMILIES(X) \
  X(banded_sweep) X(banded_pivot) X(banded_factor) X(banded_join) X(banded_multiply) X(triangular)
/* clang-format on */

#endif
