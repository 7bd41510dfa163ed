"""The drawing on the pool's floor."""

from parts.shapes import outlines
from parts.shapes.outlines import Shape, disc, merged, moved, stroke, wave
from rules_engine.plouf.layout import PoolLayout


def pool_markings(size: PoolLayout) -> Shape:
    """Ripples round the spot where a diver lands, and lanes for the rest of the pool."""
    length, width, _ = size.pool
    splash = -length / 2 + size.plank_length + 0.13 * length
    step = width / 17
    ripples = [disc(1.6)] + [
        outlines.arc(ring * step, start + 40 * ring, start + 40 * ring + 92, 1.4)
        for ring in (1, 2, 3)
        for start in (0, 120, 240)
    ]
    shapes = [moved(ripple, splash) for ripple in ripples]
    end = length / 2 - 9
    for lane in (-1.5, -0.5, 0.5, 1.5):
        y = lane * width / 4.6
        start = splash + 3 * step + 7 if abs(lane) < 1 else -end
        shapes.append(stroke([(start, y), (end, y)], 2))
        shapes += [stroke([(x, y - 3), (x, y + 3)], 2) for x in (start, end)]
    for lane, x in ((-1, 0.24), (0, 0.16), (1, 0.28)):
        shapes.append(moved(wave(0.17 * length, 2.5, 2, 1.4), x * length, lane * width / 4.6))
    return merged(shapes)
