"""What a run is to leave in its folder, decided before any solid exists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from parts.kit.inputs import Input, gather_inputs, new_inputs
from parts.kit.options import settings_for
from parts.kit.request import Request
from parts.planning.dependencies import inputs_of, only_inputs, reshaped
from parts.planning.part import Part, Role, ShapeId
from parts.planning.plan import assemblies_of, catalogue, shapes_of
from parts.planning.selection import choose_parts
from parts.settings.command import shown_settings
from parts.settings.merging import differing, settings_from, with_values_of
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.finding import command_in
from parts.storage.paths import shown_folder
from parts.storage.stored_kit import StoredKit
from parts.workshop.cache import toolchain
from rules_engine.base.input_notes import note
from rules_engine.base.names import abridged
from rules_engine.base.palette import DARK, FILAMENTS
from rules_engine.errors import InputError, Message

_PER_SPARE = [name for name, setting in SETTINGS.items() if setting.per_spare]


@dataclass(frozen=True)
class Job:
    request: Request
    #: The folder's kit; and that, or else the kit that parts for an empty folder match.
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
    def changed(self) -> set[str]:
        """The settings that differ from the source's. An input counts by its content."""
        inputs = inputs_of(self.settings, (part.kind for part in self.known))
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


def _matching(before: Settings, settings: Settings, lone: Sequence[str]) -> Settings:
    """A spare that differed from its look-alikes would give its secret away."""
    looks = [name for name in differing(before, settings) if name in _PER_SPARE]
    looks = [name for name in looks if not SETTINGS[name].affects_fit]
    if lone and looks:
        template = "{parts} must match the printed pieces, so this run ignored {flags}."
        note(Message(template, parts=abridged(lone), flags=shown_settings(looks, settings)))
    return with_values_of(before, looks if lone else (), settings)


def _misfit(job: Job, misfits: Sequence[str]) -> str:
    before, settings, request = job.before, job.settings, job.request
    changed = [name for name in differing(before, settings) if SETTINGS[name].affects_fit]
    text = (
        f"the kit in {shown_folder(job.source.folder)} holds {abridged(misfits)}, made with "
        f"{shown_settings(changed, before)}, "
        f"which {shown_settings(changed, settings)} would not match."
    )
    if not job.stored:
        return f"These parts are for another kit: {text}"
    folder, game, slicing = job.stored.folder, settings.game, request.slicing_flags
    config = ["--config", str(request.config)] if request.config else []
    # An edit to the kit's settings file holds until a flag undoes it.
    undo = {name: before.values[name] for name in changed if job.stored.edited_settings}
    return (
        f"{text}\nTo make parts that match that kit:\n"
        f"  {command_in(folder, game, request.selection_flags, undo)}\n"
        "To make the whole kit again, with the new settings:\n"
        f"  {command_in(folder, game, [*config, *slicing], request.named)}"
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
            if job.stored:
                raise InputError(_misfit(job, misfits))
            note(Message("{text}", text=_misfit(job, misfits)))

    def is_built(part: Part) -> bool:
        # The guide explains today's fit test, which has to fit nothing but itself.
        is_old_test = part.role is Role.TRIAL and manifest.toolchain != toolchain()
        is_asked = request.rebuild and (part.id in job.asked or not request.is_partial)
        return is_old_test or is_asked or bool(inputs_of(blank, [part.kind]) & job.changed)

    built = {part.id for part in job.known if is_built(part)}
    shapes = shapes_of(job.known, assemblies_of(blank, job.known))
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
    others = [it for it in pieces if it.id in source.manifest.parts and it.id not in asked]
    settings = wanted = _keeping_spools(before, wanted, others)
    if request.parts:
        sets = {part.alike for part in others if part.alike}
        lone = [part.id for part in pieces if part.id in asked and part.alike in sets]
        settings = wanted = _matching(before, wanted, lone)
        if any(part.id in stored.manifest.parts for part in pieces):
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
