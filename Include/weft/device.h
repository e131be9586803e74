/* Part of weft.h: running calls on a GPU, through CUDA, OpenCL or OpenGL. */
#ifndef WEFT_DEVICE_H
#define WEFT_DEVICE_H

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Fields for GrB_get and GrB_set on GrB_GLOBAL. Each starts as the environment's variable of that name in capitals. */
enum {
  Weft_DEVICE = 8020,          /* string: "cuda", "opencl", "opengl" or "off" */
  Weft_DEVICE_MIN_WORK = 8021, /* int32: a call with less work, in entries or products, stays on the CPU */
  Weft_DEVICE_MEMORY = 8022    /* int32: the most memory to use on a device, in KiB; 0 for all that it has */
};

/* A line for each device, and for each back end that has none, the reason. *text stays valid until the calling
 * thread's next call to this function. */
GrB_Info Weft_device_list(const char** text);

/* Since init, over all devices. */
typedef struct {
  uint64_t launches;  /* operations that a device ran */
  uint64_t fallbacks; /* those that had enough work for it, but ran on the CPU */
  uint64_t compiled;  /* kernels built from source */
  uint64_t loaded;    /* kernels found in the cache */
  uint64_t uploaded_bytes, downloaded_bytes;
} Weft_DeviceCounts;

GrB_Info Weft_device_counts(Weft_DeviceCounts* counts);

/* Puts the common CUDA kernels in the cache, for an architecture such as "sm_90". It needs the CUDA toolkit, but no
 * GPU. `count` may be NULL. */
GrB_Info Weft_device_precompile(uint64_t* count, const char* architecture);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
