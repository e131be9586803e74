/* PageRank by power iteration, on a weighted graph in which every vertex has an edge. */
#include "demo.h"

static const double kDamping = 0.85, kTolerance = 1e-10;

static GrB_Vector pagerank(GrB_Matrix A, GrB_Index n) {
  GrB_Vector rank = NULL, next = NULL, outflow = NULL, scratch = NULL;
  OK(GrB_Vector_new(&rank, GrB_FP64, n));
  OK(GrB_Vector_new(&next, GrB_FP64, n));
  OK(GrB_Vector_new(&outflow, GrB_FP64, n));
  OK(GrB_Vector_new(&scratch, GrB_FP64, n));
  OK(GrB_reduce(outflow, NULL, NULL, GrB_PLUS_MONOID_FP64, A, NULL));
  OK(GrB_apply(outflow, NULL, NULL, GrB_DIV_FP64, outflow, kDamping, NULL));
  OK(GrB_assign(rank, NULL, NULL, 1.0 / (double)n, GrB_ALL, n, NULL));
  for (double change = 1; change > kTolerance;) {
    OK(GrB_eWiseMult(scratch, NULL, NULL, GrB_DIV_FP64, rank, outflow, NULL));
    OK(GrB_assign(next, NULL, NULL, (1 - kDamping) / (double)n, GrB_ALL, n, NULL));
    OK(GrB_vxm(next, NULL, GrB_PLUS_FP64, GrB_PLUS_TIMES_SEMIRING_FP64, scratch, A, NULL));
    OK(GrB_eWiseAdd(scratch, NULL, NULL, GrB_MINUS_FP64, next, rank, NULL));
    OK(GrB_apply(scratch, NULL, NULL, GrB_ABS_FP64, scratch, NULL));
    OK(GrB_reduce(&change, NULL, GrB_PLUS_MONOID_FP64, scratch, NULL));
    OK(GrB_assign(rank, NULL, NULL, next, GrB_ALL, n, NULL));
  }
  OK(GrB_free(&next));
  OK(GrB_free(&outflow));
  OK(GrB_free(&scratch));
  return rank;
}

/* One more step, in plain C, must change nothing. */
static void verify_ranks(const Graph* g, GrB_Vector ranks) {
  double *rank = to_array(ranks, g->n), *outflow = zeroed(g->n, sizeof(double));
  for (GrB_Index e = 0; e < g->edges; e++) outflow[g->from[e]] += g->weight[e];
  for (GrB_Index i = 0; i < g->n; i++) {
    double next = (1 - kDamping) / (double)g->n;
    for (GrB_Index e = g->first[i]; e < g->first[i + 1]; e++) {
      next += kDamping * rank[g->to[e]] * g->weight[e] / outflow[g->to[e]];
    }
    VERIFY(fabs(next - rank[i]) < kTolerance);
  }
  free(rank);
  free(outflow);
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  Graph graph = random_graph(5000, 40);
  GrB_Matrix A = adjacency_matrix(&graph);

  GrB_Vector rank = pagerank(A, graph.n);
  double highest = 0;
  OK(GrB_reduce(&highest, NULL, GrB_MAX_MONOID_FP64, rank, NULL));
  verify_ranks(&graph, rank);
  printf("The highest rank among %" PRIu64 " vertices is %.6f. Verified.\n", graph.n, highest);

  OK(GrB_free(&rank));
  OK(GrB_free(&A));
  free_graph(&graph);
  return GrB_finalize();
}
