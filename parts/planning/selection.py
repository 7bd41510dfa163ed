"""The parts that `--color` and `--part` ask for."""

from collections.abc import Sequence

from parts.planning.design import design_of
from parts.planning.part import Part, Role
from parts.settings.shared import Settings
from rules_engine.base.checks import Faults
from rules_engine.base.names import abridged, choose, normalise, quoted
from rules_engine.base.palette import DARK, FILAMENTS
from rules_engine.errors import InputError
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key


def _words(typed: Sequence[str]) -> list[str]:
    """`red,blue` is two names too."""
    return [word for text in typed for word in text.split(",")]


def _filament(word: str, settings: Settings, used: Sequence[str]) -> str:
    if normalise(word) in used:
        return normalise(word)
    if normalise(word) == DARK:
        raise InputError(
            f"--color {DARK} selects nothing, since no part prints in {DARK} alone; "
            f"choose from {', '.join(used)}"
        )
    own = (name for name, it in settings.color_name.items() if lookup_key(it) == lookup_key(word))
    team = next(own, None) or design_of(settings.game).team_called(word, settings)
    meant = team or Vocabulary().color(word)
    return meant if meant and meant in used else choose("color", word, used)


def choose_filaments(typed: Sequence[str], settings: Settings, known: Sequence[Part]) -> list[str]:
    """Each may be named by its colour or by its team's figure, in any language."""
    used = [name for name in FILAMENTS if any(part.filament == name for part in known)]
    faults, chosen = Faults(), set()
    for word in _words(typed):
        with faults.at():
            chosen.add(_filament(word, settings, used))
    faults.raise_any()
    return [name for name in used if name in chosen]


def _parts(typed: str, settings: Settings, known: Sequence[Part]) -> Sequence[Part]:
    design, key = design_of(settings.game), normalise(typed)
    named = [part for part in known if key in (part.id, part.kind)]
    if not named:
        kind = Vocabulary(design.text_folder).lookup(typed, "guide.part", "input.part")
        named = [part for part in known if part.kind == kind]
    if named := named or list(design.parts_called(typed, settings, known)):
        return named
    if reason := design.why_absent(typed, settings):
        raise InputError(f"{reason}; leave out --part {typed}")
    choose("part", typed, [*(part.id for part in known), *design.other_names(known)])
    raise InputError(f"this kit has no {typed.strip()}")


def one_part(typed: str, settings: Settings, known: Sequence[Part]) -> Part:
    """Raises `InputError` if the name means none, or several."""
    named = [it for it in known if it.id == normalise(typed)] or _parts(typed, settings, known)
    if named[1:]:
        ids = abridged([part.id for part in named])
        raise InputError(f"{quoted(typed)} means {len(named)} parts; name one of {ids}")
    return named[0]


def choose_parts(
    colors: Sequence[str], parts: Sequence[str], settings: Settings, known: Sequence[Part]
) -> frozenset[str]:
    """The ids of all parts of these colours, and of the named parts with those that they need."""
    faults = Faults()
    ids: set[str] = set()
    with faults.at():
        filaments = choose_filaments(colors, settings, known)
        ids |= {it.id for it in known if it.filament in filaments and it.role is not Role.TRIAL}
    for word in _words(parts):
        with faults.at():
            named = _parts(word, settings, known)
            ids |= {name for part in named for name in (part.id, *part.needs)}
    faults.raise_any()
    # The pieces of the fit test are of no use alone.
    trials = {part.id for part in known if part.role is Role.TRIAL}
    return frozenset(ids | trials if ids & trials else ids)
