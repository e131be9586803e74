// Part of weft_mpi.hpp: Matrix<T> and Vector<T>. Like weft.hpp's they are values, whose copies share arrays.
#pragma once

#include "grid.hpp"

namespace weft {
inline namespace v1 {
namespace mpi {

// One rank's entries, in no order. A vector has no columns.
template <class T>
struct Entries {
  std::vector<Index> rows, columns;
  std::vector<T> values;
};

// What matrices and vectors have in common.
template <class T, int Rank>
class Object : public Expression<T, Rank> {
  using Whole = std::conditional_t<Rank == 2, weft::Matrix<T>, weft::Vector<T>>;

 public:
  Object(const Grid& grid, detail::Shared<Weft_MPI_Matrix> made)
      : Expression<T, Rank>(detail::OperandIn<Space>{std::move(made), false, grid}) {}
  // Computes an expression, and casts it to T.
  template <class U>
  Object(const Expression<U, Rank>& source) : Object(source.home().value(), source.template computed<T>()) {}
  Object(const Object& other)
      : Object(other.grid(),
               Space::make_by<T>([&](Weft_MPI_Matrix* made, GrB_Type) { return Weft_MPI_dup(made, other.handle()); })) {
  }
  Object(Object&&) noexcept = default;
  Object& operator=(const Object& other) { return *this = Object(other); }
  Object& operator=(Object&&) noexcept = default;

  // Takes the expression's shape and grid too.
  template <class U>
  Object& operator=(const Expression<U, Rank>& source) {
    const bool fits = handle() && source.rows() == this->rows() && source.columns() == this->columns() &&
                      source.home().value().handle() == grid().handle();
    if (!fits) return *this = Object(source);
    (*this)() = source;
    return *this;
  }

  // The left-hand side of an assignment, with any of a mask, accumulate(op) and replace.
  template <class... Options>
  [[nodiscard]] TargetIn<T, Rank, Space> operator()(const Options&... options) {
    return TargetIn<T, Rank, Space>(this->operand_.object, options...);
  }
  // The first two take an expression, and the others a scalar.
  template <class U>
  void operator+=(const Expression<U, Rank>& source) {
    (*this)() += source;
  }
  template <class U>
  void operator-=(const Expression<U, Rank>& source) {
    (*this)() -= source;
  }
  template <class S>
  void operator*=(const S& scalar) {
    (*this)() *= scalar;
  }
  template <class S>
  void operator/=(const S& scalar) {
    (*this)() /= scalar;
  }

  Index entries() const { return Space::entries(handle()); }
  [[nodiscard]] bool empty() const { return entries() == 0; }
  void clear() { mpi::check(Weft_MPI_clear(handle())); }

  // A copy of it all on every rank, or on one. The others then get no entries.
  Whole gather(int rank = Weft_MPI_EVERY_RANK) const {
    const auto create = [&](GrB_Matrix* made) { return mpi::check(Weft_MPI_gather(made, handle(), rank)); };
    auto whole = detail::make(GrB_Matrix_free, create, detail::type_of<T>());
    return Whole(whole ? std::move(whole) : detail::new_object<T>(this->rows(), this->columns()));
  }

  // In the format that the name calls for, which for ".ckpt" is a checkpoint.
  void write(const std::string& path) const { mpi::check(Weft_MPI_write(handle(), nullptr, path.c_str(), nullptr)); }

  // These three are local.
  const Grid& grid() const { return this->home().value(); }
  // For calls to the C API, which must not free it.
  Weft_MPI_Matrix handle() const { return this->operand_.get(); }
  Entries<T> local_entries() const {
    GrB_Matrix block = nullptr;
    mpi::check(Weft_MPI_block(&block, handle()));
    Index count = detail::query(GrB_Matrix_nvals, block);
    std::vector<Index> i(count), j(Rank == 2 ? count : 0);
    std::vector<std::conditional_t<std::is_same_v<T, bool>, uint8_t, T>> x(count);
    if (Weft_MPI_local_tuples(i.data(), Rank == 2 ? j.data() : nullptr, x.data(), &count, handle()) != GrB_SUCCESS) {
      throw std::bad_alloc();
    }
    return {std::move(i), std::move(j), {x.begin(), x.end()}};
  }

 protected:
  template <class Op>
  void build(const std::vector<Index>& i, const std::vector<Index>& j, const std::vector<T>& x, const Op& combine) {
    // Each rank has lists of its own, so one alone may fail.
    grid().together([&] {
      if (i.size() != x.size() || j.size() != x.size()) {
        throw Error(GrB_INVALID_VALUE, "the lists of indices and values differ in length");
      }
      const auto typed = combine.template on<T>();
      mpi::check(Weft_MPI_build(handle(), i.data(), j.data(), detail::Array<T>(x).data(), x.size(), typed.handle()));
    });
  }

  static Object read(const Grid& grid, const std::string& path, const ReadOptions& options, std::string* note) {
    Weft_Vertices found = {};
    const std::unique_ptr<Weft_Vertices, GrB_Info (*)(Weft_Vertices*)> owner(&found, Weft_Vertices_free);
    Object result(grid, Space::make_by<T>([&](Weft_MPI_Matrix* made, GrB_Type type) {
                    const Weft_ReadOptions given = detail::c_options(options, type);
                    return (Rank == 2 ? Weft_MPI_read : Weft_MPI_read_vector)(made, &found, grid.handle(), path.c_str(),
                                                                              &given);
                  }));
    if (note) *note = found.note;
    return result;
  }

  static BinaryOp<T> no_duplicates() { return BinaryOp<T>(GrB_BinaryOp{}); }
};

template <class T>
class Matrix : public Object<T, 2> {
  using Base = Object<T, 2>;

 public:
  using Base::Base;
  using Base::operator=;

  Matrix(const Grid& grid, Index rows, Index columns) : Base(grid, Space::make<T, 2>(grid, rows, columns)) {}
  // Each rank gives any entries. Two in the same place are an error, unless `combine` says how to combine them.
  template <class Op = BinaryOp<T>>
  Matrix(const Grid& grid, Index rows, Index columns, const std::vector<Index>& i, const std::vector<Index>& j,
         const std::vector<T>& values, const Op& combine = Base::no_duplicates())
      : Matrix(grid, rows, columns) {
    this->build(i, j, values, combine);
  }

  // Text whose vertices are numbered, or a checkpoint of T. `note` gets a line that says what the reader assumed.
  static Matrix read(const Grid& grid, const std::string& path, const ReadOptions& options = {},
                     std::string* note = nullptr) {
    return Base::read(grid, path, options, note);
  }
};

template <class T>
class Vector : public Object<T, 1> {
  using Base = Object<T, 1>;

 public:
  using Base::Base;
  using Base::operator=;

  // With no entries.
  Vector(const Grid& grid, Index size) : Base(grid, Space::make<T, 1>(grid, size, 1)) {}
  template <class Op = BinaryOp<T>>
  Vector(const Grid& grid, Index size, const std::vector<Index>& i, const std::vector<T>& values,
         const Op& combine = Base::no_duplicates())
      : Vector(grid, size) {
    this->build(i, i, values, combine);
  }

  // With an entry at every index.
  static Vector full(const Grid& grid, Index size, const T& value) {
    Vector result(grid, size);
    result() = value;
    return result;
  }
  // From a file of one column.
  static Vector read(const Grid& grid, const std::string& path, const ReadOptions& options = {},
                     std::string* note = nullptr) {
    return Base::read(grid, path, options, note);
  }

  Index size() const { return this->rows(); }

  // At k it has this vector's entry at indices(k), if both are there.
  template <class I>
  Expression<T, 1> extract(const Expression<I, 1>& indices) const {
    const auto call = [u = this->operand(), list = indices.operand()](const detail::CallIn<Space>& c) {
      return Weft_MPI_extract(c.output, c.mask, c.accumulator, u.get(), list.get(), c.descriptor());
    };
    return {indices.rows(), 1, call, this->home()};
  }

  // On every rank. It takes several exchanges, so use local_entries for many.
  std::optional<T> get(Index i) const {
    return Vector(extract(Vector<Index>::full(this->grid(), 1, i))).gather().get(0);
  }
};

template <class T>
Matrix(const Expression<T, 2>&) -> Matrix<T>;
template <class T>
Vector(const Expression<T, 1>&) -> Vector<T>;

}  // namespace mpi
}  // namespace v1
}  // namespace weft
