"""A configuration that the user exported from PrusaSlicer.

It is no setting, so that no manifest, settings file or web request can name one.
"""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import shapely
import shapely.affinity

from parts.settings.hardware.beds import Area, Bed
from parts.settings.kinds import SettingError
from parts.settings.mentions import Flag
from parts.settings.registry import AllSettings, read_values
from parts.slicing.overrides import required_overrides
from parts.slicing.profile import PLA_DENSITY
from parts.slicing.slicer import Program
from parts.slicing.thumbnails import THUMBNAIL_KEYS
from parts.slicing.toolpaths import of_tool
from rules_engine.base.names import quoted
from rules_engine.errors import InputError, Message, raise_all
from rules_engine.files.checksums import checksum
from rules_engine.files.reading import in_file, read_prefix, read_text

LARGEST_PROFILE = 1_000_000
_EXPORT = "in PrusaSlicer, choose File > Export > Export Config"
#: Our settings, and the keys that supply them.
_SUPPLIED = {"nozzle": "nozzle_diameter", "layer_height": "layer_height"}
#: What an error calls a profile that has another value for one of our settings.
_IN_WORDS = {"nozzle": "nozzle", "layer_height": "layer height", "bed": "bed", "printer": "printer"}
_TOOL_KEYS = ("perimeter_extruder", "infill_extruder", "solid_infill_extruder")
#: We run no script, read the G-code as text, and add the pictures and the colour changes.
_LEFT_OUT = ("post_process", "binary_gcode", "colorprint_heights", *THUMBNAIL_KEYS)
#: A slicer copies its settings into the G-code. These hold logins, and paths on this computer.
_PRIVATE = r"print_?host\w*|bed_custom_(?:model|texture)|physical_printer_settings_id"
#: Their presets are JSON, alone or in a zip, and their G-code names them.
_ORCA_OR_BAMBU = re.compile(
    rb"\A(\xef\xbb\xbf)?\s*\{|\APK\x03\x04|^[#;].{0,20}(OrcaSlicer|BambuStudio)|^printable_area\b",
    re.MULTILINE,
)
#: An outline that fills this much of the circle round it is that circle.
_ROUNDNESS = 0.98


def without_private_lines(gcode: bytes) -> bytes:
    return re.sub(rf"(?m)^; (?:{_PRIVATE}) = .*\n".encode(), b"", gcode)


def _contradiction(name: str, value: object, cause: Message) -> SettingError:
    message = Message("{cause}; leave the flag out, or export another profile", cause=cause)
    return SettingError(name, message, {name: None}, value=value)


def _tools(entries: Mapping[str, str]) -> list[int]:
    """The extruders that print a part, that of its walls first."""
    numbers = [str(number + 1) for number in range(entries["nozzle_diameter"].count(",") + 1)]
    chosen = (entries.get(key, "1") for key in _TOOL_KEYS)
    return list(dict.fromkeys(int(tool) if tool in numbers else 1 for tool in chosen))


@dataclass(frozen=True)
class OwnProfile:
    path: Path
    entries: Mapping[str, str]
    #: The checked values of the settings that it supplies.
    supplied: Mapping[str, Any]
    #: The program that exported it, if it says.
    source: Program | None = None

    @property
    def for_slicer(self) -> dict[str, str]:
        entries = {
            key: value
            for key, value in self.entries.items()
            if key not in _LEFT_OUT and not re.fullmatch(_PRIVATE, key)
        }
        if entries.get("first_layer_height", "").endswith("%"):
            # The command line takes a percentage for millimetres, where the window converts it.
            entries["first_layer_height"] = f"{self.first_layer:g}"
        if not entries.get("filament_density", "").strip("0.,"):
            entries["filament_density"] = str(PLA_DENSITY)
        for override in required_overrides(self.entries):
            entries |= override.values
        return entries

    @property
    def checksum(self) -> str:
        """Of its settings, so that exporting them again, or renaming the file, changes nothing."""
        return checksum(repr(sorted(self.for_slicer.items())).encode())

    def check_color_change(self) -> None:
        """Raise `InputError` if its G-code could not stop for another spool."""
        if not self.color_change:
            cause = (
                "has no command for a colour change. If your printer has one, such as M600, enter "
                "it in PrusaSlicer under Printers > Custom G-code, and export the profile again"
            )
        elif self.tools[1:]:
            cause = "prints with several extruders. Export a profile that uses one"
        else:
            return
        raise InputError(f"{self.path} {cause}; or add --no-two-color-lid")

    def gcode_notes(self, *, has_swaps: bool) -> Iterator[str]:
        yield f"The G-code is only for the printer and the filament of {self.path}."
        if self.has_script:
            yield "Its post-processing script was not run. If you need it, slice in PrusaSlicer."
        is_klipper = self.entries.get("gcode_flavor") == "klipper"
        if has_swaps and is_klipper and self.color_change == "M600":
            yield "Klipper stops for the second spool only if your printer.cfg has a macro M600."

    @property
    def overrides_note(self) -> str | None:
        if changes := ", ".join(override.change for override in required_overrides(self.entries)):
            return (
                f"Some print settings of {self.path} would spoil the parts, so this run sliced "
                f"with {changes}. The file is unchanged."
            )
        return None

    @property
    def tools(self) -> list[int]:
        return _tools(self.entries)

    @property
    def has_script(self) -> bool:
        return bool(self.entries.get("post_process", "").strip('"'))

    @property
    def first_layer(self) -> float:
        """Its height. A profile that gives none has PrusaSlicer's own."""
        text = self.entries.get("first_layer_height", "0.35")
        if not (found := re.fullmatch(r"(\d*\.?\d+)(%?)", text)):
            return float(self.supplied["layer_height"])
        return round(float(found[1]) * (self.supplied["layer_height"] / 100 if found[2] else 1), 4)

    @property
    def color_change(self) -> str | None:
        """The first command of its colour change, if it has one. PrusaSlicer's own is M600."""
        lines = self.entries.get("color_change_gcode", "M600").strip('"').split("\\n")
        return next(filter(None, (line.partition(";")[0].strip() for line in lines)), None)

    def usable(self, planned: Bed) -> Bed:
        """Where its G-code may print. A stored kit may have a larger bed than the profile."""
        own = Bed.from_setting(self.supplied["bed"])
        return planned if own.holds(planned) else replace(own, excluded=planned.excluded)

    def mismatch(self, installed: Program | None) -> str | None:
        """What to say if the slicer may misread it."""
        if not (self.source and installed):
            return None
        if self.source.name != installed.name:
            return (
                f"{self.path} is from {self.source}, some of whose settings {installed} refuses "
                f"or reads otherwise. Open the 3MF plates in {self.source.name} yourself, or set "
                "up your printer in PrusaSlicer and choose File > Export > Export Config."
            )
        if self.source.version > installed.version:
            return (
                f"{self.path} is from {self.source}, which is newer than the {installed} that "
                "sliced here. Install the newer one, set PRUSA_SLICER to its path, or export the "
                "profile from the older one."
            )
        return None

    def _reworded(self, words: object) -> object:
        if isinstance(words, Message):
            values = {name: self._reworded(value) for name, value in words.values.items()}
            return Message(words.template, form=words.form_template, **values)
        if isinstance(words, Flag) and (name := _IN_WORDS.get(words.setting)):
            if words.value is None:
                return f"the profile's {name}"
            return f"a profile whose {name} is {words.value}"
        return words

    def without_flags(self, error: SettingError) -> SettingError:
        """The error, with another profile as the fix where a flag would contradict this one."""
        words = self._reworded(error.message)
        if str(words) == str(error):
            return error
        template = "{words}. {path} sets that: change it in PrusaSlicer, and export it again"
        fixes = {name: value for name, value in error.fixes.items() if name not in _IN_WORDS}
        message = Message(template, words=words, path=self.path)
        return SettingError(error.setting, message, fixes, value=error.value)

    def with_flags(self, flags: Mapping[str, Any]) -> dict[str, Any]:
        """The checked settings of both. A flag may add to the profile, but not contradict it."""
        # A setting that is cleared is left to the profile.
        own_settings = (*self.supplied, "printer", "slicer")
        flags = {n: it for n, it in flags.items() if it is not None or n not in own_settings}
        errors = []
        for name in _SUPPLIED:
            if (value := flags.get(name, self.supplied[name])) != self.supplied[name]:
                template, flag = "{flag} is not the {own:g} mm of {path}", Flag(name, f"{value:g}")
                cause = Message(template, flag=flag, own=self.supplied[name], path=self.path)
                errors.append(_contradiction(name, value, cause))
        supplied = {**self.supplied, "slicer": "prusa"}
        if chosen := {name: flags[name] for name in ("printer", "bed") if name in flags}:
            own = Bed.from_setting(supplied.pop("bed"))
            if not own.holds(AllSettings(**chosen).print_bed):
                template = "{flag} does not lie within the bed of {path}, which is {area}"
                area = f"{own}, in {own.area}" if own.is_round else own.area
                for name, value in chosen.items():
                    cause = Message(template, flag=Flag(name, value), path=self.path, area=area)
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


def _bed(shape: str) -> Bed:
    """Parse `bed_shape`. An outline that is not a circle gives the rectangle in its middle."""
    try:
        corners = (corner.split("x") for corner in shape.split(","))
        outline = shapely.Polygon([(float(x), float(y)) for x, y in corners])
    except (ValueError, shapely.errors.ShapelyError):
        outline = shapely.Polygon()
    if outline.is_valid and outline.area:
        radius, middle = shapely.minimum_bounding_radius(outline), outline.centroid
        if outline.area >= _ROUNDNESS * math.pi * radius**2:
            left, front, side = (
                round(n, 1) for n in (middle.x - radius, middle.y - radius, 2 * radius)
            )
            return Bed(Area(left, front, side, side), is_round=True)
        for percent in range(100, 0, -1):
            inside = shapely.affinity.scale(outline.envelope, percent / 100, percent / 100)
            if outline.buffer(0.001).covers(inside):
                left, front, right, back = (round(edge, 2) for edge in inside.bounds)
                return Bed(Area(left, front, right - left, back - front))
    raise InputError(f"bed_shape {quoted(shape)} is not the outline of a bed; {_EXPORT}")


def _bed_setting(entries: Mapping[str, str]) -> str:
    size, at, corner = _bed(entries["bed_shape"]).setting.partition("@")
    height = f"x{entries['max_print_height']}" if entries.get("max_print_height") else ""
    return f"{size}{height}{at}{corner}"


def _nozzle(entries: Mapping[str, str]) -> object:
    """Return the nozzle diameter of the extruders that print the parts."""
    nozzles = {tool: of_tool(entries["nozzle_diameter"], tool).strip() for tool in _tools(entries)}
    choose = "in PrusaSlicer, choose {} under Print Settings > Multiple Extruders, and export again"
    if len(set(nozzles.values())) > 1:
        used = " and ".join(f"{size} mm in extruder {tool}" for tool, size in nozzles.items())
        raise InputError(
            f"it prints with nozzles of {used}, and parts are made for one size; "
            + choose.format("one extruder")
        )
    tool, nozzle = next(iter(nozzles.items()))
    try:
        return read_values({"nozzle": nozzle})["nozzle"]
    except InputError as error:
        if "," not in entries["nozzle_diameter"]:
            raise
        raise InputError(
            f"extruder {tool} prints the parts, and its {error}; {choose.format('another')}"
        ) from error


def read_profile(path: Path) -> OwnProfile:
    if _ORCA_OR_BAMBU.search(read_prefix(path, LARGEST_PROFILE)):
        raise InputError(
            f"{path} is no PrusaSlicer config, and looks like a preset or a project from "
            "OrcaSlicer or Bambu Studio, which only they can slice with. Leave out --profile and "
            "--gcode, name your printer with --printer or --bed, and open the 3MF plates in your "
            f"slicer. If you have the printer set up in PrusaSlicer: {_EXPORT}"
        )
    text = read_text(path, LARGEST_PROFILE)
    try:
        entries = _entries(text)
        typed = {"nozzle": _nozzle(entries), "layer_height": entries["layer_height"]}
        supplied = read_values(typed | {"bed": _bed_setting(entries)})
    except InputError as error:
        raise in_file(path, error) from error
    heading = re.search(r"(?m)^\s*# generated by .{1,80}", text)
    return OwnProfile(path, entries, supplied, heading and Program.named_in(heading[0]))
