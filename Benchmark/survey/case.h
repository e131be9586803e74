/* The survey times single calls drawn from the whole API. A seed decides everything about a case, so this one program,
 * linked to each library, makes the same calls on all of them.
 *
 * An operation is two functions: one draws the arguments into a Case, and the other makes the call. */
#ifndef WEFT_SURVEY_CASE_H
#define WEFT_SURVEY_CASE_H

#include "indices.h"
#include "operands.h"

enum { kMostTiles = 4, kMostOperands = kMostTiles + 1 };

typedef struct {
  GrB_Index n;      /* the long dimension */
  const Type* type; /* of the operator */
  bool casts;       /* operands may have other types */

  /* These point into `operands`, at the same one where they alias, or at an operand with a null handle. */
  Operand operands[kMostOperands];
  int operand_count;
  Operand *C, *M, *A, *B;
  Operand* P;           /* a second output: the permutation of a sort, or a row that is read */
  bool rebuilds_output; /* before each run, because a second call on the result would be other work */

  /* Other arguments. Each operation sets those that it takes. */
  void* op; /* an operator, monoid or semiring */
  GrB_BinaryOp accum;
  GrB_Descriptor descriptor;
  GrB_Scalar scalar;
  Indices rows, columns;
  Tuples tuples;    /* read by a build, or written by extractTuples */
  Shape shape;      /* to resize or reshape to, or of a grid of tiles */
  int64_t diagonal; /* above the main one when positive */
  int batch;        /* calls to time together */
  bool on_left;     /* the scalar is the operator's first argument */
  bool by_column;   /* a line is a column, or a reshape goes by column */

  /* Results besides C and P. */
  GrB_Matrix created[kMostTiles]; /* freed before each run */
  uint64_t values_read;           /* their checksum */
} Case;

typedef enum { kOrdinarySizes, kHugeToo } Sizes;

typedef struct {
  const char* name;
  void (*draw)(Case*);
  void (*call)(Case*);
  unsigned weight; /* how often it is drawn, relative to the others */
  Sizes sizes;
} Operation;

/* Each ends with a null name. */
extern const Operation kProducts[], kElementwise[], kReductions[], kIndexing[], kRearranging[], kElements[];

/* ---- The life of a case ---- */

/* Ends the process, with a list of the names, if there is no such operation. */
const Operation* find_operation(const char* name);
/* Draws only the operation, the size and the type, which is cheap; the operation's `draw` does the rest. */
const Operation* start_case(Case* c, uint64_t seed);
/* Builds the operands, and returns the best time in milliseconds. */
double time_case(Case* c, const Operation* operation);
uint64_t case_checksum(const Case* c);
void free_case(Case* c);

/* ---- Drawing the usual arguments ---- */

/* n x n, or else flat or tall. */
Shape draw_matrix_shape(const Case* c);
/* A vector's or a matrix's. */
Shape draw_shape(const Case* c);
const Type* draw_operand_type(const Case* c);
const Type* draw_output_type(const Case* c);

Operand* add_operand(Case* c, const char* name, Pattern pattern, const Type* type);
Operand* add_empty(Case* c, const char* name, Shape shape, const Type* type);
Operand* draw_input(Case* c, const char* name, Shape shape, FillSet fills);
/* These make A or B. It has the shape once the descriptor, which may transpose it, is applied. */
void draw_first_input(Case* c, Shape shape, FillSet fills);
void draw_second_input(Case* c, Shape shape, FillSet fills);
void set_descriptor(Case* c, int field, int32_t value);
/* From 1 to 3. */
void draw_scalar(Case* c);

typedef enum {
  kAnyMask,
  kBoundingMask, /* present and not complemented, because the whole result is too large */
  kAssignMask,   /* not full when accumulating a sparse input, which can crash the peer's assign */
} MaskRule;

/* C, and perhaps an accumulator. */
void draw_target(Case* c, Shape shape);
void draw_mask(Case* c, Shape shape, MaskRule rule);
/* A target, and any mask of the same shape. */
void draw_output(Case* c, Shape shape);

#endif
