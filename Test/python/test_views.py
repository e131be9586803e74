"""Arrays are shared, and whatever is done to them gives the right answer or an error."""

import gc
import threading

import numpy as np
import pytest
import scipy.sparse as sp
from hypothesis import given
from hypothesis import strategies as st
from specimens import assert_same, random_csr
from weft_graphblas import Matrix


@pytest.mark.parametrize("form", [sp.csr_array, sp.csc_array, sp.csr_matrix])
def test_a_view_copies_nothing(form):
    A = form(random_csr(30, 20, 4))
    M = Matrix.from_scipy(A)
    assert M.is_view and not M.copy().is_view and not Matrix.from_scipy(A.tocoo()).is_view
    for back in (M.to_scipy(), M.T.to_scipy()):
        assert isinstance(back, sp.sparray)
        assert np.shares_memory(back.data, A.data) and np.shares_memory(back.indices, A.indices)
    assert not np.shares_memory(M.to_scipy(copy=True).data, A.data)


@pytest.mark.parametrize("jumbled", [False, True])
def test_a_view_follows_every_change(jumbled):
    A, x = random_csr(300, 300, 6), np.arange(300.0)
    A = A @ A if jumbled else A
    M = Matrix.from_scipy(A)

    def swap_two_indices():
        A.indices[[0, 1]] = A.indices[[1, 0]]

    def repeat_an_index():
        A.indices[1] = A.indices[0]

    def drop_half():
        A.data[::2] = 0
        A.eliminate_zeros()

    def replace_the_values():
        A.data = A.data.astype(np.complex64) * 1j

    for change in (lambda: A.data.fill(3), swap_two_indices, repeat_an_index, drop_half, replace_the_values):
        for _ in range(12):  # often enough for anything to be remembered
            M @ x, M.T @ x
        change()
        fresh = sp.csr_array((A.data.copy(), A.indices.copy(), A.indptr.copy()), shape=A.shape)
        assert_same(M @ x, fresh @ x)
        assert_same(M.T @ x, fresh.T @ x)
    A.resize((10, 20))
    assert M.shape == (10, 20)
    assert_same(M.to_numpy(), A)


def test_results_and_copies_do_not_follow():
    A, cells = random_csr(2000, 2000, 20), np.ones((300, 300))
    M, D, before = Matrix(A), Matrix(cells), A.copy()
    results = [M.copy(), M * 1, M.astype(A.dtype), M.conj(), M[:, :], M + 0 * M, M.select("1"), M**1]
    dense_results = [D.copy(), D * 1, D.conj(), D.to_numpy(), D.to_scipy(), D.T.astype(float)]
    A.data[:], A.indices[:], cells[:] = 7, 0, 7
    for result in results:
        assert_same(result, before)
    for result in dense_results:
        assert_same(result, np.ones((300, 300)))
    assert D.sum() == 7 * cells.size


def test_arrays_given_to_scipy_belong_to_no_other_matrix():
    A = random_csr(500, 500, 8)
    owner = Matrix(A, copy=True)
    others = [owner.copy(), owner * 1, owner.T.copy().T]
    shared = owner.to_scipy()
    assert np.shares_memory(owner.T.to_scipy().data, shared.data)
    shared.data[:] = 1
    assert owner.sum() == A.nnz
    shared.indices[:] = -1
    for other in others:
        assert_same(other, A)


def test_arrays_outlive_their_first_owners():
    M = Matrix(random_csr(2000, 2000, 8))
    product = (M @ M).to_scipy().data
    gc.collect()
    assert [(M @ M * 0).sum() for _ in range(3)] == [0, 0, 0]
    A = random_csr(2000, 2000, 8)
    assert product.sum() == (A @ A).sum()


@pytest.mark.parametrize(
    ("array", "place", "value", "words"),
    [
        ("indices", 3, 20, "entry 3 has index 20"),
        ("indices", 3, -1, "entry 3 has index -1"),
        ("indptr", 0, 1, "start at 1"),
        ("indptr", 4, -7, "do not ascend"),
        ("indptr", -1, 10**6, "end at 1000000"),
    ],
)
@pytest.mark.parametrize("width", [np.int32, np.int64])
def test_damage_is_named(array, place, value, words, width):
    A = random_csr(20, 20, 3)
    A.indptr, A.indices = A.indptr.astype(width), A.indices.astype(width)
    M = Matrix(A)
    getattr(A, array)[place] = value
    with pytest.raises(ValueError, match=words):
        M @ M


@given(st.sampled_from(["indptr", "indices", "data"]), st.integers(0, 19), st.integers(-(2**63), 2**63 - 1) | st.none())
def test_any_damage_gives_an_error_or_a_sound_matrix(name, place, value):
    A = random_csr(20, 20, 3)
    M, array = Matrix(A), getattr(A, name).astype(np.int64)
    array[place] = value or 0
    setattr(A, name, array[:place] if value is None else array)
    try:
        product = M @ M
    except ValueError:
        return
    product.to_scipy().check_format(full_check=True)


def test_another_thread_may_scribble_during_a_call():
    A = random_csr(20_000, 20_000, 8)
    M, sound, done = Matrix(A), A.indices.copy(), threading.Event()

    def scribble():
        while not done.is_set():
            A.indices[::997] = 2**31 - 1
            A.indices[:] = sound

    thread = threading.Thread(target=scribble)
    thread.start()
    try:
        for _ in range(100):
            try:
                assert (M @ np.ones(20_000)).sum() == A.data.sum()
            except ValueError as error:
                assert "index" in str(error)
    finally:
        done.set()
        thread.join()


def test_threads_may_use_a_matrix_while_one_hands_it_to_scipy():
    A = random_csr(3000, 3000, 8)
    for _ in range(10):
        M, sums = Matrix(A, copy=True), []
        calls = [lambda M=M: (M @ M).sum(), lambda M=M: (M.to_scipy() @ A).sum(), lambda M=M: (M.T @ M.T).sum()]
        threads = [threading.Thread(target=lambda call=call, sums=sums: sums.append(call())) for call in calls]
        [thread.start() for thread in threads], [thread.join() for thread in threads]
        assert sums == [(A @ A).sum()] * 3
