// Each tile is copied straight to its place. In a sparse result, the tiles' rows are first counted to find those
// places.
#include "compute/concatenate.hpp"

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/gather.hpp"
#include "storage/convert.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

// Copies the values of some slots of A to C, from slot `to` on.
template <class Size>
void copy_values(const weft_matrix& c, int64_t to, const weft_matrix& a, row slots, Size size) {
  constexpr int64_t kWorthACall = 32;
  const int64_t count = slots.end - slots.begin, step = a.iso ? 0 : size;
  char* target = c.values + to * size;
  const char* source = a.values + slots.begin * step;
  if (count < kWorthACall) {
    for (int64_t p = 0; p < count; p++) std::memcpy(target + p * size, source + p * step, size);
  } else if (a.iso) {
    repeat_item(target, count, source, size);
  } else {
    std::memcpy(target, source, count * size);
  }
}

void place_in_cells(const weft_matrix c, const Tile& tile, const weft_task task) {
  const weft_matrix a = tile.matrix.view();
  const int64_t corner = tile.top * c.columns + tile.left;
  with_size(c.size, [=](auto size) {
    for (int64_t k = task.first; k < task.last; k++) {
      const row slots = task_part(&a, stored_row(&a, k), &task);
      const int64_t base = corner + row_number(&a, k) * c.columns;
      if (is_dense(&a)) {
        const int64_t to = base + slots.begin - slots.base, count = slots.end - slots.begin;
        if (!c.iso) copy_values(c, to, a, slots, size);
        if (a.form == WEFT_BITMAP && c.bitmap) std::memcpy(c.bitmap + to, a.bitmap + slots.begin, count);
        if (a.form == WEFT_FULL && c.bitmap) std::memset(c.bitmap + to, 1, count);
        continue;
      }
      for (int64_t p = slots.begin; p < slots.end; p++) {
        const int64_t cell = base + index_at(a.indices, a.wide, p);
        if (c.bitmap) c.bitmap[cell] = 1;
        if (!c.iso) std::memcpy(c.values + cell * size, a.values + (a.iso ? 0 : p) * size, size);
      }
    }
  });
}

void fill_dense(Matrix& c, const std::vector<Tile>& tiles) {
  c.stored_rows = c.rows;
  if (c.form == Form::full && c.iso) return;
  if (!c.iso) c.values = Buffer(c.cells(), c.type->size);
  if (c.form == Form::bitmap) c.bitmap = Buffer::zeroed(c.cells(), 1);
  for (const Tile& tile : tiles)
    run_schedule(schedule_slots(tile.matrix), [&](weft_task& task, int) { place_in_cells(c.view(), tile, task); });
}

// The result stores every row, unless the tiles together store far fewer.
void choose_stored_rows(Matrix& c, const std::vector<Tile>& tiles) {
  constexpr int64_t kFarFewer = 16;
  int64_t count = 0;
  for (const Tile& tile : tiles) count += tile.matrix.stored_rows;
  c.form = count < c.rows / kFarFewer ? Form::hypersparse : Form::sparse;
  c.stored_rows = c.rows;
  if (c.form == Form::sparse) return;

  const Buffer list(count, sizeof(int64_t));
  std::vector<int64_t*> runs = {list.as<int64_t>()};
  for (const Tile& tile : tiles) {
    const weft_matrix a = tile.matrix.view();
    for (int64_t k = 0; k < a.stored_rows; k++) runs.back()[k] = tile.top + row_number(&a, k);
    runs.push_back(runs.back() + a.stored_rows);
  }
  const size_t last = tiles.size();
  for (size_t step = 1; step < last; step *= 2) {
    for (size_t t = 0; t + step < last; t += 2 * step)
      std::inplace_merge(runs[t], runs[t + step], runs[std::min(t + 2 * step, last)]);
  }
  c.stored_rows = std::unique(runs.front(), runs.back()) - runs.front();
  c.hyper = to_width(list, c.stored_rows, true, c.wide);
}

// Calls visit(r, entries) for the stored rows [first, last) of a tile, where r is the result's stored row.
template <class Visit>
void each_row(const weft_matrix c, const Tile& tile, int64_t first, int64_t last, const Visit visit) {
  const weft_matrix a = tile.matrix.view();
  for (int64_t k = first, r = 0, top = tile.top; k < last; k++) {
    const int64_t i = top + row_number(&a, k);
    r = c.form == WEFT_HYPERSPARSE ? gallop(c.hyper, c.wide, r, c.stored_rows, i) : i;
    visit(r, stored_row(&a, k));
  }
}

void add_lengths(int64_t* totals, const Matrix& c, const Tile& tile) {
  parallel_ranges(tile.matrix.stored_rows, [&](int64_t first, int64_t last) {
    each_row(c.view(), tile, first, last, [=](int64_t r, row entries) { totals[r] += entries.end - entries.begin; });
  });
}

// The tile's part of stored row r goes to the slots from next[r] on. It has the result's index width.
void place_in_rows(const weft_matrix c, const int64_t* next, const Tile& tile, const weft_task task) {
  const weft_matrix a = tile.matrix.view();
  with_index_type(c.wide, [&]<class Index>(Index) {
    with_size(c.size, [&, left = static_cast<Index>(tile.left)](auto size) {
      const auto copy = [=](int64_t to, row slots) {
        std::transform(static_cast<const Index*>(a.indices) + slots.begin,
                       static_cast<const Index*>(a.indices) + slots.end, static_cast<Index*>(c.indices) + to,
                       [left](Index j) { return j + left; });
        if (!c.iso) copy_values(c, to, a, slots, size);
      };
      // The rows of a tile as wide as the result stay together.
      const bool together = a.columns == c.columns;
      each_row(c, tile, task.first, together ? task.first + 1 : task.last, [=](int64_t r, row whole) {
        const row slots = together ? task_slots(&a, &task) : task_part(&a, whole, &task);
        copy(next[r] + slots.begin - whole.begin, slots);
      });
    });
  });
}

void fill_sparse(Matrix& c, std::vector<Tile>& tiles) {
  c.wide = needs_wide(c.rows, c.columns, c.entries);
  for (Tile& tile : tiles) tile.matrix = to_width(to_sparse_form(std::move(tile.matrix)), c.wide);
  choose_stored_rows(c, tiles);
  const Buffer cursors = Buffer::zeroed(c.stored_rows + 1, sizeof(int64_t));
  auto* next = cursors.as<int64_t>();
  for (const Tile& tile : tiles) add_lengths(next, c, tile);
  exclusive_scan(next, c.stored_rows);
  c.offsets = to_width(cursors, c.stored_rows + 1, true, c.wide);
  c.offsets.make_writable((c.stored_rows + 1) * c.index_size());  // the cursors will move
  c.indices = Buffer(c.entries, c.index_size());
  if (!c.iso) c.values = Buffer(c.entries, c.type->size);
  for (const Tile& tile : tiles) {
    run_schedule(schedule_slots(tile.matrix), [&](weft_task& task, int) { place_in_rows(c.view(), next, tile, task); });
    if (tile.left + tile.matrix.columns < c.columns) add_lengths(next, c, tile);
  }
}

}  // namespace

Matrix concatenate(const Type* type, int64_t rows, int64_t columns, std::vector<Tile> tiles,
                   const FormControls& controls) {
  const auto has_no_hole = [](const Tile& tile) { return tile.matrix.form == Form::full || tile.matrix.cells() == 0; };
  const bool full = std::all_of(tiles.begin(), tiles.end(), has_no_hole);
  std::erase_if(tiles, [](const Tile& tile) { return tile.matrix.entries == 0; });
  if (tiles.empty()) return empty_matrix(type, rows, columns);
  const Buffer one_value = tiles[0].matrix.values;
  Matrix c{.type = type, .rows = rows, .columns = columns, .iso = true};
  for (const Tile& tile : tiles) {
    c.entries = saturating_sum(c.entries, tile.matrix.entries);
    c.iso = c.iso && tile.matrix.iso && std::memcmp(tile.matrix.values.data(), one_value.data(), type->size) == 0;
  }
  if (c.iso) c.values = one_value;
  if (!full && c.entries == INT64_MAX) fail(GrB_OUT_OF_MEMORY, "the tiles have more than 2^63 entries, and holes");
  if (const auto form = full ? Form::full : dense_form(c, controls)) {
    c.form = *form;
    fill_dense(c, tiles);
  } else {
    fill_sparse(c, tiles);
  }
  return c;
}

}  // namespace weft
