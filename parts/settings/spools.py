"""The value of `--spools`: the filaments that a user owns, each with a name and a shade."""

import difflib
import re
from collections.abc import Mapping, Sequence
from functools import cache

from parts.settings.kinds import Shade, Subject, as_texts
from rules_engine.base.names import normalise, quoted
from rules_engine.base.palette import COLORS, PALETTE, Color, Palette
from rules_engine.errors import InputError, Message
from rules_engine.sheets.vocabulary import Vocabulary, lookup_key

MOST_SPOOLS = 16
LONGEST_NAME = 24
#: Those that the customiser offers. The text files translate their names.
COMMON_SPOOLS = ("white", "black", "grey", "brown", "pink", "lightblue", *COLORS)
#: CSS lacks cream, and its brown is a dark red.
_FILAMENT_SHADES = {"brown": "#7b4a26", "cream": "#f6ecd0"}


@cache
def _shades() -> dict[str, str]:
    """By English name."""
    # Imported late, so that the commands start at once.
    from PIL import ImageColor

    css = {name: "#" + bytes(ImageColor.getrgb(name)).hex() for name in ImageColor.colormap}
    return css | _FILAMENT_SHADES | {name: PALETTE[name].shade for name in COLORS}


@cache
def english_name(name: str) -> str | None:
    """`red` for `Rouge`, and `lightblue` for `light blue`; None if it is no colour's name."""
    found = Vocabulary().lookup(name, "input.spool", "input.color", "color")
    return next((it for it in (found, lookup_key(name).replace("-", "")) if it in _shades()), None)


def spool_name(typed: str) -> str:
    """The form that is stored, and that plates' files are named after."""
    return normalise(typed)


def spool_colors(stored: Sequence[str], palette: Palette) -> tuple[Color, ...]:
    """A spool that is named after a team has that team's shade in `palette`."""
    colors = []
    for name, _, shade in (entry.partition("=") for entry in stored):
        if not shade:
            english = english_name(name) or ""
            shade = palette[english].shade if english in COLORS else _shades()[english]
        is_translated = name in COMMON_SPOOLS
        label = None if is_translated else name.replace("-", " ").capitalize()
        colors.append(Color(name, shade, label=label))
    return tuple(colors)


def stored_spool(spool: Color) -> str:
    """Return the entry that gives this spool."""
    has_usual_shade = _shades().get(english_name(spool.name) or "") == spool.shade
    return spool.name if has_usual_shade else f"{spool.name}={spool.shade}"


def _unknown_color(name: str) -> InputError:
    close = difflib.get_close_matches(name, _shades(), n=1, cutoff=0.65)
    template = "did you mean '{nearest}'? For any other colour, "
    return InputError(
        Message(
            "unknown spool colour {value}; {hint}give its shade, as in {name}=#d81b60",
            value=quoted(name),
            hint=Message(template, nearest=close[0]) if close else "",
            name=name,
        )
    )


def _read_spool(typed: str) -> str:
    typed_name, equals, shade = typed.partition("=")
    name = spool_name(typed_name)
    if not equals and re.fullmatch(r"#[0-9a-f]{3,6}", name):
        template = "the spool {value} needs a name, as in mine={shade}"
        raise InputError(Message(template, value=quoted(name), shade=name))
    if not re.fullmatch(rf"[\w-]{{1,{LONGEST_NAME}}}", name):
        template = "{value} cannot name a spool; use 1 to {most} letters, digits, spaces or dashes"
        raise InputError(Message(template, most=LONGEST_NAME, value=quoted(typed_name.strip())))
    if equals:
        return f"{name}={Shade().read(Message('the shade of {name},', name=name), shade)}"
    if english_name(name) is None:
        raise _unknown_color(name)
    return name


class Spools:
    """Stored as `white` or `sky=#87ceeb` for each spool. An empty value means none."""

    metavar = "A,B,…"
    longest_name = LONGEST_NAME
    allowed = f"1 to {MOST_SPOOLS} colour names, or NAME=HEX"

    def read(self, name: Subject, value: object) -> object:
        if isinstance(value, Mapping):
            value = [f"{key}={shade}" for key, shade in value.items()]
        typed = [word for item in as_texts(name, value) for word in re.split("[,;\n]", item)]
        typed = [word for word in typed if word.strip()]
        if len(typed) > MOST_SPOOLS:
            template = "{name} lists {count} spools; the limit is {most}"
            raise InputError(Message(template, name=name, count=len(typed), most=MOST_SPOOLS))
        spools = tuple(map(_read_spool, typed))
        names = [spool.partition("=")[0] for spool in spools]
        if twice := next((each for each in names if names.count(each) > 1), None):
            template = "{name} lists {value} twice; list it once, or give the second another name"
            raise InputError(Message(template, name=name, value=quoted(twice)))
        return spools
