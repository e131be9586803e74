"""A pytest plugin for python-graphblas's own suite. It fixes the settings that the suite would otherwise draw at
random, and fails a run that did not use Weft, or whose JIT tests returned early."""

import ctypes
import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest  # type: ignore[import-not-found, unused-ignore]
from loaded import stand_in

COMPILING_TESTS = {f"test_jit_{name}" for name in ("udt", "unary", "binary", "indexunary", "select")}

if os.environ.get("WEFT_TEST_INSTALL"):  # now, since the suite's conftest imports graphblas
    import weft_graphblas

    weft_graphblas.install()


def pytest_addoption(parser: Any) -> None:
    parser.addoption("--backend", default="suitesparse")
    for flag in ("--blocking", "--randomly", "--mapnumpy", "--record", "--runslow", "--on-peer"):
        parser.addoption(flag, action="store_true")


def compiled_modules() -> int:
    return sum(1 for _ in Path(os.environ["WEFT_CACHE"]).rglob("*.so"))


class Proofs:
    @pytest.hookimpl(wrapper=True)  # type: ignore[misc, untyped-decorator, unused-ignore]
    def pytest_runtest_call(self, item: Any) -> Generator[None, None, None]:
        before = compiled_modules() if item.name in COMPILING_TESTS else None
        yield
        assert before is None or compiled_modules() > before, "this test of the JIT compiled nothing"

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        path = stand_in()
        launches = (ctypes.c_uint64 * 16)()
        assert ctypes.CDLL(path).Weft_launches(launches) == 0
        terminalreporter.write_line(f"Only {path} was loaded; it launched {sum(launches[:5])} kernels.")


def pytest_configure(config: Any) -> None:
    if not config.getoption("--on-peer"):
        config.pluginmanager.register(Proofs())
