/* Weft's extensions to the GraphBLAS C API. */
#ifndef WEFT_H
#define WEFT_H

#include "GraphBLAS.h"
#include "weft/device.h"
#include "weft/files.h"
#include "weft/shares.h"
#include "weft/solve.h"
#include "weft/top.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* The text of the last error on the calling thread, or "". It stays valid until that thread's next error. */
const char* Weft_last_error(void);

/* ---- Arrays of your own ---- */

/* Compressed rows, as SciPy and Eigen hold them. Row i has the entries from offsets[i] up to offsets[i + 1]. */
typedef struct {
  const void* offsets; /* one for each row, and one more */
  const void* indices;
  const void* values;
  size_t index_size;  /* of those two kinds of signed integer: 4 or 8 */
  GrB_Index capacity; /* the length of the indices and of the values, which may exceed the last offset */
} Weft_CSR;

/* Makes a matrix from arrays that need not be trusted, nor be in order. The pattern is copied and checked. If each
 * row's indices ascend, the values are only lent: keep them until A is freed, and take GrB_Matrix_dup of A to write to
 * it. Otherwise they are copied too, and `dup` combines entries in the same place, as in GrB_Matrix_build. The field
 * GxB_IS_READONLY of A tells which. */
GrB_Info Weft_Matrix_from_CSR(GrB_Matrix* A, GrB_Type type, GrB_Index nrows, GrB_Index ncols, const Weft_CSR* arrays,
                              GrB_BinaryOp dup);

/* ---- Kernels ---- */

/* Fields for GrB_get and GrB_set on GrB_GLOBAL. */
enum {
  Weft_COMPILE = 8001,       /* int32: a Weft_CompilePolicy. Starts as the environment's WEFT_COMPILE. */
  Weft_JIT_STRICT = 8002,    /* int32: if true, a kernel that cannot be built is GxB_JIT_ERROR. WEFT_JIT_STRICT. */
  Weft_JIT_TIMEOUT = 8003,   /* int32: seconds after which a compiler is stopped. WEFT_JIT_TIMEOUT. */
  Weft_CACHE_LIMIT = 8004,   /* int32: the cache's size cap in KiB. WEFT_CACHE_LIMIT. */
  Weft_CACHE_PREBUILT = 8005 /* string: a read-only cache that is searched second. WEFT_CACHE_PREBUILT. */
};

typedef enum {
  Weft_COMPILE_AUTO = 0, /* Weft decides when a missing kernel is worth compiling */
  Weft_COMPILE_NOW = 1   /* a missing kernel is compiled and waited for */
} Weft_CompilePolicy;

/* Kernel launches since init, by where the kernel came from. */
typedef struct {
  uint64_t prejit;   /* built into the library */
  uint64_t memory;   /* loaded by an earlier launch */
  uint64_t disk;     /* loaded from the cache */
  uint64_t compiled; /* compiled for this launch */
  uint64_t generic;  /* the fallback that calls operators through pointers */
  uint64_t switched; /* those of the generic launches that a background compile took over midway */
  uint64_t fused;    /* passes over the data that did the work of several calls */
} Weft_Launches;

GrB_Info Weft_launches(Weft_Launches* counts);

/* In the next three functions, *text stays valid until the calling thread's next call to one of them. A `key` is a
 * kernel's name as the trace prints it, or just its hex key. */

/* A kernel's whole C source. One with user types or operators must be in the cache or be among the last 256 that this
 * process has wanted.
 */
GrB_Info Weft_kernel_source(const char** text, const char* key);

/* The fields of a key, a line each. */
GrB_Info Weft_kernel_explain(const char** text, const char* key);

/* Tries the compiler and the cache, and reports on them and on the settings. *healthy is false if new kernels cannot be
 * compiled, or cannot be kept. */
GrB_Info Weft_jit_doctor(const char** text, bool* healthy);

typedef struct {
  const char* name;
  const char* path;
  uint64_t bytes;
  double last_used; /* seconds since 1970 */
} Weft_CachedKernel;

/* Calls `visit` for each kernel in the cache, least recently used first, and then for those of the prebuilt cache. */
GrB_Info Weft_cache_list(void (*visit)(const Weft_CachedKernel* kernel, void* context), void* context);

/* Deletes Weft's files from the cache, and counts the kernels. Loaded kernels stay loaded. `count` may be NULL. */
GrB_Info Weft_cache_clear(uint64_t* count);

/* Writes the source of each kernel that is in the cache, or is among the last 256 that this process has wanted, to
 * `folder`. Put in the PreJIT folder of Weft's source, those files are built into the library. `count` may be NULL. */
GrB_Info Weft_kernels_export(uint64_t* count, const char* folder);

/* ---- Fusion and tuning ---- */

/* Fields for GrB_get and GrB_set on GrB_GLOBAL. */
enum {
  Weft_FUSE = 8010,       /* int32: whether non-blocking mode may defer large calls, to fuse them. WEFT_FUSE. */
  Weft_FUSE_LIMIT = 8011, /* int32: the KiB of operands that deferred calls may hold on to, in all */
  Weft_REUSE_LIMIT = 8012 /* int32: the KiB of kept transposes and slices; 0 for none. WEFT_REUSE_LIMIT. */
};

/* A choice that differs between machines, by name: "prefetch", "gathers", "columns_per_product" or "work_group". Set
 * one only while no other call runs. An unknown name, or a value out of range, is GrB_INVALID_VALUE. */
GrB_Info Weft_tuning_get(int32_t* value, const char* name);
GrB_Info Weft_tuning_set(const char* name, int32_t value);
/* Keeps the choices in the cache, for later processes on this kind of CPU and device. With `defaults`, it returns to
 * the built-in ones and deletes what was kept. */
GrB_Info Weft_tuning_save(bool defaults);

/* ---- Memory ---- */

/* A field for GrB_get and GrB_set on GrB_GLOBAL. */
enum {
  Weft_POOL_LIMIT =
      8014 /* int32: the KiB of freed blocks and scratch arrays kept for reuse; 0 for none. WEFT_POOL_LIMIT. */
};

/* Gives back to your allocator all that Weft holds only for speed: that pool, kept transposes and slices, and inputs
 * that only deferred calls still need. Any thread may call it at any time. */
GrB_Info Weft_release_memory(void);

/* ---- The profile ---- */

/* A field for GrB_get and GrB_set on GrB_GLOBAL. */
enum {
  Weft_PROFILE = 8013 /* int32: whether calls are timed. Setting it to true starts afresh. WEFT_PROFILE. */
};

/* The time of all calls while Weft_PROFILE was on, by function and method, and the kernels that stayed generic and why.
 * *text stays valid until the calling thread's next call to this. */
GrB_Info Weft_profile(const char** text);

/* ---- Hints about user types and operators ---- */

/* A field for GrB_get on an operator, a monoid or a semiring. */
enum {
  Weft_POSITIONAL = 8015 /* int32: whether its result may depend on a row or column index */
};

/* Lets matrices of a user type serve as valued masks. `truth` maps that type to GrB_BOOL, and must outlive its use. */
GrB_Info Weft_Type_set_truth(GrB_Type type, GrB_UnaryOp truth);

/* Declares that a user operator's result depends only on its inputs, and that it has no side effects and calls no
 * GraphBLAS function. It may then be fused: run later than its call, more than once for an entry, or never. */
GrB_Info Weft_UnaryOp_set_pure(GrB_UnaryOp op);
GrB_Info Weft_BinaryOp_set_pure(GrB_BinaryOp op);
GrB_Info Weft_IndexUnaryOp_set_pure(GrB_IndexUnaryOp op);

typedef enum {
  Weft_IGNORES_X = 1,     /* the entry's value, or a binary operator's first input */
  Weft_IGNORES_Y = 2,     /* the scalar, or a binary operator's second input */
  Weft_IGNORES_ROW = 4,   /* every row index */
  Weft_IGNORES_COLUMN = 8 /* every column index */
} Weft_Ignores;

/* Declares, as a sum of Weft_Ignores, the arguments that a user operator never reads, so that kernels do not fetch
 * them. An operator that reads one anyway sees zeros. */
GrB_Info Weft_BinaryOp_ignores(GrB_BinaryOp op, int arguments);
GrB_Info Weft_IndexUnaryOp_ignores(GrB_IndexUnaryOp op, int arguments);
GrB_Info Weft_IndexBinaryOp_ignores(GxB_IndexBinaryOp op, int arguments);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
