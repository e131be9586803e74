#include "checkpoint.hpp"

#include <fcntl.h>
#include <xxhash.h>

#include <bit>
#include <cstring>

#include "exchange.hpp"
#include "shared_file.hpp"

namespace weft::mpi {
namespace {

static_assert(std::endian::native == std::endian::little, "the format's numbers are little-endian");

constexpr char kMagic[8] = "WeftMPI";
constexpr uint64_t kVersion = 1;
constexpr size_t kChunkBytes = size_t{16} << 20;  // of tuples

struct Header {
  char magic[sizeof kMagic];
  uint64_t version, rows, columns, is_vector, type_code, type_size, chunks;
  uint64_t hash;  // of the fields above

  uint64_t true_hash() const { return XXH3_64bits(this, offsetof(Header, hash)); }
};

struct Chunk {
  uint64_t offset, bytes, hash;
};

std::vector<Bytes> chunks_of(const Object& a) {
  const Tuples all = global_tuples(*a.grid, a);
  const size_t size = size_of(all.type), most = kChunkBytes / (size + 2 * sizeof(Index)) + 1;
  std::vector<Bytes> chunks;
  for (size_t first = 0; first < all.count(); first += most) {
    const size_t last = std::min(first + most, all.count());
    const Tuples some{.type = all.type,
                      .rows = {all.rows.data() + first, all.rows.data() + last},
                      .columns = {all.columns.data() + first, all.columns.data() + last},
                      .values = {all.values.data() + first * size, all.values.data() + last * size}};
    chunks.push_back(serialized(build(some, a.shape.rows, a.shape.columns), GxB_COMPRESSION_LZ4));
  }
  return chunks;
}

Header read_header(const SharedFile& file, const std::string& path) {
  Header header{};
  file.read(&header, 0, std::min<uint64_t>(sizeof header, file.size()));
  if (std::memcmp(header.magic, kMagic, sizeof kMagic) != 0) fail(GrB_INVALID_VALUE, "{} is not a checkpoint", path);
  if (header.version > kVersion)
    fail(GrB_INVALID_VALUE, "{} has version {}, and needs a later Weft", path, header.version);
  const bool fits = header.chunks <= file.size() / sizeof(Chunk) && (!header.is_vector || header.columns == 1) &&
                    std::max(header.rows, header.columns) <= GrB_INDEX_MAX + 1;
  if (header.hash != header.true_hash() || !fits) fail(GrB_INVALID_VALUE, "{} is damaged: its header is wrong", path);
  return header;
}

GrB_Type type_in(const Header& header, GrB_Type given, const std::string& path) {
  for (const GrB_Type builtin : builtin_types()) {
    if (!given && code_of(builtin) == header.type_code) given = builtin;
  }
  if (!given) fail(GrB_DOMAIN_MISMATCH, "{} holds a user's type, which must be given", path);
  if (code_of(given) != header.type_code || size_of(given) != header.type_size) {
    fail(GrB_DOMAIN_MISMATCH,
         "{} holds another type, of {} bytes, and a checkpoint is not converted; give no type, or the one that was "
         "saved",
         path, header.type_size);
  }
  return given;
}

Tuples read_chunk(const SharedFile& file, uint64_t number, GrB_Type type, const Shape& shape, const std::string& path) {
  const auto require = [&](bool holds) {
    if (!holds) fail(GrB_INVALID_VALUE, "{} is damaged or cut short, in chunk {}", path, number);
  };
  Chunk entry{};
  file.read(&entry, sizeof(Header) + number * sizeof entry, sizeof entry);
  require(entry.offset <= file.size() && entry.bytes <= file.size() - entry.offset);
  const Bytes blob = Bytes::of_size(entry.bytes);
  file.read(blob.data.get(), entry.offset, blob.size);
  require(entry.hash == XXH3_64bits(blob.data.get(), blob.size));
  const Block block = deserialized(blob, type);
  require(rows_of(block) == shape.rows && columns_of(block) == shape.columns);
  return tuples_of(block);
}

}  // namespace

void save(Call& call, const Object& a, const std::string& path) {
  const std::vector<Bytes> chunks = chunks_of(a);
  uint64_t bytes = 0;
  for (const Bytes& chunk : chunks) bytes += chunk.size;
  const GrB_Type type = type_of(a.block);
  Header header = {.version = kVersion,
                   .rows = a.shape.rows,
                   .columns = a.shape.columns,
                   .is_vector = a.shape.is_vector,
                   .type_code = code_of(type),
                   .type_size = size_of(type),
                   .chunks = call.sum(chunks.size())};
  std::memcpy(header.magic, kMagic, sizeof kMagic);
  header.hash = header.true_hash();
  uint64_t listed_at = sizeof(Header) + call.sum_before(chunks.size()) * sizeof(Chunk);
  uint64_t offset = sizeof(Header) + header.chunks * sizeof(Chunk) + call.sum_before(bytes);

  write_together(call, path, [&](const SharedFile& file) {
    if (call.grid().all.rank == 0) file.write(&header, 0, sizeof header);
    for (const Bytes& chunk : chunks) {
      const Chunk entry = {.offset = offset, .bytes = chunk.size, .hash = XXH3_64bits(chunk.data.get(), chunk.size)};
      file.write(&entry, listed_at, sizeof entry);
      file.write(chunk.data.get(), offset, chunk.size);
      listed_at += sizeof entry;
      offset += chunk.size;
    }
  });
}

bool is_checkpoint(const std::string& path) {
  const SharedFile file(path, O_RDONLY, path);
  char start[sizeof kMagic] = {};
  file.read(start, 0, std::min<uint64_t>(sizeof start, file.size()));
  return std::memcmp(start, kMagic, sizeof kMagic) == 0;
}

Part load(Call& call, GrB_Type given, const std::string& path) {
  const SharedFile file(path, O_RDONLY, path);
  const Header header = read_header(file, path);
  call.note(header.hash);
  call.agree();
  const Shape shape = {header.rows, header.columns, header.is_vector != 0};
  const Team& team = call.grid().all;
  Tuples own{.type = type_in(header, given, path)};
  for (uint64_t first = 0; first < header.chunks; first += team.size) {
    const uint64_t number = first + team.rank;
    const Tuples read = number < header.chunks ? read_chunk(file, number, own.type, shape, path) : Tuples{own.type};
    own.append(sent_to_owners(call, shape, read));
  }
  return {shape, build_block(axes_of(call.grid(), shape), std::move(own), nullptr)};
}

}  // namespace weft::mpi
