// Seeded banded systems, and LAPACK as their judge. Values are held as complex doubles that the type can represent.
#pragma once

#include <weft.h>

#include <complex>
#include <string>
#include <vector>

namespace test {

using Complex = std::complex<double>;

struct Number {
  GrB_Type* type;
  char letter;  // LAPACK's
  bool is_single, is_complex;

  size_t size() const { return size_t{is_single ? 4U : 8U} * (is_complex ? 2 : 1); }
  double epsilon() const { return is_single ? 0x1p-23 : 0x1p-52; }
  void store(void* to, Complex value) const;
  Complex load(const void* from) const;
};
inline const Number kSingle = {&GrB_FP32, 's', true, false}, kDouble = {&GrB_FP64, 'd', false, false},
                    kSingleComplex = {&GxB_FC32, 'c', true, true}, kDoubleComplex = {&GxB_FC64, 'z', false, true};

enum class Kind {
  dominant,
  laplacian,   // as weakly dominant as can be
  indefinite,  // the diagonal is as small as the rest, and now and then zero
  scaled,      // dominant, but its rows differ in size by many orders
  singular,    // dominant, but for a column of zeros
  with_nan,
  mixed  // each system is one of the others
};

struct Shape {
  int64_t size, systems = 1, sides = 1, lower = 1, upper = 1;

  int64_t terms() const { return lower + upper + 1; }
  int64_t values() const { return size * systems * sides; }
  int64_t at(int64_t system, int64_t side, int64_t row) const { return (system * sides + side) * size + row; }
};

class Systems {
 public:
  // With `shared` they all have the first one's matrix.
  Systems(const Number& of, const Shape& sizes, Kind kind, uint64_t seed, bool shared = false);

  // Diagonal k in row i, which is zero outside the matrix.
  Complex& entry(int64_t system, int64_t k, int64_t i) { return band_[(system * shape.terms() + k) * shape.size + i]; }
  Complex entry(int64_t system, int64_t k, int64_t i) const {
    return band_[(system * shape.terms() + k) * shape.size + i];
  }
  bool is_inside(int64_t k, int64_t i) const { return i + k >= shape.lower && i + k - shape.lower < shape.size; }
  std::vector<Complex> times(const std::vector<Complex>& x) const;

  // What is wrong with a solution, or "". Its statuses must be LAPACK's, it must have a NaN where LAPACK's has one, and
  // otherwise its backward error must be as small, within a modest factor.
  std::string fault_in(const std::vector<Complex>& x, const std::vector<int64_t>& status) const;
  static bool has_lapack();

  Number number;
  Shape shape;
  std::vector<Complex> b;  // by Shape::at

 private:
  void draw_matrix(int64_t system, Kind kind, uint64_t seed);
  // Returns its `info`.
  int solve_by_lapack(int64_t system, std::vector<Complex>& x) const;
  double backward_error(int64_t system, const std::vector<Complex>& x, const std::vector<Complex>& product) const;

  std::vector<Complex> band_;
};

}  // namespace test
