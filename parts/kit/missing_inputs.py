"""Adding to a kit whose font or deck is gone.

The run is planned with stand-ins. Only the parts that were asked for are taken from it, and all
else stays in the folder and in the manifest as it was.
"""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath
from typing import Any

from parts.kit.request import Request
from parts.lettering.installed_fonts import is_installed
from parts.planning.design import design_of
from parts.planning.part import Part
from parts.planning.plan import KitPlan, Selection
from parts.settings.registry import SETTINGS
from parts.storage.input_files import input_paths
from parts.storage.manifest import NAME, Manifest, manifest_text
from parts.storage.paths import part_file
from rules_engine.errors import InputError
from rules_engine.files.paths import is_file

_GUIDE = "print-guide.pdf"


@dataclass(frozen=True)
class Lacking:
    earlier: Manifest
    #: Where each missing file used to be, by its setting.
    paths: Mapping[str, str]

    @property
    def with_stand_ins(self) -> Manifest:
        stand_ins: dict[str, Any] = dict.fromkeys(self.paths)
        if "lid_font" in self.paths:
            # The bundled font may not have the letters.
            stand_ins["lid_text"] = ""
        return replace(self.earlier, settings={**self.earlier.settings, **stand_ins})

    def _needing(self, name: str) -> tuple[str, ...]:
        return design_of(self.earlier.settings["game"]).made_from.get(name, ())

    def _way_out(self, names: Iterable[str]) -> str:
        return "; ".join(
            f"{self.paths[name]} is gone, so name it again with --{SETTINGS[name].key} FILE"
            for name in names
        )

    def check(self, plan: KitPlan, asked: Selection, is_given_away: bool = False) -> None:
        """Refuse a run that would have to make something from a missing file."""
        if is_given_away:
            raise InputError(f"the zip cannot be made: {self._way_out(self.paths)}")
        parts = [part for part in plan.parts if asked.holds(part)]
        parts += [part for plate in plan.all_plates if asked.wants(plate) for part in plate.parts]
        for part in parts:
            if names := [name for name in self.paths if part.kind in self._needing(name)]:
                raise InputError(f"{part.id} cannot be made: {self._way_out(names)}")

    def merged(
        self, plan: KitPlan, asked: Selection, files: Mapping[str, bytes]
    ) -> tuple[dict[str, bytes], set[str], list[str]]:
        """The files to write, those of the earlier kit that stay, and a note if any do."""
        old, new = self.earlier.data, json.loads(files[NAME])
        for name in self.paths:
            new["settings"][name] = self.paths[name]
            new.setdefault("inputs", {})[name] = old.get("inputs", {}).get(name)
        if "lid_font" in self.paths and not new["settings"]["lid_text"]:
            new["settings"]["lid_text"] = self.earlier.settings.get("lid_text")
        needy = {thing for name in self.paths for thing in self._needing(name)}
        if needy.isdisjoint([*files, *(part.kind for part in plan.parts)]):
            return {**files, NAME: manifest_text(new)}, set(), []

        parts = [part for part in plan.parts if asked.holds(part)]
        taken = {path: files[path] for path in _files_of(plan, asked, parts, files) - needy}
        replaced = self._merge_plates(new, taken)
        staying = {
            path
            for path in self.earlier.checksums
            if path not in taken and _stem(path) not in replaced
        }
        made, listed = {part.id for part in parts}, {part["id"]: part for part in old["parts"]}
        new["parts"] = [p if p["id"] in made else listed.get(p["id"], p) for p in new["parts"]]
        for name, placings in new["scenes"].items():
            before = {entry["part"]: entry for entry in old.get("scenes", {}).get(name, ())}
            new["scenes"][name] = [before.get(entry["part"], entry) for entry in placings]
        new["files"] = {
            path: (new if path in taken else old)["files"][path]
            for path in sorted({*taken, *staying})
        }
        # Another version may have made the parts that stay.
        new["toolchain"] = old["toolchain"]
        note = (
            "The kit's other plates, its pictures and its guide stay as they were. "
            f"To renew them: {self._way_out(self.paths)}."
        )
        return {**dict(sorted(taken.items())), NAME: manifest_text(new)}, staying, [note]

    def _merge_plates(self, new: dict[str, Any], taken: Mapping[str, bytes]) -> set[str]:
        """Returns the stems of the earlier plates whose parts are all on new ones."""
        replaced = set()
        for kind in ("plates", "multi_material"):
            fresh = [plate for plate in new[kind] if plate["file"] in taken]
            laid = {(part, plate.get("spare")) for plate in fresh for part in plate["parts"]}
            kept = []
            for plate in self.earlier.data[kind]:
                if all((part, plate.get("spare")) in laid for part in plate["parts"]):
                    replaced.add(_stem(plate["file"]))
                elif plate["file"] in taken:
                    way_out = self._way_out(self.paths)
                    raise InputError(f"{plate['file']} cannot be laid out anew: {way_out}")
                else:
                    kept.append(plate)
            new[kind] = kept + fresh
        # A spare's plate shares its stem with the part's own files, and is never outdated.
        return replaced - {_stem(p["file"]) for p in self.earlier.data["plates"] if p.get("spare")}


def _stem(path: str) -> str:
    return str(PurePosixPath(path).with_suffix(""))


def _files_of(plan: KitPlan, asked: Selection, parts: list[Part], files: Iterable[str]) -> set[str]:
    """The parts' files, their plates with whatever was sliced from them, and the rules."""
    stems = {_stem(plate.file) for plate in plan.all_plates if asked.wants(plate)}
    owners = {part_file(part, ending): part.id for part in plan.parts for ending in ("stl", "step")}
    ids = {part.id for part in parts}

    def is_wanted(path: str) -> bool:
        if path in owners:
            return owners[path] in ids
        return _stem(path) in stems or (path.endswith(".pdf") and path != _GUIDE)

    return set(filter(is_wanted, files))


def lacking(request: Request, earlier: Manifest | None) -> Lacking | None:
    """None unless the run would take over, from the folder's kit, a file that is gone."""
    if earlier is None or not request.is_partial:
        return None
    matter = design_of(earlier.settings["game"]).made_from
    paths, font = input_paths(earlier.settings), earlier.settings.get("lid_font")
    absent = {name: path for name, path in paths.items() if not is_file(Path(path))}
    if font and "lid_font" not in paths and not is_installed(font):
        absent["lid_font"] = font
    gone = {name: absent[name] for name in absent if name in matter and name not in request.named}
    return Lacking(earlier, gone) if gone else None
