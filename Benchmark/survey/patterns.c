/* A huge dimension uses only kHugeSpan evenly spaced indices, the same in every operand, so that hypersparse operands
 * still meet. A fill is laid out on the indices in use, "the grid", and then spread over the shape. */
#include "patterns.h"

enum {
  kHugeSpan = 10000,
  kFewEntries = 8,
  kThinSpacing = 100,
  kMeshDegree = 5,
  kScramble = 1000003, /* a prime above every span, so multiplying by it permutes the indices */
};

const char* fill_name(Fill fill) {
  static const char* const kNames[] = {"empty", "few",      "thin", "quarter", "most",
                                       "full",  "diagonal", "mesh", "uniform", "power-law"};
  return kNames[fill];
}

static GrB_Index span_of(GrB_Index dimension) { return dimension > UINT32_MAX ? kHugeSpan : dimension; }

static Shape grid_of(Shape shape) { return matrix_shape(span_of(shape.rows), span_of(shape.columns)); }

static Position spread(Position at, Shape shape) {
  if (shape.rows > UINT32_MAX) at.row *= shape.rows / kHugeSpan;
  if (shape.columns > UINT32_MAX) at.column *= shape.columns / kHugeSpan;
  return at;
}

/* Lower in large graphs, to bound their products. */
static GrB_Index degree_of(Shape grid) { return grid.rows > kMedium ? 4 : 8; }

static Fill draw_fill(Shape grid) {
  static const Fill kNarrowFills[] = {kFew, kThin, kQuarter, kMost, kFull};
  static const Fill kGraphFills[] = {kFew, kThin, kDiagonal, kMesh, kMesh, kUniform, kUniform, kPowerLaw, kPowerLaw};
  const bool narrow = grid.rows <= kNarrow || grid.columns <= kNarrow;
  if (narrow || (may_be_dense(grid) && one_in(3))) return DRAW_FROM(kNarrowFills);
  return DRAW_FROM(kGraphFills);
}

Pattern draw_pattern(Shape shape, FillSet allowed) {
  Pattern pattern = {.shape = shape, .seed = draw(UINT64_MAX)};
  do {
    pattern.fill = draw_fill(grid_of(shape));
  } while (!is_in(allowed, pattern.fill));
  return pattern;
}

GrB_Index position_count(const Pattern* pattern) {
  const Shape grid = grid_of(pattern->shape);
  const GrB_Index cells = grid.rows * grid.columns;
  switch (pattern->fill) {
    case kEmpty: return 0;
    case kFew: return kFewEntries;
    case kThin: return 1 + (grid.rows + grid.columns) / kThinSpacing;
    case kQuarter: return 1 + cells / 4;
    case kMost: return cells - cells / 10;
    case kFull: return cells;
    case kDiagonal: return grid.rows < grid.columns ? grid.rows : grid.columns;
    case kMesh: return kMeshDegree * grid.rows;
    default: return degree_of(grid) * grid.rows;
  }
}

static Position cell_at(Shape grid, GrB_Index cell) { return (Position){cell / grid.columns, cell % grid.columns}; }

/* The five-point stencil of a square lattice, wrapped at the edges. */
static Position mesh_position(Shape grid, GrB_Index k) {
  const GrB_Index side = (GrB_Index)sqrt((double)grid.columns);
  const GrB_Index steps[kMeshDegree] = {grid.columns - side, grid.columns - 1, 0, 1, side};
  const GrB_Index row = k / kMeshDegree;
  return (Position){row, (row + steps[k % kMeshDegree]) % grid.columns};
}

/* Cubing a uniform fraction makes hubs of the low indices, which are then scattered. */
static GrB_Index skewed_index(uint64_t random, GrB_Index span) {
  const double fraction = (double)(random >> 32) * 0x1p-32;
  const GrB_Index rank = (GrB_Index)(fraction * fraction * fraction * (double)span);
  return rank * kScramble % span;
}

static Position grid_position(const Pattern* pattern, GrB_Index k) {
  const Shape grid = grid_of(pattern->shape);
  const uint64_t first = mix(pattern->seed + k);
  const uint64_t second = mix(first);
  switch (pattern->fill) {
    case kMost: return cell_at(grid, k + k / 9);
    case kFull: return cell_at(grid, k);
    case kDiagonal: return (Position){k, k};
    case kMesh: return mesh_position(grid, k);
    case kUniform: return (Position){k / degree_of(grid), second % grid.columns};
    case kPowerLaw: return (Position){skewed_index(first, grid.rows), skewed_index(second, grid.columns)};
    default: return (Position){first % grid.rows, second % grid.columns};
  }
}

Position position_at(const Pattern* pattern, GrB_Index k) { return spread(grid_position(pattern, k), pattern->shape); }

Position draw_position(Shape shape) {
  const Shape grid = grid_of(shape);
  return spread(cell_at(grid, draw(grid.rows * grid.columns)), shape);
}
