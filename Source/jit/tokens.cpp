#include "jit/tokens.hpp"

#include <algorithm>

namespace weft::jit {
namespace {

// An open quote ends with its line.
size_t past_quoted(std::string_view code, size_t start) {
  size_t at = start + 1;
  while (at < code.size() && code[at] != code[start] && code[at] != '\n') at += code[at] == '\\' ? 2 : 1;
  return at < code.size() && code[at] == '\n' ? at : at + 1;
}

}  // namespace

std::vector<Token> tokens_of(std::string_view code, Prose prose) {
  const bool skips = prose == Prose::skip;
  std::vector<Token> tokens;
  bool in_directive = false;
  for (size_t at = 0, end = 0; at < code.size(); at = end) {
    const std::string_view pair = code.substr(at, 2);
    end = at + 1;
    if (skips && pair == "/*") {
      end = std::min(code.find("*/", at + 2), code.size()) + 2;
    } else if (skips && pair == "//") {
      end = code.find('\n', at);
    } else if (skips && (code[at] == '"' || code[at] == '\'')) {
      end = past_quoted(code, at);
      tokens.push_back({code.substr(at, 1), in_directive});
    } else if (pair == "\\\n") {
      end++;
    } else if (code[at] == '\n') {
      in_directive = false;
    } else if (static_cast<unsigned char>(code[at]) > ' ') {
      in_directive |= code[at] == '#';
      while (in_word(code[at]) && end < code.size() && in_word(code[end])) end++;
      tokens.push_back({code.substr(at, end - at), in_directive});
    }
  }
  return tokens;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

}  // namespace weft::jit
