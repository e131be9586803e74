#include "text_file.hpp"

#include <algorithm>
#include <cstring>

#include "exchange.hpp"
#include "shared_file.hpp"

namespace weft::mpi {
namespace {

// The ranks, as the core's functions for shares see them. An exception waits here while those return.
class Ranks {
 public:
  explicit Ranks(Call& call)
      : call_(call),
        processes_{.count = call.grid().all.size, .own = call.grid().all.rank, .context = this, .exchange = trade} {}
  Ranks(const Ranks&) = delete;
  Ranks& operator=(const Ranks&) = delete;

  const Weft_Processes* processes() const { return &processes_; }

  // Of what such a function has returned.
  void check(GrB_Info info) const {
    if (thrown_) std::rethrow_exception(thrown_);
    if (info == GrB_SUCCESS) return;
    const std::string_view message = Weft_last_error();
    const size_t after_function = message.find(": ");
    fail(info, "{}", after_function == message.npos ? message : message.substr(after_function + 2));
  }

  static GrB_Info keep(void* context, Weft_Bytes text) {
    return guarded(context,
                   [&](Ranks& ranks) { ranks.kept.emplace_back(static_cast<const char*>(text.data), text.size); });
  }

  std::vector<std::string> kept;

 private:
  template <class Body>
  static GrB_Info guarded(void* context, const Body& body) noexcept {
    Ranks& ranks = *static_cast<Ranks*>(context);
    try {
      body(ranks);
      return GrB_SUCCESS;
    } catch (...) {
      ranks.thrown_ = std::current_exception();
      return GrB_PANIC;
    }
  }

  static GrB_Info trade(void* context, const Weft_Bytes* outgoing, Weft_Bytes* incoming) {
    return guarded(context, [&](Ranks& ranks) {
      const Team& team = ranks.call_.grid().all;
      std::vector<Bytes> messages(team.size);
      for (int k = 0; k < team.size; k++) messages[k] = Bytes::lent(outgoing[k].data, outgoing[k].size);
      ranks.received_.clear();
      ranks.received_ = exchange(ranks.call_, team, std::move(messages));
      for (int k = 0; k < team.size; k++) incoming[k] = {ranks.received_[k].data.get(), ranks.received_[k].size};
    });
  }

  Call& call_;
  Weft_Processes processes_;
  std::vector<Bytes> received_;
  std::exception_ptr thrown_;
};

Block read_share(Call& call, Weft_Vertices& vertices, const std::string& path, const Weft_ReadOptions* options) {
  Ranks ranks(call);
  return detail::make(GrB_Matrix_free, [&](GrB_Matrix* made) {
    ranks.check(Weft_Graph_read_share(made, &vertices, path.c_str(), options, ranks.processes()));
    return GrB_SUCCESS;
  });
}

// The row at which each rank after the first starts, so that all get about as many entries. This is a sample sort.
std::vector<Index> first_rows(Call& call, const std::vector<Index>& rows) {
  constexpr Index kSamplesPerRank = 256;
  const Team& team = call.grid().all;
  const Index step = call.sum(rows.size()) / (kSamplesPerRank * team.size) + 1;
  std::vector<Index> own, samples;
  for (size_t k = step * team.rank / team.size; k < rows.size(); k += step) own.push_back(rows[k]);
  const Bytes sent = Bytes::lent(own.data(), own.size() * sizeof(Index));
  for (const Bytes& received : exchange(call, team, std::vector(team.size, sent))) {
    const size_t known = samples.size();
    samples.resize(known + received.size / sizeof(Index));
    std::copy_n(received.data.get(), received.size, reinterpret_cast<char*>(samples.data() + known));
  }
  std::ranges::sort(samples);
  std::vector<Index> firsts;
  for (int k = 1; k < team.size && !samples.empty(); k++) firsts.push_back(samples[samples.size() * k / team.size]);
  return firsts;
}

// A matrix of the whole shape, with one range of its rows.
Block range_of_rows(Call& call, const Part& a) {
  if (call.is_alone()) return a.block;
  Tuples tuples = global_tuples(call.grid(), a);
  const std::vector<Index> firsts = first_rows(call, tuples.rows);
  std::vector<int> owners(tuples.count());
  for (size_t k = 0; k < owners.size(); k++) {
    owners[k] = static_cast<int>(std::ranges::upper_bound(firsts, tuples.rows[k]) - firsts.begin());
  }
  tuples = deliver(call, tuples, owners).tuples;
  return build(tuples, a.shape.rows, a.shape.columns);
}

}  // namespace

Part read_text(Call& call, Weft_Vertices& vertices, const std::string& path, const Weft_ReadOptions* options,
               bool as_vector) {
  Block share = read_share(call, vertices, path, options);
  Shape shape = {rows_of(share), columns_of(share)};
  if (as_vector && shape.columns != 1)
    fail(GrB_DIMENSION_MISMATCH, "{} holds {}, and not one column", path, shape.text());
  shape.is_vector = as_vector;
  for (const uint64_t value : {shape.rows, shape.columns, code_of(type_of(share))}) call.note(value);
  if (call.is_alone()) return {shape, share};
  Tuples tuples = tuples_of(share);
  share = nullptr;
  tuples = sent_to_owners(call, shape, tuples);
  return {shape, build_block(axes_of(call.grid(), shape), std::move(tuples), nullptr)};
}

void write_text(Call& call, const Part& a, const Weft_Vertices& vertices, const std::string& path, const char* format) {
  Ranks ranks(call);
  ranks.check(Weft_Graph_print_share(range_of_rows(call, a).get(), &vertices, path.c_str(), format, ranks.processes(),
                                     Ranks::keep));
  write_in_turn(call, path, ranks.kept);
}

}  // namespace weft::mpi
