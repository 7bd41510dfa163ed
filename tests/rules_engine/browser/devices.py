"""A real `play --network` on the loopback address, and devices that talk to it."""

import contextlib
import json
import os
import re
import subprocess
import urllib.request
from dataclasses import dataclass

from tests.rules_engine.browser.driving import PATIENCE
from tests.support import program, script


@dataclass
class Table:
    process: subprocess.Popen
    output: str
    host_link: str
    join_link: str
    port: int


@contextlib.contextmanager
def hosted(game, *flags, port=0, where=("--host", "127.0.0.1")):
    process = subprocess.Popen(
        [script(game), "play", *where, "--port", str(port), *map(str, flags)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | {"BROWSER": "true", "PYTHONIOENCODING": "utf-8"},
    )
    try:
        output = ""
        while not (join := re.search(r"(?m)^Join: (\S+)", output)):
            output += (line := process.stdout.readline())
            assert line, process.stderr.read()
        host = re.search(r"http://\S+:(\d+)/host/\w+", output)
        yield Table(process, output, host[0], join[1], int(host[1]))
    finally:
        process.terminate()
        _, errors = process.communicate(timeout=PATIENCE)
    assert "Traceback" not in errors, errors


def scanned(picture):
    """What the QR code in a picture's file holds."""
    command = [program("zbarimg"), "--quiet", "--raw", "--nodbus", picture]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


class Device:
    """Follows a link, and then asks as a page does."""

    def __init__(self, link):
        handlers = urllib.request.HTTPCookieProcessor(), urllib.request.ProxyHandler({})
        self.opener = urllib.request.build_opener(*handlers)
        with self.opener.open(link, timeout=PATIENCE) as response:
            self.address = response.url
        [self.cookie] = [f"{it.name}={it.value}" for it in handlers[0].cookiejar]
        self.frame = {"ticket": ""}
        self.send("state")

    def ask(self, route, **fields):
        standing = {key: self.frame.get(key) or 0 for key in ("state", "seen")}
        standing |= {"ticket": self.frame["ticket"], "seat": self.frame.get("mover") or 0}
        body, headers = json.dumps(standing | fields).encode(), {"Content-Type": "application/json"}
        request = urllib.request.Request(self.address + route, body, headers)
        with self.opener.open(request, timeout=PATIENCE) as response:
            return json.load(response)

    def send(self, route, **fields):
        self.frame = self.ask(route, **fields)
        return self.frame

    def follow(self):
        """Wait for the next change, and fetch it."""
        self.ask("poll", version=self.frame["room"]["version"])
        return self.send("state")
