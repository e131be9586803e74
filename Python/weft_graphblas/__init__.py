"""Sparse matrix algebra over any semiring, on SciPy's and NumPy's data."""

from . import _core
from ._dropin import install
from ._dtypes import struct_dtype
from ._matrix import Matrix
from ._operators import Semiring
from ._solve import solve_banded, solve_triangular

__all__ = [
    "Matrix",
    "Semiring",
    "get_threads",
    "install",
    "set_threads",
    "solve_banded",
    "solve_triangular",
    "struct_dtype",
]
__version__: str = _core.version


def get_threads() -> int:
    """The most threads that a call uses: at first every core, or OMP_NUM_THREADS."""
    return _core.threads()


def set_threads(count: int) -> None:
    if count < 1:
        raise ValueError(f"a call needs at least one thread, not {count}")
    _core.set_threads(count)
