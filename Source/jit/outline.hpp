// What the tokens of a C function say about how it uses its parameters. Whatever is not certain is Use::other.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "jit/tokens.hpp"

namespace weft::jit {

using Tokens = std::span<const Token>;

// Whether the tokens from `first` on are these. "" stands for any one.
bool reads(Tokens tokens, ptrdiff_t first, std::initializer_list<std::string_view> texts);
// The bracket that pairs with the one at `start`, looking forwards or backwards; tokens.size() if there is none.
size_t partner(Tokens tokens, size_t start, int step = 1);

struct Function {
  std::string_view parameter_text;
  std::vector<std::string_view> parameters;  // their names; empty for one that has none to be sure of
  Tokens body;                               // with its braces
};

// Each definition of that name. One with a function or a directive inside it, other than a pragma, is left out.
std::vector<Function> definitions_of(std::string_view name, Tokens tokens);
// Whether a macro's body has the name, other than as a parameter of its own.
bool is_used_by_a_macro(std::string_view name, Tokens tokens);

enum class Use {
  none,         // another name, a member, (void)p, or a test for null
  dereference,  // *p, p[0] or p->member
  viewed,       // *(float*)p, with a built-in type
  cast,         // (T)p
  assignment,   // the statement p = ...
  step,         // the statement p += ...
  other
};

Use use_at(Tokens body, size_t k, std::string_view name);
// For a use that is `viewed`: the type.
std::string_view viewed_type(Tokens body, size_t k);

}  // namespace weft::jit
