// The parts of the driver API and of NVRTC that Weft calls, so that it builds without the toolkit. Each goes by the
// symbol that cuda.h maps its name to. Test/device/headers.cpp checks them against the toolkit's headers, which
// declare the enumerations and handles.
#pragma once

#include <cstddef>

struct CUctx_st;
struct CUmod_st;
struct CUfunc_st;
struct CUstream_st;
struct CUlinkState_st;
struct _nvrtcProgram;

// X(symbol, result, parameters...). An enumeration is an int, and an address on the device an unsigned long long.
// clang-format off
#define WEFT_DRIVER_FUNCTIONS(X)                                                                                      \
  X(cuInit, int, unsigned)                                                                                            \
  X(cuDriverGetVersion, int, int*)                                                                                    \
  X(cuGetErrorName, int, int, const char**)                                                                           \
  X(cuDeviceGetCount, int, int*)                                                                                      \
  X(cuDeviceGet, int, int*, int)                                                                                      \
  X(cuDeviceGetName, int, char*, int, int)                                                                            \
  X(cuDeviceGetAttribute, int, int*, int, int)                                                                        \
  X(cuDeviceTotalMem_v2, int, size_t*, int)                                                                           \
  X(cuDevicePrimaryCtxRetain, int, CUctx_st**, int)                                                                   \
  X(cuCtxPushCurrent_v2, int, CUctx_st*)                                                                              \
  X(cuCtxPopCurrent_v2, int, CUctx_st**)                                                                              \
  X(cuStreamSynchronize, int, CUstream_st*)                                                                           \
  X(cuMemAlloc_v2, int, unsigned long long*, size_t)                                                                  \
  X(cuMemFree_v2, int, unsigned long long)                                                                            \
  X(cuMemcpyHtoD_v2, int, unsigned long long, const void*, size_t)                                                    \
  X(cuMemcpyDtoH_v2, int, void*, unsigned long long, size_t)                                                          \
  X(cuMemsetD8_v2, int, unsigned long long, unsigned char, size_t)                                                    \
  X(cuLinkCreate_v2, int, unsigned, int*, void**, CUlinkState_st**)                                                   \
  X(cuLinkAddData_v2, int, CUlinkState_st*, int, void*, size_t, const char*, unsigned, int*, void**)                  \
  X(cuLinkComplete, int, CUlinkState_st*, void**, size_t*)                                                            \
  X(cuLinkDestroy, int, CUlinkState_st*)                                                                              \
  X(cuModuleLoadData, int, CUmod_st**, const void*)                                                                   \
  X(cuModuleUnload, int, CUmod_st*)                                                                                   \
  X(cuModuleGetFunction, int, CUfunc_st**, CUmod_st*, const char*)                                                    \
  X(cuLaunchKernel, int, CUfunc_st*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,            \
    CUstream_st*, void**, void**)

#define WEFT_NVRTC_FUNCTIONS(X)                                                                                       \
  X(nvrtcVersion, int, int*, int*)                                                                                    \
  X(nvrtcCreateProgram, int, _nvrtcProgram**, const char*, const char*, int, const char* const*, const char* const*)  \
  X(nvrtcCompileProgram, int, _nvrtcProgram*, int, const char* const*)                                                \
  X(nvrtcGetProgramLogSize, int, _nvrtcProgram*, size_t*)                                                             \
  X(nvrtcGetProgramLog, int, _nvrtcProgram*, char*)                                                                   \
  X(nvrtcGetNumSupportedArchs, int, int*)                                                                             \
  X(nvrtcGetSupportedArchs, int, int*)                                                                                \
  X(nvrtcGetCUBINSize, int, _nvrtcProgram*, size_t*)                                                                  \
  X(nvrtcGetCUBIN, int, _nvrtcProgram*, char*)                                                                        \
  X(nvrtcGetPTXSize, int, _nvrtcProgram*, size_t*)                                                                    \
  X(nvrtcGetPTX, int, _nvrtcProgram*, char*)                                                                          \
  X(nvrtcDestroyProgram, int, _nvrtcProgram**)

// X(our name, the header's, value)
#define WEFT_DRIVER_CONSTANTS(X)                                              \
  X(kLargestBlock, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1)              \
  X(kMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, 75)                 \
  X(kMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, 76)                 \
  X(kOutOfMemory, CUDA_ERROR_OUT_OF_MEMORY, 2)                                \
  X(kUncorrectable, CUDA_ERROR_ECC_UNCORRECTABLE, 214)                        \
  X(kIllegalAddress, CUDA_ERROR_ILLEGAL_ADDRESS, 700)                         \
  X(kTimeout, CUDA_ERROR_LAUNCH_TIMEOUT, 702)                                 \
  X(kContextIsGone, CUDA_ERROR_CONTEXT_IS_DESTROYED, 709)                     \
  X(kStackError, CUDA_ERROR_HARDWARE_STACK_ERROR, 714)                        \
  X(kLaunchFailed, CUDA_ERROR_LAUNCH_FAILED, 719)                             \
  X(kPtxInput, CU_JIT_INPUT_PTX, 1)
// clang-format on
