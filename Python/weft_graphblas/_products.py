"""Products: whole, masked, or cut down to the best of each row."""

import operator
from typing import NamedTuple

import numpy as np

from . import _core, _entrywise, _operators
from ._dtypes import FLOAT64, Array, type_of
from ._operand import NUMBERED, Operand, Vertices, matching, take_array, to_tuples
from ._operators import Semiring
from ._stored import Stored


class Mask(NamedTuple):
    handle: _core.Mask
    vertices: Vertices


def _checked(mask: Mask | None, result: Vertices) -> _core.Mask | None:
    if mask is None:
        return None
    result.joined(mask.vertices)  # raises if their names differ
    return mask.handle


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
    a: Operand, b: Operand, semiring: str | Semiring, mask: Mask | None = None, top: _core.Top | None = None
) -> tuple[Operand, Array]:
    """The product, and the semiring's zero."""
    check_shapes(a.shape, b.shape)
    vertices = vertices_of_product(a.vertices, b.vertices)
    ring, zero = _operators.semiring(semiring, a.dtype, b.dtype)
    arguments = type_of(zero.dtype), ring, a.handle, b.handle, _checked(mask, vertices)
    handle = _core.multiply_top(*arguments, top) if top else _core.multiply(*arguments)
    return Operand(handle, zero.dtype, vertices), zero


def times_array(a: Operand, b: Operand, semiring: str | Semiring, mask: Mask | None) -> Array:
    if semiring in ("min_plus", "max_plus") and b.dtype.kind in "iu":
        # An earlier product has put the semiring's zero for infinity, and adding to that would wrap.
        b = _entrywise.without(b, _operators.semiring(semiring, b.dtype, b.dtype)[1])
    return take_array(*multiply(a, b, semiring, mask))


def _by_few_rows(left: Stored, right: Stored) -> Operand | None:
    """left @ right, if `right` is a large view of rows, of which `left` needs only a few. The rest are not read."""
    view = right._storage.large_view()
    if not view or view.by_column != right._transposed or not view.is_worth_gathering(left._storage.most_entries()):
        return None
    a = left._open()
    wanted = np.unique(to_tuples(a)[1])
    narrowed = Operand(_core.extract(a.handle, (0, a.shape[0]), wanted), a.dtype)
    product = multiply(narrowed, view.open_lines(wanted), "plus_times")[0]
    return product._replace(vertices=vertices_of_product(left._vertices, right._vertices))


def plain_product(left: Stored, right: Stored) -> Operand:
    if left._storage.large_view() or right._storage.large_view():
        check_shapes(left.shape, right.shape)
        if product := _by_few_rows(left, right):
            return product
        if product := _by_few_rows(right.T, left.T):
            return product.transposed()
    return multiply(*left._open_with(right), "plus_times")[0]


def similar(a: Operand, b: Operand | None, measure: str, mask: Mask | None, top: _core.Top) -> Operand:
    if measure not in ("cosine", "jaccard"):
        raise ValueError(f"there is no measure {measure!r}: use 'cosine' or 'jaccard'")
    other = a if b is None else b
    if a.shape[1] != other.shape[1]:
        raise ValueError(f"cannot compare rows of {a.shape[1]} columns with rows of {other.shape[1]}")
    vertices = vertices_of_product(a.vertices, other.vertices.transposed())
    dtype = a.dtype if a.dtype == other.dtype == np.float32 else FLOAT64
    if measure == "jaccard":
        a, b = _entrywise.without(a, 0), None if b is None else _entrywise.without(b, 0)
    operands = a.handle, None if b is None else b.handle
    handle = _core.similar(type_of(dtype), measure == "jaccard", *operands, _checked(mask, vertices), top)
    return Operand(handle, dtype, vertices)
