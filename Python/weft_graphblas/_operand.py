"""A matrix as one call sees it. Operations take these and return one."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _core
from ._dtypes import Array, DType, as_bytes, as_dtype, from_bytes, type_of


class NameList(tuple[str, ...]):
    @functools.cached_property
    def places(self) -> dict[str, int]:
        return {name: index for index, name in enumerate(self)}


Names: TypeAlias = NameList | None


def as_names(names: Iterable[str] | None) -> Names:
    return None if names is None else NameList(names)


@dataclass(frozen=True)
class Vertices:
    """What the rows and columns stand for. The last two matter only to files."""

    rows: Names = None
    columns: Names = None
    first: int = 0
    bipartite: bool = False

    def transposed(self) -> "Vertices":
        return self if self.rows is self.columns else Vertices(self.columns, self.rows, self.first, self.bipartite)

    def joined(self, other: "Vertices") -> "Vertices":
        """For an operation between matrices of one shape."""
        if other is NUMBERED:
            return self
        rows, columns = matching(self.rows, other.rows), matching(self.columns, other.columns)
        return Vertices(rows, columns, self.first or other.first, self.bipartite or other.bipartite)


NUMBERED = Vertices()


def matching(a: Names, b: Names) -> Names:
    if a is not None and b is not None and a is not b and a != b:
        raise ValueError(
            "the matrices name their vertices differently; reorder one, or drop the names with with_names()"
        )
    return b if a is None else a


class Operand(NamedTuple):
    handle: _core.Matrix
    dtype: DType
    vertices: Vertices = NUMBERED

    @property
    def shape(self) -> tuple[int, int]:
        return self.handle.shape

    def transposed(self) -> "Operand":
        return Operand(self.handle.handle(True), self.dtype, self.vertices.transposed())

    def cast(self, dtype: DType, by_column: bool | None = None) -> "Operand":
        """A new matrix, which is not a transpose of its storage."""
        by_column = self.handle.by_column if by_column is None else by_column
        return Operand(_core.convert(type_of(dtype), self.handle, by_column), dtype, self.vertices)


def dense(values: Array) -> Operand:
    """An entry for every cell of an array of two dimensions, which is lent if its layout allows."""
    dtype = as_dtype(values.dtype)
    by_column = values.flags.f_contiguous and not values.flags.c_contiguous
    rows, columns = values.shape
    return Operand(
        _core.from_dense(type_of(dtype), rows, columns, by_column, as_bytes(values.T if by_column else values, dtype)),
        dtype,
    )


def scalar(value: Any, dtype: DType) -> _core.Matrix:
    return dense(np.array(value, dtype).reshape(1, 1)).handle


def take_array(a: Operand, fill: Any) -> Array:
    """Every cell. It spends the handle."""
    (rows, columns), by_column = a.shape, a.handle.by_column
    if rows * columns == 0:
        return np.empty((rows, columns), a.dtype)
    cells = from_bytes(a.handle.take_dense(scalar(fill, a.dtype)), a.dtype)
    return cells.reshape((rows, columns), order="F" if by_column else "C")


def to_tuples(a: Operand) -> tuple[Array, Array, Array]:
    row_size, rows, column_size, columns, values = a.handle.to_tuples()
    return (
        rows.view(f"u{row_size}").astype(np.int64),
        columns.view(f"u{column_size}").astype(np.int64),
        from_bytes(values, a.dtype),
    )
