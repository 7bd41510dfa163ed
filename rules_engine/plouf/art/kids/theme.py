"""Children round a tub, with a red trampoline and a lid that covers it all."""

from rules_engine.art.shades import GOLD, INK, WHITE, darker, ink_on, mix
from rules_engine.art.svg import (
    NONE,
    at,
    box,
    circle,
    ellipse,
    lettering,
    line,
    path,
    trace,
    tube,
    wave,
)
from rules_engine.art.symbols import duck, emblem
from rules_engine.base.geometry import polar
from rules_engine.plouf.art.kids.swimmer import child
from rules_engine.plouf.art.pieces import CORAL, DEEP_WATER, FOAM, WATER, Pose
from rules_engine.plouf.art.pool import TITLE, Pool
from rules_engine.plouf.art.theme import Theme
from rules_engine.plouf.layout import KIDS

_MAT = darker(DEEP_WATER, 0.7)
#: As shares of the way from the middle of the water to its edge.
_RIPPLES = ((-0.55, -0.72), (0.2, -0.7), (-0.2, 0.7), (0.5, 0.74), (0.55, -0.62), (-0.7, 0.62))


class KidsTheme(Theme):
    style = KIDS
    trampoline_lift = 0

    def afloat(self, color: str, pose: Pose) -> str:
        return child(self.palette[color], pose)

    def insert(self, color: str, ground: str) -> str:
        return emblem(self.palette[color], 8.8, self.emblem_shade(color, ground), ink_on(ground))

    def pocket(self, color: str, fill: str) -> str:
        return emblem(self.palette[color], 8.8, fill, ink_on(self.neutral))

    def water(self, pool: Pool) -> str:
        x, y = (side / 2 for side in pool.layout.pool[:2])
        lanes = (
            line(trace("M", 24 - x, y * share, "H", x - 24), FOAM, 2, dash="0.1 3.6")
            for share in (-0.4, 0.4)
        )
        ripples = (line(wave(x * i, y * j, 2, 7, 1.8), WHITE, 0.9) for i, j in _RIPPLES)
        basin = pool.water(DEEP_WATER) + pool.water(WATER, NONE, grown=-3)
        return "".join((basin, *lanes, *ripples))

    def ladder(self) -> str:
        rungs = tube("M-4.5 3.5h9M-4.5 7.5h9M-4.5 11.5h9", WHITE, 1.2, 0.4)
        return rungs + tube("M-4.5-1.5V14M4.5-1.5V14", WHITE, 1.5, 0.4)

    def trampoline(self, pool: Pool) -> str:
        layout = pool.layout
        tip, width = layout.inner_margin + layout.plank_length, layout.plank_width
        springs = (trace("M", *polar(8.8, a), *polar(11.4, a)) for a in range(0, 360, 20))
        return (
            box(0, -width / 2, tip, width, GOLD, radius=2.5)
            + line("M16.5-3.4v6.8M19-3.4v6.8M21.5-3.4v6.8", darker(GOLD, 0.3))
            + circle(0, 0, 13.5, CORAL)
            + circle(0, 0, 11.4, WHITE)
            + line("".join(springs), INK, 0.7)
            + circle(0, 0, 8.8, _MAT)
            + circle(0, 0, 5.2, NONE, WHITE)
        )

    def trampoline_from_water(self) -> str:
        springs = "".join(
            f"M{x:.1f} {y * 0.4:.1f}l{x / 5:.1f} {y * 0.08:.1f}"
            for x, y in (polar(9, a) for a in range(0, 360, 20))
        )
        return at(
            0,
            -1,
            path("M-13 0V2.2A13 5.4 0 0 0 13 2.2V0Z", darker(CORAL, 0.3)),
            ellipse(0, 0, 13, 5.4, CORAL),
            ellipse(0, 0, 10.9, 4.3, WHITE, INK, 0.4),
            line(springs, INK, 0.45),
            ellipse(0, 0, 8.8, 3.3, _MAT, INK, 0.4),
        )

    def trampoline_from_side(self) -> str:
        return self.trampoline_from_water()

    def lid(self, pool: Pool) -> str:
        ink = ink_on(self.neutral)
        lines = zip(TITLE.split(), (-28, 14), strict=True)
        words = (lettering(word, 0, y, 42, ink) for word, y in lines)
        ripple = line(wave(-42, 46, 3, 28, 8), mix(self.neutral, ink, 0.5), 4)
        return pool.outside(self.neutral, 2) + "".join(words) + ripple

    def lid_size(self, pool: Pool) -> tuple[float, float]:
        return pool.layout.outside[:2]

    def bath_toy(self) -> str:
        return duck()
