// GxB pack, unpack, import and export: four symbols for each layout, which differ only in the arrays that they list.
// Import is new and pack; export is unpack and free.
#include "api/transfer.hpp"

using namespace weft;

namespace {

GrB_Info pack_call(const char* function, Object* object, const GivenArrays& given, GrB_Descriptor desc) {
  return guard(function, error_log(object), [&] { pack(writable(object, "the output"), given, options(desc)); });
}

GrB_Info unpack_call(const char* function, Object* object, const WantedArrays& wanted) {
  return guard(function, error_log(object), [&] { unpack(writable(object, "the object"), wanted); });
}

template <class Handle>
GrB_Info import_call(const char* function, Handle* result, GrB_Type type, uint64_t rows, uint64_t columns,
                     const GivenArrays& given, GrB_Descriptor desc) {
  return guard(function, [&] {
    required(result, "the result") = nullptr;
    ObjectPtr object = new_object(&live(type, "type"), rows, columns);
    pack(*object, given, options(desc));
    *result = wrap<Handle>(std::move(object));
  });
}

template <class Handle>
GrB_Info export_call(const char* function, Handle* handle, GrB_Type* type, uint64_t* rows, uint64_t* columns,
                     const WantedArrays& wanted) {
  return guard(function, [&] {
    Object& object = writable(unwrap(required(handle, "the object")), "the object");
    required(type, "type") = handle_of(object.type());
    required(rows, "nrows") = object.rows();
    if (!wanted.vector) required(columns, "ncols") = object.columns();
    unpack(object, wanted);
    FreeObject()(unwrap(std::exchange(*handle, nullptr)));
  });
}

}  // namespace

// Each family's parameters, and the fields of UserArrays that they fill.
// clang-format off
#define SLOT(name) .name = {reinterpret_cast<void**>(name), name##_size}

#define HYPER_PARAMETERS(Size, Flag) \
  uint64_t** offsets, uint64_t** hyper, uint64_t** indices, void** values, \
  Size offsets_size, Size hyper_size, Size indices_size, Size values_size, Flag iso, Size nvec, Flag jumbled
#define HYPER_FIELDS SLOT(offsets), SLOT(hyper), SLOT(indices), SLOT(values), .iso = iso, .jumbled = jumbled, .count = nvec

#define SPARSE_PARAMETERS(Size, Flag) \
  uint64_t** offsets, uint64_t** indices, void** values, \
  Size offsets_size, Size indices_size, Size values_size, Flag iso, Flag jumbled
#define SPARSE_FIELDS SLOT(offsets), SLOT(indices), SLOT(values), .iso = iso, .jumbled = jumbled

#define LIST_PARAMETERS(Size, Flag) \
  uint64_t** indices, void** values, Size indices_size, Size values_size, Flag iso, Size nvals, Flag jumbled
#define LIST_FIELDS SLOT(indices), SLOT(values), .iso = iso, .jumbled = jumbled, .count = nvals

#define BITMAP_PARAMETERS(Size, Flag) \
  int8_t** bitmap, void** values, Size bitmap_size, Size values_size, Flag iso, Size nvals
#define BITMAP_FIELDS SLOT(bitmap), SLOT(values), .iso = iso, .count = nvals

#define FULL_PARAMETERS(Size, Flag) void** values, Size values_size, Flag iso
#define FULL_FIELDS SLOT(values), .iso = iso

#define MATRIX_SHAPE(Size) Size nrows, Size ncols
#define VECTOR_SHAPE(Size) Size nrows

#define LAYOUT(Kind, SHAPE, given_columns, wanted_columns, Name, FAMILY, ...) \
  GrB_Info GxB_##Kind##_pack_##Name(GrB_##Kind A, FAMILY##_PARAMETERS(uint64_t, bool), GrB_Descriptor desc) { \
    return pack_call(__func__, unwrap(A), {__VA_ARGS__, FAMILY##_FIELDS}, desc); \
  } \
  GrB_Info GxB_##Kind##_unpack_##Name(GrB_##Kind A, FAMILY##_PARAMETERS(uint64_t*, bool*), GrB_Descriptor) { \
    return unpack_call(__func__, unwrap(A), {__VA_ARGS__, FAMILY##_FIELDS}); \
  } \
  GrB_Info GxB_##Kind##_import_##Name(GrB_##Kind* A, GrB_Type type, SHAPE(uint64_t), \
                                      FAMILY##_PARAMETERS(uint64_t, bool), GrB_Descriptor desc) { \
    return import_call(__func__, A, type, nrows, given_columns, {__VA_ARGS__, FAMILY##_FIELDS}, desc); \
  } \
  GrB_Info GxB_##Kind##_export_##Name(GrB_##Kind* A, GrB_Type* type, SHAPE(uint64_t*), \
                                      FAMILY##_PARAMETERS(uint64_t*, bool*), GrB_Descriptor) { \
    return export_call(__func__, A, type, nrows, wanted_columns, {__VA_ARGS__, FAMILY##_FIELDS}); \
  }
#define MATRIX_LAYOUT(Name, FAMILY, stored_form, column_major) \
  LAYOUT(Matrix, MATRIX_SHAPE, ncols, ncols, Name, FAMILY, .form = (stored_form), .by_column = (column_major))
#define VECTOR_LAYOUT(Name, FAMILY, stored_form) \
  LAYOUT(Vector, VECTOR_SHAPE, 1, nullptr, Name, FAMILY, .form = (stored_form), .by_column = true, .vector = true)

MATRIX_LAYOUT(HyperCSR, HYPER,  Form::hypersparse, false)
MATRIX_LAYOUT(HyperCSC, HYPER,  Form::hypersparse, true)
MATRIX_LAYOUT(CSR,      SPARSE, Form::sparse,      false)
MATRIX_LAYOUT(CSC,      SPARSE, Form::sparse,      true)
MATRIX_LAYOUT(BitmapR,  BITMAP, Form::bitmap,      false)
MATRIX_LAYOUT(BitmapC,  BITMAP, Form::bitmap,      true)
MATRIX_LAYOUT(FullR,    FULL,   Form::full,        false)
MATRIX_LAYOUT(FullC,    FULL,   Form::full,        true)
VECTOR_LAYOUT(CSC,      LIST,   Form::sparse)
VECTOR_LAYOUT(Bitmap,   BITMAP, Form::bitmap)
VECTOR_LAYOUT(Full,     FULL,   Form::full)
// clang-format on

// Weft searches a hyperlist and keeps no hash of it, so there is none to hand out.
GrB_Info GxB_unpack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor) {
  return guard(__func__, [&] {
    live(unwrap(A), "A");
    required(Y, "Y") = nullptr;
  });
}

// A hash that a hypersparse matrix could use is taken, as its caller expects, and freed. Other forms leave it be.
GrB_Info GxB_pack_HyperHash(GrB_Matrix A, GrB_Matrix* Y, GrB_Descriptor) {
  return guard(__func__, error_log(unwrap(A)), [&] {
    const Object& object = live(unwrap(A), "A");
    Object* hash = optional(unwrap(required(Y, "Y")), "Y");
    if (!hash || object.settled().form != Form::hypersparse) return;
    const Matrix& table = hash->settled();
    const bool integers = table.type->code == TypeCode::uint32 || table.type->code == TypeCode::uint64;
    if (hash == &object || !integers || !hash->by_column() || table.form != Form::sparse ||
        table.columns != object.settled().rows || table.entries != object.settled().stored_rows) {
      fail(GrB_INVALID_OBJECT, "Y is not a hash of A's hyperlist");
    }
    FreeObject()(unwrap(std::exchange(*Y, nullptr)));
  });
}
