"""Each part's own slicer settings. Without them it still prints, but takes longer."""

from dataclasses import replace

from parts.planning.part import Part, Role, SlicerOverrides
from parts.plouf.animals.fit_test.layout import TORCH_TILE
from parts.plouf.coins import CoinSize

#: In square millimetres: claws, ears and tails are solid, and heads are not.
_SOLID_LIMB = 15
#: In nozzles. The flat of a nozzle's tip is at least two across.
_SOLID_WIDTH, _TOP_WIDTH, _SMALL_SOLID_WIDTH = 1.7, 1.5, 1.4


def overrides_for(part: Part, coin: CoinSize) -> SlicerOverrides:
    limits = coin.limits
    light = SlicerOverrides(
        top_layers=round(limits.floor / limits.layer), top_thickness=limits.floor, thin_bridges=True
    )
    if part.kind == "swimmer":
        hollow = replace(light, smallest_sparse_area=_SOLID_LIMB, lightning_infill=True)
        return replace(hollow, solid_width=round(_SMALL_SOLID_WIDTH * limits.nozzle, 4))
    solid, top = (round(share * limits.nozzle, 4) for share in (_SOLID_WIDTH, _TOP_WIDTH))
    flat = replace(light, solid_width=solid, top_width=top)
    if part.kind == "coin" or part.id == TORCH_TILE:
        # Light would show a coin's face through sparse infill.
        return replace(flat, bottom_layers=coin.floor_layers, bottom_thickness=coin.floor)
    if part.kind == "board":
        # Its underside is in compression when a seat is pressed, and is never seen.
        floor = limits.whole_layers(max(0.4, 2 * limits.layer))
        return replace(flat, bottom_layers=round(floor / limits.layer), bottom_thickness=floor)
    if part.role in (Role.BOX, Role.COVER):
        return replace(flat, arachne_walls=part.kind == "water")
    return SlicerOverrides()
