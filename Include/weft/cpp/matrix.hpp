// Part of weft.hpp: Matrix<T> and Vector<T>. They are values: a copy costs O(1), and shares arrays until one changes.
// Any number of threads may read one at once.
#pragma once

#include <ostream>

#include "arrays.hpp"
#include "entries.hpp"
#include "line.hpp"

namespace weft {
inline namespace v1 {

// What matrices and vectors have in common.
template <class T, int Rank>
class Object : public Expression<T, Rank> {
 public:
  using Handle = std::conditional_t<Rank == 2, GrB_Matrix, GrB_Vector>;

  // Computes an expression, and casts it to T.
  template <class U>
  Object(const Expression<U, Rank>& source) : Object(source.template computed<T>()) {}
  Object(const Object& other) : Object(detail::duplicate<T>(other.object())) {}
  Object(Object&&) noexcept = default;
  Object& operator=(const Object& other) { return *this = Object(other); }
  Object& operator=(Object&&) noexcept = default;

  // Takes the expression's shape too.
  template <class U>
  Object& operator=(const Expression<U, Rank>& source) {
    if (!object() || source.rows() != this->rows() || source.columns() != this->columns())
      return *this = Object(source);
    source.write_to({object()});
    return *this;
  }
  template <class U>
  Object& operator+=(const Expression<U, Rank>& source) {
    (*this)() += source;
    return *this;
  }
  template <class U>
  Object& operator-=(const Expression<U, Rank>& source) {
    (*this)() -= source;
    return *this;
  }
  // A scalar is added to every cell, and scales only the entries that there are.
  template <class S, class = std::enable_if_t<detail::kBuiltin<S>>>
  Object& operator+=(const S& scalar) {
    (*this)() += as_entry(scalar);
    return *this;
  }
  template <class S, class = std::enable_if_t<detail::kBuiltin<S>>>
  Object& operator-=(const S& scalar) {
    (*this)() -= as_entry(scalar);
    return *this;
  }
  template <class S, class = std::enable_if_t<detail::kBuiltin<S>>>
  Object& operator*=(const S& scalar) {
    (*this)() *= scalar;
    return *this;
  }
  template <class S, class = std::enable_if_t<detail::kBuiltin<S>>>
  Object& operator/=(const S& scalar) {
    (*this)() /= scalar;
    return *this;
  }

  // The left-hand side of an assignment, with any of a mask, accumulate(op) and replace.
  template <class... Options>
  [[nodiscard]] Target<T, Rank> operator()(const Options&... options) {
    static_assert(!(std::is_arithmetic_v<Options> || ...), "to reach one entry, use get, at or set");
    return Target<T, Rank>(this->operand_.object, options...);
  }
  [[nodiscard]] Target<T, Rank> region(Indices rows, Indices columns = all) {
    return (*this)().region(std::move(rows), std::move(columns));
  }

  Index entries() const { return detail::query(GrB_Matrix_nvals, object()); }
  [[nodiscard]] bool empty() const { return entries() == 0; }
  void clear() { weft::check(GrB_Matrix_clear(object())); }
  // Finishes deferred work, as before reading a clock.
  void wait() const { weft::check(GrB_Matrix_wait(object(), GrB_MATERIALIZE)); }

  // By row and then by column, unless the matrix is stored by column.
  Iterator<T, Rank> begin() const { return Iterator<T, Rank>(this->operand_.object); }
  Iterator<T, Rank> end() const { return {}; }

  // The entries' values, in the same order.
  std::vector<T> values() const {
    Index count = entries();
    std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>> list(count);
    weft::check(detail::Calls<T>::tuples(nullptr, nullptr, detail::c_array(reinterpret_cast<T*>(list.data())), &count,
                                         object()));
    if constexpr (std::is_same_v<T, bool>) {
      return {list.begin(), list.end()};
    } else {
      return list;
    }
  }

  // In the format that the name calls for, as Weft_Matrix_write does.
  void write(const std::string& path) const { weft::check(Weft_Matrix_write(object(), path.c_str())); }

  // For calls to the C API, which must not free it or change its type.
  Handle handle() const { return reinterpret_cast<Handle>(object()); }

  explicit Object(detail::Shared<GrB_Matrix> made) : Expression<T, Rank>(detail::Operand{std::move(made)}) {}

 protected:
  GrB_Matrix object() const { return this->operand_.get(); }

  template <class S>
  static T as_entry(const S& scalar) {
    static_assert(std::is_integral_v<S> || !std::is_integral_v<T>,
                  "this would drop the scalar's fraction; write A = A + x");
    return static_cast<T>(scalar);
  }

  static Expression<T, Rank> borrowed(Handle source) {
    return Expression<T, Rank>(detail::Operand{detail::borrow(reinterpret_cast<GrB_Matrix>(source))});
  }

  std::optional<T> find(Index i, Index j) const {
    T value{};
    if (weft::check(detail::Calls<T>::get(detail::c_array(&value), object(), i, j)) == GrB_NO_VALUE) return {};
    return value;
  }
  T require(Index i, Index j) const {
    if (const std::optional<T> value = find(i, j)) return *value;
    throw Error(GrB_NO_VALUE,
                "there is no entry at " + std::to_string(i) + (Rank == 2 ? ", " + std::to_string(j) : ""));
  }

  // `columns` is null for a vector.
  template <class Op>
  void build(const std::vector<Index>& rows, const std::vector<Index>* columns, const std::vector<T>& list,
             const Op& combine) {
    if (rows.size() != list.size() || (columns && columns->size() != list.size())) {
      throw Error(GrB_INVALID_VALUE, "the lists of indices and values differ in length");
    }
    const auto typed = combine.template on<T>();
    const detail::Array<Index> i(rows), j(columns ? *columns : rows);
    const detail::Array<T> x(list);
    weft::check(columns ? detail::Calls<T>::build(object(), i.data(), j.data(), detail::c_array(x.data()), list.size(),
                                                  typed.handle())
                        : detail::Calls<T>::build_vector(detail::as_vector(object()), i.data(),
                                                         detail::c_array(x.data()), list.size(), typed.handle()));
  }
  static detail::Shared<GrB_Matrix> full_copy(Index rows, Index columns, const std::vector<T>& list, Stored order) {
    if (columns == 0 ? !list.empty() : list.size() % columns != 0 || list.size() / columns != rows) {
      throw Error(GrB_INVALID_VALUE, "a full matrix needs one value for each cell");
    }
    const detail::Array<T> values(list);
    return detail::duplicate<T>(detail::lend_full<T>(values.data(), rows, columns, order).get());
  }
  static BinaryOp<T> no_duplicates() { return BinaryOp<T>(GrB_BinaryOp{}); }
};

template <class T>
class Matrix : public Object<T, 2> {
  using Base = Object<T, 2>;

 public:
  using Base::Base;
  using Base::operator=;

  Matrix() : Matrix(0, 0) {}
  Matrix(Index rows, Index columns) : Base(detail::new_object<T>(rows, columns)) {}
  // Entries in the same place are an error, unless `combine` says how to combine them.
  template <class Op = BinaryOp<T>>
  Matrix(Index rows, Index columns, const std::vector<Index>& i, const std::vector<Index>& j,
         const std::vector<T>& values, const Op& combine = Base::no_duplicates())
      : Matrix(rows, columns) {
    this->build(i, &j, values, combine);
  }
  Matrix(Index rows, Index columns, const std::vector<Entry<T, 2>>& entries) : Matrix(rows, columns) {
    std::vector<Index> i, j;
    std::vector<T> x;
    for (const auto& entry : entries) i.push_back(entry.row), j.push_back(entry.column), x.push_back(entry.value);
    this->build(i, &j, x, Base::no_duplicates());
  }

  // A Matrix Market file, an edge list or a blob. A value that does not fit in T is an error.
  static Matrix read(const std::string& path) {
    const auto type = detail::type_of<T>();
    return Matrix(detail::make(
        GrB_Matrix_free, [&](GrB_Matrix* made) { return Weft_Matrix_read(made, type.get(), path.c_str()); }, type));
  }
  // A matrix of the C API, cast to T. It stays the caller's.
  static Matrix copy_of(GrB_Matrix source) { return Base::borrowed(source); }
  static Matrix diagonal(const Expression<T, 1>& values) {
    Matrix result(values.rows(), values.rows());
    weft::check(GxB_Matrix_diag(result.handle(), detail::as_vector(values.operand().get()), 0, nullptr));
    return result;
  }
  static Matrix identity(Index size) {
    Object<T, 1> ones(detail::new_object<T>(size, 1));
    ones() = T{1};
    return diagonal(ones);
  }
  // With an entry in every cell.
  static Matrix full(Index rows, Index columns, const T& value) {
    Matrix result(rows, columns);
    result() = value;
    return result;
  }
  static Matrix full(Index rows, Index columns, const std::vector<T>& values, Stored order = Stored::by_row) {
    return Matrix(Base::full_copy(rows, columns, values, order));
  }

  // These can also be assigned to.
  using Base::column;
  using Base::row;
  MatrixLine<T> row(Index i) { return {Base::row(i), this->operand_.object, i, true}; }
  MatrixLine<T> column(Index j) { return {Base::column(j), this->operand_.object, j, false}; }

  detail::Copy<T, std::optional<T>> get(Index i, Index j) const { return this->find(i, j); }
  detail::Copy<T, T> at(Index i, Index j) const { return this->require(i, j); }
  void set(Index i, Index j, const T& value) {
    weft::check(detail::Calls<T>::set(this->object(), detail::c_value(value), i, j));
  }
  void erase(Index i, Index j) { weft::check(GrB_Matrix_removeElement(this->object(), i, j)); }
  void resize(Index rows, Index columns) { weft::check(GrB_Matrix_resize(this->object(), rows, columns)); }
};

template <class T>
class Vector : public Object<T, 1> {
  using Base = Object<T, 1>;

 public:
  using Base::Base;
  using Base::operator=;

  Vector() : Vector(Index{0}) {}
  // With no entries.
  explicit Vector(Index size) : Base(detail::new_object<T>(size, 1)) {}
  template <class Op = BinaryOp<T>>
  Vector(Index size, const std::vector<Index>& i, const std::vector<T>& values,
         const Op& combine = Base::no_duplicates())
      : Vector(size) {
    this->build(i, nullptr, values, combine);
  }
  Vector(Index size, const std::vector<Entry<T, 1>>& entries) : Vector(size) {
    std::vector<Index> i;
    std::vector<T> x;
    for (const auto& entry : entries) i.push_back(entry.index), x.push_back(entry.value);
    this->build(i, nullptr, x, Base::no_duplicates());
  }

  // With an entry at every index.
  static Vector full(Index size, const T& value) {
    Vector result(size);
    result() = value;
    return result;
  }
  static Vector full(const std::vector<T>& values) {
    return Vector(Base::full_copy(values.size(), 1, values, Stored::by_column));
  }
  static Vector copy_of(GrB_Vector source) { return Base::borrowed(source); }

  Index size() const { return this->rows(); }
  detail::Copy<T, std::optional<T>> get(Index i) const { return this->find(i, 0); }
  detail::Copy<T, T> at(Index i) const { return this->require(i, 0); }
  void set(Index i, const T& value) {
    weft::check(detail::Calls<T>::set(this->object(), detail::c_value(value), i, 0));
  }
  void erase(Index i) { weft::check(GrB_Vector_removeElement(this->handle(), i)); }
  void resize(Index size) { weft::check(GrB_Vector_resize(this->handle(), size)); }

  // Where the entries are, ascending.
  std::vector<Index> indices() const {
    Index count = this->entries();
    std::vector<Index> list(count);
    weft::check(detail::Calls<T>::tuples(list.data(), nullptr, nullptr, &count, this->object()));
    return list;
  }
};

template <class T>
Matrix(const Expression<T, 2>&) -> Matrix<T>;
template <class T>
Vector(const Expression<T, 1>&) -> Vector<T>;

// A line for each entry: its indices, and then its value.
template <class Traits, class T, int Rank>
std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out, const Expression<T, Rank>& source) {
  for (const auto& entry : Object<T, Rank>(source)) {
    if constexpr (Rank == 2) {
      out << entry.row << ' ' << entry.column << ' ';
    } else {
      out << entry.index << ' ';
    }
    if constexpr (std::is_integral_v<T>) {
      out << +entry.value << '\n';
    } else {
      out << entry.value << '\n';
    }
  }
  return out;
}

}  // namespace v1
}  // namespace weft
