/* Bellman-Ford shortest paths: multiply over the min-plus semiring until no distance improves. */
#include "demo.h"

static GrB_Vector shortest_paths(GrB_Matrix A, GrB_Index n, GrB_Index source) {
  GrB_Vector distance = NULL, frontier = NULL, no_better = NULL;
  OK(GrB_Vector_new(&distance, GrB_FP64, n));
  OK(GrB_Vector_new(&frontier, GrB_FP64, n));
  OK(GrB_Vector_new(&no_better, GrB_BOOL, n));
  OK(GrB_Vector_setElement_FP64(frontier, 0, source));
  while (count_entries(frontier) > 0) {
    OK(GrB_eWiseAdd(distance, NULL, NULL, GrB_MIN_FP64, distance, frontier, NULL));
    OK(GrB_vxm(frontier, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP64, frontier, A, NULL));
    /* Keep the offers that are new, or better than the distance so far. */
    OK(GrB_eWiseMult(no_better, NULL, NULL, GrB_GE_FP64, frontier, distance, NULL));
    OK(GrB_apply(frontier, no_better, NULL, GrB_IDENTITY_FP64, frontier, GrB_DESC_RC));
  }
  OK(GrB_free(&frontier));
  OK(GrB_free(&no_better));
  return distance;
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  Graph graph = random_graph(5000, 40);
  GrB_Matrix A = adjacency_matrix(&graph);

  GrB_Vector distance = shortest_paths(A, graph.n, 0);
  double farthest = 0;
  OK(GrB_reduce(&farthest, NULL, GrB_MAX_MONOID_FP64, distance, NULL));
  verify_distances(&graph, distance, true);
  printf("The farthest of %" PRIu64 " vertices is at distance %g. Verified.\n", count_entries(distance), farthest);

  OK(GrB_free(&distance));
  OK(GrB_free(&A));
  free_graph(&graph);
  return GrB_finalize();
}
