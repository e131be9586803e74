/* The main job, C<M> = A * B over a semiring, with the trace on. Here C<A> = A * A over min-plus gives, for each edge,
 * the shortest detour through one other vertex. The same call then runs on each kind of kernel. */
#include "demo.h"

/* Checks a sample of the edges with plain loops. */
static void verify_detours(const Graph* g, GrB_Matrix C) {
  for (GrB_Index e = 0; e < g->edges; e += 101) {
    const GrB_Index i = g->from[e], j = g->to[e];
    double expected = INFINITY, found = INFINITY;
    for (GrB_Index f = g->first[i]; f < g->first[i + 1]; f++) {
      const double onward = edge_weight(g, g->to[f], j);
      if (onward > 0) expected = fmin(expected, g->weight[f] + onward);
    }
    OK(GrB_Matrix_extractElement(&found, C, i, j));
    VERIFY(found == expected);
  }
}

static void find_detours(const char* title, const Graph* g, GrB_Type type, GrB_Semiring min_plus) {
  GrB_Matrix A = NULL, C = NULL;
  GrB_Index count = 0;
  OK(GrB_Matrix_new(&A, type, g->n, g->n));
  OK(GrB_Matrix_new(&C, type, g->n, g->n));
  OK(GrB_Matrix_build(A, g->from, g->to, g->weight, g->edges, GxB_IGNORE_DUP));
  printf("\n%s\n", title);
  fflush(stdout);

  OK(GrB_Global_set_INT32(GrB_GLOBAL, true, GxB_BURBLE));
  OK(GrB_mxm(C, A, NULL, min_plus, A, A, GrB_DESC_S));
  OK(GrB_wait(C, GrB_MATERIALIZE));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, false, GxB_BURBLE));

  OK(GrB_Matrix_nvals(&count, C));
  verify_detours(g, C);
  printf("%" PRIu64 " edges have a detour. Verified.\n", count / 2);
  OK(GrB_free(&A));
  OK(GrB_free(&C));
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, Weft_COMPILE_NOW, Weft_COMPILE));
  Graph graph = random_graph(20000, 64);
  printf("C<A> = A * A over min-plus, on a graph of %" PRIu64 " vertices and %" PRIu64 " edges.\n", graph.n,
         graph.edges / 2);

  find_detours("1. In double, a common type:", &graph, GrB_FP64, GrB_MIN_PLUS_SEMIRING_FP64);
  find_detours("2. In int16_t, whose kernel is compiled now, or found on disk from an earlier run:", &graph, GrB_INT16,
               GrB_MIN_PLUS_SEMIRING_INT16);
  find_detours("3. Again, with that kernel in memory:", &graph, GrB_INT16, GrB_MIN_PLUS_SEMIRING_INT16);
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_OFF, GxB_JIT_C_CONTROL));
  find_detours("4. With the JIT off, on the generic kernel:", &graph, GrB_INT16, GrB_MIN_PLUS_SEMIRING_INT16);

  free_graph(&graph);
  return GrB_finalize();
}
