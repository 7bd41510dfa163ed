"""The parts of the `kids` style. People have printed them, so their shapes may never change."""

from functools import cached_property

from parts.fit_test.layout import fit_card
from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.planning.part import Body, ColoredPart, Part, Recipe, Role, Scene, Size, SlicerOverrides
from parts.planning.swaps import lettering_swaps
from parts.plouf.coins import CoinSize
from parts.plouf.kids import artwork
from parts.plouf.kids.dimensions import ENGRAVING, BoardSize, LidSize
from parts.plouf.kids.emblems import coin_emblem_radius
from parts.plouf.kids.scenes import apart, play, stowed
from parts.plouf.style import Style, round_size
from parts.settings.print_limits import STANDARD
from parts.settings.spool_choice import WATER
from parts.shapes.outlines import Shape
from rules_engine.base.palette import NEUTRAL
from rules_engine.plouf.variants import RULE_SETS

_PAINT_DEPTH = 1.0


def _recipe(module: str, function: str, *arguments: object) -> Recipe:
    return Recipe(f"parts.plouf.kids.{module}", function, arguments)


class Kids(Style):
    package = "parts.plouf.kids"
    coins_apart = False

    @property
    def coin(self) -> CoinSize:
        return self._board.coin

    def bare_coin(self, color: str) -> Recipe:
        return _recipe("coin", "coin", self.coin, color, self.coin.pocket_depth)

    def coin_to_paint(self, color: str) -> Recipe:
        return _recipe("coin", "coin", self.coin, color, _PAINT_DEPTH)

    def insert_radius(self, color: str) -> float:
        return coin_emblem_radius(self.coin, color)

    @property
    def _board(self) -> BoardSize:
        return BoardSize(self.settings.scale, RULE_SETS[self.settings.rules].spaces)

    @property
    def _lid(self) -> LidSize:
        return LidSize(self._board, self.settings.clearance)

    def swimmer(self, color: str, number: int) -> tuple[Recipe, Size]:
        size = self._board.swimmer
        return _recipe("swimmer", "swimmer", size, color, number), round_size(
            size.radius, size.height
        )

    def pool(self) -> list[Part]:
        size = (*self._board.outside[:2], self._board.height)
        recipe = _recipe("board", "board", self._board)
        corner = self._board.outside[2]
        return [Part("board", "board", NEUTRAL, recipe, size, role=Role.BOX, corner=corner)]

    @cached_property
    def _lid_picture(self) -> Shape:
        text, font = self.settings.lettering, self.settings.lid_font
        return artwork.lid_picture(self._lid, text, font, self.settings.limits)

    def lid(self) -> Part:
        recipe, size = (
            _recipe("lid", "lid", self._lid, self._lid_picture),
            (*self._lid.outside[:2], self._lid.height),
        )
        return Part(
            "lid", "lid", NEUTRAL, recipe, size, role=Role.COVER, corner=self._lid.outside[2]
        )

    def overrides(self, part: Part) -> SlicerOverrides:
        return SlicerOverrides(rear_seam=bool(part.alike))

    def fit_test(self) -> list[Part]:
        return [fit_card(STANDARD)]

    def scenes(self) -> dict[str, Scene]:
        size = self._lid
        return {
            "play": play(size),
            "stowed": stowed(size),
            "showcase": play(size, showcase=True),
            "apart": apart(size),
        }

    def in_two_colors(self, part: Part) -> ColoredPart | None:
        if part.kind == "board":
            body = _recipe("board", "board", self._board, ENGRAVING)
            water = _recipe("board", "water", self._board, ENGRAVING)
            return ColoredPart.inlaid(part, "board", body, Body("water", WATER, water))
        if part.kind == "lid":
            inlay = Recipe("parts.lettering.inlay", "lettering", (self._lid_picture, ENGRAVING))
            return ColoredPart.inlaid(part, "lid", part.recipe, Body("lettering", WATER, inlay))
        return None

    def swaps(self, lid: Mesh) -> list[Swap]:
        """This shape never changes, so every stored lid has the model's heights."""
        return lettering_swaps("lid", ENGRAVING, WATER, self.settings.limits.layer)
