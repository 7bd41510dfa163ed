"""Helpers that tests of every package use."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def program(name):
    """The path of an outside program; without it the test skips, which fails in CI."""
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def script(name):
    """The path of one of our commands, as it is installed beside this Python."""
    return shutil.which(name, path=Path(sys.executable).parent)


def run(name, *arguments, **options):
    """Run one of our commands as a user does. No run may end in a traceback."""
    command = [script(name), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def until(condition, seconds=60, explain=lambda: None):
    """Wait until the condition gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, explain()
        time.sleep(0.02)
    return found


def thorough(*cases):
    """Cases of a parametrized test that run only with `-m thorough`, to keep the suite short."""
    return [pytest.param(case, marks=pytest.mark.thorough) for case in cases]
