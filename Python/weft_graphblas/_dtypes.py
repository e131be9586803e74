"""NumPy's dtypes as the library's types and as C text."""

import functools
import hashlib
import re
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _core

DType: TypeAlias = np.dtype[Any]
Array: TypeAlias = NDArray[Any]

BOOL: DType = np.dtype(bool)
INT32: DType = np.dtype(np.int32)
INT64: DType = np.dtype(np.int64)
FLOAT64: DType = np.dtype(np.float64)

# Each built-in type's suffix in the C API, and its name in C.
_BUILTIN: dict[DType, tuple[str, str]] = {
    BOOL: ("BOOL", "bool"),
    **{
        np.dtype(f"{sign}int{bits}"): (f"{sign.upper()}INT{bits}", f"{sign}int{bits}_t")
        for sign in ("", "u")
        for bits in (8, 16, 32, 64)
    },
    np.dtype(np.float32): ("FP32", "float"),
    FLOAT64: ("FP64", "double"),
    np.dtype(np.complex64): ("FC32", "GxB_FC32_t"),
    np.dtype(np.complex128): ("FC64", "GxB_FC64_t"),
}
_BY_C_NAME: dict[str, DType] = {name: dtype for dtype, (_, name) in _BUILTIN.items()} | {
    "int": INT32,
    "unsigned": np.dtype(np.uint32),
    "long": INT64,
    "float complex": np.dtype(np.complex64),
    "double complex": np.dtype(np.complex128),
}
_NAME = r"[A-Za-z_][A-Za-z0-9_]*"
_DECLARATOR = rf"({_NAME})\s*((?:\[\s*[0-9]+\s*\]\s*)*)"


def struct_dtype(members: str) -> DType:
    """The structured dtype that C would lay out for members such as "double length; int32_t hops, last[2];"."""
    fields: list[tuple[str, DType, tuple[int, ...]]] = []
    for declaration in filter(str.strip, members.split(";")):
        found = re.fullmatch(rf"\s*([\w\s]+?)\s+({_DECLARATOR}(?:,\s*{_DECLARATOR})*)", declaration)
        dtype = _BY_C_NAME.get(" ".join(found[1].split())) if found else None
        if not found or dtype is None:
            raise ValueError(f"{declaration.strip()!r} does not declare members of one of {', '.join(_BY_C_NAME)}")
        for name, extents in re.findall(_DECLARATOR, found[2]):
            fields.append((name, dtype, tuple(map(int, re.findall("[0-9]+", extents)))))
    return as_dtype(np.dtype(fields, align=True))


def as_dtype(given: DTypeLike) -> DType:
    """The dtype in which the library holds such values. A string with a semicolon is a struct's members."""
    if isinstance(given, np.dtype) and given in _BUILTIN:
        return given
    if isinstance(given, str) and ";" in given:
        return struct_dtype(given)
    dtype = np.dtype(given).newbyteorder("=")
    type_of(dtype)
    return dtype


def dtype_named(name: str) -> DType:
    """Of a built-in type's name in C."""
    return _BY_C_NAME[name]


def suffix_of(dtype: DType) -> str | None:
    """As in GrB_PLUS_FP64; None for a struct."""
    return _BUILTIN[dtype][0] if dtype in _BUILTIN else None


def short_hash(text: str) -> str:
    """For a C name that follows from its definition, so that the kernel cache finds it again."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def c_name(dtype: DType) -> str:
    return _BUILTIN[dtype][1] if dtype in _BUILTIN else f"struct_{short_hash(_c_struct(dtype))}"


def _c_struct(dtype: DType) -> str:
    """Gaps are spelled out, so that any layout of NumPy's is C's too."""
    if not dtype.fields or dtype.itemsize == 0:
        raise TypeError(
            f"Weft has no type for {dtype}: use bool, an integer, float32 or 64, complex, or a struct of them"
        )
    members, end, is_aligned = [], 0, True
    for name in sorted(dtype.names or (), key=lambda name: dtype.fields[name][1] if dtype.fields else 0):
        field, offset = dtype.fields[name][:2]
        if not re.fullmatch(_NAME, name) or offset < end:
            raise TypeError(f"the field {name!r} must have a name that C allows, and must not overlap another")
        base = _BUILTIN[field.base][1] if field.base in _BUILTIN else _c_struct(field.base)
        members += [f"char gap_{end}_[{offset - end}];"] * (offset > end)
        members.append(f"{base} {name}{''.join(f'[{extent}]' for extent in field.shape)};")
        alignment = field.base.alignment if field.base in _BUILTIN else 8
        is_aligned &= offset % alignment == 0 and dtype.itemsize % alignment == 0
        end = offset + field.itemsize
    members += [f"char gap_{end}_[{dtype.itemsize - end}];"] * (dtype.itemsize > end)
    return f"struct {'' if is_aligned else '__attribute__((packed)) '}{{ {' '.join(members)} }}"


@functools.cache
def type_of(dtype: DType) -> _core.Type:
    suffix = suffix_of(dtype)
    builtin = _core.Type.builtin(f"{'GxB' if dtype.kind == 'c' else 'GrB'}_{suffix}") if suffix else None
    return builtin or _core.Type.define(c_name(dtype), f"typedef {_c_struct(dtype)} {c_name(dtype)};", dtype.itemsize)


def common_dtype(a: DType, b: DType) -> DType:
    if a == b:
        return a
    if a.names or b.names:
        raise TypeError(f"{a} and {b} have no common type; give the result's dtype")
    return np.promote_types(a, b)


def summed_dtype(dtype: DType) -> DType:
    """Integers are widened, as NumPy's sum does."""
    return {"b": INT64, "i": INT64, "u": np.dtype(np.uint64)}.get(dtype.kind, dtype)


def as_bytes(values: Array, dtype: DType) -> NDArray[np.uint8]:
    """The array's own memory, by row, if it is one aligned block of that dtype. Otherwise a copy's."""
    flat = np.ascontiguousarray(values, dtype).ravel()
    # NumPy takes a struct that it did not lay out itself to need no alignment.
    is_aligned = flat.ctypes.data % 8 == 0 if dtype.names else flat.flags.aligned
    return (flat if is_aligned else flat.copy()).view(np.uint8)


def from_bytes(memory: NDArray[np.uint8], dtype: DType) -> Array:
    """Not a view of that array: SciPy copies one whose base has many more items."""
    return np.frombuffer(memory.data, dtype)
