// Runs random programs inside a test, and checks each call against the model.
// WEFT_TEST_SEED=n runs that program alone and describes each call before making it. WEFT_TEST_SCALE=x multiplies the
// number of programs.
#pragma once

#include <gtest/gtest.h>

#include "model/operations.hpp"

namespace model {

// Runs `body` on about `count` seeds that belong to the current test. It returns what went wrong, if anything.
void for_each_seed(int count, const std::function<std::string(uint64_t seed)>& body);

// Empty if the call that the program has just made, which returned `info`, did what the model expects.
std::string verify(Program& program, GrB_Info info);

// Checks `count` programs, each of a few calls drawn from `operations`.
void check_programs(const std::vector<Operation>& operations, int count, const Options& options = {});

// A fixture for tests that run once per operation.
using PerOperation = testing::TestWithParam<Operation>;
inline void PrintTo(const Operation& operation, std::ostream* out) { *out << operation.name; }

}  // namespace model
