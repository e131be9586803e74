#include "compute/mask.hpp"

#include "base/simd.hpp"
#include "compute/apply.hpp"
#include "storage/convert.hpp"
#include "storage/sieve.hpp"

namespace weft {
namespace {

uint64_t true_bits(TypeCode type) {
  switch (type) {
    case TypeCode::fp32:
    case TypeCode::fc32: return 0x7fffffff7fffffff;
    case TypeCode::fp64:
    case TypeCode::fc64: return 0x7fffffffffffffff;
    default: return UINT64_MAX;
  }
}

bool is_true(Scalar value) {
  bool truth = false;
  cast_value(&truth, builtin_type(TypeCode::boolean), value.value, value.type);
  return truth;
}

}  // namespace

Mask::Mask(Operand source, bool structural) : structural_(structural) {
  Matrix& matrix = source.matrix;
  if (!structural && matrix.type->code == TypeCode::user) {
    matrix = apply({matrix.type->truth}, matrix, {});
    source.derived = nullptr;
  }
  if (matrix.entries == 0 || (!structural && matrix.iso && !is_true(iso_value(matrix)))) {
    complement_ = true;  // it allows nothing, as the complement of no mask does
    return;
  }
  structural_ |= matrix.iso;
  if (!structural_ || matrix.entries < matrix.cells()) source_ = std::move(source);
}

bool Mask::is_much_shorter_than(const Matrix& other) const {
  constexpr int64_t kMuchShorter = 4;
  return is_list() && matrix().entries < other.slots() / kMuchShorter;
}

bool Mask::is_structure_of(const Matrix& other) const {
  return has_matrix() && structural_ && !is_transposed() && same_pattern(matrix(), other);
}

Mask Mask::aligned() const {
  Mask result = *this;
  if (!is_transposed()) return result;
  // A kept transpose must have its values. One for this call alone need not.
  const bool may_be_kept = source_.derived != nullptr;
  result.source_ = {structural_ && !may_be_kept ? transpose(pattern_of(matrix())) : oriented(source_, false)};
  return result;
}

Mask Mask::flipped() const {
  Mask result = *this;
  result.source_.transposed = has_matrix() && !is_transposed();
  return result;
}

Mask Mask::complemented() const& { return Mask(*this).complemented(); }

Mask Mask::complemented() && {
  complement_ = !complement_;
  return std::move(*this);
}

Mask Mask::rearranged(FunctionRef<Matrix(const Matrix&)> rearrange) const {
  if (!has_matrix()) return *this;
  const Matrix stored = aligned().matrix();
  Mask result({rearrange(structural_ ? pattern_of(stored) : stored)}, structural_);
  result.complement_ = result.complement_ != complement_;
  return result;
}

Mask Mask::detached() const {
  Mask result = *this;
  result.source_.derived = nullptr;
  return result;
}

Matrix Mask::pattern() const {
  const Matrix places = pattern_of(matrix());
  if (structural_) return to_sparse_form(places);
  if (is_dense()) return to_sparse_form(apply_mask(full_pattern(places.rows, places.columns), values_of({matrix()})));
  return sift(places, [m = view()](const weft_task& task, uint8_t* truths) {
    const char* values = m.matrix.values + task_slots(&m.matrix, &task).begin * m.matrix.size;
    simd().loops.test_values(reinterpret_cast<int8_t*>(truths), values, task.bound, m.matrix.size, m.true_bits);
  });
}

weft_mask Mask::view() const {
  if (!has_matrix()) return {};
  weft_mask mask{.matrix = matrix().view(), .true_bits = true_bits(matrix().type->code), .complement = complement_};
  if (structural_) mask.matrix.size = 0;
  return mask;
}

weft_mask structural_view(const Matrix& places) {
  weft_mask mask{.matrix = places.view()};
  mask.matrix.size = 0;
  return mask;
}

}  // namespace weft
