"""Matrices and vectors that are spread over the ranks of an mpi4py communicator.

Every rank makes the same calls in the same order, but for those that say that they are local. A call that fails on
one rank raises the same exception on all.
"""

from ._graph import bfs, components, pagerank, sssp, triangles
from ._grid import Grid
from ._objects import Matrix, Vector

__all__ = ["Grid", "Matrix", "Vector", "bfs", "components", "pagerank", "sssp", "triangles"]
