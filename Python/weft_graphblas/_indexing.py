"""M[rows, columns]."""

import operator
from typing import Any

import numpy as np

from . import _core
from ._dtypes import INT64, Array
from ._operand import Names, Operand, Vertices, take_array


def _position(key: Any, size: int, names: Names) -> int:
    if isinstance(key, str):
        if names is None or key not in names:
            raise KeyError(f"there is no vertex named {key!r}")
        return names.index(key)
    index = operator.index(key)
    if not -size <= index < size:
        raise IndexError(f"the index {index} is outside a dimension of {size}")
    return index % size


def _is_one(key: Any) -> bool:
    return isinstance(key, str | int | np.integer)


def _indices(key: Any, size: int, names: Names) -> tuple[int, int] | Array:
    """A range or a list."""
    if _is_one(key):
        index = _position(key, size, names)
        return index, index + 1
    if isinstance(key, slice):
        start, stop, step = key.indices(size)
        return (start, max(start, stop)) if step == 1 else np.arange(start, stop, step, dtype=INT64)
    keys = np.asarray(key)
    if keys.dtype.kind in "UO" and keys.ndim == 1:
        places = {name: index for index, name in enumerate(names or ())}
        return np.array([places[name] if name in places else _position(name, size, None) for name in key], INT64)
    if keys.dtype == bool and keys.shape == (size,):
        return np.flatnonzero(keys)
    if keys.ndim != 1 or (keys.size and keys.dtype.kind not in "iu"):
        raise IndexError(
            "an index is an integer, a name, a slice, a list of integers or names, or a bool for each place"
        )
    for extreme in (keys.min(), keys.max()) if keys.size else ():
        _position(extreme, size, None)
    return np.asarray(keys.astype(INT64) % max(size, 1))


def _chosen(names: Names, indices: tuple[int, int] | Array) -> Names:
    if names is None:
        return None
    return names[slice(*indices)] if isinstance(indices, tuple) else tuple(names[index] for index in indices.tolist())


def extract(a: Operand, key: Any) -> Any:
    """A value for two single indices, and otherwise an Operand."""
    keys = key if isinstance(key, tuple) else (key, slice(None))
    if len(keys) != 2:
        raise IndexError(f"a matrix takes two indices, not {len(keys)}")
    if not any(_is_one(key) or isinstance(key, slice) for key in keys):
        raise IndexError("NumPy would pair two lists up; for a submatrix, write M[rows][:, columns]")
    rows, columns = _indices(keys[0], a.shape[0], a.vertices.rows), _indices(keys[1], a.shape[1], a.vertices.columns)
    part = Operand(_core.extract(a.handle, rows, columns), a.dtype)
    if all(map(_is_one, keys)):
        return take_array(part, np.zeros((), a.dtype))[0, 0]
    return part._replace(vertices=Vertices(_chosen(a.vertices.rows, rows), _chosen(a.vertices.columns, columns)))
