"""Operations on each entry, or on the entries in the same place of two matrices."""

import operator
from typing import Any

import numpy as np

from . import _core, _operators
from ._dtypes import BOOL, FLOAT64, Array, DType, as_dtype, common_dtype, type_of
from ._operand import Operand, dense, scalar
from ._operators import Semiring


def _check_shapes(a: Operand, b: Operand) -> None:
    if a.shape != b.shape:
        raise ValueError(f"the matrices differ in shape: {a.shape} and {b.shape}")


def intersect(a: Operand, b: Operand, op: str, dtype: DType | None = None) -> Operand:
    _check_shapes(a, b)
    vertices, f = a.vertices.joined(b.vertices), _operators.binary(op, a.dtype, b.dtype, dtype)
    dtype = f.dtype if dtype is None else dtype
    return Operand(_core.intersect(type_of(dtype), f.op, a.handle, b.handle), dtype, vertices)


def unite(a: Operand, b: Operand, op: str, fill: Any = None, dtype: DType | None = None) -> Operand:
    """With no fill, an entry that has no partner is copied."""
    _check_shapes(a, b)
    x, y = (side if fill is None or side.names else np.result_type(side, fill) for side in (a.dtype, b.dtype))
    vertices, f = a.vertices.joined(b.vertices), _operators.binary(op, x, y, dtype)
    fills = None if fill is None else (scalar(fill, x), scalar(fill, y))
    dtype = f.dtype if dtype is None else dtype
    return Operand(_core.unite(type_of(dtype), f.op, a.handle, b.handle, fills), dtype, vertices)


def apply_builtin(a: Operand, name: str, dtype: DType | None = None) -> Operand:
    dtype = a.dtype if dtype is None else dtype
    return Operand(_core.apply_unary(type_of(dtype), _operators.unary(name, a.dtype), a.handle), dtype, a.vertices)


def apply(a: Operand, text: str, dtype: DType) -> Operand:
    op = _operators.indexed(text, a.dtype, dtype)
    return Operand(_core.apply_indexed(type_of(dtype), op, a.handle, scalar(False, BOOL)), dtype, a.vertices)


def select(a: Operand, text: str) -> Operand:
    op = _operators.indexed(text, a.dtype, BOOL)
    return Operand(_core.select(type_of(a.dtype), op, a.handle, scalar(False, BOOL)), a.dtype, a.vertices)


def _result_dtype(op: str, dtype: DType) -> DType:
    return FLOAT64 if op == "div" and dtype.kind in "biu" else dtype


def with_scalar(a: Operand, op: str, y: Any) -> Operand:
    dtype = _result_dtype(op, np.result_type(a.dtype, y))
    f = _operators.binary(op, dtype, dtype)
    return Operand(_core.apply_binary(type_of(dtype), f.op, a.handle, scalar(y, dtype)), dtype, a.vertices)


def power(a: Operand, exponent: Any) -> Operand:
    if not np.real(exponent) > 0:
        raise ValueError(f"a power of {exponent} would change the missing entries too; use apply('pow(x, {exponent})')")
    dtype = np.result_type(a.dtype, exponent)
    if dtype.kind not in "iu":
        return with_scalar(a, "pow", exponent)
    # The library's own powers of integers go through doubles, which would lose digits.
    result = a = a.cast(dtype)
    for bit in f"{int(exponent):b}"[1:]:
        result = intersect(result, result, "times")
        result = intersect(result, a, "times") if bit == "1" else result
    return result


def with_array(a: Operand, op: str, y: Array) -> Operand:
    """The array is broadcast to the matrix's shape."""
    if y.ndim > 2 or np.broadcast_shapes(y.shape, a.shape) != a.shape:
        raise ValueError(f"an array of shape {y.shape} does not broadcast to {a.shape}")
    y = np.atleast_2d(y)
    if y.shape == (1, 1):
        return with_scalar(a, op, y[0, 0])
    dtype = _result_dtype(op, common_dtype(a.dtype, as_dtype(y.dtype)))
    if y.shape == a.shape:
        return intersect(a, dense(y), op, dtype)
    factors = dense(y.reshape(-1, 1))
    diagonal = _core.diagonal_of(factors.handle)
    ring = _operators.semiring(Semiring("any", op, dtype=dtype), a.dtype, factors.dtype)[0]
    by_row = y.shape != (1, a.shape[1])  # then it scales the transpose's columns
    scaled = _core.multiply(type_of(dtype), ring, a.handle.handle(by_row), diagonal.handle(by_row), None)
    return Operand(scaled.handle(by_row), dtype, a.vertices)


def without(a: Operand, value: Any) -> Operand:
    differs = _operators.selector("valuene", a.dtype)
    return a._replace(handle=_core.select(type_of(a.dtype), differs, a.handle, scalar(value, a.dtype)))


def _check_stays_sparse(op: str, y: Any) -> None:
    if getattr(operator, op)(0, y):
        raise ValueError("the comparison is true of every missing entry; use its opposite, or to_numpy()")


def compare(a: Operand, b: Operand, op: str) -> Operand:
    _check_stays_sparse(op, 0)
    return without(unite(a, b, op, fill=False), False)


def compare_with_scalar(a: Operand, op: str, y: Any) -> Operand:
    _check_stays_sparse(op, y)
    if isinstance(y, int) and a.dtype.kind in "iu":  # it need not fit the matrix's type
        y = np.array(y, np.min_scalar_type(y))[()]
    dtype = np.result_type(a.dtype, y)
    holds = _core.apply_binary(type_of(BOOL), _operators.binary(op, dtype, dtype).op, a.handle, scalar(y, dtype))
    return without(Operand(holds, BOOL, a.vertices), False)
