"""Checks of weft_graphblas.mpi, which every rank runs. `python -m mpi4py` ends them all if one fails."""

import sys

import networkx as nx
import numpy as np
import pytest
import scipy.sparse as sp
import weft_graphblas as wg
from mpi4py import MPI
from weft_graphblas import mpi

grid = mpi.Grid(MPI.COMM_WORLD)
is_last = grid.rank == grid.size - 1
checks = []


def sample(seed, shape, density=0.2):
    a = sp.random_array(shape, density=density, random_state=seed, format="coo")
    a.data = np.ceil(a.data * 9)
    return a


def spread(a, on=grid):
    own = slice(on.rank, None, on.size)
    return mpi.Matrix.from_coo(on, a.row[own], a.col[own], a.data[own], a.shape)


def cells(a):
    return a.gather().to_numpy()


@checks.append
def arithmetic_agrees_with_scipy():
    a, b, m = sample(1, (20, 30)), sample(2, (30, 20)), sample(3, (20, 20))
    A, B, M = spread(a), spread(b), spread(m)
    assert (A.shape, A.T.shape, A.nnz, A.sum()) == ((20, 30), (30, 20), a.nnz, a.sum())
    assert (cells(A @ B) == (a @ b).toarray()).all()
    assert (cells(A.matmul(B, mask=M.T, complement=True)) == (a @ b).toarray() * (m.T.toarray() == 0)).all()
    assert (cells(np.float64(2) * abs(-A - B.T) / 4 + A * B.T) == ((a + b.T) / 2 + a * b.T).toarray()).all()
    shifted = (a.toarray() != 0).T * (a.T.toarray() + range(20))
    assert (cells(A.T.select("i > j").apply("x + j", np.int32)) == np.tril(shifted, -1)).all()
    assert (cells(A.matmul(B, "min_plus")) == wg.Matrix(a).matmul(b, "min_plus").to_numpy()).all()
    assert (A.sum(0).gather() == a.sum(0)).all() and (A.reduce("max", 1).gather() == a.max(1).toarray().ravel()).all()
    i, j, x = A.T.local_coo()
    assert (a.toarray()[j, i] == x).all() and MPI.COMM_WORLD.allreduce(len(x)) == a.nnz
    assert (A.gather(0) is None) == (grid.rank != 0)

    first = slice(None) if grid.rank == 0 else slice(0)
    u = mpi.Vector.from_coo(grid, np.arange(30)[first], np.arange(30.0)[first], 30)
    assert ((A @ u).gather() == a @ np.arange(30)).all() and ((u @ B).gather() == np.arange(30) @ b).all()
    assert (u[mpi.Vector.full(grid, 3, 7)].gather() == 7).all()


@checks.append
def a_struct_is_multiplied_by_c_text():
    path = wg.struct_dtype("double length; int64_t hops;")
    values = np.array([(1.5, 1), (2.0, 1)], path)[: 2 * is_last]
    A = mpi.Matrix.from_coo(grid, [0, 2**40][: 2 * is_last], [2**40, 5][: 2 * is_last], values, (2**41, 2**41))
    ring = wg.Semiring(
        "x.length < y.length ? x : y", "z.length = x.length + y.length; z.hops = x.hops + y.hops;", (np.inf, 0)
    )
    assert A.matmul(A, ring).gather()[0, 5].tolist() == (3.5, 2)
    assert mpi.bfs(A.T, 5).reduce("max") == 2


@checks.append
def algorithms_agree_with_networkx():
    a = sample(4, (60, 60), 0.04)
    A, G = spread(a), nx.from_scipy_sparse_array(a, create_using=nx.DiGraph)

    def as_dict(vector):
        return {v: x for v, x in enumerate(vector.gather(fill=-1)) if x >= 0}

    assert as_dict(mpi.bfs(A, 3)) == nx.single_source_shortest_path_length(G, 3)
    assert as_dict(mpi.sssp(A, [3, 9])) == nx.multi_source_dijkstra_path_length(G, [3, 9])
    assert as_dict(mpi.pagerank(A, weighted=True)) == pytest.approx(nx.pagerank(G, tol=1e-13, max_iter=999))
    for strong, groups in [(False, nx.weakly_connected_components(G)), (True, nx.strongly_connected_components(G))]:
        assert as_dict(mpi.components(A, strong=strong)) == {v: min(group) for group in groups for v in group}
    assert mpi.triangles(A) == sum(nx.triangles(G.to_undirected()).values()) // 3


@checks.append
def files_are_read_back_on_fewer_ranks():
    a = sample(5, (90, 90), 0.5)
    half = mpi.Grid(MPI.COMM_WORLD.Split(grid.rank % 2), contiguous=True, columns=1)
    for name in ["a.mtx.gz", "a.ckpt"]:
        spread(a).T.write(name)
        assert (cells(mpi.Matrix.read(half, name)) == a.T.toarray()).all()
    with pytest.raises(FileNotFoundError), grid.together():
        mpi.Matrix.read(grid, "missing.mtx")


@checks.append
def a_mistake_on_one_rank_is_raised_on_all():
    A, on_last = spread(sample(6, (9, 9))), f"^on rank {grid.size - 1}: "
    with pytest.raises(IndexError, match=on_last + "index -1 is negative"):
        mpi.Matrix.from_coo(grid, [-is_last], [0], [1.0], (9, 9))
    with pytest.raises(IndexError, match=on_last + r"tuple 0 is at \(9, 0\)"):
        mpi.Matrix.from_coo(grid, [9 * is_last], [0], [1.0], (9, 9))
    with pytest.raises(ValueError, match=on_last + "there is no semiring"):
        A.matmul(A, "nonsense" if is_last else "plus_times")
    with pytest.raises(TypeError, match=on_last):
        A + (1 if is_last else A)
    with pytest.raises(RuntimeError, match=on_last + "ZeroDivisionError"), grid.together():
        A = A * (1 / (not is_last))
    with pytest.raises(ValueError, match="negative length"):
        mpi.sssp(-(A + A.T), range(9))
    with pytest.raises(ValueError, match=on_last + "rows must be an integer"):
        mpi.Grid(rows=1.0 if is_last else 1)
    with pytest.raises(SystemExit if is_last else RuntimeError), grid.together():
        if is_last:
            sys.exit()
    alone = mpi.Grid(MPI.COMM_SELF)
    with pytest.raises(IndexError, match=on_last), grid.together():
        mpi.Matrix.from_coo(alone, [9 * is_last], [0], [1.0], (9, 9))
    with pytest.raises(TypeError, match="a graph is a distributed Matrix"):
        mpi.bfs(None, 0)
    assert A.nnz == 16


@checks.append
def ranks_must_agree_on_the_dtype():
    given = ([1], [2], np.array([7], np.int16)) if is_last else ([], [], [])
    assert mpi.Matrix.from_coo(grid, *given, (3, 3), dtype=np.int16).sum() == 7
    if grid.size > 1:
        with pytest.raises(ValueError, match="types"):
            mpi.Matrix.from_coo(grid, *given, (3, 3))


for check in checks:
    check()
if grid.rank == 0:
    print(len(checks), "checks")
