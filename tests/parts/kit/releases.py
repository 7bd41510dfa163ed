"""Kits made by earlier releases, whose code is taken from this repository's history."""

import io
import os
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, program

RELEASES = ("9e9cb43", "1b604f8", "39c5115")


def released(release, *flags, cwd, code):
    """Run that release's `generate-parts`. Its source is unpacked below the folder `code`."""
    source = code / release
    if not source.exists():
        paths = ["cli.py", "parts", "rules_engine"]
        command = [program("git"), "archive", "--format=zip", release, *paths]
        archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            pytest.skip(f"the commit {release} is not in this copy's history")
        with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
            files.extractall(source)
    start = f"import cli; assert {release!r} in cli.__file__; cli.generate_parts()"
    done = subprocess.run(
        [sys.executable, "-c", start, *map(str, flags), "--jobs", "1"],
        cwd=cwd,
        env=os.environ | {"PYTHONPATH": str(source)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stderr
