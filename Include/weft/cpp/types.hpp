// Part of weft.hpp: errors, ownership of handles, and the GraphBLAS type that stands for a C++ type.
#pragma once

#include <complex>
#include <cstddef>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <string>
#include <type_traits>

#include "../../weft.h"
#include "structs.hpp"

// The inline namespace keeps these names apart from those inside the library.
namespace weft {
inline namespace v1 {

using Index = GrB_Index;

class Error : public std::runtime_error {
 public:
  Error(GrB_Info code, const std::string& message) : std::runtime_error(message), code_(code) {}
  GrB_Info code() const noexcept { return code_; }

 private:
  GrB_Info code_;
};

// Throws if a call to the C API has failed.
inline GrB_Info check(GrB_Info info) {
  if (info < GrB_SUCCESS) throw Error(info, Weft_last_error());
  return info;
}

namespace detail {

inline void start() {
  [[maybe_unused]] static const bool started = [] {
    int running = 0;
    GxB_initialized(&running);
    return running || GrB_init(GrB_NONBLOCKING) == GrB_SUCCESS;
  }();
}

template <class Handle>
using Shared = std::shared_ptr<std::remove_pointer_t<Handle>>;

template <class Handle>
Shared<Handle> borrow(Handle handle) {
  return {std::shared_ptr<void>(), handle};
}

// What create(&handle) makes. It keeps `parts`, the objects that it was made from, alive.
template <class Handle, class Create, class... Parts>
Shared<Handle> make(GrB_Info (*destroy)(Handle*), const Create& create, const Parts&... parts) {
  start();
  Handle handle = nullptr;
  weft::check(create(&handle));
  return {handle, [destroy, parts...](Handle owned) {
            destroy(&owned);
            (static_cast<void>(parts), ...);
          }};
}

// Built-in types are numbered in the order of WEFT_TYPED_CALLS below.
constexpr int kUserType = 13;

template <class T>
constexpr int type_number() {
  if constexpr (std::is_same_v<T, bool>) {
    return 0;
  } else if constexpr (std::is_integral_v<T> && sizeof(T) <= sizeof(int64_t)) {
    return (std::is_signed_v<T> ? 1 : 5) + (sizeof(T) >= 2) + (sizeof(T) >= 4) + (sizeof(T) >= 8);
  } else {
    return std::is_same_v<T, float>        ? 9
           : std::is_same_v<T, double>     ? 10
           : std::is_same_v<T, GxB_FC32_t> ? 11
           : std::is_same_v<T, GxB_FC64_t> ? 12
                                           : kUserType;
  }
}

template <class T>
constexpr bool kBuiltin = type_number<T>() != kUserType;

// A copy of an entry is const, so that assigning to it does not compile. But a class may have methods that need more.
template <class T, class Holder>
using Copy = std::conditional_t<kBuiltin<T> || kMadeByMacro<T>, const Holder, Holder>;

// The C functions that come in a version for each type.
template <int Number>
struct TypedCalls;

// Not by pointer: the library's complex types have the layout of std::complex but not its name.
#define WEFT_FORWARD(name, function)             \
  template <class... Arguments>                  \
  static GrB_Info name(Arguments... arguments) { \
    return function(arguments...);               \
  }
#define WEFT_TYPED_CALLS(number, prefix, suffix, ctype)             \
  template <>                                                       \
  struct TypedCalls<number> {                                       \
    using Value = ctype;                                            \
    static constexpr const char* name = #ctype;                     \
    WEFT_FORWARD(set, prefix##_Matrix_setElement_##suffix)          \
    WEFT_FORWARD(get, prefix##_Matrix_extractElement_##suffix)      \
    WEFT_FORWARD(build, prefix##_Matrix_build_##suffix)             \
    WEFT_FORWARD(build_vector, prefix##_Vector_build_##suffix)      \
    WEFT_FORWARD(tuples, prefix##_Matrix_extractTuples_##suffix)    \
    WEFT_FORWARD(reduce, prefix##_Matrix_reduce_##suffix)           \
    WEFT_FORWARD(monoid, prefix##_Monoid_new_##suffix)              \
    WEFT_FORWARD(terminal_monoid, GxB_Monoid_terminal_new_##suffix) \
  };
WEFT_TYPED_CALLS(0, GrB, BOOL, bool)
WEFT_TYPED_CALLS(1, GrB, INT8, int8_t)
WEFT_TYPED_CALLS(2, GrB, INT16, int16_t)
WEFT_TYPED_CALLS(3, GrB, INT32, int32_t)
WEFT_TYPED_CALLS(4, GrB, INT64, int64_t)
WEFT_TYPED_CALLS(5, GrB, UINT8, uint8_t)
WEFT_TYPED_CALLS(6, GrB, UINT16, uint16_t)
WEFT_TYPED_CALLS(7, GrB, UINT32, uint32_t)
WEFT_TYPED_CALLS(8, GrB, UINT64, uint64_t)
WEFT_TYPED_CALLS(9, GrB, FP32, float)
WEFT_TYPED_CALLS(10, GrB, FP64, double)
WEFT_TYPED_CALLS(11, GxB, FC32, GxB_FC32_t)
WEFT_TYPED_CALLS(12, GxB, FC64, GxB_FC64_t)
WEFT_TYPED_CALLS(kUserType, GrB, UDT, void)
#undef WEFT_TYPED_CALLS
#undef WEFT_FORWARD

template <class T>
using Calls = TypedCalls<type_number<T>()>;

// A value and an array as those functions take them.
template <class T>
auto c_value(const T& value) {
  if constexpr (kBuiltin<T>) {
    return static_cast<typename Calls<T>::Value>(value);
  } else {
    return static_cast<void*>(const_cast<T*>(&value));
  }
}

template <class T>
auto c_array(const T* values) {
  return static_cast<typename Calls<T>::Value*>(static_cast<void*>(const_cast<T*>(values)));
}

template <class T>
constexpr const char* c_name() {
  static_assert(kBuiltin<T> || Definition<T>::name != nullptr, "C text can use only types made by WEFT_STRUCT");
  return kBuiltin<T> ? Calls<T>::name : Definition<T>::name;
}

inline std::string preface() {
  size_t size = 0;
  weft::check(GrB_Global_get_SIZE(GrB_GLOBAL, &size, GxB_JIT_C_PREFACE));
  std::string text(size, '\0');
  weft::check(GrB_Global_get_String(GrB_GLOBAL, text.data(), GxB_JIT_C_PREFACE));
  return text;
}

// A user type exists for as long as something uses it.
template <class T>
Shared<GrB_Type> type_of() {
  if constexpr (kBuiltin<T>) {
    const GrB_Type types[] = {GrB_BOOL,   GrB_INT8,   GrB_INT16, GrB_INT32, GrB_INT64, GrB_UINT8, GrB_UINT16,
                              GrB_UINT32, GrB_UINT64, GrB_FP32,  GrB_FP64,  GxB_FC32,  GxB_FC64};
    return detail::borrow(types[type_number<T>()]);
  } else {
    static_assert(std::is_trivially_copyable_v<T>, "entries are copied as bytes");
    static_assert(alignof(T) <= alignof(std::max_align_t), "entries are only as aligned as malloc makes them");
    static std::mutex mutex;
    static std::weak_ptr<GB_Type_opaque> current;
    const std::lock_guard<std::mutex> lock(mutex);
    if (auto type = current.lock()) return type;
    auto type = detail::make(GrB_Type_free, [](GrB_Type* made) {
      return Definition<T>::name
                 ? GxB_Type_new(made, sizeof(T), Definition<T>::name, whole_definition<T>(preface()).c_str())
                 : GrB_Type_new(made, sizeof(T));
    });
    current = type;
    return type;
  }
}

// The type in which a built-in operator combines an A and a B.
template <class A, class B>
using Common = typename std::conditional_t<kBuiltin<A> && kBuiltin<B>, std::common_type<A, B>, std::remove_cv<A>>::type;

template <class T>
Shared<GrB_Matrix> new_object(Index rows, Index columns) {
  const auto type = type_of<T>();
  const auto create = [&](GrB_Matrix* made) { return GrB_Matrix_new(made, type.get(), rows, columns); };
  return detail::make(GrB_Matrix_free, create, type);
}

// Vectors and scalars are matrices of one column to the library, so one handle type serves for all three.
inline GrB_Vector as_vector(GrB_Matrix handle) { return reinterpret_cast<GrB_Vector>(handle); }

class Scalar {
 public:
  template <class T>
  explicit Scalar(const T& value) : object_(new_object<T>(1, 1)) {
    weft::check(Calls<T>::set(object_.get(), detail::c_value(value), 0, 0));
  }
  GrB_Scalar get() const { return reinterpret_cast<GrB_Scalar>(object_.get()); }

 private:
  Shared<GrB_Matrix> object_;
};

}  // namespace detail
}  // namespace v1
}  // namespace weft
