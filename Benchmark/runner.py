"""Runs one case on one library, in a process of its own, and checks that two runs agree."""

from __future__ import annotations

import array
import gzip
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from catalogue import REAL, Case

TUNED_ALLOCATOR = "glibc.malloc.hugetlb=1:glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=17179869184"


class Failure(Exception):
    """A run that failed, or whose answer differs."""


@dataclass(frozen=True)
class Result:
    set_up_ms: float
    times_ms: list[float]
    peak_mb: float
    entries: int
    sums: list[float]
    tolerance: float
    version: str
    threads: int
    jit_on: bool

    @property
    def warm_ms(self) -> float:
        """The best time after the first run, which fills the caches."""
        return min(self.times_ms[1:])

    @property
    def job_ms(self) -> float:
        """From before init to the end of the last run."""
        return self.set_up_ms + sum(self.times_ms)

    def check_against(self, other: Result) -> None:
        close = all(math.isclose(a, b, rel_tol=self.tolerance) for a, b in zip(self.sums, other.sums, strict=True))
        if self.entries != other.entries or not close:
            raise Failure(f"checksums differ: {self.entries} {self.sums} against {other.entries} {other.sums}")


@dataclass(frozen=True)
class Contestant:
    name: str
    program: str
    flags: tuple[str, ...] = ()
    environment: dict[str, str] = field(default_factory=dict)
    empty_cache: bool = False
    threads: int = 0  # if it is not to have as many as the others


WEFT = Contestant("weft", "bench_weft", ("-w",))
WEFT_TUNED = replace(WEFT, environment={"GLIBC_TUNABLES": TUNED_ALLOCATOR})
WEFT_UNFUSED = replace(WEFT, name="weft-unfused", environment={"WEFT_FUSE": "0"})
WEFT_COLD = Contestant("weft-cold", "bench_weft", empty_cache=True)
WEFT_COMPILE_FIRST = replace(WEFT_COLD, name="weft-now", environment={"WEFT_COMPILE": "now"})
WEFT_GENERIC = replace(WEFT_COLD, name="weft-generic", environment={"WEFT_JIT": "run"})
WEFT_NO_COMPILER = replace(WEFT_COLD, name="weft-no-compiler", environment={"PATH": "/nonexistent", "CC": ""})
# The peer's wheel is the newer version but has no JIT, so conda-forge's build runs too where it can be had.
PEER = Contestant("peer", "bench_peer", ("-j",))
PEER_TUNED = replace(PEER, name="peer-tuned", environment={"GLIBC_TUNABLES": TUNED_ALLOCATOR})
JIT_PEER = replace(PEER_TUNED, name="jit-peer", program="bench_jit_peer")
JIT_PEER_COLD = replace(JIT_PEER, name="jit-peer-cold", empty_cache=True)


def environment_for(contestant: Contestant, cache: Path) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if name != "GLIBC_TUNABLES"}
    return inherited | {"WEFT_CACHE": str(cache), "GRAPHBLAS_CACHE_PATH": str(cache)} | contestant.environment


@contextmanager
def busy_processes(count: int) -> Iterator[None]:
    processes = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


@dataclass
class Runner:
    programs: Path  # the folder of bench_weft and bench_peer
    data: Path  # inputs, kernel caches and the peer's saved results
    flags: list[str]
    runs: int
    rounds: int
    scale: float
    graph: Path
    reuse_peer: bool
    peers: dict[str, str] = field(default_factory=dict)  # a description of each peer program that ran
    rivals: dict[str, str] = field(default_factory=dict)  # the version of each
    threads: int = 0

    def has(self, contestant: Contestant) -> bool:
        return (self.programs / contestant.program).exists()

    def kernel_cache(self, contestant: Contestant) -> Path:
        return self._folder(f"{contestant.program}-kernels")

    def run(self, contestant: Contestant, case: Case, runs: int = 0) -> Result:
        own_threads = [f"-t{contestant.threads}"] if contestant.threads else []
        arguments = [*self.flags, *own_threads, f"-r{runs or self.runs}", case.workload, *self._input(case)]
        if contestant.program == WEFT.program:
            had_input = self._edges(case).exists()
            result = self._start(contestant, arguments)
            if not had_input and self._edges(case).exists():  # making it has left its mark on the peak memory
                result = self._start(contestant, arguments)
        else:
            result = self._run_peer(contestant, arguments)
            jit = "its JIT on" if result.jit_on else "built-in kernels only (this build has no JIT)"
            self.peers[contestant.program] = f"SuiteSparse:GraphBLAS {result.version}, {jit}"
        if not contestant.threads:
            self.threads = result.threads
        return result

    def run_rival(self, name: str, case: Case, expected: Result) -> float:
        """The warm time of "SciPy" or "Eigen" on the input of a case that has already run."""
        suffixes = ["", "-moved"] if case.workload in ("add", "mult") else [""]
        found = self._start_rival(name, case.workload, *(str(self._edges(case, suffix)) for suffix in suffixes))
        if not math.isclose(found["sum"], sum(expected.sums), rel_tol=1e-9):
            raise Failure(f"{name}'s checksum is {found['sum']}, not {sum(expected.sums)}")
        self.rivals[name] = found["version"]
        return float(min(found["times_ms"][1:]))

    def bandwidth(self) -> float:
        """In GB/s."""
        return float(self._start_rival("Eigen", "bandwidth"))

    def input_size(self, case: Case) -> tuple[int, int]:
        """The rows and entries of the input of a case that has already run."""
        if not self._edges(case).exists():
            return int(self._input(case)[1]), 0
        with self._edges(case).open("rb") as file:
            rows, entries = array.array("Q", file.read(16))
        return rows, entries

    def edges_file(self, case: Case) -> Path:
        """A case's input, for programs that cannot make it themselves."""
        self.run(WEFT, replace(case, workload="reduce_rows"), runs=1)
        return self._edges(case)

    def _input(self, case: Case) -> tuple[str, str]:
        rows = max(4, round(case.rows * self.scale)) if case.scales else case.rows
        return self._real_shape() if case.shape == REAL else case.shape, str(rows)

    def _edges(self, case: Case, suffix: str = "") -> Path:
        return self._folder("inputs") / f"{'-'.join(self._input(case))}{suffix}.edges"

    def _start_rival(self, name: str, *arguments: str) -> Any:
        scipy = [sys.executable, str(Path(__file__).parent / "rivals/scipy_rival.py")]
        program = scipy if name == "SciPy" else [str(self.programs / "bench_eigen")]
        command = [*program, str(self.runs), str(self.threads), *arguments]
        packages = self.data / "python"
        environment = os.environ | {"GLIBC_TUNABLES": TUNED_ALLOCATOR, "PYTHONPATH": str(packages)}
        try:
            if name == "SciPy" and not (packages / "scipy").exists():
                install = ["pip", "install", "--quiet", "--disable-pip-version-check", f"--target={packages}", "scipy"]
                subprocess.run([sys.executable, "-m", *install], stdout=sys.stderr, check=True)
            return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)
        except (OSError, subprocess.CalledProcessError) as error:
            raise Failure(f"{name} did not run: {error}") from None

    def _run_peer(self, contestant: Contestant, arguments: list[str]) -> Result:
        saved = self._folder("saved") / f"{contestant.name}_{'_'.join(arguments)}.json"
        if self.reuse_peer and saved.exists():
            return Result(**json.loads(saved.read_text()))
        result = self._start(contestant, arguments)
        if contestant.program == JIT_PEER.program and not result.jit_on:
            raise Failure("the peer's JIT turned itself off; it needs gcc with OpenMP")
        saved.write_text(json.dumps(asdict(result)))
        return result

    def _start(self, contestant: Contestant, arguments: list[str]) -> Result:
        command = [str(self.programs / contestant.program), *contestant.flags, *arguments, str(self._folder("inputs"))]
        with tempfile.TemporaryDirectory(dir=self.data) as empty:
            cache = Path(empty) if contestant.empty_cache else self.kernel_cache(contestant)
            environment = environment_for(contestant, cache)
            process = subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=False)
        if process.returncode != 0:
            raise Failure(f"exit status {process.returncode} from: {' '.join(command)}")
        try:
            return Result(**json.loads(process.stdout))
        except json.JSONDecodeError:
            raise Failure(f"{contestant.name} printed {process.stdout.strip()}") from None

    def _folder(self, name: str) -> Path:
        folder = self.data / name
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    def _real_shape(self) -> str:
        """Converts the graph, once, to the form that inputs.c keeps."""
        shape = f"{self.graph.name}-{self.graph.stat().st_size}"
        target = self._folder("inputs") / f"{shape}-0.edges"
        if not target.exists():
            partial = target.with_suffix(".partial")
            partial.write_bytes(read_pattern(self.graph).tobytes())
            partial.rename(target)
        return shape


def read_pattern(path: Path) -> array.array[int]:
    """The size, entry count and sorted keys of a coordinate Matrix Market file."""
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as file:
        banner = file.readline().lower().split()
        if banner[:3] != ["%%matrixmarket", "matrix", "coordinate"]:
            raise Failure(f"{path} is not a coordinate Matrix Market file")
        lines = (line.split() for line in file if line.strip() and not line.startswith("%"))
        n = max(int(size) for size in next(lines)[:2])
        keys = {(int(fields[0]) - 1) << 32 | (int(fields[1]) - 1) for fields in lines}
    if banner[4:] != ["general"]:
        keys |= {key % 2**32 << 32 | key >> 32 for key in keys}
    return array.array("Q", [n, len(keys), *sorted(keys)])
