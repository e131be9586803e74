#include "solve/systems.hpp"

#include <dlfcn.h>

#include <cmath>
#include <cstring>
#include <random>
#include <stdexcept>

namespace test {
namespace {

// Opened at run time, so that the device tests build where it is absent.
void* lapack() {
  static void* const library = dlopen("liblapack.so.3", RTLD_NOW | RTLD_LOCAL);
  return library;
}

Complex rounded(const Number& number, Complex value) {
  alignas(Complex) char bytes[sizeof(Complex)];
  number.store(bytes, value);
  return number.load(bytes);
}

Complex draw(std::mt19937_64& random) {
  const auto part = [&] { return static_cast<double>(random() >> 11) * 0x1p-52 - 1; };
  const double real = part();
  return {real, part()};
}

}  // namespace

void Number::store(void* to, Complex value) const {
  const std::complex<float> single(value);
  std::memcpy(to, is_single ? static_cast<const void*>(&single) : &value, size());
}

Complex Number::load(const void* from) const {
  std::complex<float> single;
  Complex value;
  std::memcpy(is_single ? static_cast<void*>(&single) : &value, from, size());
  return is_single ? Complex(single) : value;
}

Systems::Systems(const Number& of, const Shape& sizes, Kind kind, uint64_t seed, bool shared)
    : number(of), shape(sizes), b(sizes.values()), band_(sizes.systems * sizes.terms() * sizes.size) {
  std::mt19937_64 random(seed);
  for (Complex& value : b) value = rounded(number, draw(random));
  const uint64_t first = random();
  for (int64_t system = 0; system < shape.systems && shape.size > 0; system++) {
    const uint64_t own = shared ? first : random();
    draw_matrix(system, kind == Kind::mixed ? static_cast<Kind>(own % static_cast<int>(Kind::mixed)) : kind, own);
  }
}

void Systems::draw_matrix(int64_t system, Kind kind, uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto special = static_cast<int64_t>(random() % shape.size), terms = shape.terms();
  // A random triangular matrix has an inverse that overflows.
  if (kind == Kind::indefinite && std::min(shape.lower, shape.upper) == 0) kind = Kind::dominant;
  for (int64_t i = 0; i < shape.size; i++) {
    const double scale = kind == Kind::scaled ? std::ldexp(1, static_cast<int>(random() % 24)) : 1;
    for (int64_t k = 0; k < terms; k++) {
      Complex value = kind == Kind::laplacian ? -1 : draw(random);
      if (k == shape.lower && kind == Kind::laplacian) value = static_cast<double>(std::max<int64_t>(terms - 1, 1));
      if (k == shape.lower && kind == Kind::indefinite && i == special && shape.size > 1) value = 0;
      if (k == shape.lower && kind != Kind::laplacian && kind != Kind::indefinite)
        value += 2.0 * static_cast<double>(terms);
      if (kind == Kind::singular && i + k - shape.lower == special) value = 0;
      if (kind == Kind::with_nan && i == special && k == shape.lower) value = NAN;
      entry(system, k, i) = is_inside(k, i) ? rounded(number, value * scale) : 0;
    }
  }
}

std::vector<Complex> Systems::times(const std::vector<Complex>& x) const {
  std::vector<Complex> product(x.size());
  for (int64_t at = 0; at < shape.values(); at++) {
    const int64_t system = at / shape.size / shape.sides, i = at % shape.size;
    for (int64_t k = 0; k < shape.terms(); k++) {
      if (is_inside(k, i)) product[at] += entry(system, k, i) * x[at + k - shape.lower];
    }
  }
  return product;
}

bool Systems::has_lapack() { return lapack() != nullptr; }

int Systems::solve_by_lapack(int64_t system, std::vector<Complex>& x) const {
  if (!lapack()) throw std::runtime_error("these tests need liblapack.so.3");
  using Solve = void(const int*, const int*, const int*, const int*, void*, const int*, int*, void*, const int*, int*);
  auto* const solve = reinterpret_cast<Solve*>(dlsym(lapack(), (number.letter + std::string("gbsv_")).c_str()));
  const int n = static_cast<int>(shape.size), sides = static_cast<int>(shape.sides);
  const int lower = static_cast<int>(shape.lower), upper = static_cast<int>(shape.upper),
            height = 2 * lower + upper + 1;
  const size_t size = number.size();
  std::vector<char> band(size * height * n), values(size * sides * n);
  for (int64_t i = 0; i < n; i++) {
    for (int64_t k = 0; k < shape.terms(); k++) {
      if (is_inside(k, i)) number.store(&band[((i + k - lower) * height + height - 1 - k) * size], entry(system, k, i));
    }
  }
  const int64_t first = shape.at(system, 0, 0);
  for (int64_t k = 0; k < shape.sides * n; k++) number.store(&values[k * size], b[first + k]);
  std::vector<int> pivots(n);
  int info = 0;
  solve(&n, &lower, &upper, &sides, band.data(), &height, pivots.data(), values.data(), &n, &info);
  for (int64_t k = 0; k < shape.sides * n; k++) x[first + k] = number.load(&values[k * size]);
  return info;
}

// In roundings, by the maximum norm.
double Systems::backward_error(int64_t system, const std::vector<Complex>& x,
                               const std::vector<Complex>& product) const {
  double norm = 0, worst = 0;
  for (int64_t i = 0; i < shape.size; i++) {
    double row = 0;
    for (int64_t k = 0; k < shape.terms(); k++) row += std::abs(entry(system, k, i));
    norm = std::max(norm, row);
  }
  for (int64_t side = 0; side < shape.sides; side++) {
    double residual = 0, size = 0;
    for (int64_t at = shape.at(system, side, 0); at < shape.at(system, side + 1, 0); at++) {
      if (!std::isfinite(std::abs(x[at]))) return NAN;
      residual = std::max(residual, std::abs(product[at] - b[at]));
      size = std::max(size, std::abs(x[at]));
    }
    worst = std::max(worst, residual / (norm * size * number.epsilon()));
  }
  return worst;
}

std::string Systems::fault_in(const std::vector<Complex>& x, const std::vector<int64_t>& status) const {
  constexpr double kFactor = 16;
  std::vector<Complex> wanted(x.size());
  std::vector<int> infos(shape.systems);
  for (int64_t system = 0; system < shape.systems && shape.values() > 0; system++)
    infos[system] = solve_by_lapack(system, wanted);
  const std::vector<Complex> product = times(x), wanted_product = times(wanted);
  for (int64_t system = 0; system < shape.systems; system++) {
    const std::string name = "system " + std::to_string(system);
    if (status[system] != infos[system]) {
      return name + " has status " + std::to_string(status[system]) + ", not " + std::to_string(infos[system]);
    }
    if (infos[system] != 0) continue;
    const double ours = backward_error(system, x, product), theirs = backward_error(system, wanted, wanted_product);
    if (std::isnan(ours) != std::isnan(theirs) || ours > kFactor * std::max(theirs, 1.0)) {
      return name + " is off by " + std::to_string(ours) + " roundings, and LAPACK by " + std::to_string(theirs);
    }
  }
  return "";
}

}  // namespace test
