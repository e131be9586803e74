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


WEFT = Client(replace(runner.WEFT, flags=(), environment={"WEFT_COMPILE": "now"}), 10)
PEER = Client(replace(runner.PEER_TUNED, program="client_peer", flags=()), 10)
JIT_PEER = Client(replace(runner.JIT_PEER, flags=("--peer-jit",)), 9)


@dataclass(frozen=True)
class Timing:
    times_ms: list[float]
    entries: int
    sum: float


# Python is slow to start, so one process runs every algorithm on a graph.
_timings: dict[tuple[str, str], list[dict[str, Timing]]] = {}


def output_of(command: list[str], environment: dict[str, str] | None = None) -> str:
    try:
        return subprocess.run(command, env=environment, stdout=subprocess.PIPE, text=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        raise Failure(f"the client did not run: {error}") from None


def run_all(bench: Runner, client: Client, case: Case) -> dict[str, Timing]:
    install = [sys.executable, "-B", str(HERE.parent / "Test/dropin/environments.py")]
    prefix = output_of([*install, str(bench.programs / "dropin"), str(client.version)]).splitlines()[-1]
    launcher = [str(bench.programs / "weft"), "run", "--"] if client is WEFT else []
    names = [other.workload for other in catalogue.CLIENT if other.shape == case.shape]
    arguments = [str(bench.edges_file(case)), *names, f"--runs={bench.runs}", f"--threads={bench.threads}"]
    command = [*launcher, f"{prefix}/bin/python", str(HERE / "client/algorithms.py"), *arguments, *client.library.flags]
    found = json.loads(output_of(command, runner.environment_for(client.library, bench.kernel_cache(client.library))))
    return {name: Timing(**timing) for name, timing in found.items()}


def warm_ms(bench: Runner, case: Case) -> list[float]:
    """Weft's, the tuned peer's and, if there is one, the JIT peer's. Their results must agree."""
    clients = [WEFT, PEER, *[JIT_PEER] * bench.has(runner.JIT_PEER)]
    if (WEFT.library.name, case.shape) not in _timings:
        rounds = [[run_all(bench, client, case) for client in clients] for _ in range(bench.rounds)]
        for client, turns in zip(clients, zip(*rounds, strict=True), strict=True):
            _timings[client.library.name, case.shape] = list(turns)
    timings = [[turn[case.workload] for turn in _timings[client.library.name, case.shape]] for client in clients]
    own = timings[0][0]
    for other, *_ in timings[1:]:
        if own.entries != other.entries or not math.isclose(own.sum, other.sum, rel_tol=TOLERANCE):
            raise Failure(f"checksums differ: {own.entries} {own.sum} against {other.entries} {other.sum}")
    return [min(ms for turn in turns for ms in turn.times_ms[1:]) for turns in timings]
