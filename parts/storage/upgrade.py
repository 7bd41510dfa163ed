"""All that the manifests and settings files of earlier releases need to open in this one."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PureWindowsPath
from typing import Any

from parts.settings.printers import PRINTERS
from parts.settings.registry import SETTINGS, read_values
from parts.settings.shared import Settings
from parts.storage.paths import FIT_TEST_FOLDER, gcode_file, input_file
from rules_engine.files.checksums import checksum_on_disk
from rules_engine.files.paths import is_file

#: Settings files from before there were styles, or `printer_bed`, start with this.
EARLY_HEADING = "# Make this kit with: generate-parts --config FILE"
#: How many folders above a kit a file is looked for by its name alone, if no checksum is known.
_NEARBY = 3
_DEEPEST = 16
_FIRST_FIELDS = {
    *("format", "game", "version", "toolchain", "settings", "selection", "parts", "plates"),
    *("multi_material", "scenes", "files", "id", "kind", "color", "number", "filament"),
    *("quantity", "stl", "step", "likeness", "file", "spare", "filaments", "prime_tower"),
}


def _places(stored: str, folder: Path, checksum: str | None) -> Iterator[Path]:
    """Where a user's file was, and where it would be if it had moved along with the kit."""
    # This class splits the paths of every system.
    path, home = PureWindowsPath(stored), Path(os.path.realpath(folder))
    yield Path(os.path.normpath(home / stored))
    steps = path.parts[1:][-_DEEPEST:] if path.root else ()
    for above in [home, *home.parents][: None if checksum else _NEARBY]:
        yield from (above.joinpath(*steps[start:]) for start in range(len(steps)))


def _input(name: str, stored: str, folder: Path, checksum: str | None) -> str:
    """The file that the kit was made from; if that is gone, where its copy would be."""
    for place in _places(stored, folder, checksum):
        if is_file(place) and checksum in (None, checksum_on_disk(place)):
            return str(place)
    return input_file(name, PureWindowsPath(stored).suffix)


def _settings(data: Mapping[str, Any]) -> dict[str, Any]:
    """They spelled out the defaults that follow the printer, and the first release had no style."""
    values = read_values(data["settings"])
    game, printer = values.get("game", Settings.game), PRINTERS.get(values.get("printer", ""))
    if SETTINGS["style"].applies_to(game):
        values.setdefault("style", "kids")
    # In the first release, the slicer mattered only to coloured plates.
    was_unused = values.get("slicer") == "prusa" and not values.get("multi_material")
    if data.get("slicer_follows_printer", was_unused):
        values.pop("slicer", None)
    # Seven was the default. It coloured the coins unless the printer was known to lack the slots.
    colored_coins = values.get("multi_material") and not (printer and printer.slots)
    if values.get("extruders") == 7 and not colored_coins:
        del values["extruders"]
    return values


def upgrade(data: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """A manifest's data as this release writes it. A settings file is one with only `settings`."""
    if "spares" in data:
        return dict(data)
    values = _settings(data)
    printer = PRINTERS.get(values.get("printer", ""))
    bed = data.get("printer_bed") or (printer and printer.former)
    if "parts" not in data:
        if printer and bed:
            values = {"slicer": printer.slicer, **values, "printer": None, "bed": bed}
        return {"settings": values}
    for name, value in values.items():
        if SETTINGS[name].is_path(value):
            values[name] = _input(name, value, folder, data.get("inputs", {}).get(name))
    plates, files = data["plates"], dict(data["files"])
    # A zip's fit test, and files that had left the kit, were ours without being listed.
    fit_test = (f"{FIT_TEST_FOLDER}/{it.name}" for it in (folder / FIT_TEST_FOLDER).glob("fit-*"))
    for path in (*data.get("orphans", ()), *fit_test):
        files.setdefault(path, {"sha256": ""})
    parts_by_gcode = {gcode_file(plate["file"]): plate["parts"] for plate in plates}
    # The first release wrote no checksum of its own, so there only added fields show an edit.
    entries = (data, *data["parts"], *plates, *data["multi_material"])
    return {
        "was_edited": any(entry.keys() - _FIRST_FIELDS for entry in entries),
        **data,
        "settings": values,
        "printer_bed": bed,
        "files": files,
        "plates": [plate for plate in plates if not plate.get("spare")],
        "spares": [
            {**plate, "files": list(filter(None, [plate["file"], plate.get("gcode")]))}
            for plate in plates
            if plate.get("spare")
        ],
        "gcode": {
            path: {
                "profile": data.get("profiles", {}).get(path),
                "parts": parts_by_gcode.get(path, ()),
            }
            for path in files
            if path.endswith(".gcode")
        },
    }
