/* A case runs once untimed, which compiles its kernels, and then again on the same operands, as in a loop. */
#include "case.h"

enum { kTimedRuns = 3 };

static const Operation* const kTables[] = {kProducts,    kElementwise, kReductions, kIndexing,
                                           kRearranging, kElements,    NULL};

const Operation* find_operation(const char* name) {
  start_drawing(0);
  for (const Operation* const* table = kTables; *table; table++) {
    for (const Operation* operation = *table; operation->name; operation++) {
      if (strcmp(operation->name, name) == 0) return operation;
      describe(" %s", operation->name);
    }
  }
  die("unknown operation; the choices are", description() + 1);
}

/* Each operation takes the place of the choice so far, with its share of the weight so far. */
static const Operation* draw_operation(void) {
  const Operation* choice = NULL;
  uint64_t total = 0;
  for (const Operation* const* table = kTables; *table; table++) {
    for (const Operation* operation = *table; operation->name; operation++) {
      total += operation->weight;
      if (draw(total) < operation->weight) choice = operation;
    }
  }
  return choice;
}

const Operation* start_case(Case* c, uint64_t seed) {
  static const GrB_Index kSizes[] = {kTiny, kSmall, kSmall, kMedium, kMedium, kMedium, kLarge, kLarge};
  static Operand absent;
  *c = (Case){.C = &absent, .M = &absent, .A = &absent, .B = &absent, .P = &absent};
  start_drawing(seed);
  const Operation* operation = draw_operation();
  c->n = operation->sizes == kHugeToo && one_in(10) ? kHuge : DRAW_FROM(kSizes);
  c->type = draw_type();
  c->casts = one_in(4);
  describe("%s", operation->name);
  return operation;
}

static void free_created(Case* c) {
  for (int k = 0; k < kMostTiles; k++) OK(GrB_Matrix_free(&c->created[k]));
}

static void wait_for(GrB_Matrix matrix) {
  if (matrix) OK(GrB_Matrix_wait(matrix, GrB_MATERIALIZE));
}

static double timed_run(Case* c, const Operation* operation) {
  const double start = now_ms();
  operation->call(c);
  wait_for(c->C->matrix ? c->C->matrix : c->A->matrix);
  wait_for(c->P->matrix);
  for (int k = 0; k < kMostTiles; k++) wait_for(c->created[k]);
  return now_ms() - start;
}

double time_case(Case* c, const Operation* operation) {
  for (int k = 0; k < c->operand_count; k++) build_operand(&c->operands[k]);
  timed_run(c, operation);
  double best = INFINITY;
  for (int run = 0; run < kTimedRuns; run++) {
    free_created(c);
    if (c->rebuilds_output) build_operand(c->C);
    best = fmin(best, timed_run(c, operation));
  }
  return best;
}

static uint64_t add_checksum(uint64_t sum, GrB_Matrix matrix) {
  return matrix ? mix(sum) + matrix_checksum(matrix) : sum;
}

uint64_t case_checksum(const Case* c) {
  uint64_t sum = c->values_read + tuples_checksum(&c->tuples);
  sum = add_checksum(sum, c->C->matrix);
  sum = add_checksum(sum, c->P->matrix);
  for (int k = 0; k < kMostTiles; k++) sum = add_checksum(sum, c->created[k]);
  return sum;
}

void free_case(Case* c) {
  for (int k = 0; k < c->operand_count; k++) OK(GrB_Matrix_free(&c->operands[k].matrix));
  free_created(c);
  OK(GrB_Descriptor_free(&c->descriptor));
  OK(GrB_Scalar_free(&c->scalar));
  free_tuples(&c->tuples);
  free(c->rows.list);
  free(c->columns.list);
}
