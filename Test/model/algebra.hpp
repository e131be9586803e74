// Draws types, values and operators for one program, and owns the objects that it has to create.
// Values are small multiples of a half, so that floating-point sums are exact in any order.
#pragma once

#include <memory>

#include "model/random.hpp"
#include "model/reference.hpp"
#include "model/user_functions.hpp"

namespace model {

struct Options {
  bool small = false;     // no dimension in the hundreds or thousands
  bool portable = false;  // nothing on which the peer is known to hang, such as a dimension of 2^60
  bool mistakes = false;  // some calls get one invalid argument
  bool compiler = false;  // some user types and operators are given as text alone
  bool inexact = false;   // floating-point values that round, which the model cannot check
};

// Whether a value may be an input again without making sums inexact.
bool is_tame(const Value& value);

class Algebra {
 public:
  Algebra(Random& random, const Options& options);

  GrB_Type handle(Type type);
  Type type_of(GrB_Type handle);

  Type type();  // usually the program's favourite
  Type builtin_type();
  Type castable(Type type);  // this type, or one that casts to and from it
  Value value(Type type);

  // Each takes inputs of the given type, or of one that it casts to.
  Operator unary(Type type);
  Operator binary(Type type);         // positional and index-binary ones too
  Operator closed_binary(Type type);  // all three types are the same
  Operator accumulator(Type type);
  Operator order(Type type);
  Operator index_unary(Type type);
  Operator predicate(Type type);
  Monoid monoid(Type type);  // of exactly this type
  Semiring semiring(Type type);

 private:
  using Filter = std::function<bool(const UserFunction&)>;

  template <class Raw>
  Raw own(Raw handle, GrB_Info (*free)(Raw*));
  bool wants_user(Type type) { return is_user(type) || random_.percent(12); }
  Type index_type() { return random_.one_of({kInt32, kInt64}); }
  Operator valued_binary(Type type);
  Operator user(Type x, const Filter& filter);
  Operator create(const UserFunction& f);

  Random& random_;
  Options options_;
  Type favourite_;
  bool casts_;
  std::map<Type, GrB_Type> types_;
  std::vector<std::shared_ptr<void>> owned_;
};

}  // namespace model
