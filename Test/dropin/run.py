#!/usr/bin/env python3
"""Runs existing clients of SuiteSparse:GraphBLAS, unmodified, on Weft's stand-in libraries."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from environments import environment, newest_binding, peer_library, pip_install

HERE = Path(__file__).resolve().parent
GRAPH = HERE.parents[2] / "shared/data/matrices/wiki-Vote.txt.gz"
CHECKS = ["client", "blobs", "binding", "networkx", "suite"]
PEER_CHECKS = ["client", "binding", "suite"]
WHEEL_CHECKS = ["binding", "suite"]
MODES = ["nonblocking", "blocking"]
# What python-graphblas's suite gives on SuiteSparse:GraphBLAS 9.4.5. Both stand-ins must do as well.
PEER_PASSES = 727
PEER_SKIPS = 12


class Checks:
    def __init__(self, arguments: argparse.Namespace, version: int, scratch: Path) -> None:
        self.arguments = arguments
        self.version = version
        self.scratch = scratch
        self.build: Path = arguments.build.resolve()
        self.prefix = environment((arguments.environments or self.build / "dropin").resolve(), version)
        self.python = self.prefix / "bin/python"
        if arguments.wheel:
            pip_install(self.prefix, "pyelftools")
            pip_install(self.prefix, "--force-reinstall", "--no-deps", str(arguments.wheel))

    def run(self, *command: str | Path, **variables: str) -> bool:
        """Runs a command under `weft run` if that is wanted, with an empty kernel cache."""
        launcher = [] if self.arguments.on_peer or self.arguments.wheel else [str(self.build / "weft"), "run", "--"]
        # On GitHub, the suite's JIT tests would return early.
        inherited = {name: value for name, value in os.environ.items() if name != "GITHUB_ACTIONS"}
        cache = tempfile.mkdtemp(dir=self.scratch)
        own = {"WEFT_CACHE": cache, "GRAPHBLAS_CACHE_PATH": cache, "PYTHONPATH": str(HERE)}
        own |= {"WEFT_TEST_INSTALL": "1"} if self.arguments.wheel else {}
        own["PYTHONDONTWRITEBYTECODE"] = "1"
        return subprocess.run([*launcher, *command], cwd=self.scratch, env=inherited | own | variables).returncode == 0

    def client(self) -> bool:
        """A C program that was compiled against the peer's header and linked to the peer."""
        include, library = self.prefix / "include/suitesparse", self.prefix / "lib"
        if not include.exists():
            print("Skipped: only conda's package has the header.")
            return True
        program = self.scratch / "client"
        link = [f"-L{library}", f"-Wl,-rpath,{library},--disable-new-dtags", "-lgraphblas"]
        subprocess.run(["cc", "-O2", f"-I{include}", HERE / "client.c", "-o", program, *link], check=True)
        return self.run(program, *([] if self.arguments.on_peer else ["--expect-weft"]))

    def blobs(self) -> bool:
        command = [str(self.build / "weft_tests"), "--gtest_filter=PeerBlob.*", "--gtest_brief=1"]
        # Preloaded, the stand-in takes libweft's place, and the test can load the peer beside it.
        libraries = {
            "LD_PRELOAD": str(self.build / f"compat/libgraphblas.so.{self.version}"),
            "WEFT_PEER_LIBRARY": str(peer_library(self.prefix)),
        }
        return subprocess.run(command, env=os.environ | libraries).returncode == 0

    def binding(self) -> bool:
        """The tests of suitesparse-graphblas, the layer under python-graphblas."""
        path = os.pathsep.join([str(HERE), str(newest_binding(self.prefix))])
        return self.run(*self.pytest(), "--pyargs", "suitesparse_graphblas", PYTHONPATH=path)

    def pytest(self) -> list[str]:
        command = [str(self.python), "-m", "pytest", "-q", "-p", "weft_plugin", "-p", "no:cacheprovider"]
        return command + ["--on-peer"] * self.arguments.on_peer

    def networkx(self) -> bool:
        return self.run(self.python, HERE / "networkx_backend.py", *([GRAPH] if GRAPH.exists() else []))

    def suite(self) -> bool:
        return all([self.suite_in(mode) for mode in self.arguments.mode or MODES])

    def suite_in(self, mode: str) -> bool:
        report = self.scratch / f"{mode}.xml"
        options = ["--runslow", f"--junitxml={report}"] + ["--blocking"] * (mode == "blocking")
        options += ["-k", self.arguments.k] if self.arguments.k else []
        if not self.run(*self.pytest(), *options, "--pyargs", "graphblas"):
            return False
        counts = ElementTree.parse(report).getroot()[0].attrib
        skipped = int(counts["skipped"])
        return bool(self.arguments.k) or (int(counts["tests"]) - skipped >= PEER_PASSES and skipped <= PEER_SKIPS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="Weft's build folder")
    parser.add_argument("--environments", type=Path, help="where to install the clients; BUILD/dropin by default")
    parser.add_argument("--version", type=int, choices=[9, 10], action="append", help="both by default")
    parser.add_argument("--check", choices=CHECKS, action="append", help="all by default")
    parser.add_argument("--mode", choices=MODES, action="append", help="of the suite; both by default")
    parser.add_argument("-k", help="run only the suite's tests that match, as in pytest")
    parser.add_argument("--on-peer", action="store_true", help="run on SuiteSparse:GraphBLAS instead, to compare")
    parser.add_argument("--wheel", type=Path, help="call this Python package's install(), and use no launcher")
    arguments = parser.parse_args()
    usual = PEER_CHECKS if arguments.on_peer else WHEEL_CHECKS if arguments.wheel else CHECKS

    failed = []
    for version in arguments.version or [9, 10]:
        with tempfile.TemporaryDirectory() as scratch:
            checks = Checks(arguments, version, Path(scratch))
            for name in arguments.check or usual:
                print(f"== {name}, version {version}", flush=True)
                if not getattr(checks, name)():
                    failed.append(f"{name} on version {version}")
    if failed:
        sys.exit("Failed: " + ", ".join(failed))
    print("All passed.")


if __name__ == "__main__":
    main()
