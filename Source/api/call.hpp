// Checking the arguments of a call of the form C<M> = accum(C, ...), on the way to an Operation.
#pragma once

#include "api/boundary.hpp"
#include "engine/operation.hpp"

namespace weft {

// The arguments that all such calls have, not yet checked.
struct Target {
  template <class C, class M>
  Target(C output, M masking, GrB_BinaryOp accumulator, GrB_Descriptor options)
      : c(unwrap(output)), mask(unwrap(masking)), accum(accumulator), descriptor(options) {}

  Object *c, *mask;
  GrB_BinaryOp accum;
  GrB_Descriptor descriptor;
};

// A scalar argument: a C value, or a GrB_Scalar.
struct ScalarArgument {
  ScalarArgument(const void* pointer, const Type* of) : value(pointer), type(of) {}  // null: a user type, as needed
  ScalarArgument(GrB_Scalar scalar) : object(unwrap(scalar)), is_object(true) {}

  const void* value = nullptr;
  const Type* type = nullptr;
  Object* object = nullptr;
  bool is_object = false;
};

// An argument's value, copied. `user_type` is the type of a value that came through a _UDT function.
class HeldScalar {
 public:
  HeldScalar(const ScalarArgument& argument, const Type* user_type, const char* name);
  const Type* type() const { return type_; }
  bool empty() const { return empty_; }
  Scalar get() const;  // GrB_EMPTY_OBJECT if empty

 private:
  const Type* type_;
  const char* name_;
  Value value_;
  bool empty_ = false;
};

// The type of a value that came through a typed function, or if that is null through a _UDT one, which must then be
// the user type that the call expects.
const Type* typed_as(const Type* given, const Type* expected, const char* name);

// An input as the user means it, before its entries are needed.
struct Input {
  const Object& object;
  bool transposed;
  const char* name;

  const Type* type() const { return object.type(); }
  int64_t rows() const { return transposed ? object.columns() : object.rows(); }
  int64_t columns() const { return transposed ? object.rows() : object.columns(); }
  // Stored by row, or with `by_column` as its transpose.
  Matrix stored(bool by_column) const;
  std::string description() const;  // "A' (3-by-4)"
  Argument argument() const { return {.object = &object, .transposed = transposed}; }
};

inline Input input(const Object* object, const char* name, bool transposed = false) {
  return {.object = live(object, name), .transposed = transposed, .name = name};
}

// Throws GrB_DOMAIN_MISMATCH, naming both sides, unless `from` casts to `to`. A null `to` takes anything.
[[noreturn]] void fail_cast(const Type* to, std::string_view to_name, const Type* from, const char* from_name);
inline void check_cast(const Type* to, const char* to_name, const Type* from, const char* from_name) {
  if (to && !can_cast(to, from)) fail_cast(to, to_name, from, from_name);
}
// The same for an operator's first or second input. A built-in operator takes anything where it does not look.
void check_input(const Operator& op, bool second, const Type* from, const char* from_name);
// A live operator that can be called: not GxB_IGNORE_DUP.
const Operator& usable(const Operator* op, const char* name);
// The same, and not positional.
const Operator& accumulator(const Operator* op);
// Checks that a result can be written to an output, through an accumulator if there is one.
void check_accumulator(const Operator* accum, const Type* output, const Type* result);

class Call {
 public:
  explicit Call(const Target& target);

  Object& c;
  const Options& options;

  // Checks that a result of this type can be written to C, and that the mask has C's shape or the one given.
  void check_output(const Type* result) const { check_output(result, c.rows(), c.columns()); }
  void check_output(const Type* result, int64_t mask_rows, int64_t mask_columns) const;
  // Checks that C has the shape of the result, which `source` describes.
  void check_shape(int64_t rows, int64_t columns, FunctionRef<std::string()> source) const;

  Destination destination() const {
    return {.c = c,
            .mask = mask_,
            .accum = accum_,
            .replace = options.replace,
            .complement = options.complement,
            .structural = options.structural};
  }

 private:
  Object* mask_;
  const Operator* accum_;
};

// Runs body(call) as one API call.
template <class Body>
GrB_Info operation(const char* function, const Target& target, const Body& body) noexcept {
  return guard(function, error_log(target.c), [&] { body(Call(target)); });
}

// X(prefix, suffix, parameter type, argument) for every way to pass a scalar `x`.
#define WEFT_BY_VALUE(X, prefix, suffix, ctype) X(prefix, suffix, ctype, ScalarArgument(&x, prefix##_##suffix))
// clang-format off
#define WEFT_SCALAR_FORMS(X) \
  WEFT_BY_VALUE(X, GrB, BOOL, bool) WEFT_BY_VALUE(X, GrB, INT8, int8_t) \
  WEFT_BY_VALUE(X, GrB, INT16, int16_t) WEFT_BY_VALUE(X, GrB, INT32, int32_t) \
  WEFT_BY_VALUE(X, GrB, INT64, int64_t) WEFT_BY_VALUE(X, GrB, UINT8, uint8_t) \
  WEFT_BY_VALUE(X, GrB, UINT16, uint16_t) WEFT_BY_VALUE(X, GrB, UINT32, uint32_t) \
  WEFT_BY_VALUE(X, GrB, UINT64, uint64_t) WEFT_BY_VALUE(X, GrB, FP32, float) \
  WEFT_BY_VALUE(X, GrB, FP64, double) WEFT_BY_VALUE(X, GxB, FC32, GxB_FC32_t) \
  WEFT_BY_VALUE(X, GxB, FC64, GxB_FC64_t) X(GrB, Scalar, GrB_Scalar, ScalarArgument(x))
// clang-format on

}  // namespace weft
