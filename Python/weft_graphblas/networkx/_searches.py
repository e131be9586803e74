"""Searches of one graph, by levels or by weights, with nodes in and out."""

import contextlib
import math
from collections.abc import Iterable, Iterator
from typing import TypeAlias

import networkx as nx
import numpy as np

from .. import _core
from .._dtypes import FLOAT64, INT64, Array
from .._operand import Operand
from ._graph import Graph, Node, Weight, stable_order

Lengths: TypeAlias = dict[Node, float]
Paths: TypeAlias = dict[Node, list[Node]]


@contextlib.contextmanager
def _bounded() -> Iterator[None]:
    try:
        yield
    except _core.NegativeCycle:
        raise nx.NetworkXUnbounded("Negative cycle detected.") from None


def _at(found: tuple[Array, Array], vertex: int) -> int | None:
    """Its place among the vertices, which ascend."""
    place = int(found[0].searchsorted(np.uint64(vertex)))
    return place if place < found[0].size and found[0][place] == vertex else None


class Searches:
    def __init__(self, G: Graph, weight: Weight = None, backwards: bool = False) -> None:
        self._graph, self._start = G, "Target" if backwards else "Source"
        weights, self._whole = G.weights(weight)
        backwards = backwards and G.is_directed()
        self._method: _core.Matrix | _core.ShortestPaths
        if weights is None:
            self._method = G.edges("in" if backwards else "out")
        else:
            edges = Operand(weights.handle(backwards), FLOAT64)
            self._method = G.derived(
                ("paths", weight, backwards), lambda: _core.ShortestPaths(edges.cast(FLOAT64, by_column=False).handle)
            )

    def has_negative_weight(self) -> bool:
        return isinstance(self._method, _core.ShortestPaths) and self._method.has_negative_weight

    def _search(self, sources: Iterable[Node], cutoff: float | None, target: int | None) -> _core.Search:
        starts = []
        for source in sources:
            if source not in self._graph:
                raise nx.NodeNotFound(f"{self._start} {source} is not in G")
            starts.append(self._graph.index[source])
        return _core.Search(starts, math.inf if cutoff is None else float(cutoff), target)

    def _in_own_type(self, found: tuple[Array, Array]) -> tuple[Array, Array]:
        return found[0], found[1].astype(INT64) if self._whole else found[1]

    def run(
        self, sources: Iterable[Node], cutoff: float | None = None, target: int | None = None
    ) -> tuple[Array, Array]:
        """The vertices that are reached, and their distances."""
        search = self._search(sources, cutoff, target)
        if isinstance(self._method, _core.Matrix):
            return _core.levels(self._method, search)
        with _bounded():
            return self._in_own_type(self._method.distances(search))

    def has_negative_cycle(self) -> bool:
        try:
            if isinstance(self._method, _core.ShortestPaths) and self._method.has_negative_weight:
                self._method.distances(_core.Search(list(range(len(self._graph))), math.inf, None))
        except _core.NegativeCycle:
            return True
        return False

    def _run_with_parents(
        self, source: Node, cutoff: float | None, target: int | None
    ) -> tuple[tuple[Array, Array], tuple[Array, Array]]:
        search = self._search([source], cutoff, target)
        if isinstance(self._method, _core.Matrix):
            return _core.levels(self._method, search), _core.parents(self._method, search)
        with _bounded():
            distances, parents = self._method.tree(search)
        return self._in_own_type(distances), parents

    def _nearest_first(self, vertices: Array, distances: Array) -> Lengths:
        order = stable_order(distances)
        return self._graph.by_node(distances[order], vertices[order])

    def lengths(self, sources: Iterable[Node], cutoff: float | None = None) -> Lengths:
        return self._nearest_first(*self.run(sources, cutoff))

    def all_lengths(self, cutoff: float | None = None) -> Iterator[tuple[Node, Lengths]]:
        return ((node, self.lengths([node], cutoff)) for node in self._graph.nodes)

    def length(self, source: Node, target: Node) -> float | None:
        if source == target and source in self._graph:
            return 0
        end = self._graph.index.get(target)
        found = self.run([source], None, end)
        place = None if end is None else _at(found, end)
        return None if place is None else found[1].item(place)

    def path(self, source: Node, target: Node, cutoff: float | None = None) -> tuple[float, list[Node]] | None:
        if source == target and source in self._graph:
            return 0, [source]
        end = self._graph.index.get(target)
        distances, parents = self._run_with_parents(source, cutoff, end)
        place = None if end is None else _at(distances, end)
        if end is None or place is None:
            return None
        path = [end]
        while (parent := parents[1].item(_at(parents, path[-1]) or 0)) != path[-1]:
            path.append(parent)
        return distances[1].item(place), [self._graph.nodes[vertex] for vertex in reversed(path)]

    def tree(self, source: Node, cutoff: float | None = None) -> tuple[Lengths, Paths]:
        # With negative weights there is no cutoff, so the parent of a vertex that is reached is reached too.
        distances, (vertices, parents) = self._run_with_parents(source, cutoff, None)
        lengths = self._nearest_first(*distances)
        parent_of = dict(zip(self._graph.nodes_at(vertices), self._graph.nodes_at(parents), strict=True))
        paths = {source: [source]}
        for node in lengths:
            waiting = []  # a parent comes later only after an edge whose weight is not above 0
            while node not in paths:
                waiting.append(node)
                node = parent_of[node]
            for child in reversed(waiting):
                paths[child] = [*paths[parent_of[child]], child]
        return lengths, paths
