"""The NetworkX back end named "weft". Its functions have NetworkX's arguments, results and exceptions.

They only translate: the algorithms are weft::graph's. One that cannot serve its arguments raises NotImplementedError,
after which NetworkX runs its own, unless the call named this back end.
"""

import inspect
from types import SimpleNamespace
from typing import Any

import networkx as nx

from . import _groups, _paths, _scores
from ._graph import Graph

__all__ = ["Graph", "backend"]

_FUNCTIONS = {name: getattr(module, name) for module in (_groups, _paths, _scores) for name in module.__all__}
_SIGNATURES = {name: inspect.signature(function) for name, function in _FUNCTIONS.items()}
_FEWEST_NODES = 200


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
    given = _SIGNATURES[name].bind(*args, **kwargs).arguments
    graph = given["G"]
    if not isinstance(graph, nx.Graph) or (getattr(graph, "__networkx_cache__", None) or {}).get("backends", {}).get(
        "weft"
    ):
        return True
    if len(graph) < _FEWEST_NODES and name != "betweenness_centrality":
        return "the graph is too small to repay converting it"
    is_local = any(given.get(limit) is not None for limit in ("cutoff", "nodes", "distance"))
    if is_local or (given.get("source") is not None and given.get("target") is not None and "bellman" not in name):
        return "the call may read only a small part of the graph, which would not repay converting it"
    return True


backend = SimpleNamespace(
    convert_from_nx=_convert_from_nx,
    convert_to_nx=_convert_to_nx,
    can_run=_can_run,
    should_run=_should_run,
    **_FUNCTIONS,
)
