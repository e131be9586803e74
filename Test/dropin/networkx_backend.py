"""graphblas-algorithms, as a NetworkX back end running on Weft, must agree with NetworkX itself.

Takes an edge list; without one it uses a generated graph."""

import math
import sys

import networkx as nx  # type: ignore[import-not-found, import-untyped, unused-ignore]
from loaded import stand_in


def main() -> None:
    nx.config.warnings_to_ignore.add("cache")
    if len(sys.argv) > 1:
        graph = nx.read_edgelist(sys.argv[1], create_using=nx.DiGraph, nodetype=int)
    else:
        graph = nx.gnm_random_graph(2000, 30000, seed=1, directed=True)
    for tail, head, attributes in graph.edges(data=True):
        attributes["weight"] = 1 + (tail * 7 + head) % 9
    source = max(graph, key=graph.out_degree)

    ours, theirs = (nx.pagerank(graph, tol=1e-12, max_iter=500, backend=name) for name in ("graphblas", "networkx"))
    assert all(math.isclose(ours[node], theirs[node], rel_tol=1e-6) for node in graph), "PageRank differs"

    undirected = graph.to_undirected()
    triangles = nx.triangles(undirected, backend="networkx")
    assert dict(nx.triangles(undirected, backend="graphblas")) == triangles, "triangles differ"

    for paths in (nx.single_source_shortest_path_length, nx.single_source_bellman_ford_path_length):
        distances = dict(paths(graph, source, backend="networkx"))
        assert dict(paths(graph, source, backend="graphblas")) == distances, f"{paths.__name__} differs"

    print(f"PageRank of {len(graph)} nodes, {sum(triangles.values()) // 3} triangles and paths to {len(distances)}")
    print(f"agree with NetworkX, on {stand_in()}")


if __name__ == "__main__":
    main()
