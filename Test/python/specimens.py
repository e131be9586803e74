"""SciPy matrices of every kind. Their values are small multiples of a half, so that sums are exact in any order."""

import numpy as np
import scipy.sparse as sp
from hypothesis import strategies as st
from weft_graphblas import Matrix

REAL_DTYPES = "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float32 float64".split()
DTYPES = [*REAL_DTYPES, "complex64", "complex128"]

sizes = st.sampled_from([0, 1, 1, 2, 3, 5, 8, 17, 40])
generators = st.integers(0, 2**32).map(np.random.default_rng)


def values(rng, shape, dtype):
    dtype = np.dtype(dtype)
    whole = rng.integers(0 if dtype.kind in "bu" else -4, 2 if dtype.kind == "b" else 5, shape)
    if dtype.kind == "c":
        return (whole / 2 + 1j * rng.integers(-2, 3, shape)).astype(dtype)
    return (whole / 2 if dtype.kind == "f" else whole).astype(dtype)


@st.composite
def arrays(draw, shape, dtypes=DTYPES):
    array = values(draw(generators), shape, draw(st.sampled_from(dtypes)))
    layout = draw(st.sampled_from(["C", "F", "strided", "swapped"]))
    if layout == "strided":
        return np.repeat(array, 2, axis=-1)[..., ::2]
    return array.astype(array.dtype.newbyteorder()) if layout == "swapped" else np.asarray(array, order=layout)


@st.composite
def sparse(draw, rows, columns, dtypes=DTYPES):
    """It may have stored zeros, and in CSR, CSC and COO form indices that repeat or are out of order."""
    rng, form = draw(generators), draw(st.sampled_from("csr csr csr csc csc coo bsr dia lil dok".split()))
    count = int(rows * columns * draw(st.sampled_from([0, 0.05, 0.3, 1, 4])))
    i, j = np.sort(rng.integers(0, max(rows, 1), count)), rng.integers(0, max(columns, 1), count)
    x = values(rng, count, draw(st.sampled_from(dtypes)))
    if form == "csc":
        j, i = np.sort(j), rng.permutation(i)
        matrix = sp.csc_array((x, i, np.searchsorted(j, np.arange(columns + 1))), shape=(rows, columns))
    else:
        matrix = sp.csr_array((x, j, np.searchsorted(i, np.arange(rows + 1))), shape=(rows, columns))
    if form not in ("csr", "csc"):
        return matrix.tocoo() if form == "coo" else matrix.tocoo().tocsr().asformat(form)
    if draw(st.booleans()):
        matrix.sum_duplicates()
    if draw(st.booleans()):
        matrix = (sp.csr_matrix if form == "csr" else sp.csc_matrix)(matrix)
    width = draw(st.sampled_from([np.int32, np.int64]))
    matrix.indptr, matrix.indices = matrix.indptr.astype(width), matrix.indices.astype(width)
    return matrix


@st.composite
def pairs(draw, rows, columns, dtypes=DTYPES):
    """A Matrix, reached in one of several ways, and the same as a canonical csr_array."""
    way = draw(st.sampled_from(["view", "view", "copy", "transposed", "transposed copy"]))
    turned = way.startswith("transposed")
    source = draw(sparse(columns, rows, dtypes) if turned else sparse(rows, columns, dtypes))
    canonical = sp.csr_array(source.copy().tocoo().tocsr())
    matrix = Matrix.from_scipy(source, copy=way.endswith("copy"))
    return (matrix.T, canonical.T.tocsr()) if turned else (matrix, canonical)


def assert_same(got, expected):
    """In shape, dtype and values. Stored zeros may differ."""
    if isinstance(got, Matrix):
        assert (got.shape, got.dtype) == (expected.shape, expected.dtype)
        got = got.to_scipy()
        sp.csr_array(got).check_format(full_check=True)
    cells = [x.toarray() if sp.issparse(x) else np.asarray(x) for x in (got, expected)]
    np.testing.assert_array_equal(*cells, strict=True)


def entries(matrix):
    rows, columns, x = (array.tolist() for array in Matrix(matrix).to_coo())
    return dict(zip(zip(rows, columns, strict=True), x, strict=True))


def random_csr(rows, columns, per_row, seed=0):
    rng = np.random.default_rng(seed)
    i, j = (rng.integers(0, size, rows * per_row) for size in (rows, columns))
    return sp.csr_array((rng.integers(1, 9, i.size) / 2, (i, j)), shape=(rows, columns))
