#include "output/assign.hpp"

#include "compute/extract.hpp"

namespace weft {
namespace {

// A scalar under a mask that allows less than the region walks the mask, never the region.
bool is_led_by_mask(const Matrix& source, const Mask& mask, const Region& region) {
  return source.form == Form::full && source.iso && mask.has_matrix() && !mask.complement() &&
         mask.matrix().slots() < region.cells();
}

// Unless the call replaces, the mask says nothing about other rows than the region's.
bool has_needless_rows(const Output& output, const Region& region) {
  constexpr int64_t kFewEnough = 4;
  const Mask& mask = output.mask;
  return mask.is_list() && !mask.is_transposed() && !output.replace &&
         region.rows.size() < mask.matrix().stored_rows / kFewEnough;
}

}  // namespace

void assign(Output&& output, Operand&& source, const IndexList& rows, const IndexList& columns, MaskScope scope) {
  const int64_t height = output.c.stored_height(), width = output.c.stored_width();
  if (rows.is_all(height) && columns.is_all(width)) return write_back(std::move(output), {.t = std::move(source)});

  const SortedList sorted_rows = sort_list(rows), sorted_columns = sort_list(columns);
  const Region region{sorted_rows.indices, sorted_columns.indices};
  const auto in_order = [&](const Matrix& matrix) {
    return extract(matrix, sorted_rows.places, sorted_columns.places);
  };
  const auto spread = [&](Matrix matrix, const Region& to) {
    return scatter(std::move(matrix), to.rows, to.columns, height, width);
  };
  if (scope == MaskScope::region) output.mask = output.mask.rearranged(in_order);

  // Lists that only permute C leave no region, and the source is then an extract that a short mask can lead.
  if (region.rows.is_all(height) && region.columns.is_all(width)) {
    const Matrix stored = oriented(std::move(source), false);
    if (!output.mask.is_much_shorter_than(stored))
      return write_back(std::move(output), Result::unmasked(in_order(stored)));
    Matrix t = extract_under_mask(stored, sorted_rows.places, sorted_columns.places, output.mask.aligned().pattern());
    return write_back(std::move(output), Result::already_masked(std::move(t)));
  }

  Matrix t = in_order(oriented(std::move(source), false));
  Result result{.masked = scope == MaskScope::region, .covers = t.form == Form::full};
  if (result.masked) t = apply_mask(std::move(t), output.mask);
  const Region span{scope == MaskScope::column ? IndexList::all(height) : region.rows,
                    scope == MaskScope::row ? IndexList::all(width) : region.columns};
  if (scope != MaskScope::matrix && !(span.rows.is_all(height) && span.columns.is_all(width))) {
    output.scope = &span;
    // Once the source is masked, only erasing needs the mask again.
    const bool needed = !result.masked || output.replace || !(output.accum || result.covers);
    output.mask = needed ? output.mask.rearranged([&](const Matrix& mask) { return spread(mask, span); }) : Mask();
  }
  output.region = &region;
  if (has_needless_rows(output, region)) {
    output.mask = output.mask.rearranged([&](const Matrix& mask) { return within(mask, region); });
  }

  if (output.mask.allows_none()) {
    result.t = {empty_matrix(t.type, height, width)};
  } else if (!result.masked && is_led_by_mask(t, output.mask, region)) {
    result.t = {with_values(entries_in(output.mask.aligned().pattern(), region), t)};
    result.masked = true;
  } else if (!result.masked && output.mask.is_much_shorter_than(t)) {
    const Matrix places = extract(output.mask.aligned().pattern(), region.rows, region.columns);
    result.t = {spread(apply_mask(std::move(t), Mask::structure_of({places})), region)};
    result.masked = true;
  } else {
    result.t = {spread(std::move(t), region)};
  }
  write_back(std::move(output), std::move(result));
}

}  // namespace weft
