"""Printable parts. Only the names in `__all__` are public; the rest is internal."""

from collections.abc import Sequence
from pathlib import Path

__all__ = ["generate_kit"]


def generate_kit(
    output: Path | str,
    *,
    colors: Sequence[str] = (),
    parts: Sequence[str] = (),
    reset: bool = False,
    rebuild: bool = False,
    **settings: object,
) -> Path:
    """Do what `generate-parts` does, in this process, and return the path of the manifest.

    It starts from the kit in `output`, if there is one, and looks at no other folder. Settings have
    the names of their flags, with `_` for `-`. Raises `rules_engine.InputError` for a bad setting,
    and `rules_engine.KitError` when a check or a write fails.
    """
    # Imported late, so that the commands start at once.
    from parts.kit.jobs.request import Request
    from parts.kit.run import build_kit
    from parts.settings.registry import read_values
    from parts.storage.paths import MANIFEST

    colors, parts = ([names] if isinstance(names, str) else names for names in (colors, parts))
    named = read_values(settings)
    build_kit(Request(named, Path(output), colors, parts, reset=reset, rebuild=rebuild))
    return Path(output, MANIFEST)
