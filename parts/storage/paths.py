"""What a kit's files are called."""

import os
import re
from pathlib import Path

MANIFEST = "manifest.json"
SETTINGS_FILE = "settings.toml"
GUIDE_FILE = "print-guide.pdf"
INPUTS_FOLDER = "inputs"
SPARES_FOLDER = "spares"
EXTRAS_FOLDER = "extras"
FIT_TEST_FOLDER = f"{EXTRAS_FOLDER}/fit-test"
#: What a run replaced. The manifest does not list it.
EARLIER_FOLDER = "earlier"


def default_folder(game: str) -> Path:
    return Path("output", game)


def shown_folder(folder: Path) -> Path:
    """For a message, where a lone dot would say nothing."""
    return folder.absolute() if folder == Path() else folder


def lies_in(folder: Path, path: Path) -> bool:
    """By their names alone, so that asking reads nothing."""
    return Path(os.path.normpath(path)).is_relative_to(folder)


def input_file(key: str, suffix: str) -> str:
    """The kit's copy of a user's file. Its name is ours, so that it tells nothing about theirs."""
    ending = "".join(c for c in suffix.lower() if c.isascii() and c.isalnum())
    return f"{INPUTS_FOLDER}/{re.sub('[_.]', '-', key)}.{ending or 'bin'}"


def gcode_file(plate_file: str) -> str:
    return plate_file.removesuffix(".3mf") + ".gcode"
