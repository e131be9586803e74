"""A matrix in a notebook: its summary, and a picture of where it has entries."""

import html

import numpy as np

from . import _core
from ._dtypes import Array
from ._operand import Operand, to_tuples

_CELLS = 64  # on the picture's longer side
_PIXELS = 256
_SHADES = 8
_ENTRIES_AT_ONCE = 1 << 22


def _counts(a: Operand, step: int) -> Array:
    """The entries in each square of step by step cells."""
    lines = a.transposed() if a.handle.by_column else a
    height, width = (-(-size // step) for size in lines.shape)
    counts = np.zeros(height * width, np.int64)
    band = -(-height // (1 + a.handle.entries() // _ENTRIES_AT_ONCE)) * step
    for first in range(0, lines.shape[0], band):
        part = _core.extract(lines.handle, (first, min(first + band, lines.shape[0])), (0, lines.shape[1]))
        i, j, _ = to_tuples(Operand(part, a.dtype))
        counts += np.bincount((i + first) // step * width + j // step, minlength=counts.size)
    return counts.reshape(height, width).T if a.handle.by_column else counts.reshape(height, width)


def _picture(a: Operand) -> str:
    counts = _counts(a, step=-(-max(a.shape) // _CELLS))
    shades = np.ceil(_SHADES * np.log1p(counts) / np.log1p(max(counts.max(), 1)))
    paths = []
    for shade in range(1, _SHADES + 1):
        if squares := "".join(f"M{j} {i}h1v1h-1z" for i, j in np.argwhere(shades == shade)):
            paths.append(f'<path fill-opacity="{0.15 + 0.85 * shade / _SHADES:.2f}" d="{squares}"/>')
    (height, width), scale = counts.shape, _PIXELS // max(counts.shape)
    return (
        f'<svg width="{width * scale}" height="{height * scale}" viewBox="0 0 {width} {height}" fill="currentColor" '
        f'shape-rendering="crispEdges" style="border: 1px solid gray" role="img">{"".join(paths)}</svg>'
    )


def summary(a: Operand, is_view: bool) -> str:
    (rows, columns), entries = a.shape, a.handle.entries()
    text = f"Matrix of {rows:,} by {columns:,}, with {entries:,} {'entry' if entries == 1 else 'entries'} of {a.dtype}"
    return text + ", named" * bool(a.vertices.rows or a.vertices.columns) + ", a view" * is_view


def to_html(a: Operand, is_view: bool) -> str:
    return f"<div><p><code>{html.escape(summary(a, is_view))}</code></p>{_picture(a) if min(a.shape) else ''}</div>"
