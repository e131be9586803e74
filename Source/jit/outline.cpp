#include "jit/outline.hpp"

#include <algorithm>

namespace weft::jit {
namespace {

std::string_view text_at(Tokens tokens, ptrdiff_t k) { return k >= 0 && k < std::ssize(tokens) ? tokens[k].text : ";"; }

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
    if (at >= tokens.size() || (tokens[at].text != "," && at != close)) continue;
    function.parameters.push_back(parameter_name(tokens.subspan(start, at - start)));
    start = at + 1;
  }
  return function;
}

bool starts_statement(Tokens body, ptrdiff_t k) {
  if (text_at(body, k - 1) != ")") return is_one_of(text_at(body, k - 1), {";", "{", "}", "else", ":"});
  const auto open = static_cast<ptrdiff_t>(partner(body, k - 1, -1));
  return open < k && is_one_of(text_at(body, open - 1), {"if", "for", "while"});
}

// Whether the expression that starts at k follows the & of &*p or &(p[0]), and not that of a & b or a && b.
bool has_address_taken(Tokens body, ptrdiff_t k) {
  while (text_at(body, k - 1) == "(") k--;
  if (text_at(body, k - 1) != "&") return false;
  const std::string_view before = text_at(body, k - 2);
  const bool ends_operand = before == "]" || (in_word(before[0]) && before != "return");  // a ) may end a cast
  return before != "&" && !ends_operand;
}

bool is_null_test(Tokens body, ptrdiff_t k) {
  const bool is_compared = is_one_of(text_at(body, k + 1), {"=", "!"}) && reads(body, k + 2, {"=", "NULL"});
  return is_compared || (text_at(body, k - 1) == "!" && is_one_of(text_at(body, k + 1), {")", "|", "&"}));
}

// GNU C lets a function be defined inside another, with parameters and return statements of its own.
bool has_nested_function(Tokens body) {
  for (ptrdiff_t k = 0; k < std::ssize(body); k++) {
    if (!reads(body, k, {")", "{"})) continue;
    const auto open = static_cast<ptrdiff_t>(partner(body, k, -1));
    const std::string_view name = text_at(body, open - 1), type = text_at(body, open - 2);
    const bool is_name = in_word(name[0]) && !is_one_of(name, {"if", "for", "while", "switch", "return"});
    if (is_name && (in_word(type[0]) || type == "*")) return true;
  }
  return false;
}

}  // namespace

bool reads(Tokens tokens, ptrdiff_t first, std::initializer_list<std::string_view> texts) {
  return std::all_of(texts.begin(), texts.end(),
                     [&](std::string_view text) { return text_at(tokens, first++) == text || text.empty(); });
}

size_t partner(Tokens tokens, size_t start, int step) {
  int depth = 0;
  for (auto at = static_cast<ptrdiff_t>(start); at >= 0 && at < std::ssize(tokens); at += step) {
    depth += is_one_of(tokens[at].text, {"(", "{", "["}) - is_one_of(tokens[at].text, {")", "}", "]"});
    if (depth == 0) return at;
  }
  return tokens.size();
}

std::vector<Function> definitions_of(std::string_view name, Tokens tokens) {
  std::vector<Function> found;
  for (size_t k = 0; k < tokens.size(); k++) {
    if (tokens[k].in_directive || !reads(tokens, k, {name, "("})) continue;
    const size_t close = partner(tokens, k + 1);
    const size_t end = reads(tokens, close + 1, {"{"}) ? partner(tokens, close + 1) : tokens.size();
    bool is_plain = end < tokens.size();
    for (size_t at = k; is_plain && at < end; at++)
      is_plain = tokens[at].text != "#" || tokens[at + 1].text == "pragma";
    if (!is_plain) continue;
    Function function = function_at(tokens, k + 1, close, end);
    if (!has_nested_function(function.body)) found.push_back(std::move(function));
  }
  return found;
}

bool is_used_by_a_macro(std::string_view name, Tokens tokens) {
  bool is_its_parameter = false;
  size_t parameters_end = 0;
  for (size_t k = 0; k < tokens.size(); k++) {
    if (reads(tokens, k, {"#", "define"})) {
      const bool has_parameters = reads(tokens, k + 3, {"("}) && tokens[k + 2].text.end() == tokens[k + 3].text.begin();
      parameters_end = has_parameters ? partner(tokens, k + 3) : 0;
      is_its_parameter = false;
    }
    if (!tokens[k].in_directive || tokens[k].text != name) continue;
    is_its_parameter |= k < parameters_end;
    if (!is_its_parameter) return true;
  }
  return false;
}

std::string_view viewed_type(Tokens body, size_t k) {
  const auto at = static_cast<ptrdiff_t>(k);
  const std::string_view type = text_at(body, at - 3);
  const bool is_dereferenced = reads(body, at - 5, {"*", "("}) || reads(body, at - 6, {"*", "(", "const"});
  const bool is_known = is_one_of(type, {"float", "double", "int", "int32_t", "uint32_t", "int64_t", "uint64_t"});
  return is_dereferenced && is_known && reads(body, at - 2, {"*", ")"}) ? type : "";
}

Use use_at(Tokens body, size_t k, std::string_view name) {
  if (body[k].text != name) return Use::none;
  auto first = static_cast<ptrdiff_t>(k), next = first + 1;
  if (reads(body, first - 1, {"."}) || reads(body, first - 2, {"-", ">"})) return Use::none;
  if (reads(body, first - 2, {"void", ")"}) || is_null_test(body, first)) return Use::none;
  if (!viewed_type(body, k).empty()) return Use::viewed;
  // Brackets around the name alone change nothing, unless they are a call's.
  if (reads(body, first - 1, {"(", name, ")"}) && is_one_of(text_at(body, first - 2), {"*", "(", ";", "{", "}", "="})) {
    first--;
    next++;
  }
  if (starts_statement(body, first)) {
    if (reads(body, next, {"=", "NULL"})) return Use::none;
    if (reads(body, next, {"="}) && !reads(body, next + 1, {"="})) return Use::assignment;
    if (is_one_of(text_at(body, next), {"+", "-"}) && reads(body, next + 1, {"="})) return Use::step;
  } else if (reads(body, first - 1, {")"})) {
    return Use::cast;
  }
  const bool is_stepped = reads(body, next, {"+", "+"}) || reads(body, next, {"-", "-"});
  if (reads(body, first - 1, {"*"}) && !is_stepped && !has_address_taken(body, first - 1)) return Use::dereference;
  const bool is_followed = reads(body, next, {"-", ">"}) || reads(body, next, {"[", "0", "]"});
  return is_followed && !has_address_taken(body, first) ? Use::dereference : Use::other;
}

}  // namespace weft::jit
