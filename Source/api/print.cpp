// The GxB_*_fprint calls. Each prints "name: summary" on one line, and from GxB_SHORT up, indented details.
#include "api/control.hpp"
#include "api/names.hpp"
#include "api/printer.hpp"

namespace weft {
namespace {

std::string_view type_text(const Type* type) { return type ? display_name(*type) : "any"; }

std::string title(const char* kind, const AlgebraObject& object) {
  const std::string_view name = display_name(object, "");
  return fmt::format("{} {}{}{}", object.user ? "user" : "built-in", kind, name.empty() ? "" : " ", name);
}

void print_definition(const Printer& out, const AlgebraObject& object) {
  if (out.shows_details() && object.user && !object.user->definition.empty()) out.line("  {}", object.user->definition);
}

enum class Inputs { one, two };

void print_operator(const Printer& out, std::string_view label, const char* kind, const Operator& op, Inputs count) {
  std::string inputs(type_text(op.x));
  if (count == Inputs::two) inputs += fmt::format(", {}", type_text(op.y));
  if (op.theta_type) inputs += fmt::format(", theta {}", type_text(op.theta_type));
  if (op.theta) inputs += " = " + out.value(op.theta, *op.theta_type);
  out.line("{}{}: ({}) -> {}", label, title(kind, op), inputs, type_text(op.z));
  print_definition(out, op);
}

void print(const Printer& out, std::string_view label, const Type& type) {
  const std::string_view in_c = c_name(type);
  out.line("{}{}{}{}, {} bytes", label, title("Type", type), in_c.empty() ? "" : ", ", in_c, type.size);
  print_definition(out, type);
}

void print(const Printer& out, std::string_view label, const GB_UnaryOp_opaque& op) {
  print_operator(out, label, "UnaryOp", op, Inputs::one);
}

void print(const Printer& out, std::string_view label, const Operator& op) {
  print_operator(out, label, "BinaryOp", op, Inputs::two);
}

void print(const Printer& out, std::string_view label, const GB_IndexUnaryOp_opaque& op) {
  print_operator(out, label, "IndexUnaryOp", op, Inputs::two);
}

void print(const Printer& out, std::string_view label, const GB_IndexBinaryOp_opaque& op) {
  print_operator(out, label, "IndexBinaryOp", op, Inputs::two);
}

void print(const Printer& out, std::string_view label, const GB_SelectOp_opaque& op) {
  out.line("{}{}", label, title("SelectOp", op));
}

void print(const Printer& out, std::string_view label, const Monoid& monoid) {
  const Type& type = *live(monoid.op, "the monoid's operator").z;
  out.line("{}{}, identity {}{}", label, title("Monoid", monoid), out.value(monoid.identity, type),
           monoid.terminal ? ", terminal " + out.value(monoid.terminal, type) : "");
  if (out.shows_details()) print(out, "  operator: ", *monoid.op);
}

void print(const Printer& out, std::string_view label, const Semiring& semiring) {
  live(semiring.add, "the semiring's monoid");
  live(semiring.multiply, "the semiring's multiplier");
  out.line("{}{}", label, title("Semiring", semiring));
  if (!out.shows_details()) return;
  print(out, "  add: ", *semiring.add);
  print(out, "  multiply: ", *semiring.multiply);
}

std::string title(const char* kind, const ControlObject& object) {
  return fmt::format("{}{}{}", kind, object.name().empty() ? "" : " ", object.name());
}

void print(const Printer& out, std::string_view label, const GB_Descriptor_opaque& descriptor) {
  const Options& o = descriptor.options;
  std::string list;
  const auto add = [&](bool on, std::string_view text) {
    if (on) list += fmt::format("{}{}", list.empty() ? "" : ", ", text);
  };
  const auto add_number = [&](const char* what, int value) { add(value != 0, fmt::format("{} {}", what, value)); };
  add(o.replace, "replace");
  add(o.structural, "structural mask");
  add(o.complement, "complemented mask");
  add(o.transpose_first, "transpose first input");
  add(o.transpose_second, "transpose second input");
  add(o.secure_import, "secure import");
  add(o.sort != 0, "sort");
  add_number("method", o.method);
  add_number("compression", o.compression);
  add_number("row list", o.row_list);
  add_number("column list", o.column_list);
  add_number("value list", o.value_list);
  out.line("{}{}: {}", label, title("Descriptor", descriptor), list.empty() ? "defaults" : list);
}

void print(const Printer& out, std::string_view label, const GB_Context_opaque& context) {
  out.line("{}{}: {} threads, chunk {}", label, title("Context", context), context.context.threads,
           context.context.chunk);
}

GrB_Info run_print(const char* function, const char* name, const Printer& out,
                   FunctionRef<void(const Printer&, std::string_view label)> body) {
  return guard(function, [&] {
    body(out, name && *name ? fmt::format("{}: ", name) : "");
    out.flush();
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

#define FPRINT(Kind, Handle, statement)                                                                  \
  GrB_Info GxB_##Kind##_fprint(Handle object, const char* name, int level, FILE* file) {                 \
    return run_print(__func__, name, {level, file}, [&](const Printer& out, auto label) { statement; }); \
  }
#define FPRINT_HANDLE(prefix, Kind) FPRINT(Kind, prefix##_##Kind, print(out, label, live(object, "the object")))
#define FPRINT_OBJECT(Kind, shape) \
  FPRINT(Kind, GrB_##Kind, print_object(out, label, live(unwrap(object), "the object"), shape))

extern "C" {

FPRINT_HANDLE(GrB, Type)
FPRINT_HANDLE(GrB, UnaryOp)
FPRINT_HANDLE(GrB, BinaryOp)
FPRINT_HANDLE(GrB, IndexUnaryOp)
FPRINT_HANDLE(GxB, IndexBinaryOp)
FPRINT_HANDLE(GxB, SelectOp)
FPRINT_HANDLE(GrB, Monoid)
FPRINT_HANDLE(GrB, Semiring)
FPRINT_HANDLE(GrB, Descriptor)
FPRINT_HANDLE(GxB, Context)
FPRINT_OBJECT(Scalar, Shape::scalar)
FPRINT_OBJECT(Vector, Shape::vector)
FPRINT_OBJECT(Matrix, Shape::matrix)

}  // extern "C"
