// Setting, getting and removing single entries.
#include "api/call.hpp"
#include "base/allocator.hpp"
#include "base/trace.hpp"
#include "lazy/defer.hpp"
#include "storage/quick_edit.hpp"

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

// Whether a call on an entry of a built-in type has nothing to check, cast or report.
bool is_plain(const Object* object, const Type* type) {
  return lifecycle.load(std::memory_order_relaxed) == Lifecycle::running && !observing() && object &&
         object->magic == Magic::live && object->type() == type;
}

template <class T>
GrB_Info set_typed(const char* function, Object* handle, T x, const Type* type, GrB_Index i, GrB_Index j) {
  if (is_plain(handle, type) && handle->error.empty() && handle->quick_set<sizeof(T)>(i, j, &x)) return GrB_SUCCESS;
  return set_element(function, handle, {&x, type}, i, j);
}

template <class T>
GrB_Info get_typed(const char* function, T* x, const Type* type, const Object* handle, GrB_Index i, GrB_Index j) {
  const auto outcome = x && is_plain(handle, type) ? handle->quick_get<sizeof(T)>(i, j, x) : Object::Quick::not_tried;
  if (outcome == Object::Quick::not_tried) return get_element(function, x, type, handle, i, j);
  return outcome == Object::Quick::found ? GrB_SUCCESS : GrB_NO_VALUE;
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

#define TYPED_ACCESSORS(prefix, suffix, ctype)                                                         \
  GrB_Info prefix##_Matrix_setElement_##suffix(GrB_Matrix C, ctype x, GrB_Index i, GrB_Index j) {      \
    return set_typed(__func__, unwrap(C), x, prefix##_##suffix, i, j);                                 \
  }                                                                                                    \
  GrB_Info prefix##_Vector_setElement_##suffix(GrB_Vector w, ctype x, GrB_Index i) {                   \
    return set_typed(__func__, unwrap(w), x, prefix##_##suffix, i, 0);                                 \
  }                                                                                                    \
  GrB_Info prefix##_Matrix_extractElement_##suffix(ctype* x, GrB_Matrix A, GrB_Index i, GrB_Index j) { \
    return get_typed(__func__, x, prefix##_##suffix, unwrap(A), i, j);                                 \
  }                                                                                                    \
  GrB_Info prefix##_Vector_extractElement_##suffix(ctype* x, GrB_Vector v, GrB_Index i) {              \
    return get_typed(__func__, x, prefix##_##suffix, unwrap(v), i, 0);                                 \
  }
WEFT_TYPES(TYPED_ACCESSORS)

GrB_Info GrB_Matrix_setElement_UDT(GrB_Matrix C, void* x, GrB_Index i, GrB_Index j) {
  return set_element(__func__, unwrap(C), {x, nullptr}, i, j);
}
GrB_Info GrB_Vector_setElement_UDT(GrB_Vector w, void* x, GrB_Index i) {
  return set_element(__func__, unwrap(w), {x, nullptr}, i, 0);
}
GrB_Info GrB_Matrix_extractElement_UDT(void* x, GrB_Matrix A, GrB_Index i, GrB_Index j) {
  return get_element(__func__, x, nullptr, unwrap(A), i, j);
}
GrB_Info GrB_Vector_extractElement_UDT(void* x, GrB_Vector v, GrB_Index i) {
  return get_element(__func__, x, nullptr, unwrap(v), i, 0);
}
GrB_Info GrB_Matrix_setElement_Scalar(GrB_Matrix C, GrB_Scalar x, GrB_Index i, GrB_Index j) {
  return set_element(__func__, unwrap(C), ScalarArgument(x), i, j);
}
GrB_Info GrB_Vector_setElement_Scalar(GrB_Vector w, GrB_Scalar x, GrB_Index i) {
  return set_element(__func__, unwrap(w), ScalarArgument(x), i, 0);
}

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
