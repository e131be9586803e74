"""Which GraphBLAS library this process has really loaded."""

from pathlib import Path


def stand_in() -> str:
    """The path of Weft's stand-in, or of its Python package's engine. Raises if any other libgraphblas is mapped."""
    paths = {line.split(maxsplit=5)[-1] for line in Path("/proc/self/maps").read_text().splitlines()}
    libraries = sorted(path for path in paths if Path(path).name.startswith(("libgraphblas", "libweft-python")))
    if len(libraries) != 1 or Path(libraries[0]).parent.name not in ("compat", "weft_graphblas"):
        raise AssertionError(f"expected only Weft's stand-in to be loaded, but found {libraries}")
    return libraries[0]
