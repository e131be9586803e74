"""Grids of ranks, and how an exception on one rank reaches them all."""

import contextlib
import numbers
import re
from collections.abc import Iterator

try:
    from mpi4py import MPI  # first, so that its MPI is the one in the process

    from .. import _mpi as _mpi
except (ImportError, RuntimeError) as error:
    raise ImportError(
        "weft_graphblas.mpi needs mpi4py, and a package that was built with the same MPI; install that MPI's headers, "
        f"and then the package from its source ({error})"
    ) from error

_PANIC = -101
# By GrB_Info. Any other is a ValueError.
_EXCEPTIONS: dict[int, type[Exception]] = {
    -102: MemoryError,
    -105: IndexError,
    -4: IndexError,
    -5: TypeError,
    -3: ValueError,
    _PANIC: RuntimeError,
}
_MARK = "_is_on_every_rank"


def _code_of(error: Exception) -> int:
    return next((code for code, kind in _EXCEPTIONS.items() if isinstance(error, kind)), _PANIC)


def _misfit(name: str, value: object, limit: int) -> str:
    fits = isinstance(value, numbers.Integral) and 0 <= int(value) < limit
    return "" if fits else f"{name} must be an integer from 0 to {limit - 1}, not {value!r}"


@contextlib.contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except _mpi.SharedError as shared:
        code, text = shared.args
        message = re.sub(r"\b(Weft_MPI|GrB|GxB)_\w+[,:] ", "", text.decode(errors="backslashreplace"), count=2)
        error = _EXCEPTIONS.get(code, ValueError)(message)
        setattr(error, _MARK, True)
        raise error from shared.__context__


class Grid:
    """The ranks of a communicator, in rows and columns. By default it is all ranks, and as square as can be.

    Indices are scattered over the ranks for balance. For a mesh, use `contiguous=True, columns=1`. A product that
    would gather more than `batch_bytes` on a rank runs in batches.
    """

    def __init__(
        self,
        communicator: MPI.Intracomm = MPI.COMM_WORLD,
        *,
        rows: int | None = None,
        columns: int | None = None,
        contiguous: bool = False,
        batch_bytes: int = 2**30,
    ) -> None:
        if not isinstance(communicator, MPI.Intracomm):
            raise TypeError(f"expected an mpi4py Intracomm, not {type(communicator).__name__}")
        rows, columns = rows or 0, columns or 0
        own = _misfit("rows", rows, 2**31) or _misfit("columns", columns, 2**31)
        for rank, misfit in enumerate(communicator.allgather(own or _misfit("batch_bytes", batch_bytes, 2**64))):
            if misfit:
                raise ValueError(f"on rank {rank}: {misfit}")
        with _translated():
            self._handle = _mpi.Grid.on(communicator.py2f(), rows, columns, bool(contiguous), batch_bytes)

    # These three are local.

    @property
    def rank(self) -> int:
        return self._handle.rank

    @property
    def shape(self) -> tuple[int, int]:
        return self._handle.shape

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    @contextlib.contextmanager
    def together(self) -> Iterator[None]:
        """If the block raises an exception on any rank, it raises one on every rank, and none is left waiting."""
        with _translated():
            try:
                yield
            except Exception as error:
                if (isinstance(error, _mpi.SharedError) or hasattr(error, _MARK)) and self._handle.shares_last_error:
                    raise
                text = str(error) if type(error) in _EXCEPTIONS.values() else f"{type(error).__name__}: {error}"
                self._handle.agree(_code_of(error), text.encode(errors="backslashreplace").decode())
            except BaseException as error:
                # An exit or an interrupt goes on as itself here, and is an error on the other ranks.
                with contextlib.suppress(_mpi.SharedError):
                    self._handle.agree(_PANIC, type(error).__name__)
                raise
            else:
                self._handle.agree(0, "")

    def __repr__(self) -> str:
        return f"<Grid of {self.shape[0]} by {self.shape[1]} ranks, on rank {self.rank}>"
