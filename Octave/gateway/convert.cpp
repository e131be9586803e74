#include "convert.hpp"

#include <algorithm>
#include <cmath>

namespace gateway {
namespace {

using Kind = Value::Kind;

[[noreturn]] void fail_as_not(const string& expected, const Value& value) {
  const auto found = [&]() -> string {
    if (value.is_matrix()) return "a " + shape_of(value).text() + " matrix";
    if (value.is(Kind::text)) return "a char array";
    if (value.is(Kind::cell)) return "a cell array";
    return value.is(Kind::structure) ? "a struct" : value.text;
  };
  fail("expected " + expected + ", not " + found());
}

// The hosts' sparse matrices are double, complex or logical.
template <class Visit>
void with_sparse_functions(const Type& type, const Visit& visit) {
  if (type == kDouble) return visit(double{}, GrB_Matrix_import_FP64, GrB_Matrix_export_FP64);
  if (type == kLogical) return visit(bool{}, GrB_Matrix_import_BOOL, GrB_Matrix_export_BOOL);
  if (type == kDoubleComplex) return visit(GxB_FC64_t{}, GxB_Matrix_import_FC64, GxB_Matrix_export_FC64);
  fail("a built-in sparse matrix must be double or logical");
}

Object from_sparse(const Value& array) {
  const Shape shape = array.shape;
  const GrB_Index entries = array.offsets[shape.columns];
  if (entries == 0) return Object(Matrix(*array.type, shape));
  Matrix A;
  bool has_zeros = false;  // as after an underflow
  with_sparse_functions(*array.type, [&]<class T>(T zero, auto import_from, auto) {
    const auto* values = static_cast<const T*>(array.data);
    check(import_from(A.address(), *array.type->handle, shape.rows, shape.columns, array.offsets, array.indices, values,
                      shape.columns + 1, entries, entries, GrB_CSC_FORMAT));
    has_zeros = std::find(values, values + entries, zero) != values + entries;
  });
  if (*array.type == kLogical) A.set(GxB_ISO, true);
  return has_zeros ? Object(std::move(A)) : Object::without_zeros(std::move(A));
}

// The hosts' constructors do not survive a size that overflows or cannot be had.
void require_room(Shape shape, double bytes) {
  constexpr double kSurelyFits = 1 << 26;
  if (bytes < kSurelyFits) return;
  void* volatile trial = bytes < 0x1p60 ? malloc(static_cast<size_t>(bytes)) : nullptr;
  if (!trial) fail("out of memory: this " + shape.text() + " matrix is too large for a built-in one");
  free(trial);
}

Value expanded(const Value& range) {
  Value array = new_array(kDouble, range.shape);
  auto* numbers = static_cast<double*>(array.data);
  for (GrB_Index k = 0; k < range.shape.columns; k++) {
    numbers[k] = static_cast<double>(range.first + static_cast<int64_t>(k) * range.step);
  }
  return array;
}

// Calls visit with a span of the numbers of any real matrix, as double, int64 or uint64.
template <class Visit>
void with_numbers(const Value& value, const char* what, const Visit& visit) {
  if (!value.is_matrix()) fail_as_not(what, value);
  const Type& type = type_of(value);
  if (type.kind == Type::complex) fail(string(what) + " cannot be complex");
  const Type& wide = type.kind == Type::real ? kDouble : type == kUint64 ? kUint64 : kInt64;
  const bool is_plain = value.is(Kind::array) && !value.offsets && type == wide;
  const Value copy = is_plain ? Value() : full_value(cast(to_matrix(value), wide));
  const Value& array = is_plain ? value : copy;
  const size_t count = array.shape.cells();
  if (wide == kDouble) return visit(std::span(static_cast<const double*>(array.data), count));
  if (wide == kInt64) return visit(std::span(static_cast<const int64_t*>(array.data), count));
  visit(std::span(static_cast<const uint64_t*>(array.data), count));
}

}  // namespace

Object& to_object(const Value& value) {
  if (value.object) return *value.object;
  if (!value.is_matrix()) fail_as_not("a matrix", value);
  if (value.is(Kind::range)) {
    value.object = std::make_shared<Object>(from_array(expanded(value).data, kDouble, value.shape));
  } else if (value.offsets) {
    value.object = std::make_shared<Object>(from_sparse(value));
  } else {
    value.object = std::make_shared<Object>(from_array(value.data, *value.type, value.shape));
  }
  return *value.object;
}

const Type& type_of(const Value& value) { return value.type ? *value.type : to_object(value).type(); }
Shape shape_of(const Value& value) { return value.type ? value.shape : to_object(value).shape(); }

const string& to_text(const Value& value) {
  if (!value.is(Kind::text)) fail_as_not("a string", value);
  return value.text;
}

std::vector<GrB_Index> to_indices(const Value& value, GrB_Index least, const char* what) {
  std::vector<GrB_Index> indices;
  with_numbers(value, what, [&]<class Number>(std::span<const Number> numbers) {
    indices.reserve(numbers.size());
    for (const Number x : numbers) {
      const bool in_range = x >= static_cast<Number>(least) && x <= static_cast<Number>(GxB_INDEX_MAX);
      if (!in_range || x != static_cast<Number>(static_cast<int64_t>(x))) {
        char text[32];
        snprintf(text, sizeof text, "%g", static_cast<double>(x));
        fail(string(what) + " must be a whole number from " + to_string(least) + " to 2^60, not " + text);
      }
      indices.push_back(static_cast<int64_t>(x) - least);
    }
  });
  return indices;
}

GrB_Index to_dimension(const Value& value) {
  if (value.is_matrix() && !shape_of(value).is_scalar()) fail("a dimension must be a scalar");
  return to_indices(value, 0, "a dimension")[0];
}

int64_t to_integer(const Value& value, const char* what) {
  const auto refuse = [&] { fail(string(what) + " must be one whole number"); };
  if (value.is_matrix() && !shape_of(value).is_scalar()) refuse();
  int64_t integer = 0;
  with_numbers(value, what, [&](auto numbers) {
    const auto rounded = static_cast<double>(numbers[0]);
    if (rounded != std::floor(rounded) || std::fabs(rounded) > 0x1p62) refuse();
    integer = static_cast<int64_t>(numbers[0]);
  });
  return integer;
}

const Value* find_field(const Value& structure, const string& name) {
  const auto found = std::find(structure.fields.begin(), structure.fields.end(), name);
  if (found == structure.fields.end() || !structure.shape.is_scalar()) return nullptr;
  return &structure.items[found - structure.fields.begin()];
}

Value object_value(Object object) {
  return {.kind = Kind::object, .object = std::make_shared<Object>(std::move(object))};
}

Value text_value(string text) { return {.kind = Kind::text, .text = std::move(text)}; }

Value cell_value(std::vector<Value> items, Shape shape) {
  return {.kind = Kind::cell, .shape = shape, .items = std::move(items)};
}

Value logical_value(bool truth) {
  Value array = host::new_full(kLogical, {1, 1});
  *static_cast<bool*>(array.data) = truth;
  return array;
}

Value number_value(double number) {
  Value array = host::new_full(kDouble, {1, 1});
  *static_cast<double*>(array.data) = number;
  return array;
}

Value counts_value(std::span<const GrB_Index> counts, bool as_integers) {
  Value array = host::new_full(as_integers ? kInt64 : kDouble, {1, counts.size()});
  if (as_integers) {
    std::copy(counts.begin(), counts.end(), static_cast<int64_t*>(array.data));
  } else {
    std::copy(counts.begin(), counts.end(), static_cast<double*>(array.data));
  }
  return array;
}

Value new_array(const Type& type, Shape shape) {
  require_room(shape, 1.0 * shape.rows * shape.columns * type.size);
  return host::new_full(type, shape);
}

Value full_value(const Matrix& A) {
  const Type& type = A.type();
  const Shape shape = A.shape();
  Value array = new_array(type, shape);
  GrB_Index count = shape.cells();
  if (count == 0) return array;
  const Matrix full = densified(in_order_of_columns(A));
  check(type.extract_tuples(nullptr, nullptr, array.data, &count, full));
  return array;
}

Value sparse_value(Object& object) {
  const Shape shape = object.shape();
  require_room(shape, 8.0 * shape.columns + 24.0 * object.entries());
  const Type& type = object.type() == kLogical ? kLogical : common_type(object.type(), kDouble);
  const Matrix A = cast(object.pruned(), type);
  GrB_Index offsets = shape.columns + 1, indices = A.entries(), values = indices;
  Value array = host::new_sparse(type, shape, values);
  if (values == 0) {
    std::fill_n(array.offsets, offsets, 0);
    return array;
  }
  with_sparse_functions(type, [&]<class T>(T, auto, auto export_to) {
    check(export_to(array.offsets, array.indices, static_cast<T*>(array.data), &offsets, &indices, &values,
                    GrB_CSC_FORMAT, A));
  });
  return array;
}

Value value_of_kind(Object object, const string& kind) {
  if (kind == "grb") return object_value(std::move(object));
  const Type& type = object.type();
  const bool can_be_sparse = type == kDouble || type == kDoubleComplex || type == kLogical;
  if (kind == "sparse" || (kind == "builtin" && can_be_sparse && !object.is_full())) return sparse_value(object);
  return full_value(object.matrix());
}

}  // namespace gateway
