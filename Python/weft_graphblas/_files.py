"""Matrices in files and in pickles."""

import contextlib
import errno
import os
import warnings
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

import numpy as np

from . import _core
from ._dtypes import DType, dtype_named, type_of
from ._operand import Operand, Vertices, as_names

Path: TypeAlias = str | bytes | os.PathLike[str]
Duplicates: TypeAlias = Literal["sum", "min", "max", "first", "error"]  # as Weft_Duplicates, from 1


def encoded(path: Path) -> bytes:
    name = os.fsencode(path)
    if b"\0" in name:
        raise ValueError("a file's name cannot hold a NUL")
    return name


@contextlib.contextmanager
def system_errors(path: Path) -> Iterator[None]:
    """A message of the library that ends in the system's own words becomes the OSError for them."""
    try:
        yield
    except ValueError as error:
        for number in errno.errorcode:
            if str(error).endswith(f": {os.strerror(number)}"):
                failure = OSError(number, os.strerror(number), os.fspath(path))
                vars(failure).update(vars(error))  # whether other ranks have raised it too
                raise failure from None
        raise


class ReadOptions(NamedTuple):
    columns: str | None
    header: bool | None
    names: bool
    bipartite: bool
    first_vertex: int | None
    duplicates: Duplicates | None
    encoding: str | None


def rule_named(duplicates: Duplicates | None) -> int:
    rules = (None, *get_args(Duplicates))
    if duplicates not in rules:
        raise ValueError(f"duplicates is one of {', '.join(get_args(Duplicates))}, not {duplicates!r}")
    return rules.index(duplicates)


def checked_first(vertex: int | None) -> int | None:
    if not 0 <= (vertex or 0) <= 2**60:
        raise ValueError(f"first_vertex is from 0 to 2**60, not {vertex}")
    return vertex


def read(path: Path, dtype: DType | None, options: ReadOptions) -> Operand:
    rule, first_vertex = rule_named(options.duplicates), checked_first(options.first_vertex)
    type_ = None if dtype is None else type_of(dtype)
    with system_errors(path):
        handle, row_list, column_list, first, bipartite, note = _core.read(
            encoded(path), type_, *options[:4], first_vertex, rule, options.encoding
        )
    if note:
        warnings.warn(note, stacklevel=3)
    rows = as_names(row_list)
    vertices = Vertices(rows, rows if column_list is None else as_names(column_list), first, bipartite)
    return Operand(handle, dtype_named(handle.type_name) if dtype is None else dtype, vertices)


def write(a: Operand, path: Path, format: str | None) -> None:
    rows, columns = a.vertices.rows, a.vertices.columns
    if (rows is None) != (columns is None):
        raise ValueError("a file names both the rows and the columns, or neither; see with_names()")
    if format is None and os.fsdecode(path).lower().endswith(".npz"):
        raise ValueError("for a .npz file, use scipy.sparse.save_npz on to_scipy()")
    bipartite = a.vertices.bipartite or rows != columns
    with system_errors(path):
        name, handle = encoded(path), a.cast(a.dtype, by_column=False).handle
        _core.write(name, handle, rows, columns if bipartite else None, a.vertices.first, bipartite, format)


def to_state(a: Operand) -> dict[str, Any]:
    """What a pickle holds. Every later version must open it."""
    names = {
        side: None if (given := getattr(a.vertices, side)) is None else tuple(given) for side in ("rows", "columns")
    }
    return {"blob": _core.serialize(a.cast(a.dtype).handle), "dtype": a.dtype, **vars(a.vertices), **names}


def from_state(state: dict[str, Any]) -> Operand:
    handle = _core.deserialize(type_of(state["dtype"]), np.frombuffer(state["blob"], np.uint8))
    vertices = Vertices(as_names(state["rows"]), as_names(state["columns"]), state["first"], state["bipartite"])
    return Operand(handle, state["dtype"], vertices)
