/* Where an operand's entries lie. A pattern is a formula for its k-th position, so nothing is stored. */
#ifndef WEFT_SURVEY_PATTERNS_H
#define WEFT_SURVEY_PATTERNS_H

#include "draw.h"

enum {
  kTiny = 30,
  kSmall = 1000,
  kMedium = 30000,
  kLarge = 250000,
  kNarrow = 4,                   /* the short side of a flat or tall matrix */
  kMostCells = kNarrow * kLarge, /* of anything that may become dense */
};
static const GrB_Index kHuge = (GrB_Index)1 << 40;

typedef struct {
  GrB_Index rows, columns;
  bool is_vector;
} Shape;

typedef struct {
  GrB_Index row, column;
} Position;

typedef enum { kEmpty, kFew, kThin, kQuarter, kMost, kFull, kDiagonal, kMesh, kUniform, kPowerLaw } Fill;

/* Sets of fills, a bit for each. */
typedef enum {
  kDenseFills = 1 << kQuarter | 1 << kMost | 1 << kFull,
  kEvenSparseFills = 1 << kFew | 1 << kThin | 1 << kDiagonal | 1 << kMesh | 1 << kUniform,
  kSparseFills = kEvenSparseFills | 1 << kPowerLaw,
  kAnyFill = kSparseFills | kDenseFills,
} FillSet;

typedef struct {
  Shape shape;
  Fill fill;
  uint64_t seed;
} Pattern;

static inline Shape vector_shape(GrB_Index length) { return (Shape){.rows = length, .columns = 1, .is_vector = true}; }
static inline Shape matrix_shape(GrB_Index rows, GrB_Index columns) {
  return (Shape){.rows = rows, .columns = columns};
}
static inline bool same_shape(Shape a, Shape b) {
  return a.rows == b.rows && a.columns == b.columns && a.is_vector == b.is_vector;
}
static inline bool may_be_dense(Shape shape) { return shape.rows <= kMostCells / shape.columns; }
static inline bool is_in(FillSet set, Fill fill) { return (set >> fill & 1) != 0; }

const char* fill_name(Fill fill);
/* With a fill that is in the set and suits the shape. */
Pattern draw_pattern(Shape shape, FillSet allowed);
/* Random fills repeat some positions. */
GrB_Index position_count(const Pattern* pattern);
Position position_at(const Pattern* pattern, GrB_Index k);
/* Any position among the rows and columns that the shape's patterns use. */
Position draw_position(Shape shape);

#endif
