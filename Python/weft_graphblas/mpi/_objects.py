"""The distributed Matrix and Vector."""

from __future__ import annotations

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .. import _matrix, _operators
from .._dtypes import Array, DType, as_dtype, summed_dtype
from .._operand import scalar
from .._operators import Semiring
from ._grid import Grid, _mpi
from ._spread import Spread


class Factor(Spread):
    """A matrix or a vector, as a factor of a product."""

    def matmul(
        self,
        other: Matrix | Vector,
        semiring: str | Semiring = "plus_times",
        *,
        mask: Matrix | Vector | None = None,
        structural: bool = False,
        complement: bool = False,
    ) -> Any:
        """The product in a semiring such as "min_plus". It is a Vector if either factor is.

        It is computed only where `mask` is nonzero; or has an entry, if `structural`; or elsewhere, if `complement`.
        """
        with self.grid.together():
            if not isinstance(other, Factor) or not isinstance(mask, Factor | None):
                raise TypeError("the factors and the mask must be distributed matrices or vectors")
            if self.ndim == other.ndim == 1:
                raise TypeError("for the inner product of two vectors, use (u * v).sum()")
            if mask is None and (structural or complement):
                raise ValueError("structural and complement say how to read a mask, but there is none")
            ring, zero = _operators.semiring(semiring, self.dtype, other.dtype)
            shape = self.shape[:-1] + other.shape[1:]
            masking = None if mask is None else mask._plain(), bool(structural), bool(complement)
            kind = Matrix if len(shape) == 2 else Vector
            return kind._new(self.grid, shape, zero.dtype, _mpi.multiply, ring, self._handle, other._handle, *masking)

    def __matmul__(self, other: Matrix | Vector) -> Any:
        return self.matmul(other)


class Matrix(Factor):
    """A sparse matrix, of which each rank holds one block."""

    ndim = 2

    @classmethod
    def from_coo(
        cls,
        grid: Grid,
        rows: ArrayLike,
        columns: ArrayLike,
        values: ArrayLike,
        shape: tuple[int, int],
        *,
        dtype: DTypeLike | None = None,
        combine: str | None = "plus",
    ) -> Self:
        """Each rank gives any entries, or none, of the same dtype. That operator combines those in the same place."""
        return cls._built(grid, (rows, columns), values, shape, dtype, combine)

    def gather(self, root: int | None = None) -> _matrix.Matrix | None:
        """A copy of it all on every rank; or on one, and then None on the others."""
        with self.grid.together():
            whole = self._gathered(root)
            return None if whole is None else _matrix.Matrix._of(whole)

    @property
    def T(self) -> Self:
        """Local. The transpose, whose entries move only if a call needs that."""
        return type(self)(self.grid, self._handle.turned(), self.dtype)

    def _reduced_along(self, axis: int | None, op: str, dtype: DType, identity: Any) -> Any:
        if axis is None:
            return self._reduced(op, dtype, identity)
        with self.grid.together():
            if axis not in (0, 1, -1, -2):
                raise ValueError(f"a matrix has no axis {axis}")
            add, lines = _operators.monoid(op, dtype, identity), self.T if axis % 2 == 0 else self
            dtype = add.identity.dtype
            return Vector._new(self.grid, lines.shape[:1], dtype, _mpi.reduce_rows, add.monoid, lines._handle)

    def reduce(self, op: str, axis: int | None = None, *, identity: Any = None) -> Any:
        """A scalar; or along an axis a Vector, which has no entry for an empty row or column."""
        return self._reduced_along(axis, op, self.dtype, identity)

    def sum(self, axis: int | None = None) -> Any:
        return self._reduced_along(axis, "plus", summed_dtype(self.dtype), None)


class Vector(Factor):
    """A sparse vector, of which each rank holds one piece."""

    ndim = 1

    @classmethod
    def from_coo(
        cls,
        grid: Grid,
        indices: ArrayLike,
        values: ArrayLike,
        size: int,
        *,
        dtype: DTypeLike | None = None,
        combine: str | None = "plus",
    ) -> Self:
        """As Matrix.from_coo."""
        return cls._built(grid, (indices, indices), values, (size,), dtype, combine)

    @classmethod
    def full(cls, grid: Grid, size: int, value: Any, dtype: DTypeLike | None = None) -> Self:
        with grid.together():
            own = as_dtype(np.asarray(value).dtype if dtype is None else dtype)
            return cls._new(grid, (size,), own, _mpi.fill, scalar(value, own))

    def gather(self, root: int | None = None, *, fill: Any = 0) -> Array | None:
        """An array with `fill` where there is no entry, on every rank; or on one, and then None on the others."""
        with self.grid.together():
            whole = self._gathered(root)
            return None if whole is None else _matrix.Matrix._of(whole).to_numpy(fill)[:, 0]

    def __getitem__(self, indices: Vector) -> Self:
        """At k it has this vector's entry at indices[k], if both are there."""
        with self.grid.together():
            self._require_like(indices)
            return self._new(self.grid, indices.shape, self.dtype, _mpi.extract, self._handle, indices._handle)
