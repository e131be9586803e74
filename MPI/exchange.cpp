#include "exchange.hpp"

#include <cstring>

namespace weft::mpi {

// MPI's counts have 32 bits, so a long message goes in pieces, which arrive in order. A rank keeps its own.
std::vector<Bytes> exchange(Call& call, const Team& team, std::vector<Bytes> outgoing) {
  if (team.size == 1) return outgoing;
  std::vector<uint64_t> sizes(team.size), incoming_sizes(team.size);
  for (int k = 0; k < team.size; k++) sizes[k] = k == team.rank ? 0 : outgoing[k].size;
  call.agree();
  MPI_Alltoall(sizes.data(), 1, MPI_UINT64_T, incoming_sizes.data(), 1, MPI_UINT64_T, team.communicator);

  const uint64_t longest = call.grid().options.message_bytes;
  std::vector<Bytes> incoming(team.size);
  size_t pieces = 0;
  for (int k = 0; k < team.size; k++) {
    incoming[k] = k == team.rank ? outgoing[k] : Bytes::of_size(incoming_sizes[k]);
    pieces += sizes[k] / longest + incoming_sizes[k] / longest + 2;
  }
  std::vector<MPI_Request> requests;
  requests.reserve(pieces);
  call.agree();

  Weft_MPI_GridInfo& sent = call.grid().info;
  const auto length = [&](uint64_t size, uint64_t at) { return static_cast<int>(std::min(size - at, longest)); };
  for (int k = 0; k < team.size; k++) {
    for (uint64_t at = 0; at < incoming_sizes[k]; at += longest) {
      MPI_Irecv(incoming[k].data.get() + at, length(incoming_sizes[k], at), MPI_BYTE, k, 0, team.communicator,
                &requests.emplace_back());
    }
  }
  // Each rank starts with the next, so that they do not all send to one at once.
  for (int step = 1; step < team.size; step++) {
    const int k = (team.rank + step) % team.size;
    for (uint64_t at = 0; at < sizes[k]; at += longest, sent.messages++) {
      MPI_Isend(outgoing[k].data.get() + at, length(sizes[k], at), MPI_BYTE, k, 0, team.communicator,
                &requests.emplace_back());
    }
    sent.bytes += sizes[k];
  }
  MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  return incoming;
}

namespace {

std::vector<Block> unpacked(std::vector<Bytes> messages, const Team& team, const Block& own, GrB_Type type) {
  std::vector<Block> blocks(team.size);
  blocks[team.rank] = own;
  for (int k = 0; k < team.size; k++) {
    if (k != team.rank && messages[k].size > 0) blocks[k] = deserialized(std::exchange(messages[k], {}), type);
  }
  return blocks;
}

// A tuple travels as its row, its column and its value.
constexpr size_t kIndexBytes = 2 * sizeof(Index);

std::vector<Bytes> sorted_by_owner(const Tuples& tuples, std::span<const int> owners, int ranks) {
  const size_t size = size_of(tuples.type);
  std::vector<size_t> filled(ranks);
  for (const int owner : owners) filled[owner] += kIndexBytes + size;
  std::vector<Bytes> messages(ranks);
  for (int k = 0; k < ranks; k++) messages[k] = Bytes::of_size(std::exchange(filled[k], 0));
  for (size_t k = 0; k < owners.size(); k++) {
    char* record = messages[owners[k]].data.get() + filled[owners[k]];
    const Index place[] = {tuples.rows[k], tuples.columns[k]};
    std::memcpy(record, place, kIndexBytes);
    std::memcpy(record + kIndexBytes, &tuples.values[k * size], size);
    filled[owners[k]] += kIndexBytes + size;
  }
  return messages;
}

}  // namespace

std::vector<Block> exchange(Call& call, const Team& team, std::span<const Block> blocks, GrB_Type type) {
  std::vector<Bytes> messages(team.size);
  for (int k = 0; k < team.size; k++) {
    if (k != team.rank && blocks[k]) messages[k] = serialized(blocks[k]);
  }
  return unpacked(exchange(call, team, std::move(messages)), team, blocks[team.rank], type);
}

std::vector<Block> gather_all(Call& call, const Team& team, const Block& block) {
  if (team.size == 1) return {block};
  return unpacked(exchange(call, team, std::vector(team.size, serialized(block))), team, block, type_of(block));
}

Delivered deliver(Call& call, const Tuples& tuples, std::span<const int> owners) {
  const Team& team = call.grid().all;
  const size_t size = size_of(tuples.type);
  std::vector<Bytes> messages = exchange(call, team, sorted_by_owner(tuples, owners, team.size));
  Delivered delivered{.tuples = {.type = tuples.type}};
  size_t total = 0;
  for (const Bytes& message : messages) total += delivered.counts.emplace_back(message.size / (kIndexBytes + size));
  Tuples& all = delivered.tuples;
  all.rows.reserve(total);
  all.columns.reserve(total);
  all.values.reserve(total * size);
  for (Bytes& message : messages) {
    for (size_t at = 0; at < message.size; at += kIndexBytes + size) {
      const char* record = message.data.get() + at;
      Index place[2];
      std::memcpy(place, record, kIndexBytes);
      all.rows.push_back(place[0]);
      all.columns.push_back(place[1]);
      all.values.insert(all.values.end(), record + kIndexBytes, record + kIndexBytes + size);
    }
    message = {};
  }
  return delivered;
}

Tuples sent_to_owners(Call& call, const Shape& shape, const Tuples& tuples) {
  std::vector<int> owners(tuples.count());
  for (size_t k = 0; k < owners.size(); k++)
    owners[k] = owner_of(call.grid(), shape, tuples.rows[k], tuples.columns[k]);
  return deliver(call, tuples, owners).tuples;
}

}  // namespace weft::mpi
