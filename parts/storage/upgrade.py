"""All that the manifests and settings files of earlier releases need to open in this one."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from typing import Any

from parts.settings.hardware.printers import PRINTERS
from parts.settings.input_keys import files_in, with_entries
from parts.settings.registry import SETTINGS, read_values
from parts.settings.shared import Settings
from parts.settings.spool_choice import choose_spools
from parts.settings.spools import spool_colors
from parts.storage.paths import FIT_TEST_FOLDER, gcode_file, input_file, lies_in
from rules_engine.base.palette import COLORS, NEUTRAL, customised
from rules_engine.files.checksums import checksum_on_disk
from rules_engine.files.paths import is_file
from rules_engine.sheets.filament_names import color_word, filament_shade, web_shade

#: Settings files from before there were styles, or `printer_bed`, start with this.
EARLY_HEADING = "# Make this kit with: generate-parts --config FILE"
#: How many folders above a kit a file is looked for by its name alone, if no checksum is known.
_NEARBY = 3
_DEEPEST = 16
#: The spools whose shades were never those of the web.
_UNCHANGED_SHADES = (*COLORS, "brown", "cream")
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


def _input(name: str, stored: str, folder: Path, checksum: str | None, within: Path | None) -> str:
    """The file that the kit was made from; if that is gone, where its copy would be."""
    for place in _places(stored, folder, checksum):
        is_allowed = not within or lies_in(within, place)
        if is_allowed and is_file(place) and checksum in (None, checksum_on_disk(place)):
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


def _former_entry(entry: str) -> str:
    """A spool's name once meant the web colour of that name."""
    word = color_word(entry) or entry
    if "=" in entry or word in _UNCHANGED_SHADES:
        return entry
    # Lilac was another word for the web's plum.
    shade = web_shade("plum" if word == "lilac" else word)
    return f"{entry}={shade}" if shade and shade != filament_shade(entry) else entry


def with_former_spools(values: Mapping[str, Any]) -> dict[str, Any]:
    """Settings that spell out the shades and the choice that their spools once had."""
    if not values.get("spools"):
        return dict(values)
    entries, assign = tuple(map(_former_entry, values["spools"])), values.get("assign") or {}
    palette = customised(values.get("shade") or {}, {})
    spools = spool_colors(entries, palette)
    # A see-through spool was chosen for the neutral parts like any other.
    former = choose_spools([replace(it, is_see_through=False) for it in spools], {}, palette)
    if former.names[NEUTRAL] != choose_spools(spools, {}, palette).names[NEUTRAL]:
        assign = {NEUTRAL: former.names[NEUTRAL], **assign}
    return {**values, "spools": entries, "assign": assign}


def _before_filament_names(data: Mapping[str, Any]) -> dict[str, Any]:
    stored = {"spools": (), "assign": {}, **data["settings"]}
    settings = with_former_spools(stored)

    def looks(own: Mapping[str, Any]) -> dict[str, Any]:
        kept = with_former_spools({**stored, **own})
        return {**own, **{it: kept[it] for it in ("spools", "assign") if kept[it] != settings[it]}}

    spares = [
        {**it, "looks": looks(it["looks"])} if it.get("looks") else it for it in data["spares"]
    ]
    return {**data, "settings": settings, "spares": spares}


def _before_spares(data: Mapping[str, Any], folder: Path, within: Path | None) -> dict[str, Any]:
    values = _settings(data)
    printer = PRINTERS.get(values.get("printer", ""))
    bed = data.get("printer_bed") or (printer and printer.former)
    if "parts" not in data:
        if printer and bed:
            values = {"slicer": printer.slicer, **values, "printer": None, "bed": bed}
        return {"settings": values}
    for name, value in files_in(values).items():
        place = _input(name, value, folder, data.get("inputs", {}).get(name), within)
        values = with_entries(values, {name: place})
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


def upgrade(data: Mapping[str, Any], folder: Path, within: Path | None = None) -> dict[str, Any]:
    """A manifest's data as this release writes it. A settings file is one with only `settings`.

    With `within`, the user's files are looked for in that folder alone.
    """
    if "spares" not in data:
        data = _before_spares(data, folder, within)
    if "parts" in data and "spool_shades" not in data:
        data = _before_filament_names(data)
    return dict(data)
