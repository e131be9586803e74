#include "operation.hpp"

namespace weft::mpi {
namespace {

int32_t setting(GrB_Descriptor descriptor, int field) {
  int32_t value = 0;
  if (descriptor) check(GrB_Descriptor_get_INT32(descriptor, &value, field));
  return value;
}

}  // namespace

Block run_locally(const Output& output, const LocalOperation& operation, std::span<const Block> inputs,
                  std::span<const Axes> axes) {
  const auto run_on = [&](const Block& block, const Block& mask, std::span<const Block> operands) {
    LocalCall to = output.how;
    to.output = block.get();
    to.mask = mask.get();
    check(operation(to, operands));
    return block;
  };
  if (axes.empty()) return run_on(output.block, output.mask, inputs);
  std::vector<Block> lifted(inputs.size());
  for (size_t k = 0; k < inputs.size(); k++) lifted[k] = axes[k].lifted(inputs[k]);
  return output.axes.lowered(run_on(output.axes.lifted(output.block), output.axes.lifted(output.mask), lifted));
}

Operation::Operation(Call& within, const Target& target)
    : call(within),
      c(call.use(target.c, "the output")),
      transposes_first(setting(target.descriptor, GrB_INP0) == GrB_TRAN),
      transposes_second(setting(target.descriptor, GrB_INP1) == GrB_TRAN),
      mask_(target.mask ? call.use(target.mask, "the mask").block : nullptr),
      to_{.accumulator = target.accum,
          .replace = setting(target.descriptor, GrB_OUTP) == GrB_REPLACE,
          .structural = (setting(target.descriptor, GrB_MASK) & GrB_STRUCTURE) != 0,
          .complement = (setting(target.descriptor, GrB_MASK) & GrB_COMP) != 0} {
  for (const bool flag :
       {transposes_first, transposes_second, target.accum != nullptr, to_.replace, to_.structural, to_.complement}) {
    call.note(flag);
  }
  if (target.mask && target.mask->shape != c.shape) {
    fail(GrB_DIMENSION_MISMATCH, "the mask is {}, but the output is {}", target.mask->shape.text(), c.shape.text());
  }
}

Part Operation::input(Object* handle, const char* name, bool transposed) {
  const Part& a = call.use(handle, name);
  return transposed && !a.shape.is_vector ? transpose(call, a) : a;
}

void Operation::require_shape(const Shape& result) const {
  if (result != c.shape)
    fail(GrB_DIMENSION_MISMATCH, "the result is {}, but the output is {}", result.text(), c.shape.text());
}

Output Operation::adding_to(Block t, GrB_BinaryOp add) const {
  return {.block = std::move(t),
          .axes = axes_of(call.grid(), c.shape),
          .mask = mask_,
          .how = {.accumulator = add, .structural = to_.structural, .complement = to_.complement}};
}

void Operation::write(const LocalOperation& operation, std::span<const Block> inputs, std::span<const Axes> axes) {
  // Another rank may yet fail, so C must not change in place. A rank that is alone can rely on the core for that.
  Block block = c.block;
  if (!call.is_alone()) block = mask_ || to_.accumulator || to_.complement ? copy_of(block) : empty_like(block);
  const Output output{.block = std::move(block), .axes = axes_of(call.grid(), c.shape), .mask = mask_, .how = to_};
  call.commit(c, run_locally(output, operation, inputs, axes));
}

void Operation::write(const Block& t) {
  const auto copy = [](const LocalCall& to, std::span<const Block> inputs) {
    return GrB_transpose(to.output, to.mask, to.accumulator, inputs[0].get(), to.descriptor(/*transpose_first=*/true));
  };
  write(copy, {&t, 1});
}

// A block is one tile for each pair of a row's piece and a column's. The transposes of those go one to each rank.
Part transpose(Call& call, const Part& a) {
  const Grid& grid = call.grid();
  const Axes axes = axes_of(grid, a.shape);
  // Tile (i, j) has the rows of a piece in row i of the grid, and the columns of one in column j.
  const std::vector<Block> tiles = split(transposed(a.block), axes.columns.lengths(), axes.rows.lengths());
  const std::vector<Block> received = exchange(call, grid.all, tiles, type_of(a.block));
  // Rank (i, j) has sent the rows of the j-th piece here, and the columns of the i-th.
  const size_t height = grid.column.size, width = grid.row.size;
  std::vector<Block> arranged(received.size());
  for (size_t k = 0; k < received.size(); k++) arranged[k % width * height + k / width] = received[k];
  return {{a.shape.columns, a.shape.rows}, join(arranged, height)};
}

void require_matrix(const Part& a, const char* name) {
  if (a.shape.is_vector) fail(GrB_DIMENSION_MISMATCH, "{} must be a matrix, but is {}", name, a.shape.text());
}

Sums sums_of(GrB_Monoid monoid) {
  Sums sums{};
  check(GxB_Monoid_operator(&sums.add, monoid));
  check(GxB_BinaryOp_ztype(&sums.type, sums.add));
  return sums;
}

Sums sums_of(GrB_Semiring semiring) {
  GrB_Monoid monoid = nullptr;
  check(GxB_Semiring_add(&monoid, semiring));
  return sums_of(monoid);
}

}  // namespace weft::mpi
