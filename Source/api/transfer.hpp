// Moving arrays between the user and an object, for every form. Both directions do all that can fail first and change
// hands last, so a failed call has taken and lost nothing.
#pragma once

#include "api/boundary.hpp"
#include "storage/arrays.hpp"

namespace weft {

// The arguments of pack (Size and Flag are values) or of unpack (they point to results).
template <class Size, class Flag>
struct UserArrays {
  struct Slot {
    void** data = nullptr;
    Size bytes = {};
  };

  Form form;
  bool by_column;
  bool vector = false;  // a sparse vector has no offsets: `count` stands for them
  Slot offsets, hyper, bitmap, indices, values;
  Flag iso = {}, jumbled = {};
  Size count = {};  // the length of the hyperlist, or the entries of a bitmap or sparse vector

  Slot slot(Array array) const { return PerArray<Slot>{offsets, hyper, bitmap, indices, values}[array]; }
  bool takes(Array array) const { return has_array(form, array) && !(vector && array == kOffsets); }
  bool counted() const { return form == Form::hypersparse || form == Form::bitmap || (vector && takes(kIndices)); }
};
using GivenArrays = UserArrays<uint64_t, bool>;
using WantedArrays = UserArrays<uint64_t*, bool*>;

// Replaces the object's entries by the arrays, and sets the user's pointers to NULL.
void pack(Object& object, const GivenArrays& given, const Options& options);
// Hands the object's entries over as arrays, and leaves it with none.
void unpack(Object& object, const WantedArrays& wanted);

// The steps of unpack. `view` was derived from `stored` and may share its arrays. After claim_array, the one of them
// that holds the array is its sole owner, and claimed_array is that buffer.
void claim_array(Matrix& view, Matrix& stored, Array array, int arena);
inline Buffer& claimed_array(Matrix& view, Matrix& stored, Array array) {
  return buffer_of(buffer_of(view, array) || used_items(view, array) == 0 ? view : stored, array);
}

// Throws GrB_INVALID_OBJECT unless the matrix, in that orientation, is a vector.
void require_vector(const Matrix& matrix, bool by_column);

}  // namespace weft
