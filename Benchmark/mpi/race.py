"""Races libweft_mpi against PETSc and CombBLAS, on the same cores. Each rival gets its best method."""

import argparse
import math
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

SYSTEM_PYTHON = "/usr/bin/python3"  # which has Debian's petsc4py


class Timing(NamedTuple):
    milliseconds: float
    how: str
    total: int  # of the result's entries


def run(ranks: int, threads: int, *command: str | Path) -> str:
    crowded = ranks * threads > len(os.sched_getaffinity(0))
    settings = {
        "OMP_NUM_THREADS": str(threads),
        "OMPI_MCA_mpi_yield_when_idle": str(int(crowded)),
        "PETSC_DIR": os.environ.get("PETSC_DIR", str(max(Path("/usr/lib/petscdir").glob("petsc*/*-real"), default=""))),
    }
    launch = ["mpirun", "--oversubscribe", "--bind-to", "none", "-n", str(ranks)]
    return subprocess.check_output([*launch, *command], env=os.environ | settings, text=True)


def timings(output: str, operation: str, layout: str = "") -> list[Timing]:
    found = re.findall(rf"^{re.escape(operation)} (.+?) +([\d.]+) ms.* sum (\d+)", output, re.MULTILINE)
    return [Timing(float(taken), f"{how.strip()}{layout}", int(total)) for how, taken, total in found]


def combblas(build: Path, file: Path, cores: int) -> list[Timing]:
    """It needs a square number of ranks, so it gets one with threads, and the squares on either side of the cores."""
    side = math.isqrt(cores)
    layouts = {(1, cores), (side**2, cores // side**2), ((side + (side**2 < cores)) ** 2, 1)}
    return [
        timing
        for ranks, threads in layouts
        for timing in timings(run(ranks, threads, build / "bench_combblas", file), "A*A", f" on {ranks} x {threads}")
    ]


def compare(name: str, rival: str, own: Timing, theirs: list[Timing]) -> None:
    if {timing.total for timing in theirs} != {own.total}:
        raise SystemExit(f"{name}: the results differ: {own} and {theirs}")
    best = min(theirs)
    ratio = best.milliseconds / own.milliseconds
    times = f"Weft {own.milliseconds:8.2f} ms  {rival:<8} {best.milliseconds:8.2f} ms"
    print(f"{name:<12} {times}  {ratio:5.2f}x  {best.how}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--ranks", type=int, default=2)
    parser.add_argument("--alone", action="store_true", help="time and count Weft only")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        output = run(options.ranks, 1, options.build / "bench_mpi", *([] if options.alone else [folder]))
        print(output)
        for file in sorted(Path(folder).iterdir()):
            petsc = run(options.ranks, 1, SYSTEM_PYTHON, Path(__file__).with_name("petsc.py"), file)
            square, product = f"{file.stem} A*A", f"{file.stem} A*x"
            compare(square, "CombBLAS", timings(output, square)[0], combblas(options.build, file, options.ranks))
            compare(square, "PETSc", timings(output, square)[0], timings(petsc, "A*A"))
            compare(product, "PETSc", timings(output, product)[0], timings(petsc, "A*x"))


main()
