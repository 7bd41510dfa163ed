"""The kit of Plumbs and Play: a box as deep as the deck, its lid, and the cards on paper."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from parts.fit_test.layout import fit_card
from parts.guide.facts import GuideFacts, Swap
from parts.mesh.mesh import Mesh
from parts.planning.design import Design
from parts.planning.part import Body, ColoredPart, Part, Prop, Recipe, Role, Scene, placed
from parts.planning.swaps import lettering_swaps
from parts.plumbs import artwork, guide
from parts.plumbs.card_stack import card_stack
from parts.plumbs.deck_check import card_count, check_names, check_printing
from parts.plumbs.dimensions import TRIM, BoxSize, LidSize
from parts.plumbs.settings import PlumbsSettings
from parts.plumbs.thickness import thickness_measures
from parts.settings.spool_choice import WATER
from parts.shapes.outlines import Shape
from rules_engine.art.picture import Picture
from rules_engine.base.palette import NEUTRAL
from rules_engine.core.components import Findings
from rules_engine.errors import InputError
from rules_engine.plumbs.art import scenery
from rules_engine.plumbs.deck import BUILT_IN, load_deck
from rules_engine.sheets.content import Row
from rules_engine.sheets.documents import folded_rules_pdf, paper_edition_pdf, rules_pdf
from rules_engine.sheets.locale import Locale

_SHEETS = {"rules.pdf": rules_pdf, "booklet.pdf": folded_rules_pdf, "cards.pdf": paper_edition_pdf}
_USUAL_DEPTH = (
    "The box is as deep as bought cards need. For thinner ones, give your paper's weight before "
    "you print it, as in --card-thickness 160gsm."
)


def _box_size(settings: PlumbsSettings) -> BoxSize:
    cards = len(load_deck(settings.deck))
    return BoxSize(cards, settings.card_thickness, settings.limits, card_size=settings.card_size)


def _box_height(known: Sequence[Part]) -> float:
    """Pictures follow the box and not the deck, which may have changed since the box was made."""
    return next(part.size[2] for part in known if part.role is Role.BOX)


def _lid_size(settings: PlumbsSettings) -> LidSize:
    return LidSize(settings.clearance, settings.limits, card_size=settings.card_size)


def _lid_picture(settings: PlumbsSettings, words_of: Callable[..., Shape]) -> Shape:
    words = words_of(settings.lettering, settings.lid_font, settings.limits, settings.card_size)
    return artwork.lid_picture(words, settings.card_size)


def _lid_recipe(settings: PlumbsSettings, picture: Shape) -> Recipe:
    return Recipe("parts.plumbs.lid", "lid", (_lid_size(settings), picture))


def _lettered(lid: Part, settings: PlumbsSettings) -> ColoredPart:
    """A filled engraving has no roof to bridge, so its letters stay whole."""
    picture = _lid_picture(settings, artwork.whole_words)
    body = _lid_recipe(settings, picture)
    inlay = Recipe("parts.lettering.inlay", "lettering", (picture, settings.limits.engraving))
    return ColoredPart.inlaid(lid, "lid", body, Body("lettering", WATER, inlay))


def _back_test(settings: PlumbsSettings) -> bytes:
    options = settings.sheet_options
    cards = replace(options.cards, back_test=True)
    return paper_edition_pdf("plumbs", replace(options, cards=cards))


class PlumbsDesign(Design[PlumbsSettings]):
    text_folder = Path(__file__).parent / "text"
    made_from = MappingProxyType(
        {"lid_text": ("lid",), "lid_font": ("lid",), "deck": ("box", *_SHEETS)}
    )
    test_sheets = MappingProxyType({"back_offset": _back_test})
    examples = MappingProxyType({"deck": BUILT_IN})

    def parts(self, settings: PlumbsSettings) -> list[Part]:
        box, lid = _box_size(settings), _lid_size(settings)
        box_recipe, side = Recipe("parts.plumbs.box", "box", (box,)), box.outside + 2 * TRIM
        lid_recipe = _lid_recipe(settings, _lid_picture(settings, artwork.bridgeable_words))
        box_extent, lid_extent = (side, side, box.height), (lid.outside, lid.outside, lid.height)
        note = _USUAL_DEPTH if settings.card_thickness == PlumbsSettings.card_thickness else ""
        return [
            Part("box", "box", NEUTRAL, box_recipe, box_extent, role=Role.BOX, note=note),
            Part("lid", "lid", NEUTRAL, lid_recipe, lid_extent, role=Role.COVER),
            fit_card(settings.limits),
        ]

    def scenes(self, settings: PlumbsSettings, known: Sequence[Part]) -> dict[str, Scene]:
        top, lid = _box_height(known), _lid_size(settings)
        aside = placed(1.2 * lid.outside, 0, lid.height, flip=True)
        opened = {"box": placed(), "lid": aside}
        return {
            "play": opened,
            "showcase": opened,
            "stowed": opened | {"lid": placed(z=top, flip=True)},
        }

    def contents(self, settings: PlumbsSettings, known: Sequence[Part]) -> list[Prop]:
        empty = BoxSize(0, settings.card_thickness, settings.limits, card_size=settings.card_size)
        return card_stack(empty.filled(_box_height(known)), settings.palette)

    def portrait(self, settings: PlumbsSettings) -> Picture:
        return scenery.portrait(settings.palette)

    def colored_parts(self, settings: PlumbsSettings, parts: Sequence[Part]) -> list[ColoredPart]:
        return [_lettered(part, settings) for part in parts if part.kind == "lid"]

    def swaps(self, settings: PlumbsSettings, cover: Mesh) -> list[Swap]:
        # It prints face down, so the first ceiling above the bed is the engraving's.
        _, depth, *_ = cover.horizontal_areas(facing_up=False)
        return lettering_swaps("lid", depth, WATER, settings.limits.layer)

    def sheets(self, settings: PlumbsSettings) -> dict[str, bytes]:
        options, deck = settings.sheet_options, load_deck(settings.deck)
        return {name: make("plumbs", options, deck=deck) for name, make in _SHEETS.items()}

    def measures(self, settings: PlumbsSettings) -> dict[str, dict[str, dict[str, float]]]:
        return {"card_thickness": thickness_measures(card_count(settings))}

    def check_sheets(self, settings: PlumbsSettings) -> None:
        check_names(settings)

    def guide(self, settings: PlumbsSettings, facts: GuideFacts, locale: Locale) -> list[Row]:
        return guide.rows(settings, facts, locale)

    def check_file(self, path: Path, filaments: Sequence[str]) -> Findings:
        if filaments:
            raise InputError("--color picks a kit's filament, and does not apply to a deck")
        return check_printing(path)


DESIGN = PlumbsDesign()
