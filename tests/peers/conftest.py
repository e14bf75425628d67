import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]


@pytest.fixture
def sgfkit(tmp_path):
    """Runs the binary in a directory of its own, where `fixtures` is at hand."""
    binary = os.environ.get("SGFKIT", ROOT / "target/debug/sgfkit")
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")

    def run(line, codes=(0,)):
        assert subprocess.run([binary, *line.split()], cwd=tmp_path, check=False).returncode in codes

    return run


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))
