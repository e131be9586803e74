"""M[rows, columns]."""

import operator
from typing import Any, TypeAlias

import numpy as np

from . import _core
from ._dtypes import INT64, Array
from ._entrywise import intersect
from ._operand import NameList, Names, Operand, Vertices, take_array, to_tuples
from ._storage import from_tuples
from ._stored import Stored

Indices: TypeAlias = tuple[int, int] | Array  # a range or a list


def _position(key: Any, size: int, names: Names) -> int:
    if isinstance(key, str):
        if names is None or key not in names.places:
            raise KeyError(f"there is no vertex named {key!r}")
        return names.places[key]
    index = operator.index(key)
    if not -size <= index < size:
        raise IndexError(f"the index {index} is outside a dimension of {size}")
    return index % size


def _is_one(key: Any) -> bool:
    return isinstance(key, str | int | np.integer)


def _indices(key: Any, size: int, names: Names) -> Indices:
    if _is_one(key):
        index = _position(key, size, names)
        return index, index + 1
    if isinstance(key, slice):
        start, stop, step = key.indices(size)
        return (start, max(start, stop)) if step == 1 else np.arange(start, stop, step, dtype=INT64)
    keys = np.asarray(key)
    if keys.dtype.kind in "UO" and keys.ndim == 1:
        return np.array([_position(name, size, names) for name in key], INT64)
    if keys.dtype == bool and keys.shape == (size,):
        return np.flatnonzero(keys)
    if keys.ndim != 1 or (keys.size and keys.dtype.kind not in "iu"):
        raise IndexError(
            "an index is an integer, a name, a slice, a list of integers or names, or a bool for each place"
        )
    for extreme in (keys.min(), keys.max()) if keys.size else ():
        _position(extreme, size, None)
    return np.asarray(keys.astype(INT64) % max(size, 1))


def _chosen(names: Names, indices: Indices) -> Names:
    if names is None:
        return None
    return NameList(names[slice(*indices)] if isinstance(indices, tuple) else map(names.__getitem__, indices.tolist()))


def _submatrix(matrix: Stored, rows: Indices, columns: Indices) -> Operand:
    """Of a large view, it reads only the stored lines that it needs, if those are few."""
    if view := matrix._storage.large_view():
        across = view.by_column != matrix._transposed
        lines, within = (columns, rows) if across else (rows, columns)
        if view.is_worth_gathering(lines[1] - lines[0] if isinstance(lines, tuple) else lines.size):
            a = view.open_lines(np.arange(*lines) if isinstance(lines, tuple) else lines)
            return Operand(_core.extract(a.handle, (0, a.shape[0]), within).handle(across), a.dtype)
    a = matrix._open()
    return Operand(_core.extract(a.handle, rows, columns), a.dtype)


def diagonal(a: Operand) -> Array:
    places = np.arange(min(a.shape))
    identity = from_tuples(a.shape, places, places, np.zeros(places.size, a.dtype), None)
    where, _, values = to_tuples(intersect(a, identity, "first"))
    result = np.zeros(places.size, a.dtype)
    result[where] = values
    return result


def extract(matrix: Stored, key: Any) -> Any:
    """A value for two single indices, and otherwise an Operand."""
    keys = key if isinstance(key, tuple) else (key, slice(None))
    if len(keys) != 2:
        raise IndexError(f"a matrix takes two indices, not {len(keys)}")
    if not any(_is_one(key) or isinstance(key, slice) for key in keys):
        raise IndexError("NumPy would pair two lists up; for a submatrix, write M[rows][:, columns]")
    (height, width), names = matrix.shape, matrix._vertices
    rows, columns = _indices(keys[0], height, names.rows), _indices(keys[1], width, names.columns)
    part = _submatrix(matrix, rows, columns)
    if all(map(_is_one, keys)):
        return take_array(part, np.zeros((), part.dtype))[0, 0]
    return part._replace(vertices=Vertices(_chosen(names.rows, rows), _chosen(names.columns, columns)))
