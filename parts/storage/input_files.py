"""The user's own files that a kit was made with, and finding them again after a move."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from parts.settings.registry import SETTINGS
from rules_engine.files.checksums import checksum_on_disk
from rules_engine.files.paths import is_file

#: How many folders above a kit a file is looked for by its name alone, if no checksum is known.
_NEARBY = 3
_DEEPEST = 16


def input_paths(settings: Mapping[str, Any]) -> dict[str, str]:
    return {n: v for n, v in settings.items() if SETTINGS[n].is_path(v)}


def input_checksums(settings: Mapping[str, Any]) -> dict[str, str | None]:
    return {name: checksum_on_disk(Path(path)) for name, path in input_paths(settings).items()}


def _places(stored: str, folders: list[Path]) -> Iterator[Path]:
    """Where the file would be if it had moved along with one of these folders."""
    # This class splits the paths of every system.
    steps = PureWindowsPath(stored).parts[1:][-_DEEPEST:]
    for folder in folders:
        for start in range(len(steps)):
            yield folder.joinpath(*steps[start:])


def located(folder: Path, stored: str, checksum: str | None) -> str:
    """Where a file that the folder's manifest names is now; if nowhere, where it should be."""
    home = Path(os.path.realpath(folder))
    if not PureWindowsPath(stored).root:
        return os.path.normpath(home / stored)
    if is_file(Path(stored)):
        return stored
    above = [home, *home.parents]
    if checksum:
        found = (place for place in _places(stored, above) if checksum_on_disk(place) == checksum)
    else:
        found = (place for place in _places(stored, above[:_NEARBY]) if is_file(place))
    return str(next(found, stored))
