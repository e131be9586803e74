/* Part of GraphBLAS.h: versions, limits, return codes and the numbers of every setting. */
#ifndef WEFT_GRAPHBLAS_CONSTANTS_H
#define WEFT_GRAPHBLAS_CONSTANTS_H

/* ---- Versions ---- */

#define GxB_VERSION(major, minor, sub) (((major)*1000ULL + (minor)) * 1000ULL + (sub))

#define GRB_VERSION 2
#define GRB_SUBVERSION 1
#define GxB_SPEC_MAJOR 2
#define GxB_SPEC_MINOR 1
#define GxB_SPEC_SUB 0
#define GxB_SPEC_VERSION GxB_VERSION(GxB_SPEC_MAJOR, GxB_SPEC_MINOR, GxB_SPEC_SUB)
#define GxB_SPEC_DATE "Dec 22, 2023"
#define GxB_SPEC_ABOUT "The GraphBLAS C API Specification, version 2.1, by the GraphBLAS Forum.\n"

/* ---- Indices ---- */

typedef uint64_t GrB_Index;

#define GrB_INDEX_MAX ((GrB_Index)(1ULL << 60) - 1) /* the largest index */
#define GxB_INDEX_MAX ((GrB_Index)(1ULL << 60))     /* the largest dimension */

/* Passed as the length of an index list, these say that the list describes a sequence, with both ends included. */
#define GxB_RANGE (INT64_MAX)         /* {begin, end} */
#define GxB_STRIDE (INT64_MAX - 1)    /* {begin, end, step} */
#define GxB_BACKWARDS (INT64_MAX - 2) /* {begin, end, step}, counting down by a positive step */
#define GxB_BEGIN 0
#define GxB_END 1
#define GxB_INC 2

/* ---- Calls ---- */

#define GrB_NULL NULL
#define GrB_INVALID_HANDLE NULL

/* The size of a buffer that holds any C name of a type or an operator. */
#define GxB_MAX_NAME_LEN 128

typedef enum {
  GrB_SUCCESS = 0,
  GrB_NO_VALUE = 1,
  GxB_EXHAUSTED = 7089,
  GrB_UNINITIALIZED_OBJECT = -1,
  GrB_NULL_POINTER = -2,
  GrB_INVALID_VALUE = -3,
  GrB_INVALID_INDEX = -4,
  GrB_DOMAIN_MISMATCH = -5,
  GrB_DIMENSION_MISMATCH = -6,
  GrB_OUTPUT_NOT_EMPTY = -7,
  GrB_NOT_IMPLEMENTED = -8,
  GrB_ALREADY_SET = -9,
  GrB_PANIC = -101,
  GrB_OUT_OF_MEMORY = -102,
  GrB_INSUFFICIENT_SPACE = -103,
  GrB_INVALID_OBJECT = -104,
  GrB_INDEX_OUT_OF_BOUNDS = -105,
  GrB_EMPTY_OBJECT = -106,
  GxB_JIT_ERROR = -7001,
  GxB_GPU_ERROR = -7002,
  GxB_OUTPUT_IS_READONLY = -7003
} GrB_Info;

typedef enum { GrB_NONBLOCKING = 0, GrB_BLOCKING = 1, GxB_BLOCKING_GPU = 7098, GxB_NONBLOCKING_GPU = 7099 } GrB_Mode;

typedef enum { GrB_COMPLETE = 0, GrB_MATERIALIZE = 1 } GrB_WaitMode;

typedef enum {
  GrB_UDT_CODE = 0,
  GrB_BOOL_CODE = 1,
  GrB_INT8_CODE = 2,
  GrB_UINT8_CODE = 3,
  GrB_INT16_CODE = 4,
  GrB_UINT16_CODE = 5,
  GrB_INT32_CODE = 6,
  GrB_UINT32_CODE = 7,
  GrB_INT64_CODE = 8,
  GrB_UINT64_CODE = 9,
  GrB_FP32_CODE = 10,
  GrB_FP64_CODE = 11,
  GxB_FC32_CODE = 7070,
  GxB_FC64_CODE = 7071
} GrB_Type_Code;

/* Layouts for GrB_Matrix_import and GrB_Matrix_export. */
typedef enum { GrB_CSR_FORMAT = 0, GrB_CSC_FORMAT = 1, GrB_COO_FORMAT = 2 } GrB_Format;

/* SHORT prints the first entries and COMPLETE all of them; VERBOSE prints every digit. */
typedef enum {
  GxB_SILENT = 0,
  GxB_SUMMARY = 1,
  GxB_SHORT = 2,
  GxB_COMPLETE = 3,
  GxB_SHORT_VERBOSE = 4,
  GxB_COMPLETE_VERBOSE = 5
} GxB_Print_Level;

/* ---- Descriptors ---- */

typedef enum {
  GrB_OUTP = 0,
  GrB_MASK = 1,
  GrB_INP0 = 2,
  GrB_INP1 = 3,
  GxB_AxB_METHOD = 7090,
  GxB_SORT = 7091,
  GxB_COMPRESSION = 7092,
  GxB_IMPORT = 7093,
  GxB_ROWINDEX_LIST = 7094,
  GxB_COLINDEX_LIST = 7095,
  GxB_VALUE_LIST = 7096
} GrB_Desc_Field;

typedef enum {
  GrB_DEFAULT = 0,
  GxB_DEFAULT = 0,
  GrB_REPLACE = 1,
  GrB_COMP = 2,
  GrB_TRAN = 3,
  GrB_STRUCTURE = 4,
  GrB_COMP_STRUCTURE = 6,
  GxB_AxB_GUSTAVSON = 7081,
  GxB_AxB_DOT = 7083,
  GxB_AxB_HASH = 7084,
  GxB_AxB_SAXPY = 7085,
  GxB_FAST_IMPORT = 0,
  GxB_SECURE_IMPORT = 7080,
  GxB_USE_VALUES = 0,
  GxB_USE_INDICES = 7060,
  GxB_IS_STRIDE = 7061
} GrB_Desc_Value;

/* Values of GxB_COMPRESSION. Add a level to LZ4HC (1 to 9) or ZSTD (1 to 19). */
#define GxB_COMPRESSION_NONE (-1)
#define GxB_COMPRESSION_DEFAULT 0
#define GxB_COMPRESSION_LZ4 1000
#define GxB_COMPRESSION_LZ4HC 2000
#define GxB_COMPRESSION_ZSTD 3000

/* ---- Fields for get and set ---- */

typedef int GrB_Field;

#define GxB_NTHREADS 7086
#define GxB_CHUNK 7087
#define GxB_GPU_IDS 7101
#define GxB_NGPUS 7102

typedef enum {
  GxB_CONTEXT_NTHREADS = 7086,
  GxB_CONTEXT_CHUNK = 7087,
  GxB_CONTEXT_GPU_IDS = 7101,
  GxB_CONTEXT_NGPUS = 7102
} GxB_Context_Field;

typedef enum {
  GrB_OUTP_FIELD = 0,
  GrB_MASK_FIELD = 1,
  GrB_INP0_FIELD = 2,
  GrB_INP1_FIELD = 3,
  GrB_NAME = 10,
  GrB_LIBRARY_VER_MAJOR = 11,
  GrB_LIBRARY_VER_MINOR = 12,
  GrB_LIBRARY_VER_PATCH = 13,
  GrB_API_VER_MAJOR = 14,
  GrB_API_VER_MINOR = 15,
  GrB_API_VER_PATCH = 16,
  GrB_BLOCKING_MODE = 17,
  GrB_STORAGE_ORIENTATION_HINT = 100,
  GrB_EL_TYPE_CODE = 102,
  GrB_INP0_TYPE_CODE = 103,
  GrB_INP1_TYPE_CODE = 104,
  GrB_OUTP_TYPE_CODE = 105,
  GrB_EL_TYPE_STRING = 106,
  GrB_INP0_TYPE_STRING = 107,
  GrB_INP1_TYPE_STRING = 108,
  GrB_OUTP_TYPE_STRING = 109,
  GrB_SIZE = 110,
  GxB_HYPER_SWITCH = 7000,
  GxB_BITMAP_SWITCH = 7001,
  GxB_FORMAT = 7002,
  GxB_HYPER_HASH = 7048,
  GxB_SPARSITY_STATUS = 7034,
  GxB_IS_HYPER = 7035,
  GxB_SPARSITY_CONTROL = 7036,
  GxB_ISO = 7079,
  GxB_IS_READONLY = 7078,
  GxB_WILL_WAIT = 7076,
  GxB_ROWINDEX_INTEGER_HINT = 7053,
  GxB_COLINDEX_INTEGER_HINT = 7054,
  GxB_OFFSET_INTEGER_HINT = 7056,
  GxB_ROWINDEX_INTEGER_BITS = 7057,
  GxB_COLINDEX_INTEGER_BITS = 7058,
  GxB_OFFSET_INTEGER_BITS = 7059,
  GxB_JIT_C_NAME = 7041,
  GxB_JIT_C_DEFINITION = 7042,
  GxB_PRINT_FUNCTION = 7104,
  GxB_MONOID_IDENTITY = 7043,
  GxB_MONOID_TERMINAL = 7044,
  GxB_MONOID_OPERATOR = 7045,
  GxB_SEMIRING_MONOID = 7046,
  GxB_SEMIRING_MULTIPLY = 7047,
  GxB_THETA_TYPE_CODE = 7050,
  GxB_THETA_TYPE_STRING = 7051,
  GxB_THETA = 7052,
  GxB_MODE = 7003,
  GxB_LIBRARY_NAME = 7004,
  GxB_LIBRARY_VERSION = 7005,
  GxB_LIBRARY_DATE = 7006,
  GxB_LIBRARY_ABOUT = 7007,
  GxB_LIBRARY_URL = 7008,
  GxB_LIBRARY_LICENSE = 7009,
  GxB_LIBRARY_COMPILE_DATE = 7010,
  GxB_LIBRARY_COMPILE_TIME = 7011,
  GxB_LIBRARY_OPENMP = 7018,
  GxB_API_VERSION = 7012,
  GxB_API_DATE = 7013,
  GxB_API_ABOUT = 7014,
  GxB_API_URL = 7015,
  GxB_COMPILER_VERSION = 7016,
  GxB_COMPILER_NAME = 7017,
  GxB_GLOBAL_NTHREADS = 7086,
  GxB_GLOBAL_CHUNK = 7087,
  GxB_GLOBAL_GPU_IDS = 7101,
  GxB_GLOBAL_NGPUS = 7102,
  GxB_NGPUS_MAX = 7103,
  GxB_BURBLE = 7019,
  GxB_PRINTF = 7020,
  GxB_FLUSH = 7021,
  GxB_PRINT_1BASED = 7023,
  GxB_INCLUDE_READONLY_STATISTICS = 7077,
  GxB_MEMORY_POOL = 7022,
  GxB_MALLOC_FUNCTION = 7037,
  GxB_CALLOC_FUNCTION = 7038,
  GxB_REALLOC_FUNCTION = 7039,
  GxB_FREE_FUNCTION = 7040,
  GxB_ARENA_DATA = 7105,
  GxB_ARENA_HEADER = 7106,
  GxB_JIT_C_COMPILER_NAME = 7024,
  GxB_JIT_C_COMPILER_FLAGS = 7025,
  GxB_JIT_C_LINKER_FLAGS = 7026,
  GxB_JIT_C_LIBRARIES = 7027,
  GxB_JIT_C_PREFACE = 7028,
  GxB_JIT_C_CONTROL = 7029,
  GxB_JIT_CACHE_PATH = 7030,
  GxB_JIT_C_CMAKE_LIBS = 7031,
  GxB_JIT_USE_CMAKE = 7032,
  GxB_JIT_ERROR_LOG = 7033,
  GxB_JIT_CUDA_PREFACE = 7100
} GxB_Option_Field;

/* An arena is one set of allocation functions. Add its number to a field below to read that function. */
#define GxB_NARENAS 8
#define GxB_ARENA_RMM 1
#define GxB_ARENA_MALLOC 65536
#define GxB_ARENA_CALLOC 131072
#define GxB_ARENA_REALLOC 196608
#define GxB_ARENA_FREE 262144

/* ---- Values of fields ---- */

typedef enum { GrB_ROWMAJOR = 0, GrB_COLMAJOR = 1, GrB_BOTH = 2, GrB_UNKNOWN = 3 } GrB_Orientation;

typedef enum { GxB_NO_FORMAT = -1, GxB_BY_ROW = 0, GxB_BY_COL = 1 } GxB_Format_Value;

/* Storage forms. GxB_SPARSITY_CONTROL is a sum of the ones allowed. */
#define GxB_HYPERSPARSE 1
#define GxB_SPARSE 2
#define GxB_BITMAP 4
#define GxB_FULL 8
#define GxB_ANY_SPARSITY 15
#define GxB_AUTO_SPARSITY 15

/* The length of the global GxB_BITMAP_SWITCH array. */
#define GxB_NBITMAP_SWITCH 8

/* Each state allows what the one before does and more: RUN uses loaded kernels, LOAD reads the cache, ON compiles. */
typedef enum { GxB_JIT_OFF = 0, GxB_JIT_PAUSE = 1, GxB_JIT_RUN = 2, GxB_JIT_LOAD = 3, GxB_JIT_ON = 4 } GxB_JIT_Control;

#endif
