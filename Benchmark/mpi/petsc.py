"""Times PETSc's A * A, by each of its methods, and A * x. Usage: mpirun -n RANKS python3 petsc.py FILE.mtx"""

import importlib
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np

# They are the system's packages, which the type checker cannot see.
PETSc = importlib.import_module("petsc4py.PETSc")
scipy_io = importlib.import_module("scipy.io")


def milliseconds(runs: int, call: Callable[[], Any]) -> float:
    best = float("inf")
    for _ in range(runs):
        PETSc.COMM_WORLD.barrier()
        start = time.perf_counter()
        result = call()
        PETSc.COMM_WORLD.barrier()
        best = min(best, 1000 * (time.perf_counter() - start))
        if result is not None:
            result.destroy()
    return best


def main() -> None:
    whole = scipy_io.mmread(sys.argv[1]).tocsr()
    x = PETSc.Vec().createMPI(whole.shape[0])
    first, last = x.getOwnershipRange()
    own = whole[first:last]
    a = PETSc.Mat().createAIJ(size=whole.shape, csr=(own.indptr, own.indices, own.data))
    a.assemble()
    y = x.duplicate()

    for method in ["sorted", "scalable", "rowmerge"] if a.comm.size == 1 else ["nonscalable", "scalable", "backend"]:
        PETSc.Options()["matmatmult_via"] = method
        taken = milliseconds(3, lambda: a.matMult(a))
        x.set(1)
        c = a.matMult(a)
        c.mult(x, y)
        c.destroy()
        PETSc.Sys.Print(f"A*A {method} {taken:.2f} ms sum {y.sum():.0f}")

    x.array[:] = 1 + np.arange(first, last) % 5
    PETSc.Sys.Print(f"A*x MatMult {milliseconds(100, lambda: a.mult(x, y)):.2f} ms sum {y.sum():.0f}")


main()
