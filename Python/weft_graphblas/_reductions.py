"""Reductions of a whole matrix to a scalar, or along an axis to an array."""

from typing import Any

import numpy as np

from . import _core, _operators
from ._dtypes import BOOL, FLOAT64, INT64, DType, summed_dtype, type_of
from ._entrywise import apply_builtin
from ._operand import Operand, take_array


def _length(a: Operand, axis: int | None) -> int:
    """How many cells each result stands for."""
    if axis not in (None, 0, 1, -1, -2):
        raise ValueError(f"a matrix has no axis {axis}")
    return a.shape[0] * a.shape[1] if axis is None else a.shape[axis]


def reduce(a: Operand, op: str, axis: int | None, dtype: DType, identity: Any = None) -> Any:
    """Of the entries alone. Where there are none it gives the identity."""
    _length(a, axis)
    add = _operators.monoid(op, dtype, identity)
    dtype = add.identity.dtype
    if axis is None:
        return take_array(Operand(_core.reduce_all(type_of(dtype), add.monoid, a.handle), dtype), add.identity)[0, 0]
    sums = _core.reduce_rows(type_of(dtype), add.monoid, a.handle.handle(axis % 2 == 0))
    return take_array(Operand(sums, dtype), add.identity)[:, 0]


def total(a: Operand, axis: int | None, dtype: DType | None) -> Any:
    return reduce(a, "plus", axis, summed_dtype(a.dtype) if dtype is None else dtype)


def mean(a: Operand, axis: int | None) -> Any:
    dtype = FLOAT64 if a.dtype.kind in "biu" else a.dtype
    return reduce(a, "plus", axis, dtype) / dtype.type(_length(a, axis))


def extreme(a: Operand, op: str, axis: int | None) -> Any:
    """As in SciPy, a missing entry is 0 and a NaN wins."""
    length = _length(a, axis)
    if length == 0:
        raise ValueError(f"there is no {op} of no values")
    found = reduce(a, op, axis, a.dtype)
    counts = a.handle.entries() if axis is None else reduce(apply_builtin(a, "one", BOOL), "plus", axis, INT64)
    found = np.where(counts < length, (np.minimum if op == "min" else np.maximum)(found, a.dtype.type(0)), found)
    if a.dtype.kind == "f":
        found = np.where(reduce(apply_builtin(a, "isnan", BOOL), "lor", axis, BOOL), a.dtype.type(np.nan), found)
    return found[()]
