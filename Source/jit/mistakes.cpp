// Much that looks wrong is right: a parameter may be void*, or long long* for int64_t, or of any type if it is unused,
// or is cast, or is passed on. So only a parameter that the body does nothing with but dereference is judged, and
// whatever cannot be read with certainty, such as a definition that a macro makes, is let through.
//
// An operator's checks stand in a function with the same parameters, straight after its own, where the preprocessor
// treats both alike.
#include "jit/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "jit/outline.hpp"

namespace weft::jit {
namespace {

// Text to put before each of some places in the code.
using Insertions = std::multimap<const char*, std::string>;

// Conditions on the type of an expression, by GCC's numbers for classes of types. Clang has them too.
std::string has_class(std::string_view value, std::string_view test) {
  return fmt::format("(__builtin_classify_type({}) {})", value, test);
}
std::string is_integer(std::string_view value) { return has_class(value, "< 5"); }
std::string is_pointer(std::string_view value) { return has_class(value, "== 5"); }
std::string is_real(std::string_view value) { return has_class(value, "== 8"); }
std::string is_complex(std::string_view value) { return has_class(value, "== 9"); }

// Null stands for an index.
std::vector<const Type*> parameter_types(const Operator& op) {
  switch (op.signature) {
    case WEFT_UNARY: return {op.z, op.x};
    case WEFT_BINARY: return {op.z, op.x, op.y};
    case WEFT_INDEX_UNARY: return {op.z, op.x, nullptr, nullptr, op.y};
    default: return {op.z, op.x, nullptr, nullptr, op.y, nullptr, nullptr, op.theta_type};
  }
}

class SignatureCheck {
 public:
  // `code` is all of the user's that comes before the function's end.
  SignatureCheck(const Operator& op, const Function& function, Tokens code, bool for_device)
      : op_(op), function_(function), code_(code), for_device_(for_device) {
    const std::vector<const Type*> types = parameter_types(op);
    if (function.parameters.size() != types.size()) return;
    for (size_t k = 0; k < types.size(); k++) {
      const std::string_view name = function.parameters[k];
      if (name.empty()) continue;
      check_pointer(name, types[k] != nullptr);
      if (!types[k] || is_used_by_a_macro(name, code)) continue;
      check_pointee(name, *types[k], /*is_result=*/k == 0);
      if (k == 0) check_result_is_set(name);
    }
  }

  const std::string& assertions() const { return assertions_; }

 private:
  void require(std::string_view condition, std::string_view otherwise) {
    assertions_ += fmt::format("  _Static_assert({}, \"in {}, {}\");\n", condition, op_.user->c_name, otherwise);
  }

  std::set<Use> uses_of(std::string_view name) const {
    std::set<Use> uses;
    for (size_t k = 0; k < function_.body.size(); k++) uses.insert(use_at(function_.body, k, name));
    uses.erase(Use::none);
    return uses;
  }

  void check_pointer(std::string_view name, bool is_wanted) {
    // A number may be cast to a pointer, but not to another number.
    bool is_read = uses_of(name).contains(Use::dereference) || uses_of(name).contains(Use::other);
    for (size_t k = 0; k < function_.body.size(); k++) {
      is_read |=
          use_at(function_.body, k, name) == Use::cast && is_one_of(function_.body[k - 2].text, {"float", "double"});
    }
    if (!is_read || for_device_) return;
    require((is_wanted ? "" : "!") + is_pointer(name),
            fmt::format("{} must {}be a pointer", name, is_wanted ? "" : "not "));
  }

  // The condition on a value that stands for one of `type`. A struct or an array of the right size may stand for any.
  std::string fits(const std::string& value, const Type& type, bool is_result) const {
    const auto has_size = [&](std::string_view test, size_t size) {
      return fmt::format("sizeof({}) {} {}", value, test, size);
    };
    if (type.code == TypeCode::user) {
      // It may be seen as its first member, but a result must be more than one number in it.
      if (!is_result || for_device_) return has_size("<=", type.size);
      return fmt::format("{} || ({} && ({} || !({} || {} || {})))", has_size("==", type.size), has_size("<", type.size),
                         has_size("==", 1), is_integer(value), is_real(value), is_complex(value));
    }
    const bool wants_complex = type.code >= TypeCode::fc32, wants_real = !wants_complex && type.code >= TypeCode::fp32;
    if (for_device_) return wants_complex ? "1" : has_size("==", type.size);
    std::string condition = has_size("==", type.size);
    if (wants_real || wants_complex) condition += " && !" + is_integer(value);
    if (!wants_real) condition += " && !" + is_real(value);
    if (!wants_complex) condition += " && !" + is_complex(value);
    // A complex input may be seen as its real part.
    return wants_complex && !is_result
               ? fmt::format("({}) || ({} && {})", condition, has_size("==", type.size / 2), is_real(value))
               : condition;
  }

  void check_pointee(std::string_view name, const Type& type, bool is_result) {
    const std::string wanted = fmt::format("{} must point to {}", name,
                                           type.user ? fmt::format("a value of {} bytes", type.size) : c_name(type));
    const std::set<Use> uses = uses_of(name);
    if (uses == std::set{Use::dereference}) require(fits(fmt::format("*{}", name), type, is_result), wanted);
    if (uses != std::set{Use::viewed} || type.code >= TypeCode::fc32) return;
    // A cast may be there to see the bits, or some of an input's.
    for (size_t k = 0; k < function_.body.size(); k++) {
      const std::string_view seen_as = function_.body[k].text == name ? viewed_type(function_.body, k) : "";
      if (seen_as.empty() || !(is_result || is_one_of(seen_as, {"float", "double"}))) continue;
      require(fmt::format("sizeof({}) == {}", seen_as, type.size), wanted);
    }
  }

  bool reads_an_input(Tokens statement) const {
    for (const std::string_view name : function_.parameters) {
      for (size_t k = 0; k < statement.size(); k++) {
        const Use use = use_at(statement, k, name);
        if (use == Use::dereference || use == Use::viewed || use == Use::cast) return true;
      }
    }
    return false;
  }

  // Whether a value is returned before the result is first touched. A status may be, unless the result never is.
  bool returns_result(std::string_view z) const {
    const Tokens body = function_.body;
    const auto is_include = [](const Token& token) { return token.in_directive && token.text == "include"; };
    const bool may_be_set = !uses_of(z).empty() || std::any_of(code_.begin(), code_.end(), is_include);
    size_t start = 0;  // of the return statement that is being read, if any
    for (size_t k = 1; k < body.size() && use_at(body, k, z) == Use::none; k++) {
      if (body[k].text == "return" && !reads(body, k + 1, {";"})) start = k;
      if (body[k].text != ";" || start == 0) continue;
      if (!may_be_set || reads_an_input(body.subspan(start, k - start))) return true;
      start = 0;
    }
    return false;
  }

  void check_result_is_set(std::string_view z) {
    const std::set<Use> uses = uses_of(z);
    const bool is_copied = uses.contains(Use::cast) || uses.contains(Use::other) || uses.contains(Use::step);
    if ((uses.contains(Use::assignment) && !is_copied) || uses == std::set{Use::step}) {
      require("0", fmt::format("{0} = ... changes only the pointer: write *{0} = ...", z));
    }
    if (returns_result(z)) require("0", fmt::format("a returned value is lost: write *{} = ...", z));
    const std::string_view x = function_.parameters[1];
    for (size_t k = 1; k < function_.body.size() && !x.empty() && !for_device_; k++) {
      if (!reads(function_.body, k, {"*", z, "=", x, ";"}) || in_word(function_.body[k - 1].text[0])) continue;
      require("!" + is_pointer(x), fmt::format("*{0} = {1} stores an address: write *{0} = *{1}", z, x));
    }
  }

  const Operator& op_;
  const Function& function_;
  Tokens code_;
  bool for_device_;
  std::string assertions_;
};

void check_signature(const OperatorText& text, std::string_view code, Tokens tokens, bool for_device,
                     Insertions& insertions) {
  const auto first_at = [&](size_t offset) {
    return std::partition_point(tokens.begin(), tokens.end(),
                                [&](const Token& token) { return token.text.data() < code.data() + offset; });
  };
  const Tokens own(first_at(text.begin), first_at(text.end)), so_far(tokens.begin(), own.end());
  for (const Function& function : definitions_of(text.op->user->c_name, own)) {
    const SignatureCheck check(*text.op, function, so_far, for_device);
    if (check.assertions().empty()) continue;
    insertions.emplace(function.body.back().text.end(),
                       fmt::format("\nstatic inline void weft_check{}({}) {{\n{}}}\n", insertions.size(),
                                   function.parameter_text, check.assertions()));
  }
}

// It passes on an argument of `f`. The call to the function that is an error is dropped from a branch that is not
// taken, as in a _Generic. The result's type is asked too, since a header may have made an abs of its own.
std::string abs_macro() {
  return fmt::format(
      "void weft_abs_error(void) __attribute__((error(\"an integer abs drops the fraction of a floating-point number: "
      "use fabs\")));\n"
      "#define WEFT_WHOLE(f, target, ...) ({{ __auto_type weft_number = +(__VA_ARGS__); "
      "if (!{} && {} && !{}) weft_abs_error(); weft_number; }})\n",
      is_integer("weft_number"), is_integer("f(weft_number)"), is_integer("target"));
}

// Whether the word at k is a name that is being declared, or a macro's, or a member's.
bool is_no_call(Tokens tokens, size_t k) {
  if (reads(tokens, k - 3, {"#", "define", ""})) return false;  // a macro's body starts with it
  const std::string_view before = tokens[k - 1].text;
  return (in_word(before[0]) && !is_one_of(before, {"return", "else"})) || before == "." ||
         reads(tokens, k - 2, {"-", ">"});
}

// Returns whether there was a call to check.
bool check_abs(Tokens tokens, std::string_view name, Insertions& insertions) {
  std::vector<size_t> calls;
  int depth = 0;
  for (size_t k = 1; k < tokens.size(); k++) {
    if (reads(tokens, k, {"define", name})) return false;
    depth += (tokens[k].text == "{") - (tokens[k].text == "}");
    if (reads(tokens, k, {name, "("}) && !is_no_call(tokens, k) && (depth > 0 || tokens[k].in_directive))
      calls.push_back(k);
  }
  const size_t before = insertions.size();
  for (const size_t k : calls) {
    const size_t close = partner(tokens, k + 1);
    if (close >= tokens.size() || tokens[close].in_directive != tokens[k].in_directive) continue;
    const bool is_constant = std::none_of(&tokens[k + 1], &tokens[close], [](const Token& token) {
      return token.text == "." || (in_word(token.text[0]) && !is_digit(token.text[0]));
    });
    const bool is_rounded = is_one_of(tokens[k + 2].text, {"round", "roundf", "floor", "floorf", "ceil", "ceilf",
                                                           "trunc", "truncf", "rint", "rintf", "nearbyint"}) &&
                            partner(tokens, k + 3) + 1 == close;
    if (is_constant || is_rounded) continue;
    // In `*z = abs(*x);` an integer z would lose the fraction anyway.
    const bool is_stored = k >= 4 && reads(tokens, k - 3, {"*", "", "="}) && !in_word(tokens[k - 4].text[0]) &&
                           reads(tokens, close + 1, {";"});
    const std::string target = is_stored ? fmt::format("*{}", tokens[k - 2].text) : "0.5";
    insertions.emplace(tokens[k + 1].text.end(), fmt::format("WEFT_WHOLE({}, {}, ", name, target));
    insertions.emplace(tokens[close].text.begin(), ")");
  }
  return insertions.size() > before;
}

}  // namespace

std::string with_checks(std::string_view code, const std::vector<OperatorText>& operators, bool for_device) {
  const std::vector<Token> tokens = tokens_of(code, Prose::skip);
  Insertions insertions;
  for (const OperatorText& text : operators) check_signature(text, code, tokens, for_device, insertions);
  bool has_abs = false;
  for (const char* name : {"abs", "labs", "llabs", "imaxabs"})
    has_abs |= !for_device && check_abs(tokens, name, insertions);

  std::string checked = has_abs ? abs_macro() : "";
  const char* copied = code.data();
  for (const auto& [place, text] : insertions) checked.append(std::exchange(copied, place), place).append(text);
  return checked.append(copied, code.end());
}

bool reports_mistake(std::string_view message, std::string_view name) {
  return message.find(fmt::format("in {}, ", name)) != std::string_view::npos ||
         message.find("weft_abs_error") != std::string_view::npos;
}

}  // namespace weft::jit
