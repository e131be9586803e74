// Between the indices that users see, which are global, and those of a rank's blocks.
//
// A dimension is cut into as many pieces as there are ranks. A block's rows, or its columns, are some of those pieces
// laid end to end. So blocks are as dense as the whole is, and parts of them are joined without renumbering.
#pragma once

#include "block.hpp"

namespace weft::mpi {

// Where part `k` of `parts` equal parts of [0, count) starts.
inline Index part_start(Index count, Index parts, Index k) { return count / parts * k + std::min(k, count % parts); }

struct Place {
  int piece;
  Index offset;
};

// Contiguous pieces are ranges of indices. Otherwise each run of `pieces` indices is dealt out, one to a piece,
// starting at a piece that a hash chooses. A plain round robin would leave a graph's hubs together if their ids share
// low bits.
class Cut {
 public:
  Cut(Index size, int pieces, bool contiguous) : size_(size), pieces_(pieces), contiguous_(contiguous) {}

  Index size() const { return size_; }
  int pieces() const { return static_cast<int>(pieces_); }
  Index piece_size(int piece) const;
  Place place_of(Index index) const;
  Index index_at(Place place) const;

 private:
  Index first_dealt(Index run) const;

  Index size_, pieces_;
  bool contiguous_;
};

// The rows or columns of a block.
class Axis {
 public:
  // The same one of `slices` equal slices of each of these pieces.
  Axis(const Cut& cut, std::vector<int> pieces, Index slice = 0, Index slices = 1);

  Index size() const { return starts_.back(); }
  Index global_size() const { return cut_.size(); }
  // What each piece adds to it.
  std::vector<Index> lengths() const;
  // Where each piece's slice would be if the pieces were whole.
  std::vector<Range> slices() const;
  Index to_global(Index local) const;
  Index to_local(Index global) const;

 private:
  Cut cut_;
  std::vector<int> pieces_;
  std::vector<Index> starts_, skipped_;  // of each piece: where it starts here, and what is left out before its slice
  std::vector<int> position_;            // in pieces_, for every piece of the cut
};

struct Axes {
  Axis rows, columns;

  void to_global(Tuples& tuples) const;
  void to_local(Tuples& tuples) const;
  // A positional operator must see global indices, so it runs on copies that have the whole matrix's shape. A null
  // block stays null.
  Block lifted(const Block& block) const;
  Block lowered(const Block& block) const;
};

// From tuples with global indices.
Block build_block(const Axes& axes, Tuples tuples, GrB_BinaryOp dup);

// Those of a vector that has these rows.
Axes column_with(Axis rows);

}  // namespace weft::mpi
