"""The card as it looks from above, drawn from its sizes."""

from parts.fit_test import layout
from rules_engine.art.picture import Picture
from rules_engine.art.shades import GOLD, INK, WHITE, lighter
from rules_engine.art.svg import box, circle, lettering, picture


def card_picture() -> Picture:
    top, key = -layout.DEPTH / 2, layout.KEY_X
    shapes = [
        box(-layout.WIDTH / 2, top, layout.CARD_WIDTH, layout.DEPTH, lighter(INK, 0.88), radius=3),
        box(key - layout.KEY_SIDE / 2, top, layout.KEY_SIDE, layout.DEPTH, GOLD, radius=3),
        circle(key, -layout.SLIDE_ROW, layout.PEG_RADIUS, GOLD),
    ]
    for index, clearance in enumerate(layout.CLEARANCES):
        x = layout.column_x(index)
        shapes += [
            circle(x, -layout.SLIDE_ROW, layout.PEG_RADIUS + clearance, WHITE),
            lettering(f"{clearance:g}"[1:], x, -layout.LABEL_ROW, 5),
            circle(x, -layout.PRESS_ROW, layout.PEG_RADIUS, WHITE),
        ]
    width, height = layout.WIDTH + 4, layout.DEPTH + 4
    return picture(width, height, *shapes, origin=(width / 2, height / 2))
