// Why a multiply takes the method that it does: each that can serve is priced from the operands' sizes, and the
// cheapest is taken.
//
// clang-format off
//   method       reads                   does                                     wins when
//   diagonal     either way              scales the other operand's entries       an operand is diagonal: always
//   rows         A and B by row          adds up the rows of B that A names       A is small, or no mask helps
//   masked_rows  A and B by row          the same, in the mask's places only      the mask is a short list
//   dots         A by row, B by column   a dot product for each place             the same, and B lies by column
//   pull         vector A, B by column   a dot product for each column of B       the vector is fairly full
//   count        full vector A, as pull  takes each sum from its column's length  all products are equal
//   group        few rows of A, as pull  pulls for eight rows in one pass         they are fairly full
//   dense        A and dense B by row    sums a strip of columns at a time        B has few holes, or few columns
//
// With a graph G that is stored by row:
//
//   frontier * G        rows     it visits only the frontier's rows; pull would need G's transpose
//   G * full vector     pull     a vector is always A, so this arrives as vector' * G', and G' lies by column
//   C<L> = L * L'       dots     the mask is a list, and L' lies by column; the others would transpose it
//   F<!P> = F * G'      group    F is 4-by-n: only the columns that the mask leaves open are walked, once for all four
//   G * full n-by-8     dense    a strip's products need no search for their places
//   few entries * G'    rows     on a scan of G for the few rows of G' that are named, which costs less than transposing
// clang-format on
//
// A price, in the units of storage/costs.hpp, is the method's own work, plus bringing each operand and the mask to lie
// as it wants them. Each is priced for A * B, and for B' * A' plus transposing the result back. So a method that would
// walk, copy or transpose a large operand to serve a small one loses to one that does not.
//
// "Products" are the multiplications that the call would take with no mask. A mask is a "list" if it is sparse and not
// complemented, so that its entries are the only places to compute. It is applied before a method (to an operand),
// during it (by the kernel) or after it (to the result).
//
// A complemented mask counts as blocking only if it is structural, since its values are not read here. Under a list,
// GxB_AxB_METHOD rules out either `dots` and the pulls, or `rows` and `masked_rows`. Once G's transpose is kept, or G
// is known to be symmetric, it lies both ways at no cost: only the work decides, so a thin F goes by `rows`.
//
// The products are only estimated, so `rows` counts them and asks the last two functions here before it starts.
// multiply.cpp also asks what the call would cost if an operand's transpose were kept; the difference earns it.
#include "compute/multiply/choose.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/settings.hpp"
#include "kernels/arguments.h"
#include "storage/costs.hpp"

namespace weft {
namespace {

using namespace cost;
using Method = MultiplyPlan::Method;
using Access = MultiplyPlan::Access;
using Masking = MultiplyPlan::Masking;
using MaskKind = MultiplyFacts::MaskKind;
using std::min;

constexpr double kNever = std::numeric_limits<double>::infinity();
constexpr double kCellsPerStep = 16;  // walking a bitmap passes so many cells in the time of one entry
constexpr double kFewAllowed = 0.1;  // of the cells, for a mask that blocks most; and blocked, for one that allows most
constexpr double kFewRows = 64;      // a result with no more becomes a bitmap at a low density anyway

OperandFacts transposed(OperandFacts x) {
  std::swap(x.rows, x.columns);
  std::swap(x.used_rows, x.used_columns);
  x.by_column = !x.by_column;
  return x;
}

MultiplyFacts flipped(const MultiplyFacts& facts) {
  MultiplyFacts result = facts;
  result.a = transposed(facts.b);
  result.b = transposed(facts.a);
  result.mask = transposed(facts.mask);
  return result;
}

double cells(const OperandFacts& x) { return x.rows * x.columns; }
double row_length(const OperandFacts& x) { return x.dense ? x.columns : x.entries / x.used_rows; }
double column_length(const OperandFacts& x) { return x.dense ? x.rows : x.entries / x.used_columns; }

struct Route {
  Access access;
  double cost;
};

// The cheapest way to read so many of an operand's rows. If it lies by column, a scan passes over its indices once and
// picks those rows out. That makes two matrices: the entries picked, and their transpose.
Route by_row(const OperandFacts& x, double needed = kNever) {
  if (!x.by_column) return {Access::as_stored, 0};
  const double picked = x.entries * min(1.0, needed / x.used_rows);
  const double scan = 2 * kSetUp + kScanEntry * x.entries + kLookUp * needed + (kPickEntry + kTransposeEntry) * picked;
  return !x.dense && scan < x.transpose_cost ? Route{Access::scan, scan} : Route{Access::transpose, x.transpose_cost};
}

Route by_column(const OperandFacts& x, double needed = kNever) { return by_row(transposed(x), needed); }

// Prices every method for one orientation of the product.
class Prices {
 public:
  Prices(const MultiplyFacts& facts, bool flips)
      : facts_(facts),
        a_(facts.a),
        b_(facts.b),
        mask_(facts.mask),
        flips_(flips),
        listed_(facts.mask_kind == MaskKind::list),
        result_entries_(min({facts.products, a_.used_rows * b_.used_columns, facts.allowed})),
        wanted_rows_(listed_ ? mask_.used_rows : kNever),
        share_of_a_(min(1.0, wanted_rows_ / a_.used_rows)) {}

  MultiplyPlan cheapest() {
    const MethodHint hint = listed_ && !b_.dense ? facts_.hint : MethodHint::none;
    if (hint != MethodHint::dots) price_rows();
    if (hint != MethodHint::dots && listed_ && !b_.dense) price_masked_rows();
    if (hint != MethodHint::rows) price_dots();
    // Pulling would walk the cells of a dense B, where `dots` walks only a sparse vector's entries.
    if (hint != MethodHint::rows && a_.rows == 1 && (a_.dense || !b_.dense)) price_pull();
    if (hint != MethodHint::rows && a_.rows > 1 && !b_.dense) price_group();
    if (b_.dense) price_dense();
    return best_;
  }

 private:
  void offer(Method method, Route a, Route b, Masking masking, double work, const char* reason) {
    const double price = a.cost + b.cost + work;
    if (price >= best_.cost) return;
    best_ = {.method = method,
             .flips = flips_,
             .a = a.access,
             .b = b.access,
             .masking = masking,
             .cost = price,
             .reason = reason};
  }

  // Turning a flipped result back.
  double sparse_result() const { return flips_ ? kSetUp + kTransposeEntry * result_entries_ : 0; }
  double dense_result(double rows) const {
    const double size = rows * b_.columns;
    return kResultCell * size + (flips_ ? (rows < a_.rows ? kTransposeEntry : kTransposeCell) * size : 0);
  }

  // A mask that is stored the other way round is cheaper to apply to the result than to transpose for the kernel.
  Masking masking_by_kernel() const {
    return facts_.mask_kind != MaskKind::none && mask_.by_column && mask_.transpose_cost > 0 ? Masking::after
                                                                                             : Masking::during;
  }
  // The result is turned to meet the mask and then turned back, or else the mask is turned.
  double late_masking() const {
    const double unmasked = min(facts_.products, a_.used_rows * b_.used_columns);
    return masking_by_kernel() == Masking::after ? min(mask_.transpose_cost, 2 * kTransposeEntry * unmasked) : 0;
  }

  // Of a dense A, only the columns for which B has a row are looked at.
  double visits() const { return a_.dense ? min(a_.entries, a_.rows * b_.used_rows) : a_.entries; }
  double rows_of_b_needed() const { return a_.dense ? kNever : a_.entries; }

  void price_rows() {
    double work = kVisitRow * visits() + kNextRow * a_.used_rows + late_masking();
    if (b_.dense) work += visits() * b_.columns / kCellsPerStep;
    Masking masking = masking_by_kernel();
    if (b_.dense || fills_result(facts_.products, a_.used_rows, b_.columns)) {
      work += kPushedProduct * facts_.products + dense_result(a_.used_rows);
      // Asking a dense mask for each product is a branch, which costs more than a cheap product unless it nearly always
      // says no.
      const bool mostly_blocks = !facts_.mask_has_values && facts_.allowed < kFewAllowed * a_.rows * b_.columns;
      if (facts_.mask_kind == MaskKind::dense && facts_.cheap_product && !mostly_blocks) masking = Masking::after;
    } else {
      work += kSortedProduct * facts_.products + sparse_result();
    }
    offer(Method::rows, by_row(a_), by_row(b_, rows_of_b_needed()), masking, work,
          "it visits only the rows of B that A names");
  }

  // B's rows are visited twice: to balance the tasks, and to multiply.
  void price_masked_rows() {
    const double walk_mask = by_row(mask_).cost + kMaskEntry * mask_.entries + kNextRow * mask_.used_rows;
    const double work = share_of_a_ * (2 * kVisitRow * a_.entries + kProbe * facts_.products);
    const double list_a = a_.dense ? kCopyEntry * cells(a_) : 0;
    offer(Method::masked_rows, by_row(a_, wanted_rows_), by_row(b_, rows_of_b_needed()), Masking::during,
          kSetUp + walk_mask + list_a + work + sparse_result(), "the mask leaves few rows and places");
  }

  // One row is walked, and the other is indexed if it is dense, else probed or searched.
  double dot_cost() const {
    const double in_a = row_length(a_), in_b = column_length(b_);
    if (a_.dense || b_.dense) return kDot + (kPulledProduct + kHoleTest) * (b_.dense ? in_a : in_b);
    return kDot + min(kProbe * in_b, kLookUp * in_a);
  }

  // With no list, there is a dot product for every cell.
  void price_dots() {
    if (!listed_) {
      const double work = kSetUp + a_.rows * b_.columns * (dot_cost() + kCopyEntry) + late_masking() + sparse_result();
      return offer(Method::dots, by_row(a_), by_column(b_), Masking::after, work, "the result has few cells");
    }
    const double work = by_row(mask_).cost + mask_.entries * dot_cost() + kNextRow * mask_.used_rows + sparse_result();
    offer(Method::dots, by_row(a_, wanted_rows_), by_column(b_, mask_.entries), Masking::during, kSetUp + work,
          "the mask lists few places");
  }

  void price_pull() {
    const double columns = b_.used_columns;
    if (facts_.constant_product && a_.full && !b_.dense) {
      const Route tally{Access::scan, kSetUp + kTalliedProduct * b_.entries + kResultCell * b_.columns};
      const Route lengths = by_column(b_).cost <= tally.cost ? by_column(b_) : tally;
      return offer(Method::count, by_row(a_), lengths, Masking::after, kNextRow * columns,
                   "equal products need only be counted");
    }
    const double open_columns = min(columns, facts_.allowed);
    const double length = facts_.first_term_ends ? min(column_length(b_), a_.columns / a_.entries) : column_length(b_);
    // A sparse vector is spread into a bitmap if that is cheap, and is otherwise searched.
    const double terms = open_columns * length;
    const double ask_a = a_.full    ? 0
                         : a_.dense ? kHoleTest * terms
                                    : min(kLookUp * terms, kSetUp + a_.columns / kCellsPerStep + kHoleTest * terms);
    // With no mask the kernel takes several columns at once.
    const bool blocks_few = facts_.mask_kind == MaskKind::negated_list && mask_.entries < kFewAllowed * b_.columns;
    offer(Method::pull, by_row(a_), by_column(b_), blocks_few && a_.full ? Masking::after : Masking::during,
          kNextRow * columns + kPulledProduct * terms + ask_a + by_row(mask_).cost,
          "the vector reaches much of the matrix");
  }

  // A column is walked once for each group of rows in which the mask leaves it open. If a first term ends a sum, the
  // walk lasts until the slowest open row has had one: about twice as long as for a single row.
  void price_group() {
    const double groups = std::ceil(a_.rows / int{GROUP_ROWS}), size = a_.rows * b_.columns;
    const double open_columns = min(groups * b_.used_columns, facts_.allowed);
    const double length =
        facts_.first_term_ends ? min(column_length(b_), 2 * cells(a_) / a_.entries) : column_length(b_);
    const double products =
        min(facts_.products * facts_.allowed / size, facts_.first_term_ends ? facts_.allowed : kNever);
    const double bytes = (cells(a_) + size) / kCellsPerStep + (a_.dense ? 0 : kMaskEntry * a_.entries) +
                         (mask_.dense ? 0 : kCopyEntry * mask_.entries);
    const double work = groups * (kSetUp + kCopyEntry * b_.used_columns) +
                        open_columns * (kVisitRow + kProbe * length) + kPushedProduct * products + bytes +
                        by_row(mask_).cost + dense_result(a_.rows);
    offer(Method::group, by_row(a_), by_column(b_), Masking::during, work, "a few rows reach much of the matrix");
  }

  // A short list of places says which of A's rows are needed at all.
  void price_dense() {
    constexpr double kFewEnough = 0.25;
    const bool trims_a = share_of_a_ < kFewEnough;
    const double share = trims_a ? share_of_a_ : 1;
    const double strip = b_.columns * (b_.full ? kDenseProduct : kDenseProduct + kHoleTest);
    const double work = share * a_.entries * (kPulledProduct + strip) + dense_result(share * a_.used_rows);
    offer(Method::dense, by_row(a_, trims_a ? wanted_rows_ : kNever), by_row(b_),
          trims_a ? Masking::before : masking_by_kernel(), work + (trims_a ? by_row(mask_).cost : late_masking()),
          "B is dense");
  }

  const MultiplyFacts& facts_;
  const OperandFacts &a_, &b_, &mask_;
  const bool flips_, listed_;
  const double result_entries_;
  const double wanted_rows_, share_of_a_;  // the rows of A that the mask has any use for
  MultiplyPlan best_{.method = Method::rows, .cost = kNever};
};

}  // namespace

MultiplyPlan choose(const MultiplyFacts& facts) {
  if (facts.a.diagonal || facts.b.diagonal) {
    return {.method = Method::diagonal, .masking = Masking::before, .reason = "each sum has one term"};
  }
  const MultiplyPlan straight = Prices(facts, false).cheapest();
  if (facts.a.rows == 1) return straight;  // flipped, its methods are the same ones under other names
  const MultiplyFacts other = flipped(facts);
  const MultiplyPlan turned = Prices(other, true).cheapest();
  return turned.cost < straight.cost ? turned : straight;
}

bool outgrows_mask(double products, double entries_of_a, double listed_places) {
  constexpr double kMargin = 2;  // for the places of a mask that must be transposed, and for rough prices
  return kSortedProduct * products > kMargin * (kSetUp + kProbe * products + kVisitRow * entries_of_a +
                                                (kMaskEntry + kTransposeEntry) * listed_places);
}

bool fills_result(double products, double rows, double columns) {
  constexpr double kProductsPerCell = 4;
  // Many more cells than one row has leave the cache, and their pages must be fetched from the system.
  constexpr double kRowsInCache = 4;
  const double cells_per_product = settings.tuning.columns_per_product * min(1.0, kRowsInCache / rows);
  if (rows <= kFewRows) return products * cells_per_product >= rows * columns;
  return products >= kProductsPerCell * rows * columns;
}

const char* MultiplyPlan::name() const {
  constexpr const char* kNames[] = {"diagonal", "rows", "masked-rows", "dots", "pull", "count", "dense", "group"};
  return kNames[static_cast<int>(method)];
}

}  // namespace weft
