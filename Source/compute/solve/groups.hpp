// Cutting a batch into groups of lanes, which are the tasks, and the planes that a group reads and writes.
#pragma once

#include "compute/solve/banded.hpp"
#include "compute/solve/plane.hpp"
#include "jit/launch.hpp"

namespace weft::solve {

enum class Axis { systems, sides };

// The vectors along one axis, from one side of one system.
struct Group {
  Axis axis = Axis::sides;
  int64_t system = 0, side = 0, lanes = 1;
};

// How much is done at a time.
struct Tiling {
  int64_t lanes, rows;

  int64_t items() const { return lanes * rows; }
};

// For `lanes` of them in all, each of which keeps `kept` values between its two sweeps. Where neighbours in x are
// neighbouring lanes, a group is as wide as the second cache allows, so that memory is read in long runs.
Tiling choose_tiling(const Equations& equations, Axis axis, int64_t lanes, int64_t kept, int threads);
// For lanes that are far apart.
Tiling narrow_tiling(size_t value_size);
// The axis along which more lanes can be had cheaply.
Axis better_axis(const Equations& equations);

// All the vectors of some systems.
class Groups {
 public:
  Groups(Axis axis, Span systems, int64_t sides, int64_t width);

  int64_t count() const { return pieces_ * (axis_ == Axis::systems ? sides_ : systems_.count); }
  Group operator[](int64_t k) const;

 private:
  Axis axis_;
  Span systems_;
  int64_t sides_, width_, pieces_;
};

Plane plane_of(const Equations& equations, const Strided& vectors, const Group& group);
// Diagonal k, by the row of each entry.
Plane plane_of(const Equations& equations, const Band& band, int64_t k, const Group& group);

// Room for all the vectors, side by side or one after another as x has them.
struct Copied {
  Copied(const Equations& equations, const std::optional<Strided>& original);

  Buffer buffer;
  Strided values;
};

inline bool is_narrow(const Band& band) { return std::max(band.lower, band.upper) <= WIDEST_NARROW; }
int variant_of(const Band& band);
// About one unit for each product.
int64_t work_of(const Equations& equations, const Band& band);

// A launch of one of the templates of kernels/solve/field.h.
class FieldKernel {
 public:
  FieldKernel(const Field& field, Family family, const char* method, int variant, int64_t work);

  template <class Task>
  void run(const Task& own) const {
    weft_task task{.own = &own};
    launch.run(task);
  }

  Launch launch;
};

// A workspace for each thread, made on first use.
template <class T>
class Workspaces {
 public:
  explicit Workspaces(int threads) : all_(threads) {}

  template <class... Arguments>
  T& of(int thread, const Arguments&... arguments) {
    if (!all_[thread]) all_[thread] = std::make_unique<T>(arguments...);
    return *all_[thread];
  }

 private:
  std::vector<std::unique_ptr<T>> all_;
};

}  // namespace weft::solve
