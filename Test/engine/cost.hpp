// Measures how the work of a call grows with its large operands.
//
// The large operands look the same from every even place on the diagonal. Each repeat of a call has a new such place,
// the origin, so that it never finds its work already done. Small operands and expected results are given relative to
// it.
#pragma once

#include <cmath>
#include <functional>

#include "support/bands.hpp"
#include "support/kernels.hpp"
#include "support/trace.hpp"

namespace test {

class Scene {
  std::map<GrB_Matrix, Tuples> contents_;  // first, since making the operands fills it

 public:
  using Cells = std::map<std::pair<int, int>, double>;
  using Places = std::map<int, double>;
  static constexpr double kGone = INFINITY;

  Scene(GrB_Index size, bool stored_by_column) : n(size), by_column(stored_by_column) {}

  const GrB_Index n, huge = n * n;
  const bool by_column;
  GrB_Index origin = 64;

  // Large. The huge ones are n^2-by-n^2.
  const Matrix a = matrix(band(n, 1, {1, 2, 3}), n);     // A(0, 1..3)
  const Matrix b = matrix(band(n, 0, {10, 20, 30}), n);  // B(0, 0..2)
  const Matrix iso = matrix(band(n, 1, {5, 5, 5}), n);
  const Matrix diagonal = matrix(band(n, 0, {2}), n);
  const Matrix huge_a = matrix(band(n, 1, {1, 2, 3}), huge);
  const Vector full = vector(alternating(n), GxB_AUTO_SPARSITY);
  const Vector bitmap = vector(alternating(n, 2), GxB_BITMAP), sparse = vector(alternating(n, 2), GxB_SPARSE);
  // Small: few(0, 1) and frontier(0) are 7.
  Matrix few, huge_few;
  Vector frontier;
  // Empty.
  Matrix c, huge_c, none;
  Vector w, no_vector;

  void advance() {
    origin += 16;
    few = matrix_of(GrB_FP64, n, n, {{{origin, origin + 1}, 7}});
    huge_few = matrix_of(GrB_FP64, huge, huge, {{{origin, origin + 1}, 7}});
    frontier = vector_of(GrB_FP64, n, {{origin, 7}});
    for (Matrix* empty : {&c, &none}) *empty = matrix_of(GrB_FP64, n, n);
    for (Vector* empty : {&w, &no_vector}) *empty = vector_of(GrB_FP64, n);
    huge_c = matrix_of(GrB_FP64, huge, huge);
  }

  // The call has left just these entries in its output.
  void gives(const Matrix& output, const Cells& cells) {
    expected_.clear();
    changes(output, cells);
  }
  void gives(const Vector& output, const Places& places) {
    expected_.clear();
    changes(output, places);
  }

  // It has changed just these entries of a large operand.
  void changes(const Matrix& output, const Cells& cells) {
    for (const auto& [cell, value] : cells) expected_[{origin + cell.first, origin + cell.second}] = value;
    finish(output);
  }
  void changes(const Vector& output, const Places& places) {
    for (const auto& [index, value] : places) expected_[{origin + index, 0}] = value;
    finish(as_matrix(output));
  }

  bool is_right() {
    MatrixEntries all = contents_[output_].entries();
    for (const auto& [cell, value] : expected_) all[cell] = value;
    std::erase_if(all, [](const auto& entry) { return entry.second == kGone; });
    return entries_of(output_) == all;
  }

 private:
  Matrix matrix(Tuples tuples, GrB_Index side) {
    Matrix made = tuples.matrix(side, side);
    contents_[made] = std::move(tuples);
    return made;
  }
  Vector vector(Tuples tuples, int sparsity) {
    Vector made = tuples.vector(n, sparsity);
    contents_[as_matrix(made)] = std::move(tuples);
    return made;
  }

  // Reading an entry runs a deferred call, but leaves edits pending.
  void finish(GrB_Matrix output) {
    output_ = output;
    double value = 0;
    EXPECT_GE(GrB_Matrix_extractElement_FP64(&value, output, 0, 0), GrB_SUCCESS);
  }

  GrB_Matrix output_ = nullptr;
  MatrixEntries expected_;
};

using SceneCall = std::function<void(Scene&)>;

struct Work {
  int64_t touched = 0;
  std::string trace;  // of the last call
};

inline Work work_of(Scene& scene, const SceneCall& call, int repeats) {
  Work work;
  for (int k = 0; k < repeats; k++) {
    scene.advance();
    const Trace trace;
    call(scene);
    work = {work.touched + Trace::touched(), Trace::text()};
  }
  return work;
}

constexpr GrB_Index kSmallerScene = 2000, kLargerScene = 8 * kSmallerScene;

// The call must say what it gives or changes.
inline void expect_no_growth(const char* name, const SceneCall& call) {
  constexpr int kWarmUps = 24;  // enough to earn a transpose
  constexpr int kRepeats = 4, kSlack = 32 * kRepeats;
  const GenericKernels generic;
  for (const bool by_column : {false, true}) {
    SCOPED_TRACE(std::string(name) + (by_column ? ", by column" : ", by row"));
    const ScopedSetting orientation(GrB_STORAGE_ORIENTATION_HINT, by_column ? GrB_COLMAJOR : GrB_ROWMAJOR);
    const auto measure = [&](GrB_Index n) {
      Scene scene(n, by_column);
      work_of(scene, call, kWarmUps);
      Work work = work_of(scene, call, kRepeats);
      EXPECT_TRUE(scene.is_right()) << work.trace;
      return work;
    };
    const Work smaller = measure(kSmallerScene), larger = measure(kLargerScene);
    EXPECT_LE(larger.touched, 2 * smaller.touched + kSlack) << larger.trace;
  }
}

}  // namespace test
