/* The graph that the programs share, and their helpers. */
#include "programs.h"

GrB_Index matrix_entries(GrB_Matrix A) {
  GrB_Index count = 0;
  OK(GrB_Matrix_nvals(&count, A));
  return count;
}

void hold_vector(GrB_Vector v, int forms) { OK(GrB_Vector_set_INT32(v, forms, GxB_SPARSITY_CONTROL)); }
void hold_matrix(GrB_Matrix A, int forms) { OK(GrB_Matrix_set_INT32(A, forms, GxB_SPARSITY_CONTROL)); }

GrB_Vector own_numbers(GrB_Type type, GrB_Index n) {
  GrB_Vector v = constant_vector(type, n, 0);
  OK(GrB_Vector_apply_IndexOp_INT64(v, NULL, NULL, GrB_ROWINDEX_INT64, v, 0, NULL));
  return v;
}

void free_vectors(GrB_Vector* vectors) {
  for (; *vectors; vectors++) OK(GrB_Vector_free(vectors));
}

static void count_degrees(Job* job) {
  GrB_Vector ones = constant_vector(GrB_BOOL, job->n, 1);
  OK(GrB_Vector_free(&job->u));
  job->u = new_vector(GrB_INT64, job->n);
  OK(GrB_mxv(job->u, NULL, NULL, GxB_PLUS_PAIR_INT64, job->A, ones, NULL));
  OK(GrB_Vector_wait(job->u, GrB_MATERIALIZE));
  OK(GrB_Vector_free(&ones));
}

void load_graph(Job* job) {
  load_pattern(job);
  GrB_Matrix both_ways = new_matrix(GrB_BOOL, job->n, job->n);
  job->B = new_matrix(GrB_BOOL, job->n, job->n);
  OK(GrB_transpose(job->B, NULL, NULL, job->A, NULL));
  OK(GrB_Matrix_eWiseMult_BinaryOp(both_ways, NULL, NULL, GrB_LAND, job->A, job->B, NULL));
  if (matrix_entries(both_ways) == matrix_entries(job->A)) {
    OK(GrB_Matrix_free(&job->B));
    job->B = job->A;
  }
  OK(GrB_Matrix_free(&both_ways));
  count_degrees(job);
}

void load_undirected_graph(Job* job) {
  load_undirected(job);
  OK(GrB_Matrix_select_INT64(job->A, NULL, NULL, GrB_OFFDIAG, job->A, 0, NULL));
  job->B = job->A;
  count_degrees(job);
}

void change_graph(Job* job) {
  /* Searches start at the marked edges' rows, so the removed edge is one that no run starts from. */
  const uint64_t edge = job->marked[kMarkedEdges - 1 - job->repeat % kMarkedEdges];
  const GrB_Matrix matrices[] = {job->A, job->B};
  for (int k = 0; k < 2; k++) {
    OK(GrB_Matrix_removeElement(matrices[k], row_of(edge), column_of(edge)));
    OK(GrB_Matrix_removeElement(matrices[k], column_of(edge), row_of(edge)));
    OK(GrB_Matrix_wait(matrices[k], GrB_MATERIALIZE));
  }
  count_degrees(job);
}
