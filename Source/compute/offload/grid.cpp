#include "compute/offload/grid.hpp"

#include <cstring>

namespace weft::offload {
namespace {

Kernels pattern(Session& session) { return session.kernels(device::kPatternKernels); }

// A hypersparse matrix gets an offset for every row.
Block all_offsets(Session& session, const Matrix& a, const Block& offsets) {
  const Block hyper = session.mirror(a.hyper, a.stored_rows, a.index_size(), a.wide);
  return session.remembered(offsets, hyper, a.rows, [&] {
    const Kernels kernels = pattern(session);
    const Block all = session.allocate(a.rows + 1, kIndex);
    kernels.launch("weft_expand", kernels.for_tiles(a.rows + 1), all, a.rows, offsets, hyper, a.stored_rows);
    return device::Derived{all};
  })[0];
}

// Without flags, every slot is kept.
Grid compress(Session& session, const Grid& a, const Block& flags) {
  Grid c{a.type, a.rows, a.columns, a.slots(), a.iso};
  const Block slots = flags ? session.allocate(a.slots() + 1, kIndex) : nullptr;
  if (flags) {
    scan(session, slots, a.slots(), flags);
    c.entries = session.read(slots, a.slots());
  }
  if (!a.dense() && c.entries == a.entries) return a;
  const int64_t size = flags ? a.moved_size() : 0;
  c.offsets = {session.allocate(a.rows + 1, kIndex)};
  c.indices = {session.allocate(c.entries, kIndex)};
  c.values = size ? Array{session.allocate(c.entries, size)} : a.values;
  const Kernels kernels = pattern(session);
  kernels.launch("weft_compress", kernels.for_tiles(std::max(a.slots(), a.rows + 1)), a, c, slots, size);
  return c;
}

}  // namespace

void Grid::add_to(device::Arguments& arguments) const {
  for (const Array* array : {&offsets, &indices, &bitmap, &values}) arguments.add(array->block);
  const uint32_t shape[] = {static_cast<uint32_t>(rows), static_cast<uint32_t>(columns), static_cast<uint32_t>(slots()),
                            !iso};
  arguments.add_bytes(shape);
}

Constants::Constants(Binding f, Scalar a, Scalar b) {
  const auto put = [](char* to, Scalar scalar, const Type* type) {
    if (scalar.value && type->size <= device::kLargestType) cast_value(to, type, scalar.value, scalar.type);
  };
  if (f.reads_a()) put(x, a, f.a_type());
  if (f.reads_b()) put(y, b, f.b_type());
  put(theta, {f.op->theta, f.op->theta_type}, f.op->theta_type);
}

Bins::Bins(Session& session, const Block& work, int64_t count, int lowest) {
  const Kernels kernels = session.kernels(device::kPlanningKernels);
  const Block counters = session.filled(device::kBins, kIndex);
  kernels.launch("weft_bin", kernels.for_each(count), work, count, lowest, counters, Block());
  session.download(sizes, counters, 0, sizeof(sizes));
  for (uint32_t bin = 1; bin < device::kBins; bin++) starts[bin] = starts[bin - 1] + sizes[bin - 1];
  list = session.allocate(count, kIndex);
  kernels.launch("weft_bin", kernels.for_each(count), work, count, lowest, session.upload(starts, sizeof(starts)),
                 list);
}

uint32_t Bins::highest() const {
  uint32_t bin = device::kBins - 1;
  while (bin > 0 && sizes[bin] == 0) bin--;
  return bin;
}

int64_t checked(int64_t count) {
  constexpr int64_t kMost = (int64_t{1} << 31) - (int64_t{1} << 20);
  if (count > kMost) throw Decline{"too-large"};
  return count;
}

bool is_affordable(int64_t length, int64_t entries) {
  constexpr int64_t kAlways = 1 << 22, kPerEntry = 16;
  return length <= kAlways || length / kPerEntry <= entries;
}

Grid to_device(Session& session, const Matrix& matrix, bool with_values) {
  Grid grid{matrix.type, checked(matrix.rows), checked(matrix.columns), matrix.entries, matrix.iso};
  const int64_t slots = checked(matrix.slots());
  const auto mirror = [&](const Buffer& buffer, int64_t count, size_t size, bool narrow) {
    return Array{session.mirror(buffer, count, size, narrow), narrow ? Buffer() : buffer};
  };
  if (!matrix.dense()) {
    if (!is_affordable(matrix.rows, matrix.entries)) throw Decline{"hypersparse"};
    grid.offsets = mirror(matrix.offsets, matrix.stored_rows + 1, kIndex, matrix.wide);
    if (matrix.form == Form::hypersparse) grid.offsets = {all_offsets(session, matrix, grid.offsets.block)};
    grid.indices = mirror(matrix.indices, slots, kIndex, matrix.wide);
  }
  if (matrix.form == Form::bitmap) grid.bitmap = mirror(matrix.bitmap, slots, 1, false);
  grid.values.host = matrix.values;
  if (with_values) grid.values = mirror(matrix.values, matrix.iso ? 1 : slots, matrix.type->size, false);
  return grid;
}

Matrix to_host(const Grid& grid) {
  if (grid.entries == 0) return empty_matrix(grid.type, grid.rows, grid.columns);
  const auto publish = [](const Array& array, size_t bytes) {
    return array.host || !array.block ? array.host : Session::publish(array.block, bytes);
  };
  return {.type = grid.type,
          .rows = grid.rows,
          .columns = grid.columns,
          .stored_rows = grid.rows,
          .entries = grid.entries,
          .form = grid.full()    ? Form::full
                  : grid.dense() ? Form::bitmap
                                 : Form::sparse,
          .iso = grid.iso,
          .offsets = publish(grid.offsets, (grid.rows + 1) * kIndex),
          .indices = publish(grid.indices, grid.entries * kIndex),
          .bitmap = publish(grid.bitmap, grid.slots()),
          .values = publish(grid.values, grid.slots() * grid.type->size)};
}

Grid with_values(Session& session, Grid shape, const Type* type, const std::optional<Value>& constant) {
  shape.type = type;
  shape.iso = constant.has_value();
  shape.values = constant ? Array{.host = constant_matrix(type, 1, 1, constant->data()).values}
                          : Array{session.allocate(shape.slots(), type->size)};
  return shape;
}

void scan(Session& session, const Block& sums, int64_t count, const Block& flags) {
  const Kernels kernels = pattern(session);
  const int64_t tiles = kernels.for_tiles(count + 1);
  const Block totals = session.allocate(tiles + 1, kIndex);
  kernels.launch("weft_scan", tiles, flags, sums, count, totals);
  if (tiles == 1) return;
  scan(session, totals, tiles);
  kernels.launch("weft_finish_scan", tiles, sums, count, totals);
}

Grid filtered(Session& session, const Grid& a, const Block& flags) {
  if (!a.dense()) return compress(session, a, flags);
  const Kernels kernels = pattern(session);
  const Block total = session.filled(1, kIndex);
  kernels.launch("weft_count", kernels.for_tiles(a.slots()), flags, a.slots(), total);
  Grid c = a;
  c.bitmap = {flags};
  c.entries = session.read(total, 0);
  return c;
}

Block allowed(Session& session, const Grid& a, const Grid& mask, bool structural, bool complement) {
  const Kernels kernels = pattern(session);
  const TypeCode code = mask.type->code;
  const int real = code == TypeCode::fp32 || code == TypeCode::fc32   ? 4
                   : code == TypeCode::fp64 || code == TypeCode::fc64 ? 8
                                                                      : 0;
  Block flags = session.allocate(a.slots(), 1);
  kernels.launch("weft_allow", kernels.for_tiles(a.slots()), a, mask,
                 structural ? 0 : static_cast<int64_t>(mask.type->size), real, complement, flags);
  return flags;
}

Block allowed(Session& session, const Grid& a, const Mask& mask) {
  return allowed(session, a, to_device(session, mask.matrix(), !mask.structural()), mask.structural(),
                 mask.complement());
}

Grid masked(Session& session, const Grid& a, const Mask& mask) {
  return mask.allows_all() ? a : filtered(session, a, allowed(session, a, mask));
}

Grid compressed(Session& session, const Grid& a) { return a.dense() ? compress(session, a, a.bitmap.block) : a; }

Grid spread(Session& session, const Grid& u) {
  if (u.dense()) return u;
  const Kernels kernels = pattern(session);
  const int64_t size = u.moved_size();
  Grid c{u.type, 1, u.columns, u.entries, u.iso};
  c.bitmap = {session.filled(u.columns, 1)};
  c.values = size ? Array{session.allocate(u.columns, size)} : u.values;
  kernels.launch("weft_spread", kernels.for_tiles(u.entries), u, c, size);
  return c;
}

Grid transposed(Session& session, const Grid& original) {
  const Grid a = compressed(session, original);
  if (!is_affordable(a.columns, a.entries)) throw Decline{"hypersparse"};
  Grid t{a.type, a.columns, a.rows, a.entries, a.iso};
  const auto [offsets, indices, sources] =
      session.remembered(a.indices.block, a.offsets.block, a.rows << 32 | a.columns, [&] {
        const Kernels kernels = session.kernels(device::kPlanningKernels);
        t.offsets = {session.filled(t.rows + 1, kIndex)};
        t.indices = {session.allocate(t.entries, kIndex)};
        const Block from = session.allocate(t.entries, kIndex);
        kernels.launch("weft_by_column", kernels.for_tiles(a.entries), a, t, t.offsets.block, Block());
        scan(session, t.offsets.block, t.rows);
        kernels.launch("weft_by_column", kernels.for_tiles(a.entries), a, t, session.filled(t.rows, kIndex), from);
        sort_rows(session, t, from, 0, std::min(a.rows, a.entries));
        return device::Derived{t.offsets.block, t.indices.block, from};
      });
  t.offsets = {offsets};
  t.indices = {indices};
  t.values = a.values;
  if (const int64_t size = a.moved_size()) {
    const Block& from = sources;
    t.values = {session.remembered(a.values.block, from, size, [&] {
      const Kernels kernels = pattern(session);
      const Block values = session.allocate(t.entries, size);
      kernels.launch("weft_gather", kernels.for_tiles(t.entries), values, a.values.block, from, t.entries, size);
      return device::Derived{values};
    })[0]};
  }
  return t;
}

void sort_rows(Session& session, const Grid& a, const Block& sources, int64_t skipped, int64_t longest) {
  const Kernels kernels = session.kernels(device::kPlanningKernels);
  Grid from = a, to = a;
  to.indices = {session.allocate(a.entries, kIndex)};
  Block from_sources = sources, to_sources = sources ? session.allocate(a.entries, kIndex) : nullptr;
  // The passes go back and forth, and must end in A's own arrays.
  for (int64_t run = 1; run < longest || from.indices.block != a.indices.block;) {
    const int64_t fan = run == 1 ? 32 : 8;
    kernels.launch("weft_sort", kernels.for_tiles(a.entries), from, from_sources, to.indices.block, to_sources, run,
                   fan, skipped);
    std::swap(from.indices, to.indices);
    std::swap(from_sources, to_sources);
    run = std::min(run * fan, longest);
  }
}

Work one_pass(int64_t slots, std::initializer_list<const Matrix*> inputs) {
  int on_device = 0, on_host = 0;
  for (const Matrix* input : inputs) {
    if (input->iso && input->form == Form::full) continue;  // there is nothing to move
    const bool has_copy = input->values.mirror() || input->indices.mirror() || input->bitmap.mirror();
    (has_copy ? on_device : on_host)++;
  }
  return {slots, on_device == 0 ? Work::Inputs::on_host
                 : on_host == 0 ? Work::Inputs::on_device
                                : Work::Inputs::anywhere};
}

std::optional<Matrix> attempt(const char* method, Work work, FunctionRef<Matrix(Session&)> body) {
  Matrix result;
  if (!Session::attempt(method, work, [&](Session& session) { result = body(session); })) return std::nullopt;
  return result;
}

}  // namespace weft::offload
