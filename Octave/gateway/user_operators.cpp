#include "user_operators.hpp"

namespace gateway {
namespace {

// A user's code as a C function of one signature. `types` are those of z, x and perhaps y.
struct Function {
  string name, text;
  std::vector<const Type*> types;

  Function(const Definition& definition, std::vector<const Type*> wanted, bool with_position = false)
      : name(definition.name), text(definition.code), types(definition.parameters) {
    if (!types.empty()) {
      if (with_position || types.size() != wanted.size()) {
        fail("the C function of '" + name + "' has the wrong parameters for this use");
      }
      return;
    }
    types = std::move(wanted);
    const string z = types[0]->c_name, x = types[1]->c_name, y = types.size() > 2 ? types[2]->c_name : "";
    name = "grb_" + definition.name;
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
};

void check_compiled(GrB_Info info) {
  int32_t control = 0;
  check(GrB_Global_get_INT32(GrB_GLOBAL, &control, GxB_JIT_C_CONTROL));
  if (info < 0 && control != GxB_JIT_ON) fail("an operator written in C needs a C compiler, and GrB.jit('on')");
  check(info);
}

}  // namespace

GrB_UnaryOp Definition::unary_op(const Type& type) const {
  const Function f(*this, {&type, &type});
  GrB_UnaryOp op = nullptr;
  check_compiled(GxB_UnaryOp_new(&op, nullptr, f.type(0), f.type(1), f.name.c_str(), f.text.c_str()));
  return op;
}

GrB_BinaryOp Definition::binary_op(const Type& type) const {
  const Function f(*this, {&type, &type, &type});
  GrB_BinaryOp op = nullptr;
  check_compiled(GxB_BinaryOp_new(&op, nullptr, f.type(0), f.type(1), f.type(2), f.name.c_str(), f.text.c_str()));
  return op;
}

GrB_IndexUnaryOp Definition::select_op(const Type& type) const {
  const Function f(*this, {&kLogical, &type, &type}, /*with_position=*/true);
  GrB_IndexUnaryOp op = nullptr;
  check_compiled(GxB_IndexUnaryOp_new(&op, nullptr, f.type(0), f.type(1), f.type(2), f.name.c_str(), f.text.c_str()));
  return op;
}

}  // namespace gateway
