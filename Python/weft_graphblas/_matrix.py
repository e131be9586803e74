"""The Matrix class. It sorts out its arguments, and leaves the work to the modules beside it."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Literal, TypeAlias, overload

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, DTypeLike

from . import _core, _display, _entrywise, _files, _indexing, _products, _reductions
from ._dtypes import Array, DType, as_dtype
from ._operand import NUMBERED, Names, Operand, Vertices, dense, take_array, to_tuples
from ._operators import Semiring
from ._storage import Compressed, Sparse, Storage, from_tuples, take_scipy

MatrixLike: TypeAlias = "Matrix | Sparse | Array"


class Matrix:
    """A sparse matrix. No operation changes one, but a view follows the arrays that it reads.

    Wherever a method takes another matrix, it also takes a SciPy one or a NumPy array.
    """

    __module__ = "weft_graphblas"  # pickles name it
    __slots__ = ("_storage", "_transposed", "_vertices", "__weakref__")
    __array_ufunc__ = None  # so that NumPy leaves `array @ matrix` to this class
    __iter__ = None
    ndim = 2

    def __init__(self, source: MatrixLike, *, copy: bool = False) -> None:
        """Wraps a SciPy matrix or a NumPy array, as from_scipy and from_numpy do."""
        self._storage: Storage
        self._transposed: bool = False
        self._vertices: Vertices = NUMBERED
        if isinstance(source, Matrix):
            self._storage, self._transposed, self._vertices = source._storage, source._transposed, source._vertices
        else:
            self._storage = _storage_for(source)
        if copy:
            a = self._storage.open()
            self._storage = Storage(a._replace(handle=a.handle.duplicate()))

    @classmethod
    def _of(cls, a: Operand) -> Matrix:
        matrix = cls.__new__(cls)
        matrix._hold(a)
        return matrix

    def _hold(self, a: Operand) -> None:
        self._storage, self._transposed, self._vertices = Storage(a), False, a.vertices

    def _open(self) -> Operand:
        a = self._storage.open()
        return Operand(a.handle.handle(True) if self._transposed else a.handle, a.dtype, self._vertices)

    def _open_with(self, other: MatrixLike) -> tuple[Operand, Operand]:
        """A view that is both operands is checked once."""
        other, a = _as_matrix(other), self._open()
        if self._storage.is_same_as(other._storage):
            return a, Operand(a.handle.handle(self._transposed != other._transposed), a.dtype, other._vertices)
        return a, other._open()

    # ---- In and out ----

    @classmethod
    def from_scipy(cls, source: Sparse, *, copy: bool = False) -> Matrix:
        """A view of a CSR or CSC matrix, or a copy of any other. Entries in the same place are added.

        Each call checks a view's indices again, so `copy=True` is quicker for many cheap calls, as in a solver.
        """
        if not scipy.sparse.issparse(source):
            raise TypeError(f"expected a matrix of scipy.sparse, not {type(source).__name__}")
        return cls(source, copy=copy)

    @classmethod
    def from_numpy(cls, source: ArrayLike, *, copy: bool = False) -> Matrix:
        """A view of an array of two dimensions. Every cell is an entry, even a zero."""
        return cls(np.asanyarray(source), copy=copy)

    @classmethod
    def from_coo(
        cls,
        rows: ArrayLike,
        columns: ArrayLike,
        values: ArrayLike,
        shape: tuple[int, int],
        *,
        dtype: DTypeLike | None = None,
        combine: str | None = "plus",
    ) -> Matrix:
        """That operator combines entries in the same place. With None, or "plus" on structs, they are an error."""
        i, j, x = np.asarray(rows), np.asarray(columns), np.asarray(values, None if dtype is None else as_dtype(dtype))
        if i.ndim != 1 or j.shape != i.shape or x.shape not in (i.shape, ()):
            raise ValueError(
                f"the rows, columns and values must be lists of one length, not {i.shape}, {j.shape} and {x.shape}"
            )
        height, width = map(operator.index, shape)
        if not (0 <= height <= 2**60 and 0 <= width <= 2**60):
            raise ValueError(f"a dimension is from 0 to 2**60, not as in {shape}")
        combine = None if combine == "plus" and x.dtype.names else combine
        return cls._of(from_tuples((height, width), i, j, np.broadcast_to(x, i.shape), combine))

    def to_scipy(self, *, copy: bool = False) -> Sparse:
        """A csr_array, or a csc_array if the matrix is stored by column. Without `copy`, this is then a view of it."""
        if copy:
            return take_scipy(self._open())
        shared = self._storage.share_with_scipy()
        return shared.T if self._transposed else shared

    def to_numpy(self, fill: Any = 0) -> Array:
        """A new array, with `fill` where there is no entry."""
        return take_array(self._open(), fill)

    def to_coo(self) -> tuple[Array, Array, Array]:
        """New arrays of the entries' rows, columns and values."""
        return to_tuples(self._open())

    @classmethod
    def read(
        cls,
        path: _files.Path,
        *,
        dtype: DTypeLike | None = None,
        columns: str | None = None,
        header: bool | None = None,
        names: bool = False,
        bipartite: bool = False,
        first_vertex: int | None = None,
        duplicates: _files.Duplicates | None = None,
        encoding: str | None = None,
    ) -> Matrix:
        """Reads Matrix Market, an edge list, DIMACS or a blob, gzipped or not. A warning says what it assumed.

        The options are the weft program's flags, by which messages call them: `columns` is "SOURCE,TARGET[,WEIGHT]".
        """
        options = columns, header, names, bipartite, first_vertex, duplicates, encoding
        return cls._of(_files.read(path, None if dtype is None else as_dtype(dtype), *options))

    def write(self, path: _files.Path, *, format: str | None = None) -> None:
        """Writes .mtx, .tsv, .csv or .grb, and perhaps .gz, with any names. The file appears whole or not at all."""
        _files.write(self._open(), path, format)

    def __getstate__(self) -> dict[str, Any]:
        return _files.to_state(self._open())

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._hold(_files.from_state(state))

    def __repr__(self) -> str:
        return f"<{_display.summary(self._open(), self.is_view)}>"

    def _repr_html_(self) -> str:
        return _display.to_html(self._open(), self.is_view)

    # ---- Facts ----

    @property
    def shape(self) -> tuple[int, int]:
        (rows, columns), _ = self._storage.describe()
        return (columns, rows) if self._transposed else (rows, columns)

    @property
    def dtype(self) -> DType:
        return self._storage.describe()[1]

    @property
    def nnz(self) -> int:
        """The number of entries, zeros among them."""
        return self._open().handle.entries()

    @property
    def is_view(self) -> bool:
        """Whether it reads arrays that SciPy or NumPy has too."""
        return not isinstance(self._storage.held, Operand)

    @property
    def row_names(self) -> Names:
        return self._vertices.rows

    @property
    def column_names(self) -> Names:
        return self._vertices.columns

    # ---- The same entries ----

    def with_names(self, rows: Iterable[str] | None = None, columns: Iterable[str] | None = None) -> Matrix:
        """With these names, or none. A square matrix's columns have its rows' names, unless given their own."""
        named, (height, width) = Matrix(self), self.shape
        row_names = _checked_names(rows, height)
        named._vertices = Vertices(
            row_names, row_names if columns is None and height == width else _checked_names(columns, width)
        )
        return named

    @property
    def T(self) -> Matrix:
        """The transpose, which costs nothing."""
        turned = Matrix(self)
        turned._transposed, turned._vertices = not self._transposed, self._vertices.transposed()
        return turned

    def copy(self) -> Matrix:
        """One that is not a view."""
        return Matrix(self, copy=True)

    def astype(self, dtype: DTypeLike) -> Matrix:
        return Matrix._of(self._open().cast(as_dtype(dtype)))

    def __getitem__(self, key: Any) -> Any:
        """A value, for two indices or names. With a slice, a list or bools, a Matrix."""
        part = _indexing.extract(self._open(), key)
        return Matrix._of(part) if isinstance(part, Operand) else part

    # ---- Products ----

    @overload
    def __matmul__(self, other: Matrix) -> Matrix: ...
    @overload
    def __matmul__(self, other: Any) -> Any: ...
    def __matmul__(self, other: Any) -> Any:
        if _is_sparse(other):
            return self._times_sparse(_as_matrix(other))
        return self.matmul(np.asanyarray(other)) if isinstance(other, np.ndarray | list) else NotImplemented

    def __rmatmul__(self, other: Any) -> Any:
        if _is_sparse(other):
            return Matrix(other) @ self
        return self.T.matmul(np.asanyarray(other).T).T if isinstance(other, np.ndarray | list) else NotImplemented

    def _times_sparse(self, other: Matrix) -> Matrix:
        rows = other._storage.rows_to_gather(other._transposed, self._storage)
        columns = self._storage.rows_to_gather(not self._transposed, other._storage)
        if not (view := rows or columns):
            return Matrix._of(_products.multiply(*self._open_with(other), "plus_times")[0])
        _products.check_shapes(self.shape, other.shape)
        product = _products.multiply_by_few_rows((self if rows else other.T)._open(), view)
        product = product if rows else product.transposed()
        return Matrix._of(product._replace(vertices=_products.vertices_of_product(self._vertices, other._vertices)))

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
        cells = take_array(*_products.multiply(self._open(), dense(_as_columns(other)), semiring, allowed))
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
        """Replaces each entry by C text in its value `x` and its indices `i` and `j`, such as "log1p(x)"."""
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
            return Matrix._of(_entrywise.with_array(self._open(), op, _unmasked(other)))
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


def _as_matrix(value: MatrixLike) -> Matrix:
    return value if isinstance(value, Matrix) else Matrix(value)


def _is_sparse(value: Any) -> bool:
    return isinstance(value, Matrix) or bool(scipy.sparse.issparse(value))


def _is_scalar(value: Any) -> bool:
    return isinstance(value, int | float | complex | np.number | np.bool_)


def _unmasked(values: Array) -> Array:
    """A plain array of the same memory, whose shape no one else can set."""
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError("a masked array would lose its mask; pass its filled()")
    return values.view(np.ndarray)


def _as_columns(values: Array) -> Array:
    if values.ndim not in (1, 2):
        raise ValueError(f"expected an array of one or two dimensions, not {values.ndim}")
    return _unmasked(values)[:, None] if values.ndim == 1 else _unmasked(values)


def _storage_for(source: Any) -> Storage:
    if not (scipy.sparse.issparse(source) or isinstance(source, np.ndarray)):
        raise TypeError(f"expected a Matrix, a matrix of scipy.sparse or a NumPy array, not {type(source).__name__}")
    if source.ndim != 2:
        raise ValueError(f"a matrix has two dimensions, not {source.ndim}")
    as_dtype(source.dtype)
    if isinstance(source, np.ndarray):
        return Storage(_unmasked(source))
    if source.format in ("csr", "csc"):
        return Storage(Compressed(source))
    tuples = source.tocoo()
    return Storage(from_tuples(tuples.shape, tuples.row, tuples.col, tuples.data, "plus"))


def _mask_of(mask: MatrixLike | None, structural: bool, complement: bool) -> _core.Mask | None:
    if mask is None:
        if structural or complement:
            raise ValueError("structural and complement say how to read a mask, but there is none")
        return None
    a = dense(_as_columns(mask)) if isinstance(mask, np.ndarray) else Matrix(mask)._open()
    return _core.Mask(a.handle, bool(structural), bool(complement))


def _checked_names(given: Iterable[str] | None, count: int) -> Names:
    if given is None:
        return None
    names = tuple(given)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("names are strings")
    if len(names) != count:
        raise ValueError(f"there are {len(names)} names for {count} vertices")
    return names
