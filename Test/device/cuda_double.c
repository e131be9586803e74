/* A TEST DOUBLE of NVIDIA's driver, libcuda.so.1. It is no GPU: its memory is the host's, and it RUNS NO KERNEL. It
 * checks that it is called by the rules, and aborts if not. Built on cuda.h, it has the real names and signatures.
 *
 * The function that DOUBLE_FAILS names returns an error. DOUBLE_ARCHITECTURE and DOUBLE_DRIVER give other numbers than
 * 90 and the toolkit's version, and with DOUBLE_IS_LOST a failure to synchronise is one that a context never survives.
 */
#if __has_include(<cuda.h>)
#define _GNU_SOURCE
#include <cuda.h>
#include <elf.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RULE(condition) \
  ((condition) ? (void)0 : (fprintf(stderr, "test double: %s breaks the rule %s\n", __func__, #condition), abort()))
#define MAY_FAIL(error) \
  if (getenv("DOUBLE_FAILS") && strcmp(getenv("DOUBLE_FAILS"), __func__) == 0) return error

enum { kMostBlocks = 4096, kMemory = 1 << 28 };

struct CUctx_st {
  bool retained;
} primary;
struct CUmod_st {
  size_t size;
  char image[];
};
struct CUlinkState_st {
  char* ptx;
};

static bool started;
static _Thread_local int pushed;
static int modules, linkers, links, launches;
static struct {
  CUdeviceptr start;
  size_t size;
} blocks[kMostBlocks];

static int setting(const char* name, int usual) { return getenv(name) ? atoi(getenv(name)) : usual; }

static int block_of(CUdeviceptr address, size_t size) {
  for (int k = 0; k < kMostBlocks; k++) {
    if (blocks[k].start && address >= blocks[k].start && address + size <= blocks[k].start + blocks[k].size) return k;
  }
  return -1;
}

__attribute__((destructor)) static void check_for_leaks(void) {
  for (int k = 0; k < kMostBlocks; k++) RULE(!blocks[k].start);
  RULE(modules == 0 && linkers == 0 && pushed == 0);
  printf("test double: launches=%d links=%d\n", launches, links);
}

CUresult cuInit(unsigned flags) {
  MAY_FAIL(CUDA_ERROR_NO_DEVICE);
  RULE(flags == 0);
  started = true;
  return CUDA_SUCCESS;
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  *name = error == CUDA_ERROR_NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : "CUDA_ERROR_LAUNCH_FAILED";
  return CUDA_SUCCESS;
}

/* NVRTC asks a driver that is present for its private functions. */
CUresult cuGetExportTable(const void** table, const CUuuid* id) {
  return (void)id, *table = NULL, CUDA_ERROR_NOT_SUPPORTED;
}

CUresult cuDriverGetVersion(int* version) { return *version = setting("DOUBLE_DRIVER", CUDA_VERSION), CUDA_SUCCESS; }
CUresult cuDeviceGetCount(int* count) { return RULE(started), *count = 1, CUDA_SUCCESS; }
/* A handle is not its ordinal. */
CUresult cuDeviceGet(CUdevice* device, int ordinal) { return RULE(ordinal == 0), *device = 7, CUDA_SUCCESS; }
CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) { return RULE(device == 7), *bytes = kMemory, CUDA_SUCCESS; }

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  return RULE(device == 7), snprintf(name, length, "a test double"), CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  RULE(device == 7);
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
      return *value = setting("DOUBLE_ARCHITECTURE", 90) / 10, CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
      return *value = setting("DOUBLE_ARCHITECTURE", 90) % 10, CUDA_SUCCESS;
    case CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK: return *value = 1024, CUDA_SUCCESS;
    default: return CUDA_ERROR_INVALID_VALUE;
  }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  RULE(device == 7 && !primary.retained);
  primary.retained = true;
  return *context = &primary, CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context) { return RULE(context == &primary), pushed++, CUDA_SUCCESS; }
CUresult cuCtxPopCurrent(CUcontext* context) { return RULE(pushed-- > 0), *context = &primary, CUDA_SUCCESS; }

CUresult cuStreamSynchronize(CUstream stream) {
  RULE(pushed && !stream);
  MAY_FAIL(getenv("DOUBLE_IS_LOST") ? CUDA_ERROR_LAUNCH_FAILED : CUDA_ERROR_INVALID_VALUE);
  return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr* address, size_t size) {
  RULE(pushed && size > 0);
  MAY_FAIL(CUDA_ERROR_OUT_OF_MEMORY);
  for (int k = 0; k < kMostBlocks; k++) {
    if (blocks[k].start) continue;
    blocks[k].size = size;
    *address = blocks[k].start = (CUdeviceptr)calloc(size, 1);
    return CUDA_SUCCESS;
  }
  return CUDA_ERROR_OUT_OF_MEMORY;
}

CUresult cuMemFree(CUdeviceptr address) {
  const int k = block_of(address, 1);
  RULE(pushed && k >= 0 && blocks[k].start == address);
  free((void*)address);
  return blocks[k].start = 0, CUDA_SUCCESS;
}

CUresult cuMemcpyHtoD(CUdeviceptr to, const void* from, size_t size) {
  return RULE(pushed && block_of(to, size) >= 0), memcpy((void*)to, from, size), CUDA_SUCCESS;
}

/* No kernel has run, so every count that the host asks for is 0. */
CUresult cuMemcpyDtoH(void* to, CUdeviceptr from, size_t size) {
  return RULE(pushed && block_of(from, size) >= 0), memset(to, 0, size), CUDA_SUCCESS;
}

CUresult cuMemsetD8(CUdeviceptr to, unsigned char byte, size_t size) {
  return RULE(pushed && block_of(to, size) >= 0), memset((void*)to, byte, size), CUDA_SUCCESS;
}

/* Its "binary" is the PTX itself, against which launches can then be checked. */
CUresult cuLinkCreate(unsigned options, CUjit_option* names, void** values, CUlinkState* state) {
  RULE(pushed && options == 0 && !names && !values);
  return *state = calloc(1, sizeof **state), linkers++, CUDA_SUCCESS;
}

CUresult cuLinkAddData(CUlinkState state, CUjitInputType type, void* data, size_t size, const char* name,
                       unsigned options, CUjit_option* names, void** values) {
  RULE(type == CU_JIT_INPUT_PTX && size == strlen(data) + 1 && name && options == 0 && !names && !values);
  return state->ptx = strdup(data), CUDA_SUCCESS;
}

CUresult cuLinkComplete(CUlinkState state, void** binary, size_t* size) {
  return *binary = state->ptx, *size = strlen(state->ptx) + 1, links++, CUDA_SUCCESS;
}

CUresult cuLinkDestroy(CUlinkState state) { return free(state->ptx), free(state), linkers--, CUDA_SUCCESS; }

static bool is_elf(const void* image) { return memcmp(image, ELFMAG, SELFMAG) == 0; }

CUresult cuModuleLoadData(CUmodule* module, const void* image) {
  MAY_FAIL(CUDA_ERROR_OUT_OF_MEMORY);
  const Elf64_Ehdr* elf = image;
  RULE(pushed && (is_elf(image) ? elf->e_machine == EM_CUDA : strstr(image, ".target sm_") != NULL));
  const size_t size = is_elf(image) ? elf->e_shoff : strlen(image) + 1;
  *module = malloc(sizeof **module + size);
  memcpy((*module)->image, image, (*module)->size = size);
  return modules++, CUDA_SUCCESS;
}

CUresult cuModuleUnload(CUmodule module) { return RULE(pushed), free(module), modules--, CUDA_SUCCESS; }

/* A function is the end of its name: in PTX, where its parameters start. */
CUresult cuModuleGetFunction(CUfunction* function, CUmodule module, const char* name) {
  char wanted[100];
  const int length = snprintf(wanted, sizeof wanted, is_elf(module->image) ? ".text.%s" : ".entry %s(", name);
  char* found = memmem(module->image, module->size, wanted, length + is_elf(module->image));
  RULE(pushed && found);
  return *function = (CUfunction)(found + length), CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                        unsigned block_y, unsigned block_z, unsigned shared, CUstream stream, void** arguments,
                        void** extra) {
  RULE(pushed && grid_x > 0 && grid_x <= INT32_MAX && grid_y == 1 && grid_z == 1 && shared == 0 && !stream && !extra);
  RULE(block_x > 0 && block_x % 32 == 0 && block_x <= 1024 && block_y == 1 && block_z == 1);
  MAY_FAIL(CUDA_ERROR_LAUNCH_FAILED);
  const char *at = (const char*)function, *end = strchr(at, ')');
  RULE(!end || strtoul(strstr(end, ".maxntid") + strlen(".maxntid"), NULL, 10) == block_x);
  for (; end && (at = strstr(at + 1, ".param ")) && at < end; arguments++) {
    if (strncmp(at, ".param .u64", strlen(".param .u64")) != 0) continue;
    const CUdeviceptr address = *(const CUdeviceptr*)*arguments;
    RULE(!address || block_of(address, 1) >= 0);
  }
  return launches++, CUDA_SUCCESS;
}

#endif
