#!/usr/bin/env python3
"""Races Weft against SuiteSparse:GraphBLAS ("the peer"), one process at a time, and compares their answers."""

from __future__ import annotations

import argparse
import fnmatch
import math
import os
import platform
import statistics
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import catalogue
import runner
from catalogue import Case
from runner import Contestant, Failure, Result, Runner

ROOT = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Report:
    """A table with a row for each case. Columns whose heading starts with "x" are ratios."""

    title: str
    headings: Sequence[str]
    row: Callable[[Runner, Case], Sequence[float]]


def agreeing(bench: Runner, case: Case, *contestants: Contestant, runs: int = 0) -> list[Result]:
    results = [bench.run(contestant, case, runs) for contestant in contestants]
    for other in results[1:]:
        results[0].check_against(other)
    return results


def speed_row(bench: Runner, case: Case) -> Sequence[float]:
    contestants = filter(bench.has, (runner.WEFT, runner.PEER, runner.PEER_TUNED, runner.JIT_PEER))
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


SPEED = Report(
    "Warm times, and peak memory against the untuned peer's",
    ("Weft ms", "peer ms", "tuned ms", "JIT ms", "x peer", "x best", "Weft MB", "peer MB", "x memory"),
    speed_row,
)
NO_COMPILER = Report("Weft with no compiler and an empty cache", ("bare ms", "full ms", "x full"), no_compiler_row)
JIT_REPORTS = {
    "compile": (
        Report("Compiling: a first call on an empty cache, less a warm one", ("Weft ms", "JIT ms", "x JIT"), compile_row),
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


def format_cell(value: float, ratio: bool) -> str:
    if math.isnan(value):
        return "-"
    return f"{value:.{2 if ratio or value < 10 else 1 if value < 100 else 0}f}"


def print_report(bench: Runner, report: Report, cases: Sequence[Case]) -> bool:
    """Returns whether every case ran and agreed."""
    ratios = [heading.startswith("x") for heading in report.headings]

    def print_row(name: str, cells: Sequence[str]) -> None:
        print(f"{name:27}" + "".join(f"{cell:>10}" for cell in cells), flush=True)

    print(f"\n{report.title}")
    print_row("", report.headings)
    rows = []
    for case in cases:
        try:
            row = report.row(bench, case)
        except Failure as failure:
            print(f"{case.name:27}FAILED: {failure}", flush=True)
            continue
        rows.append(row)
        print_row(case.name, [format_cell(value, ratio) for value, ratio in zip(row, ratios)])
    if len(rows) > 1:
        columns = [column if ratio and min(column) > 0 else () for column, ratio in zip(zip(*rows), ratios)]
        means = [f"{statistics.geometric_mean(column):.2f}" if column else "" for column in columns]
        print_row(f"geometric mean of {len(rows)}", means)
    return len(rows) == len(cases)


def select_cases(names: Sequence[str], have_graph: bool) -> list[Case]:
    """A bare workload means its core cases, if it has any."""
    chosen: list[Case] = []
    everything = catalogue.SETS["all"]
    for name in names:
        matches = (
            catalogue.SETS.get(name)
            or [case for case in catalogue.CORE if case.workload == name]
            or [case for case in everything if case.workload == name or fnmatch.fnmatch(case.name, name)]
        )
        if not matches:
            sys.exit(f"no case is named {name}; see --list")
        chosen += matches
    return [case for case in dict.fromkeys(chosen) if have_graph or case.shape != catalogue.REAL]


def describe_machine() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    lines = cpuinfo.read_text().splitlines() if cpuinfo.exists() else []
    model = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), platform.machine())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    return f"{model}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GiB"


def describe_checkout() -> str:
    command = ["git", "-C", str(ROOT), "describe", "--always", "--dirty"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return "an unknown commit"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    sets = ", ".join([*catalogue.SETS, *JIT_REPORTS])
    add("names", nargs="*", default=["core", "compile", "cold"], help=f"workloads, patterns such as '*/road', or {sets}")
    add("--list", action="store_true", help="list the cases")
    add("--repeats", type=int, default=4, help="timed runs after the warm-up; the best counts")
    add("--threads", type=int, default=0, help="default: every core")
    add("--scale", type=float, default=1, help="multiplies the rows of generated inputs")
    add("--wide", action="store_true", help="64-bit indices")
    add("--by-column", action="store_true", help="store matrices by column")
    add("--weft-only", action="store_true", help="reuse the peer's saved results where there are any")
    add("--no-compiler", action="store_true", help="compare Weft without a compiler against Weft with one")
    add("--graph", type=Path, help="a Matrix Market file for the 'real' shape (default: cnr-2000, if present)")
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--data", type=Path, help="for inputs, kernels and saved results (default: BUILD/bench-data)")
    arguments = parser.parse_args()
    if arguments.repeats < 1 or not arguments.scale > 0:
        parser.error("--repeats and --scale must be positive")
    if arguments.graph and not arguments.graph.is_file():
        parser.error(f"there is no file {arguments.graph}")
    for program in (runner.WEFT.program, runner.PEER.program):
        if not arguments.list and not (arguments.build / program).exists():
            parser.error(f"{arguments.build / program} is not built; run 'make bench'")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if arguments.list:
        for name in ("core", "shapes", "programs"):
            print(f"{name}: {' '.join(case.name for case in catalogue.SETS[name])}\n")
        return 0
    bench = Runner(
        programs=arguments.build.resolve(),
        data=(arguments.data or arguments.build / "bench-data").resolve(),
        flags=[f"-t{arguments.threads}", *["-6"] * arguments.wide, *["-c"] * arguments.by_column],
        runs=arguments.repeats + 1,
        scale=arguments.scale,
        graph=arguments.graph or ROOT.parent / "shared/data/matrices/cnr-2000.mtx.gz",
        reuse_peer=arguments.weft_only,
    )
    cases = select_cases([name for name in arguments.names if name not in JIT_REPORTS], bench.graph.exists())
    reports = [(NO_COMPILER if arguments.no_compiler else SPEED, cases)] if cases else []
    for name in filter(JIT_REPORTS.__contains__, arguments.names):
        if name == "tiers" or bench.has(runner.JIT_PEER):
            reports.append(JIT_REPORTS[name])
        else:
            print(f"Skipping '{name}': it needs a peer with a JIT; see docs/benchmark.md.")
    if not reports:
        sys.exit("Nothing to run: these cases need a real graph (--graph) or a peer with a JIT.")
    passed = [print_report(bench, report, chosen) for report, chosen in reports]

    print(f"\nWeft at {describe_checkout()}, on {describe_machine()}.")
    layout = f"{'64' if arguments.wide else '32'}-bit indices, by {'column' if arguments.by_column else 'row'}"
    print(f"{bench.threads} threads, {layout}, scale {arguments.scale:g}, best of {arguments.repeats}.")
    if any(case.shape == catalogue.REAL for case in cases):
        print(f"The real graph is {bench.graph.name}.")
    for label, peer in (("peer, tuned", runner.PEER), ("JIT", runner.JIT_PEER)):
        if peer.program in bench.peers:
            print(f"{label}: {bench.peers[peer.program]}.")
    if bench.peers:
        print(f"tuned and JIT run with GLIBC_TUNABLES={runner.TUNED_ALLOCATOR}; 'best' is the faster of the two.")
        if arguments.weft_only:
            print("THE PEER'S FIGURES ARE SAVED ONES, from earlier runs: do not publish these ratios.")
    print("All checksums agree." if all(passed) else "SOME CASES FAILED.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
