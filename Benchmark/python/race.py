"""Races the Python package against its rivals, each in a process of its own, and compares their answers."""

import argparse
import fnmatch
import json
import math
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from contests import CONTESTS, THREADS, Call, Contest, checksum

LEAST_RUNS, LEAST_SECONDS, MOST_SECONDS = 5, 0.3, 2.0


def memory_mb(field: str) -> float:
    found = re.search(rf"{field}:\s*([0-9]+)", Path("/proc/self/status").read_text())
    return int(found[1]) / 1024 if found else math.nan


def measure(call: Call) -> dict[str, float]:
    """The best time after a first run, and how far that run raised the peak of memory."""
    Path("/proc/self/clear_refs").write_text("5")
    before = memory_mb("VmRSS")
    result = call()
    peak, total = memory_mb("VmHWM") - before, checksum(result)
    times: list[float] = []
    while sum(times) < (MOST_SECONDS if len(times) < LEAST_RUNS else LEAST_SECONDS):
        del result
        start = time.perf_counter()
        result = call()
        times.append(time.perf_counter() - start)
    return {"ms": 1000 * min(times), "mb": peak, "checksum": total}


def chosen(contest: Contest, pattern: str) -> list[str]:
    return fnmatch.filter(contest.cases, pattern)


def work(contest: Contest, contestant: str, pattern: str) -> None:
    for name in chosen(contest, pattern):
        print(json.dumps(measure(contest.prepare(contestant, contest.cases[name]))))


def results_of(name: str, contestant: str, pattern: str) -> list[dict[str, float]]:
    # Memory that an earlier case has freed would hide the next one's peak.
    patterns = chosen(CONTESTS[name], pattern) if name == "top" else [pattern]
    commands = [[sys.executable, __file__, name, "--cases", part, "--only", contestant] for part in patterns]
    return [json.loads(line) for command in commands for line in subprocess.check_output(command).splitlines()]


def race(name: str, pattern: str) -> bool:
    contest = CONTESTS[name]
    ours, *theirs = (results_of(name, contestant, pattern) for contestant in contest.contestants)
    print(f"\n{contest.title}, on {THREADS} threads")
    print(
        f"{'':50}{'weft ms':>9}{'MB':>6}" + "".join(f"{rival + ' ms':>20}{'x':>7}" for rival in contest.contestants[1:])
    )
    agree = True
    for row, case in enumerate(chosen(contest, pattern)):
        own, others = ours[row], [results[row] for results in theirs]
        same = all(math.isclose(own["checksum"], other["checksum"], rel_tol=1e-5) for other in others)
        agree &= same
        figures = "".join(f"{other['ms']:20.3f}{other['ms'] / own['ms']:7.2f}" for other in others)
        print(f"{case:50}{own['ms']:9.3f}{own['mb']:6.0f}{figures}{'' if same else '  THE ANSWERS DIFFER'}")
    means = [
        statistics.geometric_mean(b["ms"] / a["ms"] for a, b in zip(ours, results, strict=True)) for results in theirs
    ]
    print(f"{'geometric mean':65}" + "".join(f"{mean:27.2f}" for mean in means), flush=True)
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contests", nargs="*", metavar="CONTEST", help=f"any of {', '.join(CONTESTS)}; all by default")
    parser.add_argument("--cases", default="*", help="a pattern, such as '*grid'")
    parser.add_argument("--only", help="run this contestant alone, and print JSON")
    arguments = parser.parse_args()
    if unknown := set(arguments.contests) - set(CONTESTS):
        parser.error(f"there is no contest {unknown.pop()}")
    names = [name for name in arguments.contests or CONTESTS if chosen(CONTESTS[name], arguments.cases)]
    if not names:
        parser.error(f"no case matches {arguments.cases}")
    if arguments.only:
        work(CONTESTS[names[0]], arguments.only, arguments.cases)
    elif not all([race(name, arguments.cases) for name in names]):
        sys.exit("Some answers differ.")


if __name__ == "__main__":
    main()
