// Part of weft.hpp: graph algorithms. A graph is a square matrix, in which an entry A(i, j), even a zero, is an edge
// from vertex i to vertex j.
#pragma once

#include "graph/betweenness.hpp"
#include "graph/communities.hpp"
#include "graph/components.hpp"
#include "graph/cores.hpp"
#include "graph/pagerank.hpp"
#include "graph/search.hpp"
#include "graph/shortest_paths.hpp"
#include "graph/triangles.hpp"
