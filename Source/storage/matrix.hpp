// A computed matrix, always stored by row. A by-column matrix is held as its transpose and a vector as one row, so
// the engine has one code path. Copying is O(1): the arrays are shared.
#pragma once

#include <cstdint>

#include "algebra/algebra.hpp"
#include "base/buffer.hpp"
#include "base/threads.hpp"
#include "kernels/frame.h"

namespace weft {

constexpr int64_t kMaxDimension = int64_t{1} << 60;

enum class Form : uint8_t {
  hypersparse = WEFT_HYPERSPARSE,
  sparse = WEFT_SPARSE,
  bitmap = WEFT_BITMAP,
  full = WEFT_FULL
};

struct Matrix {
  const Type* type = nullptr;
  int64_t rows = 0, columns = 0;
  int64_t stored_rows = 0;  // the length of `hyper` if hypersparse, else `rows`
  int64_t entries = 0;      // saturates at INT64_MAX
  Form form = Form::hypersparse;
  bool wide = false;  // offsets, hyper and indices are int64_t, not uint32_t; always false for bitmap and full
  bool iso = false;   // every entry has the one value in `values`

  Buffer offsets;  // sparse forms: stored row k is [offsets[k], offsets[k + 1]), from 0 up to `entries`
  Buffer hyper;    // hypersparse: the number of each stored row, ascending; a stored row may be empty
  Buffer indices;  // sparse forms: each entry's column, ascending within a row
  Buffer bitmap;   // bitmap: 0 or 1 for each cell
  Buffer values;   // one for each slot, or just one if iso. Any array may be null if it would be empty.

  bool dense() const { return form >= Form::bitmap; }
  int64_t cells() const { return saturating_product(rows, columns); }
  int64_t slots() const { return dense() ? cells() : entries; }
  bool borrows() const { return offsets.lent() || hyper.lent() || indices.lent() || bitmap.lent() || values.lent(); }
  size_t index_size() const { return wide ? sizeof(int64_t) : sizeof(uint32_t); }
  char* value(int64_t slot) const { return values.as<char>() + (iso ? 0 : slot * static_cast<int64_t>(type->size)); }

  weft_matrix view() const {
    return {.offsets = offsets.data(),
            .hyper = hyper.data(),
            .indices = indices.data(),
            .bitmap = bitmap.as<int8_t>(),
            .values = values.as<char>(),
            .rows = rows,
            .columns = columns,
            .stored_rows = stored_rows,
            .entries = entries,
            .size = type->size,
            .form = static_cast<int>(form),
            .wide = wide,
            .iso = iso};
  }
};

inline bool needs_wide(int64_t rows, int64_t columns, int64_t entries) {
  constexpr int64_t kNarrowDimension = int64_t{1} << 31;
  return rows > kNarrowDimension || columns > kNarrowDimension || entries > int64_t{UINT32_MAX};
}

// No entries and no allocation: sparse if it has at most one row, else hypersparse.
Matrix empty_matrix(const Type* type, int64_t rows, int64_t columns);
// Every cell holds *value, in O(1) memory.
Matrix constant_matrix(const Type* type, int64_t rows, int64_t columns, const void* value);
// A bitmap (with no entries yet) or a full matrix, whose values are uninitialised.
Matrix dense_matrix(const Type* type, int64_t rows, int64_t columns, Form form, bool iso);
// Gives every entry the one value *value.
void make_iso(Matrix& matrix, const Type* type, const void* value);
// Whether two matrices have their entries in the same slots, as their shapes and shared arrays show.
bool same_pattern(const Matrix& a, const Matrix& b);
// The same, or for sparse matrices as a comparison of their indices shows.
bool equal_patterns(const Matrix& a, const Matrix& b);
// Where a matrix has entries, in O(1), as an iso matrix whose value means nothing. Moving it moves no values.
Matrix pattern_of(Matrix matrix);
// The same for a matrix that has every entry.
Matrix full_pattern(int64_t rows, int64_t columns);
// The slots as one row, which is full unless the matrix is a bitmap: all that matters where positions do not.
Matrix flattened(const Matrix& matrix);
// One matrix's entries with the values that another has for the same slots.
Matrix with_values(Matrix pattern, Matrix values);
// The indices 0, step, 2 * step, ...
Buffer multiples(int64_t count, int64_t step, bool wide);
// The slot of an entry, or -1.
int64_t find_entry(const Matrix& matrix, int64_t row, int64_t column);
int64_t count_nonempty_rows(const Matrix& matrix);
// At least the slots of the longest row, and less than twice that.
int64_t row_bound(const Matrix& matrix);

// Throws GrB_INVALID_OBJECT, naming the first broken invariant. Safe on untrusted arrays: sizes are checked first.
// With `jumbled`, a row's indices may be in any order (but still may not repeat). Indices that repeat or are out
// of order throw GrB_INDEX_OUT_OF_BOUNDS instead.
void check_invariants(const Matrix& matrix, bool jumbled = false);

// Calls f with a zero of the index type that `wide` names.
template <class F>
decltype(auto) with_index_type(bool wide, const F& f) {
  return wide ? f(int64_t{}) : f(uint32_t{});
}

}  // namespace weft
