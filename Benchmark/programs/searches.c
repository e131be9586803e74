/* Searches from one source. */
#include "programs.h"

/* ---- Breadth first, with parents, pushing or pulling (Beamer, Asanovic and Patterson, 2012) ---- */

typedef struct {
  bool pulls, has_pulled;
  int64_t unexplored_edges;
  GrB_Index previous_size;
  GrB_Vector frontier_degrees;
} Direction;

static void choose_direction(Direction* direction, const Job* job, GrB_Vector frontier, GrB_Index size) {
  enum { kEdgeShare = 8, kLargeFrontier = 8, kSmallFrontier = 512 };
  const bool grows = size > direction->previous_size, shrinks = size < direction->previous_size;
  direction->previous_size = size;
  if (direction->pulls) {
    direction->pulls = !shrinks || size > job->n / kSmallFrontier;
  } else if (direction->unexplored_edges < (int64_t)job->n) {
    return;
  } else if (direction->has_pulled) {
    direction->pulls = grows && size > job->n / kLargeFrontier;
  } else {
    int64_t edges = 0;
    OK(GrB_Vector_assign(direction->frontier_degrees, frontier, NULL, job->u, GrB_ALL, job->n, GrB_DESC_RS));
    OK(GrB_Vector_reduce_INT64(&edges, NULL, GrB_PLUS_MONOID_INT64, direction->frontier_degrees, NULL));
    direction->unexplored_edges -= edges;
    direction->pulls = grows && edges > direction->unexplored_edges / kEdgeShare;
  }
  direction->has_pulled |= direction->pulls;
}

static void parents(Job* job) {
  const GrB_Index source = row_of(marked_edge(job));
  GrB_Vector parent = job->w = new_vector(GrB_INT32, job->n), frontier = new_vector(GrB_INT32, job->n);
  Direction direction = {.unexplored_edges = (int64_t)matrix_entries(job->A),
                         .frontier_degrees = new_vector(GrB_INT64, job->n)};
  hold_vector(parent, GxB_BITMAP + GxB_FULL);
  OK(GrB_Vector_setElement_INT32(parent, (int32_t)source, source));
  OK(GrB_Vector_setElement_INT32(frontier, (int32_t)source, source));
  for (GrB_Index size = 1, depth = 1; size > 0; depth++) {
    choose_direction(&direction, job, frontier, size);
    hold_vector(frontier, direction.pulls ? GxB_BITMAP : GxB_SPARSE);
    if (direction.pulls) {
      OK(GrB_mxv(frontier, parent, NULL, GxB_ANY_SECONDI_INT32, job->B, frontier, GrB_DESC_RSC));
    } else {
      OK(GrB_vxm(frontier, parent, NULL, GxB_ANY_SECONDI_INT32, frontier, job->A, GrB_DESC_RSC));
    }
    size = entries(frontier);
    job->total += (double)(size * depth);
    OK(GrB_Vector_assign(parent, frontier, NULL, frontier, GrB_ALL, job->n, GrB_DESC_S));
  }
  FREE_VECTORS(frontier, direction.frontier_degrees);
}

/* Any parent will do, so the checksum asks only whether each has an edge to its child. */
static void check_parents(Job* job) {
  for (GrB_Index child = 0; child < job->n; child++) {
    int32_t parent = 0;
    if (OK(GrB_Vector_extractElement_INT32(&parent, job->w, child)) == GrB_NO_VALUE) continue;
    const bool linked = OK(GxB_Matrix_isStoredElement(job->A, parent, child)) == GrB_SUCCESS;
    OK(GrB_Vector_setElement_INT32(job->w, linked, child));
  }
}

static void load_searched_graph(Job* job) {
  load_graph(job);
  choose_sources(job);
}

/* ---- Delta-stepping (Meyer and Sanders, 2003) ---- */

static void load_lengths(Job* job) {
  load_weighted(job);
  choose_sources(job);
  GrB_Matrix lengths = new_matrix(GrB_INT32, job->n, job->n);
  OK(GrB_Matrix_assign(lengths, NULL, NULL, job->A, GrB_ALL, job->n, GrB_ALL, job->n, NULL));
  OK(GrB_Matrix_free(&job->A));
  job->A = job->B = lengths;
}

typedef struct {
  GrB_Index n;
  GrB_Vector distance, reached, settled; /* reached but not yet settled; and settled in this bucket */
  GrB_Vector bucket, offers, better;
} Stepping;

static void relax_light_edges(const Stepping* s, GrB_Matrix light, int32_t bound) {
  while (entries(s->bucket) > 0) {
    OK(GrB_vxm(s->offers, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT32, s->bucket, light, NULL));
    OK(GrB_Vector_assign_BOOL(s->settled, s->bucket, NULL, true, GrB_ALL, s->n, GrB_DESC_S));
    if (entries(s->offers) == 0) return;
    OK(GrB_Vector_eWiseMult_BinaryOp(s->better, NULL, NULL, GrB_LT_INT32, s->offers, s->distance, NULL));
    OK(GrB_Vector_select_BOOL(s->better, NULL, NULL, GrB_VALUENE_BOOL, s->better, false, NULL));
    if (entries(s->better) == 0) return;
    OK(GrB_Vector_assign_BOOL(s->reached, s->better, NULL, true, GrB_ALL, s->n, GrB_DESC_S));
    OK(GrB_Vector_clear(s->bucket));
    OK(GrB_Vector_select_INT32(s->bucket, s->better, NULL, GrB_VALUELT_INT32, s->offers, bound, GrB_DESC_S));
    OK(GrB_Vector_assign(s->distance, s->better, NULL, s->offers, GrB_ALL, s->n, GrB_DESC_S));
  }
}

static void relax_heavy_edges(const Stepping* s, GrB_Matrix heavy) {
  OK(GrB_Vector_clear(s->bucket));
  OK(GrB_Vector_assign(s->bucket, s->settled, NULL, s->distance, GrB_ALL, s->n, GrB_DESC_S));
  OK(GrB_vxm(s->offers, NULL, NULL, GrB_MIN_PLUS_SEMIRING_INT32, s->bucket, heavy, NULL));
  OK(GrB_Vector_eWiseMult_BinaryOp(s->better, NULL, NULL, GrB_LT_INT32, s->offers, s->distance, NULL));
  OK(GrB_Vector_assign(s->distance, s->better, NULL, s->offers, GrB_ALL, s->n, NULL));
  OK(GrB_Vector_assign_BOOL(s->reached, s->better, NULL, true, GrB_ALL, s->n, NULL));
}

static void delta_stepping(Job* job) {
  /* Wide buckets suit a graph of long paths, and narrow ones a graph of high degree. */
  const GrB_Index n = job->n, source = row_of(marked_edge(job));
  const int32_t delta = matrix_entries(job->A) < 4 * n ? 64 : 2;
  const Stepping s = {.n = n,
                      .distance = job->w = constant_vector(GrB_INT32, n, INT32_MAX),
                      .reached = new_vector(GrB_BOOL, n),
                      .settled = new_vector(GrB_BOOL, n),
                      .bucket = new_vector(GrB_INT32, n),
                      .offers = new_vector(GrB_INT32, n),
                      .better = new_vector(GrB_BOOL, n)};
  GrB_Vector none = new_vector(GrB_BOOL, n);
  const GrB_Vector sparse[] = {s.settled, s.bucket, s.offers, s.better};
  for (int k = 0; k < 4; k++) hold_vector(sparse[k], GxB_SPARSE);
  hold_vector(s.reached, GxB_BITMAP);
  GrB_Matrix light = new_matrix(GrB_INT32, n, n), heavy = new_matrix(GrB_INT32, n, n);
  OK(GrB_Matrix_select_INT32(light, NULL, NULL, GrB_VALUELE_INT32, job->A, delta, NULL));
  OK(GrB_Matrix_select_INT32(heavy, NULL, NULL, GrB_VALUEGT_INT32, job->A, delta, NULL));
  OK(GrB_Vector_setElement_INT32(s.distance, 0, source));
  OK(GrB_Vector_setElement_BOOL(s.reached, true, source));
  for (int32_t bound = delta; entries(s.reached) > 0; bound += delta) {
    OK(GrB_Vector_clear(s.bucket));
    OK(GrB_Vector_assign(s.bucket, s.reached, NULL, s.distance, GrB_ALL, n, NULL));
    OK(GrB_Vector_select_INT32(s.bucket, NULL, NULL, GrB_VALUELT_INT32, s.bucket, bound, NULL));
    relax_light_edges(&s, light, bound);
    relax_heavy_edges(&s, heavy);
    OK(GrB_Vector_assign(s.reached, s.settled, NULL, none, GrB_ALL, n, GrB_DESC_S));
    OK(GrB_Vector_clear(s.settled));
  }
  FREE_VECTORS(s.reached, s.settled, s.bucket, s.offers, s.better, none);
  OK(GrB_Matrix_free(&light));
  OK(GrB_Matrix_free(&heavy));
}

static void drop_unreached(Job* job) {
  OK(GrB_Vector_select_INT32(job->w, NULL, NULL, GrB_VALUELT_INT32, job->w, INT32_MAX, NULL));
}

/* ---- Betweenness centrality, from a batch of sources (Brandes, 2001) ---- */

enum { kSources = 4 };

/* X<mask> = X * forward, as that or from its transpose. */
static void step(GrB_Matrix X, GrB_Matrix mask, bool complement, bool pulls, GrB_Matrix forward, GrB_Matrix backward) {
  hold_matrix(X, pulls ? GxB_BITMAP : GxB_SPARSE);
  const GrB_Descriptor pushing = complement ? GrB_DESC_RSC : GrB_DESC_RS;
  const GrB_Descriptor pulling = complement ? GrB_DESC_RSCT1 : GrB_DESC_RST1;
  OK(GrB_mxm(X, mask, NULL, GxB_PLUS_FIRST_FP64, X, pulls ? backward : forward, pulls ? pulling : pushing));
}

/* Counts the shortest paths from each source, keeps each level's pattern, and returns how many there are. */
static GrB_Index count_paths(const Job* job, GrB_Matrix paths, GrB_Matrix* levels) {
  const GrB_Index n = job->n;
  GrB_Matrix frontier = new_matrix(GrB_FP64, kSources, n);
  for (int k = 0; k < kSources; k++) {
    const GrB_Index source = row_of(job->marked[(job->repeat + k) % job->runs]);
    OK(GrB_Matrix_setElement_FP64(paths, 1, k, source));
    OK(GrB_Matrix_setElement_FP64(frontier, 1, k, source));
  }
  step(frontier, paths, true, false, job->A, job->B);
  GrB_Index depth = 0;
  for (bool pulls = false; matrix_entries(frontier) > 0; depth++) {
    levels[depth] = new_matrix(GrB_BOOL, kSources, n);
    OK(GrB_Matrix_assign_BOOL(levels[depth], frontier, NULL, true, GrB_ALL, kSources, GrB_ALL, n, GrB_DESC_S));
    OK(GrB_Matrix_assign(paths, NULL, GrB_PLUS_FP64, frontier, GrB_ALL, kSources, GrB_ALL, n, NULL));
    pulls = (double)matrix_entries(frontier) > (pulls ? 0.06 : 0.1) * (double)(kSources * n);
    step(frontier, paths, true, pulls, job->A, job->B);
  }
  OK(GrB_Matrix_free(&frontier));
  return depth;
}

static void betweenness(Job* job) {
  const GrB_Index n = job->n;
  GrB_Matrix paths = new_matrix(GrB_FP64, kSources, n), *levels = allocate(n, sizeof(GrB_Matrix));
  hold_matrix(paths, GxB_BITMAP + GxB_FULL);
  const GrB_Index depth = count_paths(job, paths, levels);

  GrB_Matrix credit = new_matrix(GrB_FP64, kSources, n), share = new_matrix(GrB_FP64, kSources, n);
  OK(GrB_Matrix_assign_FP64(credit, NULL, NULL, 1, GrB_ALL, kSources, GrB_ALL, n, NULL));
  for (GrB_Index level = depth; level-- > 1;) {
    OK(GrB_Matrix_eWiseMult_BinaryOp(share, levels[level], NULL, GrB_DIV_FP64, credit, paths, GrB_DESC_RS));
    const double size = (double)matrix_entries(share), density = size / (double)(kSources * n);
    const double ratio = size / (double)matrix_entries(levels[level - 1]);
    step(share, levels[level - 1], false, (density > 0.1 && ratio > 1) || (density > 0.01 && ratio > 10), job->B,
         job->A);
    OK(GrB_Matrix_eWiseMult_BinaryOp(credit, NULL, GrB_PLUS_FP64, GrB_TIMES_FP64, share, paths, NULL));
  }
  job->w = constant_vector(GrB_FP64, n, -kSources);
  OK(GrB_Matrix_reduce_Monoid(job->w, NULL, GrB_PLUS_FP64, GrB_PLUS_MONOID_FP64, credit, GrB_DESC_T0));

  for (GrB_Index level = 0; level < depth; level++) OK(GrB_Matrix_free(&levels[level]));
  free(levels);
  OK(GrB_Matrix_free(&paths));
  OK(GrB_Matrix_free(&credit));
  OK(GrB_Matrix_free(&share));
}

const Workload kSearches[] = {
    {"parents", load_searched_graph, change_graph, parents, check_parents},
    {"delta_stepping", load_lengths, change_graph, delta_stepping, drop_unreached},
    {"betweenness", load_searched_graph, change_graph, betweenness},
    {NULL},
};
