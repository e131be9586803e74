"""A number for each node."""

import math
import random
from collections.abc import Mapping
from typing import Any

import networkx as nx
import numpy as np

from .. import _core
from .._dtypes import FLOAT64, INT64, Array
from ._graph import Graph, Node, Weight

__all__ = [
    "average_clustering",
    "betweenness_centrality",
    "clustering",
    "core_number",
    "k_core",
    "pagerank",
    "transitivity",
    "triangles",
]


def _shares(G: Graph, given: Mapping[Node, float] | None) -> Array | None:
    return None if given is None else np.array([given.get(node, 0) for node in G.nodes], FLOAT64)


def pagerank(
    G: Graph,
    alpha: float = 0.85,
    personalization: Mapping[Node, float] | None = None,
    max_iter: int = 100,
    tol: float = 1.0e-6,
    nstart: Mapping[Node, float] | None = None,
    weight: Weight = "weight",
    dangling: Mapping[Node, float] | None = None,
) -> dict[Node, float]:
    if len(G) == 0:
        return {}
    shares = [_shares(G, given) for given in (personalization, dangling, nstart)]
    if shares[0] is not None and shares[0].sum() == 0:
        raise ZeroDivisionError("the personalization sums to zero")
    edges = G.weighted_edges(weight, parallel="plus")
    try:
        return G.by_node(_core.pagerank(edges, alpha, tol * len(G), max(max_iter, 0), shares))
    except _core.NotSettled:
        raise nx.PowerIterationFailedConvergence(max_iter) from None
    except ValueError as error:  # NetworkX computes something for negative weights too
        raise NotImplementedError(str(error)) from None


def betweenness_centrality(
    G: Graph,
    k: int | None = None,
    normalized: bool = True,
    weight: Weight = None,
    endpoints: bool = False,
    seed: Any = None,
) -> dict[Node, float]:
    n = len(G)
    sample = None if k is None or k == n else [int(v) for v in (seed or random).sample(range(n), k)]
    if sample == [] and n > 2:
        raise ZeroDivisionError("an estimate needs at least one source")
    try:
        sums = _core.betweenness(G.weighted_edges(weight), bool(endpoints), sample)
    except ValueError as error:  # a weight that is not above 0, or is lost in a sum
        raise NotImplementedError(str(error)) from None
    # A node's own searches do not count for it, unless endpoints do.
    others = n if endpoints else n - 1
    if others < 2:
        return G.by_node(sums)
    sources = np.full(n, others if sample is None else len(sample), FLOAT64)
    if sample is not None and not endpoints:
        sources[sample] -= 1
    sources[sources == 0] = math.nan
    scale = 1 / (others - 1) if normalized else others / (1 if G.is_directed() else 2)
    return G.by_node(sums * (scale / sources))


def _simple(G: Graph) -> Graph:
    if G.is_multigraph():
        raise nx.NetworkXNotImplemented("not implemented for multigraph type")
    return G


def _clustering(G: Graph, weight: Weight) -> _core.Clustering:
    edges = _simple(G).weighted_edges(weight)
    try:
        return G.derived(("clustering", id(edges)), lambda: _core.Clustering(edges, G.is_directed()))
    except ValueError as error:
        raise NotImplementedError(str(error)) from None


def _chosen(G: Graph, nodes: Any) -> list[int] | None:
    """Of None for all, a node, or any nodes, among which strangers are passed over."""
    if nodes is None:
        return None
    if nodes in G:
        return [G.index[nodes]]
    try:
        return [G.index[node] for node in dict.fromkeys(nodes) if node in G]
    except TypeError:
        raise nx.NetworkXError(f"{nodes} is not a node in the graph, or a sequence of nodes.") from None


def _for_chosen(G: Graph, nodes: Any, chosen: list[int] | None, values: Array) -> Any:
    if chosen is None:
        return G.by_node(values)
    return values.item() if nodes in G else G.by_node(values, np.array(chosen, np.uint64))


def triangles(G: Graph, nodes: Any = None) -> Any:
    if G.is_multigraph() and nodes is None:
        raise NotImplementedError("the graph is a multigraph")
    chosen = _chosen(G, nodes)
    return _for_chosen(G, nodes, chosen, _clustering(G, None).triangles(chosen).astype(INT64))


def clustering(G: Graph, nodes: Any = None, weight: Weight = None) -> Any:
    chosen = _chosen(G, nodes)
    return _for_chosen(G, nodes, chosen, _clustering(G, weight).coefficients(chosen))


def average_clustering(G: Graph, nodes: Any = None, weight: Weight = None, count_zeros: bool = True) -> float:
    values = _clustering(G, weight).coefficients(_chosen(G, nodes))
    return float(values.sum()) / (values.size if count_zeros else int(np.count_nonzero(values)))


def transitivity(G: Graph) -> float:
    return _core.transitivity(_simple(G).edges()) if G.is_directed() else _clustering(G, None).transitivity()


def core_number(G: Graph) -> dict[Node, int]:
    if G.has_self_loops():
        raise nx.NetworkXNotImplemented("Input graph has self loops; see G.remove_edges_from(nx.selfloop_edges(G)).")
    return G.by_node(_core.core_numbers(G.edges(), G.is_directed()))


_core_number = core_number


def k_core(G: Graph, k: int | None = None, core_number: Mapping[Node, int] | None = None) -> Any:
    cores = _core_number(G) if core_number is None else core_number
    least = max(cores.values()) if k is None else k
    return G.subgraph([node for node, core in cores.items() if core >= least])
