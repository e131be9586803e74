// What the parts of the MEX gateway share. The host calls GrB_mex(command, ...), and each file adds a few commands.
#pragma once

#include <mex.h>
#include <weft.h>

#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

namespace gateway {

using std::string;
using std::to_string;

// Becomes an ordinary error in the host, once the stack is unwound.
struct Failure {
  string message;
};
[[noreturn]] inline void fail(string message) { throw Failure{std::move(message)}; }
void check(GrB_Info info);

// ---- Types and matrices: matrix.cpp ----

struct Type {
  enum Kind { logical, unsigned_integer, signed_integer, real, complex };
  const char *name, *suffix, *c_name;
  mxClassID host;
  Kind kind;
  size_t size;
  const GrB_Type* handle;
};
extern const Type &kLogical, &kInt64, &kUint64, &kDouble;
const Type* find_type(const string& name);
const Type& type_named(const string& name);
const Type& type_of(GrB_Type handle);
const Type& type_of(mxClassID host, bool complex);
const Type& common_type(const Type& a, const Type& b);

// A value. Copies share their arrays until one is written.
class Matrix {
 public:
  explicit Matrix(GrB_Matrix owned = nullptr) : handle_(owned) {}
  // With no entries. Unless it is a vector, it is oriented as the first of `like` that is not one.
  Matrix(const Type& type, GrB_Index rows, GrB_Index columns, std::initializer_list<const Matrix*> like = {});
  Matrix(const Matrix& other);
  Matrix(Matrix&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  Matrix& operator=(Matrix other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Matrix();

  operator GrB_Matrix() const { return handle_; }
  GrB_Vector vector() const { return reinterpret_cast<GrB_Vector>(handle_); }
  GrB_Scalar scalar() const { return reinterpret_cast<GrB_Scalar>(handle_); }
  GrB_Matrix* address() { return &handle_; }

  const Type& type() const;
  GrB_Index rows() const;
  GrB_Index columns() const;
  GrB_Index entries() const;
  string shape() const;
  bool is_scalar() const { return rows() == 1 && columns() == 1; }
  bool is_vector() const { return rows() == 1 || columns() == 1; }
  bool is_full() const;
  int get(int field) const;
  void set(int field, int value);

 private:
  GrB_Matrix handle_ = nullptr;
};

Matrix cast(Matrix A, const Type& type);
Matrix by_column(Matrix A);
Matrix pruned(const Matrix& A);
Matrix constant(double value, const Type& type);
// The value of a 1-by-1 matrix, which is zero if it has no entry.
Matrix scalar_of(const Matrix& A);
Matrix filled(const Matrix& value, GrB_Index rows, GrB_Index columns);
// Gives A an entry everywhere: `fill`, or else zero.
Matrix densified(Matrix A, const Matrix& fill = Matrix());
Matrix reshaped(const Matrix& A, GrB_Index rows, GrB_Index columns);
// The values in the order of storage, as a full column.
Matrix values_of(const Matrix& A);
// A full column that holds a copy of an array.
Matrix column_of(const void* data, const Type& type, GrB_Index count);

// ---- To and from the host: host.cpp ----

bool is_object(const mxArray* array);
Matrix to_matrix(const mxArray* array);
string to_text(const mxArray* array);
// Whole numbers from `least` to 2^60, less `least`.
std::vector<GrB_Index> to_indices(const mxArray* array, GrB_Index least, const char* what);
GrB_Index to_dimension(const mxArray* array);
int64_t to_integer(const mxArray* array, const char* what);

mxArray* to_object(Matrix A);
// `kind` is "grb", "sparse", "full", or "builtin" for whichever of those two suits A.
mxArray* to_host(Matrix A, const string& kind);
// A double if that is exact, else an int64.
mxArray* to_count(GrB_Index count);
void release_object(const mxArray* id);
size_t live_objects();

// ---- Operators by name: operators.cpp ----
// `type` applies unless the name ends in one, as "+.double" does.

GrB_UnaryOp unary_op(const string& name, const Type& type);
GrB_BinaryOp binary_op(const string& name, const Type& type);
GrB_Monoid monoid(const string& name, const Type& type);
GrB_Semiring semiring(const string& name, const Type& type);
const Type& result_type(GrB_BinaryOp op);
const Type& result_type(GrB_Monoid op);

bool select_takes_scalar(const string& name);
// Also turns `scalar`, which is null if none was given, into the one to pass.
GrB_IndexUnaryOp select_op(const string& name, const Type& type, Matrix& scalar);
void forget_operators();

// ---- Commands ----

struct Call {
  std::vector<const mxArray*> inputs;
  mxArray** outputs;
  int wanted;
  int given = 0;

  const mxArray* at(size_t k) const;
  Matrix matrix(size_t k) const { return to_matrix(at(k)); }
  string text(size_t k) const { return to_text(at(k)); }
  void give(mxArray* array);
  void give(Matrix A) { give(to_object(std::move(A))); }
  void give(const char* value) { give(mxCreateString(value)); }
};

struct Command {
  const char* name;
  void (*run)(Call& call);
};
using Commands = std::vector<Command>;
Commands operator_commands();
Commands operation_commands();
Commands array_commands();

// As in "sparse/bitmap by row".
struct Format {
  int orientation = GxB_NO_FORMAT;
  int sparsity = 0;
};
bool parse_format(const string& text, Format& format);
void apply_format(Matrix& A, const Format& format);

string lower_case(string text);
std::vector<string> split(const string& text, char separator);

}  // namespace gateway
