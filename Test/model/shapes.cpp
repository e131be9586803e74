// The dimensions of a program, and where the entries of its objects lie.
#include <algorithm>
#include <cmath>

#include "model/program.hpp"

namespace model {
namespace {

constexpr uint64_t kLongest = 70'000;  // a longer dimension has entries at a few indices only
constexpr double kMostFullCells = 80'000;
constexpr uint64_t kMostScattered = 5'000;

uint64_t power(int exponent) { return uint64_t{1} << exponent; }

uint64_t live_count(uint64_t size) {
  if (size <= kLongest) return size;
  return size < power(24) ? 200 : 9;
}

// Spreads the live indices over a long dimension, in order, from its first index to its last.
uint64_t live_index(uint64_t size, uint64_t k) {
  const uint64_t count = live_count(size);
  if (count == size || k < 2) return k;
  return k == count - 1 ? size - 1 : size / (count - 1) * k - k % 2;
}

uint64_t draw_dimension(Random& random, int scale, bool huge) {
  const uint64_t small = random.between(1, 12);
  if (scale < 30) return random.percent(8) ? 0 : random.between(1, 5);
  if (scale < 62) return random.between(1, 20);
  if (scale < 74 && huge)
    return random.one_of({small, power(60), power(60), power(40), power(31), power(32) + 1, power(29)});
  if (scale < 86) return random.percent(40) ? small : random.between(20, 70);
  if (scale < 90) return random.percent(30) ? small : random.between(60, 300);
  if (scale < 95) return random.percent(35) ? random.between(1, 70) : random.between(200, 3000);
  if (scale < 99) return random.percent(50) ? random.between(1, 60) : random.between(100'000, 600'000);
  return random.percent(50) ? random.between(1, 3) : random.between(5'000, kLongest);
}

}  // namespace

Program::Program(uint64_t seed, const Options& options) : random(seed), algebra(random, options), options_(options) {
  const auto scale = static_cast<int>(options.small ? random.below(80) : random.between(options.inexact ? 74 : 0, 99));
  for (int count = random.one_of({1, 2, 2, 3, 3}); count > 0; count--) {
    dimensions_.push_back(draw_dimension(random, scale, !options.portable));
  }
  clustered_ = random.percent(50);
  large_ = scale >= 86;
}

Shape Program::matrix_shape() { return {dimension(), dimension()}; }

// Clustered indices make sparse operands meet, and give a few rows most of the entries.
uint64_t Program::index(uint64_t size) {
  const auto count = static_cast<double>(live_count(size));
  const double at = clustered_ && count > 20 ? std::pow(random.fraction(), 3) : random.fraction();
  return live_index(size, static_cast<uint64_t>(at * count));
}

Matrix Program::contents(Shape shape, Type type) {
  Matrix a{type, shape.rows, shape.columns};
  if (shape.cells() == 0 || random.percent(6)) return a;
  const bool iso = random.percent(22);
  const Value only_value = algebra.value(type);
  const auto put = [&](uint64_t i, uint64_t j) { a.set({i, j}, iso ? only_value : algebra.value(type)); };
  const uint64_t rows = live_count(shape.rows), columns = live_count(shape.columns);

  if (shape.cells() <= kMostFullCells && random.percent(32)) {
    const int holes = random.one_of({0, 0, 0, 10});
    for (uint64_t i = 0; i < shape.rows; i++) {
      for (uint64_t j = 0; j < shape.columns; j++) {
        if (!random.percent(holes)) put(i, j);
      }
    }
    return a;
  }
  if (shape.rows == shape.columns && random.percent(8)) {
    for (uint64_t k = 0; k < rows; k++) put(live_index(shape.rows, k), live_index(shape.rows, k));
    return a;
  }
  const double most = static_cast<double>(std::min(rows * columns, kMostScattered));
  for (auto n = 1 + static_cast<int>(most * random.one_of({0.01, 0.1, 0.3, 0.6, 1.0})); n > 0; n--) {
    const uint64_t i = index(shape.rows);
    put(i, index(shape.columns));
  }
  if (random.percent(12)) {
    for (uint64_t i = index(shape.rows), k = 0; k < columns; k++) put(i, live_index(shape.columns, k));
  }
  if (!shape.is_vector() && random.percent(12)) {
    for (uint64_t j = index(shape.columns), k = 0; k < rows; k++) put(live_index(shape.rows, k), j);
  }
  return a;
}

}  // namespace model
