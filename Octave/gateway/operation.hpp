// The arguments of a GraphBLAS operation. They are told apart by their class: matrices, strings and cells each keep
// their own order, and a struct is the descriptor. A call for GhB gives a GhB, or with no output writes to C itself.
#pragma once

#include "call.hpp"
#include "options.hpp"
#include "region.hpp"

namespace gateway {

// A command calls take_inputs, expect, the engine and then finish.
class Operation {
 public:
  Options options;
  string op;
  std::vector<const Matrix*> in;
  Matrix M;  // null if there is no mask
  GrB_BinaryOp accum = nullptr;

  struct Form {
    const char* signature;
    bool has_operator = true;
    size_t index_lists = 0;  // at most
  };
  Operation(Call& call, Form form);

  // The last `count` matrices are the inputs. Those before them are C, or C and M.
  void take_inputs(size_t count);
  // Describes T, which decides C if none was given.
  void expect(const Type& type, Shape shape);
  void finish(GrB_Info info = GrB_SUCCESS);
  [[noreturn]] void misuse() const;

  bool ends_in_a_scalar() const { return matrices_.size() > 1 && shape_of(*matrices_.back()).is_scalar(); }
  bool has_output() const { return target_ != nullptr; }
  bool has_only_an_accumulator() const { return !accum_name_.empty() && !target_ && cells_.empty(); }

  Matrix& C() { return in_place_ ? *in_place_ : result_; }
  // Of an input, after any transposing.
  Shape shape(size_t k) const { return options.transposed[k] ? in[k]->shape().transposed() : in[k]->shape(); }
  const Type& common() const { return common_type(in[0]->type(), in[1]->type()); }
  Modifiers modifiers() const { return {.mask = M, .accum = accum, .descriptor = options}; }
  Region region(Shape whole) const;

 private:
  void take_output();

  Call& call_;
  const char* signature_;
  std::vector<const Value*> matrices_, cells_;
  string accum_name_;
  const Value* target_ = nullptr;  // C, as it was given
  Matrix result_;
  Matrix* in_place_ = nullptr;
};

}  // namespace gateway
