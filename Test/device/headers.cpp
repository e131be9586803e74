// Weft declares what it calls of CUDA, OpenCL and OpenGL itself. This compiles only if that agrees with the headers
// here.
#include <type_traits>

#include "../../Source/device/cuda/api.hpp"
#include "../../Source/device/opencl/api.hpp"
#include "../../Source/device/opengl/api.hpp"

// A type as Weft spells it: an enumeration of 32 bits is an int.
template <class T>
struct Plain {
  using type =
      std::conditional_t<std::is_enum_v<T> && sizeof(std::conditional_t<std::is_enum_v<T>, T, char>) == 4, int, T>;
};
template <class T>
requires std::is_enum_v<T>
struct Plain<T*> {
  using type = typename Plain<T>::type*;
};
template <class Result, class... Parameters>
struct Plain<Result(Parameters...)> {
  using type = typename Plain<Result>::type(typename Plain<Parameters>::type...);
};

#define CHECK_FUNCTION(symbol, result, ...) \
  static_assert(std::is_same_v<Plain<decltype(symbol)>::type, result(__VA_ARGS__)>, #symbol);
#define CHECK_CONSTANT(ours, theirs, value) static_assert((theirs) == (value), #theirs);

#if __has_include(<cuda.h>)
#include <cuda.h>
#include <nvrtc.h>
WEFT_DRIVER_FUNCTIONS(CHECK_FUNCTION)
WEFT_NVRTC_FUNCTIONS(CHECK_FUNCTION)
WEFT_DRIVER_CONSTANTS(CHECK_CONSTANT)
#endif

#if __has_include(<CL/cl.h>)
#define CL_TARGET_OPENCL_VERSION 120
#pragma GCC diagnostic ignored "-Wignored-attributes"
#include <CL/cl.h>
WEFT_OPENCL_FUNCTIONS(CHECK_FUNCTION)
WEFT_OPENCL_CONSTANTS(CHECK_CONSTANT)
#endif

#if __has_include(<EGL/egl.h>) && __has_include(<GL/glcorearb.h>)
#define EGL_EGLEXT_PROTOTYPES
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
WEFT_EGL_FUNCTIONS(CHECK_FUNCTION)
WEFT_OPENGL_FUNCTIONS(CHECK_FUNCTION)
WEFT_OPENGL_CONSTANTS(CHECK_CONSTANT)
#endif
