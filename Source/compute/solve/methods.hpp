// The ways to solve banded systems. banded.cpp chooses among them.
#pragma once

#include "compute/solve/sweep.hpp"

namespace weft::solve {

// A byte for each system: whether it has yet to be solved.
using Unsolved = std::vector<uint8_t>;

// Solves those systems that one kind of sweep can, with the systems as lanes.
void solve_in_lanes(const Equations& equations, Sweep::Kind kind, Unsolved& unsolved);
// One right side of one system, with its partitions as lanes. False, with x as it was, if that would not be safe.
bool solve_in_partitions(const Equations& equations);

// These two always succeed, unless a matrix is singular. Their lanes are right sides.
std::vector<Singular> solve_each_by_factors(const Equations& equations, const Unsolved& unsolved);
// All systems have the first one's matrix. Returns the row that has no pivot, or 0.
int64_t solve_all_by_factors(const Equations& equations);
// The same for a reduced system, in which a pivot that is not above its row's floor counts as none.
int64_t solve_reduced(const Equations& equations, const double* floors);

}  // namespace weft::solve
