"""The parts of the `animals` style."""

from parts.guide.facts import Swap
from parts.planning.part import Assembly, Part, Recipe, Role, Scene, Size, Step
from parts.planning.swaps import swap_at
from parts.plouf.animals import artwork, fits, scenes
from parts.plouf.animals.dimensions import PoolSize, TrampolineSize
from parts.plouf.animals.fit_test.layout import fit_test_parts
from parts.plouf.animals.swimmers.size import AnimalSize
from parts.plouf.style import Style, round_size
from parts.shapes.limits import RIB_HEIGHT
from rules_engine.base.palette import NEUTRAL
from rules_engine.plouf.variants import RULE_SETS

_WATER, _TRAMPOLINE = "blue", "yellow"


def _recipe(module: str, function: str, *arguments: object) -> Recipe:
    return Recipe(f"parts.plouf.animals.{module}", function, arguments)


class Animals(Style):
    coin_module = "parts.plouf.animals.coin"
    coins_apart = True
    rib_height = RIB_HEIGHT

    @property
    def _pool(self) -> PoolSize:
        return PoolSize(self.settings.scale, RULE_SETS[self.settings.rules].spaces)

    def swimmer(self, color: str, number: int) -> tuple[Recipe, Size]:
        size = AnimalSize(self.settings.scale)
        recipe = _recipe("swimmers.swimmer", "swimmer", size, color, number)
        return recipe, round_size(size.radius, size.height_of(color))

    def pool(self) -> list[Part]:
        pool, trampoline = self._pool, TrampolineSize(self._pool)
        deck_height = fits.DECK_THICKNESS + fits.LEG_HEIGHT + fits.PEG_HEIGHT
        basin = pool.grown(pool.foot_margin + pool.bulge)
        made = [
            (
                "board",
                NEUTRAL,
                _recipe("deck", "deck", pool, self.settings.clearance),
                (*pool.outside[:2], deck_height),
            ),
            ("water", _WATER, _recipe("water", "water", pool), (*basin[:2], pool.water_height)),
            (
                "trampoline",
                _TRAMPOLINE,
                _recipe("trampoline", "trampoline", trampoline, self.settings.clearance),
                (2 * trampoline.tip, 2 * trampoline.radius + 1.2, fits.BOSS_HEIGHT),
            ),
        ]
        return [
            Part(name, name, filament, recipe, size, role=Role.BOX)
            for name, filament, recipe, size in made
        ]

    def lid(self) -> Part:
        picture = artwork.lid_picture(self._pool, self.settings.lettering, self.settings.lid_font)
        length, width, _ = self._pool.pool
        size = length + 2 * fits.TAB_LEAN, width, fits.TAB_HEIGHT
        recipe = _recipe("lid", "lid", self._pool, self.settings.clearance, picture)
        return Part("lid", "lid", NEUTRAL, recipe, size, role=Role.COVER)

    def fit_test(self) -> list[Part]:
        return fit_test_parts(self.settings.clearance)

    def scenes(self) -> dict[str, Scene]:
        size = self._pool
        showcase = scenes.play(size, showcase=True)
        return {"play": scenes.play(size), "stowed": scenes.stowed(size), "showcase": showcase}

    def steps(self) -> dict[str, Step]:
        return scenes.steps(self._pool)

    def in_two_colors(self, part: Part) -> Assembly | None:
        if part.kind == "water":
            body = _recipe("water", "plain_water", self._pool)
            lanes = _recipe("water", "markings", self._pool)
            return Assembly(part, "water", body, lanes, "lanes", NEUTRAL)
        if part.kind == "lid":
            body = _recipe("lid", "blank_lid", self._pool, self.settings.clearance)
            picture = _recipe("lid", "raised", part.recipe.arguments[-1])
            return Assembly(part, "lid", body, picture, "lettering", _WATER)
        return None

    def swaps(self) -> list[Swap]:
        return [swap_at("lid", fits.LID_PLATE, _WATER)]
