"""Banded and triangular systems, with the arguments of SciPy's functions."""

import math
import operator
from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._dtypes import FLOAT64, INT64, Array, DType, type_of
from ._operand import dense, take_array
from ._stored import MatrixLike, as_stored, unmasked


def _working_dtype(*dtypes: DType) -> DType:
    """Integers are solved in double. A long double is refused, since it would be rounded in silence."""
    if any(dtype.kind not in "biufc" or dtype.char in "gG" for dtype in dtypes):
        raise TypeError(f"cannot solve in {' and '.join(map(str, dtypes))}: use float32 or 64, or complex64 or 128")
    return np.result_type(*(FLOAT64 if dtype.kind in "biu" else dtype for dtype in dtypes), np.float32)


def _holds_vectors(ab: Array, b: Array) -> bool:
    """Whether b's last axis is the systems' rows. Otherwise it is their right sides."""
    return b.ndim == 1 or b.shape == ab.shape[:-2] + ab.shape[-1:] or b.shape[-2] != ab.shape[-1]


def _stacked(values: Array, dtype: DType, batch: tuple[int, ...]) -> Array:
    """With one leading axis for the whole batch. It is a view where strides can do that."""
    if values.dtype != dtype or not values.flags.aligned or any(step % dtype.itemsize for step in values.strides):
        values = values.astype(dtype)
    if values.shape[:-2] != batch:
        values = np.broadcast_to(values, batch + values.shape[-2:])
    return values.reshape(math.prod(batch), *values.shape[-2:])


@overload
def solve_banded(
    l_and_u: tuple[int, int],
    ab: ArrayLike,
    b: ArrayLike,
    overwrite_ab: bool = ...,
    overwrite_b: bool = ...,
    check_finite: bool = ...,
    *,
    return_status: Literal[False] = ...,
) -> Array: ...
@overload
def solve_banded(
    l_and_u: tuple[int, int],
    ab: ArrayLike,
    b: ArrayLike,
    overwrite_ab: bool = ...,
    overwrite_b: bool = ...,
    check_finite: bool = ...,
    *,
    return_status: Literal[True],
) -> tuple[Array, Array]: ...
def solve_banded(
    l_and_u: tuple[int, int],
    ab: ArrayLike,
    b: ArrayLike,
    overwrite_ab: bool = False,
    overwrite_b: bool = False,
    check_finite: bool = True,
    *,
    return_status: bool = False,
) -> Array | tuple[Array, Array]:
    """Solves a @ x = b, where ab[..., u + i - j, j] is a[..., i, j], as scipy.linalg.solve_banded does.

    `b` has the shape (..., n) or (..., n, k), and leading dimensions broadcast. A singular system raises LinAlgError.
    With `return_status` it gets NaNs instead, and a second array has for each system 0, or the column with no pivot,
    counted from 1. `ab` is never overwritten.
    """
    lower, upper = map(operator.index, l_and_u)
    band, sides = unmasked(np.asanyarray(ab)), unmasked(np.asanyarray(b))
    if min(lower, upper) < 0 or band.ndim < 2 or band.shape[-2] != lower + upper + 1:
        raise ValueError(f"l = {lower} and u = {upper} do not fit ab of shape {band.shape}, which needs l + u + 1 rows")
    are_vectors = sides.ndim > 0 and _holds_vectors(band, sides)
    columns = sides[..., None] if are_vectors else sides
    if columns.shape[-2:-1] != band.shape[-1:]:
        raise ValueError(f"ab has {band.shape[-1]} unknowns, which do not fit b of shape {sides.shape}")
    dtype = _working_dtype(band.dtype, sides.dtype)
    if check_finite and not (np.isfinite(band).all() and np.isfinite(sides).all()):
        raise ValueError("ab and b must not contain infs or NaNs, unless check_finite is False")
    batch = np.broadcast_shapes(band.shape[:-2], columns.shape[:-2])
    a, rhs = _stacked(band, dtype, batch), _stacked(columns, dtype, batch)

    is_whole = rhs.flags.c_contiguous or rhs.flags.f_contiguous
    in_place = overwrite_b and rhs.flags.writeable and is_whole and not np.may_share_memory(a, rhs)
    x = rhs if in_place else np.empty_like(rhs)
    status = np.zeros(len(x), INT64)
    _core.solve_banded(type_of(dtype), lower, a, rhs, x, status)

    singular = np.flatnonzero(status)
    x[singular] = np.nan
    if singular.size and not return_status:
        which = f"system {', '.join(map(str, np.unravel_index(singular[0], batch)))} is the first: " if batch else ""
        raise np.linalg.LinAlgError(f"singular matrix: {which}column {status[singular[0]] - 1} has no pivot")
    x = x.reshape(batch + columns.shape[-2 : -1 if are_vectors else None])
    return (x, status.reshape(batch)) if return_status else x


def solve_triangular(a: MatrixLike, b: ArrayLike, *, lower: bool = True, unit_diagonal: bool = False) -> Array:
    """Solves with one triangle of a sparse matrix, and ignores the other. `b` has the shape (n,) or (n, k)."""
    matrix, sides = as_stored(a)._open(), unmasked(np.asanyarray(b))
    if sides.ndim not in (1, 2) or matrix.shape != (len(sides), len(sides)):
        raise ValueError(f"cannot solve a matrix of shape {matrix.shape} for b of shape {sides.shape}")
    dtype = _working_dtype(matrix.dtype, sides.dtype)
    rhs = dense((sides[:, None] if sides.ndim == 1 else sides).astype(dtype, copy=False))
    try:
        x = _core.solve_triangular(type_of(dtype), matrix.handle, rhs.handle, bool(lower), bool(unit_diagonal))
    except ValueError as singular:
        raise np.linalg.LinAlgError(str(singular)) from None
    return take_array(rhs._replace(handle=x), 0).reshape(sides.shape)
