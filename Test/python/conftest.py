import subprocess
import sys
import textwrap

import hypothesis
import networkx as nx
import pytest

hypothesis.settings.register_profile("weft", deadline=None, database=None, derandomize=True, max_examples=150)
hypothesis.settings.register_profile("long", deadline=None, database=None, max_examples=3000)
hypothesis.settings.load_profile("weft")
nx.config.warnings_to_ignore.add("cache")


@pytest.fixture
def python(tmp_path):
    """Runs a program in a process of its own, and returns what it prints."""

    def run(program, *arguments):
        command = [sys.executable, "-c", textwrap.dedent(program), *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
