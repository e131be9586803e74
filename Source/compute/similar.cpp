// A cosine is a product of rows of length 1. Jaccard's index follows from a product that counts the columns which two
// rows share, and from the rows' sizes.
#include "compute/similar.hpp"

#include <cmath>

#include "base/error.hpp"
#include "compute/build.hpp"
#include "storage/convert.hpp"
#include "storage/schedule.hpp"

namespace weft {
namespace {

// Each row is divided by its largest magnitude first, so that no square overflows or vanishes.
template <class From, class To>
void scale_row(const weft_matrix& a, int64_t k, To* scaled, const char* name) {
  const auto* values = reinterpret_cast<const From*>(a.values);
  const auto each_value = [&, entries = stored_row(&a, k)](const auto& visit) {
    for (walk at = start_walk(entries); advance(&a, &at);) visit(at.p, static_cast<double>(values[a.iso ? 0 : at.p]));
  };
  double largest = std::numeric_limits<double>::min(), squares = 0;
  each_value([&](int64_t, double x) { largest = std::max(largest, std::fabs(x)); });
  const double shrink = 1 / largest;
  each_value([&](int64_t, double x) { squares += (x * shrink) * (x * shrink); });
  if (!std::isfinite(squares))
    fail(GrB_INVALID_VALUE, "row {} of {} has a value that is not a finite number", row_number(&a, k), name);
  const double factor = squares > 0 ? 1 / std::sqrt(squares) : 0;
  each_value([&](int64_t p, double x) { scaled[p] = static_cast<To>(x * shrink * factor); });
}

template <class To>
Matrix with_unit_rows(Matrix matrix, const Type* type, const char* name) {
  const bool single = matrix.type->code == TypeCode::fp32;
  if (!single) matrix = cast(std::move(matrix), builtin_type(TypeCode::fp64));
  Matrix scaled = matrix;
  scaled.type = type;
  scaled.iso = false;
  scaled.values = Buffer(matrix.slots(), sizeof(To));
  const weft_matrix a = matrix.view();
  run_schedule(schedule_rows(a.stored_rows, a.columns, [&](int64_t k) { return row_start(&a, k); }),
               [&](weft_task& task, int) {
                 for (int64_t k = task.first; k < task.last; k++) {
                   (single ? scale_row<float, To> : scale_row<double, To>)(a, k, scaled.values.as<To>(), name);
                 }
               });
  return scaled;
}

// Rounding would put the cosine of parallel rows on either side of 1, so one that is so near counts as 1.
template <class T>
Matrix best_cosines(TopProduct product) {
  constexpr T kNearlyOne = 1 - 64 * std::numeric_limits<T>::epsilon();
  std::optional<double>& threshold = product.top.ranking.threshold;
  const double best = product.top.ranking.smallest ? -1 : 1;
  if (threshold && *threshold * best > kNearlyOne && *threshold * best <= 1) threshold = best * kNearlyOne;
  if (threshold == -best) threshold.reset();
  Matrix cosines = multiply_top(std::move(product));
  T* values = cosines.values.as<T>();
  parallel_ranges(cosines.iso ? std::min<int64_t>(cosines.entries, 1) : cosines.entries,
                  [&](int64_t first, int64_t last) {
                    for (int64_t p = first; p < last; p++)
                      values[p] = std::fabs(values[p]) >= kNearlyOne ? std::copysign(T{1}, values[p]) : values[p];
                  });
  return cosines;
}

// The number of entries in each row of a sparse matrix.
template <class T>
class RowSizes {
 public:
  explicit RowSizes(const Matrix& matrix) : view_(matrix.view()), sizes_(matrix.stored_rows, sizeof(T)) {
    parallel_ranges(matrix.stored_rows, [&](int64_t first, int64_t last) {
      for (int64_t k = first; k < last; k++)
        sizes_.as<T>()[k] = static_cast<T>(row_start(&view_, k + 1) - row_start(&view_, k));
    });
  }
  const T* of_all_rows() const { return view_.form == WEFT_SPARSE ? sizes_.as<T>() : nullptr; }
  // The row has entries.
  T operator()(int64_t i) const {
    return sizes_.as<T>()[view_.form == WEFT_SPARSE ? i : search(view_.hyper, view_.wide, 0, view_.stored_rows, i)];
  }

 private:
  weft_matrix view_;
  Buffer sizes_;
};

template <class T>
Matrix most_similar(Comparison comparison) {
  const bool is_cosine = comparison.measure == Similarity::cosine;
  const auto prepared = [&](Operand operand, const char* name) {
    if (is_cosine) return with_unit_rows<T>(oriented(std::move(operand), false), comparison.type, name);
    return to_sparse_form(pattern_of(oriented(std::move(operand), false)));
  };
  const Matrix a = prepared(std::move(comparison.a), "A");
  const Matrix b = comparison.b ? prepared(std::move(*comparison.b), "B") : a;
  const TypeCode code = comparison.type->code;
  const Operator* multiply = builtin_operator(is_cosine ? Opcode::times : Opcode::oneb, code);
  TopProduct product{.semiring = {builtin_monoid(builtin_operator(Opcode::plus, code)), {multiply}},
                     .a = {a},
                     .b = {.matrix = b, .transposed = true},
                     .mask = std::move(comparison.mask),
                     .top = comparison.top,
                     .skips_diagonal = !comparison.b};
  if (is_cosine) return best_cosines<T>(std::move(product));

  const RowSizes<T> size_in_a(a), size_in_b(b);
  const auto to_jaccard = [&](int64_t i, Candidates row, const IndexList& used) {
    T* shared = static_cast<T*>(row.values);
    const T own = size_in_a(i);
    const auto divide = [&](const auto& size_of) {
      for (int64_t t = 0; t < row.count; t++) shared[t] /= own + size_of(row.columns[t]) - shared[t];
    };
    if (const T* sizes = size_in_b.of_all_rows(); sizes && used.is_all(b.rows))
      return divide([=](uint32_t j) { return sizes[j]; });
    divide([&](uint32_t j) { return size_in_b(used[j]); });
  };
  const TopProduct::Rescore rescore = to_jaccard;
  product.rescore = &rescore;
  return multiply_top(std::move(product));
}

}  // namespace

Matrix similar_rows(Comparison comparison) {
  if (comparison.type->code == TypeCode::fp32) return most_similar<float>(std::move(comparison));
  return most_similar<double>(std::move(comparison));
}

}  // namespace weft
