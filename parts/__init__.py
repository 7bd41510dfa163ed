"""Printable parts. Only the names in `__all__` are public; the rest is internal."""

from collections.abc import Sequence
from pathlib import Path

__all__ = ["generate_kit"]


def generate_kit(
    output: Path | str, *, colors: Sequence[str] = (), parts: Sequence[str] = (), **settings: object
) -> Path:
    """Do what `generate-parts` does, in this process, and return the path of the manifest.

    Settings have the names of their flags, with `_` for `-`. Raises `rules_engine.InputError`
    for a bad setting, and `rules_engine.KitError` when a check or a write fails.
    """
    # Imported late, so that the commands start at once.
    from parts.kit.pipeline import build_kit
    from parts.kit.request import Request
    from parts.settings.registry import read_values
    from parts.storage.manifest import NAME

    colors, parts = ([names] if isinstance(names, str) else names for names in (colors, parts))
    request = Request(read_values(settings), Path(output), colors, parts, jobs=0)
    return build_kit(request).folder / NAME
