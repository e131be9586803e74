"""Installs python-graphblas, as its users would, for each version of SuiteSparse:GraphBLAS that Weft stands in for."""

import shutil
import subprocess
import sys
from pathlib import Path

# pandas 3 fails 31 of the suite's tests on SuiteSparse:GraphBLAS too.
TEST_PACKAGES = ["pytest", "scipy", "networkx", "numba", "pandas<3"]
CONDA_PACKAGES = ["python=3.11", "pip", "graphblas=9.4.5", "python-graphblas=2025.2.0", *TEST_PACKAGES]
# python-graphblas cannot import a binding newer than 10.1, on any library, so the newest is installed to one side.
WHEELS = {9: "suitesparse-graphblas==9.4.5.0", 10: "suitesparse-graphblas==10.1.1.0"}
NEWEST_WHEEL = "suitesparse-graphblas==10.5.1.1"
# Installed without their dependencies, because python-graphblas's metadata rules out version 10.
CLIENTS = ["python-graphblas==2025.2.0", "graphblas-algorithms==2023.10.0"]


def pip_install(prefix: Path, *arguments: str) -> None:
    pip = [str(prefix / "bin/python"), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "--root-user-action=ignore", *arguments], check=True)


def newest_binding(prefix: Path) -> Path:
    """A folder for PYTHONPATH, which only version 10 has."""
    return prefix / "newest"


def environment(folder: Path, version: int) -> Path:
    """The prefix of an environment, made once: conda's for version 9 if there is a conda client, else pip's."""
    conda = shutil.which("micromamba") or shutil.which("mamba") or shutil.which("conda")
    use_conda = conda and version == 9
    prefix = folder / f"{'conda' if use_conda else 'pip'}-{version}"
    finished = prefix / "installed"
    if finished.exists():
        return prefix
    print(f"Installing python-graphblas into {prefix}", flush=True)
    shutil.rmtree(prefix, ignore_errors=True)
    if conda and use_conda:
        create = [conda, "create", "--quiet", "--yes", "--prefix", str(prefix), "--override-channels"]
        subprocess.run([*create, "--channel", "conda-forge", *CONDA_PACKAGES], check=True)
    else:
        subprocess.run([sys.executable, "-m", "venv", str(prefix)], check=True)
        pip_install(prefix, "--only-binary=suitesparse-graphblas", WHEELS[version], "donfig", "pyyaml", *TEST_PACKAGES)
    pip_install(prefix, "--no-deps", *CLIENTS)
    if version == 10:
        pip_install(prefix, "--no-deps", "--only-binary=:all:", f"--target={newest_binding(prefix)}", NEWEST_WHEEL)
    finished.touch()
    return prefix


def peer_library(prefix: Path) -> Path:
    """The environment's newest libgraphblas."""
    folders = [newest_binding(prefix), *prefix.glob("lib/python*/site-packages")]
    bundled = (path for folder in folders for path in folder.glob("suitesparse_graphblas.libs/libgraphblas*"))
    return next(bundled, prefix / "lib/libgraphblas.so")


if __name__ == "__main__":  # for the benchmark: environments.py FOLDER VERSION
    print(environment(Path(sys.argv[1]).resolve(), int(sys.argv[2])))
