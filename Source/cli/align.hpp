// Bringing the operands of a product to common vertices. Named vertices are matched by their names, so the order in
// which each file happens to mention them does not matter.
#pragma once

#include "graph_file.hpp"

GraphFile transposed(const GraphFile& file);

// The vertices of A * B, where they have no names.
inline Vertices numbered_product(const Vertices& a, const Shape& left, const Vertices& b, const Shape& right) {
  return {.first = a.first == b.first ? a.first : 0,
          .bipartite = (a.bipartite || b.bipartite) && left.rows != right.columns};
}

// Renumbers A and B, and the mask if there is one, and returns the vertices of A * B.
Vertices align_for_product(GraphFile& a, GraphFile& b, GraphFile* mask);
