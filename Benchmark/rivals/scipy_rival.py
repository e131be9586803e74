#!/usr/bin/env python3
"""The plain-arithmetic workloads on SciPy, with the inputs, changes and checksums of the C program.

Usage: scipy_rival.py RUNS THREADS WORKLOAD EDGES_FILE [MOVED_EDGES_FILE]. SciPy uses one thread whatever is asked.
"""

from __future__ import annotations

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import scipy
from scipy.sparse import csr_matrix

Array = Any
MARKED_EDGES, DENSE_COLUMNS = 64, 32
HALF = np.uint64(32)


def mix(x: Array) -> Array:
    x = (np.asarray(x).astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    x = (x ^ x >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ x >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return x ^ x >> np.uint64(31)


def small_integers(seeds: Array) -> Array:
    return 1.0 + mix(seeds) % np.uint64(8)


def weights(rows: Array, columns: Array) -> Array:
    return small_integers(np.minimum(rows, columns).astype(np.int64) << 32 | np.maximum(rows, columns))


def weighted(keys: Array) -> tuple[Array, tuple[Array, Array]]:
    rows, columns = (keys >> HALF).astype(np.int32), keys.astype(np.int32)
    return weights(rows, columns), (rows, columns)


def shuffled(keys: Array) -> Array:
    places = np.arange(len(keys), dtype=np.uint64)
    items = keys.tolist()
    for p, other in enumerate((mix(places) % (places + np.uint64(1))).tolist()):
        items[p], items[other] = items[other], items[p]
    for k, other in enumerate((mix(~places[::16]) % np.uint64(len(keys))).tolist()):
        items[16 * k] = items[other]
    return np.array(items, np.uint64)


def random_vector(n: int, seed: int) -> Array:
    return small_integers(seed << 32 | np.arange(n))


def main() -> None:
    runs, workload = int(sys.argv[1]), sys.argv[3]
    first, *moved = (np.fromfile(path, np.uint64) for path in sys.argv[4:])
    n, keys = int(first[0]), first[2:]
    _, (marked_rows, marked_columns) = weighted(keys[mix(np.arange(MARKED_EDGES)) % np.uint64(len(keys))])
    tuples = weighted(shuffled(keys) if workload == "build" else keys)
    a = csr_matrix(tuples, (n, n))
    b = csr_matrix(weighted(moved[0][2:]), (n, n)) if moved else None
    dense = weights(*np.indices((n, DENSE_COLUMNS))) if workload == "times_dense" else None
    u = random_vector(n, 2)

    def ten_products() -> Array:
        for step in range(10):
            u[marked_columns[0]] = step
            w = a @ u
        return w

    workloads: dict[str, Callable[[], Array]] = {
        "build": lambda: csr_matrix(tuples, (n, n)),
        "transpose": lambda: a.T.tocsr(),
        "mxv": ten_products,
        "square": lambda: a @ a,  # its rows are left unsorted
        "times_dense": lambda: a @ dense,
        "add": lambda: a + b,
        "mult": lambda: a.multiply(b),
        "apply": lambda: a * 3,
        "reduce_rows": lambda: np.asarray(a.sum(axis=1)).ravel(),
    }
    times = []
    for run in range(runs):
        i, j = marked_rows[run % MARKED_EDGES], marked_columns[run % MARKED_EDGES]
        if workload == "build":
            tuples[0][0] += 1
        elif workload == "mxv":
            u[j] = 9 + run
        else:
            a[i, j] = 9 + run
        result: Array = None
        start = time.perf_counter()
        result = workloads[workload]()
        times.append((time.perf_counter() - start) * 1e3)
    if result.ndim == 2:
        result = result @ random_vector(result.shape[1], 1)
    total = float(result @ small_integers(np.arange(n)))
    print(json.dumps({"times_ms": times, "sum": total, "version": scipy.__version__}))


if __name__ == "__main__":
    main()
