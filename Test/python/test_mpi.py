"""Runs on_ranks.py, and the manual's example, under mpirun."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
# Open MPI's settings for ranks that share this machine, as in Test/mpi/tests.cmake.
SETTINGS = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_plm": "isolated",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_btl_vader_single_copy_mechanism": "none",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMP_NUM_THREADS": "1",
}


def on_ranks(ranks, folder, *arguments):
    command = ["mpirun", "-n", str(ranks), sys.executable, "-B", "-m", "mpi4py", *arguments]
    done = subprocess.run(command, cwd=folder, env=os.environ | SETTINGS, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("ranks", [1, 4])
def test_distributed_objects_agree_with_scipy(ranks, tmp_path):
    assert on_ranks(ranks, tmp_path, HERE / "on_ranks.py") == "6 checks\n"


def test_the_manuals_example_prints_what_it_says(tmp_path):
    manual = (HERE.parents[1] / "docs/distributed.md").read_text()
    (program,) = re.findall(r"^```python\n(.*?)^```", manual, re.M | re.S)
    assert on_ranks(2, tmp_path, "-c", program).splitlines() == re.findall(r"print\(.*\)  +# (.*)", program)


def test_the_rest_of_the_package_needs_no_mpi(python):
    program = """
        import sys, weft_graphblas
        sys.modules["mpi4py"] = None
        try:
            import weft_graphblas.mpi
        except ImportError as error:
            print("needs mpi4py" in str(error), "libmpi" in open("/proc/self/maps").read())
    """
    assert python(program) == "True False\n"
