// build and extractTuples, with arrays or with vectors.
#include "compute/tuples.hpp"
#include "api/call.hpp"
#include "api/indices.hpp"
#include "compute/build.hpp"

namespace weft {
namespace {

// The tuples are in the user's coordinates. Their type is null for a user type.
void fill(Object& c, Tuples tuples, GrB_BinaryOp dup) {
  if (c.entries() > 0) fail(GrB_OUTPUT_NOT_EMPTY, "the output already has {} entries", c.entries());
  Duplicates duplicates{.keep_last = optional(dup, "dup") && dup->opcode == Opcode::ignore_dup};
  if (dup && !duplicates.keep_last) duplicates.combine = dup;
  const Operator* op = duplicates.combine;
  if (op && op->signature != WEFT_BINARY)
    fail(GrB_DOMAIN_MISMATCH, "{} depends on positions, so it cannot be dup", display_name(*op));
  tuples.type = typed_as(tuples.type, c.type(), "the values");
  check_cast(c.type(), "the output", tuples.type, "the values");
  if (op) {
    for (const Type* type : {op->x, op->y, op->z}) check_cast(type, "dup", tuples.type, "the values");
  }
  if (c.by_column()) std::swap(tuples.rows, tuples.columns);
  c.commit(build(c.type(), c.stored_height(), c.stored_width(), tuples, duplicates));
}

struct Arrays {
  const GrB_Index *rows, *columns;
  bool has_columns;
  GrB_Index count;

  Tuples with(const void* values, const Type* type, bool iso) const {
    if (count > 0) {
      required(rows, "the row array");
      if (has_columns) required(columns, "the column array");
      required(static_cast<const char*>(values), "the value array");
    }
    if (count > GxB_INDEX_MAX) fail(GrB_INVALID_VALUE, "{} tuples are too many", count);
    return {rows, columns, values, type, static_cast<int64_t>(count), iso};
  }
};

GrB_Info build_from_arrays(const char* function, Object* c, Arrays arrays, const void* values, const Type* type,
                           GrB_BinaryOp dup) {
  return guard(function, error_log(c), [&] {
    Object& output = writable(c, "the output");
    fill(output, arrays.with(values, type, false), dup);
  });
}

GrB_Info build_constant(const char* function, Object* c, Arrays arrays, GrB_Scalar handle) {
  return guard(function, error_log(c), [&] {
    Object& output = writable(c, "the output");
    const HeldScalar scalar(handle, nullptr, "the scalar");
    fill(output, arrays.with(scalar.get().value, scalar.type(), true), nullptr);
  });
}

// The values are a vector, or else a scalar. A vector's build has no `columns`.
struct Lists {
  GrB_Vector rows;
  std::optional<GrB_Vector> columns, values;
  GrB_Scalar scalar = nullptr;
};

GrB_Info build_from_vectors(const char* function, Object* c, const Lists& lists, GrB_BinaryOp dup,
                            GrB_Descriptor descriptor) {
  return guard(function, error_log(c), [&] {
    Object& output = writable(c, "the output");
    const Options& use = options(descriptor);
    const auto indices = [](GrB_Vector vector, int how, const char* name) {
      if (how == GxB_IS_STRIDE) fail(GrB_INVALID_VALUE, "{} of a build cannot be a stride", name);
      return index_array(live(unwrap(vector), name), how, name);
    };
    const Matrix rows = indices(lists.rows, use.row_list, "the row list");
    const Matrix columns = lists.columns ? indices(*lists.columns, use.column_list, "the column list") : Matrix{};
    if (lists.values && use.value_list == GxB_IS_STRIDE) fail(GrB_INVALID_VALUE, "the value list cannot be a stride");
    const Matrix values =
        lists.values ? list_of(live(unwrap(*lists.values), "the value list"), use.value_list) : Matrix{};
    for (const Matrix* list : {&columns, &values}) {
      if (list->type && list->entries != rows.entries) {
        fail(GrB_INVALID_VALUE, "the lists differ in length: {} and {}", rows.entries, list->entries);
      }
    }
    Tuples tuples{rows.values.as<uint64_t>(), columns.values.as<uint64_t>(), values.values.data(), values.type,
                  rows.entries};
    if (lists.values) return fill(output, tuples, dup);
    const HeldScalar scalar(lists.scalar, nullptr, "the scalar");
    fill(output, {tuples.rows, tuples.columns, scalar.get().value, scalar.type(), tuples.count, true}, nullptr);
  });
}

void write_tuples(const Object& a, GrB_Index* rows, GrB_Index* columns, void* values, const Type* type) {
  if (a.by_column()) std::swap(rows, columns);
  extract_tuples(a.settled(), rows, columns, values, type);
}

GrB_Info tuples_to_arrays(const char* function, GrB_Index* rows, GrB_Index* columns, void* values, const Type* type,
                          GrB_Index* count, const Object* handle) {
  return guard(function, [&] {
    const Object& a = live(handle, "the input");
    required(count, "the count");
    type = typed_as(type, a.type(), "the value array");
    check_cast(type, "the value array", a.type(), "the input");
    const auto entries = static_cast<GrB_Index>(a.settled().entries);
    if (*count < entries && (rows || columns || values)) {
      fail(GrB_INSUFFICIENT_SPACE, "there are {} entries, but room for {}", entries, *count);
    }
    if (rows || columns || values) write_tuples(a, rows, columns, values, type);
    *count = entries;
  });
}

// Each output takes a new length and type: the narrowest that holds the indices, or the input's own.
GrB_Info tuples_to_vectors(const char* function, Object* rows, Object* columns, Object* values, const Object* handle,
                           GrB_Descriptor descriptor) {
  return guard(function, [&] {
    const Object& a = live(handle, "the input");
    options(descriptor);
    Object* outputs[] = {rows, columns, values};
    const Type* types[] = {GrB_UINT64, GrB_UINT64, a.type()};
    Matrix lists[3];
    for (int k = 0; k < 3; k++) {
      if (!outputs[k]) continue;
      writable(outputs[k], "an output");
      if (outputs[k] == handle) fail(GrB_NOT_IMPLEMENTED, "the input cannot also be an output");
      lists[k] = dense_matrix(types[k], 1, a.settled().entries, Form::full, false);
    }
    write_tuples(a, lists[0].values.as<GrB_Index>(), lists[1].values.as<GrB_Index>(), lists[2].values.data(), a.type());
    for (int k = 0; k < 2; k++) {
      if (outputs[k] && (k ? a.columns() : a.rows()) <= INT32_MAX) lists[k] = cast(std::move(lists[k]), GrB_UINT32);
    }
    for (int k = 0; k < 3; k++) {
      if (outputs[k]) lists[k] = outputs[k]->owned(std::move(lists[k]));
    }
    for (int k = 0; k < 3; k++) {
      if (outputs[k]) outputs[k]->take(std::move(lists[k]), /*by_column=*/true);
    }
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

#define TWINS(prefix, suffix, ctype, type)                                                                           \
  GrB_Info prefix##_Matrix_build_##suffix(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* columns,             \
                                          const ctype* values, GrB_Index count, GrB_BinaryOp dup) {                  \
    return build_from_arrays(__func__, unwrap(C), {rows, columns, true, count}, values, type, dup);                  \
  }                                                                                                                  \
  GrB_Info prefix##_Vector_build_##suffix(GrB_Vector w, const GrB_Index* rows, const ctype* values, GrB_Index count, \
                                          GrB_BinaryOp dup) {                                                        \
    return build_from_arrays(__func__, unwrap(w), {rows, nullptr, false, count}, values, type, dup);                 \
  }                                                                                                                  \
  GrB_Info prefix##_Matrix_extractTuples_##suffix(GrB_Index* rows, GrB_Index* columns, ctype* values,                \
                                                  GrB_Index* count, GrB_Matrix A) {                                  \
    return tuples_to_arrays(__func__, rows, columns, values, type, count, unwrap(A));                                \
  }                                                                                                                  \
  GrB_Info prefix##_Vector_extractTuples_##suffix(GrB_Index* rows, ctype* values, GrB_Index* count, GrB_Vector v) {  \
    return tuples_to_arrays(__func__, rows, nullptr, values, type, count, unwrap(v));                                \
  }
#define TYPED_TWINS(prefix, suffix, ctype) TWINS(prefix, suffix, ctype, prefix##_##suffix)
WEFT_TYPES(TYPED_TWINS)
TWINS(GrB, UDT, void, nullptr)

GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix C, const GrB_Index* rows, const GrB_Index* columns, GrB_Scalar scalar,
                                 GrB_Index count) {
  return build_constant(__func__, unwrap(C), {rows, columns, true, count}, scalar);
}
GrB_Info GxB_Vector_build_Scalar(GrB_Vector w, const GrB_Index* rows, GrB_Scalar scalar, GrB_Index count) {
  return build_constant(__func__, unwrap(w), {rows, nullptr, false, count}, scalar);
}

GrB_Info GxB_Matrix_build_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc) {
  return build_from_vectors(__func__, unwrap(C), {rows, columns, values}, dup, desc);
}
GrB_Info GxB_Vector_build_Vector(GrB_Vector w, GrB_Vector rows, GrB_Vector values, GrB_BinaryOp dup,
                                 GrB_Descriptor desc) {
  return build_from_vectors(__func__, unwrap(w), {rows, std::nullopt, values}, dup, desc);
}
GrB_Info GxB_Matrix_build_Scalar_Vector(GrB_Matrix C, GrB_Vector rows, GrB_Vector columns, GrB_Scalar scalar,
                                        GrB_Descriptor desc) {
  return build_from_vectors(__func__, unwrap(C), {rows, columns, std::nullopt, scalar}, nullptr, desc);
}
GrB_Info GxB_Vector_build_Scalar_Vector(GrB_Vector w, GrB_Vector rows, GrB_Scalar scalar, GrB_Descriptor desc) {
  return build_from_vectors(__func__, unwrap(w), {rows, std::nullopt, std::nullopt, scalar}, nullptr, desc);
}

GrB_Info GxB_Matrix_extractTuples_Vector(GrB_Vector rows, GrB_Vector columns, GrB_Vector values, GrB_Matrix A,
                                         GrB_Descriptor desc) {
  return tuples_to_vectors(__func__, unwrap(rows), unwrap(columns), unwrap(values), unwrap(A), desc);
}
GrB_Info GxB_Vector_extractTuples_Vector(GrB_Vector rows, GrB_Vector values, GrB_Vector v, GrB_Descriptor desc) {
  return tuples_to_vectors(__func__, unwrap(rows), nullptr, unwrap(values), unwrap(v), desc);
}
