import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def sgfkit(tmp_path):
    """Runs the binary in a directory of its own, where `fixtures` is at hand."""
    binary = os.environ.get("SGFKIT", ROOT / "target/debug/sgfkit")
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    return lambda line: subprocess.run([binary, *line.split()], cwd=tmp_path, check=True)
