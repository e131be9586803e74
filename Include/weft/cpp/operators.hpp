// Part of weft.hpp: operators, monoids and semirings.
//
// A built-in operator such as op::plus has no type until it meets operands; on<T>() gives it one. An operator that
// has its types ignores on<T>(), so calls treat both kinds alike. Copies share one C object.
#pragma once

#include <array>

#include "types.hpp"

namespace weft {
inline namespace v1 {
namespace detail {

struct Operator {};
struct IndexOperator : Operator {};

// The C function whose body a user has given. Its name follows from its text, so the kernel cache can find it again.
struct Function {
  std::string name = "op_", text;

  template <class Z>
  static Function returning(const std::string& parameters, const std::string& body) {
    Function function;
    const std::string rest = std::string("(") + c_name<Z>() + "* z" + parameters + ") {\n" + body + "\n}";
    function.name += std::to_string(std::hash<std::string>()(rest));
    function.text = "void " + function.name + rest;
    return function;
  }
};

template <class T>
std::string input(const char* name) {
  return std::string(", const ") + c_name<T>() + "* " + name;
}

// The library calls a user's function through a pointer whose parameters are void*.
template <class Untyped, class Typed>
Untyped untyped(Typed function) {
  return reinterpret_cast<Untyped>(reinterpret_cast<void (*)()>(function));
}

}  // namespace detail

// Each of the next three is made from a C handle, which it borrows, or from the body of a C function of the pointers
// z, x and y. The body is compiled at once, unless `function`, which must do the same, is there to fall back on.

template <class Z, class X = Z>
class UnaryOp : public detail::Operator {
 public:
  using Result = Z;
  explicit UnaryOp(GrB_UnaryOp op) : op_(detail::borrow(op)) {}
  explicit UnaryOp(const std::string& body, void (*function)(Z*, const X*) = nullptr) {
    const auto z = detail::type_of<Z>(), x = detail::type_of<X>();
    const auto c = detail::Function::returning<Z>(detail::input<X>("x"), body);
    const auto create = [&](GrB_UnaryOp* made) {
      return GxB_UnaryOp_new(made, detail::untyped<GxB_unary_function>(function), z.get(), x.get(), c.name.c_str(),
                             c.text.c_str());
    };
    op_ = detail::make(GrB_UnaryOp_free, create, z, x);
  }

  template <class>
  UnaryOp on() const {
    return *this;
  }
  GrB_UnaryOp handle() const { return op_.get(); }

 private:
  detail::Shared<GrB_UnaryOp> op_;
};

template <class Z, class X = Z, class Y = X>
class BinaryOp : public detail::Operator {
 public:
  using Result = Z;
  explicit BinaryOp(GrB_BinaryOp op) : op_(detail::borrow(op)) {}
  explicit BinaryOp(const std::string& body, void (*function)(Z*, const X*, const Y*) = nullptr) {
    const auto z = detail::type_of<Z>(), x = detail::type_of<X>(), y = detail::type_of<Y>();
    const auto c = detail::Function::returning<Z>(detail::input<X>("x") + detail::input<Y>("y"), body);
    const auto create = [&](GrB_BinaryOp* made) {
      return GxB_BinaryOp_new(made, detail::untyped<GxB_binary_function>(function), z.get(), x.get(), y.get(),
                              c.name.c_str(), c.text.c_str());
    };
    op_ = detail::make(GrB_BinaryOp_free, create, z, x, y);
  }

  template <class>
  BinaryOp on() const {
    return *this;
  }
  GrB_BinaryOp handle() const { return op_.get(); }

 private:
  detail::Shared<GrB_BinaryOp> op_;
};

// Of the entry x, its indices i and j, and a scalar y.
template <class Z, class X, class Y = int64_t>
class IndexOp : public detail::IndexOperator {
 public:
  using Result = Z;
  explicit IndexOp(GrB_IndexUnaryOp op) : op_(detail::borrow(op)) {}
  explicit IndexOp(const std::string& body, void (*function)(Z*, const X*, Index, Index, const Y*) = nullptr) {
    const auto z = detail::type_of<Z>(), x = detail::type_of<X>(), y = detail::type_of<Y>();
    const auto c = detail::Function::returning<Z>(
        detail::input<X>("x") + ", GrB_Index i, GrB_Index j" + detail::input<Y>("y"), body);
    const auto create = [&](GrB_IndexUnaryOp* made) {
      return GxB_IndexUnaryOp_new(made, detail::untyped<GxB_index_unary_function>(function), z.get(), x.get(), y.get(),
                                  c.name.c_str(), c.text.c_str());
    };
    op_ = detail::make(GrB_IndexUnaryOp_free, create, z, x, y);
  }

  template <class>
  IndexOp on() const {
    return *this;
  }
  GrB_IndexUnaryOp handle() const { return op_.get(); }

 private:
  detail::Shared<GrB_IndexUnaryOp> op_;
};

// An associative and commutative operator with its identity, and perhaps a terminal value, at which a sum can stop.
template <class T>
class Monoid : public BinaryOp<T> {
 public:
  Monoid(const BinaryOp<T>& op, const T& identity) : BinaryOp<T>(op) {
    const auto create = [&](GrB_Monoid* made) {
      return detail::Calls<T>::monoid(made, op.handle(), detail::c_value(identity));
    };
    monoid_ = detail::make(GrB_Monoid_free, create, op);
  }
  Monoid(const BinaryOp<T>& op, const T& identity, const T& terminal) : BinaryOp<T>(op) {
    const auto create = [&](GrB_Monoid* made) {
      return detail::Calls<T>::terminal_monoid(made, op.handle(), detail::c_value(identity), detail::c_value(terminal));
    };
    monoid_ = detail::make(GrB_Monoid_free, create, op);
  }
  // Borrows a C monoid and its operator.
  Monoid(GrB_Monoid monoid, GrB_BinaryOp op) : BinaryOp<T>(op), monoid_(detail::borrow(monoid)) {}

  template <class>
  Monoid on() const {
    return *this;
  }
  GrB_Monoid monoid() const { return monoid_.get(); }

 private:
  detail::Shared<GrB_Monoid> monoid_;
};

namespace detail {

// A built-in's handle for each built-in type, or null where it has none.
template <class Handle>
using ByType = std::array<Handle*, kUserType>;

template <class T, class Handle>
Handle pick(const ByType<Handle>& handles) {
  static_assert(kBuiltin<T>, "a built-in operator cannot take a user type; define an operator for it");
  if (Handle* handle = handles[type_number<T>()]) return *handle;
  throw Error(GrB_DOMAIN_MISMATCH, std::string("the operator is not defined on ") + Calls<T>::name);
}

template <class T>
struct Magnitude {
  using Type = T;
};
template <class T>
struct Magnitude<std::complex<T>> {
  using Type = T;
};

template <bool IsMagnitude = false>
struct BuiltinUnary : Operator {
  ByType<GrB_UnaryOp> ops;
  template <class T>
  auto on() const {
    return UnaryOp<std::conditional_t<IsMagnitude, typename Magnitude<T>::Type, T>, T>(pick<T>(ops));
  }
};

struct BuiltinBinary : Operator {
  ByType<GrB_BinaryOp> ops;
  template <class T>
  auto on() const {
    return BinaryOp<T>(pick<T>(ops));
  }
};

struct BuiltinMonoid : Operator {
  ByType<GrB_BinaryOp> ops;
  ByType<GrB_Monoid> monoids;
  template <class T>
  auto on() const {
    return Monoid<T>(pick<T>(monoids), pick<T>(ops));
  }
};

struct BuiltinLogical : Operator {
  GrB_BinaryOp* op;
  GrB_Monoid* monoid;
  template <class>
  auto on() const {
    return Monoid<bool>(*monoid, *op);
  }
};

struct BuiltinComparison : Operator {
  ByType<GrB_BinaryOp> ops;
  ByType<GrB_IndexUnaryOp> selectors;
  template <class T>
  auto on() const {
    return BinaryOp<bool, T>(pick<T>(ops));
  }
};

template <class Z>
struct BuiltinPositional : IndexOperator {
  GrB_IndexUnaryOp* op;
  template <class T>
  auto on() const {
    return IndexOp<Z, T>(*op);
  }
};

struct Plus : BuiltinMonoid {};

// A sum of bools counts them.
template <class Add, class T>
using Summed = std::conditional_t<std::is_same_v<Add, Plus> && std::is_same_v<T, bool>, int64_t, T>;

}  // namespace detail

// clang-format off
#define WEFT_NUMBERS(a, b) &a##INT8##b, &a##INT16##b, &a##INT32##b, &a##INT64##b, \
  &a##UINT8##b, &a##UINT16##b, &a##UINT32##b, &a##UINT64##b, &a##FP32##b, &a##FP64##b
#define WEFT_REAL(name) &name##_BOOL, WEFT_NUMBERS(name##_, )
#define WEFT_ALL(prefix, name) WEFT_REAL(prefix##_##name), &GxB_##name##_FC32, &GxB_##name##_FC64
#define WEFT_REAL_MONOIDS(name, logical) &GxB_##logical##_BOOL_MONOID, WEFT_NUMBERS(GxB_##name##_, _MONOID)
#define WEFT_MONOIDS(name, logical) \
  WEFT_REAL_MONOIDS(name, logical), &GxB_##name##_FC32_MONOID, &GxB_##name##_FC64_MONOID

namespace op {

inline constexpr detail::Plus plus = {{{}, {WEFT_ALL(GrB, PLUS)}, {WEFT_MONOIDS(PLUS, LOR)}}};
inline constexpr detail::BuiltinMonoid times = {{}, {WEFT_ALL(GrB, TIMES)}, {WEFT_MONOIDS(TIMES, LAND)}};
inline constexpr detail::BuiltinMonoid any = {{}, {WEFT_ALL(GxB, ANY)}, {WEFT_MONOIDS(ANY, ANY)}};
inline constexpr detail::BuiltinMonoid min = {{}, {WEFT_REAL(GrB_MIN)}, {WEFT_REAL_MONOIDS(MIN, LAND)}};
inline constexpr detail::BuiltinMonoid max = {{}, {WEFT_REAL(GrB_MAX)}, {WEFT_REAL_MONOIDS(MAX, LOR)}};
inline constexpr detail::BuiltinLogical lor = {{}, &GrB_LOR, &GrB_LOR_MONOID_BOOL};
inline constexpr detail::BuiltinLogical land = {{}, &GrB_LAND, &GrB_LAND_MONOID_BOOL};
inline constexpr detail::BuiltinLogical lxor = {{}, &GrB_LXOR, &GrB_LXOR_MONOID_BOOL};

inline constexpr detail::BuiltinBinary minus = {{}, {WEFT_ALL(GrB, MINUS)}};
inline constexpr detail::BuiltinBinary div = {{}, {WEFT_ALL(GrB, DIV)}};
inline constexpr detail::BuiltinBinary pow = {{}, {WEFT_ALL(GxB, POW)}};
inline constexpr detail::BuiltinBinary first = {{}, {WEFT_ALL(GrB, FIRST)}};
inline constexpr detail::BuiltinBinary second = {{}, {WEFT_ALL(GrB, SECOND)}};
inline constexpr detail::BuiltinBinary pair = {{}, {WEFT_ALL(GxB, PAIR)}};

inline constexpr detail::BuiltinComparison eq = {{}, {WEFT_ALL(GrB, EQ)}, {WEFT_ALL(GrB, VALUEEQ)}};
inline constexpr detail::BuiltinComparison ne = {{}, {WEFT_ALL(GrB, NE)}, {WEFT_ALL(GrB, VALUENE)}};
inline constexpr detail::BuiltinComparison lt = {{}, {WEFT_REAL(GrB_LT)}, {WEFT_REAL(GrB_VALUELT)}};
inline constexpr detail::BuiltinComparison le = {{}, {WEFT_REAL(GrB_LE)}, {WEFT_REAL(GrB_VALUELE)}};
inline constexpr detail::BuiltinComparison gt = {{}, {WEFT_REAL(GrB_GT)}, {WEFT_REAL(GrB_VALUEGT)}};
inline constexpr detail::BuiltinComparison ge = {{}, {WEFT_REAL(GrB_GE)}, {WEFT_REAL(GrB_VALUEGE)}};

inline constexpr detail::BuiltinUnary<> negate = {{}, {WEFT_ALL(GrB, AINV)}};
inline constexpr detail::BuiltinUnary<> inverse = {{}, {WEFT_ALL(GrB, MINV)}};
inline constexpr detail::BuiltinUnary<> one = {{}, {WEFT_ALL(GxB, ONE)}};
inline constexpr detail::BuiltinUnary<true> abs = {{}, {WEFT_ALL(GrB, ABS)}};

inline constexpr detail::BuiltinPositional<bool> tril = {{}, &GrB_TRIL};
inline constexpr detail::BuiltinPositional<bool> triu = {{}, &GrB_TRIU};
inline constexpr detail::BuiltinPositional<bool> diag = {{}, &GrB_DIAG};
inline constexpr detail::BuiltinPositional<bool> offdiag = {{}, &GrB_OFFDIAG};
inline constexpr detail::BuiltinPositional<int64_t> row_index = {{}, &GrB_ROWINDEX_INT64};
inline constexpr detail::BuiltinPositional<int64_t> column_index = {{}, &GrB_COLINDEX_INT64};

}  // namespace op

#undef WEFT_NUMBERS
#undef WEFT_REAL
#undef WEFT_ALL
#undef WEFT_REAL_MONOIDS
#undef WEFT_MONOIDS
// clang-format on

// Any monoid with any binary operator, built in or not: Semiring{op::max, op::times}.
template <class Add, class Multiply>
struct Semiring {
  Add add;
  Multiply multiply;

  template <class T>
  auto on() const {
    auto typed = multiply.template on<detail::Summed<Add, T>>();
    using Z = typename decltype(typed)::Result;
    return Semiring<Monoid<Z>, decltype(typed)>{add.template on<Z>(), typed};
  }
};

template <class Add, class Multiply>
Semiring(Add, Multiply) -> Semiring<Add, Multiply>;

inline constexpr Semiring plus_times{op::plus, op::times};
inline constexpr Semiring plus_first{op::plus, op::first};
inline constexpr Semiring plus_second{op::plus, op::second};
inline constexpr Semiring plus_pair{op::plus, op::pair};
inline constexpr Semiring min_plus{op::min, op::plus};
inline constexpr Semiring min_first{op::min, op::first};
inline constexpr Semiring min_second{op::min, op::second};
inline constexpr Semiring max_plus{op::max, op::plus};
inline constexpr Semiring max_times{op::max, op::times};
inline constexpr Semiring max_min{op::max, op::min};
inline constexpr Semiring lor_land{op::lor, op::land};
inline constexpr Semiring any_pair{op::any, op::pair};

}  // namespace v1
}  // namespace weft
