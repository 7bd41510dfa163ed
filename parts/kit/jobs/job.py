"""What a run is to leave in its folder, decided before any solid exists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from parts.building.hashes import build_hash
from parts.kit.jobs.inputs import Input, gather_inputs, new_inputs
from parts.kit.jobs.options import settings_for
from parts.kit.jobs.request import Request
from parts.planning.dependencies import inputs_of, only_inputs, reshaped
from parts.planning.design import design_of
from parts.planning.part import Part, Role, ShapeId
from parts.planning.plan import catalogue, colored_parts_of, shapes_of
from parts.planning.selection import choose_parts
from parts.settings.command import shown_settings
from parts.settings.input_keys import setting_at
from parts.settings.merging import differing, settings_from, with_values_of
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.finding import command_in
from parts.storage.paths import shown_folder
from parts.storage.stored_kit import StoredKit
from rules_engine.base.input_notes import note
from rules_engine.base.names import abridged
from rules_engine.base.palette import DARK, FILAMENTS
from rules_engine.errors import InputError, Message

_PER_SPARE = [name for name, setting in SETTINGS.items() if setting.per_spare]
#: Those of them that decide a spare's filament and colours.
LOOKS = [name for name in _PER_SPARE if not SETTINGS[name].affects_fit]


@dataclass(frozen=True)
class Job:
    request: Request
    #: The folder's kit; and that, or else the kit that the parts in this folder are spares for.
    stored: StoredKit
    source: StoredKit
    #: Those that made the source, the kit's from now on, and those of the parts asked for.
    before: Settings
    settings: Settings
    asked_settings: Settings
    inputs: Mapping[str, Input]
    #: The catalogue, made without reading any input.
    known: Sequence[Part]
    #: The ids of the parts that were asked for, and of all that the kit will hold.
    asked: frozenset[str]
    held: frozenset[str]
    #: The shapes that may not come from the source.
    outdated: frozenset[ShapeId]

    @cached_property
    def changed_here(self) -> set[str]:
        """As `changed`, but from the folder's own kit."""
        is_spares = self.stored and self.source is not self.stored
        return (
            {*differing(settings_from(self.stored.made_with), self.settings)}
            if is_spares
            else self.changed
        )

    @cached_property
    def changed(self) -> set[str]:
        """The settings that differ from the source's. An input counts by its content, and key."""
        inputs = {setting_at(key).name for key in design_of(self.settings.game).made_from}
        new = new_inputs(self.before, self.settings, self.inputs)
        return {name for name in differing(self.before, self.settings) if name not in inputs} | new


def _keeping_spools(before: Settings, settings: Settings, kept: Sequence[Part]) -> Settings:
    """One more spool must not move the teams that are printed already."""
    old, new = before.spool_choice.names, settings.spool_choice.names
    pinned = {part.material for part in kept if part.alike} | ({DARK} & old.keys() & new.keys())
    if not (before.spools and settings.spools) or all(old[it] == new[it] for it in pinned):
        return settings
    spools = settings.spool_choice.spools
    assign = {it: old[it] for it in (*FILAMENTS, DARK) if it in pinned and old[it] in spools}
    return replace(settings, assign={**assign, **settings.assign})


def _matching(source: StoredKit, settings: Settings, sets: Mapping[str, set[str]]) -> Settings:
    """A spare that differed from its look-alikes would give its secret away.

    `sets` has the ids of each lone spare's whole set, whose look is that of its latest reprint.
    """
    looks = []
    for ids in sets.values():
        reprints = (it.looks for it in reversed(source.manifest.spares) if ids <= {*it.parts})
        looks.append(settings_from(source.made_with, next(reprints, {})))
    if any(it != looks[0] for it in looks):
        raise InputError(
            f"{abridged([*sets])} were printed with different settings; ask for one at a time"
        )
    return with_values_of(looks[0], LOOKS, settings)


def _misfit(job: Job, misfits: Sequence[str], outdated: set[ShapeId]) -> str:
    before, settings, request = job.before, job.settings, job.request
    changed = [name for name in differing(before, settings) if SETTINGS[name].affects_fit]
    text = (
        f"the kit in {shown_folder(job.source.folder)} holds {abridged(misfits)}, made with "
        f"{shown_settings(changed, before)}, "
        f"which {shown_settings(changed, settings)} would not match."
    )
    if job.source is not job.stored:
        return f"These parts are for another kit: {text}"
    folder, game, slicing = job.stored.folder, settings.game, request.slicing_flags
    # An edit to the kit's settings file holds until a flag undoes it.
    undo = {name: before.values[name] for name in changed if job.stored.edited_settings}
    # A new part may not fit a mate that an earlier version made.
    mates = (it.mate for it in job.known if it.mate and (it.id, None) in outdated)
    is_older = any(job.stored.manifest.build_hash_of(mate) != build_hash() for mate in mates)
    again = [*request.config_flags, *slicing, *["--rebuild"] * is_older]
    return (
        f"{text}\nTo make parts that match that kit:\n"
        f"  {command_in(folder, game, request.selection_flags, undo)}\n"
        "To make the whole kit again, with the new settings:\n"
        f"  {command_in(folder, game, again, request.named)}"
    )


def _outdated(job: Job) -> set[ShapeId]:
    """Raises `InputError` if the settings would reshape stored parts that were not asked for."""
    request, manifest, blank = job.request, job.source.manifest, only_inputs(job.settings)
    outdated = reshaped(job.before, job.settings)
    asked = {part.identity for part in job.known if part.id in job.asked}
    if request.is_partial and outdated:
        stored = (it for it in catalogue(only_inputs(job.before)) if it.id in manifest.parts)
        staying = (it for it in stored if it.identity not in asked and it.role is not Role.TRIAL)
        if misfits := [part.id for part in staying if (part.id, None) in outdated]:
            if job.source is job.stored:
                raise InputError(_misfit(job, misfits, outdated))
            if any(it.affects_fit and not it.per_spare for it in map(setting_at, job.changed)):
                note(Message("{text}", text=_misfit(job, misfits, outdated)))

    def is_built(part: Part) -> bool:
        # The guide explains today's fit test, which has to fit nothing but itself.
        is_old_test = part.role is Role.TRIAL and manifest.build_hash != build_hash()
        is_asked = request.rebuild and (part.id in job.asked or not request.is_partial)
        return is_old_test or is_asked or bool(inputs_of(blank, [part.id]) & job.changed)

    built = {part.id for part in job.known if is_built(part)}
    shapes = shapes_of(job.known, colored_parts_of(blank, job.known))
    return outdated | {shape for shape in shapes if shape[0] in built}


def plan_job(request: Request, stored: StoredKit, source: StoredKit) -> Job:
    """Raises `InputError` for bad settings, and for those that would not fit the stored parts."""
    wanted = settings_for(request, stored, source)
    before = settings_from(source.made_with) if source else wanted
    known = catalogue(only_inputs(wanted))
    pieces = [part for part in known if part.role is not Role.TRIAL]
    asked = frozenset(part.id for part in pieces)
    if request.is_partial:
        asked = choose_parts(request.colors, request.parts, wanted, known)
    printed = [part for part in pieces if part.id in source.manifest.parts]
    others = [part for part in printed if part.id not in asked]
    lone = {
        part.id: {it.id for it in printed if it.alike == part.alike}
        for part in pieces
        if request.parts
        and part.id in asked
        and part.alike
        and part.alike in {it.alike for it in others}
    }
    if lone:
        typed, wanted = wanted, _matching(source, wanted, lone)
        if ignored := [it for it in differing(wanted, typed) if it in request.named]:
            template = "{parts} must match the printed pieces, so this run ignored {flags}."
            note(Message(template, parts=abridged([*lone]), flags=shown_settings(ignored, typed)))
    else:
        # A run that completes a kit has its first teams behind it.
        is_completing = not request.is_partial and not request.reset and printed != pieces
        wanted = _keeping_spools(before, wanted, printed if is_completing else others)
    settings = wanted
    if request.parts and printed and source is stored:
        settings = with_values_of(before, _PER_SPARE, wanted)
        known = catalogue(only_inputs(settings))
    held = {it.id for it in pieces if it.id in asked or it.id in stored.manifest.parts} or asked
    inputs = gather_inputs(settings, source, request.named)
    job = Job(
        request,
        stored,
        source,
        before,
        settings,
        wanted,
        inputs,
        known,
        asked,
        frozenset(held),
        frozenset(),
    )
    return replace(job, outdated=frozenset(_outdated(job)))
