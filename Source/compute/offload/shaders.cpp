#include "compute/offload/shaders.hpp"

#include <cstring>

#include "compute/offload/formulas.hpp"
#include "storage/convert.hpp"

namespace weft::offload::shaders {
namespace {

using device::Span;

constexpr int64_t kMostGroups = 65535;                  // in a launch, on any device
constexpr int64_t kAlignment = device::kSpanAlignment;  // in items, and so in bytes too
constexpr int64_t kWidestItem = 8, kPartBytes = 16;
constexpr int64_t kFan = 32;             // as in shader_sums.glsl
constexpr int64_t kItemsPerThread = 64;  // in a sum

struct Window {
  int64_t first = 0, last = 0;

  // The least that has these items and is aligned.
  static Window around(int64_t first, int64_t last) { return {first / kAlignment * kAlignment, last}; }
  Span of(const Block& block, size_t size) const {
    return {block ? block->address : nullptr, first * size, (last - first) * size};
  }
};

// The most items that a window can hold after it has been aligned.
int64_t longest_window(const Session& session) {
  return static_cast<int64_t>(session.largest_span()) / kWidestItem / kAlignment * kAlignment - 2 * kAlignment;
}

int64_t most_threads(const Session& session, const Kernels& kernels) {
  return std::min<int64_t>(kMostGroups * kernels.group, longest_window(session) * kWidestItem / kPartBytes) /
         kAlignment * kAlignment;
}

// The arguments that shader_values.glsl declares.
struct Operands {
  struct Seen {
    const Grid* grid = nullptr;
    Window window;
  } a, b, c;
  Block entries;

  void add_to(device::Arguments& arguments) const {
    for (const Seen& seen : {a, b, c}) {
      const Grid& grid = seen.grid ? *seen.grid : Grid();
      arguments.add((grid.iso ? Window{0, 1} : seen.window).of(grid.values.block, grid.type ? grid.type->size : 0));
      arguments.add(seen.window.of(grid.bitmap.block, 1));
      arguments.add(!grid.iso);
      arguments.add(grid.bitmap.block != nullptr);
    }
    arguments.add(Window{0, 1}.of(entries, kIndex));
  }
};

// The first word or two of each constant.
struct ConstantBits {
  explicit ConstantBits(const Constants& given) {
    std::memcpy(&x, given.x, sizeof x);
    std::memcpy(&y, given.y, sizeof y);
  }
  void add_to(device::Arguments& arguments) const { arguments.add_bytes(*this); }

  uint64_t x = 0, y = 0;
};

// As multiply_dense.glsl names them.
struct PathStretch {
  int64_t piece_steps, first_step, last_step, first_row, last_row, row_base, slot_base, cell_base;

  void add_to(device::Arguments& arguments) const {
    for (const int64_t number :
         {piece_steps, first_step, last_step, first_row, last_row, row_base, slot_base, cell_base}) {
      arguments.add(number);
    }
  }
};

// Fills C's values, and counts its entries if it has a bitmap.
void by_slot(Session& session, const Kernels& kernels, const Grid& a, const Grid* b, Grid& c, const Constants& given) {
  const Block entries = c.bitmap.block ? session.filled(1, kIndex) : nullptr;
  const int64_t step = most_threads(session, kernels);
  for (int64_t first = 0; first < c.slots(); first += step) {
    const Window window = {first, std::min(first + step, c.slots())};
    const int64_t threads = window.last - first;
    kernels.launch("slots", kernels.for_each(threads), threads,
                   Operands{{&a, window}, {b, window}, {&c, window}, entries}, first, c.columns, ConstantBits(given));
  }
  if (entries) c.entries = session.read(entries, 0);
}

// Its pattern stays on the host.
Grid slots_of(Session& session, const Matrix& a, bool with_values) {
  Grid slots{a.type, 1, checked(a.slots()), a.entries, a.iso};
  if (a.dense()) slots = {a.type, a.rows, a.columns, a.entries, a.iso};
  if (with_values) slots.values = {session.mirror(a.values, a.iso ? 1 : a.slots(), a.type->size)};
  if (a.form == Form::bitmap) slots.bitmap = {session.mirror(a.bitmap, a.slots(), 1)};
  return slots;
}

Grid dense_result(Session& session, int64_t rows, int64_t columns, const Type* type,
                  const std::optional<Value>& constant, bool is_full) {
  Grid c = with_values(session, {.rows = rows, .columns = columns, .entries = checked(rows * columns)}, type, constant);
  if (!is_full) c.bitmap = {session.filled(c.slots(), 1)};
  return c;
}

void require_dense(const Matrix& a, const Matrix& b) {
  if (!a.dense() || !b.dense()) throw Decline{"no-shader"};
}

// Runs a shader of shader_sums.glsl. first_launch(the spans of its parts) makes the launch that has `threads`.
void add_up(Session& session, const Kernels& kernels, const Operands& operands, int64_t threads,
            FunctionRef<void(Span parts, Span carries)> first_launch) {
  Block parts = session.allocate(threads, kPartBytes);
  first_launch({}, Window{0, threads}.of(parts, kPartBytes));
  // One thread carries nothing over, so its launch is the last.
  int64_t count = threads;
  do {
    const int64_t adders = divide_up(count, kFan);
    const Block carries = session.allocate(adders, kPartBytes);
    kernels.launch("sums", kernels.for_each(adders), adders, operands, Window{0, count}.of(parts, kPartBytes),
                   Window{0, adders}.of(carries, kPartBytes), count);
    parts = carries;
    count = adders;
  } while (count > 1);
}

// How many of A's rows end before a step of its merge path.
int64_t rows_before(const Matrix& a, int64_t step) {
  return with_index_type(a.wide, [&](auto index) {
    const auto* ends = a.offsets.as<decltype(index)>() + 1;
    return std::partition_point(ends, ends + a.rows, [&](const auto& end) { return end + (&end - ends) < step; }) -
           ends;
  });
}

// Compressed by row, with an offset for every row.
Matrix with_all_rows(const Operand& operand, bool by_column) {
  const Matrix& stored = operand.matrix;
  if (!is_affordable(std::max(stored.rows, stored.columns), stored.entries)) throw Decline{"hypersparse"};
  return to_form(oriented(operand, by_column), Form::sparse);
}

// The bitmap of the places that a mask lists, before any complement.
Block listed_places(Session& session, const Mask& mask) {
  if (!mask.has_matrix()) return nullptr;
  const bool is_ready = mask.structural() && mask.matrix().form == Form::bitmap;
  const Matrix places = is_ready ? mask.matrix() : to_form(mask.pattern(), Form::bitmap);
  return session.mirror(places.bitmap, places.slots(), 1);
}

// C is A * B, with one row of cells for each of A's. `f` takes A's entry first.
void multiply_into(Session& session, const Kernels& kernels, Binding f, const Matrix& a, const Operand& b,
                   const Mask& mask, Grid& c) {
  const Grid left = to_device(session, a, !c.iso && f.reads_a()),
             right = slots_of(session, b.matrix, !c.iso && f.reads_b());
  const Block places = listed_places(session, mask), entries = session.filled(1, kIndex);
  const int64_t columns = b.columns(), steps = checked(a.rows + a.entries);
  // A stretch of the path may be all rows, each of which has so many cells.
  const int64_t stretch =
      std::min(longest_window(session) / columns - 1, most_threads(session, kernels) / columns * kItemsPerThread);
  if (stretch < 1) throw Decline{"too-large-for-a-window"};
  for (int64_t first = 0; first < steps; first += stretch) {
    const int64_t last = std::min(first + stretch, steps), first_row = rows_before(a, first),
                  last_row = rows_before(a, last);
    const Window rows = Window::around(first_row, std::min(last_row + 1, a.rows) + 1),
                 slots = Window::around(first - first_row, last - last_row),
                 cells = Window::around(first_row * columns, std::min(last_row + 1, a.rows) * columns);
    const Operands operands = {{&left, slots}, {&right, {0, right.slots()}}, {&c, cells}, entries};
    const int64_t threads = divide_up(last - first, kItemsPerThread) * columns;
    add_up(session, kernels, operands, threads, [&](Span parts, Span carries) {
      const PathStretch path = {.piece_steps = kItemsPerThread,
                                .first_step = first,
                                .last_step = last,
                                .first_row = first_row,
                                .last_row = last_row,
                                .row_base = rows.first,
                                .slot_base = slots.first,
                                .cell_base = cells.first};
      kernels.launch("sums", kernels.for_each(threads), threads, operands, parts, carries,
                     rows.of(left.offsets.block, kIndex), slots.of(left.indices.block, kIndex), cells.of(places, 1),
                     /*parts=*/0, path, columns, /*down=*/b.transposed ? 1 : columns,
                     /*across=*/b.transposed ? b.rows() : 1, mask.has_matrix(), mask.complement());
    });
  }
  c.entries = session.read(entries, 0);
}

}  // namespace

Block apply(Session& session, Binding f, const Matrix& a, Scalar scalar, const Type* type) {
  if (f.op->positional() && !a.dense()) throw Decline{"no-shader"};
  const Kernels kernels = session.shader(map_formula(f, a.type, type));
  const Grid input = slots_of(session, a, f.reads_a());
  Grid c = with_values(session, {.rows = input.rows, .columns = input.columns}, type);
  by_slot(session, kernels, input, nullptr, c, Constants(f, {}, scalar));
  return c.values.block;
}

Matrix intersect(Session& session, Binding f, const Matrix& a, const Matrix& b, const Type* type,
                 const std::optional<Value>& constant) {
  require_dense(a, b);
  const Kernels kernels = session.shader(pair_formula(Family::intersect, f, a.type, b.type, constant ? nullptr : type));
  const Grid x = slots_of(session, a, !constant && f.reads_a()), y = slots_of(session, b, !constant && f.reads_b());
  Grid c = dense_result(session, a.rows, a.columns, type, constant, x.full() && y.full());
  by_slot(session, kernels, x, &y, c, Constants(f));
  return to_host(c);
}

Matrix unite(Session& session, Binding f, const Matrix& a, const Matrix& b, const Type* type, const Fills* fills,
             const std::optional<Value>& constant) {
  require_dense(a, b);
  const Kernels kernels =
      session.shader(pair_formula(Family::merge, f, a.type, b.type, constant ? nullptr : type, fills));
  const Grid x = slots_of(session, a, !constant), y = slots_of(session, b, !constant);
  Grid c = dense_result(session, a.rows, a.columns, type, constant, x.full() || y.full());
  by_slot(session, kernels, x, &y, c, fills ? Constants(f, fills->a, fills->b) : Constants(f));
  return to_host(c);
}

void reduce(Session& session, const Monoid& add, const Matrix& a, Value& sum) {
  const Type* type = add.op->z;
  const Operator identity = moving_operator(Opcode::identity, type);
  const Kernels kernels =
      session.shader({.family = Family::reduce, .a = a.type, .c = type, .op = &identity, .monoid = &add});
  const Grid input = slots_of(session, a, /*with_values=*/true),
             cell = dense_result(session, 1, 1, type, {}, /*is_full=*/false);
  const Block entries = session.filled(1, kIndex);
  const int64_t step = std::min(longest_window(session), most_threads(session, kernels) * kItemsPerThread);
  for (int64_t first = 0; first < a.slots(); first += step) {
    const int64_t slots = std::min(step, a.slots() - first), threads = divide_up(slots, kItemsPerThread);
    const Operands operands = {.a = {&input, {first, first + slots}}, .c = {&cell, {0, 1}}, .entries = entries};
    add_up(session, kernels, operands, threads, [&](Span parts, Span carries) {
      kernels.launch("sums", kernels.for_each(threads), threads, operands, parts, carries, /*parts=*/0, slots);
    });
  }
  session.download(sum.data(), cell.values.block, 0, type->size);
}

Matrix multiply(Session& session, const ProductAlgebra& algebra, const Operand& a, const Operand& b, const Mask& mask) {
  // A vector on the left is taken as the one column of B' * A'.
  const bool is_vector = a.rows() == 1;
  const Binding f = is_vector ? algebra.semiring.multiply.transposed() : algebra.semiring.multiply;
  const Operand &sparse = is_vector ? b : a, &dense = is_vector ? a : b;
  if (sparse.matrix.dense()) throw Decline{"no-shader"};  // converting it would cost more than the product
  session.set_method(is_vector ? "pull" : "dense");
  const Kernels kernels =
      session.shader(product_formula(Family::multiply_dense, algebra, f, sparse.matrix.type, dense.matrix.type));
  // Any of its cells may be read, so it must fit in one window.
  if (saturating_product(dense.rows(), dense.columns()) > longest_window(session))
    throw Decline{"too-large-for-a-window"};
  const Matrix rows = with_all_rows(sparse, /*by_column=*/is_vector);
  const Operand cells = {dense.matrix.dense() ? dense.matrix : to_form(dense.matrix, Form::bitmap),
                         dense.transposed != is_vector};
  Grid c = dense_result(session, checked(a.rows()), checked(b.columns()), algebra.type(),
                        algebra.iso ? algebra.product : std::nullopt, /*is_full=*/false);
  multiply_into(session, kernels, f, rows, cells, mask, c);
  return to_host(c);
}

}  // namespace weft::offload::shaders
