// Weft for C++17 and later: typed matrices and vectors over the C API, and graph algorithms on them.
//
//   C(mask, accumulate(op::min), replace) = product(A, B.t(), min_plus);
//
// The library is started on first use, unless the program has started it. A failure throws weft::Error.
// The parts under weft/cpp/ are included from here, never on their own.
#ifndef WEFT_HPP
#define WEFT_HPP

#if __cplusplus < 201703L
#error "weft.hpp needs C++17: compile with -std=c++17 or later"
#endif

#include "weft/cpp/dense.hpp"
#include "weft/cpp/files.hpp"
#include "weft/cpp/graph.hpp"
#include "weft/cpp/numerics.hpp"
#include "weft/cpp/solve.hpp"
#include "weft/cpp/top.hpp"
#include "weft/cpp/views.hpp"

#endif
