"""A configuration that the user exported from PrusaSlicer.

It is no setting, so that no manifest, settings file or web request can name one.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import shapely
import shapely.affinity

from parts.settings.kinds import SettingError
from parts.settings.mentions import Flag
from parts.settings.printers import Area
from parts.settings.registry import AllSettings, read_values
from rules_engine.base.names import quoted
from rules_engine.errors import InputError, Message, raise_all
from rules_engine.files.reading import read_text

LARGEST_PROFILE = 1_000_000
_EXPORT = "in PrusaSlicer, choose File > Export > Export Config"
#: Our settings, and the keys that supply them.
_SUPPLIED = {"nozzle": "nozzle_diameter", "layer_height": "layer_height"}
_PLA_DENSITY = "1.24"


def _contradiction(name: str, value: object, cause: Message) -> SettingError:
    message = Message("{cause}; leave the flag out, or export another profile", cause=cause)
    return SettingError(name, message, {name: None}, value=value)


@dataclass(frozen=True)
class OwnProfile:
    path: Path
    entries: Mapping[str, str]
    #: The checked values of the settings that it supplies.
    supplied: Mapping[str, Any]

    @property
    def text(self) -> str:
        """What the slicer gets: it runs no script, and writes G-code whose figures can be read."""
        left_out = ("post_process", "binary_gcode")
        entries = {key: value for key, value in self.entries.items() if key not in left_out}
        if not entries.get("filament_density", "").strip("0.,"):
            entries["filament_density"] = _PLA_DENSITY
        return "".join(f"{key} = {value}\n" for key, value in entries.items())

    @property
    def has_script(self) -> bool:
        return bool(self.entries.get("post_process", "").strip('"'))

    @property
    def first_layer_differs(self) -> bool:
        first = self.entries.get("first_layer_height", "100%")
        return first not in ("100%", self.entries["layer_height"])

    def with_flags(self, flags: Mapping[str, Any]) -> dict[str, Any]:
        """The checked settings of both. A flag may add to the profile, but not contradict it."""
        errors = []
        for name in _SUPPLIED:
            if (value := flags.get(name, self.supplied[name])) != self.supplied[name]:
                template, flag = "{flag} is not the {own:g} mm of {path}", Flag(name, f"{value:g}")
                cause = Message(template, flag=flag, own=self.supplied[name], path=self.path)
                errors.append(_contradiction(name, value, cause))
        supplied = {**self.supplied, "slicer": "prusa"}
        if chosen := {name: flags[name] for name in ("printer", "bed") if name in flags}:
            own, other = AllSettings(bed=supplied.pop("bed")), AllSettings(**chosen)
            if not own.print_bed.area.holds(other.print_bed.area):
                template = "{flag} does not lie within the bed of {path}, which is {area}"
                for name, value in chosen.items():
                    flag, area = Flag(name, value), own.print_bed.area
                    cause = Message(template, flag=flag, path=self.path, area=area)
                    errors.append(_contradiction(name, value, cause))
        raise_all(errors)
        return supplied | dict(flags)


def _entries(text: str) -> dict[str, str]:
    entries = {}
    for line in map(str.strip, text.split("\n")):
        if line.startswith("["):
            raise InputError(f"it is a bundle of presets, with {quoted(line)}; {_EXPORT}")
        key, equals, value = line.partition("=")
        if equals and not line.startswith(("#", ";")):
            entries[key.strip()] = value.strip()
    if (technology := entries.get("printer_technology", "FFF")) != "FFF":
        raise InputError(
            f"it is not for a filament printer, but for {quoted(technology)}; "
            "choose one, and export it again"
        )
    if lacking := [key for key in ("bed_shape", *_SUPPLIED.values()) if not entries.get(key)]:
        raise InputError(f"it lacks {', '.join(lacking)}; {_EXPORT}")
    return entries


def _bed_area(shape: str) -> Area:
    """Of a bed that is no rectangle, such as a round one, the rectangle that fits in its middle."""
    try:
        corners = (corner.split("x") for corner in shape.split(","))
        outline = shapely.Polygon([(float(x), float(y)) for x, y in corners])
    except (ValueError, shapely.errors.ShapelyError):
        outline = shapely.Polygon()
    if outline.is_valid and outline.area:
        for percent in range(100, 0, -1):
            inside = shapely.affinity.scale(outline.envelope, percent / 100, percent / 100)
            if outline.buffer(0.001).covers(inside):
                left, front, right, back = (round(edge, 2) for edge in inside.bounds)
                return Area(left, front, right - left, back - front)
    raise InputError(f"bed_shape {quoted(shape)} is not the outline of a bed; {_EXPORT}")


def _bed_setting(entries: Mapping[str, str]) -> str:
    area = _bed_area(entries["bed_shape"])
    height = f"x{entries['max_print_height']}" if entries.get("max_print_height") else ""
    corner = f"@{area.x:g}x{area.y:g}" if area.x or area.y else ""
    return f"{area.width:g}x{area.depth:g}{height}{corner}"


def read_profile(path: Path) -> OwnProfile:
    text = read_text(path, LARGEST_PROFILE)
    try:
        entries = _entries(text)
        # With several extruders, plates of one filament print with the first.
        typed = {name: entries[key].split(",")[0] for name, key in _SUPPLIED.items()}
        return OwnProfile(path, entries, read_values(typed | {"bed": _bed_setting(entries)}))
    except InputError as error:
        raise InputError("\n".join(f"{path}: {line}" for line in str(error).split("\n"))) from error
