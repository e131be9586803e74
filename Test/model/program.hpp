// A seeded random program: a few calls on a shared pool of objects. An operation's generator asks the program for
// each argument, and may be handed an object that is already in use. That is how outputs come to alias inputs and
// masks, and how one call's result, pending work and all, becomes the next one's input.
#pragma once

#include "model/operand.hpp"

namespace model {

// Thrown by a generator whose case would be too much work for the model.
struct TooLarge {};
void limit_work(double work);

struct Shape {
  uint64_t rows = 0, columns = 1;
  Kind kind = Kind::kMatrix;

  static Shape vector(uint64_t size) { return {size, 1, Kind::kVector}; }
  static Shape scalar() { return {1, 1, Kind::kScalar}; }
  bool is_vector() const { return kind == Kind::kVector; }
  double cells() const { return static_cast<double>(rows) * static_cast<double>(columns); }
};

// An operand as one call sees it. Converts to any kind of handle.
struct Argument {
  std::shared_ptr<Operand> operand;
  bool transposed = false;
  bool withheld = false;  // a mistake: pass NULL

  Matrix model() const { return transposed ? transpose(operand->model) : operand->model; }
  Type type() const { return operand->model.type; }
  double count() const { return static_cast<double>(operand->model.cells.size()); }
  template <class Opaque>
  operator Opaque*() const {  // NOLINT(google-explicit-constructor)
    return operand && !withheld ? reinterpret_cast<Opaque*>(operand->handle.get()) : nullptr;
  }
};

// A value given as a C variable or, if `object` is set, as a GrB_Scalar.
struct Constant {
  Value value;
  Argument object = {};
  Untyped c_value() const { return {value.bytes}; }
};

struct Step {
  std::function<GrB_Info(GrB_Descriptor)> call;
  std::function<std::vector<Matrix>()> expect;  // what the outputs should hold, from the operands' models
  bool writes_back = false;                     // it has the form C<M> = accum(C, T)
};

// The arguments that say how a result is written.
struct Output {
  Argument c, mask;
  Rule rule;

  Step step(std::function<GrB_Info(GrB_Descriptor)> call, std::function<Matrix()> result) const;
};

class Program;
struct Operation {
  const char* name;
  Step (*generate)(Program&);
  int weight = 1;  // an operation that has many methods gets more cases
};

class Program {
 public:
  Program(uint64_t seed, const Options& options);

  Random random;
  Algebra algebra;

  // ---- For those who run programs ----

  // Generates the next call, and creates its arguments. False if the case was too large.
  bool prepare(const Operation& operation);
  GrB_Info call();
  std::vector<Matrix> expected() const { return step_.expect(); }
  std::vector<Matrix> results();
  bool outputs_are_valid()
      const;  // runs the library's invariant check
              // Empty if the objects still hold what they did before the call, else the differences.
  enum Objects { kAllButOutputs, kAllObjects };
  std::string damage(Objects objects);
  // Takes the results as the outputs' new contents.
  void finish(std::vector<Matrix> results);
  std::string description() const;
  std::string summary() const;  // one line, without the entries
  const Options& options() const { return options_; }
  bool is_large() const { return large_; }  // whether its dimensions may be in the hundreds or thousands
  bool mistaken() const { return mistaken_; }
  bool has_choice() const { return has_choice_; }
  bool writes_back() const { return step_.writes_back; }
  // Whether the model can follow the finished call if it is made again.
  bool may_repeat() const;

  // ---- For generators ----

  uint64_t dimension() { return random.one_of(dimensions_); }
  Shape matrix_shape();
  Shape shape() { return random.percent(35) ? Shape::vector(dimension()) : matrix_shape(); }
  uint64_t index(uint64_t size);  // one of those where entries tend to be
  Matrix contents(Shape shape, Type type);

  // An object whose type casts to `type`, or is exactly that. `field` is the one that may transpose it.
  enum Typing { kCastable, kExact, kFreshExact };
  static constexpr int kNoField = -1;
  Argument input(Shape shape, Type type, int field = kNoField, Typing typing = kCastable);
  Argument given(Kind kind, Matrix contents);
  Constant constant(const Value& value, int percent_as_object = 50);
  Argument target(Argument argument);  // marks an object as an output
  Argument result(Kind kind);          // an output that the call creates or returns

  enum Masking { kAnyMask, kPlainMask, kNoMask };  // a plain mask is present and not complemented
  Output output(Shape shape, Type t) { return output(shape, t, shape, kAnyMask); }
  Output output(Shape shape, Type t, Shape mask_shape, Masking masking);

  void describe(int field, int value, const char* note);
  void note(const std::string& text) { notes_ += " " + text; }
  Operator use(Operator op);
  Monoid use(Monoid monoid);
  Semiring use(Semiring semiring);
  void note_choice() { has_choice_ = true; }  // the call has several right answers
  // True for at most one argument of a call, which the generator then gets wrong.
  bool mistake(const char* what);

 private:
  Argument add(std::shared_ptr<Operand> operand, bool pooled);

  Options options_;
  std::vector<uint64_t> dimensions_;
  bool clustered_, large_;
  int operands_made_ = 0;
  std::vector<std::shared_ptr<Operand>> pool_;
  std::string history_;
  // The current call.
  Step step_;
  std::vector<std::shared_ptr<Operand>> arguments_, outputs_;
  test::Descriptor descriptor_;
  std::string notes_;
  bool mistaken_ = false, has_choice_ = false, succeeded_ = false;
};

}  // namespace model

// Calls the vector or the matrix form of a function.
#define EITHER(shape, prefix, stem, ...) \
  ((shape).is_vector() ? prefix##_Vector_##stem(__VA_ARGS__) : prefix##_Matrix_##stem(__VA_ARGS__))
#define EITHER_TYPED(shape, type, stem, ...) \
  ((shape).is_vector() ? TYPED(type, GrB, Vector_##stem, __VA_ARGS__) : TYPED(type, GrB, Matrix_##stem, __VA_ARGS__))
