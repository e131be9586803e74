// Operators, monoids and semirings from strings such as "min.+.double", and the ones that users define in C.
#include <dlfcn.h>

#include <map>

#include "gateway.hpp"

namespace gateway {
namespace {

// Each item is the stem of a C symbol and its other names. A stem in capitals is not itself a name.
constexpr char kUnary[] =
    "identity,one 1,ainv - negate,minv,abs,lnot ~ not,bnot bitnot bitcmp,sqrt,cbrt,exp,exp2 pow2,expm1,log,log2,log10,"
    "log1p,sin,cos,tan,asin,acos,atan,sinh,cosh,tanh,asinh,acosh,atanh,signum sign,ceil,floor,round,trunc fix,erf,erfc,"
    "lgamma gammaln,tgamma gamma,frexpx,frexpe,conj,creal real,cimag imag,carg angle,isinf,isnan,isfinite,"
    "POSITIONI i0 positioni0,positioni1 i1 i,POSITIONJ j0 positionj0,positionj1 j1 j";
constexpr char kBinary[] =
    "first 1st,second 2nd,pair oneb,any,min,max,plus +,minus -,rminus,times *,div /,rdiv \\,pow ^,iseq,isne,isgt,islt,"
    "isge,isle,eq ==,ne ~= !=,gt >,lt <,ge >=,le <=,lor | || or,land & && and,lxor xor,lxnor xnor,atan2,hypot,fmod,"
    "remainder,copysign,cmplx complex,ldexp pow2,bor bitor,band bitand,bxor bitxor,bxnor bitxnor,bget bitget,"
    "bset bitset,bclr bitclr,bshift bitshift,FIRSTI firsti0 1sti0,firsti1 1sti1,FIRSTJ firstj0 1stj0,firstj1 1stj1,"
    "SECONDI secondi0 2ndi0,secondi1 2ndi1,SECONDJ secondj0 2ndj0,secondj1 2ndj1";
constexpr char kSelectOnZero[] =
    "VALUENE nonzero ~=0,VALUEEQ zero eqzero ==0,VALUEGT positive gtzero >0,VALUEGE nonnegative gezero >=0,"
    "VALUELT negative ltzero <0,VALUELE nonpositive lezero <=0";
constexpr char kSelect[] =
    "valuene ~=,valueeq ==,valuegt >,valuege >=,valuelt <,valuele <=,tril,triu,diag,offdiag,ROWINDEX rowne,rowle,rowgt,"
    "COLINDEX colne,colle,colgt";

struct Definition {
  string code;
  string function;                 // the name of the C function, if the code is a whole one
  std::vector<const Type*> types;  // then those of its parameters
  Matrix identity;
};

struct State {
  std::map<string, Definition> definitions;
  std::map<string, void*> known;  // by kind, name and type
};
State& state = *new State;

// What is made stays alive, because a monoid or semiring may be built on it.
template <class Handle, class Make>
Handle remembered(const char* kind, const string& name, const Type& type, Make make) {
  const string key = kind + (":" + name + ":") + type.name;
  const auto found = state.known.find(key);
  if (found != state.known.end()) return static_cast<Handle>(found->second);
  Handle handle = make();
  state.known[key] = handle;
  return handle;
}

string stem_in(const char* table, const string& name) {
  const string wanted = lower_case(name);
  for (const string& item : split(table, ',')) {
    std::vector<string> names = split(item, ' ');
    for (const string& other : names) {
      if (other != wanted) continue;
      for (char& c : names[0]) c = static_cast<char>(toupper(c));
      return names[0];
    }
  }
  return "";
}

template <class Handle>
Handle symbol(const string& name) {
  static void* const library = [] {
    Dl_info info{};
    dladdr(reinterpret_cast<void*>(&Weft_last_error), &info);
    return dlopen(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  }();
  for (const char* prefix : {"GrB_", "GxB_"}) {
    if (void* address = dlsym(library, (prefix + name).c_str())) return *static_cast<Handle*>(address);
  }
  return nullptr;
}

// A name without its type.
struct Name {
  string text;
  const Type* type;
  bool explicit_type = false;

  Name(const string& name, const Type& fallback, size_t words = 1) : text(name), type(&fallback) {
    const std::vector<string> parts = split(name, '.');
    if (parts.size() != words + 1) return;
    type = &type_named(parts.back());
    text.resize(name.rfind('.'));
    explicit_type = true;
  }

  const Definition* definition() const {
    const auto found = state.definitions.find(text);
    return found == state.definitions.end() ? nullptr : &found->second;
  }

  template <class Handle>
  Handle built_in(const char* table, const string& kind) const {
    string stem = stem_in(table, text);
    if (stem.empty()) fail("unknown " + kind + " '" + text + "'");
    const bool positional = stem.starts_with("POSITION") || stem.starts_with("FIRSTI") || stem.starts_with("FIRSTJ") ||
                            stem.starts_with("SECONDI") || stem.starts_with("SECONDJ");
    string suffix = positional && !explicit_type ? "INT64" : type->suffix;
    if (stem == "LXNOR" && (!explicit_type || type == &kLogical)) stem = "EQ", suffix = "BOOL";
    Handle handle = symbol<Handle>(stem + "_" + suffix);
    if (!handle) fail("the " + kind + " '" + text + "' is not defined for " + type->name);
    return handle;
  }
};

// A user's code as a C function of one signature. `types` are those of z, x and perhaps y.
struct Function {
  string name, text;
  std::vector<const Type*> types;

  Function(const Name& op, std::vector<const Type*> wanted, bool with_position = false) : types(std::move(wanted)) {
    const Definition& definition = *op.definition();
    if (!definition.function.empty()) {
      if (with_position || definition.types.size() != types.size()) {
        fail("the C function of '" + op.text + "' has the wrong parameters for this use");
      }
      name = definition.function, text = definition.code, types = definition.types;
      return;
    }
    const string z = types[0]->c_name, x = types[1]->c_name, y = types.size() > 2 ? types[2]->c_name : "";
    name = "grb_" + op.text;
    text = "void " + name + "(" + z + "* z_, const " + x + "* x_";
    if (with_position) text += ", GrB_Index i_, GrB_Index j_";
    if (!y.empty()) text += ", const " + y + "* y_";
    text += ") {\n" + z + " z = 0; const " + x + " x = *x_;\n";
    if (with_position) text += "const int64_t i = i_ + 1, j = j_ + 1;\n";
    if (!y.empty()) text += "const " + y + " y = *y_;\n";
    const bool statements = definition.code.find(';') != string::npos;
    text += (statements ? "{\n" + definition.code + "\n}" : "z = (" + definition.code + "\n);") + "\n*z_ = z;\n}";
  }

  GrB_Type type(size_t k) const { return *types[k]->handle; }

  void check_compiled(GrB_Info info) const {
    int32_t control = 0;
    check(GrB_Global_get_INT32(GrB_GLOBAL, &control, GxB_JIT_C_CONTROL));
    if (info < 0 && control != GxB_JIT_ON) fail("an operator written in C needs a C compiler, and GrB.jit('on')");
    check(info);
  }
};

GrB_Monoid user_monoid(const Name& name) {
  const Matrix& identity = name.definition()->identity;
  if (!identity) fail("'" + name.text + "' is not a monoid, because it was defined without an identity");
  GrB_BinaryOp op = binary_op(name.text, *name.type);
  const Type& type = result_type(op);
  const void* value = mxGetData(to_host(cast(identity, type), "full"));
  GrB_Monoid result = nullptr;
#define NEW_MONOID(prefix, T, c_type) \
  if (*type.handle == prefix##_##T) check(prefix##_Monoid_new_##T(&result, op, *static_cast<const c_type*>(value)))
  NEW_MONOID(GrB, BOOL, bool);
  NEW_MONOID(GrB, INT8, int8_t);
  NEW_MONOID(GrB, INT16, int16_t);
  NEW_MONOID(GrB, INT32, int32_t);
  NEW_MONOID(GrB, INT64, int64_t);
  NEW_MONOID(GrB, UINT8, uint8_t);
  NEW_MONOID(GrB, UINT16, uint16_t);
  NEW_MONOID(GrB, UINT32, uint32_t);
  NEW_MONOID(GrB, UINT64, uint64_t);
  NEW_MONOID(GrB, FP32, float);
  NEW_MONOID(GrB, FP64, double);
  NEW_MONOID(GxB, FC32, GxB_FC32_t);
  NEW_MONOID(GxB, FC64, GxB_FC64_t);
  return result;
}

bool is_logical_monoid(const string& name) {
  const string stem = stem_in(kBinary, name);
  return stem == "LOR" || stem == "LAND" || stem == "LXOR" || stem == "LXNOR" || stem == "EQ" || stem == "NE";
}

// (name, code, function, {types}, identity)
void define(Call& call) {
  const string name = call.text(0);
  for (const char* table : {kUnary, kBinary, kSelectOnZero, kSelect}) {
    if (!stem_in(table, name).empty()) fail("'" + name + "' is the name of a built-in operator");
  }
  Definition definition{call.text(1), call.text(2), {}, Matrix()};
  for (const string& type : split(call.text(3), ',')) {
    if (!type.empty()) definition.types.push_back(&type_named(type));
  }
  if (call.inputs.size() > 4) definition.identity = scalar_of(call.matrix(4));
  state.definitions[name] = std::move(definition);
  std::erase_if(state.known, [&](const auto& item) { return item.first.find(name) != string::npos; });
}

// (kind, name, type)
void describe(Call& call) {
  const string kind = call.text(0), name = call.text(1);
  const Type& type = type_named(call.text(2));
  const char* title = name.c_str();
  if (kind == "unop") check(GxB_UnaryOp_fprint(unary_op(name, type), title, GxB_COMPLETE, nullptr));
  if (kind == "binop") check(GxB_BinaryOp_fprint(binary_op(name, type), title, GxB_COMPLETE, nullptr));
  if (kind == "monoid") check(GxB_Monoid_fprint(monoid(name, type), title, GxB_COMPLETE, nullptr));
  if (kind == "semiring") check(GxB_Semiring_fprint(semiring(name, type), title, GxB_COMPLETE, nullptr));
  if (kind == "selectop") {
    Matrix scalar = constant(1, type);
    check(GxB_IndexUnaryOp_fprint(select_op(name, type, scalar), title, GxB_COMPLETE, nullptr));
  }
}

}  // namespace

GrB_UnaryOp unary_op(const string& name, const Type& type) {
  return remembered<GrB_UnaryOp>("unary", name, type, [&] {
    const Name op(name, type);
    if (!op.definition()) return op.built_in<GrB_UnaryOp>(kUnary, "unary operator");
    const Function f(op, {op.type, op.type});
    GrB_UnaryOp result = nullptr;
    f.check_compiled(GxB_UnaryOp_new(&result, nullptr, f.type(0), f.type(1), f.name.c_str(), f.text.c_str()));
    return result;
  });
}

GrB_BinaryOp binary_op(const string& name, const Type& type) {
  return remembered<GrB_BinaryOp>("binary", name, type, [&] {
    const Name op(name, type);
    if (!op.definition()) return op.built_in<GrB_BinaryOp>(kBinary, "binary operator");
    const Function f(op, {op.type, op.type, op.type});
    GrB_BinaryOp result = nullptr;
    f.check_compiled(
        GxB_BinaryOp_new(&result, nullptr, f.type(0), f.type(1), f.type(2), f.name.c_str(), f.text.c_str()));
    return result;
  });
}

GrB_Monoid monoid(const string& name, const Type& type) {
  return remembered<GrB_Monoid>("monoid", name, type, [&] {
    Name op(name, type);
    if (op.definition()) return user_monoid(op);
    if (is_logical_monoid(op.text) && !op.explicit_type) op.type = &kLogical;
    string stem = stem_in(kBinary, op.text);
    if (op.type == &kLogical) {
      if (stem == "PLUS" || stem == "MAX") stem = "LOR";
      if (stem == "TIMES" || stem == "MIN") stem = "LAND";
      if (stem == "NE") stem = "LXOR";
    }
    auto* result = symbol<GrB_Monoid>(stem + "_" + op.type->suffix + "_MONOID");
    if (!result) fail("'" + op.text + "' is not a monoid on " + op.type->name);
    return result;
  });
}

GrB_Semiring semiring(const string& name, const Type& type) {
  return remembered<GrB_Semiring>("semiring", name, type, [&] {
    const Name both(name, type, 2);
    const std::vector<string> parts = split(both.text, '.');
    if (parts.size() != 2) fail("a semiring is written 'add.multiply' or 'add.multiply.type', not '" + name + "'");
    GrB_BinaryOp multiply = binary_op(both.explicit_type ? parts[1] + "." + both.type->name : parts[1], type);
    if (is_logical_monoid(parts[0]) && !both.explicit_type && &result_type(multiply) != &kLogical) {
      multiply = binary_op(parts[1], kLogical);
    }
    GrB_Semiring result = nullptr;
    check(GrB_Semiring_new(&result, monoid(parts[0] + "." + result_type(multiply).name, type), multiply));
    return result;
  });
}

const Type& result_type(GrB_BinaryOp op) {
  GrB_Type type = nullptr;
  check(GxB_BinaryOp_ztype(&type, op));
  return type_of(type);
}

const Type& result_type(GrB_Monoid op) {
  GrB_BinaryOp add = nullptr;
  check(GxB_Monoid_operator(&add, op));
  return result_type(add);
}

bool select_takes_scalar(const string& name) { return stem_in(kSelectOnZero, Name(name, kDouble).text).empty(); }

GrB_IndexUnaryOp select_op(const string& name, const Type& type, Matrix& scalar) {
  const Name op(name, scalar ? common_type(type, scalar.type()) : type);
  const bool given = scalar != nullptr;
  scalar = given ? scalar_of(scalar) : constant(0, type);
  if (op.definition()) {
    return remembered<GrB_IndexUnaryOp>("select", op.text, *op.type, [&] {
      const Function f(op, {&kLogical, op.type, op.type}, true);
      GrB_IndexUnaryOp result = nullptr;
      f.check_compiled(
          GxB_IndexUnaryOp_new(&result, nullptr, f.type(0), f.type(1), f.type(2), f.name.c_str(), f.text.c_str()));
      return result;
    });
  }
  if (!select_takes_scalar(name)) return op.built_in<GrB_IndexUnaryOp>(kSelectOnZero, "select operator");
  const string stem = stem_in(kSelect, op.text);
  const bool on_line = stem.starts_with("ROW") || stem.starts_with("COL"), on_value = stem.starts_with("VALUE");
  if (!given && (on_line || on_value)) fail("the select operator '" + name + "' needs a scalar");
  if (stem.empty() || on_value) return op.built_in<GrB_IndexUnaryOp>(kSelect, "select operator");

  int64_t k = to_integer(to_host(scalar, "full"), on_line ? "a row or column" : "a diagonal");
  if (on_line) k = stem.ends_with("INDEX") ? 1 - k : k - 1;  // i + k is nonzero off the line
  scalar = column_of(&k, kInt64, 1);
  return symbol<GrB_IndexUnaryOp>(stem.ends_with("INDEX") ? stem + "_INT64" : stem);
}

void forget_operators() { state = {}; }

Commands operator_commands() { return {{"define", define}, {"describe", describe}}; }

}  // namespace gateway
