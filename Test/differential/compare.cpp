// Usage: compare WEFT_TRACE PEER_TRACE. Fails on a difference that no rule explains.
// After a difference the two runs of a program hold different objects, so the rest of it is not compared.
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <regex>
#include <sstream>

#include "differential/rules.hpp"

namespace differential {
namespace {

constexpr long kShownPerName = 3;

using Trace = std::map<std::string, std::vector<Record>>;  // by program; the edge values are one more

Trace load(const char* path) {
  Trace trace;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    Record record;
    std::istringstream fields(line);
    for (std::string* field : {&record.key, &record.call, &record.outcome, &record.verdict}) {
      std::getline(fields, *field, '\t');
    }
    trace[record.key.substr(0, record.key.find('.'))].push_back(record);
  }
  return trace;
}

class Comparison {
 public:
  Comparison() : explained_(rules().size()) {
    for (const Rule& rule : rules()) patterns_.emplace_back(rule.calls);
  }

  void compare(const std::vector<Record>& weft, const std::vector<Record>& peer) {
    const Record missing{"", "", "missing", ""};
    for (size_t k = 0; k < std::max(weft.size(), peer.size()); k++) {
      const Record &ours = k < weft.size() ? weft[k] : missing, &theirs = k < peer.size() ? peer[k] : missing;
      const bool edge = ours.key == "edge";
      (edge ? edge_values_ : calls_)++;
      invalid_calls_ += ours.verdict == "invalid";
      if (ours.outcome == theirs.outcome && ours.verdict != "wrong" && theirs.verdict != "wrong") continue;
      explain(ours, theirs);
      if (!edge) return;
    }
  }

  bool report() const {
    std::printf("Compared %ld calls (%ld of them invalid) and %ld edge values.\n", calls_, invalid_calls_,
                edge_values_);
    for (size_t k = 0; k < explained_.size(); k++) std::printf("%8ld  %s\n", explained_[k], rules()[k].reason);
    long unexplained = 0;
    for (const auto& [name, count] : unexplained_) unexplained += count;
    std::printf("%8ld  unexplained\n", unexplained);
    return unexplained == 0 && calls_ > 0 && edge_values_ > 0;
  }

 private:
  void explain(const Record& weft, const Record& peer) {
    for (size_t k = 0; k < patterns_.size(); k++) {
      if (weft.verdict != "wrong" && rules()[k].explains(weft, peer) && std::regex_search(weft.call, patterns_[k])) {
        explained_[k]++;
        return;
      }
    }
    if (unexplained_[weft.call.substr(0, weft.call.find(' '))]++ >= kShownPerName) return;
    std::printf("%s %s\n    Weft: %s %s; peer: %s %s\n", weft.key.c_str(), weft.call.c_str(), weft.outcome.c_str(),
                weft.verdict.c_str(), peer.outcome.c_str(), peer.verdict.c_str());
  }

  std::vector<std::regex> patterns_;
  std::vector<long> explained_;
  std::map<std::string, long> unexplained_;
  long calls_ = 0, invalid_calls_ = 0, edge_values_ = 0;
};

}  // namespace
}  // namespace differential

int main(int argc, char** argv) {
  if (argc != 3) {
    std::fputs("usage: compare WEFT_TRACE PEER_TRACE\n", stderr);
    return EXIT_FAILURE;
  }
  differential::Trace weft = differential::load(argv[1]), peer = differential::load(argv[2]);
  for (const auto& [program, records] : peer) weft[program];
  differential::Comparison comparison;
  for (const auto& [program, records] : weft) comparison.compare(records, peer[program]);
  return comparison.report() ? EXIT_SUCCESS : EXIT_FAILURE;
}
