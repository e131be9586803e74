// C text as a list of words and single punctuation marks. There is no parser here, and no preprocessor.
#pragma once

#include <initializer_list>
#include <string_view>
#include <vector>

namespace weft::jit {

struct Token {
  std::string_view text;  // points into the code
  bool in_directive;
};

// Whether what stands in comments and in quotes counts.
enum class Prose { keep, skip };

std::vector<Token> tokens_of(std::string_view code, Prose prose);

inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
// Names may have letters beyond ASCII, whose bytes are negative only where `char` is signed.
inline bool in_word(char c) {
  return c == '_' || is_digit(c) || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || (c & 0x80) != 0;
}
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words);

}  // namespace weft::jit
