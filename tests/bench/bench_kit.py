"""Whole `generate-parts` processes and the customiser, beside `import cadquery`. Linux only."""

import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from unittest import mock

from tests.bench.timing import beside_floor, seconds
from tests.parts.pictures import drawings
from tests.parts.pictures.drawings import as_a_phone_saves
from tests.support import script

COMMAND = script("generate-parts")


def memory(session, field):
    """Megabytes for each process of a session; `VmHWM` is the peak, and `VmRSS` now."""
    found = {}
    for status in Path("/proc").glob("[0-9]*/status"):
        try:
            if os.getsid(int(status.parent.name)) == session:
                found[status] = int(re.search(rf"{field}:\s+(\d+)", status.read_text())[1]) / 1000
        except (OSError, TypeError):
            continue
    return found


def peak_memory(*flags):
    process = subprocess.Popen([COMMAND, *flags], stdout=subprocess.DEVNULL, start_new_session=True)
    peak = 0
    while process.poll() is None:
        peak = max([peak, *memory(process.pid, "VmHWM").values()])
        time.sleep(0.02)
    return peak


def kits(scratch):
    folders = (scratch / f"kit-{number}" for number in itertools.count())

    def kit(*flags):
        return lambda: seconds([COMMAND, "-o", next(folders), *flags])

    def spare():
        folder = shutil.copytree(scratch / "kit-0", next(folders))
        with mock.patch.dict(os.environ, PLOUF_CACHE_DIR=str(next(folders))):
            return seconds([COMMAND, "--part", "swimmer-blue-2", "-o", folder])

    kit()()
    runs = {
        "whole kit, --no-cache": (kit("--no-cache"), 2.1),
        "--details full --no-cache": (kit("--details", "full", "--no-cache"), 3.8),
        "--color red --no-cache": (kit("--color", "red", "--no-cache"), 1.6),
        "whole kit, warm cache, new folder": (kit(), 0.55),
        "a spare from a stored mesh, empty cache": (spare, 0.5),
        "--help": (lambda: seconds([COMMAND, "--help"]), 0.1),
    }
    median = beside_floor(runs, repeats=5)
    ratio = median["--details full --no-cache"] / median["whole kit, --no-cache"]
    print(f"--details full takes {ratio:.2f} times as long as the default kit (at most 1.6)")
    for flags in ("", "--jobs 1 --scale 1.5 --printer prusa-xl --multi-material --format step"):
        peak = peak_memory("-o", next(folders), "--no-cache", *flags.split())
        print(f"largest process: {peak:.0f} MB (at most 800)  {flags}")


def lid_picture(scratch):
    """A whole process, from a phone's file to the outline that the lid's model is given."""
    photo = scratch / "photo.jpg"
    photo.write_bytes(as_a_phone_saves(drawings.photo(drawings.swimmer().image(), (4032, 3024))))
    code = (
        "import sys; from parts.plouf.animals import dimensions, lid_picture;"
        "lid_picture.picture_and_name(dimensions.PoolSize(1, 18), sys.argv[1], 'Zoé', None)"
    )
    command = [sys.executable, "-c", code, photo]
    beside_floor({"a 12-megapixel photo for the lid": (lambda: seconds(command), 1.0)}, repeats=5)


def customiser():
    command = [COMMAND, "--serve", "--port", "0"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True)
    address = re.search(r"http\S+", server.stdout.readline())[0]
    loaded, texts = [], (f"Pool party {number}" for number in itertools.count())

    def change():
        body = json.dumps({"settings": {"lid_text": next(texts)}, "loaded": loaded}).encode()
        request = urllib.request.Request(
            address + "view", body, {"Content-Type": "application/json"}
        )
        start = time.perf_counter()
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            views = [view for tab in json.load(answer)["tabs"] for view in tab["views"]]
        loaded[:] = {entry["mesh"] for view in views for entry in view["objects"]}
        return time.perf_counter() - start

    try:
        change()
        beside_floor({"customiser: a new lid text": (change, 0.6)}, repeats=5)
        for count in range(101):
            if count % 25 == 0:
                total = sum(memory(server.pid, "VmRSS").values())
                print(f"all its processes after {count:3} more changes: {total:.0f} MB")
            change()
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"PLOUF_CACHE_DIR": f"{folder}/cache", "BROWSER": "true"}
        kits(Path(folder))
        lid_picture(Path(folder))
        customiser()
