#!/usr/bin/env python3
"""Times graphblas-algorithms, an outside client, on whichever library python-graphblas has loaded.

It prints a JSON object with each algorithm's times and checksum.
"""

from __future__ import annotations

import argparse
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import graphblas as gb
import graphblas_algorithms as ga
import numpy as np

FEW_NODES, SMALL_GRAPH = 16, 400
PEER_JIT = {
    "jit_c_compiler_name": "gcc",
    "jit_c_compiler_flags": "-O3 -march=native -fopenmp -fPIC -fwrapv",
    "jit_c_linker_flags": "-shared",
    "jit_c_libraries": "-lm -fopenmp",
    "jit_c_control": "on",
}


@dataclass(frozen=True)
class Inputs:
    """Graphs remember their degrees and the like, so each run is given new ones."""

    directed: Any
    undirected: Any
    small: Any  # the subgraph of the busiest nodes
    source: int
    target: int
    few: Any  # nodes
    half: Any  # of the nodes, as a vector


ALGORITHMS: dict[str, Callable[[Inputs], Any]] = {
    "pagerank": lambda g: ga.pagerank(g.directed, tol=1e-10, max_iter=200),
    "hits": lambda g: ga.hits(g.directed, tol=1e-4, max_iter=1000)[0],
    "katz": lambda g: ga.katz_centrality(g.directed, alpha=1e-5, tol=1e-12),
    "eigenvector": lambda g: ga.eigenvector_centrality(g.undirected, max_iter=1000),
    "in_degrees": lambda g: ga.in_degree_centrality(g.directed),
    "triangles": lambda g: ga.triangles(g.undirected),
    "clustering": lambda g: ga.clustering(g.undirected),
    "squares": lambda g: ga.square_clustering(g.undirected, g.few),
    "k_truss": lambda g: ga.k_truss(g.small, 4),
    "bellman_ford": lambda g: ga.single_source_bellman_ford_path_length(g.directed, g.source),
    "bellman_fords": lambda g: ga.bellman_ford_path_lengths(g.directed, g.few[:4].tolist()),
    "path_lengths": lambda g: ga.single_source_shortest_path_length(g.directed, g.source),
    "many_lengths": lambda g: ga.all_pairs_shortest_path_length(g.directed, nodes=g.few.tolist()),
    "floyd_warshall": lambda g: ga.floyd_warshall(g.small, is_weighted=True),
    "ancestors": lambda g: ga.ancestors(g.directed, g.source),
    "has_path": lambda g: ga.has_path(g.undirected, g.source, g.target),
    "weak_component": lambda g: ga.is_weakly_connected(g.directed),
    "reciprocity": lambda g: ga.reciprocity(g.directed),
    "s_metric": lambda g: ga.s_metric(g.undirected),
    "cut_size": lambda g: ga.cut_size(g.undirected, g.half),
    "ego_graph": lambda g: ga.ego_graph(g.undirected, g.source, 2),
    "compose": lambda g: ga.compose(g.undirected, ga.Graph(g.directed.matrix)),
    "laplacian": lambda g: ga.laplacian_matrix(g.undirected, is_weighted=True),
}


def read_graph(path: str) -> Any:
    """Without self-loops, and with small whole weights that are the same both ways."""
    words = np.fromfile(path, np.uint64)
    rows, columns = words[2:] >> np.uint64(32), words[2:] & np.uint64(2**32 - 1)
    weights = 1.0 + (rows * columns + rows + columns) % np.uint64(7)
    matrix = gb.Matrix.from_coo(rows, columns, weights, nrows=int(words[0]), ncols=int(words[0]))
    return gb.select.offdiag(matrix).new()


def make_inputs(matrix: Any) -> Callable[[], Inputs]:
    both_ways = gb.binary.max(matrix | matrix.T).new()
    by_degree = np.argsort(-matrix.reduce_rowwise(gb.agg.count).new().to_dense(0), kind="stable")
    busiest = np.sort(by_degree[:SMALL_GRAPH])
    small = both_ways[busiest, busiest].new()
    spread = by_degree[len(by_degree) // 100 :: len(by_degree) // (3 * FEW_NODES)][:FEW_NODES]
    half = gb.Vector.from_coo(np.arange(0, matrix.nrows, 2), True, size=matrix.nrows)
    return lambda: Inputs(
        directed=ga.DiGraph(copy_of(matrix)),
        undirected=ga.Graph(copy_of(both_ways)),
        small=ga.Graph(copy_of(small)),
        source=int(spread[0]),
        target=int(spread[-1]),
        few=np.sort(spread),
        half=half,
    )


def copy_of(matrix: Any) -> Any:
    return finished(matrix.dup())


def finished(result: Any) -> Any:
    if isinstance(result, ga.Graph):
        result = result.matrix
    if isinstance(result, gb.Matrix | gb.Vector):
        result.wait()
    return result


def checksum(result: Any) -> tuple[int, float]:
    if not isinstance(result, gb.Matrix | gb.Vector):
        return 1, float(result)
    *indices, values = result.to_coo()
    return len(values), float(np.sum(np.abs(values.astype(float)) * (1 + sum(indices) % 8)))


def measure(algorithm: Callable[[Inputs], Any], new_inputs: Callable[[], Inputs], runs: int) -> dict[str, Any]:
    times = []
    for _ in range(runs):
        inputs, result = new_inputs(), None
        start = time.perf_counter()
        result = finished(algorithm(inputs))
        times.append((time.perf_counter() - start) * 1e3)
    entries, total = checksum(result)
    return {"times_ms": times, "entries": entries, "sum": total}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("edges", help="a graph, as the benchmark keeps it")
    parser.add_argument("names", nargs="+", choices=list(ALGORITHMS))
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--threads", type=int, default=0)
    parser.add_argument("--peer-jit", action="store_true", help="give SuiteSparse:GraphBLAS a working compiler")
    arguments = parser.parse_args()
    if arguments.threads:
        gb.ss.config["nthreads"] = arguments.threads
    if arguments.peer_jit:
        gb.ss.config.update(PEER_JIT)
    new_inputs = make_inputs(read_graph(arguments.edges))
    print(json.dumps({name: measure(ALGORITHMS[name], new_inputs, arguments.runs) for name in arguments.names}))


if __name__ == "__main__":
    main()
