"""The round picture that presses into a coin's face."""

from parts.plouf.animals.coin_face import background, windows
from parts.plouf.animals.dimensions import pocket_radius
from parts.plouf.coins import CoinSize
from parts.sculpting.csg import Csg
from parts.shapes.limits import RIB_HEIGHT, press_gap
from parts.shapes.lofts import Extrusion
from parts.shapes.outlines import Shape, disc, merged
from parts.shapes.press_fit import thin_plug

#: The thickness of what holds a drawing's lines together.
_BACKING = 0.6


def insert(size: CoinSize, color: str, clearance: float, drawing: Shape | None = None) -> Csg:
    """It fits any coin. Its ribs draw back with its sides as the clearance grows."""
    pocket, gap = disc(pocket_radius(size)), press_gap(clearance)
    plug = thin_plug(pocket, size.insert_height, gap, RIB_HEIGHT, size.limits.rib_width)
    through = windows(size, color, drawing)
    cuts = [Extrusion(through, -1, size.insert_height + 2)]
    if drawing is not None:
        # A little past the windows, since walls that coincide leave slivers.
        sunk = merged([background(size, color, drawing), through.buffer(0.1)])
        cuts.append(Extrusion(sunk, size.limits.whole_layers(_BACKING), size.insert_height))
    return Csg.of(plug).cut(*(cut for cut in cuts if not cut.shape.is_empty))
