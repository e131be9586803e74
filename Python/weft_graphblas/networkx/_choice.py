"""Whether a call is better left to NetworkX, whose own algorithms also make many small ones."""

from collections.abc import Mapping
from typing import Any

import networkx as nx

from ._graph import is_view

_FEWEST_NODES = 200
# A search costs a few microseconds for each level, which is more than NetworkX spends on one of a tree or a path.
_FEWEST_NEIGHBOURS = 3
# Converting costs about as much as two of NetworkX's walks over the graph.
_WALKS_BEFORE_CONVERTING = 2

_LIMITS = ("cutoff", "nodes", "distance")
_SEARCHES = ("shortest_path", "dijkstra", "bellman_ford", "descendants", "ancestors", "is_", "node_connected")
_HEAVIER_THAN_A_WALK = (
    "pagerank",
    "betweenness",
    "triangles",
    "clustering",
    "transitivity",
    "core",
    "label",
    "all_pairs",
)


def _is_local(name: str, given: Mapping[str, Any]) -> bool:
    has_both_ends = given.get("source") is not None and given.get("target") is not None
    is_lazy = name == "bfs_layers"
    return (
        is_lazy or any(given.get(limit) is not None for limit in _LIMITS) or (has_both_ends and "bellman" not in name)
    )


def reason_to_decline(name: str, given: Mapping[str, Any]) -> str | None:
    graph = given["G"]
    if not isinstance(graph, nx.Graph):
        return None
    if _is_local(name, given):
        return "the call may read only a small part of the graph"
    if len(graph) < _FEWEST_NODES and name != "betweenness_centrality":
        return "the graph is too small to repay converting it"
    cache = None if is_view(graph) else getattr(graph, "__networkx_cache__", None)
    seen = {} if cache is None else cache.setdefault("weft", {})  # NetworkX clears it when the graph changes
    is_weighted = "dijkstra" in name or "bellman" in name or given.get("weight") is not None
    if not is_weighted and not any(word in name for word in _HEAVIER_THAN_A_WALK):
        seen["walks"] = seen.get("walks", 0) + 1
        if seen["walks"] <= _WALKS_BEFORE_CONVERTING and not (cache and cache.get("backends", {}).get("weft")):
            return "one walk over the graph does not repay converting it"
    if any(word in name for word in _SEARCHES):
        if "neighbours" not in seen:
            seen["neighbours"] = sum(map(len, graph._adj.values())) / len(graph)
        if seen["neighbours"] < _FEWEST_NEIGHBOURS:
            return "the graph is so thin that its searches have many small levels"
    return None
