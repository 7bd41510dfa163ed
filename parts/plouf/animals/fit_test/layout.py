"""The fit test's pieces and their sizes."""

from parts.planning.part import Part, Recipe, Role, Size
from parts.plouf.animals import fits
from parts.plouf.coins import CoinSize, coin_emblem_radius
from parts.settings.print_limits import PrintLimits
from rules_engine.base.palette import NEUTRAL

CLEARANCES = (0.1, 0.2, 0.3, 0.4, 0.5)
#: The smallest insert there is.
COIN_SCALE, COLOR = 0.75, "purple"
#: A scrap of the deck with an opening for a scrap of the lid, whose spring runs along y.
OPENING = 8.0, fits.SPRING_LENGTH + 4
BAR = 3.2
#: Its left side is wider, for a slot and a leg.
WIDE_BAR = 6.0
#: A scrap of the wall: as tall as bends when the deck goes on.
WALL_HEIGHT = 6.0

HOW_TO_READ = (
    "Press each diamond into the frame's pocket, from 5 down to 1, and push it out from behind. "
    "The highest that stays in when you tap the frame gives your --clearance: 3 is 0.3. "
    "The other pieces are made with --clearance {clearance:g}: the lid and the clip should click "
    "in, and the cap should grip its peg."
)


def fit_test_parts(clearance: float, limits: PrintLimits) -> list[Part]:
    def piece(name: str, function: str, size: Size, *arguments: object, note: str = "") -> Part:
        recipe = Recipe("parts.plouf.animals.fit_test.pieces", function, (*arguments, limits))
        return Part(name, "fit-test", NEUTRAL, recipe, size, role=Role.TRIAL, note=note)

    (width, length), coin = OPENING, CoinSize(COIN_SCALE, limits)
    reach, boss = 2 * coin_emblem_radius(coin, COLOR), 2 * fits.BOSS_RADIUS
    frame = width + 2 * (WIDE_BAR + reach), length + 2 * BAR, fits.DECK_THICKNESS + fits.PEG_HEIGHT
    return [
        piece("fit-test", "frame", frame, clearance, note=HOW_TO_READ.format(clearance=clearance)),
        piece(
            "fit-test-lid", "lid", (width + 2 * fits.TAB_LEAN, length, fits.TAB_HEIGHT), clearance
        ),
        piece("fit-test-clip", "clip", (12, 12, WALL_HEIGHT + fits.DECK_THICKNESS)),
        piece("fit-test-cap", "cap", (boss, boss, fits.BOSS_HEIGHT), clearance),
        *(
            piece(
                f"fit-test-{round(each * 10)}", "insert", (reach, reach, coin.insert_height), each
            )
            for each in CLEARANCES
        ),
    ]
