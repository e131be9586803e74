// The calls on GrB_Type.
#include "api/algebra_objects.hpp"
#include "api/names.hpp"
#include "jit/settings.hpp"
#include "weft.h"

using namespace weft;

namespace {

GrB_Info make_type(const char* function, GrB_Type* handle, size_t size, SourceText text, const int* arena) {
  return construct(function, handle, arena, [&](int where) {
    AlgebraPtr<GB_Type_opaque> type(new_type(size, where));
    text.attach_to(*type);
    if (size == 0) {
      type->size = compile_missing(*type, GrB_INVALID_VALUE, "the size is 0", [&] { return jit::compile_size(*type); });
      if (type->size == 0 || type->size > kMaxTypeSize) {
        fail(GrB_INVALID_VALUE, "{} has {} bytes, but a type has 1 to {}", text.name, type->size, kMaxTypeSize);
      }
    }
    return type.release();
  });
}

const Type* type_named(std::string_view name) {
  if (name == "float complex" || name == "float _Complex") return GxB_FC32;
  if (name == "double complex" || name == "double _Complex") return GxB_FC64;
  for (auto code = static_cast<int>(TypeCode::boolean); code < static_cast<int>(TypeCode::user); code++) {
    const Type* type = builtin_type(static_cast<TypeCode>(code));

    if (name == c_name(*type) || name == type->symbol) return type;
  }
  return nullptr;
}

}  // namespace

extern "C" {

WEFT_LIFETIME_CALLS(GrB_Type)

GrB_Info GrB_Type_new(GrB_Type* type, size_t size) { return make_type(__func__, type, size, {}, nullptr); }

GrB_Info GxB_Type_new(GrB_Type* type, size_t size, const char* name, const char* definition) {
  return make_type(__func__, type, size, {name, definition}, nullptr);
}

GrB_Info GxB_Type_new_arena(GrB_Type* type, size_t size, const char* name, const char* definition, int header_arena) {
  return make_type(__func__, type, size, {name, definition}, &header_arena);
}

GrB_Info GxB_Type_name(char* name, GrB_Type type) {
  return guard(__func__, [&] { copy_name(name, &live(type, "type")); });
}

GrB_Info GxB_Type_size(size_t* size, GrB_Type type) {
  return guard(__func__, [&] { required(size, "size") = live(type, "type").size; });
}

GrB_Info GxB_Type_from_name(GrB_Type* type, const char* name) {
  return guard(__func__, [&] { required(type, "type") = handle_of(type_named(&required(name, "name"))); });
}

GrB_Info Weft_Type_set_truth(GrB_Type type, GrB_UnaryOp truth) {
  return guard(__func__, [&] {
    if (!live(type, "type").user) fail(GrB_INVALID_VALUE, "{} is built in and has its own cast to bool", type->symbol);
    if (live(truth, "truth").x != type || truth->z != GrB_BOOL) {
      fail(GrB_DOMAIN_MISMATCH, "{} does not map {} to bool", display_name(*truth), display_name(*type));
    }
    type->truth = truth;
  });
}

}  // extern "C"
