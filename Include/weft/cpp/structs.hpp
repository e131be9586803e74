// Part of weft.hpp: the C text of a user's struct, with that of the structs inside it.
#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <utility>

// Defines a struct that operators given as C text can use: WEFT_STRUCT(Point, double x, y;);
#define WEFT_STRUCT(Name, ...)                                                                            \
  struct Name {                                                                                           \
    __VA_ARGS__                                                                                           \
    static constexpr const char* weft_name() { return #Name; }                                            \
    static constexpr const char* weft_text() { return "typedef struct { " #__VA_ARGS__ " } " #Name ";"; } \
  }

namespace weft {
inline namespace v1 {

// A user type's C name and typedef. Specialise it for a struct that WEFT_STRUCT did not define. A type without one is
// a block of bytes: matrices can hold it, but operators' text cannot name it.
template <class T, class = void>
struct Definition {
  static constexpr const char* name = nullptr;
  static constexpr const char* text = nullptr;
};

template <class T>
struct Definition<T, std::void_t<decltype(T::weft_text())>> {
  static constexpr const char* name = T::weft_name();
  static constexpr const char* text = T::weft_text();
};

namespace detail {

struct Typedefs {
  std::string text;
  std::string preface;  // the JIT's, which may define a member's type already
};

template <class T>
void append_definition(Typedefs& typedefs, bool is_member);

// C++17 cannot list a struct's members. But in T{{}, {}, probe} the probe becomes the third, or that array's first
// item, and so learns its type. Only a literal {} skips a whole member of any type, so macros write out each position.
struct MemberProbe {
  Typedefs& typedefs;

  template <class Member, class = std::enable_if_t<std::is_default_constructible_v<Member>>>
  operator Member() const {
    detail::append_definition<Member>(typedefs, true);
    return Member();
  }
};

constexpr int kProbedMembers = 64;
template <int Number>
using Nth = std::integral_constant<int, Number>;

// For a member that T does not have.
template <class T, int Number>
void probe_member(Nth<Number>, MemberProbe, long) {}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wmissing-braces"
#pragma GCC diagnostic ignored "-Wconversion"
// clang-format off
#define WEFT_SKIP_2 {}, {},
#define WEFT_SKIP_8 WEFT_SKIP_2 WEFT_SKIP_2 WEFT_SKIP_2 WEFT_SKIP_2
#define WEFT_SKIP_32 WEFT_SKIP_8 WEFT_SKIP_8 WEFT_SKIP_8 WEFT_SKIP_8
#define WEFT_PROBE_1(n, ...) \
  template <class T> \
  auto probe_member(Nth<n>, MemberProbe probe, int) -> decltype(void(T{__VA_ARGS__ probe})) { delete new T{__VA_ARGS__ probe}; }
#define WEFT_PROBE_2(n, ...) WEFT_PROBE_1(n, __VA_ARGS__) WEFT_PROBE_1(n + 1, __VA_ARGS__ {},)
#define WEFT_PROBE_4(n, ...) WEFT_PROBE_2(n, __VA_ARGS__) WEFT_PROBE_2(n + 2, __VA_ARGS__ WEFT_SKIP_2)
#define WEFT_PROBE_8(n, ...) WEFT_PROBE_4(n, __VA_ARGS__) WEFT_PROBE_4(n + 4, __VA_ARGS__ WEFT_SKIP_2 WEFT_SKIP_2)
#define WEFT_PROBE_16(n, ...) WEFT_PROBE_8(n, __VA_ARGS__) WEFT_PROBE_8(n + 8, __VA_ARGS__ WEFT_SKIP_8)
#define WEFT_PROBE_32(n, ...) WEFT_PROBE_16(n, __VA_ARGS__) WEFT_PROBE_16(n + 16, __VA_ARGS__ WEFT_SKIP_8 WEFT_SKIP_8)
WEFT_PROBE_32(0, )
WEFT_PROBE_32(32, WEFT_SKIP_32)
// clang-format on
#pragma GCC diagnostic pop
#undef WEFT_SKIP_2
#undef WEFT_SKIP_8
#undef WEFT_SKIP_32
#undef WEFT_PROBE_1
#undef WEFT_PROBE_2
#undef WEFT_PROBE_4
#undef WEFT_PROBE_8
#undef WEFT_PROBE_16
#undef WEFT_PROBE_32

template <class T, int... Numbers>
void probe_members(Typedefs& typedefs, std::integer_sequence<int, Numbers...>) {
  (detail::probe_member<T>(Nth<Numbers>(), MemberProbe{typedefs}, 0), ...);
}

template <class T, class = void>
constexpr bool kMadeByMacro = false;
template <class T>
constexpr bool kMadeByMacro<T, std::void_t<decltype(T::weft_text())>> = true;

// Each typedef has a guard, since a kernel may meet it both alone and inside other structs.
template <class T>
void append_definition(Typedefs& typedefs, bool is_member) {
  const char* const own = Definition<T>::text;
  // A text that the user has written out is whole already.
  if constexpr (std::is_aggregate_v<T>) {
    if (kMadeByMacro<T> || !own) detail::probe_members<T>(typedefs, std::make_integer_sequence<int, kProbedMembers>());
  }
  if (!own || (is_member && typedefs.preface.find(std::string(Definition<T>::name) + ";") != std::string::npos)) return;
  std::string& text = typedefs.text;
  const std::string guard = "weft_defines_" + std::to_string(std::hash<std::string>()(own));
  if (text.find(guard) == std::string::npos)
    text += "#ifndef " + guard + "\n#define " + guard + "\n" + own + "\n#endif\n";
}

template <class T>
std::string whole_definition(std::string preface) {
  Typedefs typedefs{"", std::move(preface)};
  detail::append_definition<T>(typedefs, false);
  return typedefs.text;
}

}  // namespace detail
}  // namespace v1
}  // namespace weft
