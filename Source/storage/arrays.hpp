// A matrix's five arrays as a table, for code that moves them in and out whatever the form.
#pragma once

#include <array>

#include "storage/matrix.hpp"

namespace weft {

// In the order of blobs and containers.
enum Array { kOffsets, kHyper, kBitmap, kIndices, kValues };
constexpr std::array<Array, 5> kArrays = {kOffsets, kHyper, kBitmap, kIndices, kValues};
constexpr std::array<Array, 3> kIndexArrays = {kOffsets, kHyper, kIndices};

template <class T>
using PerArray = std::array<T, kArrays.size()>;

constexpr PerArray<const char*> kArrayNames = {"offsets", "hyperlist", "bitmap", "indices", "values"};
constexpr PerArray<Buffer Matrix::*> kArrayMembers = {&Matrix::offsets, &Matrix::hyper, &Matrix::bitmap,
                                                      &Matrix::indices, &Matrix::values};

inline Buffer& buffer_of(Matrix& matrix, Array array) { return matrix.*kArrayMembers[array]; }
inline const Buffer& buffer_of(const Matrix& matrix, Array array) { return matrix.*kArrayMembers[array]; }

inline bool is_form(int code) {
  return code == WEFT_HYPERSPARSE || code == WEFT_SPARSE || code == WEFT_BITMAP || code == WEFT_FULL;
}
bool has_array(Form form, Array array);
// How much of an array the matrix's other fields call for. Both saturate at INT64_MAX.
int64_t used_items(const Matrix& matrix, Array array);
int64_t used_bytes(const Matrix& matrix, Array array);

// A matrix with no arrays yet, whose dimensions are the user's. Throws GrB_INVALID_VALUE for one over 2^60.
Matrix outline(const Type* type, uint64_t rows, uint64_t columns, Form form, bool by_column);
// Sets `stored_rows`. Throws GrB_INVALID_VALUE if there are more than the matrix has rows.
void set_stored_rows(Matrix& matrix, uint64_t count);
// Sets `entries`. Throws GrB_INVALID_VALUE if there are more than the matrix has cells.
void set_entries(Matrix& matrix, uint64_t count);
// Throws GrB_INVALID_VALUE if the array's buffer is shorter than used_bytes.
void require_room(const Matrix& matrix, Array array);

int64_t offset_at(const Matrix& matrix, int64_t k);
// For index arrays that came each with its own width: gives them one, copying only those that must widen.
void unify_width(Matrix& matrix, const PerArray<bool>& wide);
// The engine holds a single row, which may be a vector, as sparse and never as hypersparse.
Matrix without_lone_hyperlist(Matrix matrix);

}  // namespace weft
