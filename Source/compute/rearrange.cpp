#include "compute/rearrange.hpp"

#include <algorithm>
#include <cstring>

#include "compute/extract.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"
#include "storage/sorter.hpp"

namespace weft {
namespace {

Matrix concatenate_full(Matrix c, const std::vector<Tile>& tiles) {
  for (const Tile& tile : tiles) {
    const Matrix a = expand_iso(tile.matrix);
    const auto copy_rows = [&](int64_t first, int64_t last) {
      for (int64_t i = first; i < last; i++) {
        copy_bytes(c.value((tile.top + i) * c.columns + tile.left), a.value(i * a.columns), a.columns * a.type->size);
      }
    };
    parallel_ranges(a.rows, copy_rows, a.rows > 1 ? a.columns : 1);
  }
  return c;
}

}  // namespace

Matrix resize(const Matrix& a, int64_t rows, int64_t columns) {
  const IndexList kept_rows = IndexList::all(std::min(a.rows, rows)),
                  kept_columns = IndexList::all(std::min(a.columns, columns));
  return scatter(extract(a, kept_rows, kept_columns), kept_rows, kept_columns, rows, columns);
}

Matrix reshape(Matrix a, int64_t rows, int64_t columns) {
  if (a.rows == rows && a.columns == columns) return a;
  if (a.dense()) {
    a.stored_rows = a.rows = rows;
    a.columns = columns;
    return a;
  }
  const weft_matrix view = a.view();
  const auto read = [&](int64_t first, int64_t count, Batch& batch) {
    read_entries(view, first, count, batch);
    for (int64_t p = 0; p < count; p++) {
      const uint64_t cell = batch.row_room[p] * a.columns + batch.column_room[p];
      batch.row_room[p] = cell / columns;
      batch.column_room[p] = cell % columns;
    }
  };
  return sort_entries({a.type, rows, columns, a.entries, view.values, a.iso, true, read}, &no_repeats);
}

Matrix to_diagonal(const Matrix& vector, int64_t k) {
  const int64_t length = vector.columns, size = length + std::abs(k);
  if (vector.entries == 0) return empty_matrix(vector.type, size, size);
  Matrix c = to_sparse_form(vector);
  c.form = Form::hypersparse;
  c.rows = length;
  c.stored_rows = c.entries;
  c.hyper = c.indices;
  c.offsets = multiples(c.entries + 1, 1, c.wide);
  return scatter(std::move(c), {std::max<int64_t>(-k, 0), 1, length}, {std::max<int64_t>(k, 0), 1, length}, size, size);
}

Matrix from_diagonal(const Matrix& a, int64_t k, int64_t length) {
  if (a.entries == 0 || length == 0) return empty_matrix(a.type, 1, length);
  if (a.form == Form::full && a.iso) return constant_matrix(a.type, 1, length, a.values.data());
  const Plan plan = plan_rows(a.stored_rows, 1, [](int64_t r) { return r; });
  const Matrix column = pick_entries(a, a, 1, plan, [&](const weft_task&) {
    return [&, view = a.view()](int64_t r, Picker& picker) {
      const int64_t j = row_number(&view, r) + k;
      row entries = stored_row(&view, r);
      const int64_t p = j >= 0 && j < a.columns ? next_entry(&view, &entries, j) : -1;
      picker.add(0, p, p >= 0);
    };
  });
  return extract(transpose(column), IndexList::all(1), {std::max<int64_t>(-k, 0), 1, length});
}

Matrix concatenate(const Type* type, int64_t rows, int64_t columns, std::vector<Tile> tiles) {
  std::erase_if(tiles, [](const Tile& tile) { return tile.matrix.entries == 0; });
  if (tiles.empty()) return empty_matrix(type, rows, columns);
  const Buffer one_value = tiles[0].matrix.values;
  int64_t entries = 0;
  bool iso = true, full = true;
  for (const Tile& tile : tiles) {
    entries = saturating_sum(entries, tile.matrix.entries);
    iso = iso && tile.matrix.iso && std::memcmp(tile.matrix.values.data(), one_value.data(), type->size) == 0;
    full = full && tile.matrix.form == Form::full;
  }
  if (full && entries == saturating_product(rows, columns)) {
    if (iso) return constant_matrix(type, rows, columns, one_value.data());
    return concatenate_full(dense_matrix(type, rows, columns, Form::full, false), tiles);
  }

  // Put the tiles' entries end to end, and let the sorter interleave their rows.
  const Buffer values = iso ? one_value : Buffer(entries, type->size);
  std::vector<int64_t> starts = {0};
  for (Tile& tile : tiles) {
    const Matrix& a = tile.matrix = to_sparse_form(std::move(tile.matrix));
    if (!iso)
      copy_bytes(values.as<char>() + starts.back() * type->size, expand_iso(a).values.data(), a.entries * type->size);
    starts.push_back(starts.back() + a.entries);
  }
  const auto read = [&](int64_t first, int64_t count, Batch& batch) {
    Batch part;
    auto t = std::upper_bound(starts.begin(), starts.end(), first) - starts.begin() - 1;
    for (int64_t done = 0; done < count; t++) {
      const int64_t length = std::min(count - done, starts[t + 1] - (first + done));
      read_entries(tiles[t].matrix.view(), first + done - starts[t], length, part);
      for (int64_t p = 0; p < length; p++, done++) {
        batch.row_room[done] = part.rows[p] + tiles[t].top;
        batch.column_room[done] = part.columns[p] + tiles[t].left;
      }
    }
    read_arrays(batch.row_room, batch.column_room, 0, batch);
  };
  return sort_entries({type, rows, columns, entries, values.data(), iso, true, read}, &no_repeats);
}

}  // namespace weft
