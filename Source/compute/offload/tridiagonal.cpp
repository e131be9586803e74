// Batches of tridiagonal and bidiagonal systems: see kernels/device/banded_sweep.cl.
#include <bit>
#include <cstring>

#include "compute/offload/grid.hpp"
#include "compute/offload/offload.hpp"

namespace weft::offload {
namespace {

constexpr int64_t kRowsPerThread = 8;
// A separator's equation may be off by so many roundings, as they add up along a run.
constexpr double kRoundingsAllowed = 32;

struct Steps {
  uint32_t row = 0, system = 0;
};

// The kernel's `struct systems`.
struct Shape {
  uint32_t size, count, team, interleaved;
  Steps below, diagonal, above, b, x;
  double least, share, tolerance;

  void add_to(device::Arguments& arguments) const { arguments.add_bytes(*this); }
};

Steps steps_of(const Operand& full, bool is_iso) {
  const uint32_t across = is_iso ? 0 : 1, down = across * static_cast<uint32_t>(full.matrix.columns);
  const Steps steps = full.transposed ? Steps{across, down} : Steps{down, across};
  return {steps.row, full.columns() == 1 ? 0 : steps.system};
}

}  // namespace

std::optional<Operand> solve_batch(const solve::Batch& batch) {
  const Field& field = batch.field;
  const Matrix& sides = batch.b.matrix;
  const std::optional<Matrix> x = attempt("tridiagonal", sides.slots(), [&](Session& session) {
    if (batch.lower > 1 || batch.upper > 1) throw Decline{"wide-band"};
    const Kernels kernels = session.kernels({.family = Family::banded_sweep, .field = &field});
    const int64_t size = checked(batch.b.rows()), count = checked(batch.b.columns());
    const int64_t team = std::min<int64_t>(
        kernels.group, static_cast<int64_t>(std::bit_ceil<uint64_t>(divide_up(size, kRowsPerThread))));
    const int64_t groups = divide_up(count, kernels.group / team), run = divide_up(size, team);
    Shape shape{.size = static_cast<uint32_t>(size),
                .count = static_cast<uint32_t>(count),
                .team = static_cast<uint32_t>(team),
                .interleaved = !batch.b.transposed,
                .x = steps_of(batch.b, /*is_iso=*/false),
                .least = field.calls.least,
                .share = field.calls.share,
                .tolerance = kRoundingsAllowed * field.calls.share * field.calls.share};
    const auto upload = [&](const Operand& operand, Steps& steps) {
      steps = steps_of(operand, operand.matrix.iso);
      return to_device(session, operand.matrix).values.block;
    };
    const Block below = batch.lower ? upload(batch.diagonals.front(), shape.below) : nullptr;
    const Block above = batch.upper ? upload(batch.diagonals.back(), shape.above) : nullptr;
    const Block diagonal = upload(batch.diagonals[batch.lower], shape.diagonal), b = upload(batch.b, shape.b);
    const Grid result = with_values(session, {field.type, sides.rows, sides.columns, sides.entries}, field.type);
    const Block kept = session.allocate(checked(groups * kernels.group * 2 * run), field.type->size);
    const Block doubts = session.filled(1, kIndex);
    Constants given;
    std::memcpy(given.y, field.calls.one, field.type->size);
    kernels.launch("weft_tridiagonal", groups, below, diagonal, above, b, result.values.block, kept, shape, given,
                   doubts);
    if (session.read(doubts, 0) > 0) throw Decline{"needs-pivoting"};
    return to_host(result);
  });
  return x ? std::optional(Operand{*x, batch.b.transposed}) : std::nullopt;
}

}  // namespace weft::offload
