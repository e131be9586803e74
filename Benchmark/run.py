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
from collections.abc import Sequence
from pathlib import Path

import catalogue
import chart
import runner
import survey_report
from catalogue import Case
from reports import NAMED, NEED_JIT_PEER, NO_COMPILER, SPEED, Report
from runner import Failure, Runner

ROOT = Path(__file__).resolve().parent.parent
SURVEY = "survey"
DEFAULT_NAMES = ["core", "compile", "cold", SURVEY]
SHORT_SURVEY, LONG_SURVEY = 100, 1000  # cases, by default and when it is asked for


def format_cell(value: float, ratio: bool) -> str:
    if math.isnan(value):
        return "-"
    return f"{value:.{2 if ratio or value < 10 else 1 if value < 100 else 0}f}"


def print_report(bench: Runner, report: Report, cases: Sequence[Case]) -> list[Sequence[float]]:
    """Returns the rows of the cases that ran and agreed."""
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
        print_row(case.name, [format_cell(value, ratio) for value, ratio in zip(row, ratios, strict=True)])
    if len(rows) > 1:
        all_columns = zip(zip(*rows, strict=True), ratios, strict=True)
        columns = [column if ratio and min(column) > 0 else () for column, ratio in all_columns]
        means = [f"{statistics.geometric_mean(column):.2f}" if column else "" for column in columns]
        print_row(f"geometric mean of {len(rows)}", means)
    return rows


def select_cases(names: Sequence[str], have_graph: bool) -> list[Case]:
    """A bare workload means its core cases, if it has any."""
    chosen: list[Case] = []
    everything = catalogue.SETS["all"] + catalogue.REPEATED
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
    models = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    model = next(models, platform.machine())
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
    sets = ", ".join([*catalogue.SETS, *NAMED, SURVEY])
    add("names", nargs="*", help=f"workloads, patterns such as '*/road', or {sets}")
    add("--list", action="store_true", help="list the cases")
    add("--repeats", type=int, default=4, help="timed runs after the warm-up; the best counts")
    add("--rounds", type=int, default=1, help="processes for each library and case, in turns; the best counts")
    add("--threads", type=int, default=0, help="default: every core")
    add("--scale", type=float, default=1, help="multiplies the rows of generated inputs")
    add("--wide", action="store_true", help="64-bit indices")
    add("--by-column", action="store_true", help="store matrices by column")
    add("--weft-only", action="store_true", help="reuse the peer's saved results where there are any")
    add("--no-compiler", action="store_true", help="compare Weft without a compiler against Weft with one")
    add("--graph", type=Path, help="a Matrix Market file for the 'real' shape (default: cnr-2000, if present)")
    add("--chart", type=Path, help="an SVG file to draw the speed-ups in")
    add("--build", type=Path, default=ROOT / "build", help="the build folder")
    add("--data", type=Path, help="for inputs, kernels and saved results (default: BUILD/bench-data)")
    add = parser.add_argument_group("the survey").add_argument
    add("--first", type=int, default=0, help="the first seed")
    add("--count", type=int, help=f"cases to run (default: {LONG_SURVEY}, or {SHORT_SURVEY} if nothing is named)")
    add("--worst", type=int, default=10, help="how many of the worst cases to time again and list")
    add("--operation", help="only the cases of this operation, such as mxm")
    arguments = parser.parse_args()
    if arguments.count is None:
        arguments.count = LONG_SURVEY if arguments.names else SHORT_SURVEY
    if SURVEY in arguments.names and (arguments.weft_only or arguments.no_compiler):
        parser.error("the survey cannot run with --weft-only or --no-compiler")
    if not arguments.names:
        races_peer = not (arguments.weft_only or arguments.no_compiler)
        arguments.names = [name for name in DEFAULT_NAMES if name != SURVEY or races_peer]
    if arguments.count < 1 or min(arguments.first, arguments.worst) < 0:
        parser.error("--count must be positive, and --first and --worst not negative")
    if min(arguments.repeats, arguments.rounds) < 1 or not arguments.scale > 0:
        parser.error("--repeats, --rounds and --scale must be positive")
    if arguments.graph and not arguments.graph.is_file():
        parser.error(f"there is no file {arguments.graph}")
    programs = [runner.WEFT.program, runner.PEER.program]
    if SURVEY in arguments.names:
        programs += [survey_report.WEFT.program, survey_report.PEER.program]
    for program in programs:
        if not arguments.list and not (arguments.build / program).exists():
            parser.error(f"{arguments.build / program} is not built; run 'make bench'")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    if arguments.list:
        for name in ("core", "shapes", "programs", "repeated"):
            print(f"{name}: {' '.join(case.name for case in catalogue.SETS[name])}\n")
        return 0
    bench = Runner(
        programs=arguments.build.resolve(),
        data=(arguments.data or arguments.build / "bench-data").resolve(),
        flags=[f"-t{arguments.threads}", *["-6"] * arguments.wide, *["-c"] * arguments.by_column],
        runs=arguments.repeats + 1,
        rounds=arguments.rounds,
        scale=arguments.scale,
        graph=arguments.graph or ROOT.parent / "shared/data/matrices/cnr-2000.mtx.gz",
        reuse_peer=arguments.weft_only,
    )
    cases = select_cases([name for name in arguments.names if name not in (*NAMED, SURVEY)], bench.graph.exists())
    reports = [(NO_COMPILER if arguments.no_compiler else SPEED, cases)] if cases else []
    for name in filter(NAMED.__contains__, arguments.names):
        if name not in NEED_JIT_PEER or bench.has(runner.JIT_PEER):
            reports.append(NAMED[name])
        else:
            print(f"Skipping '{name}': it needs a peer with a JIT; see docs/benchmark.md.")
    if not reports and SURVEY not in arguments.names:
        sys.exit("Nothing to run: these cases need a real graph (--graph) or a peer with a JIT.")
    passed = []
    for report, chosen in reports:
        rows = print_report(bench, report, chosen)
        passed.append(len(rows) == len(chosen))
        if arguments.chart and report is SPEED and passed[-1]:
            column = SPEED.headings.index("x best")
            speed_ups = {case.name: row[column] for case, row in zip(chosen, rows, strict=True)}
            arguments.chart.write_text(chart.draw(speed_ups))
    if SURVEY in arguments.names:
        options = survey_report.Options(
            first=arguments.first,
            count=arguments.count,
            worst=arguments.worst,
            operation=arguments.operation,
            threads=arguments.threads,
        )
        passed.append(survey_report.print_survey(bench, options))

    print(f"\nWeft at {describe_checkout()}, on {describe_machine()}.")
    layout = f"{'64' if arguments.wide else '32'}-bit indices, by {'column' if arguments.by_column else 'row'}"
    if reports:
        runs = arguments.repeats * arguments.rounds
        print(f"{bench.threads or 'Several counts of'} threads, {layout}, scale {arguments.scale:g}, best of {runs}.")
    if any(case.shape == catalogue.REAL for case in cases):
        print(f"The real graph is {bench.graph.name}.")
    for label, peer in (("peer, tuned", runner.PEER), ("JIT", runner.JIT_PEER)):
        if peer.program in bench.peers:
            print(f"{label}: {bench.peers[peer.program]}.")
    for name, version in bench.rivals.items():
        print(f"{name} {version}, with the tuned allocator.")
    if bench.peers:
        print(f"tuned and JIT run with GLIBC_TUNABLES={runner.TUNED_ALLOCATOR}; 'best' is the faster of the two.")
        if arguments.weft_only:
            print("THE PEER'S FIGURES ARE SAVED ONES, from earlier runs: do not publish these ratios.")
    print("All checksums agree." if all(passed) else "SOME CASES FAILED.")
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
