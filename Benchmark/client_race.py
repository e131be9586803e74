"""Runs client/algorithms.py on Weft and on each peer, in the environments that `make dropin` installs."""

from __future__ import annotations

import json
import math
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

import catalogue
import runner
from catalogue import Case
from runner import Contestant, Failure, Runner

HERE = Path(__file__).resolve().parent
TOLERANCE = 1e-6


@dataclass(frozen=True)
class Client:
    library: Contestant  # its `program` names the kernel cache
    version: int  # of the environment


# Each environment has its own Python, whose speed differs, so Weft runs in both.
WEFT = replace(runner.WEFT, flags=(), environment=runner.WEFT_TUNED.environment | {"WEFT_COMPILE": "now"})
WITH_WHEEL = [Client(WEFT, 10), Client(replace(runner.PEER_TUNED, flags=()), 10)]
WITH_CONDA = [Client(WEFT, 9), Client(replace(runner.JIT_PEER, flags=("--peer-jit",)), 9)]


@dataclass(frozen=True)
class Timing:
    times_ms: list[float]
    entries: int
    sum: float


Turns = list[dict[str, Timing]]  # one client's, for each round

# Python is slow to start, so one process runs every algorithm on a graph.
_races: dict[str, list[Turns] | Failure] = {}


def output_of(command: list[str], environment: dict[str, str] | None = None) -> str:
    try:
        return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise Failure(f"the client did not run: {error}") from None


def run_all(bench: Runner, client: Client, case: Case) -> dict[str, Timing]:
    install = [sys.executable, "-B", str(HERE.parent / "Test/dropin/environments.py")]
    prefix = output_of([*install, str(bench.programs / "dropin"), str(client.version)]).splitlines()[-1]
    launcher = [str(bench.programs / "weft"), "run", "--"] if client.library is WEFT else []
    names = [other.workload for other in catalogue.CLIENT if other.shape == case.shape]
    arguments = [str(bench.edges_file(case)), *names, f"--runs={bench.runs}", f"--threads={bench.threads}"]
    command = [*launcher, f"{prefix}/bin/python", str(HERE / "client/algorithms.py"), *arguments, *client.library.flags]
    found = json.loads(output_of(command, runner.environment_for(client.library, bench.kernel_cache(client.library))))
    return {name: Timing(**timing) for name, timing in found.items()}


def race(bench: Runner, case: Case) -> list[Turns] | Failure:
    clients = WITH_WHEEL + (WITH_CONDA if bench.has(runner.JIT_PEER) else [])
    try:
        rounds = [[run_all(bench, client, case) for client in clients] for _ in range(bench.rounds)]
    except Failure as failure:
        return failure
    return [list(turns) for turns in zip(*rounds, strict=True)]


def warm_ms(bench: Runner, case: Case) -> list[float]:
    """Weft's and the tuned peer's, and then any for Weft and the JIT peer. Their results must agree."""
    if case.shape not in _races:
        _races[case.shape] = race(bench, case)
    outcome = _races[case.shape]
    if isinstance(outcome, Failure):
        raise outcome
    timings = [[turn[case.workload] for turn in turns] for turns in outcome]
    own = timings[0][0]
    for other, *_ in timings[1:]:
        if own.entries != other.entries or not math.isclose(own.sum, other.sum, rel_tol=TOLERANCE):
            raise Failure(f"checksums differ: {own.entries} {own.sum} against {other.entries} {other.sum}")
    return [min(ms for turn in turns for ms in turn.times_ms[1:]) for turns in timings]
