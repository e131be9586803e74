// Lists the memory that a kernel should prefetch while it works on a tile. A group reads from too many places at once
// for the processor to find its streams.
#pragma once

#include <vector>

#include "compute/solve/plane.hpp"

namespace weft::solve {

class Lookahead {
 public:
  enum Direction { down = 1, up = -1 };

  // For tiles of up to so many rows, from up to so many planes.
  Lookahead(int64_t tile_rows, int64_t planes);

  // Begins a group, with no planes.
  void start(int64_t rows, int64_t lanes, Direction direction);
  void add(const Plane& plane);
  // Valid until the next call.
  runs_ahead during(Span rows);

 private:
  void list_runs(const Plane& plane, Span rows, uintptr_t* starts) const;

  int64_t rows_ = 0, lanes_ = 0;
  Direction direction_ = down;
  std::vector<Plane> planes_;
  std::vector<uintptr_t> starts_;  // as numbers, since they may lie beyond an array
};

}  // namespace weft::solve
