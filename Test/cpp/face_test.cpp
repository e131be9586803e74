// weft.hpp. Each expression is compared with entries worked out by hand, and each algorithm with a plain serial one.
#include <gtest/gtest.h>

#include <Eigen/SparseCore>
#include <map>
#include <numeric>
#include <random>
#include <sstream>
#include <weft.hpp>

#include "io/scratch.hpp"

namespace {

using namespace weft;

WEFT_STRUCT(Route, double length; int64_t count;);

// The entries as "row column value;" or "index value;".
template <class T, int Rank>
std::string shown(const Expression<T, Rank>& source) {
  std::ostringstream out;
  out << source;
  std::string text = out.str();
  std::replace(text.begin(), text.end(), '\n', ';');
  return text;
}

// The error's code and text.
std::string failure(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return std::to_string(error.code()) + " " + error.what();
  }
  return "no error";
}

#define EXPECT_FAILS(statement, code, words)                                                                \
  do {                                                                                                      \
    const std::string found = failure([&] { statement; });                                                  \
    EXPECT_TRUE(found.starts_with(std::to_string(code) + " ") && found.find(words) != found.npos) << found; \
  } while (false)

class Face : public testing::Test {
 protected:
  const Matrix<double> A{2, 3, {{0, 0, 1}, {0, 2, 2}, {1, 1, 3}}};
  const Matrix<double> B{2, 3, {{0, 2, 10}, {1, 0, 20}}};
  const Vector<double> u{3, {{0, 5}, {2, 7}}};
};

TEST_F(Face, ObjectsAreValues) {
  Matrix<double> copy = A;
  copy.set(1, 2, 4);
  copy.erase(0, 0);
  EXPECT_EQ(shown(copy), "0 2 2;1 1 3;1 2 4;");
  EXPECT_EQ(shown(A), "0 0 1;0 2 2;1 1 3;");
  EXPECT_TRUE(copy != A && copy.at(1, 2) == 4 && !copy.get(0, 0));
  Matrix<double> moved = std::move(copy);
  copy = A.t();
  EXPECT_TRUE(copy.rows() == 3 && copy.t() == A);
  moved.resize(1, 3);
  EXPECT_EQ(shown(moved), "0 2 2;");
  EXPECT_FALSE(A == A * 2);
  EXPECT_EQ(Vector<bool>::full({true, false}).values(), (std::vector<bool>{true, false}));
  EXPECT_EQ(shown(Matrix<long long>(2, 2, {1, 1}, {0, 0}, {3, 4}, op::max)), "1 0 4;");
  EXPECT_EQ(shown(Matrix<double>::diagonal(u)), "0 0 5;2 2 7;");
  EXPECT_TRUE(Vector<double>(4, {}, {}).empty() && Vector<double>(4).values().empty());
  EXPECT_EQ(shown(Vector<int8_t>::copy_of(u.handle())), "0 5;2 7;");
}

TEST_F(Face, ArithmeticReadsLikeTheMathematics) {
  EXPECT_EQ(shown(A + B), "0 0 1;0 2 12;1 0 20;1 1 3;");
  EXPECT_EQ(shown(A - B), "0 0 1;0 2 -8;1 0 -20;1 1 3;");
  EXPECT_EQ(shown(A * B.t()), "0 0 20;0 1 20;");
  EXPECT_EQ(shown(A * u), "0 19;");
  EXPECT_EQ(shown(u * B.t()), "0 70;1 100;");
  EXPECT_EQ(shown(-(2 * u) / 4), "0 -2.5;2 -3.5;");
  EXPECT_EQ(shown(product(A, u, min_plus)), "0 6;");
  EXPECT_EQ(shown(product(A.t(), B, Semiring{op::max, op::minus})), "0 2 -9;1 0 -17;2 2 -8;");
  EXPECT_EQ(shown(ewise_mult(A, B)), "0 2 20;");
  EXPECT_EQ(shown(ewise_union(A, B, op::div, 40, 2)), "0 0 0.5;0 2 0.2;1 0 2;1 1 1.5;");
  EXPECT_EQ(shown(kronecker(B, B.t().extract({2}, {0}))), "0 2 100;1 0 200;");
  EXPECT_EQ(shown(B.t().apply(100, op::minus)), "0 1 80;2 0 90;");
  EXPECT_EQ(shown(B.t().apply(op::minus, 100)), "0 1 -80;2 0 -90;");
  EXPECT_EQ(shown(A.select(op::gt, 1.5).select(op::triu, 1)), "0 2 2;");
  EXPECT_EQ(shown(A.apply(op::column_index)), "0 0 0;0 2 2;1 1 1;");
  EXPECT_EQ(shown(A.reduce_rows(op::plus)) + shown(B.reduce_columns(op::min)), "0 3;1 3;0 20;2 10;");
  EXPECT_EQ(shown(A.row(0)) + shown(A.column(1)), "0 1;2 2;1 3;");
  EXPECT_EQ(shown(A.extract({1, 0}, Range{1, 3})) + shown(u.extract(Range{2, 2})), "0 0 3;1 1 2;");
  EXPECT_EQ(shown(u.apply(UnaryOp<double>(GxB_SQRT_FP64)).apply(op::gt, 2.5)), "0 0;2 1;");
}

TEST_F(Face, TypesCombineAsInCppAndASumOfBoolsCounts) {
  const Matrix<bool> P = A;
  EXPECT_EQ(shown(P * P.t()), "0 0 2;1 1 1;");
  EXPECT_EQ(P.reduce(op::plus), 3);
  const Vector<int8_t> small = Vector<int8_t>::full(2, 100);
  EXPECT_EQ(small.reduce(op::plus), -56);
  EXPECT_EQ(small.reduce(op::plus.on<int64_t>()), 200);
  EXPECT_EQ(shown(small / 8) + shown(small / 8.0), "0 12;1 12;0 12.5;1 12.5;");
  const auto z = Vector<std::complex<double>>::full(1, {3, 4});
  EXPECT_EQ(z.apply(op::abs).reduce(op::plus), 5.0);
  EXPECT_FAILS(z.reduce(op::min), GrB_DOMAIN_MISMATCH, "not defined on GxB_FC64_t");
}

TEST_F(Face, MasksAccumulatorsAndRegionsControlTheWrite) {
  const Vector<double> old = Vector<double>::full({1, 2, 3});
  const Vector<bool> mask(3, {{0, true}, {1, false}});
  const auto after = [&](const std::function<void(Vector<double>&)>& assign) {
    Vector<double> w = old;
    assign(w);
    return shown(w);
  };
  using W = Vector<double>&;
  EXPECT_EQ(after([&](W w) { w(mask) = u; }), "0 5;1 2;2 3;");
  EXPECT_EQ(after([&](W w) { w(structure(mask)) = u; }), "0 5;2 3;");
  EXPECT_EQ(after([&](W w) { w(!mask) = u; }), "0 1;2 7;");
  EXPECT_EQ(after([&](W w) { w(replace, !structure(mask)) += u; }), "2 10;");
  EXPECT_EQ(after([&](W w) { w(accumulate(op::times)) = u; }), "0 5;1 2;2 21;");
  EXPECT_EQ(after([&](W w) { w(w.apply(op::gt, 1)) = 0; }), "0 1;1 0;2 0;");
  EXPECT_EQ(after([&](W w) { w.region({2, 0, 1}) = u; }), "1 7;2 5;");
  EXPECT_EQ(after([&](W w) { w(!mask).region(Range{0, 2}) -= 1; }), "0 1;1 1;2 3;");
  EXPECT_EQ(after([&](W w) { w = w - u; }), "0 -4;1 2;2 -4;");
  Matrix<double> C = A;
  C -= B;
  EXPECT_TRUE(C == A - B);
  Matrix<double> D(3, 2);
  D(B.t()) = C.t();
  EXPECT_EQ(shown(D), "0 1 -20;2 0 -8;");
}

TEST_F(Face, AnExpressionKeepsItsOperandsAlive) {
  const auto doubled = Matrix<double>(A) * Vector<double>::full(3, 2);
  EXPECT_EQ(shown(doubled), "0 6;1 6;");
}

TEST_F(Face, ALoopMayChangeWhatItWalksOver) {
  Matrix<double> C = A;
  for (const auto [i, j, x] : C) C.set(1 - i, j, -x);
  EXPECT_EQ(shown(C), "0 0 1;0 1 -3;0 2 2;1 0 -1;1 1 3;1 2 -2;");
  EXPECT_EQ(std::count_if(C.begin(), C.end(), [](const auto& entry) { return entry.value < 0; }), 3);
}

TEST_F(Face, FailuresThrowAndChangeNothing) {
  Matrix<double> C = A;
  EXPECT_FAILS(C = A * B, GrB_DIMENSION_MISMATCH, "2-by-3");
  EXPECT_FAILS(C += B.t(), GrB_DIMENSION_MISMATCH, "3-by-2");
  EXPECT_FAILS(C(accumulate(op::min)) += B, GrB_INVALID_VALUE, "one accumulator");
  EXPECT_FAILS(C(A, B) = 1, GrB_INVALID_VALUE, "one mask");
  EXPECT_FAILS(C.set(2, 0, 1), GrB_INVALID_INDEX, "(2, 0) is outside");
  EXPECT_FAILS(C.at(1, 0), GrB_NO_VALUE, "no entry at 1, 0");
  EXPECT_FAILS(C = Matrix<double>(1, 1, {0, 0}, {0, 0}, {1, 2}), GrB_INVALID_VALUE, "more than once");
  EXPECT_FAILS(C = Matrix<double>(1, 1, {0}, {0}, {1, 2}), GrB_INVALID_VALUE, "differ in length");
  EXPECT_FAILS(C = Matrix<double>::read("/absent"), GrB_INVALID_VALUE, "/absent: No such file");
  EXPECT_FAILS(UnaryOp<double>("*z = nonsense;"), GxB_JIT_ERROR, "nonsense");
  EXPECT_TRUE(C == A);
}

TEST_F(Face, UserTypesAndOperatorsComeFromStrings) {
  const auto semiring = [] {
    const BinaryOp<Route> shorter(
        "Route r = x->length <= y->length ? *x : *y; if (x->length == y->length) r.count += y->count; *z = r;");
    const BinaryOp<Route> join("z->length = x->length + y->length; z->count = x->count * y->count;");
    return Semiring{Monoid<Route>(shorter, {INFINITY, 0}), join};
  }();
  const Matrix<double> roads(5, 5, {0, 0, 0, 1, 2, 3}, {1, 2, 3, 4, 4, 4}, {1, 2, 1, 2, 1, 9});
  const Matrix<Route> R = roads.apply(UnaryOp<Route, double>("z->length = *x; z->count = 1;"));
  Matrix<Route> two = product(R, R, semiring);
  EXPECT_TRUE(two.entries() == 1 && two.at(0, 4).length == 3 && two.at(0, 4).count == 2);
  two(accumulate(semiring.add)) = R;
  EXPECT_EQ(two.reduce(semiring.add).count, 3);
  const IndexOp<bool, Route, double> longer(
      "*z = x->length > *y && i > 0;",
      [](bool* z, const Route* x, Index i, Index, const double* y) { *z = x->length > *y && i > 0; });
  const test::Scratch scratch;
  Matrix(two.select(longer, 1.5)).write(scratch.path("routes.grb"));
  EXPECT_EQ(shown(Matrix<Route>::read(scratch.path("routes.grb")).apply(op::row_index)), "1 4 1;3 4 3;");
}

TEST_F(Face, AViewReadsTheCallersArrays) {
  const int64_t offsets[] = {0, 2, 3};
  int64_t columns[] = {0, 2, 1};
  double values[] = {1, 2, 3};
  Matrix<double> V = view_csr(2, 3, offsets, columns, values);
  EXPECT_TRUE(V == A && view_csc(3, 2, offsets, columns, values) == A.t());
  EXPECT_EQ(shown(V * view(values, 3)), "0 7;1 6;");
  EXPECT_FAILS(V.set(0, 0, 9), GxB_OUTPUT_IS_READONLY, "read-only");
  const Matrix<double> copy = V;
  values[0] = 8;
  EXPECT_TRUE(V.at(0, 0) == 8 && V.begin()->value == 8 && copy.at(0, 0) == 1);
  columns[1] = 3;
  EXPECT_FAILS(view_csr(2, 3, offsets, columns, values), GrB_INVALID_OBJECT, "");
}

TEST_F(Face, EigenMatricesPassBothWaysWithoutACopy) {
  Eigen::SparseMatrix<double> E(2, 3);
  for (const auto [i, j, x] : A) E.insert(static_cast<int>(i), static_cast<int>(j)) = x;
  EXPECT_FAILS(view(E), GrB_INVALID_VALUE, "makeCompressed");
  E.makeCompressed();
  const Matrix<double> V = view(E);
  EXPECT_TRUE(V == A);
  E.valuePtr()[0] = 6;
  EXPECT_EQ(V.at(0, 0), 6);

  Matrix<double> wide = A;
  wide.resize(2, 1000);
  const Csr arrays(wide);
  EXPECT_EQ(Csr(wide).values, arrays.values);
  wide.set(0, 0, -1);
  const auto map = arrays.as<Eigen::Map<const Eigen::SparseMatrix<double, Eigen::RowMajor>>>();
  EXPECT_TRUE(map.coeff(0, 0) == 1 && map.coeff(1, 1) == 3 && map.nonZeros() == 3);
  const Csr<double, int64_t> ones(Matrix<double>(V.apply(op::one)));
  EXPECT_TRUE(ones.offsets[1] == 2 && ones.indices[2] == 1 && ones.values[2] == 1);
  EXPECT_EQ(Csr(Matrix<double>(3, 3)).offsets[3], 0);
  EXPECT_FAILS(Csr(Matrix<double>(1, Index{1} << 40)), GrB_INVALID_VALUE, "too large");
}

// ---- Graph algorithms ----

using Edges = std::vector<Entry<int64_t, 2>>;

// Bellman and Ford. Empty if a negative cycle is within reach.
std::map<Index, int64_t> distances(const Edges& edges, Index n, bool weighted) {
  std::map<Index, int64_t> distance = {{0, 0}};
  for (Index round = 0; round <= n; round++) {
    const auto before = distance;
    for (const auto& [u, v, weight] : edges) {
      if (!before.count(u)) continue;
      const int64_t offer = before.at(u) + (weighted ? weight : 1);
      distance[v] = std::min(distance.emplace(v, offer).first->second, offer);
    }
    if (distance == before) return distance;
  }
  return {};
}

std::map<Index, int64_t> as_map(const Vector<int64_t>& vector) {
  std::map<Index, int64_t> map;
  for (const auto [index, value] : vector) map[index] = value;
  return map;
}

// A solution of PageRank's equation, substituted into it.
double pagerank_residual(const Edges& edges, const std::vector<double>& rank, bool weighted) {
  const size_t n = rank.size();
  std::vector<double> out(n), next(n);
  for (const auto& edge : edges) out[edge.row] += weighted ? edge.value : 1;
  double shared = 0.15, residual = 0;
  for (size_t v = 0; v < n; v++) shared += out[v] == 0 ? 0.85 * rank[v] : 0;
  for (const auto& [u, v, weight] : edges)
    next[v] += out[u] == 0 ? 0 : 0.85 * rank[u] * (weighted ? weight : 1) / out[u];
  for (size_t v = 0; v < n; v++) residual += std::abs(next[v] + shared / n - rank[v]);
  return residual;
}

TEST(Graph, AlgorithmsAgreeWithPlainOnes) {
  std::mt19937 random(3);
  int cycles = 0;
  for (int trial = 0; trial < 60; trial++) {
    SCOPED_TRACE(trial);
    const Index n = 1 + random() % 60;
    const int lightest = trial % 2 ? -2 : 0;
    Matrix<int64_t> A(n, n);
    for (Index k = random() % (4 * n); k > 0; k--) {
      const Index u = random() % n, v = trial % 3 ? random() % n : (u + 1 + random() % 3) % n;
      A.set(u, v, lightest + static_cast<int>(random() % 9));
    }
    const Edges edges(A.begin(), A.end());
    EXPECT_EQ(as_map(graph::bfs(A, 0)), distances(edges, n, false));
    if (const auto expected = distances(edges, n, true); !expected.empty()) {
      EXPECT_EQ(as_map(graph::sssp(A, 0)), expected);
    } else {
      cycles++;
      EXPECT_FAILS(graph::sssp(A, 0), GrB_INVALID_VALUE, "cycle of negative length");
    }
    const bool weighted = lightest == 0;
    EXPECT_LT(pagerank_residual(edges, graph::pagerank(A, {.weighted = weighted}).values(), weighted), 1e-9);

    std::vector<Index> least(n);
    std::iota(least.begin(), least.end(), 0);
    std::vector<std::vector<bool>> joined(n, std::vector<bool>(n));
    for (Index round = 0; round < n; round++) {
      for (const auto& [u, v, weight] : edges)
        least[u] = least[v] = std::min(least[u], least[v]), joined[u][v] = joined[v][u] = true;
    }
    EXPECT_EQ(graph::components(A).values(), least);
    uint64_t triangles = 0;
    for (Index a = 0; a < n; a++) {
      for (Index b = 0; b < a; b++) {
        for (Index c = 0; c < b; c++) triangles += joined[a][b] && joined[b][c] && joined[a][c];
      }
    }
    EXPECT_EQ(graph::triangles(A), triangles);
  }
  EXPECT_TRUE(cycles > 3 && cycles < 27) << cycles;
}

TEST(Graph, ANegativeCycleIsFoundLongBeforeTheRoundsRunOut) {
  Matrix<double> A(5000, 5000, {{0, 1, 1}, {1, 2, 1}, {2, 0, -2.5}});
  A.region({0}, Range{3, 5000}) = 1e6;
  Index rounds = 0;
  EXPECT_FAILS(graph::sssp(A, 0, [&](Index round, double) { rounds = round; }), GrB_INVALID_VALUE, "negative length");
  EXPECT_TRUE(rounds > 0 && rounds < 16) << rounds;
}

TEST(Graph, StructureTakesWhatConvertsToAMatrixOfAGivenType) {
  weft::Matrix<double> a(2, 2), c(2, 2);
  a.set(0, 1, 0);
  c(weft::structure<double, 2>(std::cref(a))) = 5.0;
  EXPECT_EQ(c.entries(), 1);
  EXPECT_EQ(c.get(0, 1), 5.0);
}

TEST(Graph, OperationsTakeWhatConvertsToAMatrixOfAGivenType) {
  const Matrix<double> a(2, 2, {{0, 1, 3}, {1, 0, 2}});
  const auto held = std::cref(a);
  EXPECT_EQ((weft::product<double, 2, double, 2>(held, held, weft::plus_times).reduce(op::plus)), 12);
  EXPECT_EQ((weft::ewise_add<double, double, 2>(held, held).reduce(op::plus)), 10);
  EXPECT_EQ((weft::ewise_mult<double, double, 2>(held, held).reduce(op::plus)), 13);
  EXPECT_EQ((weft::ewise_union<double, double, 2>(held, held, op::plus, 1, 1).reduce(op::plus)), 10);
  EXPECT_EQ((weft::ewise_union<double, double, 2>(a, a, op::plus, 1, 1).reduce(op::plus)), 10);
  const auto equal = &weft::operator==<double, double, 2>;
  EXPECT_TRUE(equal(a, a));
}

TEST(Graph, OperatorsTakeWhatConvertsToAMatrixOfAGivenType) {
  const Matrix<double> a(2, 2, {{0, 1, 3}, {1, 0, 2}});
  const auto held = std::cref(a);
  EXPECT_EQ(shown(weft::operator*<double, 2, double, 2>(held, held)), "0 0 6;1 1 6;");
  EXPECT_EQ(shown(weft::operator+<double, double, 2>(held, held)), "0 1 6;1 0 4;");
  EXPECT_EQ(shown(weft::operator-<double, double, 2>(held, held)), "0 1 0;1 0 0;");
  EXPECT_EQ(shown(weft::operator-<double, 2>(held)), "0 1 -3;1 0 -2;");
  EXPECT_EQ(shown(weft::operator*<int, double, 2>(3, held)), "0 1 9;1 0 6;");
  EXPECT_EQ(shown(weft::operator*<int, double, 2>(held, 3)), "0 1 9;1 0 6;");
  EXPECT_EQ(shown(weft::operator/<int, double, 2>(held, 2)), "0 1 1.5;1 0 1;");
  EXPECT_TRUE((weft::operator==<double, double, 2>(held, held)));
  EXPECT_FALSE((weft::operator!=<double, double, 2>(held, held)));
  Matrix<double> c(2, 2);
  c(weft::operator!<double, 2>(held)) = 5.0;
  c(weft::operator!<2>(a), accumulate(op::plus)) = 1.0;
  EXPECT_EQ(shown(c), "0 0 6;1 1 6;");
}

template <template <class, int> class Form, class T, int Rank>
int rank_of(const Form<T, Rank>&) {
  return Rank;
}

template <template <int> class Form, int Rank>
int rank_of(const Form<Rank>&) {
  return Rank;
}

TEST(Graph, ExpressionsMasksAndTargetsHaveTheirOwnParametersAlone) {
  Matrix<double> a(2, 2, {{0, 1, 3}});
  const Expression square = a * a;
  const Mask mask = a.row(0);
  EXPECT_EQ(rank_of(square), 2);
  EXPECT_EQ(rank_of(a.t().select(op::gt, 0).apply(op::abs).reduce_rows(op::plus)), 1);
  EXPECT_EQ(rank_of(!mask), 1);
  EXPECT_EQ(rank_of(structure(a)), 2);
  EXPECT_EQ(rank_of(a(a).region(all)), 2);
}

TEST(Graph, PartsTakeWhatConvertsToAMatrixOfAGivenType) {
  const Matrix<double> a(2, 2, {{0, 1, 3}});
  EXPECT_EQ(graph::parts::count_vertices<double>(std::cref(a)), 2);
  EXPECT_EQ(shown(graph::parts::ones<int, double>(std::cref(a))), "0 1 1;");
}

TEST(Graph, PageRankOptionsUnpackIntoFourNames) {
  graph::PageRankOptions options = {0.5, 0.25, 7, true};
  const auto [damping, tolerance, max_rounds, weighted] = options;
  EXPECT_EQ(std::tuple(damping, tolerance, max_rounds, weighted), std::tuple(0.5, 0.25, Index{7}, true));
  auto& [its_damping, its_tolerance, its_max_rounds, its_weighted] = options;
  its_max_rounds = 9;
  EXPECT_EQ(options.max_rounds, 9);
  EXPECT_EQ(max_rounds, 7);
}

TEST(Graph, PageRankOptionsCanBeNamedAsAStruct) {
  const struct graph::PageRankOptions options = {.damping = 0};
  EXPECT_EQ(shown(graph::pagerank(Matrix<bool>(2, 2, {{0, 1, true}}), options)), "0 0.5;1 0.5;");
}

TEST(Graph, HugeAndEmptyGraphsWorkAndBadOnesAreRefused) {
  const Index far = GrB_INDEX_MAX;
  const Matrix<double> A(far + 1, far + 1, {{0, far, 2}, {far, 7, -1}, {0, 7, 5}});
  EXPECT_EQ(graph::sssp(A, 0).at(7), 1);
  EXPECT_EQ(graph::bfs(A, 0).at(far), 1);
  EXPECT_EQ(graph::triangles(A), 1);
  EXPECT_EQ(shown(graph::parts::start_at(A, 7, 2.5)), "7 2.5;");
  const Matrix<double> none;
  EXPECT_TRUE(graph::pagerank(none).empty() && graph::components(none).empty() && graph::triangles(none) == 0);
  EXPECT_FAILS(graph::bfs(none, 0), GrB_INVALID_INDEX, "no vertex 0");
  EXPECT_FAILS(graph::triangles(Matrix<double>(2, 3)), GrB_DIMENSION_MISMATCH, "square");
  EXPECT_FAILS(graph::sssp(Matrix<double>(2, 2, {{0, 1, NAN}}), 0), GrB_INVALID_VALUE, "finite");
  EXPECT_FAILS(graph::sssp(Matrix<int64_t>(2, 2, {{0, 1, INT64_MAX}}), 0), GrB_INVALID_VALUE, "overflow");
  const Matrix<double> pair(2, 2, {{0, 1, -1}});
  EXPECT_FAILS(graph::pagerank(pair, {.weighted = true}), GrB_INVALID_VALUE, "not negative");
  EXPECT_FAILS(graph::pagerank(pair, {.max_rounds = 2}), GrB_INVALID_VALUE, "not settled after 2");
}

}  // namespace
