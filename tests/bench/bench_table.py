"""The table in the browser, as its server answers, beside `import cadquery`. Linux only."""

import contextlib
import json
import os
import re
import statistics
import subprocess
import time
import urllib.request
from pathlib import Path

from rules_engine.art.fonts import FONTS
from rules_engine.browser.adapter import adapter_of
from rules_engine.games import GAMES
from tests.bench.timing import beside_floor
from tests.support import ROOT, script


class Server:
    def __init__(self, process):
        self.process = process
        self.address = re.search(r"http://\S+", process.stdout.readline())[0]
        self.frame = {"ticket": ""}

    def fetch(self, path, fields=None):
        body = None if fields is None else json.dumps(fields).encode()
        request = urllib.request.Request(
            self.address + path, body, {"Content-Type": "application/json"}
        )
        with urllib.request.urlopen(request) as response:
            return response.read()

    def ask(self, path, **fields):
        standing = {key: self.frame.get(key) or 0 for key in ("state", "seen")}
        standing |= {"ticket": self.frame["ticket"], "seat": self.frame.get("mover") or 0}
        return json.loads(self.fetch(path, standing | fields))

    def play_a_game(self):
        """One person, who follows the hints. Returns the seconds that each of their steps took."""
        plan = self.frame = self.ask("state")
        self.frame = self.ask("start", **{key: plan[key] for key in ("seats", "names", "variant")})
        times = []
        while not self.frame["end"]:
            if self.frame["legal"]:
                hint, start = self.ask("hint"), time.perf_counter()
                self.frame = self.ask("act", option=hint)
                times.append(time.perf_counter() - start)
            else:
                self.frame = self.ask("bot")
        return times


def megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1000


@contextlib.contextmanager
def serving(game):
    command = [script(game), "play", "--serve", "--port", "0", "--seed", "1"]
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield Server(process)
        finally:
            process.terminate()


def page_up(game):
    """From starting the command until all that the first screen needs has arrived."""
    folders = {"shared": ROOT / "rules_engine/browser/static"}
    folders["game"] = adapter_of(GAMES[game]).static_folder
    paths = ["", "theme.css", "words/en", "looks", *(f"font/{n}" for n in range(len(FONTS)))]
    paths += [f"{place}/{file.name}" for place, it in folders.items() for file in it.iterdir()]
    start = time.perf_counter()
    with serving(game) as server:
        for path in paths:
            server.fetch(path)
        server.ask("state")
        return time.perf_counter() - start


def slow_move(game):
    """The 95th percentile of a person's steps in five games."""
    with serving(game) as server:
        times = [seconds for _ in range(5) for seconds in server.play_a_game()]
    return statistics.quantiles(times, n=20)[-1]


def main():
    runs = {}
    for game in GAMES:
        runs[f"{game} play --serve, until the page is up"] = (lambda it=game: page_up(it), 0.3)
        runs[f"{game}, a person's move, 95th percentile"] = (lambda it=game: slow_move(it), 0.02)
    beside_floor(runs)
    for game in GAMES:
        with serving(game) as server:
            sizes = []
            for _ in range(100):
                server.play_a_game()
                sizes.append(megabytes(server.process))
        print(f"{game}, memory after 25 and 100 games: {sizes[24]:.1f} and {sizes[99]:.1f} MB")


if __name__ == "__main__":
    main()
