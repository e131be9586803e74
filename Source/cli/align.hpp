// Bringing the operands of a product to common vertices. Named vertices are matched by their names, so the order in
// which each file happens to mention them does not matter.
#pragma once

#include "graph_file.hpp"

GraphFile transposed(const GraphFile& file);

// Renumbers A and B, and the mask if there is one, and returns the vertices of A * B.
Vertices align_for_product(GraphFile& a, GraphFile& b, GraphFile* mask);
