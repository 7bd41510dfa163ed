"""Our real servers, and real Chromium to look at them with."""

import contextlib
import os
import re
import subprocess
from dataclasses import dataclass

from selenium import webdriver

from tests.support import program, script

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --mute-audio "
    "--disable-background-networking --disable-component-update --disable-sync --hide-scrollbars"
)
#: Chromium draws WebGL without a graphics card only when it is told to.
WEBGL = "--enable-unsafe-swiftshader"


@dataclass
class Server:
    process: subprocess.Popen
    address: str
    port: int


@contextlib.contextmanager
def served(command, *arguments, port=0, cwd=None, **environment):
    process = subprocess.Popen(
        [script(command), *map(str, arguments), "--serve", "--port", str(port)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=cwd,
        env=os.environ | {"BROWSER": "true"} | environment,
        start_new_session=True,
    )
    try:
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())
        assert address, process.stderr.read()
        yield Server(process, address[0], int(address[1]))
    finally:
        process.terminate()
        process.communicate(timeout=60)


def start_chromium(*flags):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in (*FLAGS.split(), *flags):
        options.add_argument(flag)
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))
