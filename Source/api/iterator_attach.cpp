// Making iterators, and pointing one at an object. The struct may be the client's uninitialised stack memory: attach
// reads none of it, and hangs nothing on it.
#include "api/iterator_layout.hpp"
#include "base/allocator.hpp"

using namespace weft;

namespace {

void point_at_indices(CursorOfVersion9& it, const Object& object) {
  const Matrix& pattern = object.wide_pattern();
  it.Ap = pattern.offsets.as<int64_t>();
  it.Ah = pattern.hyper.as<int64_t>();
  it.Ai = pattern.indices.as<int64_t>();
}

void point_at_indices(GB_Iterator_opaque& it, const Object& object) {
  const Matrix& matrix = object.settled();
  const auto point = [&](const Buffer& array, const uint32_t*& narrow, const uint64_t*& wide) {
    narrow = matrix.wide ? nullptr : array.as<uint32_t>();
    wide = matrix.wide ? array.as<uint64_t>() : nullptr;
  };
  point(matrix.offsets, it.Ap32, it.Ap64);
  point(matrix.hyper, it.Ah32, it.Ah64);
  point(matrix.indices, it.Ai32, it.Ai64);
}

template <class Cursor>
GrB_Info attach(const char* function, GxB_Iterator iterator, const Object* source, int orientation) {
  return guard(function, [&] {
    Cursor& it = required(reinterpret_cast<Cursor*>(iterator), "iterator");
    const Object& object = live(source, "the object");
    if (orientation == (object.by_column() ? GxB_BY_ROW : GxB_BY_COL)) {
      fail(GrB_NOT_IMPLEMENTED, "the matrix is stored by {}, and can be iterated only that way",
           object.by_column() ? "column" : "row");
    }
    const Matrix& matrix = object.settled();
    point_at_indices(it, object);
    it.pstart = it.pend = it.p = it.k = 0;
    it.pmax = matrix.entries == 0 ? 0 : matrix.slots();
    it.avlen = matrix.columns;
    it.avdim = matrix.rows;
    it.anvec = matrix.stored_rows;
    it.Ab = matrix.bitmap.as<int8_t>();
    it.Ax = matrix.values.data();
    it.type_size = matrix.type->size;
    it.A_sparsity = static_cast<int>(matrix.form);
    it.iso = matrix.iso;
    it.by_col = object.by_column();
  });
}

// Only new and free use the bytes past the client's view of the struct.
struct OwnedIterator {
  GB_Iterator_opaque fields;
  int arena;
};

void new_iterator(GxB_Iterator* result, int arena) {
  auto* owned = create<OwnedIterator>(arena, OwnedIterator{{.header_size = sizeof(OwnedIterator)}, arena});
  *result = &owned->fields;
}

}  // namespace

GrB_Info GxB_Iterator_new(GxB_Iterator* iterator) {
  return guard(__func__, [&] {
    required(iterator, "iterator") = nullptr;
    new_iterator(iterator, default_arenas().header);
  });
}

GrB_Info GxB_Iterator_new_arena(GxB_Iterator* iterator, int header_arena) {
  return guard(__func__, [&] {
    required(iterator, "iterator") = nullptr;
    new_iterator(iterator, checked_arenas(header_arena, 0).header);
  });
}

GrB_Info GxB_Iterator_free(GxB_Iterator* iterator) {
  if (!iterator || !*iterator) return GrB_SUCCESS;
  auto* owned = reinterpret_cast<OwnedIterator*>(std::exchange(*iterator, nullptr));
  destroy(owned->arena, owned);
  return GrB_SUCCESS;
}

GrB_Info GB_Weft_attach(const char* function, GxB_Iterator iterator, int version, const Object* source,
                        int orientation) {
  return (version < 10 ? attach<CursorOfVersion9> : attach<GB_Iterator_opaque>)(function, iterator, source,
                                                                                orientation);
}
