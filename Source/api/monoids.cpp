// The calls on monoids and semirings.
#include <cstring>

#include "api/algebra_objects.hpp"

using namespace weft;

namespace {

// `terminal` points to the pointer that the user gave, or is null for a call that takes none.
GrB_Info make_monoid(const char* function, GrB_Monoid* handle, GrB_BinaryOp op, TypedValue identity,
                     const void* const* terminal, const int* arena) {
  return construct(function, handle, arena, [&](int where) {
    live(op, "op");
    if (terminal && !*terminal) fail(GrB_NULL_POINTER, "the terminal value is NULL");
    return new_monoid(op, identity, terminal ? *terminal : nullptr, where);
  });
}

GrB_Info make_semiring(const char* function, GrB_Semiring* handle, GrB_Monoid add, GrB_BinaryOp multiply,
                       const int* arena) {
  return construct(function, handle, arena,
                   [&](int where) { return new_semiring(&live(add, "add"), &live(multiply, "multiply"), where); });
}

GrB_BinaryOp binary_handle(const Operator* op) { return static_cast<GrB_BinaryOp>(const_cast<Operator*>(op)); }

}  // namespace

// `address` is & for a built-in type, and nothing for a user's, whose values come by pointer.
#define MONOID_CONSTRUCTORS(prefix, suffix, T, type, address)                                                  \
  GrB_Info prefix##_Monoid_new_##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, T identity) {                     \
    return make_monoid(__func__, monoid, op, {address identity, type}, nullptr, nullptr);                      \
  }                                                                                                            \
  GrB_Info GxB_Monoid_new_arena_##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, T identity, int header_arena) {  \
    return make_monoid(__func__, monoid, op, {address identity, type}, nullptr, &header_arena);                \
  }                                                                                                            \
  GrB_Info GxB_Monoid_terminal_new_##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, T identity, T terminal) {     \
    const void* value = address terminal;                                                                      \
    return make_monoid(__func__, monoid, op, {address identity, type}, &value, nullptr);                       \
  }                                                                                                            \
  GrB_Info GxB_Monoid_terminal_new_arena_##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, T identity, T terminal, \
                                                  int header_arena) {                                          \
    const void* value = address terminal;                                                                      \
    return make_monoid(__func__, monoid, op, {address identity, type}, &value, &header_arena);                 \
  }
#define TYPED_MONOID_CONSTRUCTORS(prefix, suffix, T) MONOID_CONSTRUCTORS(prefix, suffix, T, prefix##_##suffix, &)

extern "C" {

WEFT_LIFETIME_CALLS(GrB_Monoid)
WEFT_LIFETIME_CALLS(GrB_Semiring)

WEFT_TYPES(TYPED_MONOID_CONSTRUCTORS)
MONOID_CONSTRUCTORS(GrB, UDT, void*, nullptr, )

GrB_Info GxB_Monoid_operator(GrB_BinaryOp* op, GrB_Monoid monoid) {
  return guard(__func__, [&] { required(op, "op") = binary_handle(live(monoid, "monoid").op); });
}

GrB_Info GxB_Monoid_identity(void* identity, GrB_Monoid monoid) {
  return guard(__func__, [&] {
    live(monoid, "monoid");
    std::memcpy(&required(static_cast<char*>(identity), "identity"), monoid->identity, monoid->op->z->size);
  });
}

GrB_Info GxB_Monoid_terminal(bool* has_terminal, void* terminal, GrB_Monoid monoid) {
  return guard(__func__, [&] {
    required(static_cast<char*>(terminal), "terminal");
    required(has_terminal, "has_terminal") = live(monoid, "monoid").terminal != nullptr;
    if (*has_terminal) std::memcpy(terminal, monoid->terminal, monoid->op->z->size);
  });
}

GrB_Info GrB_Semiring_new(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
  return make_semiring(__func__, semiring, add, multiply, nullptr);
}

GrB_Info GxB_Semiring_new_arena(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply, int header_arena) {
  return make_semiring(__func__, semiring, add, multiply, &header_arena);
}

GrB_Info GxB_Semiring_add(GrB_Monoid* add, GrB_Semiring semiring) {
  return guard(__func__, [&] {
    required(add, "add") = static_cast<GrB_Monoid>(const_cast<Monoid*>(live(semiring, "semiring").add));
  });
}

GrB_Info GxB_Semiring_multiply(GrB_BinaryOp* multiply, GrB_Semiring semiring) {
  return guard(__func__, [&] { required(multiply, "multiply") = binary_handle(live(semiring, "semiring").multiply); });
}

}  // extern "C"
