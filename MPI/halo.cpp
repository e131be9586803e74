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
Block listing(const std::vector<Index>& indices, Index size) {
  const size_t count = indices.size();
  return build(
      {.type = GrB_BOOL, .rows = indices, .columns = std::vector<Index>(count), .values = std::vector<char>(count)},
      size, 1);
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

}  // namespace weft::mpi
