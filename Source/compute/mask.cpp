#include "compute/mask.hpp"

#include "compute/apply.hpp"
#include "compute/offload/offload.hpp"
#include "storage/convert.hpp"
#include "storage/filter.hpp"

namespace weft {
namespace {

// How much shorter a mask must be for walking it to beat walking the matrix.
constexpr int64_t kMuchShorter = 4;

uint64_t true_bits(TypeCode type) {
  switch (type) {
    case TypeCode::fp32:
    case TypeCode::fc32: return 0x7fffffff7fffffff;
    case TypeCode::fp64:
    case TypeCode::fc64: return 0x7fffffffffffffff;
    default: return UINT64_MAX;
  }
}

Matrix walk_mask(const Matrix& matrix, const Mask& mask) {
  if (matrix.form == Form::full && matrix.iso) {
    Matrix result = mask.pattern();
    make_iso(result, matrix.type, matrix.values.data());
    return result;
  }
  return pick_entries(matrix, mask.matrix(), matrix.columns, plan_slots(mask.matrix()), [&](const weft_task& task) {
    return [a = matrix.view(), m = mask.view(), cursor = int64_t{0}, &task](int64_t k, Picker& picker) mutable {
      const row allowed = task_part(&m.matrix, stored_row(&m.matrix, k), &task);
      row entries = next_row(&a, row_number(&m.matrix, k), &cursor);
      for (int64_t q = allowed.begin; q < allowed.end; q++) {
        const int64_t j = index_at(m.matrix.indices, m.matrix.wide, q), p = next_entry(&a, &entries, j);
        picker.add(j, p, p >= 0 && is_true(&m, q));
      }
    };
  });
}

// For a sparse matrix and a sparse mask that is not much longer: their rows are merged, with no branch on the outcome.
Matrix merge_mask(const Matrix& matrix, const Mask& mask) {
  return pick_entries(matrix, matrix, matrix.columns, plan_slots(matrix), [&](const weft_task& task) {
    return [a = matrix.view(), m = mask.view(), cursor = int64_t{0}, &task](int64_t k, Picker& shared) mutable {
      const row entries = task_part(&a, stored_row(&a, k), &task);
      const row allowed = task_part(&m.matrix, next_row(&m.matrix, row_number(&a, k), &cursor), &task);
      Picker picker = shared;
      int64_t p = entries.begin;
      for (int64_t q = allowed.begin; p < entries.end && q < allowed.end;) {
        const int64_t j = index_at(a.indices, a.wide, p), listed = index_at(m.matrix.indices, m.matrix.wide, q);
        // Signs, because a compiler would turn comparisons back into branches.
        const uint64_t passes_entry = static_cast<uint64_t>(j - listed - 1) >> 63;
        const uint64_t passes_mask = static_cast<uint64_t>(listed - j - 1) >> 63;
        picker.add(j, p, passes_entry & ((passes_mask & is_true(&m, q)) ^ m.complement));
        p += static_cast<int64_t>(passes_entry);
        q += static_cast<int64_t>(passes_mask);
      }
      for (; m.complement && p < entries.end; p++) picker.add(index_at(a.indices, a.wide, p), p);
      shared = picker;
    };
  });
}

// A dense matrix keeps its values, under a new bitmap.
Matrix mask_cells(Matrix matrix, const Mask& mask) {
  Buffer bitmap(matrix.cells(), 1);
  matrix.entries = run_plan(plan_slots(matrix), [&](weft_task& task, int) {
    const weft_matrix a = matrix.view();
    const weft_mask m = mask.view();
    auto* kept = bitmap.as<int8_t>();
    int64_t cursor = 0, count = 0;
    for (int64_t i = task.first; i < task.last; i++) {
      const row cells = task_part(&a, stored_row(&a, i), &task);
      row allowed = mask_row(&m, i, &cursor);
      for (int64_t p = cells.begin; p < cells.end; p++) {
        kept[p] = static_cast<int8_t>(mask_allows(&m, &allowed, p - cells.base) ? is_present(&a, p) : false);
        count += kept[p];
      }
    }
    task.count = count;
  });
  matrix.form = Form::bitmap;
  matrix.bitmap = std::move(bitmap);
  return matrix;
}

}  // namespace

Mask::Mask(Matrix matrix, bool structural, bool complement) : structural_(structural), complement_(complement) {
  if (!structural && matrix.type->code == TypeCode::user) matrix = apply({matrix.type->truth}, matrix, {});
  bool empty = matrix.entries == 0;
  if (!structural && !empty && matrix.iso) {
    cast_value(&empty, builtin_type(TypeCode::boolean), matrix.values.data(), matrix.type);
    empty = !empty;
    structural_ = true;
  }
  if (empty) {
    complement_ = !complement;
  } else if (!structural_ || matrix.entries < matrix.cells()) {
    matrix_ = std::move(matrix);
  }
}

bool Mask::is_pattern_of(const Matrix& other) const {
  return has_matrix() && structural_ && !complement_ && same_pattern(matrix_, other);
}

Matrix Mask::pattern() const {
  Matrix places = matrix_;
  places.iso = true;  // so that no values move
  if (structural_) return to_sparse_form(std::move(places));
  return pick_entries(places, places, places.columns, plan_slots(places), [&](const weft_task& task) {
    return [m = view(), &task](int64_t k, Picker& picker) {
      const row slots = task_part(&m.matrix, stored_row(&m.matrix, k), &task);
      for (int64_t p = slots.begin; p < slots.end; p++) picker.add(column_at(&m.matrix, slots, p), p, is_true(&m, p));
    };
  });
}

Mask Mask::complemented() const {
  Mask result = *this;
  result.complement_ = !complement_;
  return result;
}

Mask Mask::moved(FunctionRef<Matrix(const Matrix&)> rearrange) const {
  return has_matrix() ? Mask(rearrange(matrix_), structural_, complement_) : *this;
}

Mask Mask::transposed() const { return moved(&transpose); }

weft_mask Mask::view() const {
  if (!has_matrix()) return {};
  weft_mask mask{matrix_.view(), true_bits(matrix_.type->code), complement_};
  if (structural_) mask.matrix.size = 0;
  return mask;
}

Matrix apply_mask(Matrix matrix, const Mask& mask) {
  if (mask.allows_all() || mask.is_pattern_of(matrix)) return matrix;
  if (mask.allows_none() || matrix.entries == 0) return empty_matrix(matrix.type, matrix.rows, matrix.columns);
  if (device::enabled())
    if (auto t = offload::apply_mask(matrix, mask)) return std::move(*t);
  if (mask.is_list() && (matrix.dense() || mask.matrix().entries < matrix.entries / kMuchShorter)) {
    return walk_mask(matrix, mask);
  }
  if (matrix.dense()) return mask_cells(std::move(matrix), mask);
  if (!mask.is_dense() && mask.matrix().entries / kMuchShorter <= matrix.entries) return merge_mask(matrix, mask);
  const weft_mask m = mask.view();
  return filter_entries(matrix, [&] {
    return [&m, cursor = int64_t{0}](int64_t i) mutable {
      return [&m, allowed = mask_row(&m, i, &cursor)](int64_t j) mutable { return mask_allows(&m, &allowed, j); };
    };
  });
}

bool apply_mask_early(Matrix& matrix, const Mask& mask) {
  if (!mask.is_list() || mask.matrix().entries >= matrix.slots() / kMuchShorter) return false;
  if (device::enabled() && offload::is_on_device(matrix)) return false;
  matrix = walk_mask(matrix, mask);
  return true;
}

}  // namespace weft
