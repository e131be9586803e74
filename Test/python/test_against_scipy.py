"""Properties: each operation gives what SciPy does, in every format, dtype and index width."""

import operator
import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
import scipy.sparse.linalg as solvers
from hypothesis import given
from hypothesis import strategies as st
from specimens import DTYPES, REAL_DTYPES, arrays, assert_same, pairs, random_csr, sizes, sparse
from weft_graphblas import Matrix

pytestmark = pytest.mark.filterwarnings("ignore::scipy.sparse.SparseEfficiencyWarning")


def native(array):
    return array.astype(array.dtype.newbyteorder("="))


@given(st.data(), sizes, sizes)
def test_entries_come_back_as_they_went_in(data, m, n):
    M, A = data.draw(pairs(m, n))
    assert M.nnz == A.nnz
    assert_same(M.to_numpy(), A)
    rows, columns, values = M.to_coo()
    assert_same(Matrix.from_coo(rows, columns, values, (m, n)), A)
    assert_same(pickle.loads(pickle.dumps(M)), A)
    assert_same(M.to_scipy(copy=True), A)
    assert_same(M, A)
    assert_same(M.T, A.T)


@given(st.data(), sizes, sizes)
def test_an_array_is_a_full_matrix(data, m, n):
    array = data.draw(arrays((m, n)))
    M = Matrix.from_numpy(array, copy=data.draw(st.booleans()))
    assert M.nnz == array.size
    assert_same(M.T.to_numpy(), native(array).T)
    assert_same(M, native(array))


@given(st.data(), sizes, sizes, sizes)
def test_products_of_matrices(data, m, k, n):
    (M, A), (N, B) = data.draw(pairs(m, k)), data.draw(pairs(k, n))
    assert_same(M @ N, A @ B)
    assert_same(M @ B, A @ B)
    assert_same(A @ N, A @ B)
    assert_same(M.T @ M, A.T @ A)


@given(st.data(), sizes, sizes, st.sampled_from([(), (0,), (1,), (3,), (20,)]))
def test_products_with_arrays(data, m, n, more):
    M, A = data.draw(pairs(m, n))
    right, left = data.draw(arrays((n, *more))), data.draw(arrays((*more, m)))
    assert_same(M @ right, A @ native(right))
    assert_same(left @ M, native(left) @ A)
    assert_same(M.rmatvec(left.T), A.conj().T @ native(left).T)


@pytest.mark.parametrize("form", ["csr", "csc"])
def test_a_few_rows_of_a_large_view(form):
    B, A = random_csr(100_000, 500, 8), random_csr(3, 100_000, 20, seed=1)
    if form == "csr":
        assert_same(A @ Matrix(B), A @ B)
    else:
        assert_same(Matrix(B.T) @ A.T, B.T @ A.T)
    for rows, columns in [(7, slice(None)), ([9, 3, 9], slice(5, 400)), (slice(10, 20), [4, 2])]:
        expected = B[np.atleast_1d(np.arange(100_000)[rows])][:, columns]
        assert_same(Matrix(B)[rows, columns] if form == "csr" else Matrix(B.T)[columns, rows].T, expected)
    B.indptr[A.indices[0]] = -5
    with pytest.raises(ValueError, match="offsets"):
        A @ Matrix(B)


@given(st.data(), sizes, sizes, st.sampled_from([operator.add, operator.sub, operator.mul]))
def test_arithmetic_between_matrices(data, m, n, op):
    (M, A), (N, B) = data.draw(pairs(m, n)), data.draw(pairs(m, n))
    expected = op(A, B).astype(np.promote_types(A.dtype, B.dtype))
    assert_same(op(M, N), expected)
    assert_same(op(A, N), expected)


@given(st.data(), sizes, sizes, st.sampled_from([2, 0.5, 2j, True, np.float32(4), np.int16(2)]))
def test_arithmetic_with_scalars(data, m, n, y):
    M, A = data.draw(pairs(m, n))
    cells = A.toarray()
    assert_same(M * y, cells * y)
    assert_same(y * M, y * cells)
    assert_same((M / y).to_numpy().astype(complex), (cells / y).astype(complex))
    assert_same(abs(M).to_numpy().astype(np.float16), abs(cells).astype(np.float16))
    assert_same(M.conj(), cells.conj().astype(A.dtype))
    assert_same(sum([M, M]), cells + cells)
    if A.dtype != bool:
        assert_same(-M, -cells)
    if A.dtype.kind != "c":
        assert_same(M**3, cells**3)


@given(st.data(), sizes, sizes)
def test_arithmetic_with_arrays_broadcasts(data, m, n):
    M, A = data.draw(pairs(m, n))
    y = data.draw(arrays(data.draw(st.sampled_from([(m, n), (n,), (1, n), (m, 1), (1, 1)]))))
    assert_same(M * y, A.toarray() * y)
    assert_same(y + M, y + A.toarray())
    divisors = np.where(y == 0, 2.0, 4.0)
    assert_same(M / divisors, A.toarray() / divisors)


@given(st.data(), sizes.filter(bool), sizes.filter(bool), st.sampled_from([None, 0, 1, -1, -2]))
def test_reductions(data, m, n, axis):
    M, A = data.draw(pairs(m, n))
    assert_same(M.sum(axis), A.toarray().sum(axis))
    np.testing.assert_allclose(M.mean(axis), A.toarray().mean(axis), rtol=1e-6, strict=True)
    if A.dtype.kind == "f" and A.nnz and data.draw(st.booleans()):
        A.data[0] = np.nan
        M = Matrix(A)
    if A.dtype.kind != "c":
        assert_same(M.min(axis), A.toarray().min(axis))
        assert_same(M.max(axis), A.toarray().max(axis))


@given(st.data(), sizes, sizes, st.sampled_from(DTYPES))
def test_casts(data, m, n, dtype):
    M, A = data.draw(pairs(m, n, REAL_DTYPES))
    assert_same(abs(M).astype(dtype), abs(A.toarray()).astype(dtype))


@given(st.data(), sizes.filter(bool), sizes.filter(bool))
def test_indexing(data, m, n):
    M, A = data.draw(pairs(m, n))
    i, j = data.draw(st.integers(-m, m - 1)), data.draw(st.integers(-n, n - 1))
    rows, columns = data.draw(st.lists(st.integers(-m, m - 1), max_size=9)), data.draw(st.slices(n))
    cells = A.toarray()
    assert_same(M[i, j], cells[i, j])
    assert_same(M[i], cells[[i]])
    assert_same(M[rows, columns], cells[rows, columns])
    assert_same(M[:, cells[0] != 0], cells[:, cells[0] != 0])


@given(st.data(), sizes, sizes)
def test_the_source_is_left_as_it_was(data, m, n):
    source = data.draw(sparse(m, n).filter(lambda matrix: matrix.format in ("csr", "csc")))
    before = [array.copy() for array in (source.indptr, source.indices, source.data)]
    M = Matrix(source)
    assert (M.T @ M + M.T @ M).shape == (n, n) and M.to_numpy().shape == (m, n)
    for array, copy in zip((source.indptr, source.indices, source.data), before, strict=True):
        assert_same(array, copy)


@given(st.data(), sizes, sizes, st.sampled_from([operator.ne, operator.lt, operator.gt]))
def test_comparisons(data, m, n, op):
    (M, A), (N, B) = data.draw(pairs(m, n, REAL_DTYPES)), data.draw(pairs(m, n, REAL_DTYPES))
    a, b = A.toarray(), B.toarray()
    assert op(M, N).nnz == op(a, b).sum()
    assert_same(op(M, N), op(a, b))
    assert_same(M >= 1.5, a >= 1.5)
    assert_same(M == 2, a == 2)
    assert_same(M < -1, a < -1)
    assert_same(M == b, a == b)


def test_numpys_functions_give_the_right_answer_or_refuse():
    cells = np.array([[1, 2], [0, 4]])
    M = Matrix(sp.csr_array(cells))
    assert_same(np.dot(M, M), cells @ cells)
    assert_same(np.dot(cells, M), cells @ cells)
    assert_same(M @ pd.Series([1, 1]), cells.sum(1))
    assert_same(M.T.diagonal(), cells.diagonal())
    assert (np.sum(M), np.max(M), np.trace(M)) == (7, 4, 5)
    assert M.to_numpy(0.5)[1, 0] == 0.5 and M.astype("uint8").to_numpy(-1)[1, 0] == -1
    with pytest.raises(TypeError, match="to_numpy"):
        np.concatenate([M, M])


def test_integer_powers_keep_every_digit():
    assert (Matrix(np.array([[3]])) ** 39)[0, 0] == 3**39


def test_indices_past_32_bits():
    A = sp.csr_array(([1.0, 2.0], [2**31 + 5, 2**33], [0, 1, 2]), shape=(2, 2**33 + 1))
    doubled = (Matrix(A) * 2).to_scipy()
    assert doubled.indices.tolist() == [2**31 + 5, 2**33] and doubled.data.tolist() == [2, 4]
    assert (Matrix(A)[:, : 2**31 + 6] * 2).to_scipy().indices.tolist() == [2**31 + 5]
    assert_same(Matrix(A) @ Matrix(A).T, np.diag([1.0, 4.0]))


def test_a_matrix_too_large_for_scipy_is_refused_and_kept():
    M = Matrix.from_coo([2**50], [7], [1.5], (2**55, 2**55))
    for convert in (M.to_scipy, M.to_numpy):
        with pytest.raises(MemoryError):
            convert()
    assert M[2**50, 7] == 1.5 and "<svg" in M._repr_html_()


@pytest.mark.parametrize("copy", [False, True])
def test_scipys_solvers_take_it(copy):
    A = sp.diags_array([-1.0, 3.0, -1.0], offsets=[-1, 0, 1], shape=(60, 60)).tocsr()
    M, b = Matrix.from_scipy(A, copy=copy), np.arange(60.0)
    for solve in (solvers.cg, solvers.gmres, solvers.bicgstab, solvers.minres, solvers.lsqr, solvers.bicg):
        np.testing.assert_allclose(solve(M, b)[0], solve(A, b)[0], atol=1e-6)
    largest = np.linalg.eigvalsh(A.toarray())[-1]
    assert solvers.eigsh(M, 1)[0][0] == pytest.approx(largest)
    assert solvers.svds(M, 1)[1][0] == pytest.approx(largest)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda M: M @ M, ValueError, "2 by 3 with one of 2 by 3"),
        (lambda M: M @ np.ones(2), ValueError, "2 by 3 with one of 2 by 1"),
        (lambda M: np.ones((2, 4)) @ M, ValueError, "2 by 4 with one of 2 by 3"),
        (lambda M: M == M, ValueError, "every missing entry"),
        (bool, ValueError, "no truth value"),
        (lambda M: M + M.T, ValueError, "differ in shape"),
        (lambda M: M * np.ones(2), ValueError, "broadcast"),
        (lambda M: M + 1, TypeError, "unsupported operand"),
        (lambda M: M**0, ValueError, "missing entries"),
        (lambda M: M[2, 0], IndexError, "outside"),
        (lambda M: M[[0], [1]], IndexError, "pair two lists"),
        (lambda M: M.sum(2), ValueError, "no axis 2"),
        (lambda M: M.astype("float16"), TypeError, "no type for float16"),
        (lambda M: M.matmul(M.T, mask=M), ValueError, "mask"),
        (lambda M: M @ np.ma.masked_array([1, 2, 3]), TypeError, "lose its mask"),
        (lambda M: Matrix.from_scipy(np.eye(2)), TypeError, "scipy.sparse"),
        (lambda M: Matrix.from_numpy([1, 2]), ValueError, "two dimensions"),
        (lambda M: Matrix.from_numpy([["a"]]), TypeError, "no type"),
        (lambda M: Matrix.from_coo([0], [3], [1], (2, 3)), IndexError, "3"),
        (lambda M: Matrix.from_coo([-1], [0], [1], (2, 3)), IndexError, "-1"),
        (lambda M: Matrix.from_coo([0.5], [0], [1], (2, 3)), TypeError, "integers"),
        (lambda M: Matrix.from_coo([0, 0], [0, 0], 1, (2, 3), combine=None), ValueError, "0"),
    ],
)
def test_mistakes_raise_the_usual_exceptions(call, error, words):
    with pytest.raises(error, match=words):
        call(Matrix(sp.csr_array(np.ones((2, 3)))))
