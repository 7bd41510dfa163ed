"""The fit test's sizes: a column for each clearance, and a key that snaps off."""

from parts.planning.part import Part, Recipe, Role
from parts.settings.print_limits import PrintLimits
from rules_engine.base.palette import NEUTRAL

CLEARANCES = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5)
COLUMN = 11.0
#: As thick as an insert, so that the press fit grips over the same height.
THICKNESS = 1.6
PEG_RADIUS = 3.0
PEG_HEIGHT = 4.0
KEY_SIDE = 11.0
TAB = 2.0
SLIDE_ROW, LABEL_ROW, PRESS_ROW = 7.4, 0.0, -7.4
DEPTH = 25.0
#: Left of the holes, for the rows' names.
HEADING = 12.0
CARD_WIDTH = HEADING + COLUMN * len(CLEARANCES)
WIDTH = CARD_WIDTH + TAB + KEY_SIDE

HOW_TO_READ = (
    "Snap off the key and try its peg in each column, from the labelled side. Your --clearance is "
    "the smallest number where the peg slides through the lid hole and presses into the coin "
    "hole with your thumb, and stays there."
)


def column_x(index: int) -> float:
    return -WIDTH / 2 + HEADING + COLUMN * (index + 0.5)


KEY_X = WIDTH / 2 - KEY_SIDE / 2


def fit_card(limits: PrintLimits) -> Part:
    recipe = Recipe("parts.fit_test.model", "fit_test", (limits,))
    size = WIDTH, DEPTH, THICKNESS + PEG_HEIGHT
    return Part("fit-test", "fit-test", NEUTRAL, recipe, size, role=Role.TRIAL, note=HOW_TO_READ)
