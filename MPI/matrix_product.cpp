// C = A * B, with C and its mask staying where they are. A rank gathers the blocks of A along its row of the grid, and
// those of B down its column, and multiplies the two panels in one call (Buluc and Gilbert's sparse SUMMA, with its
// stages joined). If the panels would be too large, each batch takes one slice of every piece of the inner dimension.
#include "halo.hpp"
#include "operation.hpp"

namespace weft::mpi {
namespace {

constexpr uint64_t kMostBatches = 1024;

struct Batch {
  Index number, count;
};

// The inner dimension in the order that A's panel has it: by column of the grid.
Axis inner_axis(const Grid& grid, Index size, Batch batch) {
  std::vector<int> pieces;
  for (int j = 0; j < grid.row.size; j++) {
    for (const int piece : grid.pieces_in_column(j)) pieces.push_back(piece);
  }
  return {grid.cut(size), std::move(pieces), batch.number, batch.count};
}

// A block with only the batch's rows, or its columns.
Block slice_of(const Block& block, const Axis& axis, bool of_rows) {
  if (axis.size() == (of_rows ? rows_of(block) : columns_of(block))) return block;
  std::vector<Block> slices;
  for (const Range range : axis.slices()) {
    slices.push_back(of_rows ? extracted(block, range, all) : extracted(block, all, range));
  }
  return join(slices, of_rows ? 1 : slices.size());
}

Block panel_of_a(Call& call, const Part& a, Batch batch) {
  const Grid& grid = call.grid();
  const Axis own(grid.cut(a.shape.columns), grid.pieces_in_column(grid.row.rank), batch.number, batch.count);
  return join(gather_all(call, grid.row, slice_of(a.block, own, /*of_rows=*/false)), grid.row.size);
}

// Its rows arrive by row of the grid, and are put in the order of A's columns.
Block panel_of_b(Call& call, const Part& b, Batch batch) {
  const Grid& grid = call.grid();
  const int height = grid.column.size, width = grid.row.size;
  const auto rows_in = [&](int i) {
    return Axis(grid.cut(b.shape.rows), grid.pieces_in_row(i), batch.number, batch.count);
  };
  std::vector<Block> blocks =
      gather_all(call, grid.column, slice_of(b.block, rows_in(grid.column.rank), /*of_rows=*/true));
  if (height == 1) return blocks[0];
  const Index columns[] = {columns_of(b.block)};
  std::vector<Block> pieces(grid.all.size);
  for (int i = 0; i < height; i++) {
    const std::vector<Block> tiles = split(std::exchange(blocks[i], nullptr), rows_in(i).lengths(), columns);
    for (int j = 0; j < width; j++) pieces[j * height + i] = tiles[j];
  }
  return join(pieces, 1);
}

Index count_batches(Call& call, const Part& a, const Part& b) {
  if (call.is_alone()) return 1;
  const Grid& grid = call.grid();
  const uint64_t gathered = call.largest(bytes_of(a.block) * grid.row.size + bytes_of(b.block) * grid.column.size);
  const Index longest_piece = b.shape.rows / grid.all.size + 1;
  return std::min({(gathered - 1) / grid.options.batch_bytes + 1, longest_piece, kMostBatches});
}

void multiply(Operation& own, GrB_Semiring semiring, bool is_positional, const Part& a, const Part& b) {
  Call& call = own.call;
  const Grid& grid = call.grid();
  const Axes result = axes_of(grid, own.c.shape);
  const auto axes_for = [&](Batch batch) -> std::vector<Axes> {
    if (!is_positional) return {};
    const Axis inner = inner_axis(grid, b.shape.rows, batch);
    return {{result.rows, inner}, {inner, result.columns}};
  };
  const auto product = [&](const LocalCall& to, std::span<const Block> panels) {
    return GrB_mxm(to.output, to.mask, to.accumulator, semiring, panels[0].get(), panels[1].get(), to.descriptor());
  };
  if (grid.options.contiguous && grid.row.size == 1 && !call.is_alone()) {
    const Block panels[] = {a.block, rows_near(call, a, b)};
    if (panels[1]) return own.write(product, panels, axes_for({0, 1}));
  }
  const Index batches = count_batches(call, a, b);
  if (batches == 1) {
    const Block panels[] = {panel_of_a(call, a, {0, 1}), panel_of_b(call, b, {0, 1})};
    return own.write(product, panels, axes_for({0, 1}));
  }

  const Sums sums = sums_of(semiring);
  Block t = new_block(sums.type, rows_of(own.c.block), columns_of(own.c.block));
  for (Batch batch = {0, batches}; batch.number < batches; batch.number++) {
    const Block panels[] = {panel_of_a(call, a, batch), panel_of_b(call, b, batch)};
    t = run_locally(own.adding_to(std::move(t), sums.add), product, panels, axes_for(batch));
  }
  own.write(t);
}

}  // namespace
}  // namespace weft::mpi

using namespace weft::mpi;

GrB_Info Weft_MPI_mxm(Weft_MPI_Matrix C, Weft_MPI_Matrix M, GrB_BinaryOp accum, GrB_Semiring semiring,
                      Weft_MPI_Matrix A, Weft_MPI_Matrix B, GrB_Descriptor desc) {
  return operation(__func__, {C, M, accum, desc}, {A, B}, [&](Operation& own) {
    const bool is_positional = needs_global_indices(own.call, GrB_Semiring_get_INT32, semiring, "the semiring");
    const Part a = own.input(A, "A", own.transposes_first), b = own.input(B, "B", own.transposes_second);
    require_matrix(a, "A");
    require_matrix(b, "B");
    if (a.shape.columns != b.shape.rows)
      fail(GrB_DIMENSION_MISMATCH, "cannot multiply {} by {}", a.shape.text(), b.shape.text());
    own.require_shape({a.shape.rows, b.shape.columns});
    multiply(own, semiring, is_positional, a, b);
  });
}
