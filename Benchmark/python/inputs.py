"""Seeded SciPy matrices."""

from typing import Any

import numpy as np
import scipy.sparse as sp


def _from_places(rows: Any, columns: Any, shape: tuple[int, int]) -> Any:
    values = np.random.default_rng(1).uniform(0.5, 1.5, len(rows))
    return sp.csr_array((values, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def uniform(rows: int, columns: int, per_row: float, seed: int = 0) -> Any:
    rng, count = np.random.default_rng(seed), int(rows * per_row)
    return _from_places(rng.integers(0, rows, count), rng.integers(0, columns, count), (rows, columns))


def power_law(scale: int, per_row: int, seed: int = 0) -> Any:
    """R-MAT with Graph500's parameters, and the vertices shuffled."""
    rng, n = np.random.default_rng(seed), 1 << scale
    rows, columns = np.zeros((2, n * per_row), np.int64)
    for _ in range(scale):
        quarter = rng.choice(4, rows.size, p=[0.57, 0.19, 0.19, 0.05])
        rows, columns = 2 * rows + quarter // 2, 2 * columns + quarter % 2
    order = rng.permutation(n)
    return _from_places(order[rows], order[columns], (n, n))


def mesh(side: int) -> Any:
    line = sp.diags_array([1.0, 2.0, 1.0], offsets=[-1, 0, 1], shape=(side, side))
    return sp.csr_array(sp.kronsum(line, line, format="csr"))


def documents(count: int, words: int, per_row: int, seed: int = 0) -> Any:
    """Words by Zipf's law, without the hundred commonest."""
    rng = np.random.default_rng(seed)
    chances = 1 / np.arange(100, 100 + words)
    chosen = rng.choice(words, count * per_row, p=chances / chances.sum())
    return _from_places(np.repeat(np.arange(count), per_row), chosen, (count, words))


def jumbled(matrix: Any) -> Any:
    """With its rows out of order, as SciPy's own products are."""
    return matrix @ sp.eye_array(matrix.shape[1], format="csr")


def wide(matrix: Any) -> Any:
    matrix.indptr, matrix.indices = matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)
    return matrix
