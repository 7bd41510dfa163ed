"""Printable parts. Only the names in `__all__` are public; the rest is internal."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import cadquery

__all__ = ["build_part", "generate_kit"]


def build_part(id: str, **settings: object) -> "cadquery.Shape":
    """Return a part as an exact solid, in millimetres, lying on z = 0 as it prints.

    `id` is any name that `--part` takes for one part, such as `lid` or `frog 2`. Settings are as
    for `generate_kit`, and no kit is read. Raises `rules_engine.InputError` for a bad name or
    setting, and `rules_engine.KitError` if the model fails.
    """
    # Imported late, so that the commands start at once.
    from parts.building.make import solid_of
    from parts.planning.plan import catalogue
    from parts.planning.selection import one_part
    from parts.settings.merging import settings_from
    from parts.settings.registry import read_values

    checked = settings_from(read_values(settings))
    # Models share solids, which the caller may move in place.
    return solid_of(one_part(id, checked, catalogue(checked)).recipe).copy()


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
