// Part of weft.hpp: the right-hand side of an assignment.
//
// An expression is one call that has not been made yet, because the output, mask and accumulator belong to the same
// call. It keeps its operands alive, and reads them when it is assigned. An operand that is itself such an expression
// is computed at once.
#pragma once

#include <functional>
#include <utility>
#include <vector>

#include "operators.hpp"

namespace weft {
inline namespace v1 {

// The indices from `first` up to but not including `last`.
struct Range {
  Index first, last;
};

inline constexpr struct All {
} all;

// Rows or columns to read or write: all, a Range, or a list in any order.
class Indices {
 public:
  Indices(All) {}
  Indices(std::vector<Index> list) : count_(list.size()), list_(std::move(list)) {
    if (list_.empty()) list_.push_back(0);  // the C API takes no null list
  }
  Indices(std::initializer_list<Index> list) : Indices(std::vector<Index>(list)) {}
  Indices(Range range)
      : count_(range.last > range.first ? range.last - range.first : 0),
        is_range_(count_ > 0),
        list_{range.first, range.last - 1} {}

  // Each takes the dimension that is indexed.
  Index count(Index dimension) const { return list_.empty() ? dimension : count_; }
  Index c_length(Index dimension) const { return is_range_ ? GxB_RANGE : count(dimension); }
  const Index* c_list() const { return list_.empty() ? GrB_ALL : list_.data(); }

 private:
  Index count_ = 0;
  bool is_range_ = false;
  std::vector<Index> list_;  // empty for all
};

namespace detail {

// The left-hand side of a call.
struct Call {
  GrB_Matrix output = nullptr, mask = nullptr;
  GrB_BinaryOp accumulator = nullptr;
  bool replace = false, structural = false, complement = false;

  GrB_Descriptor descriptor(bool transpose_first = false, bool transpose_second = false) const {
#define WEFT_TRANSPOSED(flags) GrB_DESC_##flags##T1, GrB_DESC_##flags##T0, GrB_DESC_##flags##T0T1
    const GrB_Descriptor descriptors[8][4] = {{nullptr, WEFT_TRANSPOSED()},       {GrB_DESC_C, WEFT_TRANSPOSED(C)},
                                              {GrB_DESC_S, WEFT_TRANSPOSED(S)},   {GrB_DESC_SC, WEFT_TRANSPOSED(SC)},
                                              {GrB_DESC_R, WEFT_TRANSPOSED(R)},   {GrB_DESC_RC, WEFT_TRANSPOSED(RC)},
                                              {GrB_DESC_RS, WEFT_TRANSPOSED(RS)}, {GrB_DESC_RSC, WEFT_TRANSPOSED(RSC)}};
#undef WEFT_TRANSPOSED
    return descriptors[4 * replace + 2 * structural + complement][2 * transpose_first + transpose_second];
  }
};

inline Index query(GrB_Info (*get)(Index*, GrB_Matrix), GrB_Matrix object) {
  Index answer = 0;
  weft::check(get(&answer, object));
  return answer;
}

struct Operand {
  Shared<GrB_Matrix> object;
  bool transposed = false;

  GrB_Matrix get() const { return object.get(); }
  Index rows() const { return query(transposed ? GrB_Matrix_ncols : GrB_Matrix_nrows, get()); }
  Index columns() const { return query(transposed ? GrB_Matrix_nrows : GrB_Matrix_ncols, get()); }

  GrB_Info assign_to(const Call& call, const Indices& i, const Indices& j) const {
    const Operand output = {borrow(call.output)};
    return GrB_Matrix_assign(call.output, call.mask, call.accumulator, get(), i.c_list(), i.c_length(output.rows()),
                             j.c_list(), j.c_length(output.columns()), call.descriptor(transposed));
  }
};

template <class T>
constexpr bool kOperator = std::is_base_of_v<Operator, T>;

}  // namespace detail

// A matrix (rank 2) or vector (rank 1) of T. Matrix and Vector are the expressions that are already computed.
template <class T, int Rank>
class Expression {
 public:
  using Value = T;

  Expression(const Expression&) = default;
  Expression(Expression&&) noexcept = default;
  // For the functions of this header.
  explicit Expression(detail::Operand operand) : operand_(std::move(operand)) {}
  Expression(Index rows, Index columns, std::function<GrB_Info(const detail::Call&)> call)
      : rows_(rows), columns_(columns), call_(std::move(call)) {}

  Index rows() const { return call_ ? rows_ : operand_.rows(); }
  Index columns() const { return call_ ? columns_ : operand_.columns(); }

  // The transpose, which costs nothing until it is assigned.
  Expression t() const {
    static_assert(Rank == 2, "a vector is a row on the left of a product, and a column on the right");
    detail::Operand a = operand();
    a.transposed = !a.transposed;
    return Expression(std::move(a));
  }

  // op(x) for each entry x.
  template <class Op>
  auto apply(const Op& op) const {
    if constexpr (std::is_base_of_v<detail::IndexOperator, Op>) {
      return apply(op, int64_t{0});
    } else {
      return mapped(op.template on<T>(), [](const detail::Call& c, GrB_UnaryOp f, const detail::Operand& a) {
        return GrB_Matrix_apply(c.output, c.mask, c.accumulator, f, a.get(), c.descriptor(a.transposed));
      });
    }
  }

  // apply(op, y) is op(x, y) for each entry x, and apply(y, op) is op(y, x).
  template <class First, class Second>
  auto apply(const First& first, const Second& second) const {
    if constexpr (std::is_base_of_v<detail::IndexOperator, First>) {
      return bound(GrB_Matrix_apply_IndexOp_Scalar, first.template on<T>(), second);
    } else if constexpr (detail::kOperator<First>) {
      return bound(GrB_Matrix_apply_BinaryOp2nd_Scalar, first.template on<detail::Common<T, Second>>(), second);
    } else {
      return mapped(second.template on<detail::Common<T, First>>(),
                    [y = detail::Scalar(first)](const detail::Call& c, GrB_BinaryOp f, const detail::Operand& a) {
                      return GrB_Matrix_apply_BinaryOp1st_Scalar(c.output, c.mask, c.accumulator, f, y.get(), a.get(),
                                                                 c.descriptor(false, a.transposed));
                    });
    }
  }

  // The entries that pass a comparison with y, such as op::gt, or an index operator, such as op::tril.
  template <class Op, class Y = int64_t>
  Expression select(const Op& op, const Y& y = {}) const {
    if constexpr (std::is_same_v<Op, detail::BuiltinComparison>) {
      return select(IndexOp<bool, T>(detail::pick<detail::Common<T, Y>>(op.selectors)), y);
    } else {
      return bound<T>(GrB_Matrix_select_Scalar, op.template on<T>(), y);
    }
  }

  // The sum of all the entries in a monoid, or its identity if there are none.
  template <class Add>
  auto reduce(const Add& add) const {
    const auto monoid = add.template on<detail::Summed<Add, T>>();
    using Z = typename decltype(monoid)::Result;
    Z sum{};
    weft::check(detail::Calls<Z>::reduce(detail::c_array(&sum), nullptr, monoid.monoid(), operand().get(), nullptr));
    return sum;
  }

  // The sum of each row that has entries.
  template <class Add>
  auto reduce_rows(const Add& add) const {
    static_assert(Rank == 2, "only a matrix has rows to reduce");
    const auto monoid = add.template on<detail::Summed<Add, T>>();
    return Expression<typename decltype(monoid)::Result, 1>(rows(), 1, [monoid, a = operand()](const detail::Call& c) {
      return GrB_Matrix_reduce_Monoid(detail::as_vector(c.output), detail::as_vector(c.mask), c.accumulator,
                                      monoid.monoid(), a.get(), c.descriptor(a.transposed));
    });
  }

  template <class Add>
  auto reduce_columns(const Add& add) const {
    return t().reduce_rows(add);
  }

  // The given rows and columns, in their order.
  Expression extract(Indices row_list, Indices column_list = all) const {
    const Index m = row_list.count(rows()), n = column_list.count(columns());
    return {m, n, [a = operand(), i = std::move(row_list), j = std::move(column_list)](const detail::Call& c) {
              return GrB_Matrix_extract(c.output, c.mask, c.accumulator, a.get(), i.c_list(), i.c_length(a.rows()),
                                        j.c_list(), j.c_length(a.columns()), c.descriptor(a.transposed));
            }};
  }

  Expression<T, 1> column(Index j) const {
    static_assert(Rank == 2, "only a matrix has rows and columns to take");
    return {rows(), 1, [a = operand(), j](const detail::Call& c) {
              return GrB_Col_extract(detail::as_vector(c.output), detail::as_vector(c.mask), c.accumulator, a.get(),
                                     GrB_ALL, a.rows(), j, c.descriptor(a.transposed));
            }};
  }

  Expression<T, 1> row(Index i) const { return t().column(i); }

  // For the functions of this header: the value as an input, and as the result of a call.
  detail::Operand operand() const { return call_ ? detail::Operand{computed<T>()} : operand_; }
  void write_to(const detail::Call& call) const {
    weft::check(call_ ? call_(call) : operand_.assign_to(call, all, all));
  }
  template <class Z>
  detail::Shared<GrB_Matrix> computed() const {
    auto result = detail::new_object<Z>(rows(), columns());
    write_to({result.get()});
    return result;
  }

 protected:
  Expression& operator=(const Expression&) = default;
  Expression& operator=(Expression&&) noexcept = default;

  detail::Operand operand_;

 private:
  // The result has the operator's type, unless Z gives another.
  template <class Z = void, class Op, class Run>
  auto mapped(const Op& op, const Run& run) const {
    using Result = std::conditional_t<std::is_void_v<Z>, typename Op::Result, Z>;
    return Expression<Result, Rank>(rows(), columns(),
                                    [op, run, a = operand()](const detail::Call& c) { return run(c, op.handle(), a); });
  }

  template <class Z = void, class Function, class Op, class Y>
  auto bound(Function function, const Op& op, const Y& scalar) const {
    return mapped<Z>(
        op, [function, y = detail::Scalar(scalar)](const detail::Call& c, auto f, const detail::Operand& a) {
          return function(c.output, c.mask, c.accumulator, f, a.get(), y.get(), c.descriptor(a.transposed));
        });
  }

  Index rows_ = 0, columns_ = 0;
  std::function<GrB_Info(const detail::Call&)> call_;
};

namespace detail {

// An operation on two operands with one binary operator.
template <int Rank, class Function, class Op>
auto combine(Function function, Index rows, Index columns, const Operand& a, const Operand& b, const Op& op) {
  return Expression<typename Op::Result, Rank>(rows, columns, [=](const Call& c) {
    return function(c.output, c.mask, c.accumulator, op.handle(), a.get(), b.get(),
                    c.descriptor(a.transposed, b.transposed));
  });
}

template <class Typed>
Shared<GrB_Semiring> make_semiring(const Typed& typed) {
  const auto create = [&](GrB_Semiring* made) {
    return GrB_Semiring_new(made, typed.add.monoid(), typed.multiply.handle());
  };
  return detail::make(GrB_Semiring_free, create, typed);
}

}  // namespace detail

// Matrix times matrix, matrix times vector, or vector times matrix.
template <class A, int RankA, class B, int RankB, class Add, class Multiply>
auto product(const Expression<A, RankA>& left, const Expression<B, RankB>& right,
             const Semiring<Add, Multiply>& semiring) {
  static_assert(RankA + RankB > 2, "the inner product of two vectors is dot(u, v)");
  const auto typed = semiring.template on<detail::Common<A, B>>();
  const auto ring = detail::make_semiring(typed);
  const auto call = [ring, a = left.operand(), b = right.operand()](const detail::Call& c) {
    using detail::as_vector;
    const GrB_Descriptor descriptor = c.descriptor(a.transposed, b.transposed);
    if (RankA == 1)
      return GrB_vxm(as_vector(c.output), as_vector(c.mask), c.accumulator, ring.get(), as_vector(a.get()), b.get(),
                     descriptor);
    if (RankB == 1)
      return GrB_mxv(as_vector(c.output), as_vector(c.mask), c.accumulator, ring.get(), a.get(), as_vector(b.get()),
                     descriptor);
    return GrB_mxm(c.output, c.mask, c.accumulator, ring.get(), a.get(), b.get(), descriptor);
  };
  using Z = typename decltype(typed.multiply)::Result;
  return Expression<Z, RankA + RankB - 2>(RankA == 1 ? right.columns() : left.rows(), RankA == 1 ? 1 : right.columns(),
                                          call);
}

// op(a, b) where both have an entry, and a copy of the entry where only one has.
template <class A, class B, int Rank, class Op = detail::Plus>
auto ewise_add(const Expression<A, Rank>& a, const Expression<B, Rank>& b, const Op& op = op::plus) {
  return detail::combine<Rank>(GrB_Matrix_eWiseAdd_BinaryOp, a.rows(), a.columns(), a.operand(), b.operand(),
                               op.template on<detail::Common<A, B>>());
}

// op(a, b) where both have an entry.
template <class A, class B, int Rank, class Op = detail::BuiltinMonoid>
auto ewise_mult(const Expression<A, Rank>& a, const Expression<B, Rank>& b, const Op& op = op::times) {
  return detail::combine<Rank>(GrB_Matrix_eWiseMult_BinaryOp, a.rows(), a.columns(), a.operand(), b.operand(),
                               op.template on<detail::Common<A, B>>());
}

// op(a, b) where either has an entry, with the given values in place of a missing one.
template <class A, class B, int Rank, class Op>
auto ewise_union(const Expression<A, Rank>& a, const Expression<B, Rank>& b, const Op& op,
                 const typename Expression<A, Rank>::Value& missing_a = {},
                 const typename Expression<B, Rank>::Value& missing_b = {}) {
  const auto function = [alpha = detail::Scalar(missing_a), beta = detail::Scalar(missing_b)](
                            GrB_Matrix c, GrB_Matrix mask, GrB_BinaryOp accumulator, GrB_BinaryOp f, GrB_Matrix x,
                            GrB_Matrix y, GrB_Descriptor descriptor) {
    return GxB_Matrix_eWiseUnion(c, mask, accumulator, f, x, alpha.get(), y, beta.get(), descriptor);
  };
  return detail::combine<Rank>(function, a.rows(), a.columns(), a.operand(), b.operand(),
                               op.template on<detail::Common<A, B>>());
}

template <class A, class B, class Op = detail::BuiltinMonoid>
auto kronecker(const Expression<A, 2>& a, const Expression<B, 2>& b, const Op& op = op::times) {
  const auto times = [](Index x, Index y) { return y > 0 && x > GxB_INDEX_MAX / y ? UINT64_MAX : x * y; };
  return detail::combine<2>(GrB_Matrix_kronecker_BinaryOp, times(a.rows(), b.rows()), times(a.columns(), b.columns()),
                            a.operand(), b.operand(), op.template on<detail::Common<A, B>>());
}

// ---- Ordinary arithmetic, in which a missing entry is zero ----

template <class A, int RankA, class B, int RankB>
auto operator*(const Expression<A, RankA>& a, const Expression<B, RankB>& b) {
  return weft::product(a, b, plus_times);
}

template <class A, class B, int Rank>
auto operator+(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return weft::ewise_add(a, b);
}

template <class A, class B, int Rank>
auto operator-(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return weft::ewise_union(a, b, op::minus);
}

template <class T, int Rank>
auto operator-(const Expression<T, Rank>& a) {
  return a.apply(op::negate);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator*(const S& scalar, const Expression<T, Rank>& a) {
  return a.apply(op::times, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator*(const Expression<T, Rank>& a, const S& scalar) {
  return a.apply(op::times, scalar);
}

template <class S, class T, int Rank, class = std::enable_if_t<detail::kBuiltin<S>>>
auto operator/(const Expression<T, Rank>& a, const S& scalar) {
  return a.apply(op::div, scalar);
}

// The same shape, the same places and equal values.
template <class A, class B, int Rank>
bool operator==(const Expression<A, Rank>& left, const Expression<B, Rank>& right) {
  if (left.rows() != right.rows() || left.columns() != right.columns()) return false;
  const Expression<A, Rank> a(left.operand());
  const Expression<B, Rank> b(right.operand());
  const Expression<bool, Rank> equal(weft::ewise_mult(a, b, op::eq).operand());
  const auto entries = [](const auto& x) { return detail::query(GrB_Matrix_nvals, x.operand().get()); };
  return entries(equal) == entries(a) && entries(equal) == entries(b) && equal.reduce(op::land);
}

template <class A, class B, int Rank>
bool operator!=(const Expression<A, Rank>& a, const Expression<B, Rank>& b) {
  return !(a == b);
}

}  // namespace v1
}  // namespace weft
