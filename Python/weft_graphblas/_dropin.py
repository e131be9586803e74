"""Making python-graphblas run on Weft.

Its binding's extension asks the loader for a library by name: libgraphblas.so.9 under conda, or one with a hash in it
from a wheel. A library that is already loaded and has that name serves. So a small forwarder is given the name and
loaded first. It has that version's identity, and depends on the one engine that this package uses too.
"""

import ctypes
import importlib.util
import os
import re
import threading
from pathlib import Path

_ROOM_FOR_A_NAME = b"_" * 200  # the forwarders' SONAME, from python.cmake
_lock = threading.Lock()
_forwarder: ctypes.CDLL | None = None


def _name_that_the_binding_needs() -> str:
    from elftools.elf.dynamic import DynamicSegment  # slow to import, and needed only here
    from elftools.elf.elffile import ELFFile

    spec = importlib.util.find_spec("suitesparse_graphblas")
    if spec is None or not spec.submodule_search_locations:
        raise ModuleNotFoundError("python-graphblas is not installed", name="suitesparse_graphblas")
    for extension in (
        path for folder in spec.submodule_search_locations for path in Path(folder).glob("_graphblas*.so")
    ):
        with extension.open("rb") as file:
            for segment in ELFFile(file).iter_segments():
                for tag in segment.iter_tags("DT_NEEDED") if isinstance(segment, DynamicSegment) else ():
                    if tag.needed.startswith("libgraphblas"):
                        return str(tag.needed)
    raise RuntimeError(f"the binding at {spec.origin} does not load libgraphblas, so Weft cannot take its place")


def _is_loaded(name: str) -> bool:
    try:
        ctypes.CDLL(name, mode=os.RTLD_NOLOAD)
    except OSError:
        return False
    return True


def _load_forwarder(name: str) -> ctypes.CDLL:
    major = re.search(r"\.so\.([0-9]+)", name)
    template = Path(__file__).with_name(f"forwarder-{major[1] if major else ''}.so")
    if not template.exists() or len(name) > len(_ROOM_FOR_A_NAME):
        raise RuntimeError(f"python-graphblas needs {name}, but Weft stands in only for versions 9 and 10")
    contents = template.read_bytes().replace(_ROOM_FOR_A_NAME, name.encode().ljust(len(_ROOM_FOR_A_NAME), b"\0"))
    # In memory, since a temporary folder may forbid running code. Conda's Python has no os.memfd_create.
    libc = ctypes.CDLL(None, use_errno=True)
    descriptor = libc.memfd_create(b"weft-forwarder", 1)  # MFD_CLOEXEC
    if descriptor < 0:
        raise OSError(ctypes.get_errno(), f"cannot make a file in memory: {os.strerror(ctypes.get_errno())}")
    with open(descriptor, "wb", closefd=False) as file:  # it stays open, or the loader might meet its path again
        file.write(contents)
    return ctypes.CDLL(f"/proc/self/fd/{descriptor}")


def install() -> None:
    """Makes python-graphblas, and all that is built on it, run on Weft in this process. Call it before using those.

    Raises RuntimeError if SuiteSparse:GraphBLAS has been loaded already. A second call does nothing.
    """
    global _forwarder
    with _lock:
        if _forwarder is not None:
            return
        name = _name_that_the_binding_needs()
        if _is_loaded(name):
            raise RuntimeError(
                f"it is too late: {name} is already loaded. Call weft_graphblas.install() before importing graphblas; "
                "in a notebook, restart the kernel first"
            )
        _forwarder = _load_forwarder(name)
