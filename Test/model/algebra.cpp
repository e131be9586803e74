#include "model/algebra.hpp"

#include <cmath>

#include "model/builtins.hpp"
#include "support/check.hpp"
#include "support/handle.hpp"

namespace model {
namespace {

using Names = std::vector<const char*>;

Names operator+(Names a, const Names& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Names closed_names(Type type) {
  Names names = {"PLUS", "PLUS", "TIMES", "TIMES", "MINUS", "RMINUS", "FIRST", "SECOND", "PAIR"};
  if (!is_complex(type)) names = names + Names{"MIN", "MAX", "LOR", "LAND", "ISGT", "ISLE"};
  return is_integer(type) ? names + Names{"DIV", "RDIV", "BOR", "BXOR"} : names;
}

Names comparisons(Type type) {
  return is_complex(type) ? Names{"EQ", "NE"} : Names{"EQ", "NE", "GT", "LT", "GE", "LE"};
}

// Floating-point TIMES is absent because long products round.
Names monoid_names(Type type) {
  if (type == kBool) return {"LOR", "LOR", "LAND", "LXOR", "EQ", "ANY"};
  Names names = {"PLUS", "PLUS", "PLUS", "ANY"};
  if (!is_complex(type)) names = names + Names{"MIN", "MAX"};
  if (is_integer(type)) names = names + Names{"TIMES", "MIN"};
  return is_integer(type) && !is_signed(type) ? names + Names{"BOR", "BAND", "BXOR", "BXNOR"} : names;
}

auto has_role(Role role) {
  return [role](const UserFunction& f) { return f.role == role; };
}

bool is_monoid(const UserFunction& f) { return f.role == Role::kMonoid || f.role == Role::kTerminalMonoid; }
bool is_binary(const UserFunction& f) { return f.role == Role::kBinary || f.role == Role::kOrder || is_monoid(f); }

std::string stem(const Operator& op) { return op.name.substr(0, op.name.find('_')); }

}  // namespace

bool is_tame(const Value& value) {
  const auto tame = [](long double x) { return std::fabs(x) <= 16 && 2 * x == std::floor(2 * x); };
  return is_user(value.type) || (tame(value.real()) && tame(value.imaginary()));
}

Algebra::Algebra(Random& random, const Options& options) : random_(random), options_(options) {
  favourite_ = random.percent(50) ? random.one_of({kFp64, kFp64, kFp32, kInt64, kInt32, kBool}) : builtin_type();
  if (random.percent(14)) favourite_ = random.one_of({kSmall, kLarge});
  if (options.inexact) favourite_ = random.one_of({kFp64, kFp64, kFp32, kFp32, kFc64, kFc32});
  casts_ = random.percent(options.inexact ? 15 : 50);
}

template <class Raw>
Raw Algebra::own(Raw handle, GrB_Info (*free)(Raw*)) {
  owned_.emplace_back(handle, [free](Raw object) { free(&object); });
  return handle;
}

GrB_Type Algebra::handle(Type type) {
  GrB_Type& handle = types_[type];
  if (handle) return handle;
  if (!is_user(type)) return handle = static_cast<GrB_Type>(predefined(name_of(type)));
  if (options_.compiler || random_.percent(50)) {
    const size_t size = options_.compiler && random_.percent(50) ? 0 : size_of(type);
    OK(GxB_Type_new(&handle, size, user_type_name(type), user_type_text(type)));
  } else {
    OK(GrB_Type_new(&handle, size_of(type)));
  }
  return own(handle, GrB_Type_free);
}

Type Algebra::type_of(GrB_Type wanted) {
  for (int type = 0; type < kBuiltinTypes; type++) handle(static_cast<Type>(type));
  for (const auto& [type, handle] : types_) {
    if (handle == wanted) return type;
  }
  throw std::runtime_error("a result has an unknown type");
}

Type Algebra::builtin_type() { return static_cast<Type>(random_.below(kBuiltinTypes)); }
Type Algebra::type() { return castable(favourite_); }
Type Algebra::castable(Type type) { return casts_ && !is_user(type) && random_.percent(55) ? builtin_type() : type; }

Value Algebra::value(Type type) {
  if (is_user(type)) {
    const uint64_t words[3] = {random_.next(), random_.next(), random_.next()};
    return Value::from_bytes(type, words);
  }
  if (options_.inexact && is_floating(type)) return Value::number(type, {random_.fraction() - 0.3, random_.fraction()});
  if (random_.percent(15)) return Value::number(type, 0);
  if (!is_floating(type)) return Value::integer(type, random_.between(is_signed(type) ? -6 : 0, 7));
  return Value::number(type, {0.5 * random_.between(-8, 8), is_complex(type) ? 0.5 * random_.between(-2, 2) : 0});
}

// Gives the library the function, its text, or both.
Operator Algebra::create(const UserFunction& f) {
  const bool text = random_.percent(options_.compiler ? 75 : 50);
  const bool pointer = !(text && options_.compiler && random_.percent(35));
  const char* const name = text ? f.name : nullptr;
  const char* const definition = text ? f.text : nullptr;
  GrB_Type z = handle(f.z), x = handle(f.x), y = handle(f.y);
  Operator op{std::string(f.name) + (!text ? " (pointer)" : pointer ? " (both)" : " (text)"), nullptr, f.z, f.x, f.y};
  const auto evaluate_by = [&op](auto call) {
    op.function = [call, type = op.z](const Value& a, const Value& b, Cell at_a, Cell at_b) {
      Value result{.type = type};
      call(result.bytes, a.bytes, b.bytes, at_a, at_b);
      return result;
    };
  };
  if (f.role == Role::kUnary) {
    const auto function = reinterpret_cast<GxB_unary_function>(f.function);
    GrB_UnaryOp made = nullptr;
    OK(text ? GxB_UnaryOp_new(&made, pointer ? function : nullptr, z, x, name, definition)
            : GrB_UnaryOp_new(&made, function, z, x));
    op.handle = own(made, GrB_UnaryOp_free);
    evaluate_by([=](void* c, const void* a, const void*, Cell, Cell) { function(c, a); });
  } else if (f.role == Role::kIndexUnary) {
    const auto function = reinterpret_cast<GxB_index_unary_function>(f.function);
    GrB_IndexUnaryOp made = nullptr;
    OK(text ? GxB_IndexUnaryOp_new(&made, pointer ? function : nullptr, z, x, y, name, definition)
            : GrB_IndexUnaryOp_new(&made, function, z, x, y));
    op.handle = own(made, GrB_IndexUnaryOp_free);
    evaluate_by([=](void* c, const void* a, const void* b, Cell p, Cell) { function(c, a, p.row, p.column, b); });
  } else if (f.role == Role::kIndexBinary) {
    const auto function = reinterpret_cast<GxB_index_binary_function>(f.function);
    const auto theta = static_cast<int16_t>(random_.between(-3, 3));
    GxB_IndexBinaryOp unbound = nullptr;
    OK(GxB_IndexBinaryOp_new(&unbound, pointer ? function : nullptr, z, x, y, GrB_INT16, name, definition));
    test::Scalar scalar;
    OK(GrB_Scalar_new(scalar.out(), GrB_INT32));
    OK(GrB_Scalar_setElement_INT32(scalar, theta));
    GrB_BinaryOp made = nullptr;
    OK(GxB_BinaryOp_new_IndexOp(&made, own(unbound, GxB_IndexBinaryOp_free), scalar));
    op.handle = own(made, GrB_BinaryOp_free);
    op.name += " theta=" + std::to_string(theta);
    evaluate_by([=](void* c, const void* a, const void* b, Cell p, Cell q) {
      function(c, a, p.row, p.column, b, q.row, q.column, &theta);
    });
  } else {
    const auto function = reinterpret_cast<GxB_binary_function>(f.function);
    GrB_BinaryOp made = nullptr;
    OK(text ? GxB_BinaryOp_new(&made, pointer ? function : nullptr, z, x, y, name, definition)
            : GrB_BinaryOp_new(&made, function, z, x, y));
    op.handle = own(made, GrB_BinaryOp_free);
    evaluate_by([=](void* c, const void* a, const void* b, Cell, Cell) { function(c, a, b); });
  }
  return op;
}

Operator Algebra::user(Type x, const Filter& filter) {
  std::vector<const UserFunction*> fitting;
  for (const UserFunction& f : user_functions()) {
    if (can_cast(x, f.x) && filter(f)) fitting.push_back(&f);
  }
  return create(*random_.one_of(fitting));
}

Operator Algebra::unary(Type type) {
  if (random_.percent(15)) {
    const char* name = random_.one_of({"POSITIONI", "POSITIONI1", "POSITIONJ", "POSITIONJ1"});
    return positional(name, index_type(), type);
  }
  if (wants_user(type)) return user(type, has_role(Role::kUnary));
  Names names = Names{"IDENTITY", "ONE", "AINV"} + (is_complex(type) ? Names{"CONJ", "CIMAG"} : Names{"ABS", "LNOT"});
  return builtin_unary(random_.one_of(is_integer(type) ? names + Names{"BNOT"} : names), type);
}

Operator Algebra::closed_binary(Type type) {
  if (!is_user(type)) return builtin_binary(random_.one_of(closed_names(type)), type);
  return user(type, [](const UserFunction& f) { return is_binary(f) && f.z == f.x && f.y == f.x; });
}

Operator Algebra::valued_binary(Type type) {
  if (wants_user(type)) return user(type, is_binary);
  return random_.percent(12) ? builtin_binary(random_.one_of(comparisons(type)), type) : closed_binary(type);
}

Operator Algebra::binary(Type type) {
  if (options_.inexact || random_.percent(80)) return valued_binary(type);
  if (random_.percent(40)) return user(type, has_role(Role::kIndexBinary));
  const char* name =
      random_.one_of({"FIRSTI", "FIRSTI1", "FIRSTJ", "FIRSTJ1", "SECONDI", "SECONDI1", "SECONDJ", "SECONDJ1"});
  return positional(name, index_type(), type);
}

Operator Algebra::accumulator(Type type) {
  if (is_user(type)) return closed_binary(type);
  if (!casts_) return random_.percent(40) ? builtin_binary("PLUS", type) : closed_binary(type);
  return random_.percent(25) ? user(type, has_role(Role::kBinary)) : valued_binary(castable(type));
}

Operator Algebra::order(Type type) {
  if (wants_user(type) || is_complex(type)) return user(type, has_role(Role::kOrder));
  return builtin_binary(random_.one_of({"LT", "GT"}), type);
}

Operator Algebra::index_unary(Type type) {
  if (random_.percent(40)) return predicate(type);
  if (random_.percent(40)) return user(type, has_role(Role::kIndexUnary));
  const char* name = random_.one_of({"ROWINDEX", "COLINDEX", "DIAGINDEX"});
  return positional_index_unary(name, index_type(), type);
}

Operator Algebra::predicate(Type type) {
  if (random_.percent(45)) {
    const char* name = random_.one_of({"TRIL", "TRIU", "DIAG", "OFFDIAG", "COLLE", "COLGT", "ROWLE", "ROWGT"});
    return positional_index_unary(name, kBool, type);
  }
  if (!is_user(type) && random_.percent(70)) return value_test(random_.one_of(comparisons(type)), type);
  return user(type, [](const UserFunction& f) { return f.role == Role::kIndexUnary && !is_user(f.z); });
}

Monoid Algebra::monoid(Type type) {
  const bool user_defined = is_user(type) || ((type == kFp64 || type == kUint64) && random_.percent(15));
  if (!user_defined) return builtin_monoid(random_.one_of(monoid_names(type)), type);
  const bool terminal = is_user(type) ? random_.percent(40) : type == kUint64;
  const Role role = terminal ? Role::kTerminalMonoid : Role::kMonoid;
  Monoid made{user(type, [=](const UserFunction& f) { return f.role == role && f.z == type; }), {.type = type}};
  const uint64_t ones[3] = {~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}};
  const Untyped identity{made.identity.bytes};
  OK(terminal ? TYPED(type, GxB, Monoid_terminal_new, &made.handle, made.add, identity, Untyped{ones})
              : TYPED(type, GrB, Monoid_new, &made.handle, made.add, identity));
  own(made.handle, GrB_Monoid_free);
  return made;
}

Semiring Algebra::semiring(Type type) {
  Semiring made;
  if (!is_user(type) && type != kBool && random_.percent(options_.inexact ? 70 : 30)) {
    made = {builtin_monoid("PLUS", type), builtin_binary(random_.one_of({"TIMES", "TIMES", "PAIR", "SECOND"}), type)};
  } else {
    made.multiply = binary(type);
    made.monoid = monoid(made.multiply.z);
  }
  made.handle = static_cast<GrB_Semiring>(predefined(stem(made.monoid.add) + "_" + made.multiply.name));
  if (made.handle) return made;
  OK(GrB_Semiring_new(&made.handle, made.monoid.handle, made.multiply));
  own(made.handle, GrB_Semiring_free);
  return made;
}

}  // namespace model
