"""The NetworkX back end named "weft". Its functions have NetworkX's arguments, results and exceptions.

They only translate: the algorithms are weft::graph's. One that cannot serve its arguments raises NotImplementedError,
after which NetworkX runs its own, unless the call named this back end.
"""

import functools
import inspect
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from . import _groups, _paths, _scores
from ._choice import reason_to_decline
from ._graph import Graph

__all__ = ["Graph", "backend"]


def _on_the_current_graph(function: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(function)
    def call(G: Graph, *args: Any, **kwargs: Any) -> Any:
        return function(G.current(), *args, **kwargs)

    return call


_FUNCTIONS = {
    name: _on_the_current_graph(getattr(module, name))
    for module in (_groups, _paths, _scores)
    for name in module.__all__
}
_SIGNATURES = {name: inspect.signature(function) for name, function in _FUNCTIONS.items()}


def _convert_from_nx(graph: Any, **_: Any) -> Graph:
    """Attributes are read when a function needs them, so it does not matter which NetworkX asks for."""
    return Graph(graph)


def _convert_to_nx(result: Any, *, name: str | None = None) -> Any:
    return result.to_networkx() if isinstance(result, Graph) else result


def _can_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    try:
        given = _SIGNATURES[name].bind(*args, **kwargs).arguments
    except TypeError as error:
        return str(error)
    return "the weight is a function" if callable(given.get("weight")) else True


def _should_run(name: str, args: tuple[Any, ...], kwargs: dict[str, Any]) -> bool | str:
    """NetworkX asks this only when it has a choice."""
    return reason_to_decline(name, _SIGNATURES[name].bind(*args, **kwargs).arguments) or True


backend = SimpleNamespace(
    convert_from_nx=_convert_from_nx,
    convert_to_nx=_convert_to_nx,
    can_run=_can_run,
    should_run=_should_run,
    **_FUNCTIONS,
)
