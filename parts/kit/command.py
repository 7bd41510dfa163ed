"""What `generate-parts` does, once its flags are parsed.

Light to import: the pipeline loads only after the workers have begun to load CadQuery.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from parts.settings.config import named_settings
from parts.settings.registry import overlay
from rules_engine.base import input_notes
from rules_engine.base.names import printable
from rules_engine.errors import InputError
from rules_engine.games import CUSTOMISER_PORT

if TYPE_CHECKING:
    from parts.kit.pipeline import Result
    from parts.kit.request import Request


@dataclass(frozen=True)
class Flags:
    """The parsed flags of `generate-parts`."""

    #: Those that are settings, by name, as they were typed.
    settings: Mapping[str, Any]
    colors: tuple[str, ...]
    parts: tuple[str, ...]
    output: Path | None
    config: Path | None
    fit_test: bool
    estimate: bool
    profile: Path | None
    gcode: bool
    gift: Path | None
    no_cache: bool
    port: int | None
    jobs: int | None
    as_json: bool


def customiser_start(flags: Flags) -> tuple[dict[str, Any], int]:
    """For `--serve`: the settings that the form starts with, and the port."""
    named = named_settings(flags.config, flags.settings)
    only_for_a_kit = {
        "--color": flags.colors,
        "--part": flags.parts,
        "--output": flags.output,
        "--fit-test": flags.fit_test,
        "--estimate": flags.estimate,
        "--json": flags.as_json,
        "--profile": flags.profile,
        "--gcode": flags.gcode,
        "--zip": flags.gift,
    }
    if clashing := [flag for flag, value in only_for_a_kit.items() if value]:
        raise InputError(f"--serve opens a page and writes no kit; drop {', '.join(clashing)}")
    return named, CUSTOMISER_PORT if flags.port is None else flags.port


def _request(flags: Flags, named: Mapping[str, Any]) -> "Request":
    """The slicer's profile wins over the settings file, and may not contradict a flag."""
    from parts.kit.request import Request
    from parts.slicing.own_profile import read_profile

    profile = read_profile(flags.profile) if flags.profile else None
    if profile:
        named = overlay(named, profile.with_flags(named_settings(None, flags.settings)))
    return Request(
        named=named,
        output=flags.output,
        colors=flags.colors,
        parts=flags.parts,
        fit_test=flags.fit_test,
        use_cache=not flags.no_cache,
        jobs=flags.jobs,
        config=flags.config,
        profile=profile,
        gcode=flags.gcode,
        zip=flags.gift,
    )


def generate(flags: Flags) -> "Result":
    """Build the kit, with a progress bar. Its first notes are on the files that were read."""
    with input_notes.collected() as notes:
        result = _generate(flags)
    return replace(result, notes=(*map(printable, notes), *result.notes))


def _generate(flags: Flags) -> "Result":
    from parts.workshop.forking import head_start

    named = named_settings(flags.config, flags.settings)
    if flags.port is not None:
        raise InputError("--port is for the customiser page; add --serve")
    # A spare usually comes from a stored mesh, and needs no CadQuery.
    if flags.no_cache or not flags.parts:
        head_start(use_cache=not flags.no_cache)

    from parts.kit.pipeline import build_kit
    from rules_engine.base.progress import progress_bar

    request = _request(flags, named)
    with progress_bar() as on_step:
        return build_kit(request, on_step, estimate=flags.estimate)
