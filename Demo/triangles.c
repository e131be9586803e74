/* Triangle counting: with L the lower triangle of the graph, the count is the sum of C<L> = L * L'. */
#include "demo.h"

static int64_t count_triangles(GrB_Matrix A, GrB_Index n) {
  GrB_Matrix L = NULL, C = NULL;
  int64_t count = 0;
  OK(GrB_Matrix_new(&L, GrB_BOOL, n, n));
  OK(GrB_Matrix_new(&C, GrB_INT64, n, n));
  OK(GrB_select(L, NULL, NULL, GrB_TRIL, A, (int64_t)-1, NULL));
  OK(GrB_mxm(C, L, NULL, GxB_PLUS_PAIR_INT64, L, L, GrB_DESC_ST1));
  OK(GrB_reduce(&count, NULL, GrB_PLUS_MONOID_INT64, C, NULL));
  OK(GrB_free(&L));
  OK(GrB_free(&C));
  return count;
}

static int64_t count_by_hand(const Graph* g) {
  int64_t count = 0;
  for (GrB_Index e = 0; e < g->edges; e++) {
    const GrB_Index i = g->from[e], j = g->to[e];
    for (GrB_Index f = g->first[j]; f < g->first[j + 1]; f++) {
      count += i < j && j < g->to[f] && edge_weight(g, i, g->to[f]) > 0;
    }
  }
  return count;
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  Graph graph = random_graph(5000, 40);
  GrB_Matrix A = adjacency_matrix(&graph);

  const int64_t count = count_triangles(A, graph.n);
  VERIFY(count == count_by_hand(&graph));
  printf("%" PRId64 " triangles among %" PRIu64 " edges. Verified.\n", count, graph.edges / 2);

  OK(GrB_free(&A));
  free_graph(&graph);
  return GrB_finalize();
}
