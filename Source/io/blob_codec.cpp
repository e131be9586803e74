// An array is cut into equal blocks, each compressed alone with LZ4 or zstd. The blob holds where each block ends, and
// then the blocks. An array that is left raw has one block and a negative method.
#include "io/blob_codec.hpp"

#include <lz4.h>
#include <lz4hc.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "base/threads.hpp"

namespace weft::blob {
namespace {

// A method is its family plus a level.
constexpr int kFamilyStep = 1000;
constexpr int kBestLz4hc = 9, kBestZstd = 19;
// Fixed, so that a blob does not depend on the thread count.
constexpr int64_t kBlockBytes = int64_t{1} << 20;
constexpr int64_t kSmallestCompressed = 256;
// The most bytes that one compressed byte can stand for.
constexpr int64_t kLz4Ratio = 255, kZstdRatio = ZSTD_BLOCKSIZE_MAX / 4;

int family_of(int method) { return method / kFamilyStep * kFamilyStep; }

int canonical(int method) {
  if (method < 0) return kRaw;
  const int level = method % kFamilyStep;
  switch (family_of(method)) {
    case GxB_COMPRESSION_LZ4: return GxB_COMPRESSION_LZ4;
    case GxB_COMPRESSION_LZ4HC: return GxB_COMPRESSION_LZ4HC + (level >= 1 && level <= kBestLz4hc ? level : kBestLz4hc);
    case GxB_COMPRESSION_ZSTD: return GxB_COMPRESSION_ZSTD + (level >= 1 && level <= kBestZstd ? level : 1);
    default: return GxB_COMPRESSION_ZSTD + 1;
  }
}

bool is_zstd(int method) { return family_of(canonical(method)) == GxB_COMPRESSION_ZSTD; }

// The format does not store where a block starts in the expanded array: reader and writer both round it this way.
int64_t block_start(int64_t bytes, int64_t blocks, int64_t block) {
  if (block == blocks) return bytes;
  return static_cast<int64_t>(static_cast<double>(block) * static_cast<double>(bytes) / static_cast<double>(blocks));
}

// There is always room for the output, so only the codec's own allocation can fail.
int64_t compress_block(char* to, int room, const char* from, int bytes, int method) {
  const int level = method % kFamilyStep;
  int64_t written = 0;
  if (is_zstd(method)) {
    const size_t result = ZSTD_compress(to, room, from, bytes, level);
    if (!ZSTD_isError(result)) written = static_cast<int64_t>(result);
  } else {
    written = level == 0 ? LZ4_compress_default(from, to, bytes, room) : LZ4_compress_HC(from, to, bytes, room, level);
  }
  if (written <= 0) fail(GrB_OUT_OF_MEMORY, "out of memory while compressing");
  return written;
}

bool expand_block(char* to, int bytes, const char* from, int size, int method) {
  if (!is_zstd(method)) return LZ4_decompress_safe(from, to, size, bytes) == bytes;
  const size_t result = ZSTD_decompress(to, bytes, from, size);
  if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) fail(GrB_OUT_OF_MEMORY, "out of memory in zstd");
  return result == static_cast<size_t>(bytes);
}

bool could_expand_to(int64_t bytes, const char* from, int64_t size, int method) {
  if (method < 0) return size == bytes;
  if (bytes <= 0 || bytes > INT32_MAX || size > INT32_MAX) return false;
  if (!is_zstd(method)) return bytes <= size * kLz4Ratio;
  const auto stated = ZSTD_getFrameContentSize(from, size);
  return bytes <= size * kZstdRatio && (stated == ZSTD_CONTENTSIZE_UNKNOWN || stated == static_cast<uint64_t>(bytes));
}

}  // namespace

int64_t Packed::end(int64_t block) const {
  int64_t value = 0;
  if (block >= 0) std::memcpy(&value, ends + block * sizeof(value), sizeof(value));
  return value;
}

Compressed::Compressed(Buffer source, int64_t bytes, int method)
    : blocks_(1), data_(std::move(source)), starts_(Buffer::zeroed(2, sizeof(int64_t))) {
  starts_.as<int64_t>()[1] = bytes;
  if (bytes >= kSmallestCompressed && method >= 0) compress(bytes, canonical(method));
}

void Compressed::compress(int64_t bytes, int method) {
  const int64_t blocks = divide_up(bytes, kBlockBytes);
  const int longest = static_cast<int>(divide_up(bytes, blocks)) + 1;
  const int stride = is_zstd(method) ? static_cast<int>(ZSTD_compressBound(longest)) : LZ4_compressBound(longest);
  Buffer data(blocks, stride);
  Buffer starts(blocks + 1, sizeof(int64_t));
  parallel_tasks(blocks, threads_for(bytes), [&](int64_t block, int) {
    const int64_t first = block_start(bytes, blocks, block);
    const auto length = static_cast<int>(block_start(bytes, blocks, block + 1) - first);
    starts.as<int64_t>()[block] =
        compress_block(data.as<char>() + block * stride, stride, data_.as<char>() + first, length, method);
  });
  const int64_t total = exclusive_scan(starts.as<int64_t>(), blocks);
  if (total + blocks * static_cast<int64_t>(sizeof(int64_t)) >= raw_size(bytes)) return;
  blocks_ = static_cast<int32_t>(blocks);
  method_ = method;
  data_ = std::move(data);
  stride_ = stride;
  starts_ = std::move(starts);
}

char* Compressed::write_ends(char* out) const {
  if (blocks_ > 0) std::memcpy(out, starts_.as<int64_t>() + 1, blocks_ * sizeof(int64_t));
  return out + blocks_ * sizeof(int64_t);
}

char* Compressed::write_payload(char* out) const {
  parallel_tasks(blocks_, blocks_ > 1 ? threads_for(size()) : 1, [&](int64_t block, int) {
    const int64_t length = start(block + 1) - start(block);
    if (length > 0) copy_bytes(out + start(block), data_.as<char>() + block * stride_, length);
  });
  return out + start(blocks_);
}

void check_blocks(const Packed& packed, int64_t room, const char* name) {
  if (packed.blocks == 0 ? packed.bytes != 0 : packed.method < 0 && packed.blocks != 1) {
    fail(GrB_INVALID_OBJECT, "the blob has {} blocks for {} bytes of {}", packed.blocks, packed.bytes, name);
  }
  for (int64_t block = 0; block < packed.blocks; block++) {
    const int64_t first = packed.end(block - 1), last = packed.end(block);
    if (last < first || last > room) fail(GrB_INVALID_OBJECT, "block {} of the {} lies outside the blob", block, name);
    const int64_t bytes =
        block_start(packed.bytes, packed.blocks, block + 1) - block_start(packed.bytes, packed.blocks, block);
    if (!could_expand_to(bytes, packed.payload + first, last - first, packed.method)) {
      fail(GrB_INVALID_OBJECT, "block {} of the blob's {} cannot hold the {} bytes claimed", block, name, bytes);
    }
  }
}

Buffer expand(const Packed& packed, int arena, const char* name) {
  if (packed.bytes == 0) return {};
  Buffer array(packed.bytes, 1, arena);
  if (packed.method < 0) {
    copy_bytes(array.data(), packed.payload, packed.bytes);
    return array;
  }
  parallel_tasks(packed.blocks, threads_for(packed.bytes), [&](int64_t block, int) {
    const int64_t first = block_start(packed.bytes, packed.blocks, block), from = packed.end(block - 1);
    const auto bytes = static_cast<int>(block_start(packed.bytes, packed.blocks, block + 1) - first);
    const auto size = static_cast<int>(packed.end(block) - from);
    if (!expand_block(array.as<char>() + first, bytes, packed.payload + from, size, packed.method)) {
      fail(GrB_INVALID_OBJECT, "block {} of the blob's {} is damaged", block, name);
    }
  });
  return array;
}

}  // namespace weft::blob
