"""The parts of the `animals` style."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from parts.guide.facts import Swap
from parts.mesh.mesh import Mesh
from parts.planning.packing import Item, pack
from parts.planning.part import (
    Body,
    ColoredPart,
    Part,
    Recipe,
    Role,
    Scene,
    Size,
    SlicerOverrides,
    Step,
)
from parts.planning.swaps import swap_at
from parts.plouf.animal_size import AnimalSize
from parts.plouf.animals import fits, scenes
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize, pocket_radius
from parts.plouf.animals.fit_test.layout import fit_test_parts
from parts.plouf.animals.lid import artwork
from parts.plouf.animals.overrides import overrides_for
from parts.plouf.animals.pool.segments import Segment, split
from parts.plouf.coins import CoinSize
from parts.plouf.settings import POOL_MATERIALS
from parts.plouf.style import Style, round_size
from parts.settings.spool_choice import WATER
from parts.shapes.outlines import Shape
from rules_engine.base.palette import COLORS, NEUTRAL
from rules_engine.plouf.layout import ANIMAL_OF
from rules_engine.plouf.variants import RULE_SETS

_BASIN, _TRAMPOLINE = "blue", "yellow"
_IN_SEGMENTS = "The board is too large for this bed, so it comes in segments that lock together."
_SQUARE = "The pool is square, to fit this bed."


def _recipe(module: str, function: str, *arguments: object) -> Recipe:
    return Recipe(f"parts.plouf.animals.{module}", function, arguments)


class Animals(Style):
    package = "parts.plouf.animals"
    coins_apart = True

    def _fits_the_bed(self, width: float, depth: float, corner: float = 0) -> bool:
        return pack([[Item("", width, depth, corner)]], self.settings.print_bed) is not None

    @cached_property
    def _pool(self) -> PoolSize:
        settings = self.settings
        long = PoolSize(settings.scale, RULE_SETS[settings.rules].spaces, limits=settings.limits)
        if settings.pool == "auto":
            return replace(long, is_square=not self._fits_the_bed(*long.basin_outline))
        return replace(long, is_square=settings.pool == "square")

    @cached_property
    def _segments(self) -> dict[str, Segment]:
        """By id. There are none if the board is whole."""
        found = split(self._pool, self._fits_the_bed)
        return {f"board-{number}": segment for number, segment in enumerate(found, 1)}

    @property
    def coin(self) -> CoinSize:
        return self._pool.coin

    def bare_coin(self, color: str) -> Recipe:
        return _recipe("coin", "team_coin", self.coin, color)

    def coin_to_paint(self, color: str) -> Recipe:
        return _recipe("coin", "coin_to_paint", self.coin, color, *self.drawing(color))

    def drawing(self, color: str) -> tuple[Shape, ...]:
        if color not in self.settings.figure:
            return ()
        from parts.plouf.drawings.reading import outline_of

        return (outline_of(color, self.settings.figure[color], self._swimmer_size),)

    @property
    def _swimmer_size(self) -> AnimalSize:
        return AnimalSize(self.settings.scale, self.settings.limits)

    def insert_material(self, color: str) -> str:
        return color

    def insert_radius(self, color: str) -> float:
        return pocket_radius(self.coin)

    def swimmer(self, color: str, number: int) -> tuple[Recipe, Size]:
        size, drawing = self._swimmer_size, self.drawing(color)
        module = "swimmers.drawn" if drawing else "swimmers.swimmer"
        recipe = replace(_recipe(module, "swimmer", size, color, number, *drawing), batch=color)
        if not drawing:
            recipe = replace(recipe, source=f"{self.package}.swimmers.species.{ANIMAL_OF[color]}")
        return recipe, round_size(size.radius, size.height)

    def _board(self) -> Iterator[Part]:
        pool, clearance = self._pool, self.settings.clearance
        height = fits.TRAMPOLINE_LEVEL + fits.PEG_HEIGHT
        if not self._segments:
            recipe = _recipe("pool.board", "board", pool, clearance)
            size, corner = (*pool.board_size, height), pool.board_outline[2]
            whole = Part("board", "board", NEUTRAL, recipe, size, role=Role.BOX, corner=corner)
            # The coins are rounder than the opening's corners.
            yield replace(whole, opening=(pool.pool[0] - 2, pool.pool[1] - 2))
        for name, segment in self._segments.items():
            recipe = _recipe("pool.board", "segment", pool, clearance, segment)
            size, note = (*segment.size, height), _IN_SEGMENTS if name == "board-1" else ""
            yield Part(name, "board", NEUTRAL, recipe, size, role=Role.BOX, note=note)

    def _water(self) -> Part:
        recipe, size = (
            _recipe("pool.water", "water", self._pool),
            (*self._pool.footprint, self._pool.water_height),
        )
        note = _SQUARE if self._pool.is_square and self.settings.pool == "auto" else ""
        part = Part("water", "water", _BASIN, recipe, size, role=Role.BOX, note=note)
        return replace(part, material=POOL_MATERIALS["water"], corner=self._pool.basin_outline[2])

    def _trampoline(self) -> Part:
        mat = TrampolineSize(self._pool)
        recipe = _recipe("pool.trampoline", "trampoline", mat, self.settings.clearance)
        size = 2 * mat.tip, 2 * mat.radius + 1.2, fits.BOSS_HEIGHT
        part = Part("trampoline", "trampoline", _TRAMPOLINE, recipe, size, role=Role.BOX)
        return replace(part, material=POOL_MATERIALS["trampoline"])

    def pool(self) -> list[Part]:
        return [*self._board(), self._water(), self._trampoline()]

    @cached_property
    def _lid_artwork(self) -> tuple[object, ...]:
        """What the user has chosen to raise on the lid, and whether our scenery goes with it.

        Then each team's drawing or None, if the scenery shows any.
        """
        text, font = self.settings.lettering, self.settings.lid_font
        if not self.settings.lid_picture:
            drawings = (next(iter(self.drawing(it)), None) for it in COLORS if self.settings.figure)
            return artwork.lid_words(self._pool, text, font), True, *drawings
        from parts.plouf.animals.lid.picture import picture_and_name

        return picture_and_name(self._pool, self.settings.lid_picture, text, font), False

    def lid(self) -> Part:
        length, width, _ = self._pool.pool
        size = length + 2 * fits.TAB_LEAN, width, fits.TAB_HEIGHT
        recipe = _recipe("lid.lid", "lid", self._pool, self.settings.clearance, *self._lid_artwork)
        return Part("lid", "lid", NEUTRAL, recipe, size, role=Role.COVER)

    def overrides(self, part: Part) -> SlicerOverrides:
        return overrides_for(part, self.coin)

    def fit_test(self) -> list[Part]:
        return fit_test_parts(self.settings.limits)

    def scenes(self) -> dict[str, Scene]:
        size, segments = self._pool, self._segments
        return {
            "play": scenes.play(size, segments),
            "stowed": scenes.stowed(size, segments),
            "showcase": scenes.play(size, segments, showcase=True),
            "apart": scenes.apart(size, segments),
        }

    def steps(self) -> dict[str, Step]:
        return scenes.steps(self._pool, self._segments)

    def in_two_colors(self, part: Part) -> ColoredPart | None:
        if part.kind == "water":
            body = _recipe("pool.water", "plain_water", self._pool)
            lanes = _recipe("pool.water", "markings", self._pool)
            return ColoredPart.inlaid(part, "water", body, Body("lanes", NEUTRAL, lanes))
        if part.kind == "lid":
            body = _recipe("lid.lid", "plate", self._pool, self.settings.clearance)
            rim = Body("rim", WATER, _recipe("lid.lid", "rim", self._pool, self.settings.clearance))
            picture = _recipe("lid.lid", "raised", self._pool, *self._lid_artwork)
            return ColoredPart.inlaid(part, "lid", body, Body("lettering", WATER, picture), rim)
        return None

    def swaps(self, lid: Mesh) -> list[Swap]:
        # The picture stands on the lowest large face. Its own top may be larger still.
        areas = lid.horizontal_areas(facing_up=True)
        plate = min(z for z, area in areas.items() if area > sum(areas.values()) / 10)
        return [swap_at("lid", plate, WATER, self.settings.limits.layer)]
