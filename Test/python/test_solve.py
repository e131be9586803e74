import numpy as np
import pytest
import scipy.linalg
import scipy.sparse
from weft_graphblas import Matrix, solve_banded, solve_triangular

RANDOM = np.random.default_rng(7)


def draw(shape, dtype=float):
    values = RANDOM.uniform(-1, 1, shape)
    return (values + 1j * RANDOM.uniform(-1, 1, shape) if np.dtype(dtype).kind == "c" else values).astype(dtype)


def dominant(batch, lower, upper, size, dtype=float):
    ab = draw((*batch, lower + upper + 1, size), dtype)
    ab[..., upper, :] += 2 * (lower + upper + 1)
    return ab


@pytest.mark.parametrize("dtype", [np.float32, float, np.complex64, complex])
@pytest.mark.parametrize("widths", [(1, 1), (0, 1), (2, 1), (0, 0), (9, 3)])
@pytest.mark.parametrize("sides", [(), (1,), (20,)])
def test_one_system_gives_scipys_answer(dtype, widths, sides):
    ab, b = dominant((), *widths, 37, dtype), draw((37, *sides), dtype)
    wanted, x = scipy.linalg.solve_banded(widths, ab, b), solve_banded(widths, ab, b)
    assert (x.dtype, x.shape) == (wanted.dtype, wanted.shape)
    np.testing.assert_allclose(x, wanted, atol=8 * np.finfo(dtype).eps, rtol=0)


@pytest.mark.parametrize(
    ("batch", "b_shape", "x_shape"),
    [
        ((5,), (5, 9), (5, 9)),
        ((9,), (9, 9), (9, 9)),
        ((5,), (9,), (5, 9)),
        ((4, 5), (4, 5, 9), (4, 5, 9)),
        ((4, 1), (5, 9), (4, 5, 9)),
        ((), (30, 9), (30, 9)),
        ((5,), (5, 9, 3), (5, 9, 3)),
        ((5,), (9, 3), (5, 9, 3)),
        ((), (6, 9, 2), (6, 9, 2)),
        ((0,), (0, 9), (0, 9)),
    ],
)
def test_leading_dimensions_broadcast(batch, b_shape, x_shape):
    ab, b = draw((*batch, 3, 9)), draw(b_shape)
    x = solve_banded((1, 1), ab, b)
    assert x.shape == x_shape
    leading = x_shape[: -1 if x_shape[-1] == 9 else -2]
    for place in np.ndindex(leading):
        own_ab, own_b = np.broadcast_to(ab, (*leading, 3, 9))[place], np.broadcast_to(b, x_shape)[place]
        np.testing.assert_allclose(x[place], scipy.linalg.solve_banded((1, 1), own_ab, own_b), rtol=1e-9)


def test_any_layout_gives_the_same_bits_and_is_left_alone():
    ab, b = dominant((40,), 1, 2, 50), draw((40, 50))
    wanted = solve_banded((1, 2), ab, b)

    def in_records(values):
        records = np.zeros(values.shape, [("flag", "i1"), ("value", float)])
        records["value"] = values
        return records["value"]

    for laid in (np.asfortranarray, lambda a: a[..., ::-1].copy()[..., ::-1], lambda a: a.astype(">f8"), in_records):
        own_ab, own_b = laid(ab), laid(b)
        np.testing.assert_array_equal(solve_banded((1, 2), own_ab, own_b), wanted)
        np.testing.assert_array_equal(own_ab, ab)
        np.testing.assert_array_equal(own_b, b)
    x = solve_banded((1, 2), ab, b, overwrite_b=True)
    assert np.shares_memory(x, b)
    np.testing.assert_array_equal(x, wanted)


def test_lists_of_integers_and_empty_systems():
    np.testing.assert_array_equal(solve_banded((1, 0), [[1, 2], [3, 0]], [1, 7]), [1.0, 2.0])
    assert solve_banded((0, 0), np.int16([[3]]), np.int16([1])).dtype == np.float64
    assert solve_banded((1, 1), np.empty((3, 0)), np.empty(0)).shape == (0,)
    np.testing.assert_array_equal(solve_banded((2, 2), [[9], [9], [4], [9], [9]], [2]), [0.5])


def test_a_singular_system_spoils_no_other():
    ab, b = dominant((2, 3), 1, 1, 8), draw((2, 3, 8))
    wanted = solve_banded((1, 1), ab, b)
    ab[1, 2, :, 4] = 0
    with pytest.raises(np.linalg.LinAlgError, match="system 1, 2 is the first: column 4 has no pivot"):
        solve_banded((1, 1), ab, b)
    x, status = solve_banded((1, 1), ab, b, return_status=True)
    assert status.tolist() == [[0, 0, 0], [0, 0, 5]]
    wanted[1, 2] = np.nan
    np.testing.assert_array_equal(x, wanted)


def test_bad_arguments_are_named():
    ab, b = dominant((), 1, 1, 8), draw(8)
    with pytest.raises(ValueError, match=r"l \+ u \+ 1 rows"):
        solve_banded((1, 2), ab, b)
    with pytest.raises(ValueError, match="8 unknowns"):
        solve_banded((1, 1), ab, b[:7])
    with pytest.raises(TypeError, match="cannot solve in"):
        solve_banded((1, 1), ab.astype(np.longdouble), b)
    with pytest.raises(ValueError, match="infs or NaNs"):
        solve_banded((1, 1), [[0, 1, 1], [4, np.inf, 4], [1, 1, 0]], [5, 6, 5])
    b[3] = np.nan
    assert np.isnan(solve_banded((1, 1), ab, b, check_finite=False)).all()
    for overwrite_b in (False, True):
        with pytest.raises(ValueError, match="infs or NaNs"):
            solve_banded((1, 1), ab, b, overwrite_b=overwrite_b)


@pytest.mark.parametrize("lower", [True, False])
@pytest.mark.parametrize("unit_diagonal", [True, False])
@pytest.mark.parametrize("given", [scipy.sparse.csr_array, scipy.sparse.csc_array, Matrix])
def test_a_triangle_gives_scipys_answer(lower, unit_diagonal, given):
    a = draw((30, 30)) * (draw((30, 30)) > 0.7) + 3 * np.eye(30)
    for b in (draw(30), draw((30, 4), complex)):
        wanted = scipy.linalg.solve_triangular(a, b, lower=lower, unit_diagonal=unit_diagonal)
        np.testing.assert_allclose(solve_triangular(given(a), b, lower=lower, unit_diagonal=unit_diagonal), wanted)


def test_a_singular_triangle_is_named():
    with pytest.raises(np.linalg.LinAlgError, match=r"A\(1, 1\) is zero or missing"):
        solve_triangular(scipy.sparse.csr_array([[1.0, 0], [2, 0]]), [1, 2])
