"""What a run was asked for, squared with what its folder already holds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parts.export.manifest import Manifest
from parts.fit_test.layout import FIT_TEST
from parts.kit import Part
from parts.plan import EVERYTHING, Plan, Selection, catalogue, make_plan
from parts.setting_types import File
from parts.settings import SETTINGS, Settings, overlay
from rules_engine.errors import InputError
from rules_engine.names import choose, normalise
from rules_engine.palette import FILAMENTS
from rules_engine.sheets.documents import check_printable


@dataclass(frozen=True)
class Request:
    #: The settings that the user named, checked.
    named: Mapping[str, Any] = field(default_factory=dict)
    output: Path | None = None
    colors: Sequence[str] = ()
    parts: Sequence[str] = ()
    fit_test: bool = False
    use_cache: bool = True
    #: None for every core.
    jobs: int | None = None

    @property
    def folder(self) -> Path:
        return self.output or Path("output", self.named.get("game", Settings.game))

    @property
    def is_partial(self) -> bool:
        return bool(self.colors or self.parts or self.fit_test)


def settings_from(*layers: Mapping[str, Any]) -> Settings:
    values = overlay(*layers)
    for name, value in values.items():
        # A later run may start in another folder.
        if isinstance(SETTINGS[name].type, File):
            values[name] = str(Path(value).expanduser().resolve())
    settings = Settings(**values)
    for color, label in settings.color_name.items():
        check_printable(f"color-name of {color}", label)
    return settings


def choose_filaments(typed: Sequence[str], known: Sequence[Part]) -> tuple[str, ...]:
    """`red,blue` is two colours too."""
    used = [name for name in FILAMENTS if any(part.filament == name for part in known)]
    chosen = _choose_all("color", typed, used)
    return tuple(name for name in used if name in chosen)


def _choose_all(what: str, typed: Sequence[str], known: Sequence[str]) -> list[str]:
    chosen, faults = [], []
    for name in (word for text in typed for word in text.split(",")):
        try:
            chosen.append(choose(what, name, known))
        except InputError as error:
            painted = normalise(name).startswith("insert-") and "coin-red" in known
            painted = painted and "insert-red" not in known
            faults.append(f"a kit with --coins paint has no {name}" if painted else str(error))
    if faults:
        raise InputError("\n".join(faults))
    return chosen


def _asked_for(request: Request, known: Sequence[Part]) -> Selection:
    if not request.is_partial:
        return EVERYTHING
    faults, filaments, ids = [], (), []
    try:
        filaments = choose_filaments(request.colors, known)
    except InputError as error:
        faults.append(str(error))
    try:
        ids = _choose_all("part", request.parts, [part.id for part in known])
    except InputError as error:
        faults.append(str(error))
    if faults:
        raise InputError("\n".join(faults))
    named = [part for part in known if part.id in ids and part is not FIT_TEST]
    groups = [tuple(part.id for part in named if part.filament == f) for f in FILAMENTS]
    if request.fit_test or FIT_TEST.id in ids:
        groups.append((FIT_TEST.id,))
    return Selection(filaments, tuple(filter(None, groups)))


def _refuse_misfits(request: Request, earlier: Manifest, asked: Selection) -> None:
    """A part that stays in the folder may not be one that the named settings would reshape."""
    before = settings_from(earlier.settings)
    changed = {
        name: value
        for name, value in request.named.items()
        if SETTINGS[name].affects_fit and value != getattr(before, name)
    }
    if not changed:
        return
    # Lettering does not change a fit, and the earlier font may be gone.
    blank = {"lid_text": ""}
    after = {p.id: p.recipe.key for p in catalogue(settings_from(earlier.settings, changed, blank))}
    misfits = [
        part.id
        for part in catalogue(settings_from(earlier.settings, blank))
        if earlier.selection.holds(part)
        and after.get(part.id) != part.recipe.key
        and not asked.holds(part)
    ]
    if misfits:
        was = " ".join(f"--{SETTINGS[name].key} {getattr(before, name)}" for name in changed)
        now = " ".join(f"--{SETTINGS[name].key} {value}" for name, value in changed.items())
        listed = ", ".join(misfits[:3]) + (f" and {len(misfits) - 3} more" if misfits[3:] else "")
        raise InputError(
            f"{request.folder} holds {listed}, made with {was}, which {now} would not match; "
            "use another folder with -o DIR, or make the whole kit again"
        )


def plan_for(request: Request, earlier: Manifest | None) -> tuple[Plan, Selection]:
    """The plan for all that the folder will hold, and the share of it that this run asked for."""
    base = earlier if request.is_partial else None
    settings = settings_from(base.settings if base else {}, request.named)
    known = catalogue(settings)
    asked = selection = _asked_for(request, known)
    if base:
        _refuse_misfits(request, base, asked)
        ids = {part.id for part in known}
        spares = (tuple(name for name in group if name in ids) for group in base.selection.spares)
        selection = Selection(base.selection.filaments, tuple(filter(None, spares))) | asked
    return make_plan(settings, selection, known), asked
