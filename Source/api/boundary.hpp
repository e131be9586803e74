// The C boundary: handles become references, and exceptions become a GrB_Info and a message.
#pragma once

#include <string>
#include <type_traits>

#include "GraphBLAS.h"
#include "algebra/algebra.hpp"
#include "base/error.hpp"
#include "base/function_ref.hpp"
#include "storage/object.hpp"

namespace weft {

// The settings of a GrB_Descriptor that calls read.
struct Options {
  bool replace = false, complement = false, structural = false;
  bool transpose_first = false, transpose_second = false;
  bool secure_import = false;
  int method = 0;  // GxB_AxB_METHOD
  int sort = 0;
  int compression = 0;
  int row_list = 0, column_list = 0, value_list = 0;  // GxB_USE_VALUES, GxB_USE_INDICES or GxB_IS_STRIDE
};

// The defaults for a null descriptor.
const Options& options(GrB_Descriptor descriptor);

// Runs one API call: GrB_PANIC before init, else what `body` returns or throws. The message of an error goes to
// Weft_last_error and, if given, to `log`, which a successful call clears.
GrB_Info run_call(const char* function, std::string* log, FunctionRef<GrB_Info()> body) noexcept;

// The same for a body that may return nothing.
template <class Body>
GrB_Info guard(const char* function, std::string* log, const Body& body) noexcept {
  if constexpr (std::is_void_v<decltype(body())>) {
    return run_call(function, log, [&] {
      body();
      return GrB_SUCCESS;
    });
  } else {
    return run_call(function, log, body);
  }
}

template <class Body>
GrB_Info guard(const char* function, const Body& body) noexcept {
  return guard(function, nullptr, body);
}

const char* last_error();

// *pointer, or GrB_NULL_POINTER naming the parameter.
template <class T>
T& required(T* pointer, const char* parameter) {
  if (!pointer) fail(GrB_NULL_POINTER, "{} is NULL", parameter);
  return *pointer;
}

// A handle that may be null, but otherwise must be live.
template <class T>
T* optional(T* handle, const char* parameter) {
  if (handle && handle->magic != Magic::live) fail(GrB_UNINITIALIZED_OBJECT, "{} is not a live object", parameter);
  return handle;
}

template <class T>
T& live(T* handle, const char* parameter) {
  return required(optional(handle, parameter), parameter);
}

// Matrix, vector and scalar handles.
template <class Handle>
concept ObjectHandle =
    std::is_same_v<Handle, GrB_Matrix> || std::is_same_v<Handle, GrB_Vector> || std::is_same_v<Handle, GrB_Scalar>;

template <ObjectHandle Handle>
Object* unwrap(Handle handle) {
  return reinterpret_cast<Object*>(handle);
}

template <ObjectHandle Handle>
Handle wrap(ObjectPtr object) {
  return reinterpret_cast<Handle>(object.release());
}

// Where the errors of a call that writes to `output` are kept for GrB_error.
inline std::string* error_log(Object* output) {
  return output && output->magic == Magic::live ? &output->error : nullptr;
}

// A live object that may be written: GxB_OUTPUT_IS_READONLY if it holds lent arrays.
Object& writable(Object* output, const char* parameter);

inline GrB_Type handle_of(const Type* type) { return static_cast<GrB_Type>(const_cast<Type*>(type)); }

// GrB_INVALID_VALUE unless both arenas are set up.
Arenas checked_arenas(int header, int data);

// X(prefix, suffix, C type) for the built-in types, to stamp out typed twins. GrB_##suffix is not always the type's
// name: use prefix##_##suffix.
// clang-format off
#define WEFT_REAL_TYPES(X) \
  X(GrB, BOOL, bool) X(GrB, INT8, int8_t) X(GrB, INT16, int16_t) X(GrB, INT32, int32_t) \
  X(GrB, INT64, int64_t) X(GrB, UINT8, uint8_t) X(GrB, UINT16, uint16_t) X(GrB, UINT32, uint32_t) \
  X(GrB, UINT64, uint64_t) X(GrB, FP32, float) X(GrB, FP64, double)
// clang-format on
#define WEFT_TYPES(X) WEFT_REAL_TYPES(X) X(GxB, FC32, GxB_FC32_t) X(GxB, FC64, GxB_FC64_t)

}  // namespace weft
