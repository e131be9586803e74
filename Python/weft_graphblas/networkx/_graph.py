"""A graph for the back end: its nodes in order, and the matrices that algorithms have needed so far."""

import functools
import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

import networkx as nx
import numpy as np

from .. import _core
from .._dtypes import BOOL, FLOAT64, INT64, Array
from .._entrywise import apply_builtin, unite
from .._indexing import diagonal
from .._matrix import Matrix
from .._operand import Operand
from .._reductions import reduce
from .._storage import from_csr
from .._stored import MatrixLike

Node: TypeAlias = Hashable
Weight: TypeAlias = Hashable | None
Derived = TypeVar("Derived")

_MOST_EXACT = 2.0**53  # lengths are doubles


def stable_order(keys: Array) -> Array:
    """NumPy sorts short integers in linear time."""
    is_short = keys.dtype.kind in "iu" and keys.size > 0 and keys.min() >= 0 and keys.max() < 2**16
    return np.argsort(keys.astype(np.uint16) if is_short else keys, kind="stable")


def is_view(graph: Any) -> bool:
    """NetworkX does not tell a view, such as a subgraph, when the graph behind it changes."""
    return hasattr(graph, "_graph")


class Weights(NamedTuple):
    edges: _core.Matrix | None  # of doubles; None if they are all 1
    are_integers: bool


class Graph:
    """NetworkX's functions take this in place of their own graphs, which spares building and converting one."""

    __networkx_backend__ = "weft"

    def __init__(self, source: Any) -> None:
        """For NetworkX, which drops this when its graph changes. Users have from_matrix."""
        self._source = source
        self._directed: bool = source.is_directed()
        self._derived: dict[Hashable, Any] = {}

    @classmethod
    def from_matrix(cls, matrix: MatrixLike, *, directed: bool = True) -> "Graph":
        """An entry is an edge, and its value is the attribute "weight". Nodes are the matrix's names or numbers.

        Unless `directed`, edges go both ways, with the smaller weight of a pair.
        """
        a = Matrix(matrix, copy=True)._open()
        if a.shape[0] != a.shape[1] or a.vertices.rows != a.vertices.columns:
            raise ValueError("a graph is a square matrix whose rows and columns are the same vertices")
        if a.dtype.kind not in "biuf":
            raise TypeError(f"weights are real numbers, not {a.dtype}")
        graph = cls.__new__(cls)
        graph._source = Matrix._of(a if directed else unite(a, a.transposed(), "min"))
        graph._directed, graph._derived = directed, {}
        return graph

    def __getstate__(self) -> dict[str, Any]:
        """NetworkX keeps this inside its graph, so it is pickled and copied with that."""
        return {"_source": self._source, "_directed": self._directed, "_derived": {}}

    def __repr__(self) -> str:
        return f"<{'directed' if self._directed else 'undirected'} Graph of {len(self):,} nodes, for NetworkX on Weft>"

    def current(self) -> "Graph":
        """This, unless what it has read may be out of date."""
        return Graph(self._source) if is_view(self._source) else self

    def to_networkx(self) -> Any:
        if not isinstance(self._source, Matrix):
            return self._source
        return self._build(self._source, self.nodes)

    def subgraph(self, nodes: list[Node]) -> Any:
        """A new graph of NetworkX's."""
        if not isinstance(self._source, Matrix):
            return self._source.subgraph(nodes).copy()
        vertices = sorted(self.index[node] for node in nodes if node in self)
        return self._build(self._source[vertices][:, vertices], [self.nodes[vertex] for vertex in vertices])

    def _build(self, edges: Matrix, nodes: list[Node]) -> Any:
        graph = nx.DiGraph() if self._directed else nx.Graph()
        graph.add_nodes_from(nodes)
        tuples = zip(*(array.tolist() for array in edges.to_coo()), strict=True)
        graph.add_weighted_edges_from((nodes[i], nodes[j], weight) for i, j, weight in tuples)
        return graph

    def has_self_loops(self) -> bool:
        return bool(diagonal(Operand(self.edges(), BOOL)).any())

    def is_directed(self) -> bool:
        return self._directed

    def is_multigraph(self) -> bool:
        return not isinstance(self._source, Matrix) and bool(self._source.is_multigraph())

    # ---- Nodes ----

    @functools.cached_property
    def nodes(self) -> list[Node]:
        if isinstance(self._source, Matrix):
            first = self._source._vertices.first
            return list(self._source.row_names or range(first, first + self._source.shape[0]))
        return list(self._source._adj)

    @functools.cached_property
    def index(self) -> dict[Node, int]:
        index = dict(zip(self.nodes, itertools.count()))
        if len(index) != len(self.nodes):  # as after indexing a named matrix with repeats
            raise ValueError("two vertices have the same name")
        return index

    @functools.cached_property
    def _node_array(self) -> Array:
        return np.fromiter(self.nodes, object, len(self.nodes))

    def __len__(self) -> int:
        return len(self.nodes)

    def __iter__(self) -> Iterator[Node]:
        return iter(self.nodes)

    def __contains__(self, node: object) -> bool:
        try:
            return node in self.index
        except TypeError:  # a list of nodes
            return False

    def nodes_at(self, vertices: Array) -> list[Node]:
        nodes: list[Node] = self._node_array[vertices].tolist()
        return nodes

    def by_node(self, values: Array, vertices: Array | None = None) -> dict[Node, Any]:
        """The values are doubles or 64-bit integers, one for each of those vertices or for all."""
        return _core.dict_of(self.nodes, vertices, values if values.dtype == FLOAT64 else values.view(INT64))

    def grouped(self, vertices: Array, keys: Array) -> Iterator[list[Node]]:
        """The nodes of each key, by ascending key."""
        order = stable_order(keys)
        nodes, keys = self.nodes_at(vertices[order]), keys[order]
        bounds = [0, *(np.flatnonzero(keys[1:] != keys[:-1]) + 1).tolist(), len(nodes)] if nodes else []
        return (nodes[first:last] for first, last in itertools.pairwise(bounds))

    # ---- Matrices ----

    def derived(self, key: Hashable, make: Callable[[], Derived]) -> Derived:
        if key not in self._derived:
            self._derived[key] = make()
        kept: Derived = self._derived[key]
        return kept

    def edges(self, way: Literal["out", "in", "both"] = "out") -> _core.Matrix:
        """As bools."""
        if way == "out" or not self._directed:
            return self.derived("out", self._read_edges)
        out = Operand(self.edges(), BOOL)
        if way == "in":
            return self.derived(way, lambda: out.transposed().cast(BOOL, by_column=False).handle)
        return self.derived(way, lambda: unite(out, Operand(self.edges("in"), BOOL), "lor").handle)

    def weights(self, weight: Weight, parallel: Literal["min", "plus"] = "min") -> Weights:
        parallel = parallel if self.is_multigraph() else "min"
        return self.derived(("weights", weight, parallel), lambda: self._read_weights(weight, parallel))

    def weighted_edges(self, weight: Weight, parallel: Literal["min", "plus"] = "min") -> _core.Matrix:
        return self.weights(weight, parallel).edges or self.edges()

    def _lists(self) -> tuple[Array, Array]:
        """The offsets and the neighbours, in NetworkX's order."""
        lists = self._source._adj.values()
        offsets = np.zeros(len(self) + 1, INT64)
        np.cumsum(np.fromiter(map(len, lists), INT64, len(self)), out=offsets[1:])
        neighbours: Iterable[Any] = itertools.chain.from_iterable(lists)
        if not all(type(node) is int and node == place for place, node in enumerate(self.nodes)):
            neighbours = map(self.index.__getitem__, neighbours)
        return offsets, np.fromiter(neighbours, INT64, offsets[-1])

    def _matrix_of(self, values: Array) -> Operand:
        """Of a value for each edge, or one for all."""
        offsets, neighbours = self.derived("lists", self._lists)
        return from_csr((len(self), len(self)), offsets, neighbours, np.broadcast_to(values, neighbours.shape))

    def _read_edges(self) -> _core.Matrix:
        a = self._source._open() if isinstance(self._source, Matrix) else self._matrix_of(np.array(True))
        return apply_builtin(a, "one", BOOL).cast(BOOL, by_column=False).handle

    def _read_weights(self, weight: Weight, parallel: str) -> Weights:
        if callable(weight):
            raise NotImplementedError("the weight is a function")
        if isinstance(self._source, Matrix):
            if weight != "weight":
                return Weights(None, True)
            a, whole = self._source._open().cast(FLOAT64, by_column=False), self._source.dtype.kind != "f"
        else:
            if weight is None and parallel == "min":
                return Weights(None, True)
            values = self._attribute(weight, parallel)
            whole = values.dtype.kind != "f"
            if whole and (values == 1).all():
                return Weights(None, True)
            a = self._matrix_of(values.astype(FLOAT64)).cast(FLOAT64, by_column=False)
        total = reduce(apply_builtin(a, "abs"), "plus", None, FLOAT64)
        if not total < (_MOST_EXACT if whole else np.inf):
            raise NotImplementedError("the weights are not finite, or are integers whose sum a double cannot hold")
        return Weights(a.handle, whole)

    def _attribute(self, weight: Weight, parallel: str) -> Array:
        data = itertools.chain.from_iterable(map(operator.methodcaller("values"), self._source._adj.values()))
        try:
            if self.is_multigraph():
                fold: Callable[[Iterable[Any]], Any] = min if parallel == "min" else sum
                values = np.array([fold(edge.get(weight, 1) for edge in keyed.values()) for keyed in data])
            else:
                values = np.array([edge.get(weight, 1) for edge in data])
        except (TypeError, ValueError) as error:
            raise NotImplementedError(f"the weights are not all numbers: {error}") from None
        if values.ndim != 1 or values.dtype.kind not in "biuf":
            raise NotImplementedError("the weights are not all integers or floats")
        return values if values.size else values.astype(INT64)
