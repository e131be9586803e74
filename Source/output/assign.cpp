#include "output/assign.hpp"

#include "compute/extract.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// A scalar under a sparse mask walks the mask, never the region.
Matrix scalar_under_mask(const Matrix& source, const Mask& mask, const Region& region) {
  Matrix places = mask.pattern();
  make_iso(places, source.type, source.values.data());
  const RegionMembers members(&region, places.entries);
  return filter_entries(places, [&] {
    return [&](int64_t i) {
      return [&, in_rows = members.rows.has(i)](int64_t j) { return in_rows && members.columns.has(j); };
    };
  });
}

}  // namespace

void assign(Output output, Matrix source, const IndexList& rows, const IndexList& columns, MaskScope scope) {
  const Object& c = output.c;
  const int64_t height = c.stored_height(), width = c.stored_width();
  const SortedList sorted_rows = sort_list(rows), sorted_columns = sort_list(columns);
  const Region region{sorted_rows.indices, sorted_columns.indices};
  const bool whole = region.rows.is_all(height) && region.columns.is_all(width);
  const auto in_order = [&](const Matrix& matrix) {
    return extract(matrix, sorted_rows.places, sorted_columns.places);
  };
  const auto spread = [&](Matrix matrix, const Region& to) {
    return scatter(std::move(matrix), to.rows, to.columns, height, width);
  };

  const Region span{scope == MaskScope::column ? IndexList::all(height) : region.rows,
                    scope == MaskScope::row ? IndexList::all(width) : region.columns};
  source = in_order(source);
  Known known{.covers = source.form == Form::full};
  if (scope == MaskScope::region) output.mask = output.mask.moved(in_order);
  if (scope == MaskScope::region && !whole) {
    source = apply_mask(std::move(source), output.mask);
    known.masked = true;
  }
  if (scope != MaskScope::matrix && !(span.rows.is_all(height) && span.columns.is_all(width))) {
    output.scope = &span;
    // Once the source is masked, only erasing needs the mask again.
    const bool needed = !known.masked || output.replace || !(output.accum || known.covers);
    output.mask = needed ? output.mask.moved([&](const Matrix& mask) { return spread(mask, span); }) : Mask();
  }

  if (whole) return write_back(output, std::move(source), known);
  output.region = &region;
  if (output.mask.allows_none()) return write_back(output, empty_matrix(source.type, height, width));
  if (!known.masked && source.form == Form::full && source.iso && output.mask.has_matrix() &&
      !output.mask.complement() && output.mask.matrix().slots() < region.cells()) {
    return write_back(output, scalar_under_mask(source, output.mask, region), {.masked = true, .covers = true});
  }
  write_back(output, spread(std::move(source), region), known);
}

}  // namespace weft
