"""Semirings, masks, C text and structs, against plain loops."""

import operator
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from specimens import entries, pairs, random_csr, sizes
from weft_graphblas import Matrix, Semiring, struct_dtype

pytestmark = pytest.mark.filterwarnings("ignore::scipy.sparse.SparseEfficiencyWarning")

NUMBERS = ["int32", "int64", "float32", "float64"]
SEMIRINGS = {
    "plus_times": (operator.add, operator.mul),
    "min_plus": (min, operator.add),
    "max_min": (max, min),
    "plus_pair": (operator.add, lambda x, y: 1),
    "max_second": (max, lambda x, y: y),
    "lor_land": (operator.or_, lambda x, y: bool(x and y)),
    "plus_eq": (operator.add, operator.eq),
    "lor_lt": (operator.or_, operator.lt),
    Semiring("x > y ? x : y", "x * x - y", identity=-1000, dtype=float): (max, lambda x, y: x * x - y),
}
ROUTE = "double length; int64_t ways;"


def product(A, B, add, multiply):
    result, right = {}, entries(B)
    for (i, k), x in entries(A).items():
        for j in range(B.shape[1]):
            if (k, j) in right:
                term = multiply(x, right[k, j])
                result[i, j] = add(result[i, j], term) if (i, j) in result else term
    return result


@st.composite
def masks(draw, m, n):
    """The arguments for one, and whether it allows a place."""
    if draw(st.booleans()):
        return {}, lambda place: True
    mask, structural, complement = draw(pairs(m, n))[0], draw(st.booleans()), draw(st.booleans())
    marked = {place for place, value in entries(mask).items() if structural or value}
    return {"mask": mask, "structural": structural, "complement": complement}, lambda at: (at in marked) != complement


def best(found, k, smallest=False, threshold=None):
    sign, rows = -1 if smallest else 1, {}
    for (i, j), value in sorted(found.items(), key=lambda entry: (-sign * entry[1], entry[0])):
        if (threshold is None or sign * value >= sign * threshold) and len(rows.setdefault(i, [])) < k:
            rows[i].append(((i, j), value))
    return dict(entry for row in rows.values() for entry in row)


@given(st.data(), sizes, sizes, sizes, st.sampled_from(list(SEMIRINGS)))
def test_semirings_and_masks(data, m, k, n, semiring):
    dtypes = NUMBERS if isinstance(semiring, str) else ["float64"]
    A, B = data.draw(pairs(m, k, dtypes))[0], data.draw(pairs(k, n, dtypes))[0]
    options, allows = data.draw(masks(m, n))
    expected = {place: value for place, value in product(A, B, *SEMIRINGS[semiring]).items() if allows(place)}
    assert entries(A.matmul(B, semiring, **options)) == expected

    top = {"k": data.draw(st.sampled_from([0, 1, 3, 20, 10**30])), "smallest": data.draw(st.booleans())}
    top["threshold"] = data.draw(st.sampled_from([None, None, 0, 1.25, -2]))
    assert entries(A.top_k(B, semiring=semiring, **top, **options)) == best(expected, **top)


@pytest.mark.parametrize("k", [1, 10, 70, 700])
@pytest.mark.parametrize("columns", [900, 30_000])
def test_the_top_of_long_rows(k, columns):
    A, B = random_csr(40, 300, 30), random_csr(300, columns, 200, seed=1)
    assert entries(Matrix(A).top_k(B, k)) == best(entries(A @ B), k)


def test_a_nan_is_never_among_the_top():
    assert entries(Matrix(np.array([[1.0]])).top_k(np.array([[np.nan, -np.inf, 2]]), 3)) == {(0, 1): -np.inf, (0, 2): 2}


@given(st.data(), sizes, sizes, st.sampled_from(["cosine", "jaccard"]), st.booleans())
def test_similarities(data, m, n, measure, with_itself):
    A = data.draw(pairs(m, n, NUMBERS))[0]
    B = A if with_itself else data.draw(pairs(data.draw(sizes), n, NUMBERS))[0]
    options, allows = data.draw(masks(m, B.shape[0]))
    a, b = (X.to_numpy().astype(float) if measure == "cosine" else 1.0 * (X.to_numpy() != 0) for X in (A, B))
    expected = {}
    for i, j in product(A, B.T, min, min):
        if allows((i, j)) and not (with_itself and i == j) and (measure == "cosine" or a[i] @ b[j]):
            whole = np.linalg.norm(a[i]) * np.linalg.norm(b[j]) if measure == "cosine" else np.maximum(a[i], b[j]).sum()
            expected[i, j] = a[i] @ b[j] / whole if whole else 0
    found = entries(A.similar(None if with_itself else B, k=3, measure=measure, **options))
    assert found == pytest.approx({place: expected[place] for place in found}, abs=1e-6)
    ranked = [
        [value for _, value in sorted((i, round(x, 4)) for (i, _), x in X.items())] for X in (found, best(expected, 3))
    ]
    assert ranked[0] == pytest.approx(ranked[1], abs=2e-4)


def test_a_product_with_an_array_is_filled_with_the_semirings_zero():
    A = Matrix.from_coo([0, 0], [0, 1], [5.0, 1.0], (2, 2))
    assert A.matmul(np.array([1.0, 2.0]), "min_plus").tolist() == [3, np.inf]
    assert A.matmul(np.array([1.0, 2.0]), mask=np.array([False, True])).tolist() == [0, 0]
    assert A.matmul(np.array([7, 7]), "max_secondi")[0] == 1


def test_integer_distances_do_not_wrap_on_the_semirings_zero():
    A = Matrix.from_coo([0, 1], [1, 2], [2, 3], (3, 3))
    assert A.matmul(A.matmul(np.zeros(3, int), "min_plus"), "min_plus").tolist() == [5, 2**63 - 1, 2**63 - 1]


@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_identical_rows_have_a_cosine_of_one(dtype):
    X = np.random.default_rng(0).random((200, 100), dtype)
    assert entries(Matrix(X).similar(X, k=1, threshold=1)) == {(i, i): 1 for i in range(200)}


def test_pairs_of_bools_are_counted():
    ones = Matrix(np.ones((3, 3), bool))
    assert ones.matmul(ones, "plus_pair")[0, 0] == 3 and (ones @ ones).dtype == bool
    assert Matrix(np.ones((1, 300), "int8")).matmul(np.ones(300, "int8"), "plus_pair")[0] == 300
    assert ones.intersect(ones, "eq", dtype=int).dtype == int


@pytest.mark.parametrize(
    "turn", [lambda M: M, lambda M: Matrix(M.to_scipy(copy=True).T).T, lambda M: Matrix(M.to_scipy(copy=True).tocsc())]
)
def test_c_text_sees_values_and_indices(turn):
    A = turn(Matrix(random_csr(9, 14, 4)))
    given = entries(A)
    assert entries(A.apply("x + 10 * i - j")) == {(i, j): x + 10 * i - j for (i, j), x in given.items()}
    assert entries(A.apply("z = 0; while (z < x) z++; // rounds up", "int8")) == {
        at: np.ceil(x) for at, x in given.items()
    }
    assert entries(A.select("x > 1 && i < j")) == {(i, j): x for (i, j), x in given.items() if x > 1 and i < j}
    assert A.reduce("fmax(x, y)", identity=0) == A.reduce("max") == max(given.values())


def test_union_and_intersection():
    A, B = Matrix.from_coo([0, 0], [0, 1], [1, 2], (1, 3)), Matrix.from_coo([0, 0], [1, 2], [5, 7], (1, 3))
    assert entries(A.intersect(B, "x * 10 + y")) == {(0, 1): 25}
    assert entries(A.intersect(B, "lt")) == {(0, 1): True}
    assert entries(A.union(B, "minus")) == {(0, 0): 1, (0, 1): -3, (0, 2): 7}
    assert entries(A.union(B, "minus", fill=100)) == {(0, 0): -99, (0, 1): -3, (0, 2): 93}
    assert entries(A.union(B, "plus", fill=0.5)) == {(0, 0): 1.5, (0, 1): 7, (0, 2): 7.5}


def test_structs_count_shortest_routes():
    A = Matrix.from_coo([0, 0, 1, 2], [1, 2, 3, 3], [1.0, 2.0, 2.0, 1.0], (4, 4))
    routes = A.apply("z.length = x; z.ways = 1;", ROUTE)
    shorter = "z = x.length < y.length ? x : y; if (x.length == y.length) z.ways = x.ways + y.ways;"
    semiring = Semiring(shorter, "z.length = x.length + y.length; z.ways = x.ways * y.ways;", identity=(np.inf, 0))
    twice = pickle.loads(pickle.dumps(routes.matmul(routes, semiring)))
    assert twice.dtype == struct_dtype(ROUTE) and entries(twice) == {(0, 3): (3.0, 2)}
    assert entries(twice.apply("x.ways", int)) == {(0, 3): 2}
    assert routes.reduce(shorter, axis=1, identity=(np.inf, 0)).tolist() == [(1, 1), (2, 1), (1, 1), (np.inf, 0)]
    with pytest.raises(TypeError, match="cannot hold structs"):
        twice.to_scipy()
    with pytest.raises(TypeError, match="not defined"):
        routes @ routes


@pytest.mark.parametrize(
    "dtype",
    [
        struct_dtype("int8_t a; double b; float c[2], d;"),
        np.dtype([("a", "i1"), ("b", "f8"), ("c", "f4", (2,))]),
        np.dtype([("c", ">f4", (2,)), ("b", ">f8"), ("a", "i1"), ("e", [("f", "i2"), ("g", "c8")])]),
        np.dtype({"names": ["b", "a", "c"], "formats": ["f8", "i1", "2f4"], "offsets": [24, 1, 8], "itemsize": 40}),
    ],
)
def test_c_sees_any_layout_of_a_struct(dtype):
    cells = np.zeros((2, 3), dtype)
    cells["a"], cells["b"], cells["c"][..., 1] = 1, np.arange(6).reshape(2, 3), 100
    assert Matrix(cells).apply("x.a + x.b + x.c[1]", float).to_numpy().tolist() == [[101, 102, 103], [104, 105, 106]]


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda M: M.apply("x +"), ValueError, "^cannot compile 'x \\+': expected expression"),
        (lambda M: M.apply(np.log1p), TypeError, "in a string"),
        (lambda M: M.apply("return x;"), ValueError, "sets z"),
        (lambda M: M.apply("x\0"), ValueError, "NUL"),
        (lambda M: M.apply("x * 2;"), ValueError, "sets z"),
        (lambda M: M.intersect(M, "pluss"), ValueError, "no operator 'pluss'"),
        (lambda M: M.matmul(M, "tropical"), ValueError, "no semiring 'tropical'"),
        (lambda M: M.matmul(M, Semiring("x + y", "times")), ValueError, "identity"),
        (lambda M: M.reduce("bor"), TypeError, "not defined on float64"),
        (lambda M: M.top_k(M, -1), ValueError, "cannot keep -1"),
        (lambda M: (M * 1j).top_k(M, 1), TypeError, "real numbers"),
        (lambda M: M.similar(measure="dice"), ValueError, "no measure 'dice'"),
        (lambda M: (M * np.inf).similar(), ValueError, "not a finite number"),
        (lambda M: struct_dtype("char* name;"), ValueError, "char\\* name"),
        (lambda M: Matrix(np.zeros((1, 1), [("a; int b", "i4")])), TypeError, "name that C allows"),
        (lambda M: Matrix(np.zeros((1, 1), [("a", object)])), TypeError, "no type for object"),
    ],
)
def test_mistakes_are_named(call, error, words):
    with pytest.raises(error, match=words):
        call(Matrix(np.ones((2, 2))))
