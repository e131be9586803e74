// The part of OpenCL 1.2 that Weft calls, so that it builds without the headers. Test/device/headers.cpp checks it
// against them.
#pragma once

#include <cstddef>
#include <cstdint>

struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_mem;
struct _cl_program;
struct _cl_kernel;
struct _cl_event;

// The last parameters of a function that queues work.
#define WEFT_CL_EVENTS uint32_t, _cl_event* const*, _cl_event**

// clang-format off
#define WEFT_OPENCL_FUNCTIONS(X)                                                                                      \
  X(clGetPlatformIDs, int, uint32_t, _cl_platform_id**, uint32_t*)                                                    \
  X(clGetDeviceIDs, int, _cl_platform_id*, uint64_t, uint32_t, _cl_device_id**, uint32_t*)                            \
  X(clGetDeviceInfo, int, _cl_device_id*, uint32_t, size_t, void*, size_t*)                                           \
  X(clCreateContext, _cl_context*, const intptr_t*, uint32_t, _cl_device_id* const*,                                  \
    void (*)(const char*, const void*, size_t, void*), void*, int*)                                                   \
  X(clCreateCommandQueue, _cl_command_queue*, _cl_context*, _cl_device_id*, uint64_t, int*)                           \
  X(clCreateBuffer, _cl_mem*, _cl_context*, uint64_t, size_t, void*, int*)                                            \
  X(clReleaseMemObject, int, _cl_mem*)                                                                                \
  X(clEnqueueWriteBuffer, int, _cl_command_queue*, _cl_mem*, uint32_t, size_t, size_t, const void*, WEFT_CL_EVENTS)   \
  X(clEnqueueReadBuffer, int, _cl_command_queue*, _cl_mem*, uint32_t, size_t, size_t, void*, WEFT_CL_EVENTS)          \
  X(clEnqueueFillBuffer, int, _cl_command_queue*, _cl_mem*, const void*, size_t, size_t, size_t, WEFT_CL_EVENTS)      \
  X(clEnqueueNDRangeKernel, int, _cl_command_queue*, _cl_kernel*, uint32_t, const size_t*, const size_t*,             \
    const size_t*, WEFT_CL_EVENTS)                                                                                    \
  X(clFinish, int, _cl_command_queue*)                                                                                \
  X(clCreateProgramWithSource, _cl_program*, _cl_context*, uint32_t, const char**, const size_t*, int*)               \
  X(clCreateProgramWithBinary, _cl_program*, _cl_context*, uint32_t, _cl_device_id* const*, const size_t*,            \
    const unsigned char**, int*, int*)                                                                                \
  X(clBuildProgram, int, _cl_program*, uint32_t, _cl_device_id* const*, const char*, void (*)(_cl_program*, void*),   \
    void*)                                                                                                            \
  X(clGetProgramBuildInfo, int, _cl_program*, _cl_device_id*, uint32_t, size_t, void*, size_t*)                       \
  X(clGetProgramInfo, int, _cl_program*, uint32_t, size_t, void*, size_t*)                                            \
  X(clReleaseProgram, int, _cl_program*)                                                                              \
  X(clCreateKernel, _cl_kernel*, _cl_program*, const char*, int*)                                                     \
  X(clSetKernelArg, int, _cl_kernel*, uint32_t, size_t, const void*)                                                  \
  X(clReleaseKernel, int, _cl_kernel*)

// X(our name, the header's, value)
#define WEFT_OPENCL_CONSTANTS(X)                                            \
  X(kAllocationFailure, CL_MEM_OBJECT_ALLOCATION_FAILURE, -4)               \
  X(kBufferIsTooLarge, CL_INVALID_BUFFER_SIZE, -61)                         \
  X(kOutOfResources, CL_OUT_OF_RESOURCES, -5)                               \
  X(kQueueIsInvalid, CL_INVALID_COMMAND_QUEUE, -36)                         \
  X(kReadWrite, CL_MEM_READ_WRITE, 1)                                       \
  X(kCpu, CL_DEVICE_TYPE_CPU, 2)                                            \
  X(kAllTypes, CL_DEVICE_TYPE_ALL, 0xffffffff)                              \
  X(kRoundsDivision, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, 0x80)             \
  X(kDeviceType, CL_DEVICE_TYPE, 0x1000)                                    \
  X(kLargestGroup, CL_DEVICE_MAX_WORK_GROUP_SIZE, 0x1004)                   \
  X(kSingleConfig, CL_DEVICE_SINGLE_FP_CONFIG, 0x101b)                      \
  X(kMemory, CL_DEVICE_GLOBAL_MEM_SIZE, 0x101f)                             \
  X(kLittleEndian, CL_DEVICE_ENDIAN_LITTLE, 0x1026)                         \
  X(kDeviceName, CL_DEVICE_NAME, 0x102b)                                    \
  X(kDriverVersion, CL_DRIVER_VERSION, 0x102d)                              \
  X(kDeviceVersion, CL_DEVICE_VERSION, 0x102f)                              \
  X(kDoubleConfig, CL_DEVICE_DOUBLE_FP_CONFIG, 0x1032)                      \
  X(kBinarySizes, CL_PROGRAM_BINARY_SIZES, 0x1165)                          \
  X(kBinaries, CL_PROGRAM_BINARIES, 0x1166)                                 \
  X(kBuildLog, CL_PROGRAM_BUILD_LOG, 0x1183)
// clang-format on
