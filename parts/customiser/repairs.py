"""Repairing a printed kit: what the page offers for it, and the files of a spare."""

import base64
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from parts.customiser.build_queue import BuildQueue, whole_kit
from parts.customiser.form import image_address
from parts.customiser.messages import capitalised
from parts.customiser.summary import Summary
from parts.customiser.words import Words
from parts.fit_test.fitting import fitting_of
from parts.guide.sections import other_clearances
from parts.kit.jobs.request import Request
from parts.kit.meshes import RebuildNeededError
from parts.kit.part_set import PartSet
from parts.kit.spares import make_spares
from parts.planning.dependencies import only_inputs, reshaped
from parts.planning.part import Part, Role, placed
from parts.planning.plan import catalogue
from parts.planning.plates import Placed, Plate, plain_body
from parts.settings.shared import Settings
from parts.storage.stored_kit import StoredKit
from rules_engine.art.picture import Picture

#: By how much a new part's clearance differs. Where the range ends, the first that is left stays.
_STEPS = {"form.joints.slightly": 0.05, "form.joints.clearly": 0.1, "form.joints.very": 0.2}
Data = dict[str, Any]


def _choice(label: str, parts: Sequence[Part]) -> Data:
    return {"label": label, "parts": [part.id for part in parts]}


class Offers:
    """The pieces that can be lost and the joints that can be refitted, each with a picture."""

    def __init__(self, kit: PartSet, words: Words) -> None:
        self._kit, self._plan, self._texts = kit, kit.plan, words.texts
        self._summary = Summary(kit.plan, words)

    def _with_needs(self, parts: Sequence[Part]) -> list[Part]:
        needed = {name for part in parts for name in part.needs}
        return [*parts, *(part for part in self._plan.parts if part.id in needed)]

    def _picture(self, parts: Sequence[Part]) -> str:
        """As they lie in the game, but a figure faces the front."""
        plan, objects = self._plan, []
        colored = {it.part.id: it.bodies for it in plan.colored_parts if it.pictured}
        for part in parts:
            place = placed() if part.is_team_piece else plan.scenes["showcase"][part.id]
            plain = plain_body(part, plan.settings.spool_choice.names[part.material])
            objects.append(Placed(part, place, colored.get(part.id, plain)))
        png = self._kit.renders.thumbnail(Plate("", (), tuple(objects)))
        return image_address(Picture(png, "png"))

    def _label(self, part: Part) -> str:
        kind = self._texts.plain(f"guide.part.{part.kind}")
        if not part.color:
            # A part that comes in segments has their numbers in its ids.
            return kind + part.id.removeprefix(part.kind).replace("-", " ")
        if part.is_team_piece:
            return self._team(part.color)
        return self._texts.plain(
            "form.lost.of_team", kind=kind, team=self._summary.team(part.color)
        )

    def _team(self, color: str) -> str:
        return capitalised(self._summary.team(color))

    def pieces(self) -> Iterator[Data]:
        """Pieces that differ only by their number share a picture."""
        parts, groups = self._plan.parts, dict[object, list[Part]]()
        needed = {name for part in parts for name in part.needs}
        for part in (it for it in parts if it.id not in needed):
            groups.setdefault((part.kind, part.color) if part.number else part.id, []).append(part)
        for first, *others in groups.values():
            group, this = [first, *others], self._texts.plain("form.lost.this")
            choices = [_choice(str(it.number or this), [it]) for it in group]
            if first.alike:
                alike = [part for part in parts if part.alike == first.alike]
                choices.append(_choice(self._texts.plain("form.lost.all", count=len(alike)), alike))
            yield {
                "id": first.id,
                "label": self._label(first),
                "picture": self._picture(self._with_needs([first])),
                "shows": [part.id for part in self._with_needs(group)],
                "question": self._texts.plain("form.lost.number") if others else "",
                "choices": choices,
            }

    def _steps(self) -> dict[str, list[Data]]:
        """For each symptom, the clearances to try. At the end of the range there are fewer."""
        steps: dict[str, dict[float, Data]] = {"tight": {}, "loose": {}}
        for key, step in _STEPS.items():
            others = other_clearances(self._plan.settings, step)
            for found, clearance in zip(steps.values(), others, strict=True):
                if clearance:
                    label = self._texts.plain(key)
                    found.setdefault(clearance, {"label": label, "clearance": clearance})
        return {symptom: list(found.values()) for symptom, found in steps.items()}

    def joints(self) -> Iterator[Data]:
        """One for each kind of part whose shape follows the clearance."""
        settings, texts, steps = self._plan.settings, self._texts, self._steps()
        other = next(filter(None, other_clearances(settings)))
        refitted = reshaped(settings, replace(settings, clearance=other))
        inlaid = {
            name for colored_part in self._plan.colored_parts for name in colored_part.includes
        }
        gripping = [
            it for it in self._plan.parts if (it.id, None) in refitted and it.id not in inlaid
        ]
        gripping.sort(key=lambda part: part.role is not Role.COVER)
        for kind in dict.fromkeys(part.kind for part in gripping):
            parts = [part for part in gripping if part.kind == kind]
            teams = [_choice(self._team(it.color), [it]) for it in parts if it.color]
            advice = {it: texts.plain(f"guide.fit.{it}_at_limit") for it in steps if not steps[it]}
            if kind in fitting_of(settings).glued:
                advice["loose"] = texts.plain("form.joints.glue")
            yield {
                "id": kind,
                "label": texts.plain(f"form.joint.{kind}"),
                "picture": self._picture(parts[:1] if teams else parts),
                "question": texts.plain("form.joints.whose") if teams else "",
                "choices": [*teams, _choice(texts.plain("form.lost.all", count=len(parts)), parts)],
                "steps": steps,
                "advice": advice,
            }


def offers(build_queue: BuildQueue, kit: StoredKit, settings: Settings, words: Words) -> Data:
    with build_queue.run(kit, settings.values, Request()) as mesher:
        offered = Offers(whole_kit(mesher), words)
        return {"pieces": list(offered.pieces()), "joints": list(offered.joints())}


def fit_test(settings: Settings, words: Words) -> Data:
    fitting = fitting_of(settings)
    return {
        "picture": image_address(fitting.picture()),
        "reading": fitting.reading(words.texts),
        "clearances": fitting.clearances,
    }


def _described(spares: PartSet, words: Words) -> list[Data]:
    files, summary = spares.files(), Summary(spares.plan, words)

    def download(path: str) -> Data:
        return {"name": PurePosixPath(path).name, "data": base64.b64encode(files[path]).decode()}

    def paths(plate: Plate) -> list[str]:
        return [plate.file, *(spares.part_files(part)["stl"] for part in plate.parts)]

    return [
        summary.plate(plate, spares.costs[plate.file]) | {"files": [*map(download, paths(plate))]}
        for plate in spares.plan.plates
    ]


def spare(
    build_queue: BuildQueue,
    kit: StoredKit,
    settings: Settings,
    ids: Sequence[str],
    named: Mapping[str, Any],
    words: Words,
) -> Data:
    """The plates that `--part` makes, each with its files. `named` may have a clearance."""

    def made(request: Request) -> tuple[PartSet, list[Data]]:
        with build_queue.run(kit, settings.values, request) as mesher:
            spares = make_spares(mesher, mesher.job.asked, mesher.job.stored)
            return spares, _described(spares, words)

    try:
        spares, plates = made(Request(named, parts=ids))
    except RebuildNeededError:
        # An older kit's part may take no new one, and is then replaced with its whole set.
        known = catalogue(only_inputs(settings))
        holders = {part.kind for part in known if {*part.needs} & {*ids}}
        if not holders:
            raise
        _, plates = made(Request(named, parts=sorted(holders), rebuild=True))
        return {"plates": plates, "warnings": [words.texts.plain("form.spare.new_set")]}
    plan, warnings = spares.plan, []
    if not named and any((part.id, None) in spares.shapes.built for part in plan.game_parts):
        warnings.append("form.spare.not_stored")
    sets = {part.alike for part in plan.parts if part.alike}
    if any(part.alike in sets and part.id not in plan.ids for part in plan.known):
        warnings.append("form.spare.lone")
    return {"plates": plates, "warnings": list(map(words.texts.plain, warnings))}
