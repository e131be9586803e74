/* One benchmark program on the public API, linked once to each library. A process runs one workload on one input. */
#ifndef WEFT_BENCH_H
#define WEFT_BENCH_H

#include "mix.h"
#include "support.h"

/* ---- Inputs, made without either library ---- */

/* A square pattern: sorted, distinct keys that hold the row above the column. */
typedef struct {
  uint64_t n, count;
  uint64_t* keys;
} Edges;

/* A shape of about `rows` rows. It is kept in `folder`, where the driver may also have put a real graph. */
typedef struct {
  const char* folder;
  const char* shape;
  uint64_t rows;
} Input;

Edges load_edges(Input input);
/* A second operand: a quarter of the input's entries stay, and the rest move to a random column. */
Edges load_moved_edges(Input input);

/* ---- Workloads ---- */

typedef struct {
  GrB_Index count;
  GrB_Index *rows, *columns;
  double* values;
} Tuples;

typedef struct {
  Input input;
  int repeat, runs;
  GrB_Index n;
  uint64_t marked[kMarkedEdges]; /* edges spread over the input, to change or to start from */
  /* Operands. */
  GrB_Matrix A, B;
  GrB_Vector u, v;
  Tuples tuples;
  /* Results: cleared before each repeat, waited for within it, and checksummed after the last. */
  GrB_Matrix C;
  GrB_Vector w;
  double total;
  double tolerance; /* of the checksums, as a share of each */
} Job;

typedef struct {
  const char* name;
  void (*set_up)(Job*);
  void (*change)(Job*); /* alters an input before each repeat, untimed, so that no cached result can answer */
  void (*run)(Job*);
  void (*finish)(Job*); /* optional: turns the results into built-in types */
} Workload;

/* Each ends with a null name. */
extern const Workload kOperations[], kAlgorithms[], kUserTypeWorkloads[], kSearches[], kGroupings[], kScores[];

/* ---- Operands ---- */

GrB_Matrix new_matrix(GrB_Type type, GrB_Index rows, GrB_Index columns);
GrB_Vector new_vector(GrB_Type type, GrB_Index n);
GrB_Vector constant_vector(GrB_Type type, GrB_Index n, double value);
/* A full FP64 vector of small integers. */
GrB_Vector random_vector(GrB_Index n, uint64_t seed);

GrB_Index entries(GrB_Vector v);

/* The job's input, which also sets its size and marked edges. */
Edges open_input(Job* job);
/* Consumes the edges. */
Tuples weighted_tuples(Edges edges);
void free_tuples(Tuples* tuples);
/* Consume the tuples. */
GrB_Matrix weighted_matrix(Tuples tuples, GrB_Index rows, GrB_Index columns);
GrB_Matrix pattern_matrix(Tuples tuples, GrB_Index n);

/* Set-ups that make A. */
void load_weighted(Job* job);
void load_pattern(Job* job);
void load_undirected(Job* job);
/* Puts first the marked edges whose rows reach a tenth of the graph, so that no search is trivial. */
void choose_sources(Job* job);
/* Changes. */
uint64_t marked_edge(const Job* job);
void change_weight(Job* job);
void change_vector(Job* job);
void remove_edge(Job* job);

/* A sum of the values, weighted by position. */
double vector_checksum(GrB_Vector w);
double matrix_checksum(GrB_Matrix C);

#endif
