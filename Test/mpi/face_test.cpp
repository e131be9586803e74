// weft_mpi.hpp gives what weft.hpp does.
#include <gtest/gtest.h>

#include <random>
#include <weft_mpi.hpp>

namespace {

using namespace weft;

template <class T>
mpi::Matrix<T> spread(const mpi::Grid& grid, const Matrix<T>& whole) {
  mpi::Entries<T> own;
  for (const auto& [i, j, x] : whole) {
    if (static_cast<int>((i + j) % grid.size()) != grid.rank()) continue;
    own.rows.push_back(i);
    own.columns.push_back(j);
    own.values.push_back(x);
  }
  return {grid, whole.rows(), whole.columns(), own.rows, own.columns, own.values};
}

Matrix<int64_t> random_graph(uint64_t seed, Index n, Index edges, int64_t least = 1) {
  std::mt19937_64 random(seed);
  Matrix<int64_t> A(n, n);
  for (Index k = 0; k < edges; k++) {
    const Index i = random() % n, j = random() % n;
    A.set(i, j, least + static_cast<int64_t>(random() % 9));
  }
  return A;
}

// The same text for both kinds.
template <class M>
auto worked(M A, const M& B) {
  M C = A * B.t() - 2 * A;
  C(structure(B), accumulate(op::max)) = product(A, A, min_plus);
  A(!C, replace) = ewise_mult(B, B).select(op::tril, 3);
  C += A.apply(op::row_index);
  C -= B.t();
  C *= 3;
  auto u = C.reduce_rows(op::plus);
  return std::tuple(C, dot(u, B * u), norm(u * B), C == A, C.entries());
}

TEST(DistributedFace, ExpressionsMeanWhatTheyDoAlone) {
  const mpi::Grid grid;
  const Matrix<int64_t> A = random_graph(1, 30, 200), B = random_graph(2, 30, 200);
  const auto [C, inner, length, are_equal, entries] = worked(spread(grid, A), spread(grid, B));
  EXPECT_EQ(std::tuple(C.gather(), inner, length, are_equal, entries), worked(A, B));
  EXPECT_EQ(C.gather(0).empty(), grid.rank() != 0);
}

TEST(DistributedFace, ACopyDoesNotFollowItsSource) {
  const mpi::Grid grid;
  mpi::Vector<double> u = mpi::Vector<double>::full(grid, 7, 1.5);
  const mpi::Vector<double> copy = u;
  u(mpi::Vector<bool>(grid, 7, {3}, {true}, op::first), replace) = 4.0;
  EXPECT_EQ(u.get(3), 4.0);
  EXPECT_EQ(u.get(2), std::nullopt);
  EXPECT_EQ(copy.gather(), Vector<double>::full(7, 1.5));
}

TEST(DistributedFace, AnExceptionOnOneRankIsThrownOnAll) {
  const mpi::Grid grid;
  const bool is_last = grid.rank() == grid.size() - 1;
  const auto message_of = [](const auto& body) -> std::string {
    try {
      body();
    } catch (const mpi::SharedError& error) {
      return std::string(error.what()).substr(std::string(error.what()).find("on rank"));
    }
    return "";
  };
  const std::string on_last = "on rank " + std::to_string(grid.size() - 1) + ": ";
  const auto work = [&] {
    if (is_last) throw std::runtime_error("my own");
    mpi::Matrix<double>(grid, 3, 3).entries();
  };
  EXPECT_EQ(message_of([&] { grid.together(work); }), on_last + "my own");
  EXPECT_EQ(message_of([&] { return mpi::Vector<int>(grid, 3, std::vector<Index>(is_last), {}).size(); }),
            on_last + "the lists of indices and values differ in length");

  const auto throws_a_number = [&] {
    if (is_last) throw 7;
  };
  EXPECT_EQ(message_of([&] { grid.together(throws_a_number); }), on_last + "an exception that is no std::exception");
  const mpi::Grid alone(MPI_COMM_SELF);
  const auto fails_on_another_grid = [&] {
    mpi::Vector<int>(alone, 3, {is_last ? Index{3} : Index{0}}, {1}).entries();
  };
  EXPECT_TRUE(message_of([&] { grid.together(fails_on_another_grid); }).starts_with(on_last));
}

TEST(DistributedFace, AChainOfStrongComponentsTakesFewRounds) {
  constexpr Index kVertices = 200;
  const mpi::Grid grid;
  // Pairs that lead to each other, and to each of the next five pairs.
  Matrix<int64_t> whole(kVertices, kVertices);
  for (Index v = 0; v < kVertices; v++) {
    whole.set(v, v ^ 1, 1);
    for (Index next = v + 2; next < std::min(v + 12, kVertices); next += 2) whole.set(v, next, 1);
  }
  Index rounds = 0;
  const Vector<Index> least =
      graph::least_of_strong_components(spread(grid, whole), [&](Index round, double) { rounds = round; }).gather();
  for (Index v = 0; v < kVertices; v++) EXPECT_EQ(least.get(v), v - v % 2);
  EXPECT_LT(rounds, 15);
}

TEST(DistributedFace, GraphAlgorithmsGiveWhatTheyDoAlone) {
  for (const Index edges : {0, 45, 300}) {
    const mpi::Grid grid(MPI_COMM_WORLD, {.contiguous = edges == 45});
    const Matrix<int64_t> whole = random_graph(edges, 40, edges);
    const mpi::Matrix<int64_t> A = spread(grid, whole);
    EXPECT_EQ(graph::levels(A, {{1, 5}, 3}).gather(), graph::levels(whole, {{1, 5}, 3}));
    EXPECT_EQ(graph::sssp(A, 1).gather(), graph::sssp(whole, 1));
    EXPECT_EQ(graph::components(A).gather(), graph::components(whole));
    EXPECT_EQ(graph::least_of_strong_components(A).gather(),
              graph::least_members(graph::strong_components(whole).values()));
    EXPECT_EQ(graph::triangles(A), graph::triangles(whole));
    EXPECT_EQ(norm(graph::triangles_by_vertex(A).gather() - graph::Clustering(whole).triangles()), 0);
    const Vector<double> ranks = graph::pagerank(A, {.tolerance = 1e-3, .weighted = true}).gather();
    EXPECT_LT(norm(ranks - graph::pagerank(whole, {.tolerance = 1e-3, .weighted = true})), 1e-14);
  }
}

// A cycle of 0, 1 and 2, and far from it an edge so heavy that the distances would take very long to look wrong.
mpi::Matrix<int64_t> with_cycle(const mpi::Grid& grid, int64_t length) {
  Matrix<int64_t> A(500, 500, {{0, 1, 2}, {1, 2, -5}, {2, 0, 3 + length}, {498, 499, 1000000}});
  for (Index v = 3; v < 400; v++) A.set(v < 12 ? v - 1 : 1, v, 1);
  return spread(grid, A);
}

TEST(DistributedFace, ANegativeCycleIsFoundInFewRoundsAndOneOfNoLengthIsNone) {
  const mpi::Grid grid;
  Index rounds = 0;
  EXPECT_THROW(graph::sssp(with_cycle(grid, -1), 0, [&](Index round, double) { rounds = round; }),
               graph::NegativeCycle);
  EXPECT_LT(rounds, 8U);
  EXPECT_EQ(graph::sssp(with_cycle(grid, 0), 0).get(11), 6);
}

}  // namespace
