/* Breadth-first search: each level is the frontier times the graph, masked by what has not been reached. */
#include "demo.h"

static GrB_Vector bfs(GrB_Matrix A, GrB_Index n, GrB_Index source) {
  GrB_Vector level = NULL, frontier = NULL;
  OK(GrB_Vector_new(&level, GrB_INT32, n));
  OK(GrB_Vector_new(&frontier, GrB_BOOL, n));
  OK(GrB_Vector_setElement_BOOL(frontier, true, source));
  for (int32_t depth = 0; count_entries(frontier) > 0; depth++) {
    OK(GrB_assign(level, frontier, NULL, depth, GrB_ALL, n, GrB_DESC_S));
    OK(GrB_vxm(frontier, level, NULL, GxB_ANY_PAIR_BOOL, frontier, A, GrB_DESC_RSC));
  }
  OK(GrB_free(&frontier));
  return level;
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  Graph graph = random_graph(5000, 40);
  GrB_Matrix A = adjacency_matrix(&graph);

  GrB_Vector level = bfs(A, graph.n, 0);
  int32_t deepest = 0;
  OK(GrB_reduce(&deepest, NULL, GrB_MAX_MONOID_INT32, level, NULL));
  verify_distances(&graph, level, false);
  printf("Reached %" PRIu64 " of %" PRIu64 " vertices in %d levels. Verified.\n", count_entries(level), graph.n,
         deepest);

  OK(GrB_free(&level));
  OK(GrB_free(&A));
  free_graph(&graph);
  return GrB_finalize();
}
