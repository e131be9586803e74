#include "engine/operands.hpp"

#include <algorithm>

#include "base/trace.hpp"
#include "compute/columns.hpp"
#include "compute/extract.hpp"
#include "compute/offload/offload.hpp"
#include "storage/convert.hpp"
#include "storage/costs.hpp"

namespace weft {
namespace {

// A smaller saving is not worth keeping a transpose for, since the estimates are rough.
constexpr double kLeastSaving = 2000, kLeastShareSaved = 0.25;

double real(int64_t count) { return static_cast<double>(count); }

// Masking on the host would fetch a device's result.
bool is_masked_first(const Operand& operand, const Mask& mask) {
  return mask.is_much_shorter_than(operand.matrix) && !offload::is_on_device(operand.matrix);
}

Operand masked_first(Operand operand, const Mask& mask) {
  trace_step("mask", "first", "it is much shorter than an operand");
  return apply_mask(std::move(operand), mask);
}

// Whether computing the transposed result, and paying `turning_back` for that, moves less.
bool is_better_turned(const Operand& a, const Operand& b, double turning_back) {
  const auto straight = [&] { return cost_to_orient(a, false) + cost_to_orient(b, false); };
  const double turned = cost_to_orient(a, true) + cost_to_orient(b, true) + turning_back;
  if (straight() <= turned) return false;
  for (const Operand* operand : {&a, &b}) {
    const bool could_help = operand->transposed && operand->derived && turned > kLeastSaving;
    if (could_help) operand->derived->earn_transpose(operand->matrix, turned / (a.transposed + b.transposed));
  }
  return turned < straight();
}

Pair oriented_pair(Operand a, Operand b, bool turned, bool masked) {
  if (turned) trace_step("orient", "turned", "transposing the result moves less");
  for (const Operand* operand : {&a, &b}) {
    if (operand->transposed != turned && operand->derived) operand->derived->look_for_symmetry(operand->matrix);
  }
  return {.a = oriented(std::move(a), turned), .b = oriented(std::move(b), turned), .turned = turned, .masked = masked};
}

// Whether so many of an object's rows or columns are few enough to read through its pending edits.
bool are_few(int64_t lines, int64_t of, const Object& object) {
  constexpr int64_t kEntriesPerLine = 64, kShareOfLines = 4;
  return lines <= std::max<int64_t>(1, object.entries_at_most() / kEntriesPerLine) && lines <= of / kShareOfLines;
}

Matrix read_through_edits(const Object& object, const Region& region) {
  trace_step("edits", "read-through", "only a small part is wanted");
  return within(object, region);
}

// Which of an operand's indices are the result's: both, or in a product only the one.
enum class Shared { both, rows, columns };

// An operand of which the result needs only the entries in the rows and columns that `leader` uses. That may be null.
// If those are few, its edits stay pending.
Operand take_near(const Argument& argument, bool by_column, const Operand* leader, Shared shared = Shared::both) {
  const Object& object = *argument.object;
  if (!leader || !object.has_edits() || leader->matrix.dense()) return argument.operand(by_column);
  const Matrix& places = leader->matrix;
  const bool turned = argument.is_turned(by_column), crosses = turned != leader->transposed;
  const bool cuts_rows = shared != (turned ? Shared::rows : Shared::columns) && object.stored_height() > 1;
  const int64_t lines = cuts_rows ? object.stored_height() : object.stored_width();
  if ((!cuts_rows && shared != Shared::both) || places.entries == 0 || !are_few(places.entries, lines, object)) {
    return argument.operand(by_column);
  }
  const IndexList used = crosses == cuts_rows ? used_columns(places) : stored_rows(drop_empty_rows(places));
  const Region region =
      cuts_rows ? Region{used, IndexList::all(object.stored_width())} : Region{IndexList::all(1), used};
  return {.matrix = read_through_edits(object, region), .transposed = turned};
}

const Operand* listed_places(const Mask& mask) { return mask.is_list() ? &mask.source() : nullptr; }

// In an intersection, the shorter leads the other.
std::pair<Operand, Operand> take_both(const Operation& operation, const Mask& mask) {
  const bool by_column = operation.to.c.by_column();
  const Object &x = *operation.a.object, &y = *operation.b.object;
  const bool one_leads =
      !mask.is_list() && operation.kind == Operation::Kind::intersect && (x.has_edits() || y.has_edits());
  const bool swaps = one_leads && y.entries_at_most() < x.entries_at_most();
  Operand first = take_near(swaps ? operation.b : operation.a, by_column, listed_places(mask));
  Operand second = take_near(swaps ? operation.a : operation.b, by_column, one_leads ? &first : listed_places(mask));
  if (swaps) std::swap(first, second);
  return {std::move(first), std::move(second)};
}

// Of extracting from a sparse matrix with these sizes, and then perhaps transposing the result.
double part_cost(const Matrix& a, bool transposed, const IndexList& rows, const IndexList& columns, bool turned) {
  const double entries = real(a.entries), height = real(transposed ? a.columns : a.rows),
               width = real(transposed ? a.rows : a.columns);
  const double stored_rows = transposed ? std::min(entries, height) : real(a.stored_rows);
  const double share = real(columns.size()) / width, taken = entries * share * real(rows.size()) / height;
  const bool is_vector = rows.size() == 1 || columns.size() == 1;
  return extract_cost(entries, stored_rows, real(rows.size()), share) +
         (turned && !is_vector ? cost::kTransposeEntry * taken : 0);
}

}  // namespace

Matrix places_of(const Mask& mask, bool turned) { return (turned ? mask.flipped() : mask).aligned().pattern(); }

Single take_single(const Operation& operation, const Mask& mask) {
  Operand a = take_near(operation.a, operation.to.c.by_column(), listed_places(mask));
  if (!is_masked_first(a, mask)) return {.a = std::move(a), .masked = false};
  return {.a = masked_first(std::move(a), mask), .masked = true};
}

Pair take_pair(const Operation& operation, const Mask& mask) {
  const bool intersects = operation.kind == Operation::Kind::intersect;
  auto [a, b] = take_both(operation, mask);
  // The shorter operand bounds an intersection, and the longer a union.
  const bool a_is_shorter = a.matrix.slots() <= b.matrix.slots();
  const bool a_leads = intersects ? a_is_shorter : !a_is_shorter;
  Operand &leading = a_leads ? a : b, &other = a_leads ? b : a;
  const bool masked = is_masked_first(leading, mask);
  if (masked) leading = masked_first(std::move(leading), mask);
  if (masked && !intersects) other = apply_mask(std::move(other), mask);

  bool turned = false;
  if (a.transposed || b.transposed) {
    const double first = transpose_cost(a.matrix), second = transpose_cost(b.matrix);
    const double shorter = a.matrix.slots() <= b.matrix.slots() ? first : second;
    turned = is_better_turned(a, b, intersects ? shorter : std::max(first, second));
  }
  return oriented_pair(std::move(a), std::move(b), turned, masked);
}

Pair take_factors(const Operation& operation, const Mask& mask) {
  const bool by_column = operation.to.c.by_column();
  Operand a = operation.a.operand(by_column), b = operation.b.operand(by_column);
  const double products = real(a.matrix.entries) * real(b.matrix.entries);
  const bool has_slots = std::max(a.matrix.slots(), b.matrix.slots()) < INT64_MAX;  // a huge iso one may not
  const bool masked =
      has_slots && mask.is_list() && cost::kLookUp * real(mask.matrix().entries) < cost::kMergeEntry * products;
  const bool turned = masked && is_better_turned(a, b, 2 * transpose_cost(mask.matrix()));
  return oriented_pair(std::move(a), std::move(b), turned, masked);
}

Part take_part(const Operation& operation, const Mask& mask) {
  const Object& object = *operation.a.object;
  const bool by_column = operation.to.c.by_column(), swaps_lists = operation.a.is_turned(false);
  const IndexList &rows = swaps_lists ? *operation.columns : *operation.rows,
                  &columns = swaps_lists ? *operation.rows : *operation.columns;
  const bool turned = operation.a.is_turned(by_column);
  if (object.has_edits() && (are_few(rows.size(), object.stored_height(), object) ||
                             are_few(columns.size(), object.stored_width(), object))) {
    const Matrix a = read_through_edits(object, {sort_list(rows).indices, sort_list(columns).indices});
    return {.a = a, .rows = rows, .columns = columns, .turned = turned, .masked = false};
  }

  Operand a = operation.a.operand(by_column);
  const Matrix& stored = a.matrix;
  const bool is_sparse_matrix = !stored.dense() && stored.rows > 1 && stored.entries > 0;
  const double as_stored = is_sparse_matrix ? part_cost(stored, false, rows, columns, turned)
                           : stored.dense() || !columns.is_range()
                               ? cost::kCopyEntry * real(rows.size()) * real(columns.size())
                               : cost::kCopyEntry * real(stored.entries);
  const bool masked = mask.is_list() && cost::kLookUp * real(mask.matrix().entries) < as_stored;
  if (!masked && is_sparse_matrix && as_stored > kLeastSaving) {
    const double saving = as_stored - part_cost(stored, true, columns, rows, !turned);
    if (saving > kLeastShareSaved * as_stored && prefers_transpose(a, saving)) {
      return {
          .a = oriented(std::move(a), !turned), .rows = columns, .columns = rows, .turned = !turned, .masked = false};
    }
  }
  return {.a = std::move(a.matrix), .rows = rows, .columns = columns, .turned = turned, .masked = masked};
}

Multiplication take_product(const Operation& operation, const Mask& mask) {
  // C' is B' * A'.
  const bool by_column = operation.to.c.by_column();
  const Argument &first = by_column ? operation.b : operation.a, &second = by_column ? operation.a : operation.b;
  const BoundSemiring semiring{operation.add, operation.f};
  Multiplication product{
      .semiring = by_column ? semiring.transposed() : semiring, .mask = mask, .hint = operation.hint};

  if (operation.kind == Operation::Kind::reduce_rows) {
    Operand &matrix = by_column ? product.b : product.a, &ones = by_column ? product.a : product.b;
    matrix = operation.a.operand(by_column);
    ones = {full_pattern(1, by_column ? matrix.rows() : matrix.columns()), !by_column};
    return product;
  }

  product.a = take_near(first, by_column, listed_places(mask), Shared::rows);
  const Matrix& left = product.a.matrix;
  const Object& right = *second.object;
  const bool names_rows = !left.dense() && !product.a.transposed && !second.is_turned(by_column);
  if (right.has_edits() && names_rows && are_few(left.entries, right.stored_height(), right)) {
    product.b = {read_through_edits(right, {used_columns(left), IndexList::all(right.stored_width())})};
  } else {
    product.b = take_near(second, by_column, listed_places(mask), Shared::columns);
  }
  return product;
}

}  // namespace weft
