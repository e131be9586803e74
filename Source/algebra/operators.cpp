// Turns each row of the operator table into a function, an object, a handle and an entry of the index by opcode.
#include <fmt/core.h>

#include <array>

#include "algebra/operator_table.hpp"

namespace weft {
namespace builtin {
namespace {

struct Positions {
  int64_t ix, jx, iy, jy;
};

// Reads the inputs before it writes z, which may be one of them.
template <class Rule>
[[gnu::always_inline]] inline void evaluate(void* z, const void* x, const void* y, Positions at) {
  typename Rule::X first{};
  typename Rule::Y second{};
  if constexpr (!(Rule::kIgnores & WEFT_IGNORES_X)) std::memcpy(&first, x, sizeof first);
  if constexpr (!(Rule::kIgnores & WEFT_IGNORES_Y)) std::memcpy(&second, y, sizeof second);
  store(z, Rule::result(first, second, at.ix, at.jx, at.iy, at.jy));
}

// `call` has the signature that kernels use for the operator.
template <class Rule, weft_signature = Rule::kSignature>
struct Caller {
  static void call(void* z, const void* x) { evaluate<Rule>(z, x, nullptr, {}); }
};

template <class Rule>
struct Caller<Rule, WEFT_BINARY> {
  static void call(void* z, const void* x, const void* y) { evaluate<Rule>(z, x, y, {}); }
};

template <class Rule>
struct Caller<Rule, WEFT_INDEX_UNARY> {
  static void call(void* z, const void* x, uint64_t i, uint64_t j, const void* y) {
    evaluate<Rule>(z, x, y, {static_cast<int64_t>(i), static_cast<int64_t>(j)});
  }
};

template <class Rule>
struct Caller<Rule, WEFT_INDEX_BINARY> {
  static void call(void* z, const void* x, uint64_t ix, uint64_t jx, const void* y, uint64_t iy, uint64_t jy,
                   const void* /*theta*/) {
    evaluate<Rule>(
        z, x, y,
        {static_cast<int64_t>(ix), static_cast<int64_t>(jx), static_cast<int64_t>(iy), static_cast<int64_t>(jy)});
  }
};

// Equality of bools goes by its other name.
constexpr const char* reported_name(const char* symbol) {
  return std::string_view(symbol) == "GrB_EQ_BOOL" ? "GrB_LXNOR" : symbol;
}

}  // namespace

// The objects cannot be marked constinit, because of the cast of the function; compilers still lay them out as data.
#define WEFT_DEFINE_OPERATOR(symbol, object, opcode, shape, ...)                                                      \
  namespace {                                                                                                         \
  struct object##_rule : shape {                                                                                      \
    static constexpr const char* kSymbol = reported_name(#symbol);                                                    \
    static Z result(X x, Y y, int64_t ix, int64_t jx, int64_t iy, int64_t jy) { return static_cast<Z>(__VA_ARGS__); } \
  };                                                                                                                  \
  }                                                                                                                   \
  const shape::Handle object{{{Magic::live, object##_rule::kSymbol},                                                  \
                              Opcode::opcode,                                                                         \
                              shape::kSignature,                                                                      \
                              kTypeOf<shape::Z>,                                                                      \
                              kTypeOf<shape::X>,                                                                      \
                              kTypeOf<shape::Y>,                                                                      \
                              nullptr,                                                                                \
                              reinterpret_cast<weft_function>(Caller<object##_rule>::call),                           \
                              nullptr,                                                                                \
                              shape::kIgnores}};                                                                      \
  WEFT_HANDLE(symbol, object)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
WEFT_OPERATORS(WEFT_DEFINE_OPERATOR)
#pragma GCC diagnostic pop

// Second names.
#define WEFT_ALIAS(T, NAME, TARGET) WEFT_HANDLE(GxB_##NAME##_##T, TARGET##_##T)
WEFT_REALS(WEFT_ALIAS, ABS, ABS)
WEFT_REALS(WEFT_ALIAS, PAIR, ONEB)
WEFT_COMPLEX(WEFT_ALIAS, PAIR, ONEB)
WEFT_ALIAS(BOOL, ABS, ABS)
WEFT_ALIAS(BOOL, PAIR, ONEB)
WEFT_ALIAS(BOOL, LNOT, LNOT)
WEFT_ALIAS(BOOL, LOR, LOR)
WEFT_ALIAS(BOOL, LAND, LAND)
WEFT_ALIAS(BOOL, LXOR, LXOR)
WEFT_HANDLE(GrB_LXNOR, EQ_BOOL)

constexpr GB_BinaryOp_opaque kIgnoreDup{{{Magic::live, "GxB_IGNORE_DUP"}, Opcode::ignore_dup}};
WEFT_HANDLE(GxB_IGNORE_DUP, kIgnoreDup)

#define WEFT_SELECT(NAME, opcode, against_zero)                                                          \
  constexpr GB_SelectOp_opaque NAME##_select{{Magic::live, "GxB_" #NAME}, Opcode::opcode, against_zero}; \
  WEFT_HANDLE(GxB_##NAME, NAME##_select)
#define WEFT_SELECT_BY_VALUE(ZERO, THUNK, opcode) WEFT_SELECT(ZERO, opcode, true) WEFT_SELECT(THUNK, opcode, false)
WEFT_SELECT(TRIL, tril, false)
WEFT_SELECT(TRIU, triu, false)
WEFT_SELECT(DIAG, diag, false)
WEFT_SELECT(OFFDIAG, offdiag, false)
WEFT_SELECT_BY_VALUE(NONZERO, NE_THUNK, valuene)
WEFT_SELECT_BY_VALUE(EQ_ZERO, EQ_THUNK, valueeq)
WEFT_SELECT_BY_VALUE(GT_ZERO, GT_THUNK, valuegt)
WEFT_SELECT_BY_VALUE(GE_ZERO, GE_THUNK, valuege)
WEFT_SELECT_BY_VALUE(LT_ZERO, LT_THUNK, valuelt)
WEFT_SELECT_BY_VALUE(LE_ZERO, LE_THUNK, valuele)

namespace {

struct Entry {
  const Operator* op = nullptr;
  const char* expression = nullptr;
};

struct Family {
  const char* name = "";
  Entry by_type[kTypeCodes];
};

// An operator is filed under the type of x, or of z if it has no x.
template <class S>
constexpr auto kFiledUnder = static_cast<size_t>(
    kCodeOf<std::conditional_t<std::is_same_v<typename S::X, Absent>, typename S::Z, typename S::X>>);

#define WEFT_INDEX_OPERATOR(symbol, object, opcode, shape, ...) \
  add(Opcode::opcode, #opcode, kFiledUnder<shape>, {&(object), #__VA_ARGS__});
constexpr auto kFamilies = [] {
  std::array<Family, kOpcodes> families{};
  const auto add = [&](Opcode opcode, const char* name, size_t type, Entry entry) {
    families[static_cast<size_t>(opcode)].name = name;
    families[static_cast<size_t>(opcode)].by_type[type] = entry;
  };
  WEFT_OPERATORS(WEFT_INDEX_OPERATOR)
  return families;
}();

const Entry& entry(Opcode opcode, TypeCode type) {
  return kFamilies[static_cast<size_t>(opcode)].by_type[static_cast<size_t>(type)];
}

}  // namespace
}  // namespace builtin

const Operator* builtin_operator(Opcode opcode, TypeCode type) { return builtin::entry(opcode, type).op; }

std::string operator_expression(Opcode opcode, TypeCode type) {
  const builtin::Entry& entry = builtin::entry(opcode, type);
  if (!entry.op) return {};
  return fmt::format("(({})({}))", kernel_type_name(entry.op->z->code), entry.expression);
}

Operator moving_operator(Opcode opcode, const Type* type) {
  if (type->code != TypeCode::user) return *builtin_operator(opcode, type->code);
  Operator op = *builtin_operator(opcode, TypeCode::boolean);
  op.symbol = builtin::kFamilies[static_cast<size_t>(opcode)].name;
  op.function = nullptr;
  op.z = op.x = type;
  if (op.y) op.y = type;
  return op;
}

bool is_idempotent(const Operator* op) {
  switch (op->opcode) {
    case Opcode::first:
    case Opcode::second:
    case Opcode::any:
    case Opcode::min:
    case Opcode::max:
    case Opcode::bor:
    case Opcode::band: return true;
    case Opcode::lor:
    case Opcode::land:
    case Opcode::plus:
    case Opcode::times: return op->z->code == TypeCode::boolean;
    default: return false;
  }
}

std::string_view c_name(const Operator& op) {
  if (op.user) return op.user->c_name;
  switch (op.opcode) {  // the names that clients know, where they are not the opcode's
    case Opcode::oneb: return "pair";
    case Opcode::lnot: return "not";
    case Opcode::lor: return "or";
    case Opcode::land: return "and";
    case Opcode::lxor: return "xor";
    case Opcode::bor: return "bitor";
    case Opcode::band: return "bitand";
    case Opcode::bxor: return "bitxor";
    case Opcode::bxnor: return "bitxnor";
    case Opcode::bget: return "bitget";
    case Opcode::bset: return "bitset";
    case Opcode::bclr: return "bitclear";
    case Opcode::bshift: return "bitshift";
    case Opcode::ignore_dup: return "ignore_dup";
    default: return builtin::kFamilies[static_cast<size_t>(op.opcode)].name;
  }
}

std::string_view display_name(const Operator& op) { return display_name(op, "unnamed user operator"); }

}  // namespace weft
