#include "io/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>

#include "base/error.hpp"
#include "io/blob_header.hpp"
#include "io/expansion.hpp"

namespace weft::io {
namespace {

constexpr int kGzipWindow = MAX_WBITS + 16;  // the 16 asks zlib for a gzip header
constexpr int kZlibMemoryLevel = 8;

}  // namespace

bool is_gzip(std::string_view bytes) { return bytes.starts_with("\x1f\x8b") && !blob::starts_blob(bytes); }

Bytes gzip(std::string_view bytes) {
  z_stream stream = {};
  if (deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, kGzipWindow, kZlibMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, deflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = bytes.size();
  stream.avail_out = deflateBound(&stream, bytes.size());
  Buffer packed(stream.avail_out, 1);
  stream.next_out = packed.as<Bytef>();
  if (deflate(&stream, Z_FINISH) != Z_STREAM_END) fail(GrB_PANIC, "zlib could not compress a block");
  return {std::move(packed), stream.total_out};
}

Inflater::Inflater(std::string path, size_t stored)
    : path_(std::move(path)), stored_(stored), stream_(std::make_unique<z_stream>()) {
  if (inflateInit2(stream_.get(), kGzipWindow) != Z_OK) throw std::bad_alloc();
}

Inflater::~Inflater() { inflateEnd(stream_.get()); }

void Inflater::take(std::string_view packed, Bytes& output) {
  z_stream& stream = *stream_;
  do {
    if (is_between_members_) {
      // Tapes and some archivers pad a file with zeros.
      packed.remove_prefix(std::min(packed.find_first_not_of('\0'), packed.size()));
      if (packed.empty()) return;
      inflateReset(&stream);
    }
    stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
    const uInt offered = stream.avail_in = std::min(packed.size(), Bytes::kLargestStep);
    const uInt room = stream.avail_out = output.make_room();
    stream.next_out = output.buffer.as<Bytef>() + output.size;
    const int status = inflate(&stream, Z_NO_FLUSH);
    packed.remove_prefix(offered - stream.avail_in);
    taken_ += offered - stream.avail_in;
    output.size += room - stream.avail_out;
    given_ += room - stream.avail_out;
    const int64_t limit = file_expansion_limit(static_cast<int64_t>(std::min(taken_, stored_)));
    if (static_cast<int64_t>(given_) > limit) {
      fail(GrB_INVALID_VALUE, "{}: the gzip stream {}", path_, past_the_limit(limit));
    }
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    is_between_members_ = status == Z_STREAM_END;
    if (status != Z_OK && status != Z_BUF_ERROR && !is_between_members_) {
      fail(GrB_INVALID_VALUE, "{}: the gzip stream is damaged: {}", path_, stream.msg ? stream.msg : "bad data");
    }
  } while (!packed.empty() || stream.avail_out == 0);
}

void Inflater::require_end() const {
  if (!is_between_members_) fail(GrB_INVALID_VALUE, "{}: the gzip stream is cut short", path_);
}

}  // namespace weft::io
