// What the graph commands print.
#pragma once

#include <fmt/core.h>

#include <utility>

#include "activity.hpp"
#include "labels.hpp"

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
