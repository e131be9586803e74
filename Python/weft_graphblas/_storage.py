"""Where a Matrix's entries are: with the library, or in arrays that someone else may change at any time.

Each call copies and checks such arrays' pattern anew, and reads their values in place. Only a sorted copy of jumbled
ones is kept, while their hash stays the same. So no change can make a call crash, or leave it with an old answer.
"""

import functools
import threading
from typing import Any, TypeAlias

import numpy as np
import scipy.sparse

from . import _core, _operators
from ._dtypes import INT32, INT64, Array, DType, as_bytes, as_dtype, from_bytes, type_of
from ._operand import Operand, dense

Sparse: TypeAlias = Any  # an array or matrix of scipy.sparse

_COST_OF_GATHERING = 32  # an entry, beside checking one in place
_LARGE_VIEW = 1 << 18  # entries


@functools.cache
def _reading(offsets: DType, indices: DType, values: DType) -> tuple[DType, _core.Type, _core.BinaryOp | None, DType]:
    """The values' dtype and type, how to add them, and the indices' dtype."""
    if offsets.kind not in "iu" or indices.kind not in "iu":
        raise TypeError(f"indices are integers, not {offsets} and {indices}")
    dtype = as_dtype(values)
    plus = None if dtype.names else _operators.binary("plus", dtype, dtype).op
    return dtype, type_of(dtype), plus, INT32 if offsets == indices == INT32 else INT64


def from_csr(shape: tuple[int, int], offsets: Array, indices: Array, values: Array) -> Operand:
    """Entries in the same place are added."""
    dtype, type_, plus, index = _reading(offsets.dtype, indices.dtype, values.dtype)
    arrays = as_bytes(offsets, index), as_bytes(indices, index), as_bytes(values, dtype)
    return Operand(_core.from_csr(type_, *shape, index.itemsize, *arrays, plus), dtype)


def from_tuples(shape: tuple[int, int], rows: Array, columns: Array, values: Array, combine: str | None) -> Operand:
    dtype = as_dtype(values.dtype)
    for indices, size in zip((rows, columns), shape, strict=True):
        if indices.size and indices.dtype.kind not in "iu":
            raise TypeError(f"indices are integers, not {indices.dtype}")
        if indices.size and indices.min() < 0:
            raise IndexError(f"the index {indices.min()} is outside [0, {size})")
    op = _operators.binary(combine, dtype, dtype).op if combine else None
    i, j = rows.astype(INT64), columns.astype(INT64)  # copies, which no other thread has
    return Operand(_core.from_tuples(type_of(dtype), *shape, i, j, as_bytes(values, dtype), op), dtype)


class Compressed:
    """A view of a SciPy object in CSR or CSC form."""

    def __init__(self, source: Sparse) -> None:
        self.source = source
        self.by_column: bool = source.format == "csc"
        self._was_jumbled = False
        self._sorted: tuple[object, Operand] | None = None

    def open(self) -> Operand:
        source = self.source
        shape, arrays = source.shape[:: -1 if self.by_column else 1], (source.indptr, source.indices, source.data)
        # Sorting costs far more than reading the arrays to see that they are as they were.
        contents = None
        if self._was_jumbled:
            contents = shape, [(x.dtype, _core.digest(as_bytes(x, x.dtype))) for x in arrays]
        known = self._sorted
        lines = known[1] if known and known[0] == contents else from_csr(shape, *arrays)
        self._was_jumbled = not lines.handle.is_lent
        self._sorted = (contents, lines) if contents and self._was_jumbled else None
        return Operand(lines.handle.handle(self.by_column), lines.dtype)

    def is_worth_gathering(self, wanted: int) -> bool:
        """Whether gathering so many of the stored lines is much less work than checking them all."""
        return bool(wanted * _COST_OF_GATHERING <= min(self.source.indptr.size, self.source.indices.size))

    def open_lines(self, wanted: Array) -> Operand:
        """Some of the stored rows or columns, as rows. The rest of the arrays are not read."""
        source = self.source
        starts = source.indptr[wanted].astype(INT64)
        lengths = source.indptr[wanted + 1] - starts
        if wanted.size and (min(starts.min(), lengths.min()) < 0 or (starts + lengths).max() > source.indices.size):
            raise ValueError("the offsets do not ascend within the entries")
        offsets = np.concatenate([[0], np.cumsum(lengths)])
        places = np.repeat(starts - offsets[:-1], lengths) + np.arange(offsets[-1])
        shape = wanted.size, source.shape[0 if self.by_column else 1]
        return from_csr(shape, offsets, source.indices[places], source.data[places])


class Storage:
    """It is shared by a Matrix and its transposes, and by threads."""

    def __init__(self, held: Operand | Compressed | Array) -> None:
        self.held = held
        self._lock = threading.Lock()  # for an Operand, which to_scipy spends

    def describe(self) -> tuple[tuple[int, int], DType]:
        with self._lock:
            held = self.held.source if isinstance(self.held, Compressed) else self.held
            rows, columns = held.shape
            return (rows, columns), as_dtype(held.dtype)

    def open(self) -> Operand:
        with self._lock:
            held = self.held
            if isinstance(held, Operand):
                return Operand(held.handle.handle(False), held.dtype)
        return held.open() if isinstance(held, Compressed) else dense(held)

    def is_same_as(self, other: "Storage") -> bool:
        mine, theirs = self.held, other.held
        if isinstance(mine, Compressed) and isinstance(theirs, Compressed):
            return mine.source is theirs.source
        return mine is theirs

    def large_view(self) -> Compressed | None:
        """The view that it holds, if checking that takes longer than Python takes to gather a few lines."""
        held = self.held
        return held if isinstance(held, Compressed) and held.source.indices.size >= _LARGE_VIEW else None

    def most_entries(self) -> int:
        held = self.held
        return int(held.source.indices.size) if isinstance(held, Compressed) else self.open().handle.entries()

    def share_with_scipy(self) -> Sparse:
        """The library's own arrays pass to SciPy, and from then on this is a view of them."""
        with self._lock:
            if isinstance(self.held, Operand):
                self.held = Compressed(take_scipy(self.held))
            held = self.held
        if not isinstance(held, Compressed):
            return take_scipy(dense(held))
        return held.source if isinstance(held.source, scipy.sparse.sparray) else as_sparray(held.source)


def as_sparray(source: Sparse) -> Sparse:
    return (scipy.sparse.csc_array if source.format == "csc" else scipy.sparse.csr_array)(source)


def take_scipy(a: Operand) -> Sparse:
    """It spends the handle."""
    if a.dtype.names:
        raise TypeError("SciPy's matrices cannot hold structs; use to_coo(), or apply() to take one member")
    shape, form = a.shape, scipy.sparse.csc_array if a.handle.by_column else scipy.sparse.csr_array
    index_size, offsets, indices, values = a.handle.take_compressed()
    index = INT32 if index_size == 4 else INT64
    offsets = from_bytes(offsets, index)
    entries = offsets[-1]
    result = form.__new__(form)
    arrays = {
        "indptr": offsets,
        "indices": from_bytes(indices, index)[:entries],
        "data": from_bytes(values, a.dtype)[:entries],
    }
    result.__dict__.update(_other_attributes(form, shape), **arrays)
    return result


@functools.lru_cache(256)
def _other_attributes(form: Any, shape: tuple[int, int]) -> dict[str, Any]:
    """SciPy's constructor checks the arrays for longer than a small product takes, so it runs once for each shape."""
    empty = form(shape)
    empty.has_canonical_format = True
    return {name: value for name, value in vars(empty).items() if name not in ("indptr", "indices", "data")}
