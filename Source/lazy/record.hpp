// Adding a call to the chains that its inputs belong to.
#pragma once

#include "lazy/defer.hpp"
#include "lazy/node.hpp"

namespace weft::lazy {

// Makes C the deferred result of writing T to it, if that keeps T's pattern. Returns whether it does.
bool defer_result(const Destination& to, NodePtr t);

}  // namespace weft::lazy
