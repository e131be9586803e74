// One array of a blob, cut into blocks that are compressed and expanded in parallel.
#pragma once

#include <cstdint>

#include "base/buffer.hpp"

namespace weft::blob {

constexpr int kRaw = -1;

// An array as a blob holds it. Neither pointer need be aligned.
struct Packed {
  int64_t bytes = 0;  // once expanded
  int32_t blocks = 0;
  int32_t method = kRaw;
  const char* ends = nullptr;  // an int64_t for each block: where it ends in the payload
  const char* payload = nullptr;

  int64_t end(int64_t block) const;  // 0 for block -1
};

// An array on its way into a blob. It is never longer than raw_size: what would not shrink is left raw.
class Compressed {
 public:
  Compressed() = default;
  // `method` is any GxB_COMPRESSION value.
  Compressed(Buffer source, int64_t bytes, int method);
  static int64_t raw_size(int64_t bytes) { return bytes + static_cast<int64_t>(sizeof(int64_t)); }

  int32_t blocks() const { return blocks_; }
  int32_t method() const { return method_; }
  int64_t size() const { return blocks_ * static_cast<int64_t>(sizeof(int64_t)) + start(blocks_); }
  // Each returns the end of what it wrote.
  char* write_ends(char* out) const;
  char* write_payload(char* out) const;

 private:
  int64_t start(int64_t block) const { return blocks_ == 0 ? 0 : starts_.as<int64_t>()[block]; }
  void compress(int64_t bytes, int method);

  int32_t blocks_ = 0;
  int32_t method_ = kRaw;
  Buffer data_;  // block j is at j * stride_
  int64_t stride_ = 0;
  Buffer starts_;  // of each block in the payload, and the payload's end
};

// Throws GrB_INVALID_OBJECT unless the blocks lie within `room` bytes of payload and could expand to the size claimed.
void check_blocks(const Packed& packed, int64_t room, const char* name);
// Throws GrB_INVALID_OBJECT if a block is damaged.
Buffer expand(const Packed& packed, int arena, const char* name);

}  // namespace weft::blob
