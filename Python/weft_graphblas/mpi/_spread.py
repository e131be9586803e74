"""What distributed matrices and vectors have in common. The methods mean what those of weft_graphblas.Matrix do."""

from __future__ import annotations

import operator
import warnings
from collections.abc import Callable
from typing import Any, ClassVar, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .. import _core, _files, _operators
from .._dtypes import BOOL, FLOAT64, Array, DType, as_bytes, as_dtype, dtype_named, from_bytes, summed_dtype, type_of
from .._operand import Operand, scalar
from ._grid import Grid, _mpi


def _indices(given: ArrayLike) -> Array:
    indices = np.asarray(given)
    if indices.size and indices.dtype.kind not in "iu":
        raise TypeError(f"indices are integers, not {indices.dtype}")
    if indices.size and indices.min() < 0:
        raise IndexError(f"index {indices.min()} is negative")
    return np.ascontiguousarray(indices, np.uint64)


def _is_scalar(value: Any) -> bool:
    return isinstance(value, int | float | complex | np.number | np.bool_)


class Spread:
    """No operation changes one."""

    ndim: ClassVar[int]
    __array_ufunc__ = None  # so that NumPy leaves `scalar * matrix` to this class
    __iter__ = None

    def __init__(self, grid: Grid, handle: _mpi.Spread, dtype: DType) -> None:
        """Not for users, who have from_coo and read."""
        if not isinstance(handle, _mpi.Spread):
            raise TypeError(f"make a {type(self).__name__} with from_coo or read")
        self.grid, self._handle, self.dtype = grid, handle, dtype

    @classmethod
    def _new(cls, grid: Grid, shape: tuple[int, ...], dtype: DType, fill: Callable[..., None], *operands: Any) -> Self:
        """What fill(the new handle, *operands) makes."""
        sizes = [operator.index(size) for size in shape]
        if len(sizes) != cls.ndim or not all(0 <= size <= 2**60 for size in sizes):
            raise ValueError(f"the shape must be {cls.ndim} dimensions from 0 to 2**60, not {shape}")
        handle = _mpi.Spread.new(grid._handle, type_of(dtype), sizes[0], sizes[1] if cls.ndim == 2 else None)
        fill(handle, *operands)
        return cls(grid, handle, dtype)

    def _like(self, dtype: DType, fill: Callable[..., None], *operands: Any) -> Self:
        return self._new(self.grid, self.shape, dtype, fill, *operands)

    def _plain(self) -> _mpi.Spread:
        """A handle that is not a transpose."""
        return (self._like(self.dtype, _mpi.assign, self._handle) if self._handle.transposed else self)._handle

    # ---- In and out ----

    @classmethod
    def _built(
        cls,
        grid: Grid,
        places: tuple[ArrayLike, ArrayLike],
        values: ArrayLike,
        shape: tuple[int, ...],
        dtype: DTypeLike | None,
        combine: str | None,
    ) -> Self:
        with grid.together():
            (i, j), x = map(_indices, places), np.asarray(values, None if dtype is None else as_dtype(dtype))
            if i.ndim != 1 or j.shape != i.shape or x.shape not in (i.shape, ()):
                raise ValueError(f"the indices and values must be lists of one length, not {i.shape} and {x.shape}")
            own = as_dtype(x.dtype)
            adds = combine is not None and not (combine == "plus" and own.names)
            op = _operators.binary(combine, own, own, own).op if combine and adds else None
            return cls._new(grid, shape, own, _mpi.Spread.build, i, j, as_bytes(np.broadcast_to(x, i.shape), own), op)

    @classmethod
    def read(
        cls,
        grid: Grid,
        path: _files.Path,
        *,
        dtype: DTypeLike | None = None,
        columns: str | None = None,
        header: bool | None = None,
        bipartite: bool = False,
        first_vertex: int | None = None,
        duplicates: _files.Duplicates | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Reads a checkpoint, or text whose vertices are numbered. The first rank warns of what it assumed."""
        with _files.system_errors(path), grid.together():
            wanted = None if dtype is None else as_dtype(dtype)
            options = columns, header, bipartite, _files.checked_first(first_vertex), _files.rule_named(duplicates)
            type_ = None if wanted is None else type_of(wanted)
            name = _files.encoded(path)
            handle, note = _mpi.Spread.read(grid._handle, name, cls.ndim == 1, type_, *options, encoding)
            if note and grid.rank == 0:
                warnings.warn(note, stacklevel=2)
            return cls(grid, handle, dtype_named(handle.block().type_name) if wanted is None else wanted)

    def write(self, path: _files.Path, *, format: str | None = None) -> None:
        """Writes .mtx, .tsv or .csv, and perhaps .gz; or .ckpt, a checkpoint. The file appears whole or not at all."""
        with _files.system_errors(path), self.grid.together():
            self._plain().write(_files.encoded(path), format)

    def local_coo(self) -> tuple[Array, ...]:
        """Local. This rank's entries, in no order: an array of indices for each dimension, and then the values."""
        i, j, x = self._handle.local_tuples()
        places = (j, i) if self._handle.transposed else (i, j)
        return *(place.view(np.int64) for place in places[: self.ndim]), from_bytes(x, self.dtype)

    def _gathered(self, root: int | None) -> Operand | None:
        if root is not None and root < 0:
            raise ValueError(f"there is no rank {root}")
        whole: _core.Matrix | None = self._handle.gather(-1 if root is None else root)
        return None if whole is None else Operand(whole, self.dtype)

    # ---- Facts ----

    @property
    def shape(self) -> tuple[int, ...]:
        """Local."""
        return self._handle.shape[: self.ndim]

    @property
    def nnz(self) -> int:
        """The number of entries on all ranks. Every rank must ask."""
        with self.grid.together():
            return self._handle.entries()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of shape {self.shape} and {self.dtype}, on {self.grid.size} ranks>"

    def __bool__(self) -> NoReturn:
        raise ValueError("a distributed object has no truth value; use nnz")

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("compare entries with intersect or union, as in A.union(B, 'ne', fill=0).reduce('lor')")

    def __reduce__(self) -> NoReturn:
        raise TypeError("a distributed object cannot be pickled; write a checkpoint, or gather it")

    # ---- Entry by entry. An operator is a name, or C text. ----

    def astype(self, dtype: DTypeLike) -> Self:
        with self.grid.together():
            return self._like(as_dtype(dtype), _mpi.assign, self._handle)

    def apply(self, expression: str, dtype: DTypeLike | None = None) -> Self:
        """Replaces each entry by C text in its value `x` and its indices `i` and `j`, which are the whole matrix's."""
        with self.grid.together():
            result = self.dtype if dtype is None else as_dtype(dtype)
            op = _operators.indexed(expression, self.dtype, result)
            return self._like(result, _mpi.apply_indexed, op, self._handle, scalar(False, BOOL))

    def select(self, condition: str) -> Self:
        """Keeps the entries for which such text is true."""
        with self.grid.together():
            op = _operators.indexed(condition, self.dtype, BOOL)
            return self._like(self.dtype, _mpi.select, op, self._handle, scalar(False, BOOL))

    def _require_like(self, other: object) -> None:
        if not isinstance(other, type(self)):
            raise TypeError(f"expected a distributed {type(self).__name__}, not {type(other).__name__}")

    def intersect(self, other: Self, op: str, dtype: DTypeLike | None = None) -> Self:
        """op(x, y) where both have an entry."""
        with self.grid.together():
            self._require_like(other)
            wanted = None if dtype is None else as_dtype(dtype)
            f = _operators.binary(op, self.dtype, other.dtype, wanted)
            return self._like(f.dtype if wanted is None else wanted, _mpi.intersect, f.op, self._handle, other._handle)

    def union(self, other: Self, op: str, dtype: DTypeLike | None = None, *, fill: Any = None) -> Self:
        """op(x, y) where either has an entry, with `fill` for a missing one. With no fill, a lone entry is copied."""
        with self.grid.together():
            self._require_like(other)
            wanted = None if dtype is None else as_dtype(dtype)
            dtypes = self.dtype, other.dtype
            x, y = (own if fill is None or own.names else np.result_type(own, fill) for own in dtypes)
            f = _operators.binary(op, x, y, wanted)
            result = f.dtype if wanted is None else wanted
            if fill is None:
                return self._like(result, _mpi.unite, f.op, self._handle, other._handle)
            operands = self._handle, scalar(fill, x), other._handle, scalar(fill, y)
            return self._like(result, _mpi.unite_filled, f.op, *operands)

    def _scaled(self, op: str, y: Any) -> Self:
        with self.grid.together():
            dtype = np.result_type(self.dtype, y)
            dtype = FLOAT64 if op == "div" and dtype.kind in "biu" else dtype
            f = _operators.binary(op, dtype, dtype)
            return self._like(dtype, _mpi.apply_binary, f.op, self._handle, scalar(y, dtype))

    def _mapped(self, name: str, dtype: DType) -> Self:
        with self.grid.together():
            return self._like(dtype, _mpi.apply_unary, _operators.unary(name, self.dtype), self._handle)

    def __add__(self, other: Self) -> Self:
        return self.union(other, "plus")

    def __sub__(self, other: Self) -> Self:
        return self.union(other, "minus", fill=False)

    def __mul__(self, other: Any) -> Self:
        return self._scaled("times", other) if _is_scalar(other) else self.intersect(other, "times")

    __rmul__ = __mul__

    def __truediv__(self, other: complex) -> Self:
        return self._scaled("div", other) if _is_scalar(other) else NotImplemented

    def __neg__(self) -> Self:
        return self._mapped("ainv", self.dtype)

    def __abs__(self) -> Self:
        return self._mapped("abs", np.zeros((), self.dtype).real.dtype)

    # ---- Reductions, whose scalar every rank gets ----

    def _reduced(self, op: str, dtype: DType, identity: Any) -> Any:
        with self.grid.together():
            add = _operators.monoid(op, dtype, identity)
            result = add.identity.dtype
            return from_bytes(_mpi.reduce_all(type_of(result), add.monoid, self._handle), result)[0]

    def reduce(self, op: str, *, identity: Any = None) -> Any:
        """Of the entries alone, by an associative operator. If there are none it gives the identity."""
        return self._reduced(op, self.dtype, identity)

    def sum(self) -> Any:
        return self._reduced("plus", summed_dtype(self.dtype), None)
