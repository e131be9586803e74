// The program that is linked once to each library. It prints a line for everything that it does, as
//   key <tab> what was done <tab> outcome <tab> the model's verdict
#pragma once

#include <cstdint>

namespace differential {

// One seeded program of random calls, some of them invalid. The keys are "<seed>.<call>".
void trace_program(uint64_t seed, bool verbose);

// Every cast and every predefined operator, monoid and semiring on edge values. The keys are "edge".
void trace_edge_values();

}  // namespace differential
