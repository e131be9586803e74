"""Operators as users give them: by name, or as C text."""

import contextlib
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import DTypeLike

from . import _core
from ._dtypes import BOOL, INT64, Array, DType, as_bytes, as_dtype, c_name, common_dtype, short_hash, suffix_of, type_of

_MONOIDS = "plus times min max any lor land lxor bor band bxor".split()
_LOGICAL = {"lor": "x || y", "land": "x && y", "lxor": "!x != !y"}
_COMPARISONS = {"eq": "x == y", "ne": "x != y", "lt": "x < y", "le": "x <= y", "gt": "x > y", "ge": "x >= y"}
_TRUTHS = _LOGICAL | _COMPARISONS
_POSITIONAL = "firsti firstj secondi secondj".split()
_BINARY = [*_MONOIDS, *"minus div pow first second pair".split(), *_COMPARISONS, *_POSITIONAL]
_ON_BOOLS = {"plus": "lor", "max": "lor", "times": "land", "min": "land"}
_MOST_CACHED = 1024

Kind = TypeVar("Kind", _core.UnaryOp, _core.BinaryOp, _core.IndexOp, _core.Monoid)


@dataclass(frozen=True)
class Semiring:
    """How a product adds and multiplies. Each is a name, such as "min", or C text in `x` and `y`.

    An addition in C needs its `identity`. `dtype` is that of the result, if the operands do not decide it.
    """

    add: str
    multiply: str
    identity: Any = None
    dtype: DTypeLike | None = None


class Binary(NamedTuple):
    op: _core.BinaryOp
    dtype: DType


class Monoid(NamedTuple):
    monoid: _core.Monoid
    identity: Array  # with no dimensions, and of the monoid's dtype


def _builtin(kind: type[Kind], name: str, dtype: DType, ending: str = "") -> Kind:
    for prefix in ("GrB", "GxB") if suffix_of(dtype) else ():
        if found := kind.builtin(f"{prefix}_{name.upper()}_{suffix_of(dtype)}{ending}"):
            return found
    raise TypeError(f"the operator {name!r} is not defined on {dtype}; give one as C text")


def _c_function(text: str, z: DType, parameters: str, inputs: str) -> tuple[str, str]:
    """The name and definition of a function around an expression, or around statements that set z."""
    if "\0" in text:
        raise ValueError("C text cannot hold a NUL")
    if re.search(r"\breturn\b", text) or (";" in text and not re.search(r"\bz\b", text)):
        raise ValueError(f"an operator is an expression with no semicolon, or it sets z and does not return: {text!r}")
    body = text if ";" in text else f"z = (\n{text}\n);"
    rest = f"({c_name(z)}* z_, {parameters}) {{\n{inputs}\n{c_name(z)} z = {{0}};\n{body}\n*z_ = z;\n}}"
    name = f"op_{short_hash(rest)}"
    return name, f"void {name}{rest}"


@functools.cache
def unary(name: str, dtype: DType) -> _core.UnaryOp:
    """For this package's own names alone."""
    return _builtin(_core.UnaryOp, name, dtype)


@functools.cache
def selector(name: str, dtype: DType) -> _core.IndexOp:
    """Likewise."""
    return _builtin(_core.IndexOp, name, dtype)


def _check_is_text(op: object) -> None:
    if not isinstance(op, str):
        raise TypeError(f"an operator is a name or C text, in a string, and not {op!r}")


@contextlib.contextmanager
def _compiling(text: str) -> Iterator[None]:
    """Leads with the compiler's own complaints. Its whole message is the exception's cause."""
    try:
        yield
    except ValueError as error:
        if complaints := re.findall(r"\berror: (.*)", str(error)):
            raise ValueError(f"cannot compile {text!r}: {'; '.join(complaints[:3])}") from error
        raise


@functools.lru_cache(_MOST_CACHED)
def indexed(text: str, x: DType, z: DType) -> _core.IndexOp:
    """C text in an entry x and its indices i and j. The operator's scalar is a bool, which it ignores."""
    _check_is_text(text)
    parameters = f"const {c_name(x)}* x_, GrB_Index i_, GrB_Index j_, const bool* unused_"
    inputs = f"const {c_name(x)} x = *x_;"
    # The library spares itself the indices that a text does not name.
    inputs += "".join(f" const int64_t {index} = {index}_;" for index in "ij" if re.search(rf"\b{index}\b", text))
    with _compiling(text):
        return _core.IndexOp.define(*_c_function(text, z, parameters, inputs), type_of(z), type_of(x), type_of(BOOL))


@functools.lru_cache(_MOST_CACHED)
def binary(op: str, x: DType, y: DType, z: DType | None = None) -> Binary:
    """A built-in operator computes in z, or else in NumPy's common type. C text gets x and y as they are."""
    _check_is_text(op)
    if op in _POSITIONAL:
        return Binary(_builtin(_core.BinaryOp, op, INT64), INT64)
    if op in _COMPARISONS:
        return Binary(_builtin(_core.BinaryOp, op, common_dtype(x, y)), BOOL)
    if op in _LOGICAL:
        return Binary(_builtin(_core.BinaryOp, op, BOOL), BOOL)
    z = common_dtype(x, y) if z is None else z
    if op in _BINARY:
        return Binary(_builtin(_core.BinaryOp, op, z), z)
    if op.isidentifier() and op not in ("x", "y"):
        raise ValueError(f"there is no operator {op!r}: use C text in x and y, or one of {', '.join(_BINARY)}")
    parameters, inputs = (
        f"const {c_name(x)}* x_, const {c_name(y)}* y_",
        f"const {c_name(x)} x = *x_; const {c_name(y)} y = *y_;",
    )
    with _compiling(op):
        return Binary(
            _core.BinaryOp.define(*_c_function(op, z, parameters, inputs), type_of(z), type_of(x), type_of(y)), z
        )


def _identity_of(name: str, dtype: DType) -> Any:
    if name in ("min", "max"):
        least, most = (-np.inf, np.inf) if dtype.kind == "f" else (np.iinfo(dtype).min, np.iinfo(dtype).max)
        return most if name == "min" else least
    return ~dtype.type(0) if name == "band" else int(name in ("times", "land"))


@functools.lru_cache(_MOST_CACHED)
def _monoid(op: str, dtype: DType, identity: bytes | None) -> Monoid:
    if identity is not None:
        value = np.frombuffer(identity, dtype).reshape(())
        add = binary(op, dtype, dtype, dtype).op
        return Monoid(_core.Monoid.define(add, type_of(dtype), as_bytes(value, dtype)), value)
    if op not in _MONOIDS:
        raise ValueError(f"to add with {op!r}, give its identity; or use one of {', '.join(_MONOIDS)}")
    dtype = BOOL if op in _LOGICAL else dtype
    name = _ON_BOOLS.get(op, op) if dtype == BOOL else op
    return Monoid(_builtin(_core.Monoid, name, dtype, "_MONOID"), np.array(_identity_of(name, dtype), dtype))


def monoid(op: str, dtype: DType, identity: Any = None) -> Monoid:
    if op in _MONOIDS and identity is not None:
        raise ValueError(f"{op!r} has an identity of its own")
    return _monoid(op, dtype, None if identity is None else np.array(identity, dtype).tobytes())


@functools.lru_cache(_MOST_CACHED)
def _joined(add: _core.Monoid, multiply: _core.BinaryOp) -> _core.Semiring:
    return _core.Semiring.define(add, multiply)


@functools.lru_cache(_MOST_CACHED)
def _named_semiring(name: str, x: DType, y: DType) -> tuple[_core.Semiring, Array]:
    parts = name.split("_")
    if len(parts) != 2 or parts[0] not in _MONOIDS:
        raise ValueError(f"there is no semiring {name!r}: join two names as in 'min_plus', or make a Semiring")
    return semiring(Semiring(*parts), x, y)


def semiring(given: str | Semiring, x: DType, y: DType) -> tuple[_core.Semiring, Array]:
    """The semiring for such operands, and its zero, which has the dtype of the result."""
    if isinstance(given, str):
        return _named_semiring(given, x, y)
    z = None
    if given.dtype is not None:
        z = as_dtype(given.dtype)
    elif given.add in _LOGICAL:
        z = BOOL
    elif given.add == "plus" and given.multiply in ("pair", *_TRUTHS):
        z = INT64  # it is there to count
    # The built-in ones give only bools.
    name = _TRUTHS.get(given.multiply, given.multiply) if z is not None and z != BOOL else given.multiply
    multiply = binary(name, x, y, z)
    if given.dtype is not None and multiply.dtype != z:
        raise TypeError(f"{name!r} gives {multiply.dtype}, not {z}")
    add = monoid(given.add, multiply.dtype, given.identity)
    return _joined(add.monoid, multiply.op), add.identity
