// The C text of a kernel: preface, users' definitions, a macro header written from the key, and the family's template.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "jit/key.hpp"

namespace weft::jit {

// What a built unit says about itself, through its one exported function.
struct Identity {
  uint64_t key_high, key_low;
  uint64_t version;  // a hash of the unit's text
  weft_function function;

  Key key() const { return Key{key_high} << 64 | key_low; }
};

using Query = const Identity* (*)();
constexpr const char* kQuerySymbol = "weft_query";

// One translation unit. It refers to none of the user's objects, so it can wait in a queue.
struct Unit {
  std::string name;
  Key key = 0;
  uint64_t version = 0;
  uint64_t user_text_hash = 0;          // 0 if it has no text of the user's
  std::vector<std::string> user_names;  // what that text defines
  bool includes_headers = false;        // that text does
  bool uses_library = false;            // that text may need the whole C library
  bool has_fallback = false;            // a generic kernel runs if it cannot be built
  bool uses_math = false;               // a built-in operator may call the math library
  std::string_view prelude;             // these two are in the package
  std::string_view body;
  std::string head;  // what stands between them

  std::string text() const;
  bool matches(const Identity& identity) const { return identity.version == version && identity.key() == key; }
};

class UserText;
// The macro header for a key. The definitions that it calls are added to `user`.
std::string macro_header(const Recipe& recipe, UserText& user);

// `hash` goes into the name.
Unit kernel_unit(const Recipe& recipe, uint64_t hash, std::string_view preface);
// Its function is the operator.
Unit operator_unit(const Operator& op, std::string_view preface);
// Its function takes nothing and returns the typedef's size as a size_t.
Unit size_unit(const Type& type, std::string_view preface);
// The least that a working toolchain can build.
Unit probe_unit();

}  // namespace weft::jit
