/* An operand is drawn first and built later, so that a case can be listed without running it, and an output rebuilt. */
#ifndef WEFT_SURVEY_OPERANDS_H
#define WEFT_SURVEY_OPERANDS_H

#include "patterns.h"
#include "types.h"

typedef struct {
  Pattern pattern;
  const Type* type;
  bool by_column, iso;
  int32_t sparsity; /* a GxB_SPARSITY_CONTROL, or 0 to leave it to the library */
  /* Both libraries take a vector as a matrix of one column, which the untimed code relies on. */
  union {
    GrB_Matrix matrix;
    GrB_Vector vector;
  };
} Operand;

typedef struct {
  const Type* type;
  GrB_Index count;
  GrB_Index *rows, *columns;
  void* values;
} Tuples;

static inline Shape shape_of(const Operand* operand) { return operand->pattern.shape; }
static inline bool is_vector(const Operand* operand) { return operand->pattern.shape.is_vector; }

/* Draws how it is stored, and describes it. */
Operand draw_operand(const char* name, Pattern pattern, const Type* type);
/* Replaces whatever it held. */
void build_operand(Operand* operand);
GrB_Scalar new_scalar(const Type* type, int64_t value);

Tuples reserve_tuples(const Type* type, GrB_Index count);
Tuples tuples_of(const Pattern* pattern, const Type* type);
void free_tuples(Tuples* tuples);
void build_from_tuples(const Operand* target, const Tuples* tuples, GrB_BinaryOp duplicates);
void extract_to_tuples(const Operand* source, Tuples* tuples);

/* Hashes that do not depend on the order of the entries, or on the sign of a zero. */
uint64_t entry_checksum(Position at, GxB_FC64_t value);
uint64_t tuples_checksum(const Tuples* tuples);
uint64_t matrix_checksum(GrB_Matrix matrix);

#endif
