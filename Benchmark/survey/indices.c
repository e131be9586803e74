#include "indices.h"

enum { kStep = 3 };

IndexKind draw_index_kind(IndexKind last) { return (IndexKind)draw(last + 1); }

static Indices new_list(GrB_Index count) {
  return (Indices){.list = allocate(count, sizeof(GrB_Index)), .length = count, .count = count};
}

static Indices sequence(GrB_Index code, GrB_Index begin, GrB_Index end, GrB_Index step) {
  Indices indices = new_list(GxB_INC + 1);
  indices.list[GxB_BEGIN] = begin;
  indices.list[GxB_END] = end;
  indices.list[GxB_INC] = step;
  indices.length = code;
  indices.count = (begin < end ? end - begin : begin - end) / step + 1;
  return indices;
}

/* Distinct, and out of order. */
static Indices short_list(GrB_Index dimension) {
  const Indices indices = new_list(kNarrow);
  const GrB_Index start = draw_position(vector_shape(dimension)).row;
  for (GrB_Index k = 0; k < kNarrow; k++) indices.list[k] = (start + k * (dimension / kNarrow)) % dimension;
  return indices;
}

static Indices permutation(GrB_Index dimension) {
  const Indices indices = new_list(dimension);
  for (GrB_Index k = 0; k < dimension; k++) {
    const GrB_Index other = draw(k + 1);
    indices.list[k] = indices.list[other];
    indices.list[other] = k;
  }
  return indices;
}

static Indices with_repeats(GrB_Index dimension) {
  const Indices indices = new_list(dimension);
  for (GrB_Index k = 0; k < dimension; k++) indices.list[k] = draw(dimension);
  return indices;
}

Indices draw_indices(const char* name, IndexKind kind, GrB_Index dimension) {
  static const char* const kNames[] = {"all", "short-list", "range", "stride", "backwards", "permutation", "repeats"};
  describe(" %s=%s", name, kNames[kind]);
  switch (kind) {
    case kShortList: return short_list(dimension);
    case kRange: return sequence(GxB_RANGE, dimension / 4, dimension - dimension / 4 - 1, 1);
    case kStride: return sequence(GxB_STRIDE, 0, dimension - 1, kStep);
    case kBackwards: return sequence(GxB_BACKWARDS, dimension - 1, 0, 1);
    case kPermutation: return permutation(dimension);
    case kRepeats: return with_repeats(dimension);
    default: return (Indices){.length = dimension, .count = dimension};
  }
}
