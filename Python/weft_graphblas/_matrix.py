"""The Matrix class. It sorts out its arguments, and leaves the work to the modules beside it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NoReturn, overload

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, DTypeLike

from . import _core, _entrywise, _indexing, _numpy_functions, _products, _reductions
from ._dtypes import Array, as_dtype
from ._operand import Operand, dense
from ._operators import Semiring
from ._stored import MatrixLike, Stored, as_stored, unmasked


class Matrix(Stored):
    """A sparse matrix. No operation changes one, but a view follows the arrays that it reads.

    Wherever a method takes another matrix, it also takes a SciPy one or a NumPy array.
    """

    __module__ = "weft_graphblas"  # pickles name it
    __slots__ = ()
    __array_ufunc__ = None  # so that NumPy leaves `array @ matrix` to this class
    __iter__ = None

    def __array_function__(self, function: Callable[..., Any], _: Any, args: Any, kwargs: Any) -> Any:
        return _numpy_functions.call(function, args, kwargs)

    def __bool__(self) -> NoReturn:
        raise ValueError("a matrix has no truth value; use nnz, as in (A != B).nnz == 0")

    def __getitem__(self, key: Any) -> Any:
        """A value, for two indices or names. With a slice, a list or bools, a Matrix."""
        part = _indexing.extract(self, key)
        return Matrix._of(part) if isinstance(part, Operand) else part

    def diagonal(self) -> Array:
        return _indexing.diagonal(self._open())

    # ---- Products ----

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Any) -> Any: ...
    def __matmul__(self, other: Any) -> Any:
        if _is_sparse(other):
            return Matrix._of(_products.plain_product(self, as_stored(other)))
        return self.matmul(np.asanyarray(other)) if _is_array(other) else NotImplemented

    def __rmatmul__(self, other: Any) -> Any:
        if _is_sparse(other):
            return Matrix(other) @ self
        if not _is_array(other):
            return NotImplemented
        left = np.asanyarray(other)
        _products.check_shapes(_as_columns(left.T).shape[::-1], self.shape)
        return self.T.matmul(left.T).T

    @overload
    def matmul(
        self,
        other: Matrix,
        semiring: str | Semiring = ...,
        *,
        mask: MatrixLike | None = ...,
        structural: bool = ...,
        complement: bool = ...,
    ) -> Matrix: ...
    @overload
    def matmul(
        self,
        other: Any,
        semiring: str | Semiring = ...,
        *,
        mask: MatrixLike | None = ...,
        structural: bool = ...,
        complement: bool = ...,
    ) -> Any: ...
    def matmul(
        self,
        other: Any,
        semiring: str | Semiring = "plus_times",
        *,
        mask: MatrixLike | None = None,
        structural: bool = False,
        complement: bool = False,
    ) -> Any:
        """The product in a semiring such as "min_plus". With an array it is an array, filled with the semiring's zero.

        It is computed only where `mask` is nonzero; or has an entry, if `structural`; or elsewhere, if `complement`.
        """
        allowed = _mask_of(mask, structural, complement)
        if not isinstance(other, np.ndarray):
            return Matrix._of(_products.multiply(*self._open_with(other), semiring, allowed)[0])
        cells = _products.times_array(self._open(), dense(_as_columns(other)), semiring, allowed)
        return cells[:, 0] if other.ndim == 1 else cells

    def top_k(
        self,
        other: MatrixLike,
        k: int,
        semiring: str | Semiring = "plus_times",
        *,
        smallest: bool = False,
        threshold: float | None = None,
        mask: MatrixLike | None = None,
        structural: bool = False,
        complement: bool = False,
    ) -> Matrix:
        """The k largest entries of each row of the product with `other`, which is never stored.

        They are chosen among those that the mask allows and that reach the threshold. Ties go to earlier columns.
        """
        top, allowed = _products.top_of(k, smallest, threshold), _mask_of(mask, structural, complement)
        return Matrix._of(_products.multiply(*self._open_with(other), semiring, allowed, top)[0])

    def similar(
        self,
        other: MatrixLike | None = None,
        *,
        k: int = 10,
        measure: Literal["cosine", "jaccard"] = "cosine",
        threshold: float | None = None,
        mask: MatrixLike | None = None,
        structural: bool = False,
        complement: bool = False,
    ) -> Matrix:
        """Each row's similarity to the k rows of `other` that are most like it; or, with none, to its own others."""
        a, b = (self._open(), None) if other is None else self._open_with(other)
        top, allowed = _products.top_of(k, False, threshold), _mask_of(mask, structural, complement)
        return Matrix._of(_products.similar(a, b, measure, allowed, top))

    # SciPy's solvers look for these three.

    def matvec(self, x: ArrayLike) -> Array:
        product: Array = self.matmul(np.asarray(x))
        return product

    def rmatvec(self, x: ArrayLike) -> Array:
        """The conjugate transpose times x."""
        return self.T.matvec(np.conj(x)).conj() if self.dtype.kind == "c" else self.T.matvec(x)

    rmatmat = rmatvec

    # ---- Entry by entry. An operator is a name, or C text. ----

    def apply(self, expression: str, dtype: DTypeLike | None = None) -> Matrix:
        """Replaces each entry by C text in its value `x` and its indices `i` and `j`, such as "log1p(x)".

        The result is cast to `dtype`, which is by default the matrix's own.
        """
        a = self._open()
        return Matrix._of(_entrywise.apply(a, expression, a.dtype if dtype is None else as_dtype(dtype)))

    def select(self, condition: str) -> Matrix:
        """Keeps the entries for which such text is true, such as "x > 0 && i != j"."""
        return Matrix._of(_entrywise.select(self._open(), condition))

    def intersect(self, other: MatrixLike, op: str, dtype: DTypeLike | None = None) -> Matrix:
        """op(x, y) where both have an entry."""
        return Matrix._of(_entrywise.intersect(*self._open_with(other), op, None if dtype is None else as_dtype(dtype)))

    def union(self, other: MatrixLike, op: str, dtype: DTypeLike | None = None, *, fill: Any = None) -> Matrix:
        """op(x, y) where either has an entry, with `fill` for a missing one. With no fill, a lone entry is copied."""
        return Matrix._of(
            _entrywise.unite(*self._open_with(other), op, fill, None if dtype is None else as_dtype(dtype))
        )

    def __add__(self, other: Any) -> Any:
        if _is_sparse(other):
            return self.union(other, "plus")
        if isinstance(other, np.ndarray) and other.ndim:
            return self.to_numpy() + other
        return self.copy() if _is_scalar(other) and other == 0 else NotImplemented  # as sum() starts from 0

    __radd__ = __add__

    def __sub__(self, other: Any) -> Any:
        if _is_sparse(other):
            return self.union(other, "minus", fill=False)
        return self.to_numpy() - other if isinstance(other, np.ndarray) and other.ndim else self.__add__(other)

    def __rsub__(self, other: Any) -> Any:
        if _is_sparse(other):
            return Matrix(other) - self
        return other - self.to_numpy() if isinstance(other, np.ndarray) and other.ndim else (-self).__add__(other)

    def _scaled(self, op: str, other: Any) -> Any:
        if _is_scalar(other):
            return Matrix._of(_entrywise.with_scalar(self._open(), op, other))
        if isinstance(other, np.ndarray):
            return Matrix._of(_entrywise.with_array(self._open(), op, unmasked(other)))
        return NotImplemented

    def __mul__(self, other: Any) -> Matrix:
        product: Matrix = self.intersect(other, "times") if _is_sparse(other) else self._scaled("times", other)
        return product

    __rmul__ = __mul__

    def __truediv__(self, other: complex | Array) -> Matrix:
        quotient: Matrix = self._scaled("div", other)
        return quotient

    def __pow__(self, exponent: complex) -> Matrix:
        if not _is_scalar(exponent):
            return NotImplemented
        return Matrix._of(_entrywise.power(self._open(), exponent))

    def _compared(self, op: str, other: Any) -> Any:
        if _is_sparse(other):
            return Matrix._of(_entrywise.compare(*self._open_with(other), op))
        if _is_scalar(other):
            return Matrix._of(_entrywise.compare_with_scalar(self._open(), op, other))
        return getattr(self.to_numpy(), f"__{op}__")(other) if isinstance(other, np.ndarray) else NotImplemented

    # Each has an entry where it is true. One that would be true of a missing entry raises ValueError.

    def __eq__(self, other: Any) -> Any:
        return self._compared("eq", other)

    def __ne__(self, other: Any) -> Any:
        return self._compared("ne", other)

    def __lt__(self, other: Any) -> Any:
        return self._compared("lt", other)

    def __le__(self, other: Any) -> Any:
        return self._compared("le", other)

    def __gt__(self, other: Any) -> Any:
        return self._compared("gt", other)

    def __ge__(self, other: Any) -> Any:
        return self._compared("ge", other)

    def __neg__(self) -> Matrix:
        return Matrix._of(_entrywise.apply_builtin(self._open(), "ainv"))

    def __abs__(self) -> Matrix:
        a = self._open()
        return Matrix._of(_entrywise.apply_builtin(a, "abs", np.zeros((), a.dtype).real.dtype))

    def conj(self) -> Matrix:
        a = self._open()
        return Matrix._of(_entrywise.apply_builtin(a, "conj" if a.dtype.kind == "c" else "identity"))

    # ---- Reductions: to a scalar, or along an axis to an array ----

    def reduce(self, op: str, axis: int | None = None, *, identity: Any = None) -> Any:
        """Of the entries alone, by an associative operator. Where there are none it gives the identity."""
        a = self._open()
        return _reductions.reduce(a, op, axis, a.dtype, identity)

    def sum(self, axis: int | None = None, dtype: DTypeLike | None = None) -> Any:
        return _reductions.total(self._open(), axis, None if dtype is None else as_dtype(dtype))

    def mean(self, axis: int | None = None) -> Any:
        """A missing entry counts as 0, here and in min and max."""
        return _reductions.mean(self._open(), axis)

    def min(self, axis: int | None = None) -> Any:
        return _reductions.extreme(self._open(), "min", axis)

    def max(self, axis: int | None = None) -> Any:
        return _reductions.extreme(self._open(), "max", axis)


def _is_sparse(value: Any) -> bool:
    return isinstance(value, Stored) or bool(scipy.sparse.issparse(value))


def _is_scalar(value: Any) -> bool:
    return isinstance(value, int | float | complex | np.number | np.bool_)


def _is_array(value: Any) -> bool:
    return not _is_scalar(value) and (isinstance(value, list) or hasattr(value, "__array__"))


def _as_columns(values: Array) -> Array:
    if values.ndim not in (1, 2):
        raise ValueError(f"expected an array of one or two dimensions, not {values.ndim}")
    return unmasked(values)[:, None] if values.ndim == 1 else unmasked(values)


def _mask_of(mask: MatrixLike | None, structural: bool, complement: bool) -> _products.Mask | None:
    if mask is None:
        if structural or complement:
            raise ValueError("structural and complement say how to read a mask, but there is none")
        return None
    a = dense(_as_columns(mask)) if isinstance(mask, np.ndarray) else Matrix(mask)._open()
    return _products.Mask(_core.Mask(a.handle, bool(structural), bool(complement)), a.vertices)
