/* A TEST DOUBLE of libOpenCL.so.1, which passes all calls on to the real one. It prints each launch, and by the
 * variable DOUBLE_LACKS it makes the device a worse one. */
#if __has_include(<CL/cl.h>)
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(function) ((__typeof__(function)*)dlsym(RTLD_NEXT, #function))

static bool lacks(const char* what) { return getenv("DOUBLE_LACKS") && strcmp(getenv("DOUBLE_LACKS"), what) == 0; }

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value, size_t* used) {
  const cl_int status = REAL(clGetDeviceInfo)(device, name, size, value, used);
  if (name == CL_DEVICE_DOUBLE_FP_CONFIG && lacks("fp64")) memset(value, 0, size);
  if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE && lacks("threads")) *(size_t*)value = 16;
  return status;
}

static int launches;
static bool has_freed;

static size_t held;

/* It also prints the bytes that are then held. */
cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* from, cl_int* status) {
  if (lacks("large buffers") && size > 100000) {
    if (status) *status = CL_INVALID_BUFFER_SIZE;
    return NULL;
  }
  held += size;
  printf("held %zu\n", held);
  return REAL(clCreateBuffer)(context, flags, size, from, status);
}

cl_int clReleaseMemObject(cl_mem buffer) {
  size_t size = 0;
  clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
  held -= size;
  has_freed = true;
  return REAL(clReleaseMemObject)(buffer);
}

/* If it lacks "memory", it is as if buffers were given theirs at first use, and from the third launch on there were
 * none. */
cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                              const size_t* global, const size_t* local, cl_uint waits, const cl_event* list,
                              cl_event* event) {
  if (lacks("memory") && launches >= 2 && !has_freed) return puts("no memory"), CL_MEM_OBJECT_ALLOCATION_FAILURE;
  char name[100];
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
  printf("launch %s %zu\n", name, *global);
  launches++;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, waits, list, event);
}

#endif
