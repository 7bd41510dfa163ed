"""The kit of Plumbs and Play: a box as deep as the deck, its lid, and the cards on paper."""

from collections.abc import Sequence
from pathlib import Path
from types import MappingProxyType

from parts.fit_test.layout import fit_card
from parts.guide.facts import GuideFacts, Swap
from parts.planning.design import Design
from parts.planning.part import Assembly, Part, Recipe, Role, Scene, placed
from parts.planning.swaps import lettering_swaps
from parts.plumbs import artwork, guide
from parts.plumbs.dimensions import LID_THICKNESS, OUTSIDE, TRIM, BoxSize, LidSize
from parts.plumbs.settings import PlumbsSettings
from parts.shapes.outlines import Shape
from rules_engine.base.palette import NEUTRAL
from rules_engine.core.components import Findings
from rules_engine.errors import InputError
from rules_engine.plumbs.deck import check_deck, load_deck
from rules_engine.sheets.content import Row
from rules_engine.sheets.documents import paper_edition_pdf, rules_pdf
from rules_engine.sheets.edition import Edition

_PIPES = "blue"


def _box_size(settings: PlumbsSettings) -> BoxSize:
    return BoxSize(len(load_deck(settings.deck)), settings.card_thickness, settings.limits)


def _lid_recipe(settings: PlumbsSettings, words: Shape) -> Recipe:
    arguments = (LidSize(settings.clearance, settings.limits), artwork.lid_picture(words))
    return Recipe("parts.plumbs.lid", "lid", arguments)


def _lettered(lid: Part, settings: PlumbsSettings) -> Assembly:
    """A filled engraving has no roof to bridge, so its letters stay whole."""
    body = _lid_recipe(
        settings, artwork.whole_words(settings.lettering, settings.lid_font, settings.limits)
    )
    inlay = Recipe(
        "parts.shapes.inlay", "lettering", (body.arguments[-1], settings.limits.engraving)
    )
    return Assembly(lid, "lid", body, inlay, "lettering", _PIPES)


class PlumbsDesign(Design[PlumbsSettings]):
    text_folder = Path(__file__).parent / "text"
    made_from = MappingProxyType({"lid_font": ("lid",), "deck": ("box", "rules.pdf", "cards.pdf")})

    def parts(self, settings: PlumbsSettings) -> list[Part]:
        box, lid, side = _box_size(settings), LidSize(settings.clearance), OUTSIDE + 2 * TRIM
        box_recipe = Recipe("parts.plumbs.box", "box", (box,))
        words = artwork.bridgeable_words(settings.lettering, settings.lid_font, settings.limits)
        lid_recipe = _lid_recipe(settings, words)
        return [
            Part("box", "box", NEUTRAL, box_recipe, (side, side, box.height), role=Role.BOX),
            Part(
                "lid", "lid", NEUTRAL, lid_recipe, (OUTSIDE, OUTSIDE, lid.height), role=Role.COVER
            ),
            fit_card(settings.limits),
        ]

    def grips(self, part: Part) -> bool:
        return part.kind == "lid"

    def scenes(self, settings: PlumbsSettings) -> dict[str, Scene]:
        top = _box_size(settings).ledge + LID_THICKNESS
        aside = placed(1.2 * OUTSIDE, 0, LidSize(settings.clearance).height, flip=True)
        opened = {"box": placed(), "lid": aside}
        return {
            "play": opened,
            "showcase": opened,
            "stowed": opened | {"lid": placed(z=top, flip=True)},
        }

    def assemblies(self, settings: PlumbsSettings, parts: Sequence[Part]) -> list[Assembly]:
        return [_lettered(part, settings) for part in parts if part.kind == "lid"]

    def swaps(self, settings: PlumbsSettings) -> list[Swap]:
        limits = settings.limits
        return lettering_swaps("lid", limits.engraving, _PIPES, limits.layer)

    def sheets(self, settings: PlumbsSettings) -> dict[str, bytes]:
        options, deck = settings.sheet_options, load_deck(settings.deck)
        return {
            "rules.pdf": rules_pdf("plumbs", options, deck=deck),
            "cards.pdf": paper_edition_pdf("plumbs", options, deck=deck),
        }

    def guide(self, settings: PlumbsSettings, facts: GuideFacts, edition: Edition) -> list[Row]:
        return guide.rows(settings, facts, edition)

    def check_file(self, path: Path, filaments: Sequence[str]) -> Findings:
        if filaments:
            raise InputError("--color picks a kit's filament, and does not apply to a deck")
        return check_deck(path)


DESIGN = PlumbsDesign()
