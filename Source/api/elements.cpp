// Setting, getting and removing single entries.
#include "api/call.hpp"
#include "lazy/defer.hpp"

namespace weft {
namespace {

struct Place {
  Place(const Object& object, GrB_Index i, GrB_Index j)
      : row(static_cast<int64_t>(i)), column(static_cast<int64_t>(j)) {
    if (i >= static_cast<GrB_Index>(object.rows()) || j >= static_cast<GrB_Index>(object.columns())) {
      fail(GrB_INVALID_INDEX, "({}, {}) is outside an object that is {}-by-{}", i, j, object.rows(), object.columns());
    }
  }
  int64_t row, column;
};

void store(Object& object, Place place, Scalar scalar) {
  if (scalar.type == object.type()) return object.set(place.row, place.column, scalar.value);
  check_cast(object.type(), "the output", scalar.type, "the value");
  object.set(place.row, place.column, cast_scalar(scalar, object.type()).data());
}

GrB_Info set_element(const char* function, Object* handle, const ScalarArgument& x, GrB_Index i, GrB_Index j) {
  return guard(function, error_log(handle), [&] {
    Object& object = writable(handle, "the output");
    lazy::release(object, lazy::Arrays::values);
    if (x.type) return store(object, {object, i, j}, {x.value, x.type});
    const HeldScalar scalar(x, object.type(), "the value");
    const Place place(object, i, j);
    if (scalar.empty()) return object.remove(place.row, place.column);
    store(object, place, scalar.get());
  });
}

// A null `type` is the object's own user type.
GrB_Info get_element(const char* function, void* x, const Type* type, const Object* handle, GrB_Index i, GrB_Index j) {
  return guard(function, [&] {
    const Object& object = live(handle, "the input");
    required(static_cast<char*>(x), "the result");
    const Place place(object, i, j);
    type = typed_as(type, object.type(), "the result");
    check_cast(type, "the result", object.type(), "the input");
    return object.get(place.row, place.column, x, type) ? GrB_SUCCESS : GrB_NO_VALUE;
  });
}

GrB_Info get_into_scalar(const char* function, Object* result, const Object* handle, GrB_Index i, GrB_Index j) {
  return guard(function, error_log(result), [&] {
    Object& scalar = writable(result, "the result");
    const Object& object = live(handle, "the input");
    const Place place(object, i, j), only(scalar, 0, 0);
    check_cast(scalar.type(), "the result", object.type(), "the input");
    Value value(scalar.type()->size);
    if (!object.get(place.row, place.column, value.data(), scalar.type())) return scalar.clear();
    scalar.set(only.row, only.column, value.data());
  });
}

GrB_Info has_element(const char* function, const Object* handle, GrB_Index i, GrB_Index j) {
  return guard(function, [&] {
    const Place place(live(handle, "the input"), i, j);
    return handle->get(place.row, place.column, nullptr, nullptr) ? GrB_SUCCESS : GrB_NO_VALUE;
  });
}

GrB_Info remove_element(const char* function, Object* handle, GrB_Index i, GrB_Index j) {
  return guard(function, error_log(handle), [&] {
    const Place place(writable(handle, "the output"), i, j);
    handle->remove(place.row, place.column);
  });
}

}  // namespace
}  // namespace weft

using namespace weft;

#define SETTERS(prefix, suffix, ctype, argument)                                                  \
  GrB_Info prefix##_Matrix_setElement_##suffix(GrB_Matrix C, ctype x, GrB_Index i, GrB_Index j) { \
    return set_element(__func__, unwrap(C), argument, i, j);                                      \
  }                                                                                               \
  GrB_Info prefix##_Vector_setElement_##suffix(GrB_Vector w, ctype x, GrB_Index i) {              \
    return set_element(__func__, unwrap(w), argument, i, 0);                                      \
  }
WEFT_SCALAR_FORMS(SETTERS)
SETTERS(GrB, UDT, void*, ScalarArgument(x, nullptr))

#define GETTERS(prefix, suffix, ctype, type)                                                           \
  GrB_Info prefix##_Matrix_extractElement_##suffix(ctype* x, GrB_Matrix A, GrB_Index i, GrB_Index j) { \
    return get_element(__func__, x, type, unwrap(A), i, j);                                            \
  }                                                                                                    \
  GrB_Info prefix##_Vector_extractElement_##suffix(ctype* x, GrB_Vector v, GrB_Index i) {              \
    return get_element(__func__, x, type, unwrap(v), i, 0);                                            \
  }
#define TYPED_GETTERS(prefix, suffix, ctype) GETTERS(prefix, suffix, ctype, prefix##_##suffix)
WEFT_TYPES(TYPED_GETTERS)
GETTERS(GrB, UDT, void, nullptr)

#define OF_SCALARS(prefix, suffix, ctype, parameter, pointer, type)          \
  GrB_Info prefix##_Scalar_setElement_##suffix(GrB_Scalar s, parameter x) {  \
    return set_element(__func__, unwrap(s), {pointer, type}, 0, 0);          \
  }                                                                          \
  GrB_Info prefix##_Scalar_extractElement_##suffix(ctype* x, GrB_Scalar s) { \
    return get_element(__func__, x, type, unwrap(s), 0, 0);                  \
  }
#define STANDARD(prefix, suffix, ctype) OF_SCALARS(GrB, suffix, ctype, ctype, &x, prefix##_##suffix)
#define EXTENDED(prefix, suffix, ctype) OF_SCALARS(GxB, suffix, ctype, ctype, &x, prefix##_##suffix)
WEFT_REAL_TYPES(STANDARD)
WEFT_TYPES(EXTENDED)
OF_SCALARS(GrB, UDT, void, void*, x, nullptr)
OF_SCALARS(GxB, UDT, void, void*, x, nullptr)

GrB_Info GrB_Matrix_extractElement_Scalar(GrB_Scalar s, GrB_Matrix A, GrB_Index i, GrB_Index j) {
  return get_into_scalar(__func__, unwrap(s), unwrap(A), i, j);
}
GrB_Info GrB_Vector_extractElement_Scalar(GrB_Scalar s, GrB_Vector v, GrB_Index i) {
  return get_into_scalar(__func__, unwrap(s), unwrap(v), i, 0);
}
GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
  return has_element(__func__, unwrap(A), i, j);
}
GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i) { return has_element(__func__, unwrap(v), i, 0); }
GrB_Info GrB_Matrix_removeElement(GrB_Matrix C, GrB_Index i, GrB_Index j) {
  return remove_element(__func__, unwrap(C), i, j);
}
GrB_Info GrB_Vector_removeElement(GrB_Vector w, GrB_Index i) { return remove_element(__func__, unwrap(w), i, 0); }
