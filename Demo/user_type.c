/* A semiring on a user's struct: the length of the shortest two-step route between vertices, and how many routes have
 * that length. The type and operators are given as C text, which the JIT compiles into the multiply's inner loop. They
 * are given as functions too, and those are called when the JIT is off. */
#include "demo.h"

/* clang-format off */
/* The preface goes at the top of every kernel, for what definitions share. */
DEFINE(kPreface, static inline int64_t if_least(double length, double least, int64_t count) {
  return length == least ? count : 0;
})
DEFINE(kRoute, typedef struct { double length; int64_t count; } route;)
DEFINE(kShorter, void route_shorter(route* z, const route* x, const route* y) {
  const double least = x->length < y->length ? x->length : y->length;
  z->count = if_least(x->length, least, x->count) + if_least(y->length, least, y->count);
  z->length = least;
})
DEFINE(kJoin, void route_join(route* z, const route* x, const route* y) {
  z->length = x->length + y->length;
  z->count = x->count * y->count;
})
/* clang-format on */

static route route_by_hand(const Graph* g, GrB_Index i, GrB_Index j) {
  route best = {INFINITY, 0};
  for (GrB_Index e = g->first[i]; e < g->first[i + 1]; e++) {
    const double onward = edge_weight(g, g->to[e], j);
    if (onward > 0) route_shorter(&best, &best, &(route){g->weight[e] + onward, 1});
  }
  return best;
}

/* Squares A, checks each cell of the result, and says which kind of kernel ran. */
static void square(const char* label, GrB_Semiring semiring, GrB_Type type, GrB_Matrix A, const Graph* g) {
  Weft_Launches before, after;
  GrB_Matrix C = NULL;
  OK(GrB_Matrix_new(&C, type, g->n, g->n));
  OK(Weft_launches(&before));
  OK(GrB_mxm(C, NULL, NULL, semiring, A, A, NULL));
  OK(GrB_wait(C, GrB_MATERIALIZE));
  OK(Weft_launches(&after));
  int64_t routes = 0;
  for (GrB_Index i = 0; i < g->n; i++) {
    for (GrB_Index j = 0; j < g->n; j++) {
      route found = {INFINITY, 0};
      const route expected = route_by_hand(g, i, j);
      OK(GrB_Matrix_extractElement_UDT(&found, C, i, j));
      VERIFY(found.length == expected.length && found.count == expected.count);
      routes += found.count;
    }
  }
  const uint64_t specialised =
      after.compiled + after.disk + after.memory - before.compiled - before.disk - before.memory;
  printf("%s: %" PRId64 " shortest routes, from %s kernel. Verified.\n", label, routes,
         specialised ? "a compiled" : "the generic");
  OK(GrB_free(&C));
}

int main(void) {
  OK(GrB_init(GrB_NONBLOCKING));
  OK(GrB_Global_set_String(GrB_GLOBAL, (char*)kPreface, GxB_JIT_C_PREFACE));
  OK(GrB_Global_set_INT32(GrB_GLOBAL, Weft_COMPILE_NOW, Weft_COMPILE)); /* even for a job this small */

  GrB_Type type = NULL;
  GrB_BinaryOp shorter = NULL, join = NULL;
  GrB_Monoid shortest = NULL;
  GrB_Semiring semiring = NULL;
  route none = {INFINITY, 0};
  OK(GxB_Type_new(&type, sizeof(route), "route", kRoute));
  OK(GxB_BinaryOp_new(&shorter, (GxB_binary_function)route_shorter, type, type, type, "route_shorter", kShorter));
  OK(GxB_BinaryOp_new(&join, (GxB_binary_function)route_join, type, type, type, "route_join", kJoin));
  OK(GrB_Monoid_new_UDT(&shortest, shorter, &none));
  OK(GrB_Semiring_new(&semiring, shortest, join));

  Graph graph = random_graph(300, 20);
  GrB_Matrix A = NULL;
  OK(GrB_Matrix_new(&A, type, graph.n, graph.n));
  for (GrB_Index e = 0; e < graph.edges; e++) {
    route edge = {graph.weight[e], 1};
    OK(GrB_Matrix_setElement_UDT(A, &edge, graph.from[e], graph.to[e]));
  }

  square("JIT on ", semiring, type, A, &graph);
  OK(GrB_Global_set_INT32(GrB_GLOBAL, GxB_JIT_OFF, GxB_JIT_C_CONTROL));
  square("JIT off", semiring, type, A, &graph);

  OK(GrB_free(&A));
  OK(GrB_free(&semiring));
  OK(GrB_free(&shortest));
  OK(GrB_free(&join));
  OK(GrB_free(&shorter));
  OK(GrB_free(&type));
  free_graph(&graph);
  return GrB_finalize();
}
