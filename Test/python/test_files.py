"""Files, names, pickles and pictures."""

import pickle
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import scipy.io
import scipy.sparse as sp
from specimens import assert_same, entries, random_csr
from weft_graphblas import Matrix, struct_dtype

FIXTURES = Path(__file__).parent / "fixtures"


def named_entries(M):
    return {(M.row_names[i], M.column_names[j]): x for (i, j), x in entries(M).items()}


@pytest.fixture
def people():
    return Matrix.from_coo([0, 1, 1], [1, 0, 2], [2.5, 1, 4], (3, 3)).with_names(["Zoë", 'a,"b"', "=1+1"])


@pytest.mark.parametrize("name", ["A.mtx", "A.mtx.gz", "A.grb"])
def test_a_file_keeps_the_matrix(tmp_path, name):
    A = random_csr(7, 12, 3)
    Matrix(A).T.write(tmp_path / name)
    assert_same(Matrix.read(tmp_path / name), A.T)
    if name != "A.grb":
        assert_same(scipy.io.mmread(tmp_path / name, spmatrix=False), A.T)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", ["A.mtx", "A.csv", "A.tsv.gz"])
def test_a_file_keeps_the_names(tmp_path, people, name):
    for M in (people, people.T, people[:2, 1:]):
        M.write(tmp_path / name)
        assert named_entries(Matrix.read(tmp_path / name)) == named_entries(M)


def test_the_reader_takes_options_and_says_what_it_assumed(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_bytes("when,user,film,stars\r\n1,ann,Léon,4\r\n2,bob,Léon,2\r\n3,ann,Léon,5\r\n".encode("cp1252"))
    with pytest.warns(UserWarning, match="took line 1 as the header"):
        M = Matrix.read(path, columns="user,film,stars", bipartite=True, encoding="cp1252", dtype="float32")
    assert named_entries(M) == {("ann", "Léon"): 9, ("bob", "Léon"): 2} and M.dtype == np.float32


def test_failures_are_the_usual_exceptions(tmp_path, people):
    with pytest.raises(FileNotFoundError):
        Matrix.read(tmp_path / "absent.mtx")
    with pytest.raises(IsADirectoryError):
        Matrix.read(tmp_path)
    with pytest.raises(FileNotFoundError):
        people.write(tmp_path / "absent" / "A.mtx")
    with pytest.raises(ValueError, match="names"):
        people.write(tmp_path / "A.grb")
    with pytest.raises(ValueError, match="save_npz"):
        people.write(tmp_path / "A.npz")
    (tmp_path / "bad.mtx").write_text("%%MatrixMarket matrix coordinate real general\n2 2 1\n3 1 1\n")
    with pytest.raises(ValueError, match=r"^\S*bad.mtx"):
        Matrix.read(tmp_path / "bad.mtx")


def test_names_follow_operations(people):
    assert named_entries(people @ people) == {("Zoë", "Zoë"): 2.5, ("Zoë", "=1+1"): 10, ('a,"b"', 'a,"b"'): 2.5}
    assert people['a,"b"', "=1+1"] == 4 and people[["=1+1", "Zoë"]].row_names == ("=1+1", "Zoë")
    for result in (people * np.ones(3), people + sp.eye_array(3), people.similar(), pickle.loads(pickle.dumps(people))):
        assert result.row_names == result.column_names == people.row_names
    with pytest.raises(ValueError, match="name their vertices differently"):
        people @ people.with_names("abc")
    with pytest.raises(ValueError, match="name their vertices differently"):
        people.matmul(people, mask=people.with_names("abc"))
    with pytest.raises(ValueError, match="same name"):
        people.with_names("aab")
    with pytest.raises(KeyError, match="nobody"):
        people["nobody", 0]


def test_released_pickles_open():
    named, routes = pickle.loads((FIXTURES / "matrices-1.pickle").read_bytes())
    assert named_entries(named) == {("a", "y"): 1.5, ("b", "x"): -2}
    assert routes.dtype == struct_dtype("double length; int32_t hops;") and entries(routes) == {(0, 2): (2.5, 3)}


def test_a_notebook_shows_a_summary_and_where_the_entries_are():
    for M in (Matrix(sp.eye_array(6400, 3200, format="csr")), Matrix(sp.eye_array(3200, 6400, format="csr")).T):
        page = ElementTree.fromstring(M._repr_html_())
        assert page.find("p/code").text == "Matrix of 6,400 by 3,200, with 3,200 entries of float64, a view"
        assert page.find("svg").get("viewBox") == "0 0 32 64"
        assert page.find("svg/path").get("d") == "".join(f"M{k} {k}h1v1h-1z" for k in range(32))
    assert "0 by 3" in Matrix(np.zeros((0, 3)))._repr_html_()
