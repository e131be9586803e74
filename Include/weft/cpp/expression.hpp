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
#include "space.hpp"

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
template <class Space>
struct CallIn {
  typename Space::Handle output = nullptr, mask = nullptr;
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

using Call = CallIn<OneProcess>;

template <class Space>
struct OperandIn {
  Shared<typename Space::Handle> object;
  bool transposed = false;
  typename Space::Home home = {};

  typename Space::Handle get() const { return object.get(); }
  Index rows() const { return transposed ? Space::columns(get()) : Space::rows(get()); }
  Index columns() const { return transposed ? Space::rows(get()) : Space::columns(get()); }

  GrB_Info assign_to(const Call& call, const Indices& i, const Indices& j) const {
    const OperandIn output = {borrow(call.output)};
    return GrB_Matrix_assign(call.output, call.mask, call.accumulator, get(), i.c_list(), i.c_length(output.rows()),
                             j.c_list(), j.c_length(output.columns()), call.descriptor(transposed));
  }
};

using Operand = OperandIn<OneProcess>;

template <class T>
constexpr bool kOperator = std::is_base_of_v<Operator, T>;

}  // namespace detail

template <class T, int Rank>
class Expression;
template <class T, int Rank, class Space>
class ExpressionIn;

// The type of a result in a space.
template <class T, int Rank, class Space>
using ExpressionOf = std::conditional_t<detail::kOneProcess<Space>, Expression<T, Rank>, ExpressionIn<T, Rank, Space>>;

// What an expression can do in every space.
template <class T, int Rank, class Space>
class ExpressionIn {
  using Self = ExpressionOf<T, Rank, Space>;
  using Call = detail::CallIn<Space>;
  using Operand = detail::OperandIn<Space>;

 public:
  using Value = T;

  ExpressionIn(const ExpressionIn&) = default;
  ExpressionIn(ExpressionIn&&) noexcept = default;
  // For the functions of this header.
  explicit ExpressionIn(Operand operand) : operand_(std::move(operand)) {}
  ExpressionIn(Index rows, Index columns, std::function<GrB_Info(const Call&)> call, typename Space::Home home = {})
      : operand_{nullptr, false, std::move(home)}, rows_(rows), columns_(columns), call_(std::move(call)) {}

  Index rows() const { return call_ ? rows_ : operand_.rows(); }
  Index columns() const { return call_ ? columns_ : operand_.columns(); }

  // The transpose, which costs nothing until it is assigned.
  Self t() const {
    static_assert(Rank == 2, "a vector is a row on the left of a product, and a column on the right");
    Operand a = operand();
    a.transposed = !a.transposed;
    return Self(std::move(a));
  }

  // op(x) for each entry x.
  template <class Op>
  auto apply(const Op& op) const {
    if constexpr (std::is_base_of_v<detail::IndexOperator, Op>) {
      return apply(op, int64_t{0});
    } else {
      return mapped(op.template on<T>(), [](const Call& c, GrB_UnaryOp f, const Operand& a) {
        return Space::apply(c.output, c.mask, c.accumulator, f, a.get(), c.descriptor(a.transposed));
      });
    }
  }

  // apply(op, y) is op(x, y) for each entry x, and apply(y, op) is op(y, x).
  template <class First, class Second>
  auto apply(const First& first, const Second& second) const {
    if constexpr (std::is_base_of_v<detail::IndexOperator, First>) {
      return bound(Space::apply_indexed, first.template on<T>(), second);
    } else if constexpr (detail::kOperator<First>) {
      return bound(Space::apply_second, first.template on<detail::Common<T, Second>>(), second);
    } else {
      return mapped(second.template on<detail::Common<T, First>>(),
                    [y = detail::Scalar(first)](const Call& c, GrB_BinaryOp f, const Operand& a) {
                      return Space::apply_first(c.output, c.mask, c.accumulator, f, y.get(), a.get(),
                                                c.descriptor(false, a.transposed));
                    });
    }
  }

  // The entries that pass a comparison with y, such as op::gt, or an index operator, such as op::tril.
  template <class Op, class Y = int64_t>
  Self select(const Op& op, const Y& y = {}) const {
    if constexpr (std::is_same_v<Op, detail::BuiltinComparison>) {
      return select(IndexOp<bool, T>(detail::pick<detail::Common<T, Y>>(op.selectors)), y);
    } else {
      return bound<T>(Space::select, op.template on<T>(), y);
    }
  }

  // The sum of all the entries in a monoid, or its identity if there are none.
  template <class Add>
  auto reduce(const Add& add) const {
    const auto monoid = add.template on<detail::Summed<Add, T>>();
    using Z = typename decltype(monoid)::Result;
    Z sum{};
    Space::check(Space::reduce(&sum, nullptr, monoid.monoid(), operand().get(), nullptr));
    return sum;
  }

  // The sum of each row that has entries.
  template <class Add>
  auto reduce_rows(const Add& add) const {
    static_assert(Rank == 2, "only a matrix has rows to reduce");
    const auto monoid = add.template on<detail::Summed<Add, T>>();
    const auto call = [monoid, a = operand()](const Call& c) {
      return Space::reduce_rows(c.output, c.mask, c.accumulator, monoid.monoid(), a.get(), c.descriptor(a.transposed));
    };
    return ExpressionOf<typename decltype(monoid)::Result, 1, Space>(rows(), 1, call, home());
  }

  template <class Add>
  auto reduce_columns(const Add& add) const {
    return t().reduce_rows(add);
  }

  // For the functions of this header: the value as an input, and as the result of a call.
  Operand operand() const { return call_ ? Operand{computed<T>(), false, home()} : operand_; }
  const typename Space::Home& home() const { return operand_.home; }
  void write_to(const Call& c) const {
    Space::check(
        call_ ? call_(c)
              : Space::assign(c.output, c.mask, c.accumulator, operand_.get(), c.descriptor(operand_.transposed)));
  }
  template <class Z>
  detail::Shared<typename Space::Handle> computed() const {
    auto result = Space::template make<Z, Rank>(home(), rows(), columns());
    write_to({result.get()});
    return result;
  }

 protected:
  ExpressionIn& operator=(const ExpressionIn&) = default;
  ExpressionIn& operator=(ExpressionIn&&) noexcept = default;

  Operand operand_;

 private:
  // The result has the operator's type, unless Z gives another.
  template <class Z = void, class Op, class Run>
  auto mapped(const Op& op, const Run& run) const {
    using Result = std::conditional_t<std::is_void_v<Z>, typename Op::Result, Z>;
    const auto call = [op, run, a = operand()](const Call& c) { return run(c, op.handle(), a); };
    return ExpressionOf<Result, Rank, Space>(rows(), columns(), call, home());
  }

  template <class Z = void, class Function, class Op, class Y>
  auto bound(Function function, const Op& op, const Y& scalar) const {
    return mapped<Z>(op, [function, y = detail::Scalar(scalar)](const Call& c, auto f, const Operand& a) {
      return function(c.output, c.mask, c.accumulator, f, a.get(), y.get(), c.descriptor(a.transposed));
    });
  }

  Index rows_ = 0, columns_ = 0;
  std::function<GrB_Info(const Call&)> call_;
};

// A matrix (rank 2) or vector (rank 1) of T. Matrix and Vector are the expressions that are already computed.
// Like Mask and Target, it is a class with no parameter for the space, since programs declare it and match its form.
template <class T, int Rank>
class Expression : public ExpressionIn<T, Rank, detail::OneProcess> {
 public:
  using ExpressionIn<T, Rank, detail::OneProcess>::ExpressionIn;
  Expression(const Expression&) = default;
  Expression(Expression&&) noexcept = default;

  // The given rows and columns, in their order.
  Expression extract(Indices row_list, Indices column_list = all) const {
    const Index m = row_list.count(this->rows()), n = column_list.count(this->columns());
    return {m, n, [a = this->operand(), i = std::move(row_list), j = std::move(column_list)](const detail::Call& c) {
              return GrB_Matrix_extract(c.output, c.mask, c.accumulator, a.get(), i.c_list(), i.c_length(a.rows()),
                                        j.c_list(), j.c_length(a.columns()), c.descriptor(a.transposed));
            }};
  }

  Expression<T, 1> column(Index j) const {
    static_assert(Rank == 2, "only a matrix has rows and columns to take");
    return {this->rows(), 1, [a = this->operand(), j](const detail::Call& c) {
              return GrB_Col_extract(detail::as_vector(c.output), detail::as_vector(c.mask), c.accumulator, a.get(),
                                     GrB_ALL, a.rows(), j, c.descriptor(a.transposed));
            }};
  }

  Expression<T, 1> row(Index i) const { return this->t().column(i); }

 protected:
  Expression& operator=(const Expression&) = default;
  Expression& operator=(Expression&&) noexcept = default;
};

namespace detail {

// An operation on two operands with one binary operator.
template <int Rank, class Function, class Op, class Space>
auto combine(Function function, Index rows, Index columns, const OperandIn<Space>& a, const OperandIn<Space>& b,
             const Op& op) {
  const auto call = [=](const CallIn<Space>& c) {
    return function(c.output, c.mask, c.accumulator, op.handle(), a.get(), b.get(),
                    c.descriptor(a.transposed, b.transposed));
  };
  return ExpressionOf<typename Op::Result, Rank, Space>(rows, columns, call, a.home);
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
template <class A, int RankA, class B, int RankB, class Add, class Multiply, class Space>
auto product(const ExpressionIn<A, RankA, Space>& left, const ExpressionIn<B, RankB, Space>& right,
             const Semiring<Add, Multiply>& semiring) {
  static_assert(RankA + RankB > 2, "the inner product of two vectors is dot(u, v)");
  const auto typed = semiring.template on<detail::Common<A, B>>();
  const auto ring = detail::make_semiring(typed);
  const auto call = [ring, a = left.operand(), b = right.operand()](const detail::CallIn<Space>& c) {
    const auto multiply = RankA == 1 ? Space::vxm : RankB == 1 ? Space::mxv : Space::mxm;
    return multiply(c.output, c.mask, c.accumulator, ring.get(), a.get(), b.get(),
                    c.descriptor(a.transposed, b.transposed));
  };
  using Z = typename decltype(typed.multiply)::Result;
  return ExpressionOf<Z, RankA + RankB - 2, Space>(RankA == 1 ? right.columns() : left.rows(),
                                                   RankA == 1 ? 1 : right.columns(), call, left.home());
}

// op(a, b) where both have an entry, and a copy of the entry where only one has.
template <class A, class B, int Rank, class Op = detail::Plus, class Space>
auto ewise_add(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b, const Op& op = op::plus) {
  return detail::combine<Rank>(Space::ewise_add, a.rows(), a.columns(), a.operand(), b.operand(),
                               op.template on<detail::Common<A, B>>());
}

// op(a, b) where both have an entry.
template <class A, class B, int Rank, class Op = detail::BuiltinMonoid, class Space>
auto ewise_mult(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b,
                const Op& op = op::times) {
  return detail::combine<Rank>(Space::ewise_mult, a.rows(), a.columns(), a.operand(), b.operand(),
                               op.template on<detail::Common<A, B>>());
}

// op(a, b) where either has an entry, with the given values in place of a missing one.
template <class A, class B, int Rank, class Op, class Space>
auto ewise_union(const ExpressionIn<A, Rank, Space>& a, const ExpressionIn<B, Rank, Space>& b, const Op& op,
                 const typename ExpressionIn<A, Rank, Space>::Value& missing_a = {},
                 const typename ExpressionIn<B, Rank, Space>::Value& missing_b = {}) {
  const auto function = [alpha = detail::Scalar(missing_a), beta = detail::Scalar(missing_b)](
                            auto c, auto mask, GrB_BinaryOp accumulator, GrB_BinaryOp f, auto x, auto y,
                            GrB_Descriptor descriptor) {
    return Space::ewise_union(c, mask, accumulator, f, x, alpha.get(), y, beta.get(), descriptor);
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

// ---- The same on one process. With their types given, these also take what only converts to an expression. ----

template <class A, int RankA, class B, int RankB, class Add, class Multiply>
auto product(const Expression<A, RankA>& left, const Expression<B, RankB>& right,
             const Semiring<Add, Multiply>& semiring) {
  return weft::product<A, RankA, B, RankB, Add, Multiply, detail::OneProcess>(left, right, semiring);
}

template <class A, class B, int Rank, class Op = detail::Plus>
auto ewise_add(const Expression<A, Rank>& a, const Expression<B, Rank>& b, const Op& op = op::plus) {
  return weft::ewise_add<A, B, Rank, Op, detail::OneProcess>(a, b, op);
}

template <class A, class B, int Rank, class Op = detail::BuiltinMonoid>
auto ewise_mult(const Expression<A, Rank>& a, const Expression<B, Rank>& b, const Op& op = op::times) {
  return weft::ewise_mult<A, B, Rank, Op, detail::OneProcess>(a, b, op);
}

template <class A, class B, int Rank, class Op>
auto ewise_union(const Expression<A, Rank>& a, const Expression<B, Rank>& b, const Op& op,
                 const typename Expression<A, Rank>::Value& missing_a = {},
                 const typename Expression<B, Rank>::Value& missing_b = {}) {
  return weft::ewise_union<A, B, Rank, Op, detail::OneProcess>(a, b, op, missing_a, missing_b);
}

}  // namespace v1
}  // namespace weft
