"""NumPy's functions on a Matrix. Left to itself, NumPy would take one for a scalar, and give nonsense."""

from collections.abc import Callable
from typing import Any

import numpy as np

_FUNCTIONS: dict[Callable[..., Any], Callable[..., Any]] = {
    np.dot: lambda a, b: a * b if np.isscalar(a) or np.isscalar(b) else a @ b,
    np.sum: lambda a, axis=None, dtype=None: a.sum(axis, dtype),
    np.mean: lambda a, axis=None: a.mean(axis),
    np.min: lambda a, axis=None: a.min(axis),
    np.max: lambda a, axis=None: a.max(axis),
    np.trace: lambda a: a.diagonal().sum(),
    np.transpose: lambda a: a.T,
    np.shape: lambda a: a.shape,
    np.ndim: lambda a: a.ndim,
    np.iscomplexobj: lambda x: x.dtype.kind == "c",
    np.isrealobj: lambda x: x.dtype.kind != "c",
}


def call(function: Callable[..., Any], args: Any, kwargs: Any) -> Any:
    if function not in _FUNCTIONS:
        raise TypeError(f"numpy.{function.__name__} cannot take a sparse Matrix; pass its to_numpy()")
    return _FUNCTIONS[function](*args, **kwargs)
