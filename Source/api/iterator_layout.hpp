// How an iterator points at index arrays, which is all that differs between the structs of versions 9 and 10.
#pragma once

#include "api/boundary.hpp"

namespace weft {

struct CursorOfVersion9 {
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
static_assert(sizeof(CursorOfVersion9) == 128 && offsetof(CursorOfVersion9, Ai) == 96 &&
              offsetof(CursorOfVersion9, by_col) == 125);

inline int64_t offset_at(const CursorOfVersion9& it, int64_t k) { return it.Ap[k]; }
inline uint64_t hyper_at(const CursorOfVersion9& it, int64_t k) { return it.Ah[k]; }
inline uint64_t index_at(const CursorOfVersion9& it, int64_t p) { return it.Ai[p]; }

static_assert(offsetof(GB_Iterator_opaque, Ap32) == 72 && offsetof(GB_Iterator_opaque, Ab) == 120 &&
              offsetof(GB_Iterator_opaque, by_col) == 149);

inline int64_t offset_at(const GB_Iterator_opaque& it, int64_t k) { return it.Ap32 ? it.Ap32[k] : it.Ap64[k]; }
inline uint64_t hyper_at(const GB_Iterator_opaque& it, int64_t k) { return it.Ah32 ? it.Ah32[k] : it.Ah64[k]; }
inline uint64_t index_at(const GB_Iterator_opaque& it, int64_t p) { return it.Ai32 ? it.Ai32[p] : it.Ai64[p]; }

}  // namespace weft

// Attaches the struct of a major version. Forwarders call it too (see identity.hpp), but no header declares it.
extern "C" [[gnu::visibility("default")]] GrB_Info GB_Weft_attach(const char* function, GxB_Iterator iterator,
                                                                  int version, const weft::Object* source,
                                                                  int orientation);
