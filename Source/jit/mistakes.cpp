// Much that looks wrong is right: a parameter may be void*, or long long* for int64_t, or of any type if it is unused,
// or is cast, or is passed on. So only a parameter that the body does nothing with but dereference is judged, and
// whatever cannot be read with certainty, such as a definition that a macro makes, is let through.
#include "jit/mistakes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <span>

#include "jit/tokens.hpp"

namespace weft::jit {
namespace {

using Tokens = std::span<const Token>;

// What __builtin_classify_type gives. Integers are below the first.
constexpr int kPointer = 5, kReal = 8, kComplex = 9;

// The bracket that pairs with the one at `start`, looking forwards or backwards; out of range if there is none.
size_t partner(Tokens tokens, size_t start, int step = 1) {
  size_t at = start;
  for (int depth = 0; at < tokens.size(); at += step) {
    depth += is_one_of(tokens[at].text, {"(", "{", "["}) - is_one_of(tokens[at].text, {")", "}", "]"});
    if (depth == 0) break;
  }
  return at;
}

struct Function {
  std::string_view parameter_text;
  std::vector<std::string_view> parameters;  // their names; empty for one that has none to be sure of
  Tokens body;                               // with its braces
};

std::string_view parameter_name(Tokens declaration) {
  std::vector<std::string_view> words;
  for (const Token& token : declaration) {
    if (token.text == "[") break;
    if (token.text == "(") return "";
    if (!is_one_of(token.text, {"const", "volatile", "restrict", "__restrict", "__restrict__"}))
      words.push_back(token.text);
  }
  const bool has_name = words.size() >= 2 && !is_one_of(words.back(), {"*", "char", "short", "int", "long", "double"});
  return has_name ? words.back() : "";
}

Function function_at(Tokens tokens, size_t open, size_t close, size_t end) {
  const char* first = tokens[open].text.data() + 1;
  Function function{.parameter_text = {first, tokens[close].text.data()},
                    .body = tokens.subspan(close + 1, end - close)};
  for (size_t start = open + 1, at = start; at <= close; at++) {
    if (tokens[at].text == "(") at = partner(tokens, at);
    if (tokens[at].text != "," && at != close) continue;
    function.parameters.push_back(parameter_name(tokens.subspan(start, at - start)));
    start = at + 1;
  }
  return function;
}

// Nothing unless there is just one definition, and the preprocessor is sure to leave it as it is.
std::optional<Function> find_function(Tokens tokens, std::string_view name) {
  std::optional<Function> found;
  for (size_t k = 0; k + 1 < tokens.size(); k++) {
    if (tokens[k].in_directive && is_one_of(tokens[k].text, {"undef", "else", "elif"}) && tokens[k - 1].text == "#")
      return std::nullopt;
    if (tokens[k].text != name || tokens[k + 1].text != "(") continue;
    const size_t close = partner(tokens, k + 1);
    if (close + 1 >= tokens.size() || tokens[close + 1].text != "{") continue;
    const size_t end = partner(tokens, close + 1);
    if (found || end >= tokens.size()) return std::nullopt;
    const Tokens whole = tokens.subspan(k, end - k);
    if (std::any_of(whole.begin(), whole.end(), [](const Token& token) { return token.in_directive; }))
      return std::nullopt;
    found = function_at(tokens, k + 1, close, end);
  }
  return found;
}

enum class Use {
  none,         // another name, a member, or (void)p
  dereference,  // *p, p[0] or p->member
  cast,         // (T)p
  assignment,   // the statement p = ...
  other
};

bool starts_statement(Tokens body, size_t k) {
  if (body[k - 1].text != ")") return is_one_of(body[k - 1].text, {";", "{", "}", "else", ":"});
  const size_t open = partner(body, k - 1, -1);
  return open > 0 && open < k && is_one_of(body[open - 1].text, {"if", "for", "while"});
}

Use use_at(Tokens body, size_t k, std::string_view name) {
  const auto near = [&](int offset) { return k + offset < body.size() ? body[k + offset].text : ""; };
  if (near(0) != name || near(-1) == "." || (near(-2) == "-" && near(-1) == ">")) return Use::none;
  if (near(-2) == "void" && near(-1) == ")") return Use::none;
  if (near(1) == "=" && near(2) != "=" && starts_statement(body, k)) return Use::assignment;
  const bool is_stepped = is_one_of(near(1), {"+", "-"}) && near(2) == near(1);
  if (near(-1) == "*" && !is_stepped && near(-2) != "&") return Use::dereference;
  if (near(-2) == "*" && near(-1) == "(" && near(1) == ")") return Use::dereference;
  const bool is_followed = (near(1) == "-" && near(2) == ">") || (near(1) == "[" && near(2) == "0" && near(3) == "]");
  if (is_followed && near(-1) != "&") return Use::dereference;
  return near(-1) == ")" && !starts_statement(body, k) ? Use::cast : Use::other;
}

struct Uses {
  Uses(Tokens body, std::string_view name) {
    for (size_t k = 1; k < body.size(); k++) {
      const Use use = use_at(body, k, name);
      dereferences += use == Use::dereference;
      casts += use == Use::cast;
      assignments += use == Use::assignment;
      others += use == Use::other;
    }
  }
  bool is_only_dereferenced() const { return dereferences > 0 && casts + assignments + others == 0; }
  bool any() const { return dereferences + casts + assignments + others > 0; }

  int dereferences = 0, casts = 0, assignments = 0, others = 0;
};

// Whether something that is worked out from an input is returned before the result has been touched.
bool returns_result(const Function& function) {
  const Tokens body = function.body;
  const bool is_ever_set = Uses(body, function.parameters[0]).any();
  bool in_return = false, reads_input = false;
  for (size_t k = 1; k + 1 < body.size() && use_at(body, k, function.parameters[0]) == Use::none; k++) {
    if (body[k].text == ";" && in_return && (reads_input || !is_ever_set)) return true;
    if (body[k].text == ";") in_return = reads_input = false;
    in_return |= body[k].text == "return" && body[k + 1].text != ";";
    for (const std::string_view input : function.parameters) {
      const Use use = use_at(body, k, input);
      reads_input |= in_return && (use == Use::dereference || use == Use::cast);
    }
  }
  return false;
}

// The condition on what a parameter points to.
std::string pointee_fits(std::string_view name, const Type& type, bool is_result, bool for_device) {
  const std::string size = fmt::format("sizeof(*{})", name), kind = fmt::format("__builtin_classify_type(*{})", name);
  if (type.code == TypeCode::user) {
    // It may be seen as its first member, but a result must be more than that.
    const std::string within = fmt::format("{} <= {}", size, type.size);
    if (!is_result || for_device) return within;
    return fmt::format("{0} && ({1} == {2} || {1} == 1 || {3} == {4} || {3} > {5})", within, size, type.size, kind,
                       kPointer, kComplex);
  }
  const std::string same_size = fmt::format("{} == {}", size, type.size);
  if (type.code >= TypeCode::fc32) {
    if (for_device) return "1";
    const std::string whole = fmt::format("{0} && {1} >= {2} && {1} != {3}", same_size, kind, kPointer, kReal);
    return is_result ? whole : fmt::format("({}) || ({} == {} && {} == {})", whole, size, type.size / 2, kind, kReal);
  }
  if (for_device) return same_size;
  if (type.code >= TypeCode::fp32)
    return fmt::format("{0} && {1} >= {2} && {1} != {3}", same_size, kind, kPointer, kComplex);
  return fmt::format("{0} && {1} != {2} && {1} != {3}", same_size, kind, kReal, kComplex);
}

// Null stands for an index.
std::vector<const Type*> parameter_types(const Operator& op) {
  switch (op.signature) {
    case WEFT_UNARY: return {op.z, op.x};
    case WEFT_BINARY: return {op.z, op.x, op.y};
    case WEFT_INDEX_UNARY: return {op.z, op.x, nullptr, nullptr, op.y};
    default: return {op.z, op.x, nullptr, nullptr, op.y, nullptr, nullptr, op.theta_type};
  }
}

}  // namespace

std::string signature_check(const Operator& op, std::string_view name, bool for_device) {
  const std::vector<Token> tokens = tokens_of(op.user->definition, Prose::skip);
  const std::optional<Function> function = find_function(tokens, op.user->c_name);
  const std::vector<const Type*> types = parameter_types(op);
  if (!function || function->parameters.size() != types.size()) return "";

  std::string assertions;
  const auto require = [&](std::string_view condition, std::string_view otherwise) {
    assertions += fmt::format("  _Static_assert({}, \"in {}, {}\");\n", condition, op.user->c_name, otherwise);
  };
  for (size_t k = 0; k < types.size(); k++) {
    const std::string_view parameter = function->parameters[k];
    const auto is_in_macro = [&](const Token& token) { return token.in_directive && token.text == parameter; };
    if (parameter.empty()) continue;
    const Uses uses(function->body, parameter);
    if (uses.dereferences + uses.others > 0 && !for_device) {
      require(fmt::format("__builtin_classify_type({}) {} {}", parameter, types[k] ? "==" : "!=", kPointer),
              fmt::format("{} must {}be a pointer", parameter, types[k] ? "" : "not "));
    }
    if (!types[k] || std::any_of(tokens.begin(), tokens.end(), is_in_macro)) continue;
    if (uses.is_only_dereferenced()) {
      const bool is_builtin = types[k]->code != TypeCode::user;
      require(pointee_fits(parameter, *types[k], k == 0, for_device),
              fmt::format("{} must point to {}", parameter,
                          is_builtin ? c_name(*types[k]) : fmt::format("a value of {} bytes", types[k]->size)));
    }
    if (k > 0) continue;
    if (uses.assignments > 0 && uses.casts + uses.others == 0) {
      require("0", fmt::format("{0} = ... changes only the pointer: write *{0} = ...", parameter));
    }
    if (returns_result(*function)) require("0", fmt::format("a returned value is lost: write *{} = ...", parameter));
  }
  return fmt::format("static inline void {}({}) {{\n{}}}\n", name, function->parameter_text, assertions);
}

std::string with_checked_abs(std::string_view text) {
  // It asks about the result too, since the user may have an abs of their own.
  constexpr std::string_view kMacro =
      "#define WEFT_ABS(f, ...) __builtin_choose_expr(sizeof(struct { char weft_byte; _Static_assert("
      "__builtin_classify_type((__VA_ARGS__)) < 8 || __builtin_classify_type(f(__VA_ARGS__)) >= 8, "
      "#f \" drops the fraction of a floating-point number: use fabs\"); }), f(__VA_ARGS__), 0)\n";
  const std::vector<Token> tokens = tokens_of(text, Prose::skip);
  std::string checked;
  const char* copied = text.data();
  for (size_t k = 2; k + 1 < tokens.size(); k++) {
    if (!is_one_of(tokens[k].text, {"abs", "labs", "llabs", "imaxabs"}) || tokens[k + 1].text != "(") continue;
    const std::string_view before = tokens[k - 1].text;
    const bool is_declared = in_word(before[0]) && !is_one_of(before, {"return", "else"});
    const bool is_other_name = is_one_of(before, {".", "#"}) || (tokens[k - 2].text == "-" && before == ">");
    if (is_declared || is_other_name) continue;
    checked.append(copied, tokens[k].text.data()).append(fmt::format("WEFT_ABS({}, ", tokens[k].text));
    copied = tokens[k + 1].text.data() + 1;
  }
  return checked.empty() ? std::string(text) : std::string(kMacro) + checked.append(copied, text.data() + text.size());
}

}  // namespace weft::jit
