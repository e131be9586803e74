"""Each contest has cases and contestants. `prepare(contestant, case)` returns the call to time."""

import functools
import itertools
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import scipy.sparse as sp
from inputs import documents, jumbled, mesh, power_law, uniform, wide

Call = Callable[[], Any]
THREADS = int(os.environ.get("OMP_NUM_THREADS", len(os.sched_getaffinity(0))))
MILLION = 1_000_000


@dataclass(frozen=True)
class Contest:
    title: str
    contestants: tuple[str, ...]  # Weft is first
    cases: Mapping[str, Any]
    prepare: Callable[[str, Any], Call]


def both(make: Callable[[int], Any]) -> Callable[[], tuple[Any, Any]]:
    return lambda: (make(0), make(1))


def with_transpose(matrix: Any) -> tuple[Any, Any]:
    return matrix, matrix.T.tocsr()


# ---- A @ B ----

PRODUCTS: dict[str, Callable[[], tuple[Any, Any]]] = {
    "uniform": both(lambda seed: uniform(200_000, 200_000, 10, seed)),
    "power-law": both(lambda _: power_law(15, 8)),
    "mesh": both(lambda _: mesh(1000)),
    "4-d-mesh": both(lambda _: sp.csr_array(sp.kronsum(mesh(80), mesh(9), format="csr"))),
    "documents": lambda: with_transpose(documents(10_000, 50_000, 30)),
    "tall.T@tall": lambda: with_transpose(uniform(MILLION, 200, 5))[::-1],
    "tenth-full": both(lambda seed: uniform(1000, 1000, 100, seed)),
    "nearly-empty": both(lambda seed: uniform(5 * MILLION, 5 * MILLION, 0.1, seed)),
    "diagonal@A": lambda: (sp.eye_array(MILLION, format="csr") * 2, uniform(MILLION, MILLION, 8)),
    "A@permutation": lambda: (
        uniform(MILLION, MILLION, 8),
        sp.eye_array(MILLION, format="csr")[np.arange(MILLION) * 7919 % MILLION],
    ),
    "few-rows@A": lambda: (uniform(10, MILLION, 50), uniform(MILLION, MILLION, 8)),
    "A@few-columns": lambda: (uniform(MILLION, MILLION, 8), uniform(MILLION, 10, 0.001)),
    "2,000-rows": both(lambda seed: uniform(2000, 2000, 5, seed)),
    "100-rows": both(lambda seed: uniform(100, 100, 5, seed)),
    "csc": both(lambda seed: uniform(100_000, 100_000, 8, seed).tocsc()),
    "csr@csc": lambda: (uniform(100_000, 100_000, 8), uniform(100_000, 100_000, 8, 1).T),
    "unsorted": both(lambda seed: jumbled(uniform(100_000, 100_000, 8, seed))),
    "int64-indices": both(lambda seed: wide(uniform(100_000, 100_000, 8, seed))),
    "float32": both(lambda seed: uniform(100_000, 100_000, 8, seed).astype(np.float32)),
    "complex": both(lambda seed: uniform(100_000, 100_000, 8, seed) * (1 + 1j)),
    "A@16-vectors": lambda: (uniform(300_000, 300_000, 10), np.ones((300_000, 16))),
    "A@vector": lambda: (uniform(MILLION, MILLION, 8), np.ones(MILLION)),
    "mesh@vector": lambda: (mesh(1000), np.ones(MILLION)),
}


def prepare_product(contestant: str, case: Callable[[], tuple[Any, Any]]) -> Call:
    A, B = case()
    if contestant == "scipy":
        return lambda: A @ B
    if contestant == "mkl":
        os.environ.setdefault("MKL_RT", str(next(Path(sys.prefix).glob("lib/libmkl_rt.so*"))))
        from sparse_dot_mkl import dot_product_mkl

        return lambda: dot_product_mkl(A, B)
    from weft_graphblas import Matrix

    if isinstance(B, np.ndarray):
        return lambda: Matrix.from_scipy(A) @ B
    return lambda: (Matrix.from_scipy(A) @ Matrix.from_scipy(B)).to_scipy()


# ---- The top k of each row ----

TOPS: dict[str, Callable[[], tuple[Any, Any, int]]] = {
    "documents,k=10": lambda: (*with_transpose(documents(30_000, 50_000, 30)), 10),
    "documents,k=100": lambda: (*with_transpose(documents(30_000, 50_000, 30)), 100),
    "trigrams,k=5,float32": lambda: (*with_transpose(documents(100_000, 15_000, 15).astype(np.float32)), 5),
    "uniform,k=10": lambda: (uniform(200_000, 200_000, 16), uniform(200_000, 200_000, 16, 1), 10),
    "power-law,k=10": lambda: (power_law(16, 16), power_law(16, 16), 10),
    "tenth-full,k=1": lambda: (uniform(4000, 1000, 100), uniform(1000, 4000, 400, 1), 1),
}


def prepare_top(contestant: str, case: Callable[[], tuple[Any, Any, int]]) -> Call:
    A, B, k = case()
    if contestant == "sparse_dot_topn":
        from sparse_dot_topn import sp_matmul_topn

        left, right = sp.csr_matrix(A), sp.csr_matrix(B)
        return lambda: sp_matmul_topn(left, right, top_n=k, n_threads=THREADS)
    from weft_graphblas import Matrix

    return lambda: Matrix.from_scipy(A).top_k(B, k).to_scipy()


# ---- NetworkX back ends: every function that both have, on a graph that has been converted already ----

SEARCHES_IN_ALL_PAIRS = 20


@functools.cache
def graph(kind: str, directed: bool) -> tuple[Any, int, int]:
    """With a source and a far target."""
    import networkx as nx

    A = sp.csr_array(sp.triu(mesh(200), 1)) if kind == "grid" else power_law(16, 8)
    A.data = np.random.default_rng(2).integers(1, 100, A.nnz).astype(float)
    G = nx.from_scipy_sparse_array(A, create_using=nx.DiGraph if directed else nx.Graph)
    for u, v, data in G.edges(data=True):  # some are negative, but no cycle is
        data["tilted"] = data["weight"] + u * 7919 % 50 - v * 7919 % 50
    source = int(np.diff(A.indptr).argmax())
    return G, source, list(nx.single_source_shortest_path_length(G, source))[-1]


def some_rows(rows: Iterator[tuple[Any, Any]]) -> list[Any]:
    return [lengths for _, lengths in itertools.islice(rows, SEARCHES_IN_ALL_PAIRS)]


FUNCTIONS: dict[str, tuple[bool, Callable[..., Any]]] = {  # whether the graph is directed, and the call
    "pagerank": (True, lambda f, s, t: f()),
    "single_source_shortest_path_length": (True, lambda f, s, t: f(s)),
    "single_target_shortest_path_length": (True, lambda f, s, t: f(t)),
    "all_pairs_shortest_path_length": (False, lambda f, s, t: some_rows(f())),
    "single_source_bellman_ford_path_length": (True, lambda f, s, t: f(s)),
    "all_pairs_bellman_ford_path_length": (False, lambda f, s, t: some_rows(f())),
    "bellman_ford_path": (True, lambda f, s, t: f(s, t)[-1]),
    "bellman_ford_path_length": (True, lambda f, s, t: f(s, t)),
    "negative_edge_cycle": (True, lambda f, s, t: f(weight="tilted")),
    "has_path": (True, lambda f, s, t: f(s, t)),
    "descendants": (True, lambda f, s, t: f(s)),
    "ancestors": (True, lambda f, s, t: f(t)),
    "bfs_layers": (False, lambda f, s, t: list(f(s))),
    "descendants_at_distance": (True, lambda f, s, t: f(s, 2)),
    "triangles": (False, lambda f, s, t: f()),
    "clustering": (False, lambda f, s, t: f()),
    "average_clustering": (False, lambda f, s, t: f()),
    "transitivity": (False, lambda f, s, t: f()),
    "is_connected": (False, lambda f, s, t: f()),
    "node_connected_component": (False, lambda f, s, t: f(s)),
    "is_weakly_connected": (True, lambda f, s, t: f()),
}
GRAPH_CASES = {f"{name}/{kind}": (name, kind) for kind in ("power-law", "grid") for name in FUNCTIONS}


def forget_answers(G: Any) -> None:
    """The other back end keeps some with its graph, and then computes nothing. Its matrices stay."""
    for converted in G.__networkx_cache__.get("backends", {}).get("graphblas", {}).values():
        for key in [key for key in converted._cache if key.startswith(("transitivity", "average_clustering"))]:
            del converted._cache[key]


def prepare_function(contestant: str, case: tuple[str, str], converts: bool = False, reads: bool = True) -> Call:
    import networkx as nx

    nx.config.warnings_to_ignore.add("cache")
    name, kind = case
    directed, call = FUNCTIONS[name]
    G, source, target = graph(kind, directed)

    def run() -> Any:
        if converts:
            G.__networkx_cache__.clear()
        forget_answers(G)
        result = call(functools.partial(getattr(nx, name), G, backend=contestant), source, target)
        # The other back end returns views that look each item up when it is read.
        return checksum(result) if reads else result

    return run


def checksum(result: Any) -> float:
    if isinstance(result, Mapping):
        return float(sum(result.values()))
    if isinstance(result, list):
        return sum(map(checksum, result)) if result and not isinstance(result[0], int) else float(sum(result))
    if hasattr(result, "sum"):
        return float(abs(result.sum(dtype=np.result_type(result.dtype, float))))
    return float(sum(result)) if hasattr(result, "__iter__") else float(result)


BACK_ENDS = ("weft", "graphblas")
CONTESTS = {
    "products": Contest("A @ B, with SciPy's objects in and out", ("weft", "scipy", "mkl"), PRODUCTS, prepare_product),
    "top": Contest("The top k of each row of a product", ("weft", "sparse_dot_topn"), TOPS, prepare_top),
    "networkx": Contest("NetworkX back ends: a call, and reading its result", BACK_ENDS, GRAPH_CASES, prepare_function),
    "networkx-unread": Contest(
        "NetworkX back ends: the call alone", BACK_ENDS, GRAPH_CASES, functools.partial(prepare_function, reads=False)
    ),
    "networkx-first": Contest(
        "NetworkX back ends: converting, a call, and reading its result",
        BACK_ENDS,
        GRAPH_CASES,
        functools.partial(prepare_function, converts=True),
    ),
}
