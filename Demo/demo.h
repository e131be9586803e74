/* What the demos share: error checks, and a random graph held both as plain arrays and as a matrix. */
#ifndef WEFT_DEMO_H
#define WEFT_DEMO_H

#include <weft.h>

/* Ends the program unless a call succeeds or finds no value. */
#define OK(call) ((call) >= GrB_SUCCESS ? (void)0 : fail(Weft_last_error()))
#define VERIFY(condition) ((condition) ? (void)0 : fail("wrong answer: " #condition))

/* Both compiles a definition and keeps its text. */
#define DEFINE(text, ...) \
  __VA_ARGS__             \
  static const char text[] = #__VA_ARGS__;

static inline void fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  exit(EXIT_FAILURE);
}

static inline void* zeroed(size_t count, size_t size) {
  void* block = calloc(count + 1, size);
  if (!block) fail("out of memory");
  return block;
}

static inline GrB_Index count_entries(GrB_Vector v) {
  GrB_Index count = 0;
  OK(GrB_Vector_nvals(&count, v));
  return count;
}

/* Undirected, with no loops. Each edge is listed in both directions; those from i are first[i] to first[i + 1]. */
typedef struct {
  GrB_Index n, edges;
  GrB_Index *first, *from, *to;
  double* weight;
} Graph;

static inline uint64_t scramble(uint64_t x) {
  x = (x ^ x >> 31) * 0x9E3779B97F4A7C15U;
  x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9U;
  return x ^ x >> 32;
}

/* Vertices on a ring, each linked to a random quarter of those within `reach`, which must be under n / 2. */
static inline Graph random_graph(GrB_Index n, GrB_Index reach) {
  const size_t most = 2 * reach * n;
  Graph g = {n,
             0,
             zeroed(n + 1, sizeof(GrB_Index)),
             zeroed(most, sizeof(GrB_Index)),
             zeroed(most, sizeof(GrB_Index)),
             zeroed(most, sizeof(double))};
  for (GrB_Index i = 0; i < n; g.first[++i] = g.edges) {
    for (GrB_Index step = n - reach; step <= n + reach; step++) {
      const GrB_Index j = (i + step) % n, draw = scramble(i < j ? i * n + j : j * n + i);
      if (i == j || draw % 4 != 0) continue;
      g.from[g.edges] = i;
      g.to[g.edges] = j;
      g.weight[g.edges++] = (double)(1 + draw / 4 % 9);
    }
  }
  return g;
}

static inline GrB_Matrix adjacency_matrix(const Graph* g) {
  GrB_Matrix A = NULL;
  OK(GrB_Matrix_new(&A, GrB_FP64, g->n, g->n));
  OK(GrB_Matrix_build(A, g->from, g->to, g->weight, g->edges, GrB_PLUS_FP64));
  return A;
}

static inline void free_graph(Graph* g) {
  free(g->first);
  free(g->from);
  free(g->to);
  free(g->weight);
}

/* The weight of the edge from i to j, or 0. */
static inline double edge_weight(const Graph* g, GrB_Index i, GrB_Index j) {
  for (GrB_Index e = g->first[i]; e < g->first[i + 1]; e++) {
    if (g->to[e] == j) return g->weight[e];
  }
  return 0;
}

/* A vector as an array, with infinity where it has no entry. */
static inline double* to_array(GrB_Vector v, GrB_Index n) {
  double* values = zeroed(n, sizeof(double));
  for (GrB_Index i = 0; i < n; i++) {
    values[i] = INFINITY;
    OK(GrB_Vector_extractElement(&values[i], v, i));
  }
  return values;
}

/* Distances from vertex 0 are right if each is the least that a neighbour offers. */
static inline void verify_distances(const Graph* g, GrB_Vector distances, bool weighted) {
  double* distance = to_array(distances, g->n);
  VERIFY(distance[0] == 0);
  for (GrB_Index i = 1; i < g->n; i++) {
    double least = INFINITY;
    for (GrB_Index e = g->first[i]; e < g->first[i + 1]; e++) {
      least = fmin(least, distance[g->to[e]] + (weighted ? g->weight[e] : 1));
    }
    VERIFY(distance[i] == least);
  }
  free(distance);
}

#endif
