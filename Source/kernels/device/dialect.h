/* Makes CUDA C++ and OpenCL C look enough like C11 for scalar.h, the macro header and users' definitions. The host has
 * defined WEFT_CUDA or WEFT_OPENCL, and the names of the math functions. group.h has what templates use besides. */
#define WEFT_DIALECT 1

#ifdef WEFT_CUDA

#define inline __device__ inline
#define restrict __restrict__
#define _Alignas(bytes) __align__(bytes)
#define _Static_assert static_assert

/* As in C, a pointer to void becomes any other. */
struct weft_pointer {
  const void* address;
  template <class T>
  __device__ operator T*() const {
    return (T*)address;
  }
};
#define WEFT_POINTER(address) (weft_pointer{address})

#define WEFT_PAIR(pair, a, b) make_##pair(a, b)
#define WEFT_PAIR_OPERATORS(pair)                                                            \
  static inline pair operator+(pair a, pair b) { return make_##pair(a.x + b.x, a.y + b.y); } \
  static inline pair operator-(pair a, pair b) { return make_##pair(a.x - b.x, a.y - b.y); }
WEFT_PAIR_OPERATORS(float2)
WEFT_PAIR_OPERATORS(double2)

#else

#ifndef WEFT_NO_FP64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_int64_base_atomics
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif
#ifdef __clang__
#pragma clang diagnostic ignored "-Wc11-extensions"
#else
#define _Static_assert(holds, message)
#endif
#define _Alignas(bytes) __attribute__((aligned(bytes)))
#define WEFT_POINTER(address) ((void*)(address))
#define WEFT_PAIR(pair, a, b) ((pair)(a, b))

#endif

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char uint8_t;
typedef unsigned short uint16_t;
typedef unsigned int uint32_t;
typedef unsigned long uint64_t;
typedef uint64_t GrB_Index;

#ifndef INT8_MAX
#define INT8_MAX 127
#define INT16_MAX 32767
#define INT32_MAX 2147483647
#define INT64_MAX 9223372036854775807L
#define INT8_MIN (-INT8_MAX - 1)
#define INT16_MIN (-INT16_MAX - 1)
#define INT32_MIN (-INT32_MAX - 1)
#define INT64_MIN (-INT64_MAX - 1)
#define UINT8_MAX 255
#define UINT16_MAX 65535
#define UINT32_MAX 4294967295U
#define UINT64_MAX 18446744073709551615UL
#endif

#ifndef INFINITY
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#endif

/* Complex numbers can be moved, added, subtracted and multiplied. */
typedef float2 weft_fc32;
static inline float2 weft_ctimesf(float2 a, float2 b) {
  return WEFT_PAIR(float2, a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
#ifndef WEFT_NO_FP64
typedef double2 weft_fc64;
static inline double2 weft_ctimes(double2 a, double2 b) {
  return WEFT_PAIR(double2, a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
#endif
