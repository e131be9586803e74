/* Threads, as device templates see them. This is the only file in which they differ between CUDA and OpenCL.
 *
 * A launch is a number of groups of GROUP threads, and a group is cut into warps of 32 lanes. Every thread of a group
 * must reach each BARRIER, READ_LANE and add_to_counter, so no kernel that has one returns early.
 *
 *   DEVICE_KERNEL, LARGE_KERNEL    begin a kernel; the second keeps its registers, though fewer groups then fit
 *   GLOBAL, LOCAL                  qualify a pointer into the device's memory, or into the group's
 *   SHARED                         declares an array in the group's memory, at the top of a kernel
 *   READ_LANE(value, lane, room)   replaces a variable by that of a lane of this warp; `room` holds GROUP of them
 *   UNROLLED                       stands before a loop over a thread's own array, to keep that in registers
 *   SWAP_32, SWAP_64               compare and swap; they return the old value, as ADD_32 does
 */
#define GROUP WEFT_GROUP
#define LANE (THREAD % 32)
#define WARP (THREAD / 32)
#define INLINE static inline __attribute__((__always_inline__))

#ifdef WEFT_CUDA

#define DEVICE_KERNEL extern "C" __global__ __launch_bounds__(GROUP)
#define LARGE_KERNEL extern "C" __global__ __launch_bounds__(GROUP, 1)
#define GLOBAL
#define LOCAL
#define SHARED __shared__ __align__(16)
#define THREAD threadIdx.x
#define GROUP_ID blockIdx.x
#define BARRIER() __syncthreads()
#define LEADING_ZEROS(word) __clz((int)(word))
#define COUNT_BITS(word) __popc(word)
#define ADD_32(address, value) atomicAdd(address, value)
#define OR_32(address, value) atomicOr(address, value)
#define MIN_32(address, value) atomicMin(address, value)
#define MAX_32(address, value) atomicMax(address, value)
#define UNROLLED _Pragma("unroll")
#define SWAP_32(address, expected, value) atomicCAS(address, expected, value)
#define SWAP_64(address, expected, value) atomicCAS((unsigned long long*)(address), expected, value)
#define HAS_SWAP_64 1

template <class T>
INLINE void weft_read_lane(T& value, uint32_t lane) {
  static_assert(sizeof(T) % 4 == 0, "a shuffle moves whole words");
  uint32_t words[sizeof(T) / 4];
  memcpy(words, &value, sizeof(T));
#pragma unroll
  for (uint32_t k = 0; k < sizeof(T) / 4; k++) words[k] = __shfl_sync(0xffffffff, words[k], lane);
  memcpy(&value, words, sizeof(T));
}
#define READ_LANE(value, lane, room) weft_read_lane(value, lane)

/* Atomics on one address take turns, so a group makes only one. */
INLINE void add_to_counter(uint32_t* counter, uint32_t count) {
  __shared__ uint32_t of_warps[GROUP / 32];
  for (int distance = 16; distance > 0; distance /= 2) count += __shfl_xor_sync(0xffffffff, count, distance);
  if (LANE == 0) of_warps[WARP] = count;
  BARRIER();
  if (THREAD > 0) return;
  for (uint32_t warp = 1; warp < GROUP / 32; warp++) count += of_warps[warp];
  if (count > 0) atomicAdd(counter, count);
}

#else

#define DEVICE_KERNEL __kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
#define LARGE_KERNEL DEVICE_KERNEL
#define GLOBAL __global
#define LOCAL __local
#define SHARED __local __attribute__((aligned(16)))
#define THREAD ((uint32_t)get_local_id(0))
#define GROUP_ID ((uint32_t)get_group_id(0))
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#define LEADING_ZEROS(word) clz(word)
#define COUNT_BITS(word) popcount(word)
#define ADD_32(address, value) atomic_add(address, value)
#define OR_32(address, value) atomic_or(address, value)
#define MIN_32(address, value) atomic_min(address, value)
#define MAX_32(address, value) atomic_max(address, value)
#define UNROLLED
#define SWAP_32(address, expected, value) atomic_cmpxchg(address, expected, value)
#define SWAP_64(address, expected, value) atom_cmpxchg(address, expected, value)
#ifdef cl_khr_int64_base_atomics
#define HAS_SWAP_64 1
#else
#define HAS_SWAP_64 0
#endif

#define READ_LANE(value, lane, room)      \
  do {                                    \
    (room)[THREAD] = (value);             \
    BARRIER();                            \
    (value) = (room)[WARP * 32 + (lane)]; \
    BARRIER();                            \
  } while (0)

INLINE void add_to_counter(GLOBAL uint32_t* counter, uint32_t count) {
  if (count > 0) atomic_add(counter, count);
}

#endif

/* Reads a word that other threads may be changing with atomics. */
#define PEEK(SPACE, type, address) (*(volatile SPACE type*)(address))

#define GLOBAL_ID (GROUP_ID * GROUP + THREAD)

INLINE uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

/* A group takes a tile of a long array, and neighbouring threads take neighbouring items. */
#define TILE (GROUP * WEFT_TILE_ITEMS)
#define FOR_TILE(item, count) \
  for (uint32_t item = GROUP_ID * TILE + THREAD; item < least(count, (GROUP_ID + 1) * TILE); item += GROUP)
