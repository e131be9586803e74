#include "api/call.hpp"

#include <cstring>

namespace weft {
namespace {

const Type* type_of(const ScalarArgument& argument, const Type* user_type, const char* name) {
  if (!argument.is_object) {
    required(static_cast<const char*>(argument.value), name);
    return typed_as(argument.type, user_type, name);
  }
  const Object& scalar = live(argument.object, name);
  if (scalar.rows() != 1 || scalar.columns() != 1) {
    fail(GrB_DIMENSION_MISMATCH, "{} is {}-by-{}, not a scalar", name, scalar.rows(), scalar.columns());
  }
  return scalar.type();
}

}  // namespace

const Type* typed_as(const Type* given, const Type* expected, const char* name) {
  if (given) return given;
  if (!expected || expected->code != TypeCode::user) {
    fail(GrB_DOMAIN_MISMATCH, "{} came through a _UDT function, but a built-in type is expected", name);
  }
  return expected;
}

HeldScalar::HeldScalar(const ScalarArgument& argument, const Type* user_type, const char* name)
    : type_(type_of(argument, user_type, name)), name_(name), value_(type_->size) {
  if (argument.is_object) {
    empty_ = !argument.object->get(0, 0, value_.data(), type_);
  } else {
    std::memcpy(value_.data(), argument.value, type_->size);
  }
}

Scalar HeldScalar::get() const {
  if (empty_) fail(GrB_EMPTY_OBJECT, "{} has no value", name_);
  return {value_.data(), type_};
}

Matrix Input::stored(bool by_column) const { return oriented(argument().operand(by_column), false); }

std::string Input::description() const {
  return fmt::format("{}{} ({}-by-{})", name, transposed ? "'" : "", rows(), columns());
}

void fail_cast(const Type* to, std::string_view to_name, const Type* from, const char* from_name) {
  fail(GrB_DOMAIN_MISMATCH, "{} has type {}, which cannot be cast to {}, the type of {}", from_name,
       display_name(*from), display_name(*to), to_name);
}

void check_input(const Operator& op, bool second, const Type* from, const char* from_name) {
  const Type* to = second ? op.y : op.x;
  if (!to || can_cast(to, from) || (!op.user && !(second ? op.reads_y() : op.reads_x()))) return;
  fail_cast(to, fmt::format("the {} input of {}", second ? "second" : "first", display_name(op)), from, from_name);
}

const Operator& usable(const Operator* op, const char* name) {
  if (live(op, name).opcode == Opcode::ignore_dup)
    fail(GrB_INVALID_OBJECT, "{} is GxB_IGNORE_DUP, which only build takes", name);
  return *op;
}

const Operator& accumulator(const Operator* op) {
  if (usable(op, "accum").signature != WEFT_BINARY) {
    fail(GrB_NOT_IMPLEMENTED, "{} depends on positions, so it cannot be an accumulator", display_name(*op));
  }
  return *op;
}

void check_accumulator(const Operator* accum, const Type* output, const Type* result) {
  if (accum) {
    check_input(*accum, false, output, "the output");
    check_input(*accum, true, result, "the result");
    check_cast(output, "the output", accum->z, "the result of accum");
  }
  check_cast(output, "the output", result, "the result");
}

Call::Call(const Target& target)
    : c(writable(target.c, "the output")),
      options(weft::options(target.descriptor)),
      mask_(optional(target.mask, "the mask")),
      accum_(target.accum ? &accumulator(target.accum) : nullptr) {}

void Call::check_output(const Type* result, int64_t mask_rows, int64_t mask_columns) const {
  check_accumulator(accum_, c.type(), result);
  if (!mask_) return;
  if (!options.structural && !mask_->type()->truth) {
    check_cast(builtin_type(TypeCode::boolean), "a valued mask", mask_->type(), "the mask");
  }
  if (mask_->rows() != mask_rows || mask_->columns() != mask_columns) {
    fail(GrB_DIMENSION_MISMATCH, "the mask is {}-by-{}, but what it masks is {}-by-{}", mask_->rows(), mask_->columns(),
         mask_rows, mask_columns);
  }
}

void Call::check_shape(int64_t rows, int64_t columns, FunctionRef<std::string()> source) const {
  if (c.rows() == rows && c.columns() == columns) return;
  fail(GrB_DIMENSION_MISMATCH, "the output is {}-by-{}, but {} gives {}-by-{}", c.rows(), c.columns(), source(), rows,
       columns);
}

}  // namespace weft
