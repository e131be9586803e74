// Writing B's entries into a matrix in place. A constructor changes none of C's entries. `run` can fail only if it
// calls a user's function, and then has changed none either.
#pragma once

#include <span>

#include "compute/binding.hpp"
#include "kernels/arguments.h"
#include "storage/schedule.hpp"

namespace weft {

// What stands in for a missing entry of A, and of B.
struct Fills {
  Scalar a, b;
};

// Those, cast for a kernel.
class FillValues {
 public:
  FillValues(Binding f, const Fills* fills);
  FillValues(const FillValues&) = delete;
  FillValues& operator=(const FillValues&) = delete;
  const fill_arguments* arguments() const { return &arguments_; }

 private:
  Value x_, y_;
  fill_arguments arguments_;
};

// The one value of a union, if its matched entries and both kinds of unmatched ones agree.
std::optional<Value> constant_union(Binding f, const Matrix& a, const Matrix& b, const Type* type, const Fills* fills);

// C is bitmap or full.
class DenseUpdate {
 public:
  // C = op(C, B) where both have an entry. Where C has none, or without an operator, B's entry is cast.
  DenseUpdate(Matrix& c, std::optional<Binding> f, Matrix b);
  // The same with op(A, B), where C has A's pattern and is not iso. B's other entries meet the fill, if there is one.
  DenseUpdate(Matrix& c, Binding f, const Matrix& a, Matrix b, const Fills* fills);

  void run();
  // Folds the other matrices into the first, in their order. All are bitmaps of one type, shape and iso-ness, and on
  // failure the first is spoiled. One pass, so that each piece of the sum stays in one thread's cache.
  static void fold(Binding f, std::span<Matrix> parts);

 private:
  void prepare(bool writes_values);
  void start_kernel(Binding f, const Matrix& a, int variant);
  Buffer listed_cells() const;
  void run_kernel_with_backup();
  void overwrite_values(const weft_task& task) const;
  int64_t mark_cells(const weft_task& task) const;
  int64_t run_task(weft_task task) const;

  Matrix& c_;
  Matrix b_;
  bool overwrites_ = false;
  Schedule schedule_;
  std::optional<FillValues> fills_;
  std::optional<Launch> launch_;
};

// C and B are sparse, and `slots` says where C has each of B's entries.
class SparseUpdate {
 public:
  SparseUpdate(Matrix& c, std::optional<Binding> f, Matrix b, Buffer slots);
  void run();

 private:
  Matrix& c_;
  Matrix b_;
  Buffer slots_;
  bool changes_ = true;
  std::optional<Launch> launch_;
};

}  // namespace weft
