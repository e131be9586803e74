"""A pytest plugin for NetworkX's own tests. It lists the functions that the back end really answered."""

from pathlib import Path

from weft_graphblas.networkx import backend
from weft_graphblas_info import backend_info

served = set()


def watched(name, function):
    def call(*args, **kwargs):
        result = function(*args, **kwargs)
        served.add(name)
        return result

    return call


def pytest_configure():
    for name in backend_info()["functions"]:
        setattr(backend, name, watched(name, getattr(backend, name)))


def pytest_sessionfinish():
    Path("served.txt").write_text(" ".join(served))
