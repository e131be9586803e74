// A graph database in small, for the soak test. It keeps a graph both in Weft and in a model, and checks each answer.
// Many threads may query it at once, or one may edit it. Every call may be refused memory, and is then made again.
#pragma once

#include <atomic>
#include <map>
#include <vector>

#include "model/random.hpp"
#include "support/handle.hpp"

namespace test {

class Database {
 public:
  Database();

  // Each throws if Weft and the model differ.
  void edit(model::Random& random);
  void query(model::Random& random) const;
  void compare_whole(model::Random& random) const;

  long refusals() const { return refusals_; }

 private:
  using Row = std::map<GrB_Index, int64_t>;

  template <class Call>
  GrB_Info insist(model::Random& random, const Call& call) const;
  Vector new_vector(model::Random& random) const;
  void expect_vector(model::Random& random, GrB_Vector v, const Row& expected, const char* what) const;
  GrB_Index old_vertex(model::Random& random) const;
  const Row& row(GrB_Index i) const;

  void replace_row(model::Random& random, GrB_Index i, int entries);
  void look_up(model::Random& random) const;
  void two_hops(model::Random& random) const;
  void edges_into(model::Random& random) const;
  void sum_with_new_operator(model::Random& random) const;
  void score(model::Random& random) const;

  Matrix edges_;
  Vector scores_;
  std::map<GrB_Index, Row> rows_;
  std::vector<int64_t> model_scores_;
  GrB_Index oldest_ = 0;  // vertices come and go, so edits reach ever new places
  mutable std::atomic<long> refusals_ = 0;
};

}  // namespace test
