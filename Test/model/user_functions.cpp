// Every function but the monoids is asymmetric in its arguments, so that swapping any two of them shows.
// A monoid's identity is all zero bits and a terminal monoid's terminal value is all one bits.
#include "model/user_functions.hpp"

#include <atomic>
#include <stdexcept>

namespace model {
namespace {

std::atomic<long> aliased = 0, calls_left = 0;
std::atomic<bool> throws = false;

bool is_at(const void* argument, const void* z) { return argument == z; }
bool is_at(GrB_Index, const void*) { return false; }

template <auto kFunction>
struct Watched;

template <class Z, class... Arguments, void (*kFunction)(Z*, Arguments...)>
struct Watched<kFunction> {
  static void call(Z* z, Arguments... arguments) {
    if ((is_at(arguments, z) || ...)) aliased++;
    if (throws && calls_left-- == 0) throw std::runtime_error("the operator has thrown");
    kFunction(z, arguments...);
  }
};

// clang-format off
#define DEFINE(name, ...) \
  void name __VA_ARGS__   \
  constexpr const char* name##_text = "void " #name #__VA_ARGS__;

#define DEFINE_TYPE(T, Element, N)                                                                               \
  typedef struct { Element v[N]; } T;                                                                            \
  constexpr const char* T##_text = "typedef struct { " #Element " v[" #N "]; } " #T ";";                         \
  DEFINE(T##_add, (T* z, const T* x, const T* y) { for (int k = 0; k < N; k++) z->v[k] = x->v[k] + y->v[k]; })   \
  DEFINE(T##_or, (T* z, const T* x, const T* y) { for (int k = 0; k < N; k++) z->v[k] = x->v[k] | y->v[k]; })    \
  DEFINE(T##_twist, (T* z, const T* x, const T* y) {                                                             \
    T t; for (int k = 0; k < N; k++) t.v[k] = x->v[k] * (y->v[(k + 1) % N] + 3); *z = t; })                      \
  DEFINE(T##_shift, (T* z, const T* x, const int32_t* y) { for (int k = 0; k < N; k++) z->v[k] = x->v[k] + *y; })\
  DEFINE(T##_gap, (int32_t* z, const T* x, const T* y) { *z = (int32_t)(x->v[0] % 8) - (int32_t)(y->v[1] % 4); })\
  DEFINE(T##_less, (bool* z, const T* x, const T* y) { *z = x->v[N - 1] % 8 < y->v[N - 1] % 8; })                \
  DEFINE(T##_rotate, (T* z, const T* x) { T t; for (int k = 0; k < N; k++) t.v[k] = x->v[(k + 1) % N]; *z = t; })\
  DEFINE(T##_weight, (double* z, const T* x) { *z = x->v[N - 1] % 8; })                                          \
  DEFINE(T##_stamp, (T* z, const T* x, GrB_Index i, GrB_Index j, const T* y) {                                   \
    *z = *x; z->v[0] += (Element)(i + 3 * j + y->v[1]); })                                                       \
  DEFINE(T##_keep, (bool* z, const T* x, GrB_Index i, GrB_Index j, const T* y) {                                 \
    *z = (x->v[0] + i + 2 * j + y->v[1]) % 3 != 0; })                                                            \
  DEFINE(T##_trace, (T* z, const T* x, GrB_Index ix, GrB_Index jx, const T* y, GrB_Index iy, GrB_Index jy,       \
                     const int16_t* theta) {                                                                     \
    T t = *x; t.v[1] += (Element)(y->v[0] + ix + 3 * jx + 7 * iy + 13 * jy + *theta); *z = t; })

DEFINE_TYPE(small_t, uint8_t, 3)
DEFINE_TYPE(large_t, uint32_t, 6)
DEFINE(halve, (float* z, const int16_t* x) { *z = *x / 2.0f; })
DEFINE(blend, (double* z, const int32_t* x, const float* y) { *z = *x - 2.0 * *y; })
DEFINE(nearer, (bool* z, const double* x, const double* y) { *z = *x * *x < *y * *y; })
DEFINE(circle, (uint64_t* z, const uint64_t* x, const uint64_t* y) { *z = *x + *y + *x * *y; })
DEFINE(sum, (double* z, const double* x, const double* y) { *z = *x + *y; })
DEFINE(locate, (int64_t* z, const int16_t* x, GrB_Index i, GrB_Index j, const int32_t* y) {
  *z = (int64_t)((i + 2 * j) % 3) * (*x - *y); })
DEFINE(scatter, (bool* z, const int8_t* x, GrB_Index i, GrB_Index j, const uint8_t* y) {
  *z = (*x + i + 2 * j + *y) % 3 != 0; })
DEFINE(route, (int64_t* z, const int32_t* x, GrB_Index ix, GrB_Index jx, const int8_t* y, GrB_Index iy, GrB_Index jy,
               const int16_t* theta) {
  *z = (int64_t)((ix + 3 * jx + 7 * iy + 13 * jy) % 101) + *x - 2 * *y + *theta; })
// clang-format on

#define ENTRY(role, z, x, y, name) \
  { Role::role, z, x, y, #name, reinterpret_cast<void (*)()>(&Watched<name>::call), name##_text }
#define TYPE_ENTRIES(T, t)                                                                                       \
  ENTRY(kMonoid, t, t, t, T##_add), ENTRY(kTerminalMonoid, t, t, t, T##_or), ENTRY(kBinary, t, t, t, T##_twist), \
      ENTRY(kBinary, t, t, kInt32, T##_shift), ENTRY(kBinary, kInt32, t, t, T##_gap),                            \
      ENTRY(kOrder, kBool, t, t, T##_less), ENTRY(kUnary, t, t, t, T##_rotate),                                  \
      ENTRY(kUnary, kFp64, t, t, T##_weight), ENTRY(kIndexUnary, t, t, t, T##_stamp),                            \
      ENTRY(kIndexUnary, kBool, t, t, T##_keep), ENTRY(kIndexBinary, t, t, t, T##_trace)

}  // namespace

const std::vector<UserFunction>& user_functions() {
  static const std::vector<UserFunction> functions = {
      TYPE_ENTRIES(small_t, kSmall),
      TYPE_ENTRIES(large_t, kLarge),
      ENTRY(kUnary, kFp32, kInt16, kInt16, halve),
      ENTRY(kBinary, kFp64, kInt32, kFp32, blend),
      ENTRY(kOrder, kBool, kFp64, kFp64, nearer),
      ENTRY(kTerminalMonoid, kUint64, kUint64, kUint64, circle),
      ENTRY(kMonoid, kFp64, kFp64, kFp64, sum),
      ENTRY(kIndexUnary, kInt64, kInt16, kInt32, locate),
      ENTRY(kIndexUnary, kBool, kInt8, kUint8, scatter),
      ENTRY(kIndexBinary, kInt64, kInt32, kInt8, route),
  };
  return functions;
}

long calls_with_result_on_an_input() { return aliased; }

ThrowingOperators::ThrowingOperators(long successes) {
  calls_left = successes;
  throws = true;
}

ThrowingOperators::~ThrowingOperators() { throws = false; }

bool ThrowingOperators::struck() const { return calls_left < 0; }

const char* user_type_name(Type type) { return type == kSmall ? "small_t" : "large_t"; }
const char* user_type_text(Type type) { return type == kSmall ? small_t_text : large_t_text; }

}  // namespace model
