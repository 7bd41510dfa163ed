import contextlib
import os
import re
import subprocess
from dataclasses import dataclass

import pytest

from tests.support import script


@dataclass
class Server:
    process: subprocess.Popen
    address: str
    port: int


@contextlib.contextmanager
def _serving(*flags, **environment):
    process = subprocess.Popen(
        [script("generate-parts"), "--serve", "--port", "0", *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=os.environ | {"BROWSER": "true"} | environment,
        start_new_session=True,
    )
    try:
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        yield Server(process, address[0], int(address[1]))
    finally:
        process.terminate()
        process.communicate(timeout=60)


@pytest.fixture
def serving():
    return _serving


@pytest.fixture(scope="module")
def server(kit):
    with _serving() as running:
        yield running
