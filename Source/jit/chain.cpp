#include "jit/chain.hpp"

#include <fmt/core.h>

#include "jit/user_text.hpp"

namespace weft::jit {
namespace {

// Step k's value is the local weft_vk.
class ChainWriter {
 public:
  ChainWriter(const Chain& chain, UserText& user) : steps_(chain.steps), user_(user) {
    for (size_t k = 0; k < steps_.size(); k++) write(k, steps_[k], name_of(steps_[k].type));
  }

  // Every load comes before every store, because a step may be stored over an input.
  std::string text() const {
    return fmt::format(
        "{}#define CHAIN_OPERANDS const struct chain_step* weft_steps = frame->arguments;{}\n"
        "#define CHAIN_STEPS(to, p) do {{{}{} \\\n  *(weft_x*)(to) = weft_v{}; }} while (0)\n"
        "#ifdef __clang__\n#define CHAIN_LOOP\n#else\n#define CHAIN_LOOP _Pragma(\"GCC ivdep\")\n#endif\n",
        functions_, operands_, values_, stores_, steps_.size() - 1);
  }

 private:
  std::string name_of(const Type* type) {
    return type->code == TypeCode::user ? user_.add_type(*type) : std::string(kernel_type_name(type->code));
  }

  static std::string converted(const Type* to, const Type* from, const std::string& value) {
    return to == from ? value : cast_expression(to->code, from->code, value);
  }

  // An input as `type`. One that is not read is zero.
  std::string input(int step, const Type* type) {
    if (step < 0) return fmt::format("({}){{0}}", name_of(type));
    return converted(type, steps_[step].type, fmt::format("weft_v{}", step));
  }

  // Defines a function from values to a value, and returns a call to it.
  std::string call(size_t k, const Chain::Step& step) {
    const Operator& op = *step.op;
    const Type *x = op.x ? op.x : op.z, *y = op.y ? op.y : x;
    const std::string z = name_of(op.z), pointers = op.signature == WEFT_UNARY ? "&z, &x" : "&z, &x, &y";
    std::string body;
    if (op.opcode != Opcode::user) {
      body = fmt::format("return {};", operator_expression(op.opcode, x->code));
    } else if (op.user->hash) {
      user_.add_operator(op, fmt::format("weft_user_step{}", k));
      body = fmt::format("{} z; weft_user_step{}({}); return z;", z, k, pointers);
    } else {
      body = fmt::format("{} z; ((void (*)({}))f)({}); return z;", z, parameters(op.signature), pointers);
    }
    functions_ += fmt::format(
        "static inline __attribute__((__always_inline__)) {} weft_step{}(void (*f)(void), const {} x, const {} y) {{ "
        "{} }}\n",
        z, k, name_of(x), name_of(y), body);
    return fmt::format("weft_step{0}(weft_steps[{0}].function, {1}, {2})", k, input(step.inputs[0], x),
                       input(step.inputs[1], y));
  }

  void write(size_t k, const Chain::Step& step, const std::string& type) {
    const auto define = [&](const std::string& value) {
      values_ += fmt::format(" \\\n  const {} weft_v{} = {};", type, k, value);
    };
    if (step.kind == Chain::Kind::scalar) {
      operands_ += fmt::format(" \\\n  const {0} weft_v{1} = *(const {0}*)weft_steps[{1}].input;", type, k);
    } else if (step.kind == Chain::Kind::array) {
      operands_ += fmt::format(" \\\n  const {0}* weft_in{1} = weft_steps[{1}].input;", type, k);
      define(fmt::format("weft_in{}[p]", k));
    } else if (step.kind == Chain::Kind::choose) {
      define(fmt::format("({}) ? {} : {}", input(step.inputs[2], builtin_type(TypeCode::boolean)),
                         input(step.inputs[0], step.type), input(step.inputs[1], step.type)));
    } else if (step.op) {
      values_ += fmt::format(" \\\n  const {} weft_z{} = {};", name_of(step.op->z), k, call(k, step));
      define(converted(step.type, step.op->z, fmt::format("weft_z{}", k)));
    } else {
      define(input(step.inputs[0], step.type));
    }
    if (!step.stored) return;
    operands_ += fmt::format(" \\\n  {0}* weft_out{1} = weft_steps[{1}].output;", type, k);
    stores_ += fmt::format(" \\\n  weft_out{0}[p] = weft_v{0};", k);
  }

  const std::vector<Chain::Step>& steps_;
  UserText& user_;
  std::string functions_, operands_, values_, stores_;
};

}  // namespace

std::string Chain::text(UserText& user) const { return ChainWriter(*this, user).text(); }

}  // namespace weft::jit
