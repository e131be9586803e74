#include "operation.hpp"

#include "operators.hpp"

namespace gateway {

Operation::Operation(Call& call, Form form) : call_(call), signature_(form.signature) {
  std::vector<string> strings;
  for (const Value& argument : call.inputs) {
    if (argument.is(Value::Kind::text)) {
      strings.push_back(argument.text);
    } else if (argument.is(Value::Kind::cell)) {
      cells_.push_back(&argument);
    } else if (argument.is(Value::Kind::structure)) {
      options.read(argument);
    } else {
      matrices_.push_back(&argument);
    }
  }
  const size_t operators = form.has_operator ? 1 : 0;
  if (strings.size() < operators || strings.size() > operators + 1 || cells_.size() > form.index_lists) misuse();
  if (form.has_operator) op = strings.back();
  if (strings.size() > operators) accum_name_ = strings[0];
}

void Operation::misuse() const { fail(string("usage: C = ") + (call_.for_handles ? "GhB." : "GrB.") + signature_); }

void Operation::take_inputs(size_t count) {
  if (matrices_.size() < count || matrices_.size() > count + 2) misuse();
  const size_t others = matrices_.size() - count;
  // C comes first, since making it writable may move a matrix that is also an input.
  if (others > 0) take_output();
  if (others > 1) M = to_matrix(*matrices_[1]);
  for (size_t k = others; k < matrices_.size(); k++) in.push_back(&to_matrix(*matrices_[k]));
}

void Operation::take_output() {
  target_ = matrices_[0];
  if (!call_.for_handles || call_.wanted > 0) {
    result_ = to_matrix(*target_);
  } else if (target_->is_handle) {
    in_place_ = &target_->object->writable();
  } else {
    fail("with no output argument C is changed in place, so it must be a GhB");
  }
}

void Operation::expect(const Type& type, Shape shape) {
  if (!accum_name_.empty()) accum = binary_op(accum_name_, target_ ? C().type() : type);
  if (!target_) result_ = Matrix(accum ? result_type(accum) : type, shape, {in.front(), in.back()});
  if (!in_place_) options.format.apply_to(result_);
}

// One list serves a vector of either kind.
Region Operation::region(Shape whole) const {
  IndexList lists[2];
  for (size_t k = 0; k < cells_.size(); k++) lists[k] = IndexList::of_cell(*cells_[k], options.first_index());
  if (cells_.size() == 1 && whole.is_row()) std::swap(lists[0], lists[1]);
  return {.rows = std::move(lists[0]), .columns = std::move(lists[1])};
}

void Operation::finish(GrB_Info info) {
  check(info);
  if (in_place_) return options.format.apply_to(*in_place_);
  call_.give(value_of_kind(Object(std::move(result_)), options.kind));
}

}  // namespace gateway
