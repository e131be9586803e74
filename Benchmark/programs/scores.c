/* Programs that give each vertex a score, or pick some out. */
#include "programs.h"

/* ---- PageRank in single precision, by the GAP benchmark's method ---- */

static void pagerank_fp32(Job* job) {
  enum { kSteps = 20 };
  const GrB_Index n = job->n;
  const float damping = 0.85F;
  GrB_Vector rank = constant_vector(GrB_FP32, n, 1 / (double)n), previous = new_vector(GrB_FP32, n);
  GrB_Vector divisor = constant_vector(GrB_FP32, n, 1 / damping), share = new_vector(GrB_FP32, n);
  OK(GrB_Vector_apply_BinaryOp2nd_FP32(divisor, NULL, GrB_MAX_FP32, GrB_DIV_FP32, job->u, damping, NULL));
  for (int step = 0; step < kSteps; step++) {
    GrB_Vector spare = previous;
    previous = rank;
    rank = spare;
    float change = 0;
    OK(GrB_Vector_eWiseMult_BinaryOp(share, NULL, NULL, GrB_DIV_FP32, previous, divisor, NULL));
    OK(GrB_Vector_assign_FP32(rank, NULL, NULL, (1 - damping) / (float)n, GrB_ALL, n, NULL));
    OK(GrB_mxv(rank, NULL, GrB_PLUS_FP32, GxB_PLUS_SECOND_FP32, job->B, share, NULL));
    OK(GrB_Vector_assign(previous, NULL, GrB_MINUS_FP32, rank, GrB_ALL, n, NULL));
    OK(GrB_Vector_apply(previous, NULL, NULL, GrB_ABS_FP32, previous, NULL));
    OK(GrB_Vector_reduce_FP32(&change, NULL, GrB_PLUS_MONOID_FP32, previous, NULL));
    if (step == 0) job->total = change;
  }
  job->w = rank;
  job->tolerance = 1e-2; /* single-precision sums of a million terms, in any order */
  FREE_VECTORS(previous, divisor, share);
}

/* ---- The largest k for which each vertex is in the k-core, by peeling ---- */

static void core_numbers(Job* job) {
  const GrB_Index n = job->n;
  GrB_Vector core = job->w = new_vector(GrB_INT64, n), degree = NULL, peeled = new_vector(GrB_INT64, n);
  GrB_Vector lost = new_vector(GrB_INT64, n), done = new_vector(GrB_BOOL, n);
  OK(GrB_Vector_dup(&degree, job->u));
  for (int64_t k = 1; entries(degree) > 0; k++) {
    OK(GrB_Vector_assign_INT64(core, degree, NULL, k, GrB_ALL, n, GrB_DESC_S));
    OK(GrB_Vector_select_INT64(peeled, NULL, NULL, GrB_VALUEEQ_INT64, degree, k, NULL));
    while (entries(peeled) > 0) {
      OK(GrB_Vector_assign_BOOL(done, peeled, NULL, true, GrB_ALL, n, GrB_DESC_S));
      OK(GrB_vxm(lost, NULL, NULL, GxB_PLUS_PAIR_INT64, peeled, job->A, NULL));
      OK(GrB_Vector_eWiseAdd_BinaryOp(degree, done, NULL, GrB_MINUS_INT64, degree, lost, GrB_DESC_RSC));
      OK(GrB_Vector_select_INT64(peeled, NULL, NULL, GrB_VALUELE_INT64, degree, k, NULL));
    }
  }
  FREE_VECTORS(degree, peeled, lost, done);
}

/* ---- A maximal independent set (Luby, 1986) ---- */

static void independent_set(Job* job) {
  const GrB_Index n = job->n;
  GrB_Vector members = job->w = new_vector(GrB_BOOL, n), candidates = new_vector(GrB_BOOL, n);
  GrB_Vector draw = own_numbers(GrB_UINT64, n), score = new_vector(GrB_FP64, n), rival = new_vector(GrB_FP64, n);
  GrB_Vector winners = new_vector(GrB_BOOL, n), losers = new_vector(GrB_BOOL, n), none = new_vector(GrB_BOOL, n);
  OK(GrB_Vector_assign_BOOL(members, job->u, NULL, true, GrB_ALL, n, GrB_DESC_SC));
  OK(GrB_Vector_assign_BOOL(candidates, job->u, NULL, true, GrB_ALL, n, GrB_DESC_S));
  while (entries(candidates) > 0) {
    /* A step of a linear congruential generator. Vertices of low degree are favoured. */
    OK(GrB_Vector_apply_BinaryOp2nd_UINT64(draw, candidates, NULL, GrB_TIMES_UINT64, draw, 0x5851f42d4c957f2d,
                                           GrB_DESC_RS));
    OK(GrB_Vector_apply_BinaryOp2nd_UINT64(draw, NULL, NULL, GrB_PLUS_UINT64, draw, 0x14057b7ef767814f, NULL));
    OK(GrB_Vector_eWiseMult_BinaryOp(score, candidates, NULL, GrB_DIV_FP64, draw, job->u, GrB_DESC_RS));
    if (entries(candidates) < n / 10) {
      OK(GrB_vxm(rival, candidates, NULL, GrB_MAX_FIRST_SEMIRING_FP64, score, job->A, GrB_DESC_RS));
    } else {
      OK(GrB_mxv(rival, candidates, NULL, GrB_MAX_SECOND_SEMIRING_FP64, job->A, score, GrB_DESC_RS));
    }
    OK(GrB_Vector_eWiseAdd_BinaryOp(winners, NULL, NULL, GrB_GT_FP64, score, rival, NULL));
    OK(GrB_Vector_select_BOOL(winners, NULL, NULL, GrB_VALUEEQ_BOOL, winners, true, NULL));
    OK(GrB_Vector_assign_BOOL(members, winners, NULL, true, GrB_ALL, n, GrB_DESC_S));
    OK(GrB_Vector_assign(candidates, winners, NULL, none, GrB_ALL, n, GrB_DESC_S));
    if (entries(winners) < n / 10) {
      OK(GrB_vxm(losers, candidates, NULL, GxB_ANY_PAIR_BOOL, winners, job->A, GrB_DESC_RS));
    } else {
      OK(GrB_mxv(losers, candidates, NULL, GxB_ANY_PAIR_BOOL, job->A, winners, GrB_DESC_RS));
    }
    OK(GrB_Vector_assign(candidates, losers, NULL, none, GrB_ALL, n, GrB_DESC_S));
  }
  FREE_VECTORS(candidates, draw, score, rival, winners, losers, none);
}

const Workload kScores[] = {
    {"pagerank_fp32", load_graph, change_graph, pagerank_fp32},
    {"core_numbers", load_undirected_graph, change_graph, core_numbers},
    {"independent_set", load_undirected_graph, change_graph, independent_set},
    {NULL},
};
