"""The half of Matrix that holds entries: making one, its facts, and getting the entries out."""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Self, TypeAlias

import numpy as np
import scipy.sparse
from numpy.typing import ArrayLike, DTypeLike

from . import _display, _files
from ._dtypes import Array, DType, as_dtype
from ._operand import NUMBERED, NameList, Names, Operand, Vertices, take_array, to_tuples
from ._storage import Compressed, Sparse, Storage, from_tuples, take_scipy

MatrixLike: TypeAlias = "Stored | Sparse | Array"


class Stored:
    __slots__ = ("_storage", "_transposed", "_vertices", "__weakref__")
    ndim = 2

    def __init__(self, source: MatrixLike, *, copy: bool = False) -> None:
        """Wraps a SciPy matrix or a NumPy array, as from_scipy and from_numpy do."""
        self._storage: Storage
        self._transposed: bool = False
        self._vertices: Vertices = NUMBERED
        if isinstance(source, Stored):
            self._storage, self._transposed, self._vertices = source._storage, source._transposed, source._vertices
        else:
            self._storage = _storage_for(source)
        if copy:
            a = self._storage.open()
            self._storage = Storage(a._replace(handle=a.handle.duplicate()))

    @classmethod
    def _of(cls, a: Operand) -> Self:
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
        other, a = as_stored(other), self._open()
        if self._storage.is_same_as(other._storage):
            return a, Operand(a.handle.handle(self._transposed != other._transposed), a.dtype, other._vertices)
        return a, other._open()

    # ---- In and out ----

    @classmethod
    def from_scipy(cls, source: Sparse, *, copy: bool = False) -> Self:
        """A view of a CSR or CSC matrix, or a copy of any other. Entries in the same place are added.

        Each call checks a view's indices again, so `copy=True` is quicker for many cheap calls, as in a solver.
        """
        if not scipy.sparse.issparse(source):
            raise TypeError(f"expected a matrix of scipy.sparse, not {type(source).__name__}")
        return cls(source, copy=copy)

    @classmethod
    def from_numpy(cls, source: ArrayLike, *, copy: bool = False) -> Self:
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
    ) -> Self:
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
        """A new array, with `fill` where there is no entry. Its dtype is promoted if it must be to hold that."""
        a = self._open()
        if not (a.dtype.names or fill == 0):
            dtype = np.result_type(a.dtype, fill)
            if dtype.kind in "iu" and not np.iinfo(dtype).min <= fill <= np.iinfo(dtype).max:
                dtype = np.promote_types(dtype, np.min_scalar_type(fill))
            a = a if dtype == a.dtype else a.cast(dtype)
        return take_array(a, fill)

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
    ) -> Self:
        """Reads Matrix Market, an edge list, DIMACS or a blob, gzipped or not. A warning says what it assumed.

        The options are the weft program's flags, by which messages call them: `columns` is "SOURCE,TARGET[,WEIGHT]".
        """
        options = _files.ReadOptions(
            columns=columns,
            header=header,
            names=names,
            bipartite=bipartite,
            first_vertex=first_vertex,
            duplicates=duplicates,
            encoding=encoding,
        )
        return cls._of(_files.read(path, None if dtype is None else as_dtype(dtype), options))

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

    def with_names(self, rows: Iterable[str] | None = None, columns: Iterable[str] | None = None) -> Self:
        """With these names, or none. A square matrix's columns have its rows' names, unless given their own."""
        named, (height, width) = type(self)(self), self.shape
        row_names = _checked_names(rows, height)
        named._vertices = Vertices(
            row_names, row_names if columns is None and height == width else _checked_names(columns, width)
        )
        return named

    @property
    def T(self) -> Self:
        """The transpose, which costs nothing."""
        turned = type(self)(self)
        turned._transposed, turned._vertices = not self._transposed, self._vertices.transposed()
        return turned

    def copy(self) -> Self:
        """One that is not a view."""
        return type(self)(self, copy=True)

    def astype(self, dtype: DTypeLike) -> Self:
        return self._of(self._open().cast(as_dtype(dtype)))


def as_stored(value: MatrixLike) -> Stored:
    return value if isinstance(value, Stored) else Stored(value)


def unmasked(values: Array) -> Array:
    """A plain array of the same memory, whose shape no one else can set."""
    if isinstance(values, np.ma.MaskedArray):
        raise TypeError("a masked array would lose its mask; pass its filled()")
    return values.view(np.ndarray)


def _storage_for(source: Any) -> Storage:
    if not (scipy.sparse.issparse(source) or isinstance(source, np.ndarray)):
        raise TypeError(f"expected a Matrix, a matrix of scipy.sparse or a NumPy array, not {type(source).__name__}")
    if source.ndim != 2:
        raise ValueError(f"a matrix has two dimensions, not {source.ndim}")
    as_dtype(source.dtype)
    if isinstance(source, np.ndarray):
        return Storage(unmasked(source))
    if source.format in ("csr", "csc"):
        return Storage(Compressed(source))
    tuples = source.tocoo()
    return Storage(from_tuples(tuples.shape, tuples.row, tuples.col, tuples.data, "plus"))


def _checked_names(given: Iterable[str] | None, count: int) -> Names:
    if given is None:
        return None
    names = tuple(given)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("names are strings")
    if len(set(names)) != len(names):
        raise ValueError("two vertices have the same name")
    if len(names) != count:
        raise ValueError(f"there are {len(names)} names for {count} vertices")
    return NameList(names)
