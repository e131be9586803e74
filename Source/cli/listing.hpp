// What the graph commands print.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "activity.hpp"
#include "graph_input.hpp"

// Runs algorithm(progress). `left` words what the algorithm reports.
template <class Algorithm>
auto watched(const char* what, const char* left, const Algorithm& algorithm) {
  Activity activity(what);
  return algorithm([&](GrB_Index round, double amount) {
    activity.report(fmt::format("round {}, {} {:.7g}", round, left, amount));
  });
}

// Lines of a vertex and its value; or a JSON object with `members`, and then `name`, which maps vertices to values.
class Listing {
 public:
  Listing(bool json, const Labels& labels, const std::string& members, const char* name)
      : json_(json), labels_(labels) {
    if (json) fmt::print("{{{}, \"{}\": {{", members, name);
  }
  template <class Value>
  void add(GrB_Index vertex, const Value& value) {
    if (json_) {
      fmt::print("{}{}: {}", std::exchange(separator_, ", "), labels_.as_json_key(vertex), value);
    } else {
      fmt::print("{}\t{}\n", labels_.as_text(vertex), value);
    }
  }
  void close() const {
    if (json_) fmt::print("}}}}\n");
  }

 private:
  bool json_;
  const Labels& labels_;
  const char* separator_ = "";
};

// The number alone, or a JSON object with that one member.
inline void print_count(const char* name, uint64_t count, const GraphOptions& options) {
  if (options.json) {
    fmt::print("{{\"{}\": {}}}\n", name, count);
  } else {
    fmt::print("{}\n", count);
  }
}

// In each of these, `kept` is from keep_vertices. A missing score is 0.
template <class Score, class Value>
void list_scores(const weft::Vector<Value>& found, const std::vector<Index>& kept, const Labels& labels,
                 const char* name, const GraphOptions& options) {
  std::vector<Score> scores(found.size());
  for (const auto& [v, score] : found) scores[v] = static_cast<Score>(score);
  std::vector<Index> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  if (options.top) {
    std::stable_sort(order.begin(), order.end(), [&](Index u, Index v) { return scores[u] > scores[v]; });
    order.resize(std::min<size_t>(order.size(), *options.top));
  }
  Listing listing(options.json, labels, fmt::format(R"("vertices": {})", scores.size()), name);
  for (const Index v : order) listing.add(numbered(kept, v), scores[v]);
  listing.close();
}

// Given the least vertex of each vertex's group.
inline void list_groups(const std::vector<Index>& least, const std::vector<Index>& kept, const Labels& labels,
                        const char* name, const GraphOptions& options) {
  Index count = 0;
  for (Index v = 0; v < least.size(); v++) count += least[v] == v;
  if (options.count) return print_count("count", count, options);

  Listing listing(options.json, labels, fmt::format(R"("count": {})", count), name);
  for (Index v = 0; v < least.size(); v++) {
    const Index root = numbered(kept, least[v]);
    listing.add(numbered(kept, v), options.json ? labels.as_json_value(root) : labels.as_text(root));
  }
  listing.close();
}

template <class Value>
void list_reached(const weft::Vector<Value>& found, const std::vector<Index>& kept, const Labels& labels, Index source,
                  const char* name, const GraphOptions& options) {
  const std::string members =
      fmt::format(R"("source": {}, "reached": {})", labels.as_json_value(source), found.entries());
  Listing listing(options.json, labels, members, name);
  for (const auto& [vertex, value] : found) listing.add(numbered(kept, vertex), value);
  listing.close();
}
