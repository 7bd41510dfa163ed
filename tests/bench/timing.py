"""Whole processes, timed in turns beside the floor so that all see the same machine."""

import compileall
import statistics
import subprocess
import sys
import time

from tests.support import ROOT

FLOOR = [sys.executable, "-c", "import cadquery"]


def seconds(command, **options):
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL, **options)
    return time.perf_counter() - start


def compile_as_pip_does():
    """CadQuery comes compiled. With PYTHONDONTWRITEBYTECODE, a checkout compiles on every run."""
    compileall.compile_file(ROOT / "cli.py", quiet=1)
    for package in ("parts", "rules_engine"):
        compileall.compile_dir(ROOT / package, quiet=1)


def beside_floor(runs, repeats=3):
    """Print each run's median as a ratio of the floor's. `runs` maps a name to (timer, target)."""
    compile_as_pip_does()
    timers = {"floor": lambda: seconds(FLOOR)} | {name: run[0] for name, run in runs.items()}
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(repeats)]
    median = {name: statistics.median(times[name] for times in rounds) for name in timers}
    print(f"{'import cadquery (the floor)':<44}{median['floor']:7.2f} s")
    for name, (_, target) in runs.items():
        ratio = median[name] / median["floor"]
        verdict = "met" if ratio <= target else "MISSED"
        print(f"{name:<44}{median[name]:7.3f} s {ratio:6.3f} x  (at most {target}: {verdict})")
    return median
