// A list of tokens and a count of brackets are enough to find what our own templates declare. About a user's text,
// every guess errs on the safe side.
#include "jit/words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <vector>

#include "jit/tokens.hpp"

namespace weft::jit {
namespace {

using Names = std::set<std::string_view>;

bool could_collide(std::string_view word) {
  return in_word(word[0]) && !is_digit(word[0]) && word[0] != '_' && word != "defined" && !word.starts_with("weft_") &&
         !word.starts_with("WEFT_");
}

Names words_in(const std::vector<Token>& tokens) {
  Names words;
  for (const Token& token : tokens) {
    if (could_collide(token.text)) words.insert(token.text);
  }
  return words;
}

// Functions, variables, typedefs, tags and enumerators.
Names file_scope_names(const std::vector<Token>& tokens) {
  Names names;
  Names others = {"struct", "union", "enum"};
  int depth = 0;
  bool in_enum = false;
  for (size_t k = 0; k + 2 < tokens.size(); k++) {
    const std::string_view word = tokens[k].text;
    const std::string_view next = tokens[k + 1].text;
    if (tokens[k].in_directive) {
      if (word == "define") others.insert(next);
      continue;
    }
    depth += (word == "(" || word == "{") - (word == ")" || word == "}");
    if (depth == 0) in_enum = word == "enum" || (in_enum && next == "{");
    const bool declares = in_enum && depth == 1 ? tokens[k - 1].text == "{" || tokens[k - 1].text == ","
                                                : depth == 0 && next.find_first_of("({[=;") == 0;
    const bool is_return_type = next == "(" && tokens[k + 2].text == "*";  // of a pointer to a function
    if (declares && !is_return_type && could_collide(word) && !others.contains(word)) names.insert(word);
  }
  return names;
}

bool looks_like_library_name(std::string_view word) {
  const auto is_capital = [](char c) { return c >= 'A' && c <= 'Z'; };
  if (word.starts_with("GxB_")) return false;
  if (word.ends_with("_t")) return !word.starts_with("int") && !word.starts_with("uint") && word != "size_t";
  return (word.size() > 1 && is_capital(word[0]) && (is_capital(word[1]) || word[1] == '_')) || word[0] == '_' ||
         is_one_of(word, {"#", "I", "complex", "math_errhandling", "uint", "ulong", "ushort"});
}

}  // namespace

bool may_use_library(std::string_view text, std::string_view own_name) {
  std::string_view previous = ";";
  for (const Token& token : tokens_of(text, Prose::keep)) {
    const bool calls = token.text == "(" && (previous == ")" || in_word(previous[0])) &&
                       !is_one_of(previous, {own_name, "if", "else", "for", "while", "switch", "sizeof", "return"});
    if (calls || looks_like_library_name(token.text)) return true;
    previous = token.text;
  }
  return false;
}

bool includes_headers(std::string_view text) {
  const std::vector<Token> tokens = tokens_of(text, Prose::skip);
  return std::any_of(tokens.begin(), tokens.end(),
                     [](const Token& token) { return token.in_directive && token.text == "include"; });
}

std::string isolate_names(std::string_view user_text, std::string_view our_text) {
  const std::vector<Token> ours = tokens_of(our_text, Prose::skip);
  const Names theirs = words_in(tokens_of(user_text, Prose::keep));
  const bool unseen_macros = theirs.contains("include");
  std::string before;
  std::string after;
  for (const std::string_view word : words_in(ours)) {
    if (!unseen_macros && !(theirs.contains("define") && theirs.contains(word))) continue;
    before += fmt::format("#pragma push_macro(\"{}\")\n", word);
    after += fmt::format("#undef {0}\n#pragma pop_macro(\"{0}\")\n", word);
  }
  for (const std::string_view name : file_scope_names(ours)) after += fmt::format("#define {0} weft_own_{0}\n", name);
  return fmt::format("{}{}\n{}", before, user_text, after);
}

}  // namespace weft::jit
