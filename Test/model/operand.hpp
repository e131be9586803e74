// A library object paired with the model of what it holds.
#pragma once

#include "model/algebra.hpp"
#include "support/handle.hpp"

namespace model {

enum class Kind { kMatrix, kVector, kScalar };

struct Operand {
  Kind kind = Kind::kMatrix;
  Matrix model;
  test::Matrix handle;             // scalars and vectors are cast. Null for a result that the call has yet to create.
  std::function<Matrix()> gather;  // for a result that comes back in C variables, and not in an object
  std::string name, storage;
  bool computed = false;  // whether it has been an output
};

// Creates an object that holds `model`, in a random form, orientation and index width, perhaps with edits pending.
std::shared_ptr<Operand> materialize(Kind kind, Matrix model, Random& random, Algebra& algebra);

// Reading a copy leaves the object's pending work unfinished.
enum class Reading { kDirect, kFromCopy };
Matrix read(GrB_Matrix a, Algebra& algebra, Reading reading = Reading::kDirect);

// Entries as the parallel arrays that build and extractTuples use. Each has a spare slot, so that none is null.
struct Tuples {
  Type type;
  std::vector<uint64_t> rows, columns;
  std::vector<unsigned char> values;

  Tuples(Type type, uint64_t count)
      : type(type), rows(count + 1), columns(count + 1), values((count + 1) * size_of(type)) {}
  Tuples(Type type, const std::vector<std::pair<Cell, Value>>& entries);
  uint64_t count() const { return rows.size() - 1; }
  Untyped data() const { return {values.data()}; }
  Value value(uint64_t k) const { return Value::from_bytes(type, &values[k * size_of(type)]); }
  Matrix to_matrix(uint64_t row_count, uint64_t column_count) const;  // throws if a cell repeats
};

}  // namespace model
