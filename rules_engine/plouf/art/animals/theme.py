"""Six animals round a blue basin, with a yellow trampoline on legs and a lid for the water."""

from collections.abc import Mapping

from rules_engine.art.shades import INK, WHITE, darker, ink_on, lighter, mix
from rules_engine.art.svg import (
    NONE,
    at,
    box,
    circle,
    ellipse,
    lettering,
    line,
    mirrored,
    path,
    trace,
    tube,
    wave,
)
from rules_engine.base.geometry import polar
from rules_engine.plouf.art.animals.features import AnimalShades
from rules_engine.plouf.art.animals.swimmer import face, swimmer
from rules_engine.plouf.art.pieces import FOAM, WATER, Pose, splashing
from rules_engine.plouf.art.pool import TITLE, Pool
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.layout import ANIMALS
from rules_engine.plouf.teams import FIGURE_OF, Figure

#: How far the lid's thumb tab reaches over the deck, outline and all.
_TAB_REACH = 5


class AnimalsTheme(Theme):
    style = ANIMALS
    trampoline_lift = 3

    @property
    def species(self) -> Mapping[str, Figure]:
        return {team: it for team, it in FIGURE_OF.items() if not self.palette[team].figure}

    def _shade_of(self, part: str, usual: str) -> str:
        """A kit's palette has the spool of each part of the pool; without a kit it is a team's."""
        return self.palette.get(part, self.palette[usual]).shade

    @property
    def _blue(self) -> str:
        return self._shade_of("water", "blue")

    @property
    def _yellow(self) -> str:
        shade = self._shade_of("trampoline", "yellow")
        # From a dark spool, the trampoline would be lost on a deck of the same.
        return AnimalShades.unpainted(shade).skin if self.by_figure else shade

    @property
    def _seam(self) -> str:
        return mix(self._yellow, ink_on(self._yellow), 0.4)

    def afloat(self, color: str, pose: Pose) -> str:
        return swimmer(self.palette[color], pose)

    def splashing(self, color: str, turn: float = 14) -> str:
        """It rides high, so that the splash does not hide its emblem."""
        return splashing(at(0, -3, self.afloat(color, "fall")), turn)

    def insert(self, color: str, ground: str) -> str:
        """Its face looks out of a ring, all in the team's own filament."""
        shades = AnimalShades.unpainted(self.palette[color].shade)
        water = path(
            "M-7.8 6.6q1.3-1 2.6 0t2.6 0 2.6 0 2.6 0 2.6 0 2.6 0A10.2 10.2 0 0 1-7.8 6.6Z",
            shades.skin,
        )
        ring = circle(0, 0, 10.3, NONE, INK, 2) + circle(0, 0, 10.3, NONE, shades.skin, 1.2)
        return at(0, 13.2, face(self.palette[color], shades), scale=0.73) + water + ring

    def pocket(self, color: str, fill: str) -> str:
        return circle(0, 0, 10.9, fill, ink_on(self.neutral), 0.5)

    def deck(self, pool: Pool) -> str:
        return pool.scalloped(self.neutral)

    def water(self, pool: Pool) -> str:
        x, y = (side / 2 for side in pool.layout.pool[:2])
        lanes = (
            line(trace("M", 10 - x, y * share, "H", x - 10), FOAM, 2, dash="3 3.4")
            for share in (-0.5, 0.5)
        )
        landing = pool.layout.plank_length + 18 - x
        rings = (
            circle(landing, 0, radius, NONE, WHITE, pen)
            for radius, pen in ((3.5, 1.4), (8, 1.1), (13, 0.8))
        )
        basin = pool.water(self._blue) + pool.water(WATER, NONE, grown=-3)
        return "".join((basin, *lanes, *rings))

    def ladder(self) -> str:
        rungs = tube("M-4.5 4.6h9M-4.5 8.4h9M-4.5 12.2h9", self._blue, 1.4, 0.5)
        rail = tube("M4.5 15V0", self._blue, 1.8, 0.5) + tube("M4.5 2.6V-.6", self._blue, 2.8, 0.5)
        return rungs + mirrored(rail)

    def trampoline(self, pool: Pool) -> str:
        tip, width = pool.layout.plank_tip, pool.layout.plank_width
        springs = (trace("M", *polar(8, a), *polar(12, a)) for a in range(0, 360, 30))
        seams = (trace("M", *polar(11.8, a), *polar(15, a)) for a in range(15, 360, 30))
        return (
            box(0, -width / 2, tip, width, self._yellow, radius=3)
            + line("M18-3.4v6.8M20.7-3.4v6.8M23.4-3.4v6.8", self._seam)
            + circle(0, 0, pool.layout.trampoline_radius, self._yellow, INK, 0.8)
            + line("".join(seams), self._seam, 0.5)
            + circle(0, 0, 11.6, darker(self.neutral, 0.7))
            + line("".join(springs), self._yellow, 1.4)
            + circle(0, 0, 8.6, lighter(self._yellow, 0.35))
        )

    def _trampoline_on_legs(self) -> str:
        springs = (
            trace("M", x, y * 0.32, "l", x * 0.3, y * 0.11)
            for x, y in (polar(8.4, a) for a in range(0, 360, 30))
        )
        legs = mirrored(tube("M11.6-2V1.4M7.6 0V4.2", self.neutral, 2))
        return legs + at(
            0,
            -self.trampoline_lift - 0.6,
            path("M-14 0V1.6A14 5 0 0 0 14 1.6V0Z", darker(self._yellow, 0.18)),
            ellipse(0, 0, 14, 5, self._yellow),
            ellipse(0, 0, 11, 3.6, darker(self.neutral, 0.7), INK, 0.4),
            line("".join(springs), self._yellow, 0.9),
            ellipse(0, 0, 8.4, 2.6, lighter(self._yellow, 0.35), INK, 0.4),
        )

    def trampoline_from_water(self) -> str:
        edge = path("M-5.6 7v1.2Q-5.6 9.6-4 9.6H4Q5.6 9.6 5.6 8.2V7Z", darker(self._yellow, 0.18))
        plank = path("M-4.4 1.1-5.6 6.8Q-5.8 8.2-4 8.2H4Q5.8 8.2 5.6 6.8L4.4 1.1", self._yellow)
        treads = line("M-2.6 4h5.2M-2.9 6h5.8", self._seam, 0.5)
        return self._trampoline_on_legs() + edge + plank + treads

    def trampoline_from_side(self) -> str:
        edge = path("M-12-1.4H-26.4Q-28-1.4-28-.2T-26.4 1H-12Z", darker(self._yellow, 0.18))
        plank = path("M-12-5H-24.6Q-26-5-26.6-4L-27.8-1.6Q-28.2-.4-26.6-.4H-10Z", self._yellow)
        return edge + plank + self._trampoline_on_legs()

    def lid(self, pool: Pool) -> str:
        ink, shades = ink_on(self.neutral), AnimalShades.unpainted(self.neutral)
        relief = mix(self.neutral, ink, 0.5)
        x, y = (side / 2 for side in pool.layout.pool[:2])
        faces = (
            at(18.4 * (i - 2.5), y - 7, face(self.palette[team], shades), scale=0.85)
            for i, team in enumerate(FIGURE_OF)
        )
        surf = wave(-55.2, y - 13, 6, 18.4, 4)
        words = (
            lettering(word, 0, top - y, 29, ink)
            for word, top in zip(TITLE.split(), (19, 43), strict=True)
        )
        return "".join(
            (
                box(x - 5, -6, _TAB_REACH + 4, 12, self.neutral, INK, 1.4, radius=2),
                pool.water(self.neutral, INK, 1.4),
                pool.water(NONE, relief, 1.6, grown=-2),
                *words,
                *faces,
                path(surf + "v4H-55.2Z", self.neutral, NONE),
                line(surf, relief, 2.4),
            )
        )

    def lid_size(self, pool: Pool) -> tuple[float, float]:
        length, width, _ = pool.layout.pool
        return length + 2 * _TAB_REACH, width + 2

    def bath_toy(self) -> str:
        """None, since a rubber duck would pass for the yellow swimmer."""
        return ""
