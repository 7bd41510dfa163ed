"""The kit of Plumbs and Play: a box as deep as the deck, its lid, and the cards on paper."""

from collections.abc import Sequence
from pathlib import Path

from parts.kit import Assembly, Part, Recipe, Scene, lettered, placed
from parts.plumbs import artwork
from parts.plumbs.dimensions import LID_THICKNESS, OUTSIDE, TRIM, BoxSize, LidSize
from parts.printing.swaps import lettering_swaps
from parts.settings import Settings
from rules_engine.palette import NEUTRAL
from rules_engine.plumbs.deck import load_deck
from rules_engine.sheets.documents import paper_edition_pdf, rules_pdf
from rules_engine.sheets.guide_facts import Swap

_PIPES = "blue"


def _deck_file(settings: Settings) -> Path | None:
    return Path(settings.deck) if settings.deck else None


def _box_size(settings: Settings) -> BoxSize:
    return BoxSize(len(load_deck(_deck_file(settings))), settings.card_thickness)


def parts(settings: Settings) -> list[Part]:
    box, lid, side = _box_size(settings), LidSize(settings.clearance), OUTSIDE + 2 * TRIM
    picture = artwork.lid_picture(settings.lettering, settings.lid_font)
    box_recipe = Recipe("parts.plumbs.box", "box", (box,))
    lid_recipe = Recipe("parts.plumbs.lid", "lid", (lid, picture))
    return [
        Part("box", "box", NEUTRAL, box_recipe, (side, side, box.height)),
        Part("lid", "lid", NEUTRAL, lid_recipe, (OUTSIDE, OUTSIDE, lid.height)),
    ]


def scenes(settings: Settings) -> dict[str, Scene]:
    top = _box_size(settings).ledge + LID_THICKNESS
    aside = placed(1.2 * OUTSIDE, 0, LidSize(settings.clearance).height, flip=True)
    opened = {"box": placed(), "lid": aside}
    return {
        "play": opened,
        "showcase": opened,
        "stowed": opened | {"lid": placed(z=top, flip=True)},
    }


def assemblies(settings: Settings, parts: Sequence[Part]) -> list[Assembly]:
    return [lettered(part, _PIPES) for part in parts if part.kind == "lid"]


def swaps(settings: Settings) -> list[Swap]:
    return lettering_swaps("lid", _PIPES)


def sheets(settings: Settings) -> dict[str, bytes]:
    options, deck = settings.sheet_options, _deck_file(settings)
    return {
        "rules.pdf": rules_pdf("plumbs", options, deck=deck),
        "cards.pdf": paper_edition_pdf("plumbs", options, deck=deck),
    }
