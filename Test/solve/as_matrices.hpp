// Solves Systems, which have one side each, by Weft_Matrix_solve_batch.
#pragma once

#include "solve/systems.hpp"
#include "support/check.hpp"
#include "support/handle.hpp"

namespace test {

struct BatchInMatrices {
  BatchInMatrices(const Systems& given, bool systems_are_rows, int orientation)
      : systems(given), by_row(systems_are_rows), diagonals(given.shape.terms()), status(given.shape.systems, -1) {
    fill(b, orientation, [&](int64_t s, int64_t i) { return systems.b[systems.shape.at(s, 0, i)]; });
    for (int64_t k = 0; k < systems.shape.terms(); k++) {
      fill(diagonals[k], orientation,
           [&](int64_t s, int64_t i) { return systems.is_inside(k, i) ? systems.entry(s, k, i) : NAN; });
    }
    OK(GrB_Matrix_dup(x.out(), b));
  }

  void solve() {
    const std::vector<GrB_Matrix> handles(diagonals.begin(), diagonals.end());
    const Weft_Diagonals band = {GrB_Index(systems.shape.lower), GrB_Index(systems.shape.upper), handles.data(),
                                 by_row};
    OK(Weft_Matrix_solve_batch(x, nullptr, nullptr, nullptr, &band, b, status.data(), nullptr));
  }

  std::string fault() const {
    std::vector<Complex> values(systems.b.size());
    for (int64_t s = 0; s < systems.shape.systems; s++) {
      for (int64_t i = 0; i < systems.shape.size; i++) {
        const GrB_Info found =
            GxB_Matrix_extractElement_FC64(&values[systems.shape.at(s, 0, i)], x, by_row ? s : i, by_row ? i : s);
        if ((found == GrB_SUCCESS) != (status[s] == 0)) return "only a singular system has no entries";
      }
    }
    return systems.fault_in(values, status);
  }

  template <class ValueAt>
  void fill(Matrix& matrix, int orientation, const ValueAt& value_at) const {
    const Shape& shape = systems.shape;
    OK(GrB_Matrix_new(matrix.out(), *systems.number.type, by_row ? shape.systems : shape.size,
                      by_row ? shape.size : shape.systems));
    OK(GrB_Matrix_set_INT32(matrix, orientation, GrB_STORAGE_ORIENTATION_HINT));
    for (int64_t s = 0; s < shape.systems; s++) {
      for (int64_t i = 0; i < shape.size; i++)
        OK(GxB_Matrix_setElement_FC64(matrix, value_at(s, i), by_row ? s : i, by_row ? i : s));
    }
    OK(GrB_Matrix_wait(matrix, GrB_MATERIALIZE));
  }

  const Systems& systems;
  bool by_row;
  std::vector<Matrix> diagonals;
  Matrix b, x;
  std::vector<int64_t> status;
};

}  // namespace test
