#include "types.hpp"

#include <algorithm>

#include "text.hpp"

namespace gateway {
namespace {

// clang-format off
#define TYPE(name, kind, prefix, suffix, T)                                                                    \
  Type{name, #suffix, #T, Type::kind, sizeof(T), &prefix##_##suffix,                                           \
       [](GrB_Scalar s, const void* x) { return prefix##_Scalar_setElement_##suffix(s, *static_cast<const T*>(x)); }, \
       [](GrB_Matrix C, const GrB_Index* i, const GrB_Index* j, const void* x, GrB_Index n, GrB_BinaryOp dup) { \
         return prefix##_Matrix_build_##suffix(C, i, j, static_cast<const T*>(x), n, dup);                     \
       },                                                                                                      \
       [](GrB_Index* i, GrB_Index* j, void* x, GrB_Index* n, GrB_Matrix A) {                                   \
         return prefix##_Matrix_extractTuples_##suffix(i, j, static_cast<T*>(x), n, A);                        \
       },                                                                                                      \
       [](GrB_Monoid* monoid, GrB_BinaryOp op, const void* x) {                                                \
         return prefix##_Monoid_new_##suffix(monoid, op, *static_cast<const T*>(x));                           \
       }}
// clang-format on

constexpr Types kTypes = {
    TYPE("double", real, GrB, FP64, double),
    TYPE("logical", logical, GrB, BOOL, bool),
    TYPE("int64", signed_integer, GrB, INT64, int64_t),
    TYPE("uint64", unsigned_integer, GrB, UINT64, uint64_t),
    TYPE("single complex", complex, GxB, FC32, GxB_FC32_t),
    TYPE("double complex", complex, GxB, FC64, GxB_FC64_t),
    TYPE("single", real, GrB, FP32, float),
    TYPE("int8", signed_integer, GrB, INT8, int8_t),
    TYPE("int16", signed_integer, GrB, INT16, int16_t),
    TYPE("int32", signed_integer, GrB, INT32, int32_t),
    TYPE("uint8", unsigned_integer, GrB, UINT8, uint8_t),
    TYPE("uint16", unsigned_integer, GrB, UINT16, uint16_t),
    TYPE("uint32", unsigned_integer, GrB, UINT32, uint32_t),
};

}  // namespace

const Type &kDouble = kTypes[0], &kLogical = kTypes[1], &kInt64 = kTypes[2], &kUint64 = kTypes[3],
           &kSingleComplex = kTypes[4], &kDoubleComplex = kTypes[5];

const Types& all_types() { return kTypes; }

const Type* find_type(const string& name) {
  const string wanted = lower_case(name);
  for (const Type& type : kTypes) {
    if (wanted == type.name || name == type.c_name) return &type;
  }
  return wanted == "complex" ? &kDoubleComplex : nullptr;
}

const Type& type_named(const string& name) {
  const Type* type = find_type(name);
  if (!type) fail("unknown type '" + name + "'");
  return *type;
}

const Type& type_of(GrB_Type handle) {
  for (const Type& type : kTypes) {
    if (*type.handle == handle) return type;
  }
  fail("user-defined types are not supported");
}

const Type& type_of(Type::Kind kind, size_t part_size) {
  for (const Type& type : kTypes) {
    if (type.kind == kind && type.part_size() == part_size) return type;
  }
  fail("there is no such type");
}

const Type& common_type(const Type& a, const Type& b) {
  if (a == b) return a;
  const Type::Kind kind = std::max(a.kind, b.kind);
  // The width of an integer does not count against a floating-point type.
  const auto width = [&](const Type& type) { return kind >= Type::real && !type.is_float() ? 0 : type.part_size(); };
  return type_of(kind, std::max(width(a), width(b)));
}

}  // namespace gateway
