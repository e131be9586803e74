"""Searches and shortest paths. As in NetworkX, a dict of lengths or paths lists the nearest nodes first."""

from collections.abc import Collection, Iterator
from typing import Any, TypeVar

import networkx as nx
import numpy as np

from ._graph import Graph, Node, Weight
from ._searches import Lengths, Paths, Searches

__all__ = [
    "all_pairs_bellman_ford_path_length",
    "all_pairs_dijkstra_path_length",
    "all_pairs_shortest_path_length",
    "ancestors",
    "bellman_ford_path",
    "bellman_ford_path_length",
    "bfs_layers",
    "descendants",
    "descendants_at_distance",
    "dijkstra_path",
    "dijkstra_path_length",
    "has_path",
    "multi_source_dijkstra_path_length",
    "negative_edge_cycle",
    "shortest_path",
    "shortest_path_length",
    "single_source_bellman_ford",
    "single_source_bellman_ford_path",
    "single_source_bellman_ford_path_length",
    "single_source_dijkstra",
    "single_source_dijkstra_path",
    "single_source_dijkstra_path_length",
    "single_source_shortest_path",
    "single_source_shortest_path_length",
    "single_target_shortest_path_length",
]

Answer = TypeVar("Answer")

# ---- By the number of edges ----


def single_source_shortest_path_length(G: Graph, source: Node, cutoff: float | None = None) -> Lengths:
    return Searches(G).lengths([source], _whole(cutoff))


def single_target_shortest_path_length(G: Graph, target: Node, cutoff: float | None = None) -> Lengths:
    return Searches(G, backwards=True).lengths([target], _whole(cutoff))


def all_pairs_shortest_path_length(G: Graph, cutoff: float | None = None) -> Iterator[tuple[Node, Lengths]]:
    return Searches(G).all_lengths(_whole(cutoff))


def single_source_shortest_path(G: Graph, source: Node, cutoff: float | None = None) -> Paths:
    return Searches(G).tree(source, _whole(cutoff))[1]


def _whole(cutoff: float | None) -> float | None:
    """NetworkX goes one level further whenever it has not reached the cutoff."""
    return None if cutoff is None else float(np.ceil(cutoff))


def has_path(G: Graph, source: Node, target: Node) -> bool:
    return Searches(G).length(source, _known(G, target)) is not None


def _known(G: Graph, node: Node, error: type[Exception] = nx.NodeNotFound) -> Node:
    if node not in G:
        raise error(f"The node {node} is not in the {'digraph' if G.is_directed() else 'graph'}.")
    return node


def _reached(G: Graph, source: Node, backwards: bool) -> set[Node]:
    nodes = set(G.nodes_at(Searches(G, backwards=backwards).run([_known(G, source, nx.NetworkXError)])[0]))
    nodes.remove(source)
    return nodes


def descendants(G: Graph, source: Node) -> set[Node]:
    return _reached(G, source, backwards=False)


def ancestors(G: Graph, source: Node) -> set[Node]:
    return _reached(G, source, backwards=True)


def bfs_layers(G: Graph, sources: Any) -> Iterator[list[Node]]:
    starts = [_known(G, node, nx.NetworkXError) for node in ([sources] if sources in G else sources)]
    yield from G.grouped(*Searches(G).run(starts))


def descendants_at_distance(G: Graph, source: Node, distance: int) -> set[Node]:
    vertices, levels = Searches(G).run([_known(G, source, nx.NetworkXError)], distance)
    return set(G.nodes_at(vertices[levels == distance]))


# ---- By weights that are not negative ----


def _dijkstra(G: Graph, weight: Weight, backwards: bool = False) -> Searches:
    searches = Searches(G, weight, backwards)
    if searches.has_negative_weight():
        raise NotImplementedError("Dijkstra's method is for weights that are not negative")
    return searches


def single_source_dijkstra_path_length(
    G: Graph, source: Node, cutoff: float | None = None, weight: Weight = "weight"
) -> Lengths:
    return _dijkstra(G, weight).lengths([source], cutoff)


def multi_source_dijkstra_path_length(
    G: Graph, sources: Collection[Node], cutoff: float | None = None, weight: Weight = "weight"
) -> Lengths:
    if not sources:
        raise ValueError("sources must not be empty")
    return _dijkstra(G, weight).lengths(sources, cutoff)


def all_pairs_dijkstra_path_length(
    G: Graph, cutoff: float | None = None, weight: Weight = "weight"
) -> Iterator[tuple[Node, Lengths]]:
    return _dijkstra(G, weight).all_lengths(cutoff)


def dijkstra_path_length(G: Graph, source: Node, target: Node, weight: Weight = "weight") -> float:
    return _found(_dijkstra(G, weight).length(source, target), source, target)


def single_source_dijkstra(
    G: Graph, source: Node, target: Node | None = None, cutoff: float | None = None, weight: Weight = "weight"
) -> Any:
    searches = _dijkstra(G, weight)
    return (
        searches.tree(source, cutoff)
        if target is None
        else _found(searches.path(source, target, cutoff), source, target)
    )


def single_source_dijkstra_path(
    G: Graph, source: Node, cutoff: float | None = None, weight: Weight = "weight"
) -> Paths:
    return _dijkstra(G, weight).tree(source, cutoff)[1]


def dijkstra_path(G: Graph, source: Node, target: Node, weight: Weight = "weight") -> list[Node]:
    return _found(_dijkstra(G, weight).path(source, target), source, target)[1]


def _found(answer: Answer | None, source: Node, target: Node) -> Answer:
    if answer is None:
        raise nx.NetworkXNoPath(f"No path between {source} and {target}.")
    return answer


# ---- By any weights ----


def single_source_bellman_ford_path_length(G: Graph, source: Node, weight: Weight = "weight") -> Lengths:
    return Searches(G, weight).lengths([source])


def all_pairs_bellman_ford_path_length(G: Graph, weight: Weight = "weight") -> Iterator[tuple[Node, Lengths]]:
    return Searches(G, weight).all_lengths()


def bellman_ford_path_length(G: Graph, source: Node, target: Node, weight: Weight = "weight") -> float:
    return _found(Searches(G, weight).length(source, target), source, target)


def single_source_bellman_ford(G: Graph, source: Node, target: Node | None = None, weight: Weight = "weight") -> Any:
    searches = Searches(G, weight)
    return searches.tree(source) if target is None else _found(searches.path(source, target), source, target)


def single_source_bellman_ford_path(G: Graph, source: Node, weight: Weight = "weight") -> Paths:
    return Searches(G, weight).tree(source)[1]


def bellman_ford_path(G: Graph, source: Node, target: Node, weight: Weight = "weight") -> list[Node]:
    return _found(Searches(G, weight).path(source, target), source, target)[1]


def negative_edge_cycle(G: Graph, weight: Weight = "weight", heuristic: bool = True) -> bool:
    return Searches(G, weight).has_negative_cycle()


# ---- NetworkX's front door to all of those ----


def _searches_for(G: Graph, source: Node | None, target: Node | None, weight: Weight, method: str) -> Searches:
    if method not in ("dijkstra", "bellman-ford"):
        raise ValueError(f"method not supported: {method}")
    if source is not None and target is not None and weight is None:
        _known(G, target)
    backwards = source is None and target is not None
    return _dijkstra(G, weight, backwards) if method == "dijkstra" else Searches(G, weight, backwards)


def shortest_path_length(
    G: Graph, source: Node | None = None, target: Node | None = None, weight: Weight = None, method: str = "dijkstra"
) -> Any:
    searches = _searches_for(G, source, target, weight, method)
    if source is None:
        return searches.all_lengths() if target is None else searches.lengths([target])
    return searches.lengths([source]) if target is None else _found(searches.length(source, target), source, target)


def shortest_path(
    G: Graph, source: Node | None = None, target: Node | None = None, weight: Weight = None, method: str = "dijkstra"
) -> Any:
    searches = _searches_for(G, source, target, weight, method)
    if source is None and target is None:
        return ((node, searches.tree(node)[1]) for node in G.nodes)
    if source is None:
        return {node: path[::-1] for node, path in searches.tree(target)[1].items()}
    if target is None:
        return searches.tree(source)[1]
    return _found(searches.path(source, _known(G, target) if method == "dijkstra" else target), source, target)[1]
