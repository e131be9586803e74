// What the calls on types, operators, monoids and semirings have in common.
#pragma once

#include <memory>

#include "algebra/user.hpp"
#include "api/boundary.hpp"
#include "jit/settings.hpp"

namespace weft {

struct FreeAlgebraObject {
  void operator()(AlgebraObject* object) const noexcept { free_object(object); }
};
template <class T>
using AlgebraPtr = std::unique_ptr<T, FreeAlgebraObject>;

// Runs a constructor: make(arena) gives the new object. The handle is NULL after a failure.
template <class T, class Make>
GrB_Info construct(const char* function, T** handle, const int* arena, const Make& make) {
  return guard(function, [&] {
    required(handle, "the output handle") = nullptr;
    *handle = make(arena ? checked_arenas(*arena, *arena).header : default_arenas().header);
  });
}

inline void give_definition(AlgebraObject& object, std::string_view definition) {
  jit::notice_edited_headers();
  set_definition(object, definition);
}

// The C text that a GxB_ constructor takes. Either part may be null or empty.
struct SourceText {
  const char* name = nullptr;
  const char* definition = nullptr;

  void attach_to(AlgebraObject& object) const {
    if (name && *name) set_c_name(object, std::string_view(name).substr(0, GxB_MAX_NAME_LEN - 1));
    if (definition && *definition) give_definition(object, definition);
  }
};

// What `compile` finds from an object's text. Fails with `code` when there is no text, or compiling is not allowed.
template <class Compile>
auto compile_missing(const AlgebraObject& object, GrB_Info code, const char* gap, const Compile& compile) {
  if (object.user->hash == 0) fail(code, "{}, and there is no C name and definition to compile", gap);
  try {
    return compile();
  } catch (const Error& error) {
    if (error.code() != GrB_NOT_IMPLEMENTED) throw;
    fail(code, "{}, and {}", gap, error.what());
  }
}

}  // namespace weft

// free, wait and error. These objects defer nothing and keep no error text: Weft_last_error has it.
#define WEFT_LIFETIME_CALLS(Handle)                                 \
  GrB_Info Handle##_free(Handle* object) {                          \
    if (object && free_object(*object)) *object = nullptr;          \
    return GrB_SUCCESS;                                             \
  }                                                                 \
  GrB_Info Handle##_wait(Handle object, int /*waitmode*/) {         \
    return guard(__func__, [&] { live(object, "the object"); });    \
  }                                                                 \
  GrB_Info Handle##_error(const char** error, Handle /*object*/) {  \
    return guard(__func__, [&] { required(error, "error") = ""; }); \
  }
