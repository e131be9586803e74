#include "index_list.hpp"

#include <algorithm>

#include "convert.hpp"

namespace gateway {
namespace {

IndexList of_numbers(const Value& numbers, GrB_Index base) {
  if (!numbers.is(Value::Kind::range)) return IndexList(to_indices(numbers, base, "an index"), base);
  const int64_t first = numbers.first - static_cast<int64_t>(base);
  return {first, numbers.step, first + numbers.step * static_cast<int64_t>(numbers.shape.columns - 1), base};
}

}  // namespace

IndexList::IndexList(std::vector<GrB_Index> list, GrB_Index base)
    : form_(Form::list), values_(std::move(list)), count_(values_.size()), base_(base) {
  if (count_) reach_ = *std::max_element(values_.begin(), values_.end()) + 1;
}

IndexList::IndexList(int64_t first, int64_t step, int64_t bound, GrB_Index base) : form_(Form::list), base_(base) {
  if (step == 0 || (step > 0 ? bound < first : bound > first)) return;
  const auto require_index = [&](int64_t index) {
    if (index >= 0 && static_cast<GrB_Index>(index) < GxB_INDEX_MAX) return;
    fail("index " + to_string(index + static_cast<int64_t>(base)) + " is out of bounds");
  };
  require_index(first);
  const int64_t last = bound - (bound - first) % step;
  require_index(last);
  form_ = step > 0 ? Form::ascending : Form::descending;
  values_ = {static_cast<GrB_Index>(first), static_cast<GrB_Index>(last), static_cast<GrB_Index>(std::abs(step))};
  count_ = (last - first) / step + 1;
  reach_ = std::max(first, last) + 1;
}

IndexList IndexList::of_cell(const Value& cell, GrB_Index base) {
  const std::vector<Value>& parts = cell.items;
  if (parts.size() > 3) fail("an index is {}, {list}, {first, last} or {first, step, last}");
  if (parts.empty()) return {};
  if (parts.size() == 1) return of_numbers(parts[0], base);
  return {to_integer(parts.front(), "the start of a range") - static_cast<int64_t>(base),
          parts.size() == 3 ? to_integer(parts[1], "a step") : 1,
          to_integer(parts.back(), "the end of a range") - static_cast<int64_t>(base), base};
}

IndexList IndexList::of_subscript(const Value& subscript) {
  if (subscript.is(Value::Kind::text) && subscript.text == ":") return {};
  if (subscript.is(Value::Kind::cell)) {
    return subscript.items.size() == 1 ? of_subscript(subscript.items[0]) : of_cell(subscript, 1);
  }
  if (subscript.is_matrix() && type_of(subscript) == kLogical) return IndexList(linear_indices(to_object(subscript)));
  return of_numbers(subscript, 1);
}

GrB_Index IndexList::operator[](GrB_Index k) const {
  switch (form_) {
    case Form::list: return values_[k];
    case Form::ascending: return values_[0] + k * values_[2];
    case Form::descending: return values_[0] - k * values_[2];
    default: return k;
  }
}

void IndexList::require_within(GrB_Index dimension) const {
  if (reach_ <= dimension) return;
  fail("index " + to_string(reach_ - 1 + base_) + " is out of bounds for a dimension of " + to_string(dimension));
}

IndexList IndexList::complement(GrB_Index dimension) const {
  require_within(dimension);
  std::vector<char> is_selected(is_all() ? 0 : dimension);
  for (GrB_Index k = 0; k < count_; k++) is_selected[(*this)[k]] = true;
  std::vector<GrB_Index> others(is_selected.size());
  size_t count = 0;
  for (GrB_Index i = 0; i < is_selected.size(); i++) {
    others[count] = i;
    count += !is_selected[i];
  }
  others.resize(count);
  return IndexList(std::move(others));
}

// The engine refuses a null list, even an empty one.
const GrB_Index* IndexList::data() const { return is_all() ? GrB_ALL : values_.empty() ? &count_ : values_.data(); }

GrB_Index IndexList::code(GrB_Index dimension) const {
  if (form_ == Form::ascending) return GxB_STRIDE;
  return form_ == Form::descending ? GxB_BACKWARDS : count(dimension);
}

std::vector<GrB_Index> linear_indices(Object& object) {
  const Matrix column = as_column(object.pruned());
  GrB_Index count = column.entries();
  std::vector<GrB_Index> indices(count);
  if (count) check(GrB_Vector_extractTuples_BOOL(indices.data(), nullptr, &count, column.vector()));
  return indices;
}

}  // namespace gateway
