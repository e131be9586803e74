"""The tables that the benchmark can print, and how each row is measured."""

from __future__ import annotations

import math
import os
import statistics
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import catalogue
import client_race
import runner
from catalogue import Case
from runner import Contestant, Result, Runner


@dataclass(frozen=True)
class Report:
    """A table with a row for each case. Columns whose heading starts with "x" are ratios."""

    title: str
    headings: Sequence[str]
    row: Callable[[Runner, Case], Sequence[float]]


def quickest_run(result: Result) -> float:
    return min(result.times_ms)


def agreeing(bench: Runner, case: Case, *contestants: Contestant, runs: int = 0) -> list[Result]:
    """Each contestant's quickest process. They take turns, so that a slow spell of the machine falls on all alike."""
    rounds = [[bench.run(contestant, case, runs) for contestant in contestants] for _ in range(bench.rounds)]
    results = [min(turns, key=quickest_run) for turns in zip(*rounds, strict=True)]
    for other in results[1:]:
        results[0].check_against(other)
    return results


def speed_row(bench: Runner, case: Case) -> Sequence[float]:
    own = runner.WEFT_TUNED if case.workload in catalogue.ALLOCATING else runner.WEFT
    contestants = filter(bench.has, (own, runner.PEER, runner.PEER_TUNED, runner.JIT_PEER))
    results = agreeing(bench, case, *contestants)
    weft, peer, tuned, *jit = (result.warm_ms for result in results)
    best = min([tuned, *jit])
    weft_mb, peer_mb = results[0].peak_mb, results[1].peak_mb
    return weft, peer, tuned, jit[0] if jit else math.nan, peer / weft, best / weft, weft_mb, peer_mb, weft_mb / peer_mb


def compile_row(bench: Runner, case: Case) -> Sequence[float]:
    results = agreeing(bench, case, runner.WEFT_COMPILE_FIRST, runner.JIT_PEER_COLD)
    weft, peer = (result.times_ms[0] - result.warm_ms for result in results)
    return weft, peer, peer / weft


def cold_row(bench: Runner, case: Case) -> Sequence[float]:
    weft, peer = (result.job_ms for result in agreeing(bench, case, runner.WEFT_COLD, runner.JIT_PEER_COLD, runs=1))
    return weft, peer, peer / weft


def tiers_row(bench: Runner, case: Case) -> Sequence[float]:
    results = agreeing(bench, case, runner.WEFT_COLD, runner.WEFT_GENERIC, runner.WEFT_COMPILE_FIRST)
    default, generic, first = (sum(result.times_ms) for result in results)
    return case.rows, default, generic, first, min(generic, first) / default


def no_compiler_row(bench: Runner, case: Case) -> Sequence[float]:
    without, full = (result.warm_ms for result in agreeing(bench, case, runner.WEFT_NO_COMPILER, runner.WEFT))
    return without, full, full / without


def rivals_row(bench: Runner, case: Case) -> Sequence[float]:
    weft = bench.run(runner.WEFT, case)
    scipy, eigen = (bench.run_rival(name, case, weft) for name in ("SciPy", "Eigen"))
    return weft.warm_ms, scipy, eigen, scipy / weft.warm_ms, eigen / weft.warm_ms


def bandwidth_row(bench: Runner, case: Case) -> Sequence[float]:
    weft = bench.run(runner.WEFT, case)
    speed = catalogue.TRAFFIC[case.workload](*bench.input_size(case), weft.entries) / weft.warm_ms / 1e6
    limit = bench.bandwidth()
    return weft.warm_ms, speed, limit, 100 * speed / limit


def fusion_row(bench: Runner, case: Case) -> Sequence[float]:
    # In turns, twice, because the two can be close.
    results = agreeing(bench, case, *[runner.WEFT, runner.WEFT_UNFUSED] * 2)
    fused, unfused = (min(result.warm_ms for result in results[first::2]) for first in (0, 1))
    return fused, unfused, unfused / fused, results[0].peak_mb, results[1].peak_mb


def scaling_row(bench: Runner, case: Case) -> Sequence[float]:
    small, large = bench.run(runner.WEFT, replace(case, rows=case.rows // 10)), bench.run(runner.WEFT, case)
    growth = large.warm_ms / small.warm_ms, large.peak_mb / small.peak_mb
    return small.warm_ms, large.warm_ms, large.entries / small.entries, *growth


def client_row(bench: Runner, case: Case) -> Sequence[float]:
    weft, tuned, *with_conda = client_race.warm_ms(bench, case)
    weft_there, jit = with_conda or (math.nan, math.nan)
    return weft, tuned, tuned / weft, weft_there, jit, jit / weft_there


def with_threads(contestant: Contestant, threads: int) -> Contestant:
    return replace(contestant, name=f"{contestant.name}-{threads}", threads=threads)


CORES = len(os.sched_getaffinity(0))
THREAD_COUNTS = [*(2**power for power in range((CORES - 1).bit_length())), CORES]


def threads_row(bench: Runner, case: Case) -> Sequence[float]:
    results = agreeing(bench, case, *(with_threads(runner.WEFT, threads) for threads in THREAD_COUNTS))
    return results[0].warm_ms, *(results[0].warm_ms / result.warm_ms for result in results[1:])


def crowded_row(bench: Runner, case: Case) -> Sequence[float]:
    # The mean, since the best run is the one that the others happened to leave alone.
    with runner.busy_processes(CORES):
        results = agreeing(bench, case, with_threads(runner.WEFT, 1), with_threads(runner.WEFT, CORES))
    one, every = (statistics.mean(result.times_ms[1:]) for result in results)
    return one, every, every / one


SPEED = Report(
    "Warm times, and peak memory against the untuned peer's",
    ("Weft ms", "peer ms", "tuned ms", "JIT ms", "x peer", "x best", "Weft MB", "peer MB", "x memory"),
    speed_row,
)
NO_COMPILER = Report("Weft with no compiler and an empty cache", ("bare ms", "full ms", "x full"), no_compiler_row)
NEED_JIT_PEER = ("compile", "cold")
NAMED = {
    "rivals": (
        Report("Plain arithmetic", ("Weft ms", "SciPy ms", "Eigen ms", "x SciPy", "x Eigen"), rivals_row),
        catalogue.RIVALS,
    ),
    "bandwidth": (
        Report("The least traffic over the time", ("Weft ms", "GB/s", "limit", "percent"), bandwidth_row),
        catalogue.BANDWIDTH,
    ),
    "fusion": (
        Report("With and without fusion", ("fused ms", "plain ms", "x plain", "fused MB", "plain MB"), fusion_row),
        catalogue.FUSION,
    ),
    "scaling": (
        Report("A tenth of the rows, and all", ("tenth ms", "all ms", "x result", "x time", "x memory"), scaling_row),
        [case for case in catalogue.CORE if case.scales],
    ),
    "threads": (
        Report(
            "Weft on one thread, and its speed-up on more",
            ("one ms", *(f"x {threads}" for threads in THREAD_COUNTS[1:])),
            threads_row,
        ),
        catalogue.THREADS,
    ),
    "crowded": (
        Report("Beside a busy process for each core: mean times", ("one ms", "all ms", "x time"), crowded_row),
        catalogue.THREADS,
    ),
    "client": (
        Report(
            "graphblas-algorithms, unchanged: in the wheel's Python, and in conda's",
            ("Weft ms", "tuned ms", "x tuned", "Weft ms", "JIT ms", "x JIT"),
            client_row,
        ),
        catalogue.CLIENT,
    ),
    "compile": (
        Report(
            "Compiling: a first call on an empty cache, less a warm one", ("Weft ms", "JIT ms", "x JIT"), compile_row
        ),
        catalogue.COMPILE,
    ),
    "cold": (
        Report("Cold start: init, build and six user-type operations", ("Weft ms", "JIT ms", "x JIT"), cold_row),
        [catalogue.COLD_START],
    ),
    "tiers": (
        Report(
            "Weft's policies on an empty cache: milliseconds for all runs",
            ("rows", "auto", "generic", "now", "x better"),
            tiers_row,
        ),
        catalogue.TIERS,
    ),
}
