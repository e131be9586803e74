// The differences between Weft and the peer that have an explanation. Any other difference fails the comparison.
#pragma once

#include <string>
#include <vector>

namespace differential {

// A line of a trace.
struct Record {
  std::string key, call, outcome, verdict;
};

struct Rule {
  const char* reason;
  const char* calls;  // a regular expression that the description of the call must match
  bool (*explains)(const Record& weft, const Record& peer);
};

const std::vector<Rule>& rules();

}  // namespace differential
