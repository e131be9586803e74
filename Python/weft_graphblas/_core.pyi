# The compiled extension, from Python/extension. It knows values only as bytes.
from collections.abc import Sequence
from typing import Any, Self, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

_Bytes: TypeAlias = NDArray[np.uint8]
_Integers: TypeAlias = NDArray[np.int64]
_Vertices: TypeAlias = NDArray[np.uint64]
_Reals: TypeAlias = NDArray[np.float64]
_Indices: TypeAlias = tuple[int, int] | _Integers  # a range or a list
_Names: TypeAlias = Sequence[str] | None
_Node = TypeVar("_Node")

version: str

def threads() -> int: ...
def set_threads(count: int, /) -> None: ...

# ---- Algebra ----

class _Builtin:
    @classmethod
    def builtin(cls, symbol: str, /) -> Self | None:
        """The caller vouches that the symbol, if there is one, is of this kind."""

class Type(_Builtin):
    @staticmethod
    def define(name: str, text: str, size: int, /) -> Type: ...

class UnaryOp(_Builtin): ...

class BinaryOp(_Builtin):
    @staticmethod
    def define(name: str, text: str, z: Type, x: Type, y: Type, /) -> BinaryOp: ...

class IndexOp(_Builtin):
    @staticmethod
    def define(name: str, text: str, z: Type, x: Type, y: Type, /) -> IndexOp: ...

class Monoid(_Builtin):
    @staticmethod
    def define(op: BinaryOp, type: Type, identity: _Bytes, /) -> Monoid: ...

class Semiring:
    @staticmethod
    def define(add: Monoid, multiply: BinaryOp, /) -> Semiring: ...

# ---- Matrices ----

class Matrix:
    """A handle to a matrix, or to its transpose. A scalar is a matrix of 1 by 1."""

    @property
    def shape(self) -> tuple[int, int]: ...
    @property
    def by_column(self) -> bool: ...
    @property
    def is_lent(self) -> bool: ...
    @property
    def type_name(self) -> str: ...
    def entries(self) -> int: ...
    def handle(self, transposed: bool, /) -> Matrix:
        """Another one. While it lives, taking the arrays through this one copies them."""

    def duplicate(self) -> Matrix:
        """One that reads no lent arrays."""

    def take_compressed(self) -> tuple[int, _Bytes, _Bytes, _Bytes]:
        """The size of an index; the offsets, indices and values, in the order of `by_column`. It spends the handle."""

    def take_dense(self, fill: Matrix, /) -> _Bytes:
        """Likewise every cell, of which there are some."""

    def to_tuples(self) -> tuple[int, _Bytes, int, _Bytes, _Bytes]:
        """The rows and the columns, each after the size of its indices, and the values."""

def from_csr(
    type: Type,
    rows: int,
    columns: int,
    index_size: int,
    offsets: _Bytes,
    indices: _Bytes,
    values: _Bytes,
    combine: BinaryOp | None,
    /,
) -> Matrix: ...
def from_dense(type: Type, rows: int, columns: int, by_column: bool, values: _Bytes, /) -> Matrix: ...
def from_tuples(
    type: Type, rows: int, columns: int, i: _Integers, j: _Integers, values: _Bytes, combine: BinaryOp | None, /
) -> Matrix: ...
def digest(contents: _Bytes, /) -> tuple[int, int]: ...

# ---- Operations, each into a new matrix of the given type ----

class Mask:
    def __init__(self, matrix: Matrix, structural: bool, complement: bool, /) -> None: ...

class Top:
    def __init__(self, k: int, smallest: bool, threshold: float | None, /) -> None: ...

def convert(type: Type, a: Matrix, by_column: bool, /) -> Matrix: ...
def multiply(type: Type, semiring: Semiring, a: Matrix, b: Matrix, mask: Mask | None, /) -> Matrix: ...
def multiply_top(type: Type, semiring: Semiring, a: Matrix, b: Matrix, mask: Mask | None, top: Top, /) -> Matrix: ...
def similar(type: Type, jaccard: bool, a: Matrix, b: Matrix | None, mask: Mask | None, top: Top, /) -> Matrix: ...
def intersect(type: Type, op: BinaryOp, a: Matrix, b: Matrix, /) -> Matrix: ...
def unite(type: Type, op: BinaryOp, a: Matrix, b: Matrix, fills: tuple[Matrix, Matrix] | None, /) -> Matrix: ...
def apply_unary(type: Type, op: UnaryOp, a: Matrix, /) -> Matrix: ...
def apply_binary(type: Type, op: BinaryOp, a: Matrix, y: Matrix, /) -> Matrix: ...
def apply_indexed(type: Type, op: IndexOp, a: Matrix, y: Matrix, /) -> Matrix: ...
def select(type: Type, op: IndexOp, a: Matrix, y: Matrix, /) -> Matrix: ...
def reduce_rows(type: Type, add: Monoid, a: Matrix, /) -> Matrix: ...
def reduce_all(type: Type, add: Monoid, a: Matrix, /) -> Matrix: ...
def diagonal_of(column: Matrix, /) -> Matrix: ...
def extract(a: Matrix, rows: _Indices, columns: _Indices, /) -> Matrix: ...

# ---- Files. What is written is not transposed. ----

def read(
    path: bytes,
    type: Type | None,
    columns: str | None,
    header: bool | None,
    names: bool,
    bipartite: bool,
    first_vertex: int | None,
    duplicates: int,
    encoding: str | None,
    /,
) -> tuple[Matrix, _Names, _Names, int, bool, str]:
    """The matrix, the names of its rows and of a bipartite graph's columns, the first vertex, bipartite, the note."""

def write(
    path: bytes, matrix: Matrix, rows: _Names, columns: _Names, first: int, bipartite: bool, format: str | None, /
) -> None: ...
def serialize(matrix: Matrix, /) -> bytes: ...
def deserialize(type: Type, blob: _Bytes, /) -> Matrix: ...

# ---- weft::graph. A graph is not transposed, and is of bools, or of doubles if its weights count. ----

class NegativeCycle(ValueError): ...
class NotSettled(ValueError): ...

class Search:
    def __init__(self, sources: Sequence[int], cutoff: float, target: int | None, /) -> None: ...

class ShortestPaths:
    def __init__(self, graph: Matrix, /) -> None: ...
    @property
    def has_negative_weight(self) -> bool: ...
    def distances(self, search: Search, /) -> tuple[_Vertices, _Reals]: ...
    def tree(self, search: Search, /) -> tuple[tuple[_Vertices, _Reals], tuple[_Vertices, _Integers]]:
        """The distances and the parents."""

class Clustering:
    def __init__(self, graph: Matrix, directed: bool, /) -> None: ...
    def triangles(self, vertices: Sequence[int] | None, /) -> _Reals: ...
    def coefficients(self, vertices: Sequence[int] | None, /) -> _Reals: ...

def dict_of(nodes: list[_Node], vertices: _Vertices | None, values: _Reals | _Integers, /) -> dict[_Node, Any]:
    """From the nodes at those vertices, or from all, to the values."""

def levels(graph: Matrix, search: Search, /) -> tuple[_Vertices, _Integers]: ...
def parents(graph: Matrix, search: Search, /) -> tuple[_Vertices, _Integers]: ...
def pagerank(
    graph: Matrix, damping: float, tolerance: float, max_rounds: int, shares: Sequence[_Reals | None], /
) -> _Reals:
    """The shares are the personalization, the dangling weights and the start."""

def transitivity(graph: Matrix, symmetric: bool, /) -> float: ...
def core_numbers(graph: Matrix, directed: bool, /) -> _Vertices: ...
def betweenness(graph: Matrix, endpoints: bool, sources: Sequence[int] | None, /) -> _Reals: ...
def components(graph: Matrix, /) -> _Vertices: ...
def strong_components(graph: Matrix, /) -> _Vertices: ...
def communities(graph: Matrix, /) -> _Vertices: ...
