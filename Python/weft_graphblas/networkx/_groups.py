"""Components and communities."""

import math
from collections.abc import Iterator, ValuesView

import networkx as nx
import numpy as np

from .. import _core
from .._dtypes import Array
from ._graph import Graph, Node

__all__ = [
    "connected_components",
    "is_connected",
    "is_strongly_connected",
    "is_weakly_connected",
    "label_propagation_communities",
    "node_connected_component",
    "number_connected_components",
    "number_strongly_connected_components",
    "number_weakly_connected_components",
    "strongly_connected_components",
    "weakly_connected_components",
]


def _sets(G: Graph, labels: Array) -> Iterator[set[Node]]:
    return map(set, G.grouped(np.arange(len(G)), labels))


def _count(labels: Array) -> int:
    return int(np.count_nonzero(np.bincount(labels.view(np.int64))))


def _reaches_all(G: Graph, edges: _core.Matrix) -> bool:
    if len(G) == 0:
        raise nx.NetworkXPointlessConcept("Connectivity is undefined for the null graph.")
    return _core.levels(edges, _core.Search([0], math.inf, None))[0].size == len(G)


def connected_components(G: Graph) -> Iterator[set[Node]]:
    return _sets(G, _core.components(G.edges()))


def number_connected_components(G: Graph) -> int:
    return _count(_core.components(G.edges()))


def is_connected(G: Graph) -> bool:
    return _reaches_all(G, G.edges("both"))


weakly_connected_components = connected_components
number_weakly_connected_components = number_connected_components
is_weakly_connected = is_connected


def node_connected_component(G: Graph, n: Node) -> set[Node]:
    return set(G.nodes_at(_core.levels(G.edges(), _core.Search([G.index[n]], math.inf, None))[0]))


def strongly_connected_components(G: Graph) -> Iterator[set[Node]]:
    """As in NetworkX, a component comes after all that it leads to."""
    return _sets(G, _core.strong_components(G.edges()))


def number_strongly_connected_components(G: Graph) -> int:
    return _count(_core.strong_components(G.edges()))


def is_strongly_connected(G: Graph) -> bool:
    return _reaches_all(G, G.edges()) and _reaches_all(G, G.edges("in"))


def label_propagation_communities(G: Graph) -> ValuesView[set[Node]]:
    if G.is_multigraph():
        raise NotImplementedError("the graph is a multigraph")
    return dict(enumerate(_sets(G, _core.communities(G.edges())))).values()
