// Banded and triangular systems.
#include "extension.hpp"

namespace {

// By system, row and side; or for a band by system, diagonal and column.
using Stack = nb::ndarray<nb::ro, nb::ndim<3>, nb::device::cpu>;
using Solutions = nb::ndarray<nb::ndim<3>, nb::device::cpu>;
using Statuses = nb::ndarray<int64_t, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class Array>
Weft_Strides strides_of(const Array& values) {
  return {.row = values.stride(1), .side = values.stride(2), .system = values.stride(0)};
}

// In SciPy's layout the highest diagonal is first, and an entry lies in its own column.
void solve_banded(const Type& type, int64_t lower, const Stack& band, const Stack& b, const Solutions& x,
                  const Statuses& status) {
  weft::detail::start();
  const int64_t upper = static_cast<int64_t>(band.shape(1)) - 1 - lower, size = static_cast<int64_t>(b.shape(1));
  std::vector<const void*> diagonals;
  for (int64_t offset = -lower; offset <= upper; offset++) {
    const int64_t first = (upper - offset) * band.stride(1) + std::clamp<int64_t>(offset, 0, size) * band.stride(2);
    diagonals.push_back(static_cast<const char*>(band.data()) + first * static_cast<int64_t>(band.itemsize()));
  }
  const Weft_Batch batch = {.type = type.get(), .size = b.shape(1), .sides = b.shape(2), .systems = b.shape(0)};
  const Weft_Band a = {.lower = static_cast<Index>(lower),
                       .upper = static_cast<Index>(upper),
                       .diagonals = diagonals.data(),
                       .entry_stride = band.stride(2),
                       .system_stride = band.stride(0)};
  check(Weft_banded_solve(&batch, x.data(), strides_of(x), &a, b.data(), strides_of(b), status.data()));
}

Matrix solve_triangular(const Type& type, const Matrix& a, const Matrix& b, bool lower, bool unit_diagonal) {
  const Weft_Triangle triangles[2][2] = {{Weft_UPPER, Weft_LOWER}, {Weft_UNIT_UPPER, Weft_UNIT_LOWER}};
  const Matrix x = new_matrix(type.get(), b.rows(), b.columns(), /*by_column=*/true);
  check(Weft_Matrix_solve_triangular(x.get(), nullptr, nullptr, nullptr, triangles[unit_diagonal][lower], a.get(),
                                     b.get(), weft::detail::Call{}.descriptor(a.transposed, b.transposed)));
  return finished(x);
}

}  // namespace

void bind_solve(nb::module_& module) {
  module.def("solve_banded", solve_banded, WithoutGil());
  module.def("solve_triangular", solve_triangular, WithoutGil());
}
