// Systems laid out in a user's arrays. Every place that holds no value holds a NaN, which must not be read or changed.
#pragma once

#include <cstring>

#include "solve/systems.hpp"
#include "support/check.hpp"

namespace test {

enum class Layout { contiguous, interleaved, sides_first, backwards_with_gaps, count };

class Values {
 public:
  Values(const Number& number, const Shape& shape, Layout layout) : number_(number), shape_(shape) {
    const int64_t n = shape.size, sides = shape.sides, systems = shape.systems;
    const Weft_Strides all[] = {{1, n, n * sides},
                                {sides * systems, systems, 1},
                                {sides, 1, n * sides},
                                {-2, 2 * n + 1, (2 * n + 1) * sides + 3}};
    strides = all[static_cast<int>(layout)];
    origin_ = strides.row < 0 ? 2 * n : 0;
    const int64_t count =
        place(std::max<int64_t>(systems - 1, 0), std::max<int64_t>(sides - 1, 0), strides.row < 0 ? 0 : n - 1) + 1;
    bytes.resize(std::max<int64_t>(count, 1) * number.size());
    for (size_t at = 0; at < bytes.size(); at += number.size()) number.store(&bytes[at], NAN);
  }

  char* at(int64_t system, int64_t side, int64_t row) {
    return bytes.data() + place(system, side, row) * number_.size();
  }
  char* start() { return at(0, 0, 0); }

  void assign(const std::vector<Complex>& values) {
    for (int64_t k = 0; k < shape_.values(); k++) number_.store(address(k), values[k]);
  }
  std::vector<Complex> read() {
    std::vector<Complex> values(shape_.values());
    for (int64_t k = 0; k < shape_.values(); k++) values[k] = number_.load(address(k));
    return values;
  }

  Weft_Strides strides{};
  std::vector<char> bytes;

 private:
  int64_t place(int64_t system, int64_t side, int64_t row) const {
    return origin_ + row * strides.row + side * strides.side + system * strides.system;
  }
  char* address(int64_t k) {
    return at(k / shape_.size / shape_.sides, k / shape_.size % shape_.sides, k % shape_.size);
  }

  Number number_;
  Shape shape_;
  int64_t origin_ = 0;
};

class Diagonals {
 public:
  Diagonals(const Systems& systems, Layout layout, bool shared = false) {
    const Shape& shape = systems.shape;
    const Shape one_side = {.size = shape.size,
                            .systems = shared ? std::min<int64_t>(shape.systems, 1) : shape.systems};
    arrays_.assign(shape.terms(), Values(systems.number, one_side, layout));
    for (int64_t k = 0; k < shape.terms(); k++) {
      const int64_t first = std::max<int64_t>(shape.lower - k, 0);
      for (int64_t at = 0; at < one_side.values(); at++) {
        const int64_t system = at / shape.size, i = at % shape.size;
        if (systems.is_inside(k, i))
          systems.number.store(arrays_[k].at(system, 0, i - first), systems.entry(system, k, i));
      }
      starts_.push_back(std::abs(k - shape.lower) < shape.size ? arrays_[k].start() : nullptr);
    }
    band = {GrB_Index(shape.lower), GrB_Index(shape.upper), starts_.data(), arrays_[0].strides.row,
            shared ? 0 : arrays_[0].strides.system};
  }

  Weft_Band band{};

 private:
  std::vector<Values> arrays_;
  std::vector<const void*> starts_;
};

inline Weft_Batch batch_of(const Systems& systems) {
  const Shape& shape = systems.shape;
  return {*systems.number.type, nullptr, GrB_Index(shape.size), GrB_Index(shape.sides), GrB_Index(shape.systems)};
}

}  // namespace test
