// The rules that choose a matrix's form. Clients can see the form, so these match SuiteSparse:GraphBLAS's.
#pragma once

#include <optional>

#include "base/settings.hpp"
#include "storage/matrix.hpp"

namespace weft {

constexpr int kAnyForm = 15;

struct FormControls {
  float hyper_switch = kDefaultHyperSwitch;
  float bitmap_switch = 0;
  int forms = kAnyForm;  // GxB_SPARSITY_CONTROL: a sum of the allowed forms
  WidthHints widths;
};

// What a new matrix of this shape starts with.
FormControls default_controls(int64_t rows, int64_t columns);
bool hints_wide(WidthHints own);
// The form that conform would give a matrix, if that is bitmap or full. It reads no array.
std::optional<Form> dense_form(const Matrix& matrix, const FormControls& controls);
// Whether conform would make a sparse matrix with so many rows hypersparse.
bool becomes_hypersparse(int64_t rows, int64_t nonempty_rows, const FormControls& controls);
// Whether conform is sure to leave a matrix as it is. It reads no array.
bool is_conformed(const Matrix& matrix, const FormControls& controls);
Matrix conform(Matrix matrix, const FormControls& controls);

}  // namespace weft
