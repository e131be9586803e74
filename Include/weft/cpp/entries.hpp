// Part of weft.hpp: walking over entries, and arrays of values.
#pragma once

#include <algorithm>
#include <iterator>

#include "expression.hpp"

namespace weft {
inline namespace v1 {

template <class T, int Rank>
struct Entry {
  Index row, column;
  T value;
};

template <class T>
struct Entry<T, 1> {
  Index index;
  T value;
};

namespace detail {

template <class T>
Shared<GrB_Matrix> duplicate(GrB_Matrix object) {
  return detail::make(
      GrB_Matrix_free, [&](GrB_Matrix* made) { return GrB_Matrix_dup(made, object); }, type_of<T>());
}

inline int32_t property(GrB_Matrix object, int field) {
  int32_t value = 0;
  weft::check(GrB_Matrix_get_INT32(object, &value, field));
  return value;
}

// The C API's array for a std::vector: never null, and unpacked if of bools.
template <class T>
class Array {
 public:
  explicit Array(const std::vector<T>& values) : data_(values.empty() ? &none_ : values.data()) {}
  const T* data() const { return data_; }

 private:
  const T none_{};
  const T* data_;
};

template <>
class Array<bool> {
 public:
  explicit Array(const std::vector<bool>& values) : data_(new bool[values.size() + 1]) {
    std::copy(values.begin(), values.end(), data_.get());
  }
  const bool* data() const { return data_.get(); }

 private:
  std::unique_ptr<bool[]> data_;
};

}  // namespace detail

// Gives the entries as they were when it was made, so a loop may change the object that it walks over.
template <class T, int Rank>
class Iterator {
 public:
  using iterator_category = std::input_iterator_tag;
  using value_type = Entry<T, Rank>;
  using difference_type = std::ptrdiff_t;
  using pointer = const value_type*;
  using reference = const value_type&;

  Iterator() = default;  // the end
  // A copy shares its arrays, but for a view's. Those cannot change.
  explicit Iterator(const detail::Shared<GrB_Matrix>& object)
      : object_(detail::property(object.get(), GxB_IS_READONLY) ? object : detail::duplicate<T>(object.get())) {
    weft::check(GxB_Matrix_Iterator_attach(&state_, object_.get(), nullptr));
    load(GxB_Matrix_Iterator_seek(&state_, 0));
  }

  reference operator*() const { return entry_; }
  pointer operator->() const { return &entry_; }
  Iterator& operator++() {
    load(GxB_Matrix_Iterator_next(&state_));
    return *this;
  }
  Iterator operator++(int) {
    Iterator before = *this;
    ++*this;
    return before;
  }
  friend bool operator==(const Iterator& a, const Iterator& b) { return a.position_ == b.position_; }
  friend bool operator!=(const Iterator& a, const Iterator& b) { return !(a == b); }

 private:
  void load(GrB_Info moved) {
    position_ = moved == GrB_SUCCESS ? position_ + 1 : 0;
    if (position_ == 0) return;
    if constexpr (Rank == 2) {
      GxB_Matrix_Iterator_getIndex(&state_, &entry_.row, &entry_.column);
    } else {
      Index column = 0;
      GxB_Matrix_Iterator_getIndex(&state_, &entry_.index, &column);
    }
    GxB_Iterator_get_UDT(&state_, &entry_.value);
  }

  detail::Shared<GrB_Matrix> object_;
  GB_Iterator_opaque state_{};
  value_type entry_{};
  Index position_ = 0;  // from 1, and 0 at the end
};

}  // namespace v1
}  // namespace weft
