"""The survey: single calls drawn from the whole API by the program in survey/, on each library in turn."""

from __future__ import annotations

import signal
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

import runner
from runner import Contestant, Failure, Runner

TURN = 25  # cases that one library runs before the next has its turn
SLACK_MS = 1e-3  # added to both times, so that the clock's grain decides nothing
CLIP = 30  # the most that one case counts for in a mean, either way
SLOW = (0.8, 0.5)  # the speed-ups under which cases are counted
RETIMINGS = 2  # further processes for each of the worst cases, in case its time was noise

WEFT = Contestant("weft", "survey_weft", environment={"WEFT_COMPILE": "now"})
PEER = replace(runner.PEER_TUNED, name="tuned", program="survey_peer", flags=())
JIT_PEER = replace(runner.JIT_PEER, name="JIT", program="survey_jit_peer")


@dataclass(frozen=True)
class Options:
    first: int
    count: int
    worst: int
    operation: str | None
    threads: int


@dataclass
class Library:
    """What one library has answered, by seed."""

    contestant: Contestant
    best_ms: dict[int, float] = field(default_factory=dict)
    checksums: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    failures: dict[int, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.contestant.name

    def record(self, seed: int, checksum: str, ms: float) -> None:
        self.best_ms[seed] = min(ms, self.best_ms.get(seed, ms))
        self.checksums[seed].add(checksum)


def clipped_mean(ratios: Iterable[float]) -> float:
    return statistics.geometric_mean(min(max(ratio, 1 / CLIP), CLIP) for ratio in ratios)


def cause_of_failure(process: subprocess.CompletedProcess[str]) -> str:
    if process.returncode == -signal.SIGALRM:
        return "stalled"
    if process.returncode < 0:
        return f"crashed ({signal.strsignal(-process.returncode)})"
    return f"failed ({process.stderr.strip()[:100]})"


class Survey:
    def __init__(self, bench: Runner, options: Options) -> None:
        self.bench = bench
        self.options = options
        self.weft = Library(WEFT)
        self.peers = [Library(peer) for peer in (PEER, JIT_PEER) if bench.has(peer)]
        listing = self._start(WEFT, "-l", str(options.first), str(options.count))
        if listing.returncode != 0:
            raise Failure(listing.stderr.strip())
        rows = (line.split("\t") for line in listing.stdout.splitlines())
        self.descriptions = {int(seed): description for seed, description in rows}

    def measure(self) -> None:
        seeds = list(self.descriptions)
        for _ in range(self.bench.rounds):
            for start in range(0, len(seeds), TURN):
                if sys.stderr.isatty():
                    print(f"{start} of {len(seeds)}", end="\r", file=sys.stderr)
                self._take_turns(seeds[start : start + TURN])
        # A case that was only unlucky leaves the list, and the one that takes its place is timed again too.
        retimed: set[int] = set()
        while suspects := [seed for seed in self.worst() if seed not in retimed]:
            for seed in suspects * RETIMINGS:
                self._take_turns([seed])
            retimed.update(suspects)

    def speed_ups(self, *peers: Library) -> dict[int, float]:
        """Against the fastest of these peers that finished each case."""
        ratios = {}
        for seed, ours in self.weft.best_ms.items():
            if times := [peer.best_ms[seed] for peer in peers if seed in peer.best_ms]:
                ratios[seed] = (min(times) + SLACK_MS) / (ours + SLACK_MS)
        return ratios

    def worst(self) -> list[int]:
        ratios = self.speed_ups(*self.peers)
        return sorted(ratios, key=ratios.__getitem__)[: self.options.worst]

    def differences(self, peer: Library) -> list[int]:
        both = [seed for seed in self.weft.best_ms if seed in peer.best_ms]
        return [seed for seed in both if len(self.weft.checksums[seed] | peer.checksums[seed]) > 1]

    def _take_turns(self, seeds: Sequence[int]) -> None:
        for library in (*self.peers, self.weft):
            remaining = seeds
            while remaining:
                remaining = self._run_until_failure(library, remaining)

    def _run_until_failure(self, library: Library, seeds: Sequence[int]) -> Sequence[int]:
        """Takes seeds that follow each other in the listing, and returns those that the process did not reach."""
        if seeds[0] in library.failures:
            return seeds[1:]
        process = self._start(library.contestant, str(seeds[0]), str(len(seeds)))
        rows = [line.split("\t") for line in process.stdout.splitlines() if line.count("\t") == 3]
        for seed, _, checksum, ms in rows:
            library.record(int(seed), checksum, float(ms))
        if process.returncode == 0:
            return []
        culprit = min(len(rows), len(seeds) - 1)
        library.failures[seeds[culprit]] = cause_of_failure(process)
        return seeds[culprit + 1 :]

    def _start(self, contestant: Contestant, *arguments: str) -> subprocess.CompletedProcess[str]:
        command = [str(self.bench.programs / contestant.program), *contestant.flags, f"-t{self.options.threads}"]
        if self.options.operation:
            command += ["-o", self.options.operation]
        environment = runner.environment_for(contestant, self.bench.kernel_cache(contestant))
        return subprocess.run([*command, *arguments], env=environment, capture_output=True, text=True, check=False)


def print_heading(title: str) -> None:
    print(f"\n{title:27}{'cases':>10}{'x mean':>10}" + "".join(f"{f'< {bound}x':>10}" for bound in SLOW))


def print_summary(name: str, ratios: Sequence[float]) -> None:
    if not ratios:
        return
    shares = [sum(ratio < bound for ratio in ratios) / len(ratios) for bound in SLOW]
    print(f"{name:27}{len(ratios):10}{clipped_mean(ratios):10.2f}" + "".join(f"{share:10.1%}" for share in shares))


def print_speeds(survey: Survey) -> None:
    best = survey.speed_ups(*survey.peers)
    print_heading("Weft's speed against")
    for peer in survey.peers:
        print_summary(peer.name, list(survey.speed_ups(peer).values()))
    print_summary("best", list(best.values()))

    by_operation = defaultdict(list)
    for seed, ratio in best.items():
        by_operation[survey.descriptions[seed].split()[0]].append(ratio)
    print_heading("By operation, against best")
    for name, ratios in sorted(by_operation.items(), key=lambda item: clipped_mean(item[1])):
        print_summary(name, ratios)

    if worst := survey.worst():
        print(f"\nThe worst cases, timed again\n{'seed':>8}{'x best':>10}{'Weft, ms':>10}")
    for seed in worst:
        print(f"{seed:8}{best[seed]:10.3f}{survey.weft.best_ms[seed]:10.3f}  {survey.descriptions[seed]}")


def print_faults(survey: Survey) -> bool:
    """Returns whether Weft finished every case and agreed with version 10. The older peer's answers are only noted."""
    for library in (survey.weft, *survey.peers):
        for seed, cause in library.failures.items():
            print(f"{library.name} {cause} on seed {seed}: {survey.descriptions[seed]}")
    passed = not survey.weft.failures
    for peer in survey.peers:
        for seed in survey.differences(peer):
            print(f"{peer.name}'s checksum differs on seed {seed}: {survey.descriptions[seed]}")
        if peer.contestant is PEER and (survey.differences(peer) or not peer.best_ms):
            passed = False
    return passed


def print_survey(bench: Runner, options: Options) -> bool:
    """Returns whether it passed."""
    print(f"\nThe survey: {options.count} random calls from seed {options.first}", flush=True)
    try:
        survey = Survey(bench, options)
    except Failure as failure:
        print(f"FAILED: {failure}")
        return False
    survey.measure()
    print_speeds(survey)
    return print_faults(survey)
