/* Programs that put the vertices into groups. */
#include "programs.h"

/* ---- Connected components: FastSV (Zhang, Azad and Hu, 2020), hooking by a product ---- */

/* A matrix with one entry in each column, whose arrays are packed for each product and then taken back. */
typedef struct {
  GrB_Matrix matrix;
  GrB_Index *starts, *parents;
  void* value;
} Forest;

static void hook(Forest* forest, GrB_Index n, GrB_Vector parent, GrB_Vector offers) {
  GrB_Index starts_bytes = (n + 1) * sizeof(GrB_Index), parents_bytes = n * sizeof(GrB_Index), value_bytes = 1;
  bool iso = true, jumbled = false;
  OK(GxB_Matrix_pack_CSC(forest->matrix, &forest->starts, &forest->parents, &forest->value, starts_bytes, parents_bytes,
                         value_bytes, iso, jumbled, NULL));
  OK(GrB_mxv(parent, NULL, GrB_MIN_UINT32, GrB_MIN_SECOND_SEMIRING_UINT32, forest->matrix, offers, NULL));
  OK(GxB_Matrix_unpack_CSC(forest->matrix, &forest->starts, &forest->parents, &forest->value, &starts_bytes,
                           &parents_bytes, &value_bytes, &iso, &jumbled, NULL));
}

static void fast_sv(Job* job) {
  GrB_Index n = job->n;
  Forest forest = {new_matrix(GrB_BOOL, n, n), allocate(n + 1, sizeof(GrB_Index)), allocate(n, sizeof(GrB_Index)),
                   allocate(1, sizeof(bool))};
  *(bool*)forest.value = false;
  for (GrB_Index i = 0; i <= n; i++) forest.starts[i] = i;
  GrB_Vector parent = job->w = own_numbers(GrB_UINT32, n), grandparent = NULL, least = NULL;
  GrB_Vector next = new_vector(GrB_UINT32, n), same = new_vector(GrB_BOOL, n);
  OK(GrB_Vector_dup(&grandparent, parent));
  OK(GrB_Vector_dup(&least, parent));
  OK(GrB_Vector_extractTuples_UINT64(NULL, forest.parents, &n, parent));
  for (bool done = false; !done;) {
    OK(GrB_mxv(least, NULL, GrB_MIN_UINT32, GrB_MIN_SECOND_SEMIRING_UINT32, job->A, grandparent, NULL));
    hook(&forest, n, parent, least);
    OK(GrB_Vector_eWiseAdd_BinaryOp(parent, NULL, GrB_MIN_UINT32, GrB_MIN_UINT32, least, grandparent, NULL));
    OK(GrB_Vector_extractTuples_UINT64(NULL, forest.parents, &n, parent));
    OK(GrB_Vector_extract(next, NULL, NULL, parent, forest.parents, n, NULL));
    OK(GrB_Vector_eWiseMult_BinaryOp(same, NULL, NULL, GrB_EQ_UINT32, next, grandparent, NULL));
    OK(GrB_Vector_reduce_BOOL(&done, NULL, GrB_LAND_MONOID_BOOL, same, NULL));
    GrB_Vector spare = grandparent;
    grandparent = next;
    next = spare;
  }
  FREE_VECTORS(grandparent, least, next, same);
  OK(GrB_Matrix_free(&forest.matrix));
  free(forest.starts);
  free(forest.parents);
  free(forest.value);
}

/* ---- Label propagation: each vertex takes the commonest label among its neighbours ---- */

/* The least of the commonest of so many labels. `counts` has a zero for each label, before and after. */
static uint64_t commonest(const uint64_t* labels, GrB_Index count, uint32_t* counts) {
  uint64_t best = labels[0];
  for (GrB_Index p = 0; p < count; p++) {
    const uint64_t label = labels[p];
    counts[label]++;
    if (counts[label] > counts[best] || (counts[label] == counts[best] && label < best)) best = label;
  }
  for (GrB_Index p = 0; p < count; p++) counts[labels[p]] = 0;
  return best;
}

static void label_propagation(Job* job) {
  enum { kRounds = 3 };
  const GrB_Index n = job->n;
  GrB_Index count = matrix_entries(job->A);
  GrB_Index *rows = allocate(count, sizeof(GrB_Index)), *labels = allocate(count, sizeof(GrB_Index));
  uint32_t* counts = memset(allocate(n, sizeof(uint32_t)), 0, n * sizeof(uint32_t));
  GrB_Matrix heard = new_matrix(GrB_UINT64, n, n), diagonal = NULL;
  OK(GrB_Matrix_set_INT32(heard, GrB_ROWMAJOR, GrB_STORAGE_ORIENTATION_HINT));
  OK(GrB_Matrix_assign_UINT64(heard, job->A, NULL, 1, GrB_ALL, n, GrB_ALL, n, GrB_DESC_S));
  job->w = own_numbers(GrB_UINT64, n);
  OK(GrB_Matrix_diag(&diagonal, job->w, 0));
  for (int round = 0; round < kRounds; round++) {
    OK(GrB_mxm(heard, NULL, NULL, GrB_MIN_SECOND_SEMIRING_UINT64, heard, diagonal, NULL));
    OK(GrB_Matrix_extractTuples_UINT64(rows, NULL, labels, &count, heard));
    for (GrB_Index first = 0, last = 0; first < count; first = last) {
      while (last < count && rows[last] == rows[first]) last++;
      const uint64_t label = commonest(labels + first, last - first, counts);
      OK(GrB_Matrix_setElement_UINT64(diagonal, label, rows[first], rows[first]));
    }
  }
  OK(GxB_Vector_diag(job->w, diagonal, 0, NULL));
  OK(GrB_Matrix_free(&heard));
  OK(GrB_Matrix_free(&diagonal));
  free(rows);
  free(labels);
  free(counts);
}

/* ---- Cutting edges by their ends' groups, with an operator that has no text and reads the program's own array ---- */

static const uint64_t* group_of;

static void in_two_groups(void* z, const void* x, GrB_Index i, GrB_Index j, const void* wanted) {
  (void)x;
  *(bool*)z = (group_of[i] != group_of[j]) == *(const bool*)wanted;
}

static void keep_edges(GrB_Matrix A, GrB_Type type, const uint64_t* groups, bool between_groups) {
  GrB_IndexUnaryOp op = NULL;
  group_of = groups;
  OK(GrB_IndexUnaryOp_new(&op, in_two_groups, GrB_BOOL, type, GrB_BOOL));
  OK(GrB_Matrix_select_BOOL(A, NULL, NULL, op, A, between_groups, NULL));
  OK(GrB_Matrix_wait(A, GrB_MATERIALIZE));
  OK(GrB_IndexUnaryOp_free(&op));
}

/* ---- A minimum spanning forest, by Boruvka's method ---- */

/* An edge's key is its weight, its lesser end and its greater end, so no two are equal. */
enum { kEndBits = 28, kEndMask = (1 << kEndBits) - 1 };

static void edge_key(void* z, const void* x, GrB_Index i, GrB_Index j, const void* y) {
  (void)x;
  (void)y;
  const uint64_t low = i < j ? i : j, high = i < j ? j : i;
  *(uint64_t*)z = ((uint64_t)small_integer(key_of(low, high)) << kEndBits | low) << kEndBits | high;
}

static void load_keyed_edges(Job* job) {
  load_undirected_graph(job);
  GrB_IndexUnaryOp op = NULL;
  GrB_Matrix keys = new_matrix(GrB_UINT64, job->n, job->n);
  OK(GrB_IndexUnaryOp_new(&op, edge_key, GrB_UINT64, GrB_BOOL, GrB_BOOL));
  OK(GrB_Matrix_apply_IndexOp_BOOL(keys, NULL, NULL, op, job->A, false, NULL));
  OK(GrB_Matrix_wait(keys, GrB_MATERIALIZE));
  OK(GrB_IndexUnaryOp_free(&op));
  OK(GrB_Matrix_free(&job->A));
  job->A = job->B = keys;
}

/* Points every vertex at its root, and lists the roots. */
static void shortcut(GrB_Vector parent, GrB_Index* roots, GrB_Index n) {
  GrB_Vector grandparent = new_vector(GrB_UINT64, n), moved = new_vector(GrB_BOOL, n);
  for (bool any = true; any;) {
    OK(GrB_Vector_extractTuples_UINT64(NULL, roots, &n, parent));
    OK(GrB_Vector_extract(grandparent, NULL, NULL, parent, roots, n, NULL));
    OK(GrB_Vector_eWiseMult_BinaryOp(moved, NULL, NULL, GrB_NE_UINT64, parent, grandparent, NULL));
    OK(GrB_Vector_assign(parent, NULL, NULL, grandparent, GrB_ALL, n, NULL));
    OK(GrB_Vector_reduce_BOOL(&any, NULL, GrB_LOR_MONOID_BOOL, moved, NULL));
  }
  FREE_VECTORS(grandparent, moved);
}

static void spanning_forest(Job* job) {
  const GrB_Index n = job->n;
  GrB_Index *roots = allocate(n, sizeof(GrB_Index)), *trees = allocate(n, sizeof(GrB_Index));
  uint64_t *keys = allocate(n, sizeof(uint64_t)), *chosen = allocate(n, sizeof(uint64_t));
  GrB_Vector parent = job->w = own_numbers(GrB_UINT64, n), lightest = new_vector(GrB_UINT64, n);
  GrB_Matrix edges = NULL;
  OK(GrB_Matrix_dup(&edges, job->A));
  shortcut(parent, roots, n);
  while (matrix_entries(edges) > 0) {
    /* The lightest edge out of each vertex, and then out of each tree. */
    GrB_Index count = n;
    OK(GrB_Matrix_reduce_Monoid(lightest, NULL, NULL, GrB_MIN_MONOID_UINT64, edges, NULL));
    OK(GrB_Vector_extractTuples_UINT64(trees, keys, &count, lightest));
    for (GrB_Index p = 0; p < count; p++) trees[p] = roots[trees[p]];
    OK(GrB_Vector_clear(lightest));
    OK(GrB_Vector_build_UINT64(lightest, trees, keys, count, GrB_MIN_UINT64));
    OK(GrB_Vector_extractTuples_UINT64(trees, keys, &count, lightest));
    for (GrB_Index p = 0; p < count; p++) chosen[trees[p]] = keys[p];
    /* Each tree joins the one across that edge. Of two that choose the same edge, the lesser stays a root. */
    for (GrB_Index p = 0; p < count; p++) {
      const uint64_t key = keys[p], other = roots[key & kEndMask] ^ roots[key >> kEndBits & kEndMask] ^ trees[p];
      const bool stays = chosen[other] == key && trees[p] < other;
      job->total += stays ? 0 : (double)(key >> 2 * kEndBits);
      keys[p] = stays ? trees[p] : other;
    }
    GrB_Vector joined = new_vector(GrB_UINT64, count);
    GrB_Index bytes = count * sizeof(uint64_t);
    void* values = memcpy(allocate(count, sizeof(uint64_t)), keys, bytes);
    OK(GxB_Vector_pack_Full(joined, &values, bytes, false, NULL));
    OK(GrB_Vector_assign(parent, NULL, NULL, joined, trees, count, NULL));
    OK(GrB_Vector_free(&joined));
    shortcut(parent, roots, n);
    keep_edges(edges, GrB_UINT64, roots, true);
  }
  OK(GrB_Vector_free(&lightest));
  OK(GrB_Matrix_free(&edges));
  free(roots);
  free(trees);
  free(keys);
  free(chosen);
}

/* ---- Strong components, by least labels forwards and backwards (Yan and others, 2014) ---- */

/* For each vertex, the least of those that reach it. */
static GrB_Vector least_ancestors(GrB_Matrix A, GrB_Index n) {
  GrB_Vector label = own_numbers(GrB_UINT64, n), changed = NULL;
  GrB_Vector offers = new_vector(GrB_UINT64, n), lower = new_vector(GrB_BOOL, n);
  OK(GrB_Vector_dup(&changed, label));
  while (entries(changed) > 0) {
    OK(GrB_vxm(offers, NULL, NULL, GrB_MIN_FIRST_SEMIRING_UINT64, changed, A, NULL));
    OK(GrB_Vector_eWiseMult_BinaryOp(lower, NULL, NULL, GrB_LT_UINT64, offers, label, NULL));
    OK(GrB_Vector_assign(label, lower, NULL, offers, GrB_ALL, n, NULL));
    OK(GrB_Vector_clear(changed));
    OK(GrB_Vector_assign(changed, lower, NULL, label, GrB_ALL, n, NULL));
  }
  FREE_VECTORS(changed, offers, lower);
  return label;
}

static void strong_components(Job* job) {
  GrB_Index n = job->n;
  uint64_t* groups = allocate(n, sizeof(uint64_t));
  GrB_Vector component = job->w = new_vector(GrB_UINT64, n), found = new_vector(GrB_BOOL, n);
  GrB_Matrix forward = NULL, backward = NULL;
  OK(GrB_Matrix_dup(&forward, job->A));
  OK(GrB_Matrix_dup(&backward, job->B));
  while (entries(component) < n) {
    GrB_Vector from = least_ancestors(forward, n), to = least_ancestors(backward, n);
    OK(GrB_Vector_eWiseMult_BinaryOp(found, component, NULL, GrB_EQ_UINT64, from, to, GrB_DESC_RSC));
    OK(GrB_Vector_assign(component, found, NULL, from, GrB_ALL, n, NULL));
    /* A component lies among vertices that agree on both labels. One that is found is cut up. */
    OK(GrB_Vector_apply_BinaryOp2nd_UINT64(to, NULL, NULL, GrB_TIMES_UINT64, to, n, NULL));
    OK(GrB_Vector_eWiseAdd_BinaryOp(to, NULL, NULL, GrB_PLUS_UINT64, to, from, NULL));
    OK(GrB_Vector_apply_IndexOp_INT64(to, component, NULL, GrB_ROWINDEX_INT64, to, (int64_t)(n * n), GrB_DESC_S));
    OK(GrB_Vector_extractTuples_UINT64(NULL, groups, &n, to));
    keep_edges(forward, GrB_BOOL, groups, false);
    keep_edges(backward, GrB_BOOL, groups, false);
    FREE_VECTORS(from, to);
  }
  OK(GrB_Vector_free(&found));
  OK(GrB_Matrix_free(&forward));
  OK(GrB_Matrix_free(&backward));
  free(groups);
}

const Workload kGroupings[] = {
    {"fast_sv", load_undirected_graph, change_graph, fast_sv},
    {"label_propagation", load_undirected_graph, change_graph, label_propagation},
    {"spanning_forest", load_keyed_edges, change_graph, spanning_forest},
    {"strong_components", load_graph, change_graph, strong_components},
    {NULL},
};
