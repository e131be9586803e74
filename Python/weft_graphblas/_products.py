"""Products: whole, masked, or cut down to the best of each row."""

import operator

import numpy as np

from . import _core, _operators
from ._dtypes import FLOAT64, Array, type_of
from ._operand import NUMBERED, Operand, Vertices, matching, to_tuples
from ._operators import Semiring
from ._storage import Compressed


def check_shapes(a: tuple[int, int], b: tuple[int, int]) -> None:
    if a[1] != b[0]:
        raise ValueError(f"cannot multiply a matrix of {a[0]} by {a[1]} with one of {b[0]} by {b[1]}")


def vertices_of_product(a: Vertices, b: Vertices) -> Vertices:
    if a is b is NUMBERED:
        return NUMBERED
    matching(a.columns, b.rows)
    return Vertices(a.rows, b.columns, a.first or b.first)


def top_of(k: int, smallest: bool, threshold: float | None) -> _core.Top:
    if operator.index(k) < 0:
        raise ValueError(f"a row cannot keep {k} entries")
    return _core.Top(min(k, 2**60), bool(smallest), None if threshold is None else float(threshold))


def multiply(
    a: Operand, b: Operand, semiring: str | Semiring, mask: _core.Mask | None = None, top: _core.Top | None = None
) -> tuple[Operand, Array]:
    """The product, and the semiring's zero."""
    check_shapes(a.shape, b.shape)
    vertices = vertices_of_product(a.vertices, b.vertices)
    ring, zero = _operators.semiring(semiring, a.dtype, b.dtype)
    arguments = type_of(zero.dtype), ring, a.handle, b.handle, mask
    return Operand(
        _core.multiply_top(*arguments, top) if top else _core.multiply(*arguments), zero.dtype, vertices
    ), zero


def multiply_by_few_rows(a: Operand, b: Compressed) -> Operand:
    """Times a view's stored lines, of which it reads only those that it needs."""
    wanted = np.unique(to_tuples(a)[1])
    narrowed = Operand(_core.extract(a.handle, (0, a.shape[0]), wanted), a.dtype)
    return multiply(narrowed, b.open_lines(wanted), "plus_times")[0]


def similar(a: Operand, b: Operand | None, measure: str, mask: _core.Mask | None, top: _core.Top) -> Operand:
    if measure not in ("cosine", "jaccard"):
        raise ValueError(f"there is no measure {measure!r}: use 'cosine' or 'jaccard'")
    other = a if b is None else b
    if a.shape[1] != other.shape[1]:
        raise ValueError(f"cannot compare rows of {a.shape[1]} columns with rows of {other.shape[1]}")
    vertices = vertices_of_product(a.vertices, other.vertices.transposed())
    dtype = a.dtype if a.dtype == other.dtype == np.float32 else FLOAT64
    handle = _core.similar(type_of(dtype), measure == "jaccard", a.handle, None if b is None else b.handle, mask, top)
    return Operand(handle, dtype, vertices)
