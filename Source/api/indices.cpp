#include "api/indices.hpp"

#include "api/call.hpp"
#include "compute/build.hpp"
#include "storage/convert.hpp"

namespace weft {
namespace {

// begin, begin + step, ... as far as end. Indices beyond any dimension are clamped to one that is still out of bounds.
IndexList stride(uint64_t begin, uint64_t end, uint64_t step, bool backwards) {
  if (step == 0 || (backwards ? begin < end : begin > end)) return IndexList::all(0);
  constexpr uint64_t kFar = uint64_t{1} << 61;
  const uint64_t steps = (backwards ? begin - end : end - begin) / step;
  if (std::max(begin, backwards ? begin : begin + steps * step) > kFar) {
    return {kFar, 1, static_cast<int64_t>(std::min(steps, kFar) + 1)};
  }
  const auto signed_step = static_cast<int64_t>(std::min(step, kFar));
  return {static_cast<int64_t>(begin), backwards ? -signed_step : signed_step, static_cast<int64_t>(steps + 1)};
}

IndexList from_vector(const Object& vector, int use, const char* name) {
  const Matrix list = index_array(vector, use, name);
  if (use != GxB_IS_STRIDE) return {list.values, list.entries};
  if (list.entries != 3) fail(GrB_INVALID_VALUE, "the {} stride needs 3 entries, not {}", name, list.entries);
  const auto* items = list.values.as<uint64_t>();
  const bool backwards = static_cast<int64_t>(items[GxB_INC]) < 0;
  return stride(items[GxB_BEGIN], items[GxB_END], backwards ? -items[GxB_INC] : items[GxB_INC], backwards);
}

}  // namespace

Matrix list_of(const Object& vector, int use) {
  Matrix entries = Input{vector, false}.stored(true);
  if (use == GxB_USE_INDICES || entries.form != Form::full) entries = to_sparse_form(std::move(entries));
  Matrix list{.type = entries.type,
              .rows = 1,
              .columns = entries.entries,
              .stored_rows = 1,
              .entries = entries.entries,
              .form = Form::full,
              .iso = entries.iso,
              .values = entries.values};
  if (use != GxB_USE_INDICES) return expand_iso(std::move(list));
  list.type = GrB_INT64;
  list.iso = false;
  list.values = to_width(entries.indices, entries.entries, entries.wide, true);
  return list;
}

Matrix index_array(const Object& vector, int use, const char* name) {
  Matrix list = list_of(vector, use);
  check_cast(GrB_INT64, "an index", list.type, name);
  return list.type == GrB_UINT64 ? list : cast(std::move(list), GrB_INT64);
}

IndexList IndexArgument::resolve(int64_t dimension, int use, const char* name) const {
  if (kind_ == Kind::single) return stride(count_, count_, 1, false);
  if (kind_ == Kind::vector)
    return optional(vector_, name) ? from_vector(*vector_, use, name) : IndexList::all(dimension);
  if (!list_ && count_ > 0) fail(GrB_NULL_POINTER, "the {} list is NULL", name);
  if (list_ == GrB_ALL) return IndexList::all(dimension);
  if (count_ == GxB_RANGE) return stride(list_[GxB_BEGIN], list_[GxB_END], 1, false);
  if (count_ == GxB_STRIDE || count_ == GxB_BACKWARDS) {
    return stride(list_[GxB_BEGIN], list_[GxB_END], list_[GxB_INC], count_ == GxB_BACKWARDS);
  }
  if (count_ > GxB_INDEX_MAX) fail(GrB_INVALID_VALUE, "the {} list claims {} items", name, count_);
  return {Buffer::lend(list_, count_ * sizeof(GrB_Index)), static_cast<int64_t>(count_)};
}

IndexList IndexArgument::resolve_if_needed(const Destination& to, int64_t dimension, int use, const char* name) const {
  constexpr GrB_Index kLongList = 256;
  const bool is_long =
      kind_ == Kind::array && list_ && list_ != GrB_ALL && count_ > kLongList && count_ <= GxB_INDEX_MAX;
  const bool has_plain_mask = !to.mask || to.mask->type()->code != TypeCode::user;  // a user's has yet to be checked
  if (is_long && dimension > 0 && has_plain_mask && to.take_mask().allows_none()) {
    return IndexList::unordered(Buffer::lend(list_, count_ * sizeof(GrB_Index)), static_cast<int64_t>(count_), 0, 0);
  }
  return resolve(dimension, use, name);
}

}  // namespace weft
