// How an iterator points at index arrays, which is all that differs between the structs of versions 9 and 10.
#pragma once

#include "api/boundary.hpp"

namespace weft {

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

}  // namespace weft
