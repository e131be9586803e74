"""Which GraphBLAS library this process has really loaded."""

from pathlib import Path


def stand_in() -> str:
    """The path of Weft's stand-in. Raises unless it is the only libgraphblas that is mapped."""
    paths = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    libraries = sorted(path for path in paths if Path(path).name.startswith("libgraphblas"))
    if len(libraries) != 1 or Path(libraries[0]).parent.name != "compat":
        raise AssertionError(f"expected only Weft's stand-in to be loaded, but found {libraries}")
    return libraries[0]
