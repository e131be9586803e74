#include "halo.hpp"

#include <algorithm>

namespace weft::mpi {
namespace {

// A halo has no more values than the block has entries outside its own piece. So it is small if those are at most this
// share of the other pieces' length.
constexpr Index kFarShare = 4;

std::vector<Index> used_lines(const Block& tile, bool of_rows) {
  Tuples tuples = tuples_of(tile);
  std::vector<Index>& lines = of_rows ? tuples.rows : tuples.columns;
  std::ranges::sort(lines);
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return std::move(lines);
}

// The list as the pattern of a vector, in which form it can be sent.
Block listing(const std::vector<Index>& indices, Index size) { return build(pattern_of_column(indices), size, 1); }

Block columns_where(const Block& block, GrB_IndexUnaryOp test, int64_t column) {
  Block part = empty_like(block);
  check(GrB_Matrix_select_INT64(part.get(), nullptr, nullptr, test, block.get(), column, nullptr));
  return part;
}

// For each rank, the rows of its piece that A has columns for, in the parts of A that are before and after this rank's.
std::vector<Block> requests_for(const Cut& cut, const Block& before, const Block& after) {
  std::vector<std::vector<Index>> offsets(cut.pieces());
  for (const Block& part : {before, after}) {
    for (const Index column : used_lines(part, /*of_rows=*/false)) {
      const Place place = cut.place_of(column);
      offsets[place.piece].push_back(place.offset);
    }
  }
  std::vector<Block> requests(cut.pieces());
  for (int k = 0; k < cut.pieces(); k++) {
    if (!offsets[k].empty()) requests[k] = listing(offsets[k], cut.piece_size(k));
  }
  return requests;
}

// A block of the same shape.
Block only_rows(const Block& block, const std::vector<Index>& rows) {
  Tuples tuples = tuples_of(extracted(block, rows, all));
  for (Index& row : tuples.rows) row = rows[row];
  return build(tuples, rows_of(block), columns_of(block));
}

}  // namespace

std::shared_ptr<const Halo> Halo::find(Call& call, const Team& team, const Block& a, const Axis& inner,
                                       bool inner_is_rows) {
  const std::vector<Index> lengths = inner.lengths(), outer = {inner_is_rows ? columns_of(a) : rows_of(a)};
  const std::vector<Block> tiles = inner_is_rows ? split(a, lengths, outer) : split(a, outer, lengths);
  const Index far_entries = entries_of(a) - entries_of(tiles[team.rank]);
  if (call.largest(far_entries > (inner.size() - lengths[team.rank]) / kFarShare)) return nullptr;

  auto halo = std::make_shared<Halo>(Halo{.near = tiles[team.rank]});
  std::vector<Block> requests(team.size), far_tiles;
  for (int k = 0; k < team.size; k++) {
    if (k == team.rank || entries_of(tiles[k]) == 0) continue;
    const std::vector<Index> used = used_lines(tiles[k], inner_is_rows);
    requests[k] = listing(used, lengths[k]);
    far_tiles.push_back(inner_is_rows ? extracted(tiles[k], used, all) : extracted(tiles[k], all, used));
  }
  if (!far_tiles.empty()) halo->far = join(far_tiles, inner_is_rows ? 1 : far_tiles.size());
  for (const Block& request : exchange(call, team, requests, GrB_BOOL)) {
    halo->wanted.push_back(request ? tuples_of(request).rows : std::vector<Index>());
  }
  return halo;
}

Block Halo::fetch(Call& call, const Team& team, const Block& u) const {
  std::vector<Block> parts(team.size);
  for (int k = 0; k < team.size; k++) {
    if (!wanted[k].empty()) parts[k] = extracted(u, wanted[k], all);
  }
  parts = exchange(call, team, parts, type_of(u));
  std::erase(parts, nullptr);
  return parts.empty() ? nullptr : join(parts, 1);
}

Block rows_near(Call& call, const Part& a, const Part& b) {
  const Team& team = call.grid().all;
  const Cut cut = call.grid().cut(b.shape.rows);
  const Index first = cut.index_at({team.rank, 0}), own = cut.piece_size(team.rank);
  const Block before = columns_where(a.block, GrB_COLLE, static_cast<int64_t>(first) - 1),
              after = columns_where(a.block, GrB_COLGT, static_cast<int64_t>(first + own) - 1);
  if (call.largest(entries_of(before) + entries_of(after) > (cut.size() - own) / kFarShare)) return nullptr;

  const std::vector<Block> requests = requests_for(cut, before, after);
  std::vector<Block> tiles = exchange(call, team, requests, GrB_BOOL);
  uint64_t largest_reply = 0;
  for (Block& tile : tiles) {
    if (!tile) continue;
    tile = only_rows(b.block, tuples_of(tile).rows);
    largest_reply = std::max(largest_reply, bytes_of(tile));
  }
  // A few rows may yet be long.
  const uint64_t most_replies = call.largest(team.size - std::ranges::count(requests, nullptr));
  if (call.largest(largest_reply) * most_replies > call.grid().options.batch_bytes) return nullptr;

  tiles = exchange(call, team, tiles, type_of(b.block));
  tiles[team.rank] = b.block;
  for (int k = 0; k < team.size; k++) {
    if (!tiles[k]) tiles[k] = new_block(type_of(b.block), cut.piece_size(k), b.shape.columns);
  }
  return join(tiles, 1);
}

}  // namespace weft::mpi
