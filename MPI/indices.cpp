#include "indices.hpp"

#include <algorithm>

namespace weft::mpi {

// The finaliser of SplitMix64.
Index Cut::first_dealt(Index run) const {
  run = (run ^ run >> 30) * 0xbf58476d1ce4e5b9;
  run = (run ^ run >> 27) * 0x94d049bb133111eb;
  return (run ^ run >> 31) % pieces_;
}

Index Cut::piece_size(int piece) const {
  const Index whole_runs = size_ / pieces_;
  const Index turn = contiguous_ ? piece : (piece + pieces_ - first_dealt(whole_runs)) % pieces_;
  return whole_runs + (turn < size_ % pieces_);
}

Place Cut::place_of(Index index) const {
  if (!contiguous_) {
    const Index run = index / pieces_;
    return {static_cast<int>((index % pieces_ + first_dealt(run)) % pieces_), run};
  }
  const Index shorter = size_ / pieces_, longer_pieces = size_ % pieces_;
  const Index piece = index < longer_pieces * (shorter + 1) ? index / (shorter + 1) : (index - longer_pieces) / shorter;
  return {static_cast<int>(piece), index - part_start(size_, pieces_, piece)};
}

Index Cut::index_at(Place place) const {
  if (contiguous_) return part_start(size_, pieces_, place.piece) + place.offset;
  return place.offset * pieces_ + (place.piece + pieces_ - first_dealt(place.offset)) % pieces_;
}

Axis::Axis(const Cut& cut, std::vector<int> pieces, Index slice, Index slices)
    : cut_(cut), pieces_(std::move(pieces)), starts_{0}, position_(cut.pieces()) {
  for (const int piece : pieces_) {
    position_[piece] = static_cast<int>(skipped_.size());
    skipped_.push_back(part_start(cut.piece_size(piece), slices, slice));
    starts_.push_back(starts_.back() + part_start(cut.piece_size(piece), slices, slice + 1) - skipped_.back());
  }
}

std::vector<Index> Axis::lengths() const {
  std::vector<Index> all(pieces_.size());
  for (size_t k = 0; k < all.size(); k++) all[k] = starts_[k + 1] - starts_[k];
  return all;
}

std::vector<Range> Axis::slices() const {
  std::vector<Range> all;
  for (size_t k = 0, start = 0; k < pieces_.size(); start += cut_.piece_size(pieces_[k++])) {
    all.push_back({start + skipped_[k], start + skipped_[k] + starts_[k + 1] - starts_[k]});
  }
  return all;
}

Index Axis::to_global(Index local) const {
  const auto k = std::upper_bound(starts_.begin(), starts_.end(), local) - starts_.begin() - 1;
  return cut_.index_at({pieces_[k], local - starts_[k] + skipped_[k]});
}

Index Axis::to_local(Index global) const {
  const Place place = cut_.place_of(global);
  const int k = position_[place.piece];
  return starts_[k] + place.offset - skipped_[k];
}

void Axes::to_global(Tuples& tuples) const {
  for (Index& row : tuples.rows) row = rows.to_global(row);
  for (Index& column : tuples.columns) column = columns.to_global(column);
}

void Axes::to_local(Tuples& tuples) const {
  for (Index& row : tuples.rows) row = rows.to_local(row);
  for (Index& column : tuples.columns) column = columns.to_local(column);
}

Block Axes::lifted(const Block& block) const {
  if (!block) return block;
  Tuples tuples = tuples_of(block);
  to_global(tuples);
  return build(tuples, rows.global_size(), columns.global_size());
}

Block Axes::lowered(const Block& block) const {
  Tuples tuples = tuples_of(block);
  to_local(tuples);
  return build(tuples, rows.size(), columns.size());
}

// The core's message would name a place in the block, so a failure is repeated in the indices that the user knows.
Block build_block(const Axes& axes, Tuples tuples, GrB_BinaryOp dup) {
  axes.to_local(tuples);
  try {
    return build(tuples, axes.rows.size(), axes.columns.size(), dup);
  } catch (const Error& error) {
    if (error.code() != GrB_INVALID_VALUE) throw;
    axes.to_global(tuples);
    build(tuples, axes.rows.global_size(), axes.columns.global_size(), dup);
    throw;
  }
}

Axes column_with(Axis rows) { return {std::move(rows), Axis(Cut(1, 1, /*contiguous=*/true), {0})}; }

}  // namespace weft::mpi
