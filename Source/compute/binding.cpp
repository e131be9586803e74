#include "compute/binding.hpp"

#include <cstring>

#include "kernels/call.h"

namespace weft {

Value cast_scalar(Scalar scalar, const Type* type) {
  Value result(type->size);
  cast_value(result.data(), type, scalar.value, scalar.type);
  return result;
}

Value evaluate(Binding f, Scalar a, Scalar b, const Type* type) {
  const auto input = [](bool read, Scalar scalar, const Type* to) {
    return read ? cast_scalar(scalar, to) : Value(to ? to->size : 1);
  };
  const Value x = input(f.reads_a(), a, f.a_type()), y = input(f.reads_b(), b, f.b_type());
  const weft_operator op = callable(*f.op, f.swap_operands);
  Value z(f.op->z->size);
  weft_call(&op, z.data(), x.data(), y.data(), {}, {});
  return cast_scalar({z.data(), f.op->z}, type);
}

std::optional<Value> constant_result(Binding f, Scalar a, Scalar b, const Type* type) {
  if (f.op->positional() || (f.reads_a() && !a.value) || (f.reads_b() && !b.value)) return std::nullopt;
  return evaluate(f, a, b, type);
}

void add_into(const Monoid& add, void* sum, const void* term) {
  const weft_operator op = callable(*add.op);
  weft_add(&op, sum, term);
}

Value repeated_sum(const Monoid& add, const void* value, int64_t count) {
  const Scalar one{value, add.op->z};
  if (count == 1) return cast_scalar(one, one.type);
  const Value half = repeated_sum(add, value, count / 2);
  Value sum = cast_scalar({half.data(), one.type}, one.type);
  add_into(add, sum.data(), half.data());
  if (count % 2) add_into(add, sum.data(), value);
  return sum;
}

Matrix scalar_operand(Scalar scalar) {
  return {.type = scalar.type,
          .rows = 1,
          .columns = 1,
          .stored_rows = 1,
          .entries = 1,
          .form = Form::full,
          .iso = true,
          .values = Buffer::lend(scalar.value, scalar.type->size)};
}

}  // namespace weft
