"""Times reading Matrix Market files: Weft against fast_matrix_market, on the same threads, from the page cache.

    pip install fast_matrix_market scipy
    python3 Benchmark/read_files.py build/libweft.so [FILE ...]

With no files it generates some. Weft's result is a sorted matrix, so the like task is reading and converting to CSR;
the time to read bare triplets is shown too. Each time is the best of several, and the results are compared.
"""

import argparse
import ctypes
import importlib
import math
import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

# These have no type stubs, and the checks must pass without them.
numpy: Any = importlib.import_module("numpy")
sparse: Any = importlib.import_module("scipy.sparse")
fmm: Any = importlib.import_module("fast_matrix_market")

GXB_NTHREADS = 7086


class Weft:
    def __init__(self, path: Path, threads: int) -> None:
        self.library = ctypes.CDLL(str(path.resolve()))
        self.library.Weft_last_error.restype = ctypes.c_char_p
        self.call("GrB_init", 1)
        self.call("GrB_Global_set_INT32", self.handle("GrB_GLOBAL"), threads, GXB_NTHREADS)

    def handle(self, name: str) -> ctypes.c_void_p:
        return ctypes.c_void_p.in_dll(self.library, name)

    def call(self, function: str, *arguments: Any) -> None:
        if getattr(self.library, function)(*arguments) != 0:
            raise SystemExit(self.library.Weft_last_error().decode())

    def read(self, path: Path) -> ctypes.c_void_p:
        matrix = ctypes.c_void_p()
        self.call("Weft_Matrix_read", ctypes.byref(matrix), None, bytes(path))
        return matrix

    def free(self, matrix: ctypes.c_void_p) -> None:
        self.call("GrB_Matrix_free", ctypes.byref(matrix))

    def count_and_sum(self, path: Path) -> tuple[int, float]:
        matrix, count, total = self.read(path), ctypes.c_uint64(), ctypes.c_double()
        self.call("GrB_Matrix_nvals", ctypes.byref(count), matrix)
        plus = self.handle("GrB_PLUS_MONOID_FP64")
        self.call("GrB_Matrix_reduce_FP64", ctypes.byref(total), None, plus, matrix, None)
        self.free(matrix)
        return count.value, total.value


def generate(folder: Path, entries: int) -> list[Path]:
    random = numpy.random.default_rng(1)
    n = entries // 10
    places = random.integers(n, size=(2, entries))
    real = sparse.coo_matrix((random.random(entries), places), shape=(n, n)).tocsr().tocoo()
    order = random.permutation(real.nnz)
    shuffled = sparse.coo_matrix((real.data[order], (real.row[order], real.col[order])), shape=(n, n))
    files: list[tuple[str, Any, dict[str, str]]] = [
        ("real_by_row", real, {}),
        ("real_shuffled", shuffled, {}),
        ("integer_by_column", (real.T * 1000).astype(numpy.int64), {}),
        ("pattern", real, {"field": "pattern"}),
        ("real_symmetric", sparse.tril(real), {"symmetry": "symmetric"}),
    ]
    for name, matrix, options in files:
        fmm.mmwrite(folder / f"{name}.mtx", matrix, **options)
    return [folder / f"{name}.mtx" for name, _, _ in files]


def best_time(task: Callable[[], object], repeats: int) -> float:
    best = math.inf
    for _ in range(repeats):
        start = time.perf_counter()
        task()
        best = min(best, time.perf_counter() - start)
    return best


def race(weft: Weft, path: Path, threads: int, repeats: int) -> None:
    def triplets() -> Any:
        return fmm.mmread(path, parallelism=threads)

    expected = sparse.csr_matrix(triplets())
    count, total = weft.count_and_sum(path)
    if count != expected.nnz or not math.isclose(total, expected.sum(), rel_tol=1e-9):
        raise SystemExit(f"{path}: the count and sum are {count}, {total}, not {expected.nnz}, {expected.sum()}")
    ours = best_time(lambda: weft.free(weft.read(path)), repeats)
    csr = best_time(lambda: sparse.csr_matrix(triplets()), repeats)
    bare = best_time(triplets, repeats)
    print(f"| {path.name} | {path.stat().st_size / 1e6:.0f} | {ours * 1e3:.0f} | {csr * 1e3:.0f} | {bare * 1e3:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("library", type=Path)
    parser.add_argument("files", type=Path, nargs="*")
    parser.add_argument("--entries", type=int, default=5_000_000, help="of each generated file")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--threads", type=int, default=len(os.sched_getaffinity(0)))
    arguments = parser.parse_args()
    weft = Weft(arguments.library, arguments.threads)
    with tempfile.TemporaryDirectory() as folder:
        files = arguments.files or generate(Path(folder), arguments.entries)
        print("| File | MB | Weft, ms | fast_matrix_market to CSR, ms | to triplets, ms |\n|---|--:|--:|--:|--:|")
        for path in files:
            race(weft, path, arguments.threads, arguments.repeats)


if __name__ == "__main__":
    main()
