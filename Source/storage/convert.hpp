// The same entries in another layout. Each returns its argument's arrays, in O(1), where they already fit.
#pragma once

#include "storage/matrix.hpp"

namespace weft {

// Form::full needs every entry to be present.
Matrix to_form(Matrix matrix, Form form);
// A bitmap or full matrix becomes sparse; a hypersparse one stays.
Matrix to_sparse_form(Matrix matrix);
// Narrowing needs !needs_wide. Bitmap and full matrices have no width.
Matrix to_width(Matrix matrix, bool wide);
Buffer to_width(const Buffer& indices, int64_t count, bool is_wide, bool wide);
// A hypersparse matrix that stores no empty row.
Matrix drop_empty_rows(Matrix matrix);
// Gives two sparse matrices of one shape the same stored rows, so that a kernel can walk both with one index.
void align_rows(Matrix& a, Matrix& b);
// One value for each slot.
Matrix expand_iso(Matrix matrix);
// Iso, if there are entries and they are all equal, byte for byte.
Matrix detect_iso(Matrix matrix);
bool all_equal(const void* values, int64_t count, size_t size);
// Sorts the indices within each row of a jumbled matrix.
Matrix sort_rows(Matrix matrix);

Matrix transpose(const Matrix& matrix);

}  // namespace weft
