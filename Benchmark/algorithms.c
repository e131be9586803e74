/* Workloads that are whole algorithms, or their inner loops, written as a user of the API would write them. */
#include "bench.h"

/* ---- Searches ---- */

static GrB_Index source(const Job* job) { return row_of(marked_edge(job)); }

static void bfs(Job* job) {
  GrB_Vector level = job->w = new_vector(GrB_INT32, job->n);
  GrB_Vector frontier = new_vector(GrB_BOOL, job->n);
  OK(GrB_Vector_setElement_BOOL(frontier, true, source(job)));
  for (int32_t depth = 1; entries(frontier) > 0; depth++) {
    OK(GrB_Vector_assign_INT32(level, frontier, NULL, depth, GrB_ALL, job->n, GrB_DESC_S));
    OK(GrB_vxm(frontier, level, NULL, GxB_ANY_PAIR_BOOL, frontier, job->A, GrB_DESC_RSC));
  }
  OK(GrB_Vector_free(&frontier));
}

void choose_sources(Job* job) {
  for (int chosen = 0; job->repeat < kMarkedEdges && chosen < job->runs; job->repeat++) {
    bfs(job);
    if (entries(job->w) >= job->n / 10) job->marked[chosen++] = marked_edge(job);
    OK(GrB_Vector_free(&job->w));
  }
  job->repeat = 0;
}

static void load_search(Job* job) {
  load_pattern(job);
  choose_sources(job);
}

static void load_weighted_search(Job* job) {
  load_weighted(job);
  choose_sources(job);
}

static void min_plus_steps(Job* job) {
  GrB_Vector distance = job->w = new_vector(GrB_FP64, job->n);
  OK(GrB_Vector_setElement_FP64(distance, 0, source(job)));
  for (int step = 0; step < 8; step++) {
    OK(GrB_vxm(distance, NULL, GrB_MIN_FP64, GrB_MIN_PLUS_SEMIRING_FP64, distance, job->A, NULL));
  }
}

/* Bellman-Ford, relaxing only the edges of vertices that have just improved. */
static void shortest_paths(Job* job) {
  GrB_Vector distance = job->w = constant_vector(GrB_FP64, job->n, INFINITY);
  GrB_Vector frontier = new_vector(GrB_FP64, job->n), offers = new_vector(GrB_FP64, job->n);
  GrB_Vector better = new_vector(GrB_BOOL, job->n);
  OK(GrB_Vector_setElement_FP64(frontier, 0, source(job)));
  while (entries(frontier) > 0) {
    OK(GrB_Vector_assign(distance, NULL, GrB_MIN_FP64, frontier, GrB_ALL, job->n, NULL));
    OK(GrB_vxm(offers, NULL, NULL, GrB_MIN_PLUS_SEMIRING_FP64, frontier, job->A, NULL));
    OK(GrB_Vector_eWiseMult_BinaryOp(better, NULL, NULL, GrB_LT_FP64, offers, distance, NULL));
    OK(GrB_Vector_apply(frontier, better, NULL, GrB_IDENTITY_FP64, offers, GrB_DESC_R));
  }
  OK(GrB_Vector_free(&frontier));
  OK(GrB_Vector_free(&offers));
  OK(GrB_Vector_free(&better));
}

/* ---- Triangles ---- */

static GrB_Matrix lower_triangle(const Job* job) {
  GrB_Matrix L = new_matrix(GrB_BOOL, job->n, job->n);
  OK(GrB_Matrix_select_INT64(L, NULL, NULL, GrB_TRIL, job->A, -1, NULL));
  return L;
}

static void load_lower_triangle(Job* job) {
  load_undirected(job);
  GrB_Matrix L = lower_triangle(job);
  OK(GrB_Matrix_free(&job->A));
  job->A = L;
}

static void count_triangles(Job* job, GrB_Matrix L) {
  int64_t count = 0;
  job->C = new_matrix(GrB_INT64, job->n, job->n);
  OK(GrB_mxm(job->C, L, NULL, GxB_PLUS_PAIR_INT64, L, L, GrB_DESC_ST1));
  OK(GrB_Matrix_reduce_INT64(&count, NULL, GrB_PLUS_MONOID_INT64, job->C, NULL));
  job->total = (double)count;
}

static void triangles(Job* job) { count_triangles(job, job->A); }

static void triangle_program(Job* job) {
  GrB_Matrix L = lower_triangle(job);
  count_triangles(job, L);
  OK(GrB_Matrix_free(&L));
  OK(GrB_Matrix_free(&job->C));
}

/* ---- Conjugate gradients ---- */

/* A dominant diagonal makes a symmetric input positive definite. */
static void load_system(Job* job) {
  load_weighted(job);
  GrB_Vector diagonal = constant_vector(GrB_FP64, job->n, 1);
  GrB_Matrix D = NULL;
  OK(GrB_Matrix_reduce_Monoid(diagonal, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, job->A, NULL));
  OK(GrB_Matrix_diag(&D, diagonal, 0));
  OK(GrB_Matrix_eWiseAdd_BinaryOp(job->A, NULL, NULL, GrB_PLUS_FP64, job->A, D, NULL));
  OK(GrB_Matrix_wait(job->A, GrB_MATERIALIZE));
  OK(GrB_Matrix_free(&D));
  OK(GrB_Vector_free(&diagonal));
  job->u = random_vector(job->n, 2);
}

static double dot(GrB_Vector x, GrB_Vector y, GrB_Vector scratch) {
  double sum = 0;
  OK(GrB_Vector_eWiseMult_BinaryOp(scratch, NULL, NULL, GrB_TIMES_FP64, x, y, NULL));
  OK(GrB_Vector_reduce_FP64(&sum, NULL, GrB_PLUS_MONOID_FP64, scratch, NULL));
  return sum;
}

static void add_scaled(GrB_Vector y, double alpha, GrB_Vector x) {
  OK(GrB_Vector_apply_BinaryOp1st_FP64(y, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, alpha, x, NULL));
}

static void conjugate_gradients(Job* job) {
  GrB_Vector x = job->w = constant_vector(GrB_FP64, job->n, 0);
  GrB_Vector r = NULL, p = NULL, q = new_vector(GrB_FP64, job->n), scratch = new_vector(GrB_FP64, job->n);
  OK(GrB_Vector_dup(&r, job->u));
  OK(GrB_Vector_dup(&p, job->u));
  double rho = dot(r, r, scratch);
  for (int step = 0; step < 10; step++) {
    OK(GrB_mxv(q, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_FP64, job->A, p, NULL));
    const double alpha = rho / dot(p, q, scratch), previous = rho;
    add_scaled(x, alpha, p);
    add_scaled(r, -alpha, q);
    rho = dot(r, r, scratch);
    OK(GrB_Vector_apply_BinaryOp1st_FP64(p, NULL, NULL, GrB_TIMES_FP64, rho / previous, p, NULL));
    OK(GrB_Vector_eWiseAdd_BinaryOp(p, NULL, NULL, GrB_PLUS_FP64, p, r, NULL));
  }
  OK(GrB_Vector_free(&r));
  OK(GrB_Vector_free(&p));
  OK(GrB_Vector_free(&q));
  OK(GrB_Vector_free(&scratch));
}

/* ---- PageRank ---- */

/* Twenty steps of the GAP benchmark's method. Row i of A lists the pages that link to i. */
static void pagerank(Job* job) {
  const double damping = 0.85 - 0.001 * (job->repeat % kMarkedEdges), n = (double)job->n;
  GrB_Vector rank = constant_vector(GrB_FP64, job->n, 1 / n);
  GrB_Vector degree = new_vector(GrB_FP64, job->n), share = new_vector(GrB_FP64, job->n);
  GrB_Vector change = new_vector(GrB_FP64, job->n);
  OK(GrB_vxm(degree, NULL, NULL, GxB_PLUS_PAIR_FP64, rank, job->A, NULL));
  OK(GrB_Vector_assign_FP64(degree, NULL, GrB_MAX_FP64, 1, GrB_ALL, job->n, NULL));
  OK(GrB_Vector_apply_BinaryOp2nd_FP64(degree, NULL, NULL, GrB_DIV_FP64, degree, damping, NULL));
  for (int step = 0; step < 20; step++) {
    GrB_Vector previous = rank;
    rank = change;
    change = previous;
    OK(GrB_Vector_eWiseMult_BinaryOp(share, NULL, NULL, GrB_DIV_FP64, previous, degree, NULL));
    OK(GrB_Vector_assign_FP64(rank, NULL, NULL, (1 - damping) / n, GrB_ALL, job->n, NULL));
    OK(GrB_mxv(rank, NULL, GrB_PLUS_FP64, GxB_PLUS_SECOND_FP64, job->A, share, NULL));
    OK(GrB_Vector_assign(change, NULL, GrB_MINUS_FP64, rank, GrB_ALL, job->n, NULL));
    OK(GrB_Vector_apply(change, NULL, NULL, GrB_ABS_FP64, change, NULL));
    OK(GrB_Vector_reduce_FP64(&job->total, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, change, NULL));
  }
  job->w = rank;
  OK(GrB_Vector_free(&degree));
  OK(GrB_Vector_free(&share));
  OK(GrB_Vector_free(&change));
}

/* ---- Connected components ---- */

static void keep_smaller(GrB_Vector w, GrB_Vector u) {
  OK(GrB_Vector_eWiseAdd_BinaryOp(w, NULL, NULL, GrB_MIN_UINT64, w, u, NULL));
}

/* FastSV (Zhang, Azad and Hu, 2020): hook each tree onto the least grandparent that it can see, and shortcut. */
static void components(Job* job) {
  GrB_Index n = job->n;
  GrB_Index *parents = allocate(n, sizeof(GrB_Index)), *offers = allocate(n, sizeof(GrB_Index));
  GrB_Vector parent = job->w = constant_vector(GrB_UINT64, n, 0);
  GrB_Vector grandparent = NULL, least = NULL, hooks = new_vector(GrB_UINT64, n);
  OK(GrB_Vector_apply_IndexOp_INT64(parent, NULL, NULL, GrB_ROWINDEX_INT64, parent, 0, NULL));
  OK(GrB_Vector_dup(&grandparent, parent));
  OK(GrB_Vector_dup(&least, parent));
  OK(GrB_Vector_extractTuples_UINT64(NULL, parents, &n, parent));
  for (uint64_t sum = 0, previous = 1; sum != previous;) {
    OK(GrB_mxv(least, NULL, GrB_MIN_UINT64, GrB_MIN_SECOND_SEMIRING_UINT64, job->A, grandparent, NULL));
    OK(GrB_Vector_extractTuples_UINT64(NULL, offers, &n, least));
    OK(GrB_Vector_clear(hooks));
    OK(GrB_Vector_build_UINT64(hooks, parents, offers, n, GrB_MIN_UINT64));
    keep_smaller(parent, hooks);
    keep_smaller(parent, least);
    keep_smaller(parent, grandparent);
    OK(GrB_Vector_extractTuples_UINT64(NULL, parents, &n, parent));
    OK(GrB_Vector_extract(grandparent, NULL, NULL, parent, parents, n, NULL));
    previous = sum; /* grandparents only fall, so an equal sum means that none has changed */
    OK(GrB_Vector_reduce_UINT64(&sum, NULL, GrB_PLUS_MONOID_UINT64, grandparent, NULL));
  }
  OK(GrB_Vector_free(&grandparent));
  OK(GrB_Vector_free(&least));
  OK(GrB_Vector_free(&hooks));
  free(parents);
  free(offers);
}

/* The searches start from another source, and PageRank takes another damping factor, on each repeat. */
const Workload kAlgorithms[] = {
    {"bfs", load_search, NULL, bfs},
    {"min_plus", load_weighted_search, NULL, min_plus_steps},
    {"shortest_paths", load_weighted_search, NULL, shortest_paths},
    {"triangles", load_lower_triangle, remove_edge, triangles},
    {"triangle_program", load_undirected, remove_edge, triangle_program},
    {"cg", load_system, change_vector, conjugate_gradients},
    {"pagerank", load_pattern, NULL, pagerank},
    {"components", load_undirected, remove_edge, components},
    {NULL},
};
