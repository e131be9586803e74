#include "io/processes.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>

#include "base/error.hpp"

namespace weft::io {

std::vector<std::string_view> Processes::exchange(std::span<const std::string_view> outgoing) const {
  std::vector<std::string_view> received(outgoing.begin(), outgoing.end());
  if (is_alone()) return received;
  std::vector<Weft_Bytes> sent(count()), incoming(count());
  for (int k = 0; k < count(); k++) sent[k] = {outgoing[k].data(), outgoing[k].size()};
  const GrB_Info info = given_.exchange(given_.context, sent.data(), incoming.data());
  if (info != GrB_SUCCESS) fail(info, "an exchange between the processes has failed");
  for (int k = 0; k < count(); k++) received[k] = {static_cast<const char*>(incoming[k].data), incoming[k].size};
  return received;
}

std::vector<int64_t> Processes::gather(int64_t value) const {
  const std::string_view own_bytes(reinterpret_cast<const char*>(&value), sizeof value);
  std::vector<int64_t> values;
  for (const std::string_view bytes : exchange(std::vector(count(), own_bytes))) {
    if (bytes.size() != sizeof value) fail(GrB_INVALID_VALUE, "the processes are not in step");
    std::memcpy(&values.emplace_back(), bytes.data(), sizeof value);
  }
  return values;
}

int64_t Processes::sum(int64_t value) const {
  const std::vector<int64_t> values = gather(value);
  return std::reduce(values.begin(), values.end());
}

int64_t Processes::sum_before(int64_t value) const {
  const std::vector<int64_t> values = gather(value);
  return std::reduce(values.begin(), values.begin() + own());
}

int64_t Processes::largest(int64_t value) const { return std::ranges::max(gather(value)); }

std::string Processes::first(std::string_view text) const {
  for (const std::string_view sent : exchange(std::vector(count(), text))) {
    if (!sent.empty()) return std::string(sent);
  }
  return "";
}

}  // namespace weft::io
