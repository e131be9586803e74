// One seeded call, made both on distributed objects and on their plain twins.
#pragma once

#include <deque>
#include <functional>

#include "mpi/twins.hpp"

namespace test {

class Program {
 public:
  static constexpr int kKinds = 15;

  // The kind of call is the seed modulo kKinds.
  Program(Weft_MPI_Grid grid, const PairAlgebra& pairs, uint64_t seed, bool small = false);

  std::string name;
  std::function<GrB_Info()> spread, plain;
  std::deque<Twin> twins;  // the output is the first

 private:
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[random_() % choices.size()];
  }
  bool chance(int one_in) { return random_() % one_in == 0; }
  GrB_Index dimension();
  GrB_Type some_type();
  // Perhaps the output itself.
  Twin& input(GrB_Index rows, GrB_Index columns, bool transposed = false);
  void draw_output(GrB_Index rows, GrB_Index columns);
  GrB_Scalar scalar();
  GrB_BinaryOp binary();
  GrB_Semiring semiring();
  GrB_Monoid monoid();

  void draw_product(int kind);
  void draw_pair(int kind);
  void draw_map(int kind);
  void draw_other(int kind);

  Weft_MPI_Grid grid_;
  const PairAlgebra& pairs_;
  std::mt19937_64 random_;
  bool small_, on_pairs_, first_turned_, second_turned_;
  GrB_Index rows_ = 0, columns_ = 0;
  Twin *c_ = nullptr, *mask_ = nullptr;
  Twin no_mask_;
  GrB_BinaryOp accum_ = nullptr;
  Descriptor descriptor_;
  std::deque<Scalar> scalars_;
};

// Its shape and limits vary with the seed.
Grid random_grid(uint64_t seed);

}  // namespace test
