// GrB_Matrix_import and GrB_Matrix_export: CSR, CSC and COO arrays, always copied and always checked.
#include <algorithm>

#include "api/boundary.hpp"
#include "compute/build.hpp"
#include "compute/tuples.hpp"
#include "storage/arrays.hpp"
#include "storage/convert.hpp"

using namespace weft;

namespace {

// In COO, `p` holds the rows and `i` the columns. The lengths count items.
template <class Index, class Values, class Length>
struct Triple {
  Index *p, *i;
  Values* x;
  Length p_length, i_length, x_length;
  int format;
};
using Source = Triple<const uint64_t, const void, uint64_t>;
using Target = Triple<uint64_t, void, uint64_t*>;

void check_format(int format) {
  if (format != GrB_CSR_FORMAT && format != GrB_CSC_FORMAT && format != GrB_COO_FORMAT) {
    fail(GrB_INVALID_VALUE, "{} is not GrB_CSR_FORMAT, GrB_CSC_FORMAT or GrB_COO_FORMAT", format);
  }
}

// `values` is null for the _UDT function. With no entries an array may be NULL, as unpack gives it.
template <class Arrays>
void check_arrays(const Arrays& arrays, bool may_have_entries, const Type& type, const Type* values) {
  if (may_have_entries || arrays.format != GrB_COO_FORMAT) required(arrays.p, "Ap");
  if (may_have_entries) {
    required(arrays.i, "Ai");
    required(static_cast<const char*>(arrays.x), "Ax");
  }
  if (values ? values != &type : type.code != TypeCode::user) {
    fail(GrB_DOMAIN_MISMATCH, "the matrix is {}, but Ax is {}", display_name(type),
         values ? display_name(*values) : "of a user type");
  }
  check_format(arrays.format);
}

// The result may still borrow the user's arrays, which commit copies.
Matrix from_compressed(Matrix matrix, const Source& source) {
  const auto lend = [&](Array array, const void* data, uint64_t length, size_t size) {
    buffer_of(matrix, array) = Buffer::lend(data, saturating_product(length, size));
    require_room(matrix, array);
  };
  matrix.wide = true;
  lend(kOffsets, source.p, source.p_length, sizeof(uint64_t));
  matrix.entries = static_cast<int64_t>(std::min<uint64_t>(source.p[matrix.rows], INT64_MAX));
  lend(kIndices, source.i, source.i_length, sizeof(uint64_t));
  lend(kValues, source.x, source.x_length, matrix.type->size);
  check_invariants(matrix, /*jumbled=*/true);

  const bool wide = needs_wide(matrix.rows, matrix.columns, matrix.entries);
  return sort_rows(to_width(std::move(matrix), wide));
}

Matrix from_coordinates(const Matrix& shape, bool by_column, const Source& source) {
  if (source.p_length != source.x_length || source.i_length != source.x_length) {
    fail(GrB_INVALID_VALUE, "COO arrays must be equally long, not {}, {} and {}", source.p_length, source.i_length,
         source.x_length);
  }
  const Tuples tuples = {.rows = by_column ? source.i : source.p,
                         .columns = by_column ? source.p : source.i,
                         .values = source.x,
                         .type = shape.type,
                         .count = static_cast<int64_t>(source.x_length)};
  return expand_iso(build(shape.type, shape.rows, shape.columns, tuples, {.keep_last = true}));
}

GrB_Info import_call(const char* function, GrB_Matrix* result, GrB_Type type, uint64_t rows, uint64_t columns,
                     const Source& source, const Type* values) {
  return guard(function, [&] {
    required(result, "A") = nullptr;
    check_arrays(source, source.i_length > 0 || source.x_length > 0, live(type, "type"), values);
    if (std::max({source.p_length, source.i_length, source.x_length}) > kMaxDimension) {
      fail(GrB_INVALID_VALUE, "an array's length is at most 2^60");
    }
    ObjectPtr object = new_object(type, rows, columns);
    const bool coordinates = source.format == GrB_COO_FORMAT;
    const bool by_column = coordinates ? object->by_column() : source.format == GrB_CSC_FORMAT;
    const Matrix shape = outline(type, rows, columns, Form::sparse, by_column);
    object->commit(coordinates ? from_coordinates(shape, by_column, source) : from_compressed(shape, source),
                   by_column);
    *result = wrap<GrB_Matrix>(std::move(object));
  });
}

uint64_t first_length(const Object& object, int format) {
  if (format == GrB_COO_FORMAT) return object.entries();
  return (format == GrB_CSR_FORMAT ? object.rows() : object.columns()) + 1;
}

GrB_Info export_call(const char* function, const Target& target, const Type* values, GrB_Matrix A) {
  return guard(function, [&] {
    const Object& object = live(unwrap(A), "A");
    check_arrays(target, /*may_have_entries=*/true, *object.type(), values);
    const uint64_t entries = object.entries();
    const uint64_t first = first_length(object, target.format);
    if (required(target.p_length, "Ap_len") < first || required(target.i_length, "Ai_len") < entries ||
        required(target.x_length, "Ax_len") < entries) {
      fail(GrB_INSUFFICIENT_SPACE, "Ap needs room for {} items, and Ai and Ax for {}", first, entries);
    }
    if (target.format == GrB_COO_FORMAT) {
      const bool flip = object.by_column();
      extract_tuples(object.settled(), flip ? target.i : target.p, flip ? target.p : target.i, target.x, object.type());
    } else {
      const Matrix matrix = to_form(oriented(object.operand(), target.format == GrB_CSC_FORMAT), Form::sparse);
      extract_tuples(matrix, nullptr, target.i, target.x, matrix.type);
      parallel_ranges(matrix.rows + 1, [&](int64_t begin, int64_t end) {
        for (int64_t k = begin; k < end; k++) target.p[k] = offset_at(matrix, k);
      });
    }
    *target.p_length = first;
    *target.i_length = *target.x_length = entries;
  });
}

}  // namespace

#define IMPORT_AND_EXPORT(prefix, suffix, T, values)                                                                  \
  GrB_Info prefix##_Matrix_import_##suffix(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols,            \
                                           const GrB_Index* Ap, const GrB_Index* Ai, const T* Ax, GrB_Index Ap_len,   \
                                           GrB_Index Ai_len, GrB_Index Ax_len, int format) {                          \
    return import_call(__func__, A, type, nrows, ncols, {Ap, Ai, Ax, Ap_len, Ai_len, Ax_len, format}, values);        \
  }                                                                                                                   \
  GrB_Info prefix##_Matrix_export_##suffix(GrB_Index* Ap, GrB_Index* Ai, T* Ax, GrB_Index* Ap_len, GrB_Index* Ai_len, \
                                           GrB_Index* Ax_len, int format, GrB_Matrix A) {                             \
    return export_call(__func__, {Ap, Ai, Ax, Ap_len, Ai_len, Ax_len, format}, values, A);                            \
  }
#define BUILT_IN(prefix, suffix, T) IMPORT_AND_EXPORT(prefix, suffix, T, prefix##_##suffix)
WEFT_TYPES(BUILT_IN)
IMPORT_AND_EXPORT(GrB, UDT, void, nullptr)

GrB_Info GrB_Matrix_exportSize(GrB_Index* Ap_len, GrB_Index* Ai_len, GrB_Index* Ax_len, int format, GrB_Matrix A) {
  return guard(__func__, [&] {
    const Object& object = live(unwrap(A), "A");
    check_format(format);
    required(Ap_len, "Ap_len") = first_length(object, format);
    required(Ai_len, "Ai_len") = required(Ax_len, "Ax_len") = object.entries();
  });
}

GrB_Info GrB_Matrix_exportHint(int* format, GrB_Matrix A) {
  return guard(__func__, [&] {
    const Object& object = live(unwrap(A), "A");
    const int compressed = object.by_column() ? GrB_CSC_FORMAT : GrB_CSR_FORMAT;
    required(format, "format") = object.settled().form == Form::hypersparse ? GrB_COO_FORMAT : compressed;
  });
}
