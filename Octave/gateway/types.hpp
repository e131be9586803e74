// The thirteen types of a matrix.
#pragma once

#include <array>

#include "failure.hpp"

namespace gateway {

struct Type {
  // In the order in which two kinds combine: the later one wins.
  enum Kind { logical, unsigned_integer, signed_integer, real, complex };

  const char *name, *suffix, *c_name;
  Kind kind;
  size_t size;
  const GrB_Type* handle;

  // The C API's functions for this type, with the values as plain bytes.
  GrB_Info (*set_scalar)(GrB_Scalar scalar, const void* value);
  GrB_Info (*build)(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* columns, const void* values, GrB_Index count,
                    GrB_BinaryOp dup);
  GrB_Info (*extract_tuples)(GrB_Index* rows, GrB_Index* columns, void* values, GrB_Index* count, GrB_Matrix A);
  GrB_Info (*new_monoid)(GrB_Monoid* monoid, GrB_BinaryOp op, const void* identity);

  bool is_integer() const { return kind == unsigned_integer || kind == signed_integer; }
  bool is_float() const { return kind == real || kind == complex; }
  // Of a value, or of each part of a complex one.
  size_t part_size() const { return kind == complex ? size / 2 : size; }
  bool operator==(const Type& other) const { return this == &other; }
};

extern const Type &kLogical, &kInt64, &kUint64, &kDouble, &kSingleComplex, &kDoubleComplex;

using Types = std::array<Type, 13>;
const Types& all_types();
// By its name here or in C. Null if there is none.
const Type* find_type(const string& name);
const Type& type_named(const string& name);
const Type& type_of(GrB_Type handle);
const Type& type_of(Type::Kind kind, size_t part_size);
// The type in which two operands are combined, as GrB.optype describes it.
const Type& common_type(const Type& a, const Type& b);

}  // namespace gateway
