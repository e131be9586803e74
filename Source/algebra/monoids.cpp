// The built-in monoids and semirings: products of short lists of operators and types.
#include <array>
#include <limits>

#include "algebra/operator_table.hpp"

namespace weft {
namespace builtin {
namespace {

template <class T>
struct Values {
  T identity;
  T neutral;  // see neutral_value
  T terminal = T(0);
  bool has_terminal = false;
};

template <class T>
constexpr Values<T> absorbing(T identity, T terminal) {
  return {.identity = identity, .neutral = identity, .terminal = terminal, .has_terminal = true};
}

// Floating-point monoids have no terminal: 0 times NaN is NaN, and an infinity is too rare to be worth a test.
template <class T, Opcode kOpcode>
constexpr Values<T> monoid_values() {
  using Limits = std::numeric_limits<T>;
  constexpr bool kLeast = kOpcode == Opcode::min;
  if constexpr (kOpcode == Opcode::any) {
    return absorbing(T(0), T(0));
  } else if constexpr (kOpcode == Opcode::plus) {
    return {.identity = T(0), .neutral = T(-T(0))};
  } else if constexpr (kOpcode == Opcode::times) {
    return {.identity = T(1), .neutral = T(1), .terminal = T(0), .has_terminal = std::is_integral_v<T>};
  } else if constexpr (std::is_floating_point_v<T>) {
    return {.identity = kLeast ? Limits::infinity() : -Limits::infinity(), .neutral = Limits::quiet_NaN()};
  } else if constexpr (kLeast || kOpcode == Opcode::land || kOpcode == Opcode::band) {
    return absorbing(Limits::max(), Limits::min());
  } else if constexpr (kOpcode == Opcode::max || kOpcode == Opcode::lor || kOpcode == Opcode::bor) {
    return absorbing(Limits::min(), Limits::max());
  } else if constexpr (kOpcode == Opcode::eq || kOpcode == Opcode::bxnor) {
    return {.identity = Limits::max(), .neutral = Limits::max()};
  } else {
    return {.identity = 0, .neutral = 0};
  }
}

template <class T, Opcode kOpcode>
constexpr Values<T> kValues = monoid_values<T, kOpcode>();

template <class T, Opcode kOpcode>
constexpr GB_Monoid_opaque make_monoid(const char* symbol, const Operator* op) {
  const Values<T>& values = kValues<T, kOpcode>;
  // 1 times (Inf + 0i) has a NaN part.
  const bool has_neutral = kOpcode != Opcode::times || !kIsComplex<T>;
  return {{{Magic::live, symbol},
           op,
           &values.identity,
           values.has_terminal ? &values.terminal : nullptr,
           has_neutral ? &values.neutral : nullptr}};
}

}  // namespace

// ---- Monoids ----

// X(T, the operator's NAME, opcode, the macro that spells the monoid's own name). All are also GxB_NAME_T_MONOID.
// clang-format off
#define WEFT_MONOIDS(X)                                                                                           \
  WEFT_REALS(X, MIN, min, STANDARD)         WEFT_REALS(X, MAX, max, STANDARD)                                     \
  WEFT_REALS(X, PLUS, plus, STANDARD)       WEFT_REALS(X, TIMES, times, STANDARD)                                 \
  WEFT_COMPLEX(X, PLUS, plus, EXTENSION)    WEFT_COMPLEX(X, TIMES, times, EXTENSION)                              \
  WEFT_REALS(X, ANY, any, EXTENSION)        WEFT_COMPLEX(X, ANY, any, EXTENSION)  X(BOOL, ANY, any, EXTENSION)    \
  WEFT_UNSIGNED(X, BOR, bor, EXTENSION)     WEFT_UNSIGNED(X, BAND, band, EXTENSION)                               \
  WEFT_UNSIGNED(X, BXOR, bxor, EXTENSION)   WEFT_UNSIGNED(X, BXNOR, bxnor, EXTENSION)                             \
  X(BOOL, LOR, lor, STANDARD)  X(BOOL, LAND, land, STANDARD)  X(BOOL, LXOR, lxor, STANDARD)  X(BOOL, EQ, eq, LXNOR)

#define WEFT_MONOID_OBJECT(T, NAME, opcode, symbol)                                                    \
  constexpr GB_Monoid_opaque NAME##_##T##_monoid = make_monoid<T, Opcode::opcode>(#symbol, &NAME##_##T); \
  WEFT_HANDLE(symbol, NAME##_##T##_monoid)
#define WEFT_EXTENSION_MONOID(T, NAME, opcode) WEFT_MONOID_OBJECT(T, NAME, opcode, GxB_##NAME##_##T##_MONOID)
#define WEFT_STANDARD_MONOID(T, NAME, opcode)                      \
  WEFT_MONOID_OBJECT(T, NAME, opcode, GrB_##NAME##_MONOID_##T)     \
  WEFT_HANDLE(GxB_##NAME##_##T##_MONOID, NAME##_##T##_monoid)
#define WEFT_LXNOR_MONOID(T, NAME, opcode)                         \
  WEFT_MONOID_OBJECT(T, NAME, opcode, GrB_LXNOR_MONOID_BOOL)       \
  WEFT_HANDLE(GxB_LXNOR_BOOL_MONOID, EQ_BOOL_monoid)               \
  WEFT_HANDLE(GxB_EQ_BOOL_MONOID, EQ_BOOL_monoid)
#define WEFT_DEFINE_MONOID(T, NAME, opcode, NAMING) WEFT_##NAMING##_MONOID(T, NAME, opcode)
WEFT_MONOIDS(WEFT_DEFINE_MONOID)

// ---- Semirings ----

// GxB_ADD_MULTIPLY_T, whose monoid is on type Z and whose GrB_NAME is `symbol`.
#define WEFT_SEMIRING(T, ADD, MULTIPLY, Z, symbol)                                                   \
  constexpr GB_Semiring_opaque ADD##_##MULTIPLY##_##T{{{Magic::live, #symbol}, &ADD##_##Z##_monoid, &MULTIPLY##_##T}}; \
  WEFT_HANDLE(GxB_##ADD##_##MULTIPLY##_##T, ADD##_##MULTIPLY##_##T)

// A pair of operators names a semiring in one of these ways.
#define GXB(T, ADD, MULTIPLY) WEFT_SEMIRING(T, ADD, MULTIPLY, T, GxB_##ADD##_##MULTIPLY##_##T)
#define GRB(T, ADD, MULTIPLY) GRB_AS(T, ADD, MULTIPLY, GrB_##ADD##_##MULTIPLY##_SEMIRING_##T)
#define GRB_AS(T, ADD, MULTIPLY, symbol) \
  WEFT_SEMIRING(T, ADD, MULTIPLY, T, symbol) WEFT_HANDLE(symbol, ADD##_##MULTIPLY##_##T)
#define TO_BOOL(T, ADD, MULTIPLY) WEFT_SEMIRING(T, ADD, MULTIPLY, BOOL, GxB_##ADD##_##MULTIPLY##_##T)
// These two report the name of an equivalent semiring, as SuiteSparse:GraphBLAS does.
#define AS_ANY_PAIR(T, ADD) WEFT_SEMIRING(T, ADD, PAIR, T, GxB_ANY_PAIR_##T)
#define AS_SECONDI(T, ADD, ONE) WEFT_SEMIRING(T, ADD, FIRSTJ##ONE, T, GxB_##ADD##_SECONDI##ONE##_##T)

#define WEFT_PAIR(T, ...) constexpr const Operator& PAIR_##T = ONEB_##T;
WEFT_PAIR(BOOL) WEFT_REALS(WEFT_PAIR) WEFT_COMPLEX(WEFT_PAIR)

// What every arithmetic monoid is paired with, beyond the operators that the standard names for some of them.
#define WITH_ARITHMETIC(T, ADD) GXB(T, ADD, MINUS) GXB(T, ADD, RMINUS) GXB(T, ADD, DIV) GXB(T, ADD, RDIV)
#define WITH_TESTS(T, ADD)                                                                                          \
  GXB(T, ADD, ISEQ) GXB(T, ADD, ISNE) GXB(T, ADD, ISLT) GXB(T, ADD, ISGT) GXB(T, ADD, ISLE) GXB(T, ADD, ISGE)       \
  GXB(T, ADD, LOR) GXB(T, ADD, LAND) GXB(T, ADD, LXOR)
#define WITH_INPUTS(T, ADD, NAMING) NAMING(T, ADD, FIRST) NAMING(T, ADD, SECOND)
#define WITH_COMPARISONS(T, ADD) \
  TO_BOOL(T, ADD, EQ) TO_BOOL(T, ADD, LT) TO_BOOL(T, ADD, GT) TO_BOOL(T, ADD, LE) TO_BOOL(T, ADD, GE)

#define NUMERIC_SEMIRINGS(T, PLUS_TIMES_NAMING)                                                                     \
  WITH_ARITHMETIC(T, PLUS)  WITH_INPUTS(T, PLUS, GXB)  GXB(T, PLUS, PLUS)  PLUS_TIMES_NAMING(T, PLUS, TIMES)        \
  WITH_ARITHMETIC(T, TIMES) WITH_INPUTS(T, TIMES, GXB) GXB(T, TIMES, PLUS) GXB(T, TIMES, TIMES)                     \
  WITH_ARITHMETIC(T, ANY)   WITH_INPUTS(T, ANY, GXB)   GXB(T, ANY, PLUS)   GXB(T, ANY, TIMES)                       \
  GXB(T, PLUS, PAIR) AS_ANY_PAIR(T, TIMES) AS_ANY_PAIR(T, ANY)
WEFT_REALS(NUMERIC_SEMIRINGS, GRB)
WEFT_COMPLEX(NUMERIC_SEMIRINGS, GXB)

#define TROPICAL_SEMIRINGS(T, ADD, OPPOSITE)                                                                        \
  WITH_ARITHMETIC(T, ADD) WITH_TESTS(T, ADD) WITH_INPUTS(T, ADD, GRB) AS_ANY_PAIR(T, ADD)                           \
  GRB(T, ADD, PLUS) GRB(T, ADD, TIMES) GRB(T, ADD, OPPOSITE) GXB(T, ADD, ADD)
WEFT_REALS(TROPICAL_SEMIRINGS, MIN, MAX)
WEFT_REALS(TROPICAL_SEMIRINGS, MAX, MIN)

#define ORDERED_SEMIRINGS(T, ADD, MIN_NAMING) WITH_TESTS(T, ADD) MIN_NAMING(T, ADD, MIN) GXB(T, ADD, MAX)
WEFT_REALS(ORDERED_SEMIRINGS, PLUS, GRB)
WEFT_REALS(ORDERED_SEMIRINGS, TIMES, GXB)
WEFT_REALS(ORDERED_SEMIRINGS, ANY, GXB)

#define LOGICAL_SEMIRINGS(ADD)                                                                                      \
  WEFT_REALS(WITH_COMPARISONS, ADD) WEFT_REALS(TO_BOOL, ADD, NE)                                                    \
  WITH_COMPARISONS(BOOL, ADD) WITH_INPUTS(BOOL, ADD, GXB) GXB(BOOL, ADD, LXOR)
LOGICAL_SEMIRINGS(LOR)  GXB(BOOL, LOR, LOR)   GRB(BOOL, LOR, LAND)  AS_ANY_PAIR(BOOL, LOR)
LOGICAL_SEMIRINGS(LAND) GRB(BOOL, LAND, LOR)  GXB(BOOL, LAND, LAND) AS_ANY_PAIR(BOOL, LAND)
LOGICAL_SEMIRINGS(LXOR) GXB(BOOL, LXOR, LOR)  GRB(BOOL, LXOR, LAND) GXB(BOOL, LXOR, PAIR)
LOGICAL_SEMIRINGS(ANY)  GXB(BOOL, ANY, LOR)   GXB(BOOL, ANY, LAND)  AS_ANY_PAIR(BOOL, ANY)
LOGICAL_SEMIRINGS(EQ)   GRB_AS(BOOL, EQ, LOR, GrB_LXNOR_LOR_SEMIRING_BOOL) GXB(BOOL, EQ, LAND) AS_ANY_PAIR(BOOL, EQ)

#define BITWISE_SEMIRINGS(T, ADD) GXB(T, ADD, BOR) GXB(T, ADD, BAND) GXB(T, ADD, BXOR) GXB(T, ADD, BXNOR)
WEFT_UNSIGNED(BITWISE_SEMIRINGS, BOR)  WEFT_UNSIGNED(BITWISE_SEMIRINGS, BAND)
WEFT_UNSIGNED(BITWISE_SEMIRINGS, BXOR) WEFT_UNSIGNED(BITWISE_SEMIRINGS, BXNOR)

#define POSITIONAL_SEMIRINGS(T, ADD)                                                  \
  GXB(T, ADD, FIRSTI)  GXB(T, ADD, FIRSTI1)  AS_SECONDI(T, ADD, ) AS_SECONDI(T, ADD, 1) \
  GXB(T, ADD, SECONDI) GXB(T, ADD, SECONDI1) GXB(T, ADD, SECONDJ) GXB(T, ADD, SECONDJ1)
WEFT_POSITIONS(POSITIONAL_SEMIRINGS, MIN)  WEFT_POSITIONS(POSITIONAL_SEMIRINGS, MAX)
WEFT_POSITIONS(POSITIONAL_SEMIRINGS, PLUS) WEFT_POSITIONS(POSITIONAL_SEMIRINGS, TIMES)
WEFT_POSITIONS(POSITIONAL_SEMIRINGS, ANY)

namespace {
  // clang-format on

#define WEFT_INDEX_MONOID(T, NAME, opcode, NAMING) \
  monoids[static_cast<size_t>(Opcode::opcode)][static_cast<size_t>(kCodeOf<T>)] = &NAME##_##T##_monoid;
  constexpr auto kMonoids = [] {
    std::array<std::array<const Monoid*, kTypeCodes>, kOpcodes> monoids{};
    WEFT_MONOIDS(WEFT_INDEX_MONOID)
    return monoids;
  }();

  // On bools, many operators are one of the four logical ones under another name.
  Opcode as_logical(Opcode opcode) {
    switch (opcode) {
      case Opcode::plus:
      case Opcode::max: return Opcode::lor;
      case Opcode::times:
      case Opcode::min: return Opcode::land;
      case Opcode::minus:
      case Opcode::rminus:
      case Opcode::ne:
      case Opcode::isne: return Opcode::lxor;
      case Opcode::iseq: return Opcode::eq;
      default: return opcode;
    }
  }

}  // namespace
}  // namespace builtin

const Monoid* builtin_monoid(const Operator* op) {
  if (!op->x) return nullptr;
  const TypeCode type = op->x->code;
  const Opcode opcode = type == TypeCode::boolean ? builtin::as_logical(op->opcode) : op->opcode;
  return builtin::kMonoids[static_cast<size_t>(opcode)][static_cast<size_t>(type)];
}

const void* neutral_value(const Operator* op) {
  const Monoid* monoid = builtin_monoid(op);
  return monoid ? monoid->neutral : nullptr;
}

}  // namespace weft
