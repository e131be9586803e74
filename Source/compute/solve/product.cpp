// A product has no chain from row to row. So where a vector's rows lie side by side they are the lanes, and nothing is
// transposed, except in the few rows at either end that lack some terms.
#include "compute/solve/product.hpp"

#include "base/trace.hpp"

namespace weft::solve {
namespace {

enum VectorTile { kInput, kOld, kResult, kVectorTiles };
constexpr int64_t kLeastRun = 16, kRun = 1024;

int64_t terms_of(const Equations& equations) { return equations.product ? equations.product->band.terms() : 0; }

template <class Predicate>
bool all_diagonals(const Equations& equations, const Predicate& holds) {
  const std::vector<Strided>& diagonals = equations.product->band.diagonals;
  return std::all_of(diagonals.begin(), diagonals.end(), holds);
}

bool is_shared_along(const Equations& equations, Axis axis) {
  return axis == Axis::sides || equations.product->band.is_shared();
}

std::unique_ptr<FieldKernel> kernel_for(const Equations& equations, bool is_shared) {
  const Band& band = equations.product->band;
  return std::make_unique<FieldKernel>(equations.field, Family::banded_multiply, "banded multiply",
                                       variant_of(band) | (is_shared ? SHARED_BAND : 0), work_of(equations, band));
}

// These rows of every vector, whose lanes are across vectors.
void multiply_across(const Equations& equations, std::initializer_list<Span> parts) {
  int64_t rows = 0;
  for (const Span part : parts) rows += part.count;
  if (rows == 0) return;
  const Axis axis = better_axis(equations);
  const int64_t work = work_of(equations, equations.product->band) / equations.size * rows;
  const int threads = threads_for(work);
  const Tiling tiling = choose_tiling(equations, axis, axis == Axis::sides ? equations.sides : equations.systems, 1, 1);
  const Groups groups(axis, {0, equations.systems}, equations.sides, tiling.lanes);
  const auto kernel = product_kernel(equations, axis);
  Workspaces<RightSide> readers(threads);
  count_shared(work, threads);
  for (const Span part : parts) {
    const int64_t tiles = divide_up(part.count, tiling.rows);
    parallel_shares(groups.count() * tiles, threads, [&](int64_t task, int thread) {
      const Group group = groups[task / tiles];
      RightSide& reader = readers.of(thread, equations, kernel.get(), tiling);
      reader.start(group);
      reader.copy_to(plane_of(equations, equations.x, group),
                     part.within({part.first + task % tiles * tiling.rows, tiling.rows}));
    });
  }
}

// Rows that have all their terms, as lanes.
class RowMultiplier {
 public:
  RowMultiplier(const Equations& equations, Tiling tiling)
      : equations_(equations),
        vectors_(kVectorTiles, tiling.rows * (tiling.lanes + terms_of(equations)), equations.field.type->size),
        coefficients_(terms_of(equations), tiling.items(), equations.field.type->size),
        diagonals_(terms_of(equations)) {}

  void run(const FieldKernel& kernel, bool is_constant, const Group& group, Span rows) {
    const Product& product = *equations_.product;
    const Band& band = product.band;
    const Span lines = {0, group.lanes};
    for (int64_t k = 0; k < band.terms(); k++) {
      const Plane diagonal = plane_of(equations_, band, k, group).flipped(rows.first);
      diagonals_[k] = coefficients_.fetch(k, diagonal, lines, is_constant ? 1 : rows.count);
    }
    const Plane b = plane_of(equations_, equations_.b, group).flipped(rows.first - band.lower);
    const Plane x = plane_of(equations_, equations_.x, group).flipped(rows.first);
    const Plane y = x.has_adjacent_lanes(rows.count) ? x : vectors_.plane(kResult, lines, rows.count);
    kernel.run(band_product_task{.rows = lines.count,
                                 .lanes = rows.count,
                                 .terms = band.terms(),
                                 .diagonals = diagonals_.data(),
                                 .x = vectors_.fetch(kInput, b, lines, rows.count + band.terms() - 1),
                                 .old = product.beta ? vectors_.fetch(kOld, x, lines, rows.count) : lane_rows{},
                                 .y = rows_from(y, 0),
                                 .step = static_cast<int64_t>(b.size),
                                 .alpha = product.alpha,
                                 .beta = product.beta});
    if (y.start != x.start) copy(x, y, lines, rows.count);
  }

 private:
  const Equations& equations_;
  Tiles vectors_, coefficients_;
  std::vector<lane_rows> diagonals_;
};

void multiply_along(const Equations& equations, Span rows) {
  const bool is_constant = all_diagonals(equations, [](const Strided& values) { return values.row_step == 0; });
  const int64_t work = work_of(equations, equations.product->band), run = std::min(rows.count, kRun);
  const int threads = threads_for(work);
  const Tiling tiling = {.lanes = run, .rows = kRun / run};
  const Groups groups(better_axis(equations), {0, equations.systems}, equations.sides, tiling.rows);
  const int64_t runs = divide_up(rows.count, run);
  const auto kernel = kernel_for(equations, is_constant);
  Workspaces<RowMultiplier> multipliers(threads);
  count_shared(work, threads);
  parallel_shares(groups.count() * runs, threads, [&](int64_t task, int thread) {
    const Span part = rows.within({rows.first + task % runs * run, run});
    multipliers.of(thread, equations, tiling).run(*kernel, is_constant, groups[task / runs], part);
  });
}

void multiply_apart(const Equations& equations) {
  const Band& band = equations.product->band;
  const Span inner = {band.lower, equations.size - band.lower - band.upper};
  const Axis axis = better_axis(equations);
  const int64_t lanes = axis == Axis::sides ? equations.sides : equations.systems;
  const int64_t across = axis == Axis::sides ? equations.x.side_step : equations.x.system_step;
  if (inner.count < kLeastRun || (lanes >= kLeastRun / 2 && std::abs(across) < std::abs(equations.x.row_step))) {
    trace_step("banded", "across", "neighbouring values belong to different vectors");
    return multiply_across(equations, {{0, equations.size}});
  }
  trace_step("banded", "along", "neighbouring values belong to one vector");
  multiply_along(equations, inner);
  multiply_across(equations, {{0, band.lower}, {inner.end(), band.upper}});
}

}  // namespace

std::unique_ptr<FieldKernel> product_kernel(const Equations& equations, Axis axis) {
  return equations.product ? kernel_for(equations, is_shared_along(equations, axis)) : nullptr;
}

RightSide::RightSide(const Equations& equations, const FieldKernel* kernel, Tiling tiling)
    : equations_(equations),
      kernel_(kernel),
      vectors_(kernel ? kVectorTiles : 1, tiling.lanes * (tiling.rows + terms_of(equations)),
               equations.field.type->size),
      coefficients_(terms_of(equations), tiling.items(), equations.field.type->size),
      diagonals_(terms_of(equations)) {}

void RightSide::start(const Group& group) {
  group_ = group;
  b_ = plane_of(equations_, equations_.b, group);
}

void RightSide::start(const Plane& b, int64_t lanes) {
  group_.lanes = lanes;
  b_ = b;
}

lane_rows RightSide::fetch(Span rows) {
  if (!kernel_) return vectors_.fetch(kInput, b_, rows, group_.lanes);
  const lane_rows result = rows_from(vectors_.plane(kResult, rows, group_.lanes), rows.first);
  multiply(result, rows);
  return result;
}

void RightSide::copy_to(const Plane& to, Span rows) {
  if (!kernel_) return copy(to, b_, rows, group_.lanes);
  if (to.has_adjacent_lanes(group_.lanes)) return multiply(rows_from(to, rows.first), rows);
  fetch(rows);
  copy(to, vectors_.plane(kResult, rows, group_.lanes), rows, group_.lanes);
}

void RightSide::add_planes(Lookahead& ahead) const {
  ahead.add(b_);
  if (!kernel_ || !is_narrow(equations_.product->band)) return;
  for (int64_t k = 0; k < terms_of(equations_); k++)
    ahead.add(plane_of(equations_, equations_.product->band, k, group_));
}

void RightSide::multiply(lane_rows y, Span rows) {
  const Product& product = *equations_.product;
  const Band& band = product.band;
  const int64_t lanes = group_.lanes, own_lanes = is_shared_along(equations_, group_.axis) ? 1 : lanes;
  for (int64_t k = 0; k < band.terms(); k++) {
    diagonals_[k] = coefficients_.fetch(k, plane_of(equations_, band, k, group_), rows, own_lanes);
  }
  const lane_rows x = vectors_.fetch(kInput, b_, {rows.first - band.lower, rows.count + band.terms() - 1}, lanes);
  const Plane old = plane_of(equations_, equations_.x, group_);
  kernel_->run(band_product_task{.rows = rows.count,
                                 .lanes = lanes,
                                 .terms = band.terms(),
                                 .diagonals = diagonals_.data(),
                                 .x = x,
                                 .old = product.beta ? vectors_.fetch(kOld, old, rows, lanes) : lane_rows{},
                                 .y = y,
                                 .step = x.pitch,
                                 .alpha = product.alpha,
                                 .beta = product.beta});
}

void multiply_banded(const Equations& equations) {
  if (equations.size == 0 || equations.vectors() == 0) return;
  if (!equations.is_in_place()) return multiply_apart(equations);
  const Copied input(equations, equations.b);
  Equations apart = equations;
  apart.b = input.values;
  multiply_apart(apart);
}

}  // namespace weft::solve
