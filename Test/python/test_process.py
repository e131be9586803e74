"""What needs a process of its own: install(), Ctrl-C, the GIL, and the manual's examples."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

USE_BOTH = """
import sys, numpy as np, weft_graphblas as weft
use_weft = lambda: print((weft.Matrix(np.eye(2)) * 2).sum())
if sys.argv[1] == "first": use_weft()
weft.install(), weft.install()
import graphblas as gb
A = gb.Matrix.from_coo([0, 1], [1, 0], [2.0, 3.0])
cube = gb.unary.ss.register_new("cube", "void cube(double* z, double* x) { *z = *x * *x * *x; }", "FP64", "FP64")
print(list((A @ A).new().apply(cube).new().ss.iteritems()), "libgraphblas" in open("/proc/self/maps").read())
if sys.argv[1] == "last": use_weft()
"""


@pytest.mark.parametrize("when", ["first", "last"])
def test_python_graphblas_runs_on_weft_with_a_jit(python, when):
    assert sorted(python(USE_BOTH, when).splitlines()) == ["4.0", "[(0, 0, 216.0), (1, 1, 216.0)] False"]


def test_install_raises_when_it_is_too_late(python):
    assert "too late" in python("""
        import graphblas, numpy as np, weft_graphblas as weft
        A = graphblas.Matrix.from_coo([0], [0], [3])
        try:
            weft.install()
        except RuntimeError as error:
            print(error)
        assert weft.Matrix(np.eye(2)).sum() == 2 and (A @ A).new()[0, 0] == 9
    """)


def test_install_says_when_there_is_nothing_to_take_over(python):
    assert "python-graphblas is not installed" in python("""
        import sys, weft_graphblas
        sys.modules["suitesparse_graphblas"] = None
        try:
            weft_graphblas.install()
        except ModuleNotFoundError as error:
            print(error)
    """)


def test_importing_networkx_does_not_load_the_package(python):
    assert (
        python("import sys, networkx; print('weft_graphblas' in sys.modules, 'weft' in networkx.pagerank.backends)")
        == "False True\n"
    )


# Each would take hours. The signal comes from a thread, which can run only if the call has released the GIL.
@pytest.mark.parametrize(
    "call",
    [
        "nx.betweenness_centrality(G)",
        "nx.pagerank(G, alpha=1, tol=1e-300, max_iter=10**9, nstart={0: 1})",
        "weft.Matrix(np.ones((400_000, 8))).similar()",
    ],
)
def test_ctrl_c_stops_a_long_call(python, call):
    printed = python(f"""
        import os, signal, threading, networkx as nx, numpy as np, weft_graphblas as weft
        from weft_graphblas.networkx import Graph
        signal.signal(signal.SIGINT, signal.default_int_handler)
        n = 1_000_000
        G = Graph.from_matrix(weft.Matrix.from_coo(np.arange(n), (np.arange(n) + 1) % n, 1, (n, n)))
        threading.Timer(2, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {call}
        except KeyboardInterrupt:
            print("stopped", nx.number_strongly_connected_components(G))
    """)
    assert printed == "stopped 1\n"


def test_a_forked_worker_can_use_its_parents_matrices(python):
    assert (
        python("""
        import multiprocessing, scipy.sparse as sp, weft_graphblas as weft
        M = weft.Matrix(sp.eye_array(500_000, format="csr"), copy=True)
        def square(scale): return M @ M * scale
        square(1)
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print([int(result.sum()) for result in pool.map(square, [1, 2])])
    """)
        == "[500000, 1000000]\n"
    )


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/similarity.md", "docs/solve.md"])
def test_the_manuals_examples_print_what_it_says(python, page):
    """A page's examples make one program, in which each print is followed by its output as a comment."""
    program = "".join(re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S))
    expected = re.findall(r"print\(.*\)  +# (.*)", program)
    assert expected and python(program).splitlines() == expected
