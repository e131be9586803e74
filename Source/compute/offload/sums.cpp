// Operations that add terms up with a monoid: reduce, and the four ways to multiply.
#include <cstring>

#include "compute/multiply/methods.hpp"
#include "compute/offload/formulas.hpp"
#include "compute/offload/grid.hpp"
#include "compute/offload/hashed.hpp"
#include "compute/offload/offload.hpp"
#include "compute/offload/shaders.hpp"

namespace weft::offload {
namespace {

constexpr int kWarp = 32;

// Room for `count` of the `struct part` of kernels/device/parts.h, however the type is aligned.
Block parts(Session& session, int64_t count, const Type* type) {
  const size_t header = std::max<size_t>(2 * kIndex, type->size & -type->size);
  return session.allocate(count, header + divide_up(type->size, kIndex) * kIndex);
}

// Adds the parts that a launch left into the bitmap C, and reads how many entries it then has.
Grid finish_sums(Session& session, const Kernels& kernels, Grid c, Block carries, int64_t count, const Block& entries) {
  for (int64_t groups = 0; groups != 1; count = groups) {
    groups = kernels.for_each(count);
    const Block next = parts(session, groups, c.type);
    kernels.launch("weft_carry", groups, c, carries, count, next, entries);
    carries = next;
  }
  c.entries = session.read(entries, 0);
  return c;
}

class Multiplier {
 public:
  Multiplier(Session& session, const ProductAlgebra& algebra, const Operand& a, const Operand& b)
      : session_(session), algebra_(algebra), a_(a), b_(b), given_(algebra.semiring.multiply) {}

  // A is one row. The kernel takes the matrix first.
  Grid pull(const Mask& mask) {
    if (!is_affordable(std::max(b_.rows(), b_.columns()), b_.matrix.entries)) throw Decline{"hypersparse"};
    const Binding f = algebra_.semiring.multiply.transposed();
    const Kernels kernels = start("pull", Family::multiply_pull, f, b_, a_);
    const Grid matrix = right(true),
               vector = spread(session_, a_.transposed ? left() : to_device(session_, a_.matrix, reads_a()));
    Grid c = result({.rows = 1, .columns = matrix.rows});
    const Block wanted = mask.allows_all() ? nullptr : allowed(session_, c, mask);
    c.bitmap = {session_.allocate(c.slots(), 1)};
    const int64_t steps = kernels.group * kernels.path_items, groups = divide_up(matrix.rows + matrix.entries, steps);
    const Block carries = parts(session_, groups, c.type), entries = session_.filled(1, kIndex);
    kernels.launch("weft_pull", groups, matrix, vector, c, given_, wanted, cut_path(matrix, steps, groups), carries,
                   entries);
    return finish_sums(session_, kernels, c, carries, groups, entries);
  }

  // B is dense, in either orientation.
  Grid dense() {
    // A wide B gives threads enough, and longer pieces leave fewer parts.
    const int64_t steps = std::clamp<int64_t>(2 * b_.columns(), 64, 1024);
    const Kernels kernels = start("dense", Family::multiply_dense, algebra_.semiring.multiply, a_, b_);
    const Grid a = left(), b = to_device(session_, b_.matrix, reads_b());
    const int64_t columns = b_.columns(), pieces = divide_up(a.rows + a.entries, steps),
                  threads = checked(pieces * columns);
    checked((a.rows + 1) * columns);
    Grid c = result({.rows = a.rows, .columns = columns});
    c.bitmap = {session_.allocate(c.slots(), 1)};
    const Block carries = parts(session_, threads, c.type), entries = session_.filled(1, kIndex);
    kernels.launch("weft_dense", kernels.for_each(threads), a, b, c, given_, b_.transposed ? 1 : columns,
                   b_.transposed ? b_.rows() : 1, steps, pieces, cut_path(a, steps, pieces), carries, entries);
    return finish_sums(session_, kernels, c, carries, threads, entries);
  }

  // The mask lists the places that it allows.
  Grid dot(const Mask& mask) {
    const Kernels kernels = start("dot", Family::multiply_dot, algebra_.semiring.multiply, a_, b_),
                  planning = planner();
    const Grid a = left(), b = right(true);
    Grid places = to_device(session_, mask.matrix(), false);
    if (!mask.structural()) places = masked(session_, places, mask);
    const Block rows = session_.allocate(places.entries, kIndex), work = session_.allocate(places.entries, kIndex);
    planning.launch("weft_dot_work", planning.for_tiles(places.entries), a, b, places, rows, work);

    constexpr int kLowest = 2;  // so a lane searches for up to three indices, until a team is a whole warp
    const Bins bins(session_, work, places.entries, kLowest);
    const Grid c = result(places);
    Grid flagged = c;
    flagged.bitmap = {session_.filled(c.entries, 1)};
    for (uint32_t bin = bins.highest(); bin >= kLowest; bin--) {
      const int64_t lanes = std::min<int64_t>(kWarp, int64_t{1} << (bin - kLowest));
      kernels.launch("weft_dot", kernels.for_each(bins.sizes[bin] * lanes), a, b, flagged, given_, rows, bins.list,
                     bins.starts[bin], bins.sizes[bin], lanes);
    }
    return filtered(session_, c, flagged.bitmap.block);
  }

  Grid hash() {
    const Kernels kernels = start("hash", Family::multiply_rows, algebra_.semiring.multiply, a_, b_);
    const Grid a = left(), b = right(false);
    const HashedProduct product(session_, a, b);
    Grid c = result(product.shape());
    product.compute(kernels, given_, c);
    return c;
  }

 private:
  Kernels start(const char* method, Family family, Binding f, const Operand& first, const Operand& second) {
    session_.set_method(method);
    const Kernels kernels =
        session_.kernels(product_formula(family, algebra_, f, first.matrix.type, second.matrix.type));
    const void* neutral = neutral_value(algebra_.semiring.add->op);
    if (!algebra_.iso)
      std::memcpy(given_.x, neutral ? neutral : algebra_.semiring.add->identity, algebra_.type()->size);
    return kernels;
  }
  Kernels planner() { return session_.kernels(device::kPlanningKernels); }

  bool reads_a() const { return !algebra_.iso && algebra_.semiring.multiply.reads_a(); }
  bool reads_b() const { return !algebra_.iso && algebra_.semiring.multiply.reads_b(); }
  Grid by_row(const Matrix& matrix, bool flipped, bool with_values) {
    const Grid grid = to_device(session_, matrix, with_values);
    return flipped ? transposed(session_, grid) : compressed(session_, grid);
  }
  Grid left() { return by_row(a_.matrix, a_.transposed, reads_a()); }
  Grid right(bool by_column) { return by_row(b_.matrix, b_.transposed != by_column, reads_b()); }
  Grid result(const Grid& shape) {
    return with_values(session_, shape, algebra_.type(), algebra_.iso ? algebra_.product : std::nullopt);
  }

  Block cut_path(const Grid& a, int64_t steps, int64_t pieces) {
    return session_.remembered(a.offsets.block, a.indices.block, a.rows << 32 | steps, [&] {
      const Kernels kernels = planner();
      const Block starts = session_.allocate(pieces + 1, kIndex);
      kernels.launch("weft_cut_path", kernels.for_each(pieces + 1), a, steps, pieces, starts);
      return device::Derived{starts};
    })[0];
  }

  Session& session_;
  const ProductAlgebra& algebra_;
  const Operand &a_, &b_;
  Constants given_;
};

std::optional<Matrix> masked_product(const ProductAlgebra& algebra, const Operand& a, const Operand& b,
                                     const Mask& mask) {
  // A sparse vector pushes, as one row of a matrix, so that its cost follows the entries that it touches.
  const bool pulls = a.rows() == 1 && (b.transposed || a.matrix.dense());
  const int64_t products = saturating_product(a.matrix.entries, 1 + b.matrix.entries / b.rows());
  const int64_t dots = saturating_product(mask.matrix().entries, 1 + b.matrix.entries / b.columns());
  int64_t work = pulls ? b.matrix.slots() : products;
  if (mask.is_list()) work = a.rows() == 1 ? std::min(work, dots) : dots;
  constexpr int64_t kRowsPerEntry = 4;  // beyond this, most rows of a dense result would be empty
  const bool dense = b.matrix.dense() && a.rows() / kRowsPerEntry <= a.matrix.entries;
  // A pull takes a step for each of B's entries, whatever the mask or the vector, and a dot product searches.
  constexpr int64_t kMostWaste = 32, kShortPull = 1 << 18;
  const bool pull_is_wasteful = b.matrix.slots() > std::max(kShortPull, saturating_product(work, kMostWaste));
  // A shader makes every cell of its result, whatever the mask.
  const bool wants_few_cells =
      mask.is_list() && saturating_product(a.rows(), b.columns()) >
                            std::max(kShortPull, saturating_product(mask.matrix().entries, kMostWaste));
  return attempt("multiply", work, [&](Session& session) {
    if (device::runs_shaders()) {
      if (a.rows() == 1 ? pull_is_wasteful : !dense || wants_few_cells) throw Decline{"no-shader"};
      return shaders::multiply(session, algebra, a, b, mask);
    }
    Multiplier multiplier(session, algebra, a, b);
    if (mask.is_list() && (a.rows() > 1 || (pulls && pull_is_wasteful))) return to_host(multiplier.dot(mask));
    if (pulls) return to_host(multiplier.pull(mask));
    return to_host(masked(session, dense ? multiplier.dense() : multiplier.hash(), mask));
  });
}

}  // namespace

std::optional<Result> multiply(const Multiplication& product) {
  if (product.b.columns() == 1 && product.a.rows() != 1) {
    std::optional<Result> result = offload::multiply(flipped(product));
    if (result) result->t.transposed = !result->t.transposed;
    return result;
  }
  const ProductAlgebra algebra(product.semiring, product.a.matrix, product.b.matrix);
  if (auto result = multiply_without_kernel(product, algebra)) return result;
  std::optional<Matrix> t = masked_product(algebra, product.a, product.b, product.mask.aligned());
  return t ? std::optional(Result::already_masked(std::move(*t))) : std::nullopt;
}

std::optional<Value> reduce(const Monoid& add, const Matrix& a) {
  if (a.entries == 0 || a.iso) return std::nullopt;
  const Type* type = add.op->z;
  Value sum(type->size);
  const auto add_up = [&](Session& session) {
    if (device::runs_shaders()) return shaders::reduce(session, add, a, sum);
    constexpr int64_t kMostGroups = 2048;
    const Operator identity = moving_operator(Opcode::identity, type);
    const Kernels kernels = session.kernels({Family::reduce, a.type, nullptr, type, &identity, false, false, &add});
    // Only the slots matter, so a sparse matrix leaves its pattern on the host.
    Grid slots{a.type, 1, checked(a.slots()), a.entries};
    slots.values = {session.mirror(a.values, a.slots(), a.type->size)};
    if (a.form == Form::bitmap) slots.bitmap = {session.mirror(a.bitmap, a.slots(), 1)};
    const int64_t groups = std::min(kernels.for_tiles(a.slots()), kMostGroups);
    const Block carries = parts(session, groups, type);
    kernels.launch("weft_reduce", groups, slots, Constants({&identity}), groups * kernels.group, carries);
    Grid cell = with_values(session, {.rows = 1, .columns = 1}, type);
    cell.bitmap = {session.filled(1, 1)};
    finish_sums(session, kernels, cell, carries, groups, session.filled(1, kIndex));
    session.download(sum.data(), cell.values.block, 0, type->size);
  };
  if (!Session::attempt("reduce", one_pass(a.slots(), {&a}), add_up)) return std::nullopt;
  return sum;
}

}  // namespace weft::offload
