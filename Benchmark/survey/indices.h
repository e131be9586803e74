/* The index lists of extract and assign. */
#ifndef WEFT_SURVEY_INDICES_H
#define WEFT_SURVEY_INDICES_H

#include "patterns.h"

/* Later kinds suit fewer calls: a huge dimension allows those up to kRange, and assign those up to kPermutation. */
typedef enum { kAll, kShortList, kRange, kStride, kBackwards, kPermutation, kRepeats } IndexKind;

typedef struct {
  GrB_Index* list;  /* owned; null for every index */
  GrB_Index length; /* as the API takes it: of the list, or a code such as GxB_RANGE */
  GrB_Index count;  /* of the indices meant */
} Indices;

static inline const GrB_Index* list_of(Indices indices) { return indices.list ? indices.list : GrB_ALL; }

IndexKind draw_index_kind(IndexKind last);
Indices draw_indices(const char* name, IndexKind kind, GrB_Index dimension);

#endif
