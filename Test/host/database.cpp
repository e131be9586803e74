#include "host/database.hpp"

#include <weft.h>

#include "host/meter.hpp"
#include "support/check.hpp"

namespace test {
namespace {

constexpr GrB_Index kIds = GrB_Index{1} << 40, kVertices = 2000;
constexpr GrB_Index kScores = 40'000;  // long enough to be deferred
constexpr int kDegree = 8;

void expect(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(std::string("Weft and the model differ on ") + what);
}

void add_seven(void* z, const void* x) { *static_cast<int64_t*>(z) = *static_cast<const int64_t*>(x) + 7; }

}  // namespace

template <class Call>
GrB_Info Database::insist(model::Random& random, const Call& call) const {
  while (true) {
    allocations_left = random.percent(10) ? static_cast<long>(random.below(random.one_of({4, 40}))) : -1;
    const GrB_Info info = call();
    allocations_left = -1;
    if (info != GrB_OUT_OF_MEMORY) return info;
    refusals_++;
  }
}

#define MUST(...) OK(insist(random, [&] { return __VA_ARGS__; }))

Database::Database() : model_scores_(kScores, 1) {
  model::Random random(0);
  MUST(GrB_Matrix_new(edges_.out(), GrB_INT64, kIds, kIds));
  MUST(GrB_Vector_new(scores_.out(), GrB_INT64, kScores));
  MUST(GrB_Vector_assign_INT64(scores_, nullptr, nullptr, 1, GrB_ALL, kScores, nullptr));
  for (GrB_Index i = 0; i < kVertices; i++) replace_row(random, i, kDegree);
}

Vector Database::new_vector(model::Random& random) const {
  Vector v;
  MUST(GrB_Vector_new(v.out(), GrB_INT64, kIds));
  return v;
}

GrB_Index Database::old_vertex(model::Random& random) const { return oldest_ + random.below(kVertices); }

const Database::Row& Database::row(GrB_Index i) const {
  static const Row none;
  const auto found = rows_.find(i);
  return found == rows_.end() ? none : found->second;
}

void Database::expect_vector(model::Random& random, GrB_Vector v, const Row& expected, const char* what) const {
  GrB_Index count = expected.size() + 1;
  std::vector<GrB_Index> indices(count);
  std::vector<int64_t> values(count);
  MUST(GrB_Vector_extractTuples_INT64(indices.data(), values.data(), &count, v));
  Row found;
  for (GrB_Index k = 0; k < count; k++) found[indices[k]] = values[k];
  expect(found == expected, what);
}

void Database::replace_row(model::Random& random, GrB_Index i, int entries) {
  const Vector v = new_vector(random);
  rows_.erase(i);
  for (int k = 0; k < entries; k++) {
    const GrB_Index j = old_vertex(random);
    const int64_t weight = rows_[i][j] = random.between(1, 9);
    MUST(GrB_Vector_setElement_INT64(v, weight, j));
  }
  MUST(GrB_Row_assign(edges_, nullptr, nullptr, v, i, GrB_ALL, kIds, nullptr));
}

void Database::edit(model::Random& random) {
  const GrB_Index i = old_vertex(random), j = old_vertex(random), k = random.below(kScores);
  const int64_t weight = random.between(1, 9);
  switch (random.below(6)) {
    case 0:
      MUST(GrB_Matrix_setElement_INT64(edges_, weight, i, j));
      rows_[i][j] = weight;
      break;
    case 1:  // a retry must not add twice
      MUST(GrB_Matrix_assign_INT64(edges_, nullptr, GrB_PLUS_INT64, weight, &i, 1, &j, 1, nullptr));
      rows_[i][j] += weight;
      break;
    case 2:
      if (row(i).empty()) break;
      MUST(GrB_Matrix_removeElement(edges_, i, row(i).begin()->first));
      rows_[i].erase(rows_[i].begin());
      break;
    case 3:
      replace_row(random, oldest_++, 0);
      replace_row(random, oldest_ + kVertices - 1, kDegree);
      break;
    case 4:
      MUST(GrB_Vector_setElement_INT64(scores_, weight, k));
      model_scores_[k] = weight;
      break;
    default:  // it is left deferred, for the readers to compute
      MUST(GrB_Vector_apply_BinaryOp2nd_INT64(scores_, nullptr, nullptr, GrB_BXOR_INT64, scores_, weight, nullptr));
      for (int64_t& score : model_scores_) score ^= weight;
  }
  MUST(GrB_Matrix_wait(edges_, GrB_COMPLETE));
}

void Database::look_up(model::Random& random) const {
  const GrB_Index i = old_vertex(random);
  for (const auto& entry : row(i)) {
    int64_t weight = 0;
    MUST(GrB_Matrix_extractElement_INT64(&weight, edges_, i, entry.first));
    expect(weight == entry.second, "an entry");
  }
  const Vector v = new_vector(random);
  MUST(GrB_Col_extract(v, nullptr, nullptr, edges_, GrB_ALL, kIds, i, GrB_DESC_T0));
  expect_vector(random, v, row(i), "a row");
}

void Database::two_hops(model::Random& random) const {
  const GrB_Index source = old_vertex(random);
  const Vector v = new_vector(random);
  Row reached = {{source, 1}};
  MUST(GrB_Vector_setElement_INT64(v, 1, source));
  for (int hop = 0; hop < 2; hop++) {
    MUST(GrB_vxm(v, nullptr, GrB_PLUS_INT64, GrB_PLUS_TIMES_SEMIRING_INT64, v, edges_, nullptr));
    for (const auto& [i, paths] : Row(reached)) {
      for (const auto& [j, weight] : row(i)) reached[j] += paths * weight;
    }
  }
  expect_vector(random, v, reached, "two hops");
}

void Database::edges_into(model::Random& random) const {
  const GrB_Index j = old_vertex(random);
  const Vector v = new_vector(random);
  MUST(GrB_Col_extract(v, nullptr, nullptr, edges_, GrB_ALL, kIds, j, nullptr));
  Row column;
  for (const auto& [i, entries] : rows_) {
    if (entries.contains(j)) column[i] = entries.at(j);
  }
  expect_vector(random, v, column, "a column");
}

// Most texts come once. A few come often, and so get compiled; one of those has no function.
void Database::sum_with_new_operator(model::Random& random) const {
  const bool is_common = random.percent(20);
  const uint64_t number = is_common ? random.below(4) : random.below(uint64_t{1} << 40);
  const std::string text = "void f(int64_t* z, const int64_t* x) { *z = *x + 7 + 0 * " + std::to_string(number) + "; }";
  UnaryOp op;
  MUST(GxB_UnaryOp_new(op.out(), number == 0 ? nullptr : add_seven, GrB_INT64, GrB_INT64, "f", text.c_str()));
  if (random.percent(50)) MUST(Weft_UnaryOp_set_pure(op));
  Vector w;
  int64_t sum = 0, expected = 7 * kScores;
  MUST(GrB_Vector_new(w.out(), GrB_INT64, kScores));
  MUST(GrB_Vector_apply(w, nullptr, nullptr, op, scores_, nullptr));
  MUST(GrB_Vector_reduce_INT64(&sum, nullptr, GrB_PLUS_MONOID_INT64, w, nullptr));
  for (const int64_t score : model_scores_) expected += score;
  expect(sum == expected, "a user's operator");
}

// A chain of element-wise calls that is seldom the same twice.
void Database::score(model::Random& random) const {
  const std::pair<GrB_BinaryOp, int64_t (*)(int64_t, int64_t)> steps[] = {
      {GrB_PLUS_INT64, [](int64_t x, int64_t y) { return x + y; }},
      {GrB_MINUS_INT64, [](int64_t x, int64_t y) { return x - y; }},
      {GrB_TIMES_INT64, [](int64_t x, int64_t y) { return x * y; }},
      {GrB_BXOR_INT64, [](int64_t x, int64_t y) { return x ^ y; }},
      {GrB_MAX_INT64, [](int64_t x, int64_t y) { return std::max(x, y); }}};
  Vector w;
  std::vector<int64_t> expected = model_scores_;
  MUST(GrB_Vector_dup(w.out(), scores_));
  for (int k = 0; k < 7; k++) {
    const auto& step = steps[random.below(std::size(steps))];
    MUST(GrB_Vector_eWiseAdd_BinaryOp(w, nullptr, nullptr, step.first, w, scores_, nullptr));
    for (GrB_Index p = 0; p < kScores; p++) expected[p] = step.second(expected[p], model_scores_[p]);
  }
  int64_t sum = 0;
  MUST(GrB_Vector_reduce_INT64(&sum, nullptr, GrB_PLUS_MONOID_INT64, w, nullptr));
  for (const int64_t value : expected) sum -= value;
  expect(sum == 0, "a chain of calls");
}

void Database::query(model::Random& random) const {
  switch (random.below(8)) {
    case 0: return two_hops(random);
    case 1: return edges_into(random);
    case 2: return score(random);
    case 3:
    case 4:
    case 5: return sum_with_new_operator(random);
    default: return look_up(random);
  }
}

void Database::compare_whole(model::Random& random) const {
  GrB_Index count = 0, expected = 0;
  for (const auto& [i, entries] : rows_) expected += entries.size();
  MUST(GrB_Matrix_nvals(&count, edges_));
  expect(count == expected, "the number of entries");
  std::vector<GrB_Index> rows(count), columns(count);
  std::vector<int64_t> weights(count);
  MUST(GrB_Matrix_extractTuples_INT64(rows.data(), columns.data(), weights.data(), &count, edges_));
  for (GrB_Index k = 0; k < count; k++) {
    const Row& entries = row(rows[k]);
    expect(entries.contains(columns[k]) && entries.at(columns[k]) == weights[k], "the whole graph");
  }
}

}  // namespace test
