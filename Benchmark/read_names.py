"""Times reading an edge list whose vertices have names: the weft program against pandas' read_csv and factorize.

    pip install pandas pyarrow scipy
    python3 Benchmark/read_names.py build/weft

Each side is a process of its own, which ends with a sorted sparse matrix and a table of names. Python's time leaves out
its start and its imports. The memory is the process's peak. Each figure is the best of three, and the results are
compared.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

GENERATE = """
import sys, numpy, pandas
edges = int(sys.argv[2])
random = numpy.random.default_rng(1)
names = numpy.array([f"user_{number:x}" for number in random.integers(1 << 40, size=edges // 10)])
source, target = names[random.integers(len(names), size=(2, edges))]
weight = random.integers(1, 100, size=edges)
pandas.DataFrame({"source": source, "target": target, "weight": weight}).to_csv(sys.argv[1], index=False)
"""

PANDAS = """
import json, sys, time, pandas, scipy.sparse
start = time.perf_counter()
frame = pandas.read_csv(sys.argv[1], engine=sys.argv[2])
codes, names = pandas.factorize(pandas.concat([frame["source"], frame["target"]]))
places = (codes[: len(frame)], codes[len(frame) :])
matrix = scipy.sparse.csr_array((frame["weight"].to_numpy(), places), shape=(len(names), len(names)))
seconds = time.perf_counter() - start
print(json.dumps({"rows": len(names), "entries": matrix.nnz, "sum": int(matrix.sum()), "seconds": seconds}))
"""


@dataclass
class Run:
    seconds: float
    megabytes: float
    result: tuple[int, int, int]


def run_once(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout is not None
        printed = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    seconds = printed.get("seconds", time.perf_counter() - start)
    return Run(seconds, usage.ru_maxrss / 1024, (printed["rows"], printed["entries"], printed["sum"]))


def best_of_three(command: list[str]) -> Run:
    return min((run_once(command) for _ in range(3)), key=lambda run: run.seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("weft", type=Path)
    parser.add_argument("--edges", type=int, nargs="*", default=[1_000_000, 10_000_000])
    arguments = parser.parse_args()
    print("| Edges | Reader | Seconds | MB |\n|--:|---|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "edges.csv")
        for edges in arguments.edges:
            subprocess.run([sys.executable, "-c", GENERATE, path, str(edges)], check=True)
            runs = {"Weft": best_of_three([str(arguments.weft), "info", "--json", path])}
            for engine in ("c", "pyarrow"):
                runs[f"pandas, engine {engine}"] = best_of_three([sys.executable, "-c", PANDAS, path, engine])
            for reader, run in runs.items():
                if run.result != runs["Weft"].result:
                    raise SystemExit(f"{reader} gives {run.result}, but Weft gives {runs['Weft'].result}")
                print(f"| {edges:,} | {reader} | {run.seconds:.2f} | {run.megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    main()
