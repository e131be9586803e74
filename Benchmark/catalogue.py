"""Which workloads run on which inputs. A case is named workload/shape."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

REAL = "real"  # the shape of the graph given as a file


@dataclass(frozen=True)
class Case:
    workload: str
    shape: str
    rows: int
    scales: bool = True

    @property
    def name(self) -> str:
        return f"{self.workload}/{self.shape}"


# Rows that give 8M entries (uniform), 15M (kronecker), 12M (mesh) and 5M (road).
ROWS = {"uniform": 2**20, "kronecker": 2**19, "mesh": 120**3, "road": 1400**2, "grid": 1000**2, REAL: 0}


def on(workload: str, *shapes: str, **sized_shapes: int) -> list[Case]:
    rows = {shape: ROWS[shape] for shape in shapes} | sized_shapes
    return [Case(workload, shape, count, scales=shape != REAL) for shape, count in rows.items()]


CORE = [
    *on("build", "uniform"),
    *on("transpose", "uniform"),
    *on("mxv", "mesh", "kronecker"),
    *on("square", mesh=96**3, uniform=2**18),
    *on("times_dense", uniform=2**18),
    *on("triangles", kronecker=2**17),
    *on("bfs", "kronecker", "grid"),
    *on("min_plus", "kronecker"),
    *on("cg", "mesh"),
    *on("chain", dense=2**23),
    *on("add", "uniform"),
    *on("mult", "uniform"),
    *on("select", "kronecker"),
    *on("apply", "kronecker"),
    *on("reduce_rows", "kronecker"),
    *on("extract", "kronecker"),
    *on("assign", "kronecker"),
    *on("updates", uniform=2**18),
    Case("tiny_calls", "uniform", 32, scales=False),
]

SHAPES = [
    *on("build", "mesh", "road", REAL, kronecker=2**18),
    *on("transpose", "kronecker", "mesh", "road", REAL),
    *on("mxv", "uniform", "road", REAL),
    *on("mxv_changed", "kronecker", "mesh"),
    *on("square", "road", REAL, kronecker=2**13),
    *on("times_dense", REAL, kronecker=2**17, mesh=64**3),
    *on("triangles", "uniform", "mesh", REAL),
    *on("bfs", "uniform", "mesh", "road", REAL),
    *on("min_plus", "uniform", REAL),
    *on("cg", "road", kronecker=2**18),
    *on("chain", in_cache=2**16),
    *on("add", "kronecker", "road", REAL),
    *on("mult", "kronecker", "road", REAL),
    *on("select", "uniform", "road", REAL),
    *on("apply", "mesh", REAL),
    *on("reduce_rows", "uniform", "road", REAL),
    *on("extract", "uniform", "mesh", REAL),
    *on("assign", "uniform", "mesh", REAL),
    *on("updates", REAL, kronecker=2**16),
    Case("tiny_calls", "mesh", 27, scales=False),
]

# As LAGraph writes them. Roads take hundreds of steps, and labels would take that many over the whole graph.
GRAPHS = {"kronecker": 2**18, "uniform": 2**18, "road": 600**2}
LOOPS = (
    *("parents", "delta_stepping", "betweenness", "fast_sv", "label_propagation"),
    *("pagerank_fp32", "core_numbers", "spanning_forest", "independent_set"),
)
PROGRAMS = [
    *(case for workload in LOOPS for case in on(workload, REAL, **GRAPHS)),
    *on("strong_components", REAL, kronecker=2**17, uniform=2**17),
]

# These allocate large arrays of their own in each round, so Weft's process is given the tuned allocator too.
ALLOCATING = ("fast_sv", "label_propagation", "spanning_forest")

# Products with one large skewed matrix. The first starts from a changed matrix, and so pays for any plan.
REPEATED = [*on("hundred_mxv", kronecker=2**21), *on("pagerank", kronecker=2**21)]

ALGORITHMS = [
    *on("user_square", uniform=2**17, mesh=64**3),
    *on("pagerank", "kronecker", "road", REAL),
    *on("shortest_paths", "kronecker", REAL, road=700**2),
    *on("components", "kronecker", "road", REAL),
    *on("triangle_program", REAL, kronecker=2**16),
    *on("kronecker_select", uniform=2**12),
]

# The functions of graphblas-algorithms that client/algorithms.py calls.
CLIENT_ALGORITHMS = (
    *("pagerank", "hits", "katz", "eigenvector", "in_degrees", "triangles", "clustering", "squares", "k_truss"),
    *("bellman_ford", "bellman_fords", "path_lengths", "many_lengths", "floyd_warshall", "ancestors", "has_path"),
    *("weak_component", "reciprocity", "s_metric", "cut_size", "ego_graph", "compose", "laplacian"),
)
CLIENT = [
    case
    for shape, rows in {"kronecker": 2**16, "road": 300**2, REAL: 0}.items()
    for workload in CLIENT_ALGORITHMS
    for case in on(workload, **{shape: rows})
]

THREADS = CORE + [case for case in PROGRAMS if case.shape == "kronecker"]

PLAIN = ("build", "transpose", "mxv", "square", "times_dense", "add", "mult", "apply", "reduce_rows")
RIVALS = [case for case in CORE if case.workload in PLAIN]
DEFERRED = ("mxv", "triangles", "cg", "chain", "apply", "select", "bfs", "tiny_calls", "pagerank", "kronecker_select")
FUSION = [case for case in CORE + ALGORITHMS if case.workload in DEFERRED] + on("chain", in_cache=2**16)

# The least bytes that a workload must move, from its input's rows and entries and its result's entries.
TRAFFIC: dict[str, Callable[[int, int, int], int]] = {
    "mxv": lambda n, entries, _: 10 * (12 * entries + 20 * n),
    "cg": lambda n, entries, _: 10 * (12 * entries + 84 * n),
    "chain": lambda n, _, __: (3 * 16 + 24) * n,
    "add": lambda n, entries, result: 12 * (2 * entries + result + n),
    "select": lambda n, entries, result: 12 * (entries + result) + 8 * n,
    "apply": lambda _, entries, __: 16 * entries,
    "reduce_rows": lambda n, entries, _: 8 * entries + 12 * n,
}
BANDWIDTH = [case for case in CORE if case.workload in TRAFFIC]

# On a user type, so that neither library has the kernels built in.
COMPILE = [
    Case(f"user_{operation}", "uniform", 1000, scales=False)
    for operation in ("square", "mxv", "add", "mult", "apply", "reduce")
]
COLD_START = Case("user_six", "uniform", 1000, scales=False)
TIERS = [Case("user_six", "uniform", rows, scales=False) for rows in (10**3, 10**4, 10**5, 10**6)]

SETS = {
    "core": CORE,
    "shapes": SHAPES,
    "programs": PROGRAMS + ALGORITHMS,
    "loops": PROGRAMS,
    "repeated": REPEATED,
    "all": CORE + SHAPES + PROGRAMS + ALGORITHMS,
}
