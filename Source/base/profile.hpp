// The profile: the time of every API call, by function and the methods that it chose, and the kernels that ran in their
// generic form.
#pragma once

#include <array>
#include <cstddef>
#include <string>

namespace weft::profile {

// Its names are literals, so that recording a call allocates nothing.
struct Call {
  struct Step {
    const char *stage, *method;
    bool operator==(const Step&) const = default;
  };

  const char* function;
  std::array<Step, 6> steps = {};  // the first few that differ, and then nulls

  void add(Step step);
  bool operator==(const Call&) const = default;
};

void add_call(const Call& call, double seconds) noexcept;
void add_generic_launch(const std::string& kernel, const std::string& why, double seconds) noexcept;

// Tables for people, with the longest times first.
std::string report();
void clear() noexcept;
// Prints the report on stderr if WEFT_PROFILE asks for that, and clears it. It is done at exit too.
void finish() noexcept;

}  // namespace weft::profile
