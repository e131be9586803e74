// An argument or a result, in terms that do not depend on the host, and what each file in hosts/ provides.
// This header and those that it includes must stay valid C++17, in which hosts/octave.cpp is compiled.
#pragma once

#include <vector>

#include "object.hpp"

namespace gateway {

// The host's own value. Each host defines it.
struct Native;

struct Value {
  enum class Kind { array, range, text, cell, structure, object, other };

  Kind kind = Kind::other;
  Shape shape;
  std::shared_ptr<Native> native;  // null for a result that the host has yet to make

  // An array is stored by column, and is sparse if it has offsets. Only a new one may be written.
  const Type* type = nullptr;
  void* data = nullptr;
  GrB_Index *offsets = nullptr, *indices = nullptr;

  // A range is a long row of whole numbers, which the host has not expanded.
  int64_t first = 0, step = 0;

  string text;  // or, for `other`, what it is

  // A cell's items by column, or each field of each element of a structure.
  std::vector<Value> items;
  std::vector<string> fields;

  // An object, or the copy that to_object has made of an array.
  mutable std::shared_ptr<Object> object;
  bool is_handle = false;  // a GhB

  bool is(Kind wanted) const { return kind == wanted; }
  bool is_matrix() const { return is(Kind::array) || is(Kind::range) || is(Kind::object); }
};

namespace host {

// Arrays for results. The caller fills in every value, offset and index.
Value new_full(const Type& type, Shape shape);
Value new_sparse(const Type& type, Shape shape, GrB_Index entries);

int print(const char* format, ...) __attribute__((format(printf, 1, 2)));

}  // namespace host

// Runs the command that the first argument names, and throws nothing of its own but a Failure. If the command declines,
// there are no results, and the host passes the same arguments to kDeclined.
//
// A number before the name stands for `wanted`, and the results then come in one cell array. That is for methods
// with several outputs, because [varargout{1:nargout}] = ... takes Octave longer than most commands take.
std::optional<std::vector<Value>> run(const std::vector<Value>& arguments, int wanted);

constexpr char kDeclined[] = "weft.declined";

}  // namespace gateway
