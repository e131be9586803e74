// Iterators. Compiled clients step through the public struct with macros of their own, and call only the GB_ functions,
// so every field means here just what it means to them. A "line" is a stored row, or column.
//
// This file is compiled for each version's struct. It calls the engine only to attach, so a forwarder can hold it.
#include <algorithm>
#include <cstring>

#include "api/iterator_layout.hpp"

using namespace weft;

namespace {

using Cursor = std::conditional_t<(GxB_IMPLEMENTATION_MAJOR < 10), CursorOfVersion9, GB_Iterator_opaque>;

Cursor& cursor(GxB_Iterator iterator) { return *reinterpret_cast<Cursor*>(iterator); }

bool dense(const Cursor& it) { return it.A_sparsity >= GxB_BITMAP; }

int64_t line_start(const Cursor& it, int64_t k) {
  return dense(it) ? saturating_product(k, it.avlen) : offset_at(it, k);
}

// The first k below anvec for which the test fails, given that it holds before and fails after.
template <class Test>
int64_t first_line_failing(const Cursor& it, const Test& test) {
  int64_t low = 0, high = it.anvec;
  while (low < high) {
    const int64_t middle = low + (high - low) / 2;
    if (test(middle)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

void enter_line(Cursor& it, int64_t k) {
  it.k = k;
  it.pstart = line_start(it, k);
  it.pend = line_start(it, k + 1);
}

// Moves p on to the next entry before `end`, and says whether there is one.
bool find_entry_before(Cursor& it, int64_t end) {
  if (it.A_sparsity == GxB_BITMAP) {
    while (it.p < end && !it.Ab[it.p]) it.p++;
  }
  return it.p < end;
}

GrB_Info find_in_line(Cursor& it) { return find_entry_before(it, it.pend) ? GrB_SUCCESS : GrB_NO_VALUE; }

GrB_Info seek_line(Cursor& it, uint64_t k) {
  if (k >= static_cast<uint64_t>(it.anvec)) {
    it.pstart = it.pend = it.p = 0;
    it.k = it.anvec;
    return GxB_EXHAUSTED;
  }
  enter_line(it, static_cast<int64_t>(k));
  it.p = it.pstart;
  return find_in_line(it);
}

// A hypersparse matrix that does not store the line goes on to the next that it does.
GrB_Info seek_numbered_line(Cursor& it, uint64_t number) {
  if (it.A_sparsity != GxB_HYPERSPARSE) return seek_line(it, number);
  return seek_line(it, first_line_failing(it, [&](int64_t k) { return hyper_at(it, k) < number; }));
}

GrB_Info next_in_line(Cursor& it) {
  it.p++;
  return find_in_line(it);
}

uint64_t line_number(const Cursor& it) {
  if (it.k >= it.anvec) return it.avdim;
  return it.A_sparsity == GxB_HYPERSPARSE ? hyper_at(it, it.k) : it.k;
}

uint64_t index_in_line(const Cursor& it) { return dense(it) ? it.p - it.pstart : index_at(it, it.p); }

GrB_Info seek_position(Cursor& it, uint64_t p) {
  it.p = static_cast<int64_t>(std::min<uint64_t>(p, it.pmax));
  return find_entry_before(it, it.pmax) ? GrB_SUCCESS : GxB_EXHAUSTED;
}

// The same, and enters the line that holds the entry.
GrB_Info seek_entry(Cursor& it, uint64_t p) {
  if (seek_position(it, p) == GxB_EXHAUSTED) return GxB_EXHAUSTED;
  if (it.p >= it.pstart && it.p < it.pend) return GrB_SUCCESS;
  if (it.k + 1 < it.anvec) enter_line(it, it.k + 1);  // a walk seldom needs the search
  if (it.p < it.pstart || it.p >= it.pend) {
    enter_line(it, first_line_failing(it, [&](int64_t k) { return line_start(it, k + 1) <= it.p; }));
  }
  return GrB_SUCCESS;
}

const void* current_value(const Cursor& it, size_t size) {
  return static_cast<const char*>(it.Ax) + (it.iso ? 0 : it.p * size);
}

GrB_Info attach(const char* function, GxB_Iterator iterator, const Object* source, int orientation) {
  return GB_Weft_attach(function, iterator, GxB_IMPLEMENTATION_MAJOR, source, orientation);
}

}  // namespace

// ---- Behind the clients' macros ----

GrB_Info GB_Iterator_attach(GxB_Iterator iterator, GrB_Matrix A, int format, GrB_Descriptor) {
  return attach(__func__, iterator, unwrap(A), format);
}
GrB_Info GB_Iterator_rc_seek(GxB_Iterator iterator, GrB_Index j, bool jth_vector) {
  return jth_vector ? seek_line(cursor(iterator), j) : seek_numbered_line(cursor(iterator), j);
}
GrB_Info GB_Iterator_rc_bitmap_next(GxB_Iterator iterator) { return find_in_line(cursor(iterator)); }
GrB_Info GB_Vector_Iterator_bitmap_seek(GxB_Iterator iterator) {
  return seek_position(cursor(iterator), cursor(iterator).p);
}

// ---- By rows, or by columns ----

#define LINE_ITERATOR(Name, Line, Across, orientation)                                                               \
  GrB_Info GxB_##Name##_attach(GxB_Iterator it, GrB_Matrix A, GrB_Descriptor) {                                      \
    return attach(__func__, it, unwrap(A), orientation);                                                             \
  }                                                                                                                  \
  GrB_Index GxB_##Name##_kount(GxB_Iterator it) { return cursor(it).anvec; }                                         \
  GrB_Info GxB_##Name##_kseek(GxB_Iterator it, GrB_Index k) { return seek_line(cursor(it), k); }                     \
  GrB_Info GxB_##Name##_seek##Line(GxB_Iterator it, GrB_Index line) { return seek_numbered_line(cursor(it), line); } \
  GrB_Info GxB_##Name##_next##Line(GxB_Iterator it) { return seek_line(cursor(it), cursor(it).k + 1); }              \
  GrB_Info GxB_##Name##_next##Across(GxB_Iterator it) { return next_in_line(cursor(it)); }                           \
  GrB_Index GxB_##Name##_get##Line##Index(GxB_Iterator it) { return line_number(cursor(it)); }                       \
  GrB_Index GxB_##Name##_get##Across##Index(GxB_Iterator it) { return index_in_line(cursor(it)); }
LINE_ITERATOR(rowIterator, Row, Col, GxB_BY_ROW)
LINE_ITERATOR(colIterator, Col, Row, GxB_BY_COL)

// ---- By entries ----

#define ENTRY_ITERATOR(Kind, seek)                                                                       \
  GrB_Info GxB_##Kind##_Iterator_attach(GxB_Iterator it, GrB_##Kind object, GrB_Descriptor) {            \
    return attach(__func__, it, unwrap(object), GxB_NO_FORMAT);                                          \
  }                                                                                                      \
  GrB_Info GxB_##Kind##_Iterator_seek(GxB_Iterator it, GrB_Index p) { return seek(cursor(it), p); }      \
  GrB_Info GxB_##Kind##_Iterator_next(GxB_Iterator it) { return seek(cursor(it), cursor(it).p + 1ULL); } \
  GrB_Index GxB_##Kind##_Iterator_getp(GxB_Iterator it) { return cursor(it).p; }                         \
  GrB_Index GxB_##Kind##_Iterator_getpmax(GxB_Iterator it) { return cursor(it).pmax; }
ENTRY_ITERATOR(Matrix, seek_entry)
ENTRY_ITERATOR(Vector, seek_position)

void GxB_Matrix_Iterator_getIndex(GxB_Iterator iterator, GrB_Index* row, GrB_Index* col) {
  const Cursor& it = cursor(iterator);
  *(it.by_col ? col : row) = line_number(it);
  *(it.by_col ? row : col) = index_in_line(it);
}

GrB_Index GxB_Vector_Iterator_getIndex(GxB_Iterator iterator) { return index_in_line(cursor(iterator)); }

// ---- The current value ----

#define GET_VALUE(prefix, suffix, T)                                           \
  T GxB_Iterator_get_##suffix(GxB_Iterator iterator) {                         \
    return *static_cast<const T*>(current_value(cursor(iterator), sizeof(T))); \
  }
WEFT_TYPES(GET_VALUE)

void GxB_Iterator_get_UDT(GxB_Iterator iterator, void* value) {
  const Cursor& it = cursor(iterator);
  std::memcpy(value, current_value(it, it.type_size), it.type_size);
}
