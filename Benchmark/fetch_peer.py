#!/usr/bin/env python3
"""Fetches a build of SuiteSparse:GraphBLAS into a folder, once, and prints the path of its library."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

WHEEL = "suitesparse-graphblas==10.5.1.1"
WHEEL_LIBRARIES = "suitesparse_graphblas.libs"
CONDA_PACKAGE = "graphblas=9.4.5"


def from_wheel(folder: Path) -> Path:
    """The library that its makers' Python wheel bundles. It is built without the JIT."""
    target = folder / WHEEL.replace("==", "-")
    if not target.exists():
        print(f"Fetching {WHEEL} from PyPI", file=sys.stderr)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
            command += ["--only-binary=:all:", "--python-version=3.11", f"--dest={scratch}", WHEEL]
            if subprocess.run(command, stdout=sys.stderr, check=False).returncode != 0:
                sys.exit("The download failed. To use a version 10 library that you have, pass PEER=path to make.")
            with zipfile.ZipFile(next(Path(scratch).glob("*.whl"))) as wheel:
                wheel.extractall(scratch, [name for name in wheel.namelist() if name.startswith(WHEEL_LIBRARIES)])
            Path(scratch, WHEEL_LIBRARIES).rename(target)
    return next(target.glob("libgraphblas*"))


def from_conda(folder: Path) -> Path | None:
    """conda-forge's build, which is older but has the JIT. None without a conda client."""
    prefix = folder / CONDA_PACKAGE.replace("=", "-")
    library = prefix / "lib/libgraphblas.so"
    client = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    if client and not library.exists():
        print(f"Fetching {CONDA_PACKAGE} from conda-forge", file=sys.stderr)
        command = [client, "create", "--quiet", "--yes", "--prefix", str(prefix), "--override-channels"]
        subprocess.run([*command, "--channel", "conda-forge", CONDA_PACKAGE], stdout=sys.stderr, check=False)
    if library.exists():
        return library
    print("Going on without a peer that has a JIT: it needs micromamba or conda, or JIT_PEER=path.", file=sys.stderr)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--jit", action="store_true", help="a build with a JIT; prints nothing if none can be had")
    arguments = parser.parse_args()
    folder = arguments.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    print((from_conda(folder) if arguments.jit else from_wheel(folder)) or "")


if __name__ == "__main__":
    main()
