"""The value of `--spools`: the filaments that a user owns, each with a name and a shade."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from parts.settings.kinds import Shade, Subject, Text, as_texts
from rules_engine.base.names import normalise, quoted
from rules_engine.base.palette import COLORS, Color, Palette
from rules_engine.command_line.shell_quoting import shell_line
from rules_engine.errors import InputError, Message
from rules_engine.sheets.filament_names import (
    PLAIN_COLORS,
    color_word,
    filament_shade,
    is_see_through,
)

MOST_SPOOLS = 16
LONGEST_NAME = 80
#: Those that the customiser offers. The text files translate their names.
COMMON_SPOOLS = ("white", "black", "grey", "brown", "pink", "lightblue", *COLORS)


@dataclass(frozen=True)
class Spool(Color):
    #: Its part of the setting.
    entry: str = ""
    is_see_through: bool = False


def spool_name(typed: str) -> str:
    """Of a name or an entry: the form that is compared, and that plates' files are named after."""
    return "-".join(re.findall(r"\w+", normalise(typed.partition("=")[0])))


def _spool(entry: str, palette: Palette) -> Spool:
    typed, _, shade = entry.partition("=")
    name, word = spool_name(typed), color_word(typed)
    shade = shade or (palette[word].shade if word in COLORS else filament_shade(typed) or "")
    label = typed.replace("-", " ").capitalize() if typed == name else typed
    return Spool(
        name,
        shade[:7],
        label=None if name in COMMON_SPOOLS else label,
        entry=entry,
        is_see_through=bool(shade[7:]) or is_see_through(typed),
    )


def spool_colors(stored: Sequence[str], palette: Palette) -> tuple[Spool, ...]:
    """A spool that is named after a team has that team's shade in `palette`."""
    return tuple(_spool(entry, palette) for entry in stored)


def _unknown_color(name: str) -> InputError:
    close = difflib.get_close_matches(name.casefold(), PLAIN_COLORS, n=1, cutoff=0.75)
    return InputError(
        Message(
            "the colour of the spool {value} is not known; {hint}give its shade, as in {example}",
            form="the colour of the spool {value} is not known; {hint}add it again with its shade",
            value=quoted(name),
            hint=Message("did you mean '{nearest}'? If not, ", nearest=close[0]) if close else "",
            example=shell_line([f"{name}=#d81b60"]),
        )
    )


def _read_spool(subject: Subject, entry: str) -> str:
    typed, equals, shade = entry.partition("=")
    name = str(Text(LONGEST_NAME).read(subject, typed))
    if not equals and re.fullmatch(r"#[0-9a-fA-F]{3,8}", name):
        template = "the spool {value} needs a name, as in mine={shade}"
        raise InputError(Message(template, value=quoted(name), shade=name))
    # Some characters stand for many, and the name has to fit into a file's.
    if not 0 < len(spool_name(name)) <= LONGEST_NAME:
        template = "{value} cannot name a spool; use 1 to {most} letters, digits, spaces or dashes"
        raise InputError(Message(template, most=LONGEST_NAME, value=quoted(name)))
    name = spool_name(name) if spool_name(name) in COMMON_SPOOLS else name
    if equals:
        subject = Message("the shade of {name},", name=name)
        return f"{name}={Shade(keeps_alpha=True).read(subject, shade)}"
    if filament_shade(name) is None:
        raise _unknown_color(name)
    return name


class Spools:
    """Stored as `Jade White` or `sky=#87ceeb` for each spool. An empty value means none."""

    metavar = "A,B,…"
    longest_name = LONGEST_NAME
    allowed = f"1 to {MOST_SPOOLS} filament names, or NAME=HEX"

    def read(self, name: Subject, value: object) -> object:
        if isinstance(value, Mapping):
            value = [f"{key}={shade}" for key, shade in value.items()]
        typed = [word for item in as_texts(name, value) for word in re.split("[,;\n]", item)]
        typed = [word for word in typed if word.strip()]
        if len(typed) > MOST_SPOOLS:
            template = "{name} lists {count} spools; the limit is {most}"
            raise InputError(Message(template, name=name, count=len(typed), most=MOST_SPOOLS))
        spools = tuple(_read_spool(name, entry) for entry in typed)
        names = list(map(spool_name, spools))
        if twice := next((each for each in names if names.count(each) > 1), None):
            template = "{name} lists {value} twice; list it once, or give the second another name"
            raise InputError(Message(template, name=name, value=quoted(twice)))
        return spools
