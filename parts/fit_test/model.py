"""A card of labelled holes, with the same gaps and crush ribs as the lid and the inserts."""

import cadquery as cq
import shapely

from parts.fit_test import layout
from parts.lettering import typesetting
from parts.settings.print_limits import STANDARD, PrintLimits
from parts.shapes import outlines
from parts.shapes.limits import RIB_COUNT, RIB_GRIP, press_gap
from parts.shapes.outlines import Shape, disc, moved, rectangle
from parts.shapes.solids import Relief, only_solid, prism


def _press_hole(clearance: float, limits: PrintLimits) -> Shape:
    wall = layout.PEG_RADIUS + press_gap(clearance)
    foot = limits.rib_width / 2
    rib = shapely.Polygon([(layout.PEG_RADIUS - RIB_GRIP, 0), (wall, -foot), (wall, foot)])
    ribs = [moved(rib, turn=360 * index / RIB_COUNT) for index in range(RIB_COUNT)]
    return disc(wall).difference(shapely.union_all(ribs))


def _card(limits: PrintLimits) -> Shape:
    card = moved(
        rectangle(layout.CARD_WIDTH, layout.DEPTH, 3), (layout.CARD_WIDTH - layout.WIDTH) / 2
    )
    for index, clearance in enumerate(layout.CLEARANCES):
        x = layout.column_x(index)
        card = card.difference(disc(layout.PEG_RADIUS + clearance, x, layout.SLIDE_ROW))
        card = card.difference(moved(_press_hole(clearance, limits), x, layout.PRESS_ROW))
    key = moved(rectangle(layout.KEY_SIDE, layout.DEPTH, 3), layout.KEY_X)
    tab = moved(rectangle(layout.TAB + 2, 1.0), layout.KEY_X - (layout.KEY_SIDE + layout.TAB) / 2)
    return shapely.union_all([card, key, tab])


def _labels(limits: PrintLimits) -> Shape:
    height = 4.0 if limits.stroke <= STANDARD.stroke else 4.6
    left = -layout.WIDTH / 2 + layout.HEADING / 2 + 1
    texts = [("lid", left, layout.SLIDE_ROW), ("coin", left, layout.PRESS_ROW)]
    for index, clearance in enumerate(layout.CLEARANCES):
        texts.append((f"{clearance:g}"[1:], layout.column_x(index), layout.LABEL_ROW))
    return outlines.merged(moved(typesetting.label(text, height), x, y) for text, x, y in texts)


def fit_test(limits: PrintLimits) -> cq.Solid:
    top = layout.THICKNESS
    peg = cq.Workplane(origin=(layout.KEY_X, layout.SLIDE_ROW, top)).circle(layout.PEG_RADIUS)
    pointed = only_solid(peg.extrude(layout.PEG_HEIGHT).faces(">Z").chamfer(0.5))
    piece = only_solid(prism(_card(limits), 0, top).fuse(pointed))
    return Relief(piece).engrave(_labels(limits), top, limits.engraving).solid()
