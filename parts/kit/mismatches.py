"""Parts that would not match a kit: an error in its own folder, and a warning in another."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from parts.kit.changes import changed_settings, kit_at, reshaped, with_value_of
from parts.kit.inputs import made_from, missing_inputs, only_inputs
from parts.kit.request import Request, asked_for, settings_from
from parts.kit.suggestions import command_in, command_like, selection_flags, slicing_flags
from parts.planning.part import Role
from parts.planning.plan import EVERYTHING, KitPlan, catalogue, make_plan
from parts.settings.command import repeated, shown_setting
from parts.settings.registry import SETTINGS
from parts.settings.shared import Settings
from parts.storage.manifest import Manifest
from parts.storage.paths import EARLIER_FOLDER, default_folder
from parts.storage.stored_kit import StoredKit
from rules_engine.base.names import abridged
from rules_engine.errors import InputError
from rules_engine.files.backups import numbered_name

#: The one setting that may differ between parts that fit: it is how a bad fit is fixed.
_CLEARANCE = "clearance"


def _settings_that_reshape(kit: StoredKit, settings: Settings, parts: Sequence[str]) -> list[str]:
    """The settings that give these parts another shape than the kit's settings do."""
    before = settings_from(kit.manifest.settings)
    if before.game != settings.game:
        return ["game"]
    changed = [
        name for name in changed_settings(kit.manifest, settings) if SETTINGS[name].affects_fit
    ]
    shapes = {(part, None) for part in parts}

    def reshapes(name: str) -> bool:
        try:
            return bool(shapes & reshaped(settings, with_value_of(before, name, settings)))
        except InputError:
            return True

    # Some settings change a shape only in combination.
    return list(filter(reshapes, changed)) or (
        changed if shapes & reshaped(before, settings) else []
    )


def _values(names: Sequence[str], settings: Settings) -> str:
    return " ".join(shown_setting(name, settings) for name in names)


def _named_changes(request: Request, kit: StoredKit, settings: Settings) -> dict[str, Any]:
    changed = changed_settings(kit.manifest, settings)
    return {name: settings.values[name] for name in changed if name in request.named}


def misfit_error(
    request: Request, kit: StoredKit, settings: Settings, misfits: Sequence[str]
) -> InputError:
    """Return the error for settings that would reshape parts that were not asked for."""
    before, causes = (
        settings_from(kit.manifest.settings),
        _settings_that_reshape(kit, settings, misfits),
    )
    changes, selection = _named_changes(request, kit, settings), selection_flags(request)
    lines = [
        f"{kit.folder} holds {abridged(misfits)}, made with {_values(causes, before)}, "
        f"which {_values(causes, settings)} would not match."
    ]
    if causes == ["game"]:
        command = command_in(
            numbered_name(default_folder(settings.game)), settings.game, selection, request.named
        )
        return InputError("\n".join([*lines, "Use another folder:", f"  {command}"]))
    if causes == [_CLEARANCE]:
        folder = numbered_name(
            Path("looser" if settings.clearance > before.clearance else "tighter")
        )
        command = command_like(kit, changes, [*selection, *slicing_flags(request)], folder)
        lines += ["To make these parts for that kit, in a folder of their own:", f"  {command}"]
    elif matching := _matching_command(request, kit, {}):
        lines += ["To make parts that match that kit:", f"  {matching}"]
    with contextlib.suppress(InputError):
        if not missing_inputs(settings):
            make_plan(settings, EVERYTHING, catalogue(settings))
            command = command_like(kit, changes, slicing_flags(request), kit.folder)
            lines += ["To make the whole kit again, with the new settings:", f"  {command}"]
    return InputError("\n".join(lines))


def _reference_kit(request: Request, game: str) -> StoredKit:
    """The kit that parts in a new folder are probably meant for."""
    folders = [request.config.parent] if request.config else []
    kits = map(kit_at, [*folders, request.usual_folder])
    return next((kit for kit in kits if kit and kit.manifest.settings["game"] == game), StoredKit())


def _matching_command(request: Request, kit: StoredKit, meant: Mapping[str, Any]) -> str | None:
    """Return a command for matching parts, with the changes in `meant`, or None."""
    before = settings_from(kit.manifest.settings)
    known = catalogue(only_inputs(before))
    try:
        asked = asked_for(request, before, known)
    except InputError:
        return None
    if meant:
        return command_like(kit, meant, selection_flags(request), numbered_name(request.folder))
    # Only `--part`, in the kit's own folder, gives its shapes whichever release made them.
    ids = [part.id for part in known if asked.holds(part) and part.role is not Role.TRIAL]
    trial = any(asked.holds(part) for part in known if part.role is Role.TRIAL)
    return command_in(kit.folder, before.game, repeated("--part", ids) + ["--fit-test"] * trial)


def mismatch_warnings(request: Request, plan: KitPlan, manifest: Manifest) -> Iterator[str]:
    """Warn if parts in a new folder, which `manifest` lists, will not match the user's kit."""
    settings, kit = plan.settings, _reference_kit(request, plan.settings.game)
    if not kit:
        return
    changed, named = (
        changed_settings(kit.manifest, settings),
        _named_changes(request, kit, settings),
    )
    inputs = [name for name in changed if made_from(settings, [name], plan.parts)]
    differing = [*_settings_that_reshape(kit, settings, list(manifest.parts)), *inputs]
    # A new clearance, text, font or deck that was named is what the user wants.
    meant = {
        name: named[name] for name in (_CLEARANCE, *inputs) if name in named and name in differing
    }
    listed, before = kit.manifest.parts, settings_from(kit.manifest.settings)
    on_purpose = {part for part, _ in reshaped(before, settings)} | made_from(
        settings, inputs, plan.parts
    )
    unlike = [
        part.id
        for part in plan.parts
        if part.role is not Role.TRIAL
        and part.id not in on_purpose
        and part.id in listed
        and not manifest.parts[part.id].likeness.matches(listed[part.id].likeness)
    ]
    if causes := [name for name in differing if name not in meant]:
        theirs = _values(causes, before)
        reason = f"they are made with {_values(causes, settings)}, and that kit with {theirs}"
    elif unlike:
        reason, meant = f"this version gives {abridged(unlike)} a different shape", {}
    else:
        return
    command = _matching_command(request, kit, meant)
    way_out = f" For parts that do:\n  {command}" if command else ""
    yield f"Warning: these parts will not match the kit in {kit.folder}: {reason}.{way_out}"


def other_shape_error(
    request: Request, kit: StoredKit, settings: Settings, file_kind: str, parts: Sequence[str]
) -> InputError:
    """Return the error for a file that needs a model, if that differs from the stored part."""
    changes = _named_changes(request, kit, settings)
    flags = [
        *selection_flags(request),
        *repeated("--part", [p for p in parts if p not in request.parts]),
    ]
    command = command_in(kit.folder, settings.game, [*flags, "--no-cache"], changes)
    return InputError(
        f"a {file_kind} can only be made from this version's models, which give {abridged(parts)} "
        f"a different shape from that in {kit.folder}. Nothing was changed. To rebuild these "
        f"parts, and keep their old STLs in {EARLIER_FOLDER}/:\n  {command}"
    )
