// Generators for the operations that move entries without combining them.
#include <algorithm>
#include <numeric>

#include "model/operations.hpp"
#include "support/check.hpp"

namespace model {
namespace {

// Where each of one to four pieces of a dimension starts, and then its end.
std::vector<uint64_t> draw_cuts(Program& p, uint64_t size) {
  std::vector<uint64_t> cuts = {0, size};
  for (uint64_t n = p.random.below(4); n > 0; n--) cuts.push_back(size ? p.index(size) : 0);
  std::sort(cuts.begin(), cuts.end());
  return cuts;
}

struct Tiling {
  std::vector<uint64_t> heights, widths;
  std::vector<std::pair<List, List>> tiles;  // by row

  Tiling(Program& p, Shape shape) {
    const std::vector<uint64_t> rows = draw_cuts(p, shape.rows), columns = draw_cuts(p, shape.columns);
    std::adjacent_difference(rows.begin() + 1, rows.end(), std::back_inserter(heights));
    std::adjacent_difference(columns.begin() + 1, columns.end(), std::back_inserter(widths));
    for (size_t i = 0; i < heights.size(); i++) {
      for (size_t j = 0; j < widths.size(); j++) {
        tiles.push_back({{.count = heights[i], .first = rows[i]}, {.count = widths[j], .first = columns[j]}});
      }
    }
    p.note(std::to_string(heights.size()) + "x" + std::to_string(widths.size()) + " tiles");
  }
};

// An object that is about to change size must be free to change form.
void free_the_form(const Argument& a) {
  OK(GrB_Matrix_set_INT32(a.operand->handle, GxB_AUTO_SPARSITY, GxB_SPARSITY_CONTROL));
  a.operand->storage += " then control=15";
}

uint64_t magnitude(int64_t k) { return static_cast<uint64_t>(std::abs(k)); }

Step draw_diag_of_matrix(Program& p) {
  const Shape shape = p.matrix_shape();
  const int64_t k = shape.cells() == 0 || p.random.percent(50)
                        ? p.random.between(-3, 3)
                        : static_cast<int64_t>(p.index(shape.columns) - shape.rows / 2);
  p.note("of a matrix, k=" + std::to_string(k));
  const uint64_t top = k < 0 ? magnitude(k) : 0, left = k > 0 ? k : 0;
  const uint64_t length =
      top >= shape.rows || left >= shape.columns ? 0 : std::min(shape.rows - top, shape.columns - left);
  const Argument a = p.input(shape, p.algebra.type()), v = p.target(p.input(Shape::vector(length), a.type()));
  return {[=](auto d) { return GxB_Vector_diag(v, a, k, d); },
          [=] {
            const auto place = [&](Cell c) { return Cell{c.row - top, (c.column - left) - (c.row - top)}; };
            return std::vector{cast(move(a.model(), length, 1, place), v.type())};
          }};
}

}  // namespace

Step draw_transpose(Program& p) {
  const Shape shape = p.matrix_shape();
  const Argument a = p.input({shape.columns, shape.rows}, p.algebra.type(), GrB_INP0);
  const Output o = p.output(shape, a.type());
  return o.step([=](auto d) { return GrB_transpose(o.c, o.mask, o.rule.accumulator, a, d); },
                [=] { return transpose(a.model()); });
}

Step draw_sort(Program& p) {
  const Shape shape = p.shape();
  const Operator less = p.use(p.algebra.order(p.algebra.type()));
  const Argument a = p.input(shape, less.x);
  const bool columns = shape.is_vector() || p.random.percent(40);
  if (columns && !shape.is_vector()) p.describe(GrB_INP0, GrB_TRAN, "columns");
  const int wanted = p.random.one_of({1, 2, 3, 3});  // a bit for the values and a bit for the permutation
  const Argument c = wanted & 1 ? p.target(p.input(shape, a.type(), Program::kNoField, Program::kExact)) : Argument();
  p.note("permutation");
  const Argument from =
      wanted & 2 ? p.target(p.input(shape, kInt64, Program::kNoField, Program::kFreshExact)) : Argument();
  return {[=](auto d) { return EITHER(shape, GxB, sort, c, from, less, a, d); },
          [=] {
            std::vector<Matrix> both = sort_rows(less, columns ? transpose(a.model()) : a.model()), results;
            for (int k = 0; k < 2; k++) {
              if (wanted & (1 << k)) results.push_back(columns ? transpose(both[k]) : both[k]);
            }
            return results;
          }};
}

Step draw_concat(Program& p) {
  const Shape shape = p.matrix_shape();
  const Tiling tiling(p, shape);
  const Type type = p.algebra.type();
  std::vector<Argument> tiles;
  for (const auto& [rows, columns] : tiling.tiles) tiles.push_back(p.input({rows.count, columns.count}, type));
  // The peer corrupts its heap when it concatenates into a bitmap that holds entries.
  const Argument c =
      p.target(p.options().portable ? p.given(Kind::kMatrix, {p.algebra.castable(type), shape.rows, shape.columns})
                                    : p.input(shape, type));
  return {[=](auto d) {
            std::vector<GrB_Matrix> handles(tiles.begin(), tiles.end());
            return GxB_Matrix_concat(c, handles.data(), tiling.heights.size(), tiling.widths.size(), d);
          },
          [=] {
            Matrix whole{c.type(), shape.rows, shape.columns};
            for (size_t k = 0; const auto& [rows, columns] : tiling.tiles) {
              for (const auto& [cell, value] : tiles[k++].operand->model.cells)
                whole.set({rows[cell.row], columns[cell.column]}, value);
            }
            return std::vector{whole};
          }};
}

Step draw_split(Program& p) {
  const Shape shape = p.matrix_shape();
  const Tiling tiling(p, shape);
  const Argument a = p.input(shape, p.algebra.type());
  std::vector<Argument> tiles;
  for (size_t k = 0; k < tiling.tiles.size(); k++) tiles.push_back(p.result(Kind::kMatrix));
  return {[=](auto d) {
            std::vector<GrB_Matrix> made(tiles.size());
            const GrB_Info info = GxB_Matrix_split(made.data(), tiling.heights.size(), tiling.widths.size(),
                                                   tiling.heights.data(), tiling.widths.data(), a, d);
            for (size_t k = 0; k < made.size(); k++) *tiles[k].operand->handle.out() = made[k];
            return info;
          },
          [=] {
            std::vector<Matrix> parts;
            for (const auto& [rows, columns] : tiling.tiles) parts.push_back(extract(a.operand->model, rows, columns));
            return parts;
          }};
}

Step draw_diag(Program& p) {
  if (p.random.percent(40)) return draw_diag_of_matrix(p);
  const uint64_t size = p.dimension();
  const int64_t k = std::clamp<int64_t>(p.random.one_of({0, 0, 1, -1, 3, -2}), -static_cast<int64_t>(size),
                                        static_cast<int64_t>(size));
  p.note("k=" + std::to_string(k));
  const Argument v = p.input(Shape::vector(size - magnitude(k)), p.algebra.type());
  const bool creates = p.random.percent(50);
  const Argument c = creates ? p.result(Kind::kMatrix) : p.target(p.input({size, size}, v.type()));
  return {
      [=](auto d) { return creates ? GrB_Matrix_diag(c.operand->handle.out(), v, k) : GxB_Matrix_diag(c, v, k, d); },
      [=] {
        const auto place = [&](Cell at) { return k < 0 ? Cell{at.row - k, at.row} : Cell{at.row, at.row + k}; };
        return std::vector{cast(move(v.model(), size, size, place), creates ? v.type() : c.type())};
      }};
}

Step draw_reshape(Program& p) {
  Shape from = p.matrix_shape();
  if (from.cells() > (p.options().portable ? 0x1p22 : 0x1p60)) from.columns = 1;
  const uint64_t cells = from.rows * from.columns;
  Shape to{std::gcd(cells, p.random.one_of<uint64_t>({1, 2, 6, 60, 1 << 20, from.columns, cells}))};
  if (cells == 0) to.rows = p.random.below(3);
  to.columns = to.rows ? cells / to.rows : p.random.below(3);
  if (p.random.percent(50)) std::swap(to.rows, to.columns);
  if (p.mistake("wrong new size")) to.rows++;
  const bool by_column = p.random.percent(50), in_place = p.random.percent(50);
  p.note(std::to_string(to.rows) + "x" + std::to_string(to.columns) + (by_column ? " by column" : " by row"));
  const Argument a = p.input(from, p.algebra.type()), c = in_place ? p.target(a) : p.result(Kind::kMatrix);
  if (std::max(to.rows, to.columns) > 1 << 20) free_the_form(a);
  return {[=](auto d) {
            return in_place ? GxB_Matrix_reshape(a, by_column, to.rows, to.columns, d)
                            : GxB_Matrix_reshapeDup(c.operand->handle.out(), a, by_column, to.rows, to.columns, d);
          },
          [=] {
            return std::vector{move(a.model(), to.rows, to.columns, [&](Cell cell) {
              const uint64_t k = by_column ? cell.column * from.rows + cell.row : cell.row * from.columns + cell.column;
              return by_column ? Cell{k % to.rows, k / to.rows} : Cell{k / to.columns, k % to.columns};
            })};
          }};
}

Step draw_resize(Program& p) {
  const Shape from = p.shape();
  const auto changed = [&](uint64_t size) {
    const uint64_t grown = std::min<uint64_t>(size + 3, GxB_INDEX_MAX);
    return p.random.one_of<uint64_t>(
        {p.dimension(), size, size / 2, size / 2, grown, grown, 0, uint64_t{1} << (p.options().portable ? 16 : 40)});
  };
  Shape to{changed(from.rows), from.is_vector() ? 1 : changed(from.columns), from.kind};
  if (p.mistake("size above the limit")) to.rows = GxB_INDEX_MAX + 1;
  p.note(std::to_string(to.rows) + "x" + std::to_string(to.columns));
  const Argument a = p.target(p.input(from, p.algebra.type()));
  if (to.cells() > 100'000 || std::max(to.rows, to.columns) > 100'000) free_the_form(a);
  return {[=](auto) {
            return from.is_vector() ? GrB_Vector_resize(a, to.rows) : GrB_Matrix_resize(a, to.rows, to.columns);
          },
          [=] { return std::vector{move(a.model(), to.rows, to.columns, [](Cell cell) { return cell; })}; }};
}

Step draw_dup(Program& p) {
  const Shape shape = p.shape();
  const Argument a = p.input(shape, p.algebra.type());
  if (p.random.percent(15)) {
    p.note("clear");
    p.target(a);
    return {[=](auto) { return EITHER(shape, GrB, clear, a); },
            [=] {
              return std::vector{Matrix{a.type(), shape.rows, shape.columns}};
            }};
  }
  const Argument c = p.result(shape.kind);
  return {[=](auto) {
            GrB_Matrix* copy = c.operand->handle.out();
            return shape.is_vector() ? GrB_Vector_dup(reinterpret_cast<GrB_Vector*>(copy), a) : GrB_Matrix_dup(copy, a);
          },
          [=] { return std::vector{a.model()}; }};
}

}  // namespace model
