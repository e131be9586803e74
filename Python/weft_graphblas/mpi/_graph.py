"""Graph algorithms. An entry at (i, j) is an edge from i to j, whatever its value."""

import operator
from collections.abc import Iterable

import numpy as np

from .._dtypes import FLOAT64, INT64
from ._grid import Grid, _mpi
from ._objects import Matrix, Vector


def _grid_of(graph: Matrix) -> Grid:
    if not isinstance(graph, Matrix):
        raise TypeError(f"a graph is a distributed Matrix, not a {type(graph).__name__}")
    return graph.grid


def _edges(graph: Matrix, has_weights: bool = False) -> _mpi.Spread:
    if has_weights and graph.dtype.kind not in "biuf":
        raise TypeError(f"weights are real numbers, not {graph.dtype}")
    return graph._handle


def _vertices(sources: int | Iterable[int]) -> list[int]:
    listed = [operator.index(v) for v in (sources if isinstance(sources, Iterable) else [sources])]
    if min(listed, default=0) < 0:
        raise IndexError(f"there is no vertex {min(listed)}")
    return listed


def bfs(graph: Matrix, sources: int | Iterable[int]) -> Vector:
    """The number of edges on a shortest path from any source to each vertex that is reached."""
    with _grid_of(graph).together():
        return Vector(graph.grid, _mpi.levels(_edges(graph), _vertices(sources)), INT64)


def sssp(graph: Matrix, sources: int | Iterable[int]) -> Vector:
    """The length of such a path, by the edges' values. A cycle of negative length within reach is a ValueError."""
    with _grid_of(graph).together():
        # The largest uint64 would wrap.
        is_whole = graph.dtype.kind != "f" and (graph.dtype != np.uint64 or graph.reduce("max") < 2**63)
        found = _mpi.distances(_edges(graph, has_weights=True), _vertices(sources), bool(is_whole))
        return Vector(graph.grid, found, INT64 if is_whole else FLOAT64)


def pagerank(
    graph: Matrix,
    *,
    damping: float = 0.85,
    tolerance: float = 1e-10,
    max_rounds: int = 1000,
    weighted: bool = False,
    personalization: Vector | None = None,
) -> Vector:
    """The rank of every vertex. `tolerance` is of the sum of one round's changes."""
    with _grid_of(graph).together():
        jump = None if personalization is None else personalization._handle
        ranks = _mpi.pagerank(_edges(graph, weighted), damping, tolerance, max_rounds, bool(weighted), jump)
        return Vector(graph.grid, ranks, FLOAT64)


def components(graph: Matrix, *, strong: bool = False) -> Vector:
    """For every vertex, the least vertex of its component."""
    with _grid_of(graph).together():
        return Vector(graph.grid, _mpi.components(_edges(graph), bool(strong)), np.dtype(np.uint64)).astype(INT64)


def triangles(graph: Matrix) -> int:
    """Their number, with edges taken both ways and without self-loops."""
    with _grid_of(graph).together():
        return _mpi.triangles(_edges(graph))
