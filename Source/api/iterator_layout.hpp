// How an iterator points at index arrays, which is all that differs between the structs of versions 9 and 10.
// iterator.cpp, the only file to include this, is compiled for each.
#pragma once

#include "api/boundary.hpp"

namespace weft {

#if GxB_IMPLEMENTATION_MAJOR < 10

struct Cursor {
  int64_t pstart, pend, p, k;
  size_t header_size;
  int64_t pmax, avlen, avdim, anvec;
  const int64_t *Ap, *Ah;
  const int8_t* Ab;
  const int64_t* Ai;
  const void* Ax;
  size_t type_size;
  int A_sparsity;
  bool iso, by_col;
};
static_assert(sizeof(Cursor) == 128 && offsetof(Cursor, Ai) == 96 && offsetof(Cursor, by_col) == 125);

inline int64_t offset_at(const Cursor& it, int64_t k) { return it.Ap[k]; }
inline uint64_t hyper_at(const Cursor& it, int64_t k) { return it.Ah[k]; }
inline uint64_t index_at(const Cursor& it, int64_t p) { return it.Ai[p]; }

inline void point_at_indices(Cursor& it, const Object& object) {
  const Matrix& pattern = object.wide_pattern();
  it.Ap = pattern.offsets.as<int64_t>();
  it.Ah = pattern.hyper.as<int64_t>();
  it.Ai = pattern.indices.as<int64_t>();
}

#else

using Cursor = GB_Iterator_opaque;
static_assert(offsetof(Cursor, Ap32) == 72 && offsetof(Cursor, Ab) == 120 && offsetof(Cursor, by_col) == 149);

inline int64_t offset_at(const Cursor& it, int64_t k) { return it.Ap32 ? it.Ap32[k] : it.Ap64[k]; }
inline uint64_t hyper_at(const Cursor& it, int64_t k) { return it.Ah32 ? it.Ah32[k] : it.Ah64[k]; }
inline uint64_t index_at(const Cursor& it, int64_t p) { return it.Ai32 ? it.Ai32[p] : it.Ai64[p]; }

inline void point_at_indices(Cursor& it, const Object& object) {
  const Matrix& matrix = object.settled();
  const auto point = [&](const Buffer& array, const uint32_t*& narrow, const uint64_t*& wide) {
    narrow = matrix.wide ? nullptr : array.as<uint32_t>();
    wide = matrix.wide ? array.as<uint64_t>() : nullptr;
  };
  point(matrix.offsets, it.Ap32, it.Ap64);
  point(matrix.hyper, it.Ah32, it.Ah64);
  point(matrix.indices, it.Ai32, it.Ai64);
}

#endif

}  // namespace weft
